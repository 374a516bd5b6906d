/* Finds the table that a line is about. */
#pragma once

#include "plugin/core/store/store.h"
#include "table/update.h"

/* The map that @update, which came in @line, names by its title and its owner's present or earlier mark; or NULL.
 * @nick is the user's, or NULL. */
TmapRecord *tmap_finder_find (TmapStore *store, const TmapLine *line, const char *nick, const TmapUpdate *update);

/* The table that @tag repeats, from when its owner was called as the sender of @line; or NULL. Unless @line is played
 * back, that table must have seen @tag. */
TmapRecord *tmap_finder_find_replayed (TmapStore *store, const TmapLine *line, const TmapTag *tag);
