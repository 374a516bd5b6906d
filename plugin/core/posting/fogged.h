/* The user's tables in one conversation that have covered cells, and whether a post would give one of them away. */
#pragma once

#include "plugin/core/table/sender.h"

/* If @map is a new revision of one of them under another name, gives it that table's name, so that it keeps the fog.
 * @path is its file, or NULL. A name that the user has typed, @is_named, changes only in its letter case. */
void tmap_fogged_match_name (TmapSender *sender, TmapPlace place, TmapTag *map, const char *path, gboolean is_named);

/* The name of one that @map looks like or shares @path with, other than the table that it is posted to; or NULL. */
char *tmap_fogged_dup_alike (TmapSender *sender, TmapPlace place, const TmapTag *map, const char *path);
