/* Custom properties, as facts for people to read. */
#pragma once

#include "map/formats/tiled/node.h"

/* The properties of @node and those of @defaults (or NULL) that it lacks, as TmapFacts; NULL if there are none. The
 * members of a class or a list are named "outer.inner" and "outer[1]". */
GPtrArray *tmap_tiled_list_properties (const TmapNode *node, const TmapNode *defaults);
