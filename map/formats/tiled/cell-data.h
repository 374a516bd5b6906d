/* The encodings and compressions of a Tiled layer's cells. */
#pragma once

#include "map/formats/tiled/node.h"

typedef struct
{
  guint32 *values;
  gsize n_cells;
  gboolean lacked_commas; /* set if a JSON array had numbers with only space between them */
} TmapCellData;

/* Fills @cells with exactly as many values as it asks for, from @text (NULL: none), which is encoded as the fields of
 * the node @data say. It never inflates further than that. */
gboolean tmap_cell_data_decode (const TmapNode *data, GBytes *text, TmapCellData *cells, GError **error);

/* Base64 with any white space, padded or not. */
GBytes *tmap_cell_data_decode_base64 (const char *text, gsize length, GError **error);
