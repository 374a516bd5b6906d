/* An image too large to reduce afresh for each frame, such as a battle map. It is kept at its decoded size and at every
 * half of that, so that a frame reads about as many pixels as it shows. While it is opaque a pixel takes three bytes.
 * Once it is whole it never changes, and threads may share it. */
#pragma once

#include "render/pixels.h"

/* An image of fewer pixels is quick enough as a plain sheet. */
#define TMAP_PICTURE_MIN_PIXELS (2 << 20)

typedef struct TmapPicture TmapPicture;

/* An empty picture of an image of @size_px, whose rows will come reduced by @shrink, a power of two. NULL if there is
 * not enough memory. */
TmapPicture *tmap_picture_new (TmapSize size_px, int shrink);
TmapPicture *tmap_picture_ref (TmapPicture *picture);
void tmap_picture_unref (TmapPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapPicture, tmap_picture_unref)

/* Appends @rows. The last of them makes it whole. FALSE if there is not enough memory. */
gboolean tmap_picture_add_rows (TmapPicture *picture, TmapPixels rows);

/* Of the image, however much it was reduced. */
TmapSize tmap_picture_get_size (const TmapPicture *picture);
int tmap_picture_get_shrink (const TmapPicture *picture);
gboolean tmap_picture_is_opaque (const TmapPicture *picture);
gsize tmap_picture_count_bytes (const TmapPicture *picture);

/* The largest shrink, up to @most, that loses nothing at @scale. */
int tmap_picture_choose_shrink (double scale, int most);

/* Fills @out, which lies within @place, with the picture stretched over @place (in @out's coordinates). Where it is
 * reduced and @average is set, each pixel is the mean of what it covers; otherwise it is the one under its centre. A
 * picture drawn in parts equals one drawn whole. */
void tmap_picture_draw (const TmapPicture *picture, TmapBox place, gboolean average, TmapPixels out);
