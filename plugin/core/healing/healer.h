/* Brings the tables of a conversation to agree, with nobody typing. This room makes the only lines that the user has
 * not asked for. docs/table-format.md gives the rules. */
#pragma once

#include "plugin/core/table/lookout.h"

typedef struct TmapHealer TmapHealer;

/* It follows the store's news. */
TmapHealer *tmap_healer_new (TmapSender *sender, TmapLookout *lookout);
void tmap_healer_free (TmapHealer *healer);

/* Takes @line if it is one of this room's, and returns whether it was. */
gboolean tmap_healer_take_line (TmapHealer *healer, const TmapLine *line);

/* @nick, who may be the user, has come into @place. */
void tmap_healer_take_join (TmapHealer *healer, TmapPlace place, const char *nick);

/* Asks the owner's client for the table in @record; or with NULL for the one called @name, or else the one in play. */
gboolean tmap_healer_ask (TmapHealer *healer, TmapPlace place, const TmapRecord *record, const char *name,
                          GError **error);

gint64 tmap_healer_get_deadline (const TmapHealer *healer);
void tmap_healer_tick (TmapHealer *healer);
