/* Gives a map a link for people without the plugin: a live page that the viewer serves, or an uploaded picture. */
#pragma once

#include "plugin/core/sharing/register.h"
#include "plugin/core/table/sender.h"
#include "plugin/core/viewer/viewer.h"

typedef struct TmapShares TmapShares;

/* From its first tick on, it serves the maps that were shared before. */
TmapShares *tmap_shares_new (TmapSender *sender, TmapViewer *viewer, TmapRegister *kept);
void tmap_shares_free (TmapShares *shares);

/* Posts the link of @record in its conversation, as soon as there is one. */
gboolean tmap_shares_post (TmapShares *shares, const TmapRecord *record, GError **error);

/* Ends the links of the maps in @place, and says so. */
gboolean tmap_shares_end (TmapShares *shares, TmapPlace place, GError **error);

/* Whether any map in @place is shared. */
gboolean tmap_shares_have_any (const TmapShares *shares, TmapPlace place);

/* The link of the live page of the map @id, or NULL. */
char *tmap_shares_dup_link (const TmapShares *shares, const char *id);

/* Has the viewer serve every page afresh, as after guests were turned on or off. */
void tmap_shares_refresh (TmapShares *shares);

/* Queues one line of talk. Whatever @text quotes, no receiver takes it for a tag. */
gboolean tmap_shares_talk (TmapShares *shares, TmapPlace place, const char *text, GError **error);

gint64 tmap_shares_get_deadline (const TmapShares *shares);
void tmap_shares_tick (TmapShares *shares);
