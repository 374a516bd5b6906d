/* Finds what repeats in the rows of a PNG. It knows where pixels and cells begin, as a general compressor does not, so
 * a tile that has been seen in a row costs one look-up, and only new pixels are searched one by one. */
#pragma once

#include "render/export/deflate.h"

/* So many bytes after the last row are read, and must be set. */
#define TMAP_REPEATS_PADDING 16

/* Where cells begin along a row. If that is wrong, the file is only larger. */
typedef struct
{
  double first_px, pitch_px;
} TmapColumns;

typedef struct TmapRepeats TmapRepeats;

/* For rows of one byte, which names the filter, and @width pixels of @pixel_size bytes: 1, 3 or 4. */
TmapRepeats *tmap_repeats_new (int width, int pixel_size, TmapColumns columns);
void tmap_repeats_free (TmapRepeats *repeats);

/* The repeats that cover @rows, lent until the next call. They do not depend on earlier calls. With @are_colors,
 * rather than small differences, even a single pixel is worth copying. */
const TmapRepeat *tmap_repeats_find (TmapRepeats *repeats, const guint8 *rows, int n_rows, gboolean are_colors,
                                     gsize *n_found);
