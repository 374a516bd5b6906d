/* What stops a walking figure. */
#pragma once

#include "map/directions.h"
#include "map/map.h"

/* What the tiles of a cell, on all layers, put in the way. */
typedef struct
{
  gboolean dense;
  guint8 walls; /* 1 << direction for each side */
} TmapObstacles;

TmapObstacles tmap_walk_get_obstacles (const TmapMap *map, TmapCell cell);

/* Moves *@cell one step in @direction and returns TRUE, unless it is blocked. Adds the message of each sign that was
 * met, lent by @map and not cleaned, to @messages. */
gboolean tmap_walk_step (const TmapMap *map, TmapCell *cell, int direction, GPtrArray *messages);
