/* Draws the covered cells of a map's overlay. */
#pragma once

#include "render/target.h"

/* For a map whose overlay has a mask. */
void tmap_fog_draw (const TmapTarget *target);
