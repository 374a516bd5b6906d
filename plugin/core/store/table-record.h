/* A table within its map's record, which needs its body. */
#pragma once

#include "plugin/core/store/record.h"
#include "table/table.h"

TmapTable *tmap_record_dup_table (const TmapRecord *record, GError **error);

/* The table as text for a message, or NULL if nobody has played on it. */
char *tmap_record_dup_game_text (const TmapRecord *record);

/* Sets all of @table but its tag. */
void tmap_record_set_table (TmapRecord *record, const TmapTable *table);

/* Whether @mark may be that of a token's holder or of an earlier nick of the owner. Needs no body. */
gboolean tmap_record_may_know (const TmapRecord *record, TmapMark mark);

/* The owner's map with its covered cells, as text or as a tag; or NULL if none that fits is kept. Setting NULL removes
 * it. */
char *tmap_record_dup_secret_text (const TmapRecord *record);
TmapTag *tmap_record_dup_secret (const TmapRecord *record);
void tmap_record_set_secret (TmapRecord *record, const TmapTag *secret);

/* The mark of the path of the file that it was posted from. */
gboolean tmap_record_has_source (const TmapRecord *record, TmapMark source);
void tmap_record_set_source (TmapRecord *record, TmapMark source);
