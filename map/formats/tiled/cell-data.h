/* The encodings and compressions of a Tiled layer's cells. */
#pragma once

#include "map/formats/tiled/node.h"

typedef struct
{
  const char *encoding, *compression; /* as the layer names them, or NULL */
  gboolean lacked_commas;             /* set once a JSON array has had numbers with only space between them */
} TmapCellFormat;

typedef struct
{
  guint32 *values;
  gsize n_cells;
} TmapCellData;

/* Fills @cells from @text (NULL: none), which must hold exactly that many. It never inflates further than that. */
gboolean tmap_cell_data_decode (TmapCellFormat *format, GBytes *text, TmapCellData cells, GError **error);

/* Base64 with any white space, padded or not. */
GBytes *tmap_cell_data_decode_base64 (const char *text, gsize length, GError **error);
