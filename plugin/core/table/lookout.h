/* At the user's tables with sight on, reveals what the players' tokens see as they walk and as doors open. */
#pragma once

#include "plugin/core/table/sender.h"
#include "table/update.h"

typedef struct TmapLookout TmapLookout;

/* It follows the store's news of the players' lines. */
TmapLookout *tmap_lookout_new (TmapSender *sender);
void tmap_lookout_free (TmapLookout *lookout);

/* @table, of the user's map @id, has just taken a player's @update. For those that come by healing, and so make no such
 * news. */
void tmap_lookout_follow (TmapLookout *lookout, const char *id, const TmapTable *table, const TmapUpdate *update);

gint64 tmap_lookout_get_deadline (const TmapLookout *lookout);
void tmap_lookout_tick (TmapLookout *lookout);
