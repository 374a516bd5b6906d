/* Symmetric shadowcasting on square cells, by Albert Ford's method. */
#pragma once

#include "base/shapes.h"

/* Sets to 1 in @seen the cells in sight of @eye, walls included. Both arrays have a byte for each cell of @size, row by
 * row; @walls is not 0 where sight stops. */
void tmap_shadows_cast (const guint8 *walls, TmapSize size, TmapCell eye, guint8 *seen);
