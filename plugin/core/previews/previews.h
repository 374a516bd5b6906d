/* Decides which maps get a picture in the conversation, has the viewer draw it, and shows it. Nothing is asked or shown
 * until the next tick, so news may come while a line is being received. */
#pragma once

#include "plugin/core/viewer/viewer.h"

typedef struct TmapPreviews TmapPreviews;

/* It follows the store's news. */
TmapPreviews *tmap_previews_new (TmapClient *client, TmapStore *store, TmapViewer *viewer);
void tmap_previews_free (TmapPreviews *previews);

/* Whether any picture is still to come. */
gboolean tmap_previews_is_busy (const TmapPreviews *previews);

/* Shows @record as large as @place has room for, whatever the settings. It stands in for a window, so the owner
 * gets all that is hidden. Needs no body. */
void tmap_previews_show_large (TmapPreviews *previews, const TmapRecord *record, TmapPlace place);

/* As tmap_core_redraw(). */
void tmap_previews_redraw (TmapPreviews *previews, TmapPlace place, const char *id, guint slot, TmapRedraw how);

/* Keeps @record in view in @place, whatever the settings. Meanwhile its changes add no pictures there. */
void tmap_previews_pin (TmapPreviews *previews, TmapPlace place, TmapRecord *record);
void tmap_previews_refit_pin (TmapPreviews *previews, TmapPlace place);
/* FALSE if nothing was pinned there. */
gboolean tmap_previews_unpin (TmapPreviews *previews, TmapPlace place);

/* A pin follows a private conversation to its new name. */
void tmap_previews_rename (TmapPreviews *previews, const char *network, const char *old_nick, const char *new_nick);

gint64 tmap_previews_get_deadline (const TmapPreviews *previews);
void tmap_previews_tick (TmapPreviews *previews);
