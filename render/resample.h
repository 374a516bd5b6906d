/* Reads pixels at another size or angle. Each result depends only on where a pixel lies in the placed source, so a
 * picture drawn in parts equals one drawn whole. */
#pragma once

#include "render/pixels.h"

/* Pixels to read, in any of the eight orientations. */
typedef struct
{
  const guint32 *origin;
  gssize step_x, step_y;
  int width, height;
  guint32 key;                 /* this pixel value reads as clear */
  gboolean repeat_x, repeat_y; /* only for tmap_resample_nearest() */
} TmapRaster;

TmapRaster tmap_raster_from_pixels (TmapPixels pixels);

/* Applies the TMAP_FLIP_ bits of @flips: the diagonal first. */
TmapRaster tmap_raster_flip (TmapRaster source, guint32 flips);

/* Each fills @out, which lies within @place, with @source stretched over @place (in @out's coordinates). The first
 * takes the pixel under each centre; the second weighs all that a pixel covers. */
void tmap_resample_nearest (TmapRaster source, TmapBox place, TmapPixels out);
void tmap_resample_average (TmapRaster source, TmapBox place, TmapPixels out);

/* Fills @out, whose first pixel is at @corner, with the nearest pixels of @source, and clear beyond it. @to_unit takes
 * a point to the source's own space, in which it is a unit square. */
void tmap_resample_turned (TmapRaster source, const cairo_matrix_t *to_unit, TmapPoint corner, TmapPixels out);
