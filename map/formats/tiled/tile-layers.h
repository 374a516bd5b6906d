/* The cells of a Tiled map's layers, whole or in chunks. */
#pragma once

#include "map/formats/tiled/build.h"

/* Refuses a map that declares more cells than the limit, in its own size or over all its layers and chunks. It comes
 * first, so that such a map costs no time and no memory. */
gboolean tmap_build_check_cell_count (const TmapBuild *build, GError **error);

/* Gives @layer the cells of @node. The range of an infinite map grows to hold them. */
gboolean tmap_build_read_cells (TmapBuild *build, TmapLayer *layer, const TmapNode *node, GError **error);
