/* The tables on stored maps: what arriving lines and changes of nick do to them. */
#pragma once

#include "plugin/core/host/client.h"
#include "plugin/core/store/store.h"

typedef struct TmapTables TmapTables;

TmapTables *tmap_tables_new (TmapClient *client, TmapStore *store);
void tmap_tables_free (TmapTables *tables);

/* Whether @text may be a line of a table. This is all that ordinary talk costs. */
gboolean tmap_tables_suspect (const char *text);

/* Acts on @line and gives the words to show for it, lent until the next call. FALSE if it is only talk. */
gboolean tmap_tables_take_line (TmapTables *tables, const TmapLine *line, TmapShown *shown);

/* Call it before the store follows the same change. */
void tmap_tables_rename (TmapTables *tables, const char *network, const char *old_nick, const char *new_nick);

/* What to do about a table that is out of date. */
char *tmap_tables_dup_advice (const TmapRecord *record);
