/* Where Tiled puts tiles whose size does not halve evenly. */
#pragma once

#include "map/map.h"

/* How far Tiled's tiles of @layer lie from where the grid of @map has them, before both snap to whole pixels. It is
 * 0,0 but for isometric tiles with an odd side, and hexagonal columns whose width less their side is odd. */
TmapPoint tmap_tiled_find_rounding (const TmapMap *map, const TmapLayer *layer);
