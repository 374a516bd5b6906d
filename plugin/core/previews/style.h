/* Which kind of preview the setting preview-style comes to in a conversation. */
#pragma once

#include "plugin/core/host/client.h"

gboolean tmap_style_wants_image (const TmapSettings *settings, const TmapDisplay *display, gboolean is_pin);

/* Where there is no image: whether to draw a plan of the maps that one suits. */
gboolean tmap_style_wants_plan (const TmapSettings *settings);

/* Tells the user which is in use in @place, and what would give a better one. */
void tmap_style_say (TmapClient *client, TmapPlace place);
