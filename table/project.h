/* The one way from what the owner knows to what anyone else is sent or shown. */
#pragma once

#include "table/table.h"

/* A table with no more than the players may know of the owner's @map, with the tokens of @table. @covered is as in
 * TmapTable. Nothing in the result depends on the cells that it covers. */
TmapTable *tmap_table_project (const TmapTable *table, const TmapTag *map, const guint8 *covered);
