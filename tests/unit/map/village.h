/* A small map to inspect and to search: 4 by 3 cells of 16 px.
 *
 *   ground: grass, with water in d1 and d3
 *   things: a flipped signpost in b2, and more water in d1
 *   loot:   an object called "Old chest" in c3
 */
#pragma once

#include "map/map.h"

enum
{
  VILLAGE_GRASS = 1,
  VILLAGE_WATER,
  VILLAGE_SIGN,
};

TmapMap *tmap_village_new (void);

/* Notes that put a lock, which is item 202, in a1. */
void tmap_village_add_notes (TmapMap *map);
