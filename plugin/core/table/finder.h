/* Finds the table that a line is about. */
#pragma once

#include "plugin/core/store/store.h"
#include "table/update.h"

/* The map in @place called @title whose sender has, or failing that once had, the mark @owner; or NULL. @nick is the
 * user's, or NULL. */
TmapRecord *tmap_finder_find (TmapStore *store, TmapPlace place, const char *nick, TmapTitle title, TmapMark owner);

/* The table on which @tag has been seen already, when its owner was still called as the sender of @line; or NULL. */
TmapRecord *tmap_finder_find_replayed (TmapStore *store, const TmapLine *line, const TmapTag *tag);
