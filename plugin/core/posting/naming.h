/* Names a map that is posted from a file which gives it no name. */
#pragma once

#include "plugin/core/table/sender.h"

/* "dragon-lair.txt" would give the game away, so a map that is to be under @fog is not named after its file. Posting
 * the file at @path again still means the same table. */
void tmap_naming_choose (TmapSender *sender, TmapPlace place, TmapTag *map, const char *path, gboolean fog);
