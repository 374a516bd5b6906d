/* Tile definitions for a tag's cell values. */
#pragma once

#include "map/reader.h"

/* Defines tiles of @tileset, whose .sheet is the definitions' sheet 0, from @file, and adds the other sheets that they
 * name to @map. A bad definition or rule is skipped with a warning; a file that is not a JSON object is an error. */
gboolean tmap_defs_read (const TmapFile *file, const TmapReader *reader, TmapMap *map, TmapTileset *tileset,
                         GError **error);
