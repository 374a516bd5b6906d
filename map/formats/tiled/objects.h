/* The objects of a Tiled layer, and their templates. */
#pragma once

#include "map/formats/tiled/build.h"

/* Fills @layer with the objects of @node, in drawing order. */
gboolean tmap_build_read_objects (TmapBuild *build, TmapLayer *layer, const TmapNode *node, GError **error);
