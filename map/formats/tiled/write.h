/* A plain map as Tiled JSON. */
#pragma once

#include "map/map.h"

/* @map is orthogonal and starts at 0,0. It has only tile layers, and only tilesets that are cut from a sheet whose size
 * is known. A sheet's location is written as it stands, so it can be a relative path. */
char *tmap_tiled_write (const TmapMap *map);
