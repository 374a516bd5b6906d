/* Aseprite's own files (.aseprite, .ase), which Tiled and LDtk both accept as sheets. */
#pragma once

#include "base/shapes.h"

/* The visible layers of the first frame, which must be of @size_px: R, G, B and A bytes, row by row, not premultiplied.
 * Free them with g_free(). The error is the cause alone, to follow "the image is damaged: ". */
guint8 *tmap_aseprite_decode (const guint8 *data, gsize size, TmapSize size_px, GError **error);
