/* An image too large to reduce afresh for each frame, such as a battle map. It is kept at its decoded size and at every
 * half of that, so that a frame reads about as many pixels as it shows. While it is opaque a pixel takes three bytes.
 * Once it is whole it never changes, and threads may share it. */
#pragma once

#include "render/pixels.h"

typedef struct TmapPyramid TmapPyramid;

/* An empty pyramid of an image of @size_px, whose rows will come reduced by @shrink, a power of two. NULL if there is
 * not enough memory. */
TmapPyramid *tmap_pyramid_new (TmapSize size_px, int shrink);
TmapPyramid *tmap_pyramid_ref (TmapPyramid *pyramid);
void tmap_pyramid_unref (TmapPyramid *pyramid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapPyramid, tmap_pyramid_unref)

/* Appends @rows. The last of them makes it whole. FALSE if there is not enough memory. */
gboolean tmap_pyramid_add_rows (TmapPyramid *pyramid, TmapPixels rows);

/* Of the image, however much it was reduced. */
TmapSize tmap_pyramid_get_size (const TmapPyramid *pyramid);
gboolean tmap_pyramid_is_opaque (const TmapPyramid *pyramid);
gsize tmap_pyramid_count_bytes (const TmapPyramid *pyramid);

/* The largest shrink, up to @most, that loses nothing at @scale. */
int tmap_pyramid_choose_shrink (double scale, int most);

/* Fills @out, which lies within @place, with the picture stretched over @place (in @out's coordinates). Where it is
 * reduced and @average is set, each pixel is the mean of what it covers; otherwise it is the one under its centre. A
 * picture drawn in parts equals one drawn whole. */
void tmap_pyramid_draw (const TmapPyramid *pyramid, TmapBox place, gboolean average, TmapPixels out);
