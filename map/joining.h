/* Which neighbours each cell of a map joins, by name, class and class edge. */
#pragma once

#include "map/map.h"

typedef struct TmapJoining TmapJoining;

/* Whether the look of @tile depends on its neighbours. */
gboolean tmap_tile_looks_round (const TmapTile *tile);

/* Works out every cell of @map, which must outlive it. @tiles holds its TmapTile, or NULL, for each id. */
TmapJoining *tmap_joining_new (const TmapMap *map, const GPtrArray *tiles);
void tmap_joining_free (TmapJoining *joining);

/* Works out @cells of @layer again, and of the layers whose tiles join with it. */
void tmap_joining_update (TmapJoining *joining, guint layer, TmapRect cells);

/* The neighbours inside the map that join the tile in @cell, if that tile looks round. */
guint8 tmap_joining_get_mask (const TmapJoining *joining, guint layer, TmapCell cell);

/* The neighbours of @cell that are outside the map. */
guint8 tmap_joining_get_outside (const TmapJoining *joining, TmapCell cell);
