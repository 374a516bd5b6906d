/* Draws a map's overlay. */
#pragma once

#include "render/target.h"

/* Over all the layers of a map that has one. */
void tmap_overlay_draw (const TmapTarget *target);
