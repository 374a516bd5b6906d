/* Lays a table on the model of its map, to be drawn. */
#pragma once

#include "map/map.h"
#include "table/table.h"

/* What laying a table has changed, in cells counted from the map's top-left one. */
typedef struct
{
  gboolean has_new_layers;
  TmapRect cells[TMAP_MAX_TAG_LAYERS]; /* whose values changed, in each layer */
  GArray *looks;                       /* owned, of TmapRect: where a token or the fog looks different */
} TmapLaid;

void tmap_laid_clear (TmapLaid *laid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapLaid, tmap_laid_clear)

/* Whether @map is one that @table can be laid on. */
gboolean tmap_table_fits (const TmapTable *table, const TmapMap *map);

/* Makes @map show @table, which it fits, and which must not change afterwards. Covered cells are left empty, or with
 * the owner's @secret are filled from that and drawn dimmed. */
TmapLaid tmap_table_lay (TmapTable *table, const TmapTag *secret, TmapMap *map);

/* The part of the picture that @cells of a table take. */
TmapBox tmap_table_get_box (const TmapGrid *grid, TmapRect cells);

/* The square that @token's disc fills. */
TmapBox tmap_table_get_disc (const TmapGrid *grid, const TmapToken *token);
