/* Writes a PNG in bands of rows that are compressed apart, so that any thread can take any band. */
#pragma once

#include "render/export/colors.h"
#include "render/export/repeats.h"

typedef struct
{
  GByteArray *chunk; /* to be written as it is */
  guint32 checksum;  /* of the rows before they were compressed */
  gsize n_bytes;
} TmapPngBand;

typedef struct TmapPngPacker TmapPngPacker;

/* All that comes before the first band. The PNG is indexed, RGB or RGBA, as the sorted @colors allow. */
GByteArray *tmap_png_make_head (TmapSize size, const TmapColors *colors);

/* One thread's means to compress bands. @colors must outlive it. */
TmapPngPacker *tmap_png_packer_new (const TmapColors *colors, int width, TmapColumns columns);
void tmap_png_packer_free (TmapPngPacker *packer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapPngPacker, tmap_png_packer_free)

/* With @overlaps, the first of @rows is the last of the band before. With @subtracts, each row is stored as its
 * difference from the one above, which suits smooth shading. */
TmapPngBand tmap_png_pack (TmapPngPacker *packer, TmapPixels rows, gboolean overlaps, gboolean subtracts);

/* The checksum of the bands so far, which starts as 1, and all that comes after the last. */
guint32 tmap_png_add_checksum (guint32 checksum, const TmapPngBand *band);
GByteArray *tmap_png_make_tail (guint32 checksum);

/* A whole small picture at once. */
GBytes *tmap_png_encode (TmapPixels pixels);

/* R, G, B, A bytes, not premultiplied. */
void tmap_png_pack_rgba (const guint32 *row, int n_pixels, guint8 *bytes);
