/* The tables on stored maps: what arriving tags and lines do to them, and the owner's covered cells. */
#pragma once

#include "plugin/core/state.h"
#include "table/update.h"

typedef struct TmapTables TmapTables;

TmapTables *tmap_tables_new (TmapCore *core);
void tmap_tables_free (TmapTables *tables);

/* Stores the map or the table in @tag, which came in @line. The store is locked. A replay changes nothing, and clears
 * *@is_new. Adds to @notes anything that should follow the label. */
TmapRecord *tmap_tables_take_tag (TmapTables *tables, const TmapLine *line, const TmapTag *tag, gboolean *is_new,
                                  GString *notes, GError **error);

/* Whether @text may be a line of a table. This is all that ordinary talk costs. */
gboolean tmap_tables_suspect (const char *text);

/* Acts on @line and gives the words to show for it, lent until the next call. FALSE if it is only talk. */
gboolean tmap_tables_take_line (TmapTables *tables, const TmapLine *line, TmapShown *shown);

/* Call it before the store follows the same change. */
void tmap_tables_rename (TmapTables *tables, const char *network, const char *old_nick, const char *new_nick);

/* What to do about a table that is out of date. */
char *tmap_tables_dup_advice (const TmapRecord *record);

/* The user's own map, with its covered cells, on its way out as the tag that begins a round. */
typedef struct
{
  TmapPlace place;
  guint32 round;
  TmapTag *map;
  TmapMark source; /* of the file's path, or "" */
} TmapSecret;

/* Copies @secret, and stores it with the table when that tag comes back. */
void tmap_tables_expect (TmapTables *tables, const TmapSecret *secret);

/* The TmapSecrets that are expected, oldest first. */
const GList *tmap_tables_get_expected (const TmapTables *tables);
const TmapSecret *tmap_tables_find_expected (const TmapTables *tables, TmapPlace place, const char *name,
                                             guint32 round);
