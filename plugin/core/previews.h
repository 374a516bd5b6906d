/* Decides which maps get a picture in the conversation, has the viewer draw it, and shows it. Nothing is asked or shown
 * until the next tick, so these may be called while a line is being received. Records need their bodies. */
#pragma once

#include "plugin/core/state.h"

/* New maps in a minute that always get a picture. */
#define TMAP_PREVIEWS_PER_SENDER 5

typedef struct TmapPreviews TmapPreviews;

TmapPreviews *tmap_previews_new (TmapCore *core);
void tmap_previews_free (TmapPreviews *previews);

/* @record has been posted or has changed: shows it if the settings, consent and the ration allow. */
void tmap_previews_offer (TmapPreviews *previews, TmapRecord *record);

/* Whether any picture is still to come. */
gboolean tmap_previews_is_busy (const TmapPreviews *previews);

/* Consent has changed: shows @record under its label if nothing is missing now, and says whether it will. */
gboolean tmap_previews_retry (TmapPreviews *previews, TmapRecord *record);

/* Shows @record as large as @place has room for, whatever the settings. Needs no body. */
void tmap_previews_show_large (TmapPreviews *previews, const TmapRecord *record, TmapPlace place);

gint64 tmap_previews_get_deadline (const TmapPreviews *previews);
void tmap_previews_tick (TmapPreviews *previews);
