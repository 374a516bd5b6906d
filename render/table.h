/* Draws the fog and the tokens of a shared table. */
#pragma once

#include "render/target.h"

/* Over all the layers of a map that has a table. */
void tmap_table_draw (const TmapTarget *target);
