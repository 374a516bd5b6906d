/* Jest levels: Tiled JSON with requirements of its own, and with names for its tiles. */
#pragma once

#include "map/reader.h"

/* One clean line for each requirement of Jest that @file misses; an empty array if it meets them all. Fails only for
 * JSON that cannot be parsed. */
GPtrArray *tmap_jest_check (const TmapFile *file, GError **error);

/* Turns the properties of @tileset that are called by a tile's number into the names of those tiles, which are counted
 * in *@n_elements. */
gboolean tmap_jest_name_tiles (TmapTileset *tileset, gsize *n_elements, GError **error);
