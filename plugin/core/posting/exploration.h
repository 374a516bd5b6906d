/* What the players had explored when the owner covered everything again. It is kept so that it can be given back. */
#pragma once

#include "plugin/core/table/sender.h"

/* Keeps the cells that @table has revealed with the user's map @key, and says so. */
void tmap_exploration_keep (TmapSender *sender, TmapMapKey key, const TmapTable *table);

/* Reveals them again. */
gboolean tmap_exploration_restore (TmapSender *sender, const TmapRecord *record, GError **error);
