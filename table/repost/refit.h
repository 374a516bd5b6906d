/* Carries a game over to a new revision of its map, which may have grown or shrunk on any side. */
#pragma once

#include "table/table.h"

/* If @map looks like @old, the owner's map beneath @table, moves the fog and all else on @table to where they belong on
 * @map. New cells of a table with fog are covered. Afterwards @table is good only for beginning the next round. Returns
 * how far things moved. */
TmapCell tmap_table_refit (TmapTable *table, const TmapTag *old, const TmapTag *map);
