/* The whole table as a tag: an ordinary one, with the attributes `round`, `fog` and `tokens`. */
#pragma once

#include "map/table/table.h"

/* Whether @tag has a table's attributes, and removing them. */
gboolean tmap_whole_is_table (const TmapTag *tag);
void tmap_whole_strip (TmapTag *tag);

/* The table that @tag holds. */
TmapTable *tmap_whole_read (const TmapTag *tag, GError **error);

/* The tag that begins the round after @table's, with its tokens, on @map. @covered is as in TmapTable, and nothing in
 * the result depends on the cells that it covers. */
TmapTag *tmap_whole_write (const TmapTable *table, const TmapTag *map, const guint8 *covered);

/* A word that is the same for tags that say the same, in any encoding. */
char *tmap_whole_dup_fingerprint (const TmapTag *tag);
