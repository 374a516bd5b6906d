/* Finds the map that the user means. */
#pragma once

#include "plugin/core/store/store.h"

/* The map with the id or, in @place, the name @typed; for NULL, the latest in @place. */
TmapRecord *tmap_choice_find (TmapStore *store, TmapPlace place, const char *typed, GError **error);

/* The same, but for NULL it is the map in play, if there is a game. */
TmapRecord *tmap_choice_find_table (TmapStore *store, TmapPlace place, const char *typed, GError **error);
