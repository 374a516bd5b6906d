/* At the user's tables with sight on, reveals what the players' tokens see as they walk and as doors open. */
#pragma once

#include "plugin/core/table/sender.h"

typedef struct TmapLookout TmapLookout;

TmapLookout *tmap_lookout_new (TmapSender *sender);
void tmap_lookout_free (TmapLookout *lookout);

gint64 tmap_lookout_get_deadline (const TmapLookout *lookout);
void tmap_lookout_tick (TmapLookout *lookout);
