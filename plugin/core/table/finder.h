/* Finds the table that a line is about. */
#pragma once

#include "plugin/core/store/store.h"
#include "table/update.h"

/* The map that @update, which came in @line, names by its title and its owner's present or earlier mark; or NULL.
 * @nick is the user's, or NULL. */
TmapRecord *tmap_finder_find (TmapStore *store, const TmapLine *line, const char *nick, const TmapUpdate *update);

/* The table on which @tag has been seen already, when its owner was still called as the sender of @line; or NULL. */
TmapRecord *tmap_finder_find_replayed (TmapStore *store, const TmapLine *line, const TmapTag *tag);
