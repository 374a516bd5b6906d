/* Makes the overlay that shows a table. */
#pragma once

#include "map/map.h"
#include "table/table.h"

/* What everyone sees. */
TmapOverlay *tmap_table_make_overlay (const TmapTable *table);

/* What its owner sees. Covered cells are filled from @secret, unless it is NULL. */
TmapOverlay *tmap_table_make_owners_overlay (const TmapTable *table, const TmapTag *secret);

/* If @tag holds a whole table, lays that on its @map. */
gboolean tmap_table_lay_tag (const TmapTag *tag, TmapMap *map, GError **error);
