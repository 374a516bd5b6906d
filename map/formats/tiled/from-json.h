/* Tiled's JSON, of any version, as a tree. */
#pragma once

#include "map/formats/tiled/node.h"

/* Whether @bytes starts like a JSON object. */
gboolean tmap_tiled_json_starts (GBytes *bytes);

/* Whether it also has keys that only Tiled's files have. */
gboolean tmap_tiled_json_recognises (GBytes *bytes);

/* The root is a map, a tileset or a template. Its nodes are counted in *@n_elements. If commas were missing, *@repair
 * is set to a sentence that says so. */
TmapNode *tmap_tiled_json_parse (GBytes *bytes, gsize *n_elements, char **repair, GError **error);
