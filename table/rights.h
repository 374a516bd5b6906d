/* Who may change what on a table. */
#pragma once

#include "table/table.h"

/* Fails, saying whose it is, unless @nick (NULL: the owner) may move @token. */
gboolean tmap_table_check_mover (const TmapToken *token, const char *nick, GError **error);

/* The same for changing @detail. */
gboolean tmap_table_check_changer (const TmapTable *table, const TmapDetail *detail, const char *nick, GError **error);
