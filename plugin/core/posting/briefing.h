/* What the owner is told of a map that they have just posted, and the players are not. */
#pragma once

#include "plugin/core/host/client.h"
#include "table/table.h"

/* How many hidden tokens and notes a table has. */
typedef struct
{
  guint n_tokens, n_notes;
} TmapHiddenCount;

TmapHiddenCount tmap_briefing_count_hidden (const TmapTable *table);

/* Says what came with the map of @table, which had @before until then. */
void tmap_briefing_tell_hidden (TmapClient *client, TmapPlace place, const TmapTable *table, TmapHiddenCount before);

/* Says how to begin on @map, which is all under fog. */
void tmap_briefing_tell_start (TmapClient *client, TmapPlace place, const TmapTag *map);

/* Says how many secret doors and traps of @whole are not in @posted, if any. */
void tmap_briefing_tell_left_out (TmapClient *client, TmapPlace place, const TmapTag *whole, const TmapTag *posted);
