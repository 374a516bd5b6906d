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

/* Shows @record as large as @place has room for, whatever the settings. Needs no body. */
void tmap_previews_show_large (TmapPreviews *previews, const TmapRecord *record, TmapPlace place);

gint64 tmap_previews_get_deadline (const TmapPreviews *previews);
void tmap_previews_tick (TmapPreviews *previews);
