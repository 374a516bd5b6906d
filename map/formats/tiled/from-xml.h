/* Tiled's XML (TMX, TSX and TX files) as a tree. No DTD is loaded and no entity expanded. */
#pragma once

#include "map/formats/tiled/node.h"

/* Whether @bytes starts like such a file. */
gboolean tmap_tiled_xml_recognises (GBytes *bytes);

/* The root is a map, a tileset or a template. Its nodes are counted in *@n_elements. An error gives the line. */
TmapNode *tmap_tiled_xml_parse (GBytes *bytes, gsize *n_elements, GError **error);
