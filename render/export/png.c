#include "render/export/png.h"

#include <libdeflate.h>
#include <zlib.h>

/* For a picture of which nothing is known: most tiles are a multiple of this wide. */
#define USUAL_PITCH_PX 16
#define SAMPLE_ROWS 8

enum
{
  FILTER_NONE = 0,
  FILTER_UP = 2,
};

enum
{
  COLOR_TYPE_RGB = 2,
  COLOR_TYPE_INDEXED = 3,
  COLOR_TYPE_RGBA = 6,
};

struct TmapPngPacker
{
  const TmapColors *colors;
  TmapRepeats *repeats;
  GByteArray *rows, *packed;
};

static void
add_number (GByteArray *bytes, guint32 number)
{
  number = GUINT32_TO_BE (number);
  g_byte_array_append (bytes, (const guint8 *) &number, sizeof number);
}

static void
add_chunk (GByteArray *bytes, const char *type, const guint8 *data, gsize size)
{
  add_number (bytes, (guint32) size);
  guint start = bytes->len;
  g_byte_array_append (bytes, (const guint8 *) type, 4);
  g_byte_array_append (bytes, data, (guint) size);
  add_number (bytes, libdeflate_crc32 (0, bytes->data + start, bytes->len - start));
}

static void
add_palette (GByteArray *bytes, const TmapColors *colors)
{
  guint8 rgba[4], rgb[3 * TMAP_MAX_PALETTE] = { 0 }, alphas[TMAP_MAX_PALETTE];
  gsize n_alphas = 0;
  for (int i = 0; i < colors->n_colors; i++)
    {
      tmap_png_pack_rgba (&colors->palette[i], 1, rgba);
      memcpy (rgb + 3 * i, rgba, 3);
      if (rgba[3] != 0xff)
        alphas[n_alphas++] = rgba[3];
    }
  add_chunk (bytes, "PLTE", rgb, 3 * (gsize) colors->n_colors);
  if (n_alphas > 0)
    add_chunk (bytes, "tRNS", alphas, n_alphas);
}

GByteArray *
tmap_png_make_head (TmapSize size, const TmapColors *colors)
{
  guint8 type = !colors->many ? COLOR_TYPE_INDEXED : colors->translucent ? COLOR_TYPE_RGBA : COLOR_TYPE_RGB;
  g_autoptr (GByteArray) header = g_byte_array_new ();
  add_number (header, size.width);
  add_number (header, size.height);
  g_byte_array_append (header, (const guint8[]){ 8, type, 0, 0, 0 }, 5);
  GByteArray *bytes = g_byte_array_append (g_byte_array_new (), (const guint8 *) "\x89PNG\r\n\x1a\n", 8);
  add_chunk (bytes, "IHDR", header->data, header->len);
  if (!colors->many)
    add_palette (bytes, colors);
  const guint8 zlib_header[] = { 0x78, 0x01 };
  add_chunk (bytes, "IDAT", zlib_header, sizeof zlib_header);
  return bytes;
}

GByteArray *
tmap_png_make_tail (guint32 checksum)
{
  const guint8 last_block[] = { 0x03, 0x00 };
  g_autoptr (GByteArray) end = g_byte_array_append (g_byte_array_new (), last_block, sizeof last_block);
  add_number (end, checksum);
  GByteArray *bytes = g_byte_array_new ();
  add_chunk (bytes, "IDAT", end->data, end->len);
  add_chunk (bytes, "IEND", end->data, 0);
  return bytes;
}

guint32
tmap_png_add_checksum (guint32 checksum, const TmapPngBand *band)
{
  return (guint32) adler32_combine (checksum, band->checksum, (z_off_t) band->n_bytes);
}

static inline guint32
to_byte_order (TmapColor color)
{
  return GUINT32_TO_BE (color << 8 | color >> 24);
}

void
tmap_png_pack_rgba (const guint32 *row, int n_pixels, guint8 *bytes)
{
  for (int x = 0; x < n_pixels; x++)
    memcpy (bytes + 4 * x, &(guint32){ to_byte_order (tmap_pixel_to_color (row[x])) }, 4);
}

/* Writes one byte past the row. */
static void
pack_rgb (const guint32 *row, int n_pixels, guint8 *bytes)
{
  for (int x = 0; x < n_pixels; x++)
    memcpy (bytes + 3 * x, &(guint32){ to_byte_order (row[x]) }, 4);
}

static int
get_pixel_size (const TmapColors *colors)
{
  return !colors->many ? 1 : colors->translucent ? 4 : 3;
}

static void
store_rows (GByteArray *stored, const TmapColors *colors, TmapPixels rows, gsize row_size)
{
  g_byte_array_set_size (stored, (guint) (row_size * rows.height + TMAP_REPEATS_PADDING));
  for (int y = 0; y < rows.height; y++)
    {
      guint8 *bytes = stored->data + y * row_size;
      bytes[0] = FILTER_NONE;
      if (!colors->many)
        tmap_colors_index (colors, tmap_pixels_get_row (rows, y), rows.width, bytes + 1);
      else if (colors->translucent)
        tmap_png_pack_rgba (tmap_pixels_get_row (rows, y), rows.width, bytes + 1);
      else
        pack_rgb (tmap_pixels_get_row (rows, y), rows.width, bytes + 1);
    }
  memset (stored->data + row_size * rows.height, 0, TMAP_REPEATS_PADDING);
}

/* From the bottom up, so that it can be done in place. A row that equals the one above always gains by it. */
static void
subtract_rows (guint8 *stored, gsize row_size, int n_rows, gboolean all)
{
  typedef guint8 Bytes __attribute__ ((vector_size (16)));
  for (int y = n_rows - 1; y > 0; y--)
    {
      guint8 *row = stored + y * row_size;
      const guint8 *above = row - row_size;
      if (!all && memcmp (row, above, row_size) != 0)
        continue;
      gsize x = 0;
      for (Bytes mine, theirs; x + sizeof mine <= row_size; x += sizeof mine)
        {
          memcpy (&mine, row + x, sizeof mine);
          memcpy (&theirs, above + x, sizeof mine);
          mine -= theirs;
          memcpy (row + x, &mine, sizeof mine);
        }
      for (; x < row_size; x++)
        row[x] -= above[x];
      row[0] = FILTER_UP;
    }
}

TmapPngPacker *
tmap_png_packer_new (const TmapColors *colors, int width, TmapColumns columns)
{
  TmapPngPacker *packer = g_new (TmapPngPacker, 1);
  *packer = (TmapPngPacker){ colors, tmap_repeats_new (width, get_pixel_size (colors), columns), g_byte_array_new (),
                             g_byte_array_new () };
  return packer;
}

void
tmap_png_packer_free (TmapPngPacker *packer)
{
  tmap_repeats_free (packer->repeats);
  g_byte_array_unref (packer->rows);
  g_byte_array_unref (packer->packed);
  g_free (packer);
}

TmapPngBand
tmap_png_pack (TmapPngPacker *packer, TmapPixels rows, gboolean overlaps, gboolean subtracts)
{
  gsize row_size = 1 + (gsize) rows.width * get_pixel_size (packer->colors), n_repeats = 0;
  store_rows (packer->rows, packer->colors, rows, row_size);
  subtract_rows (packer->rows->data, row_size, rows.height, subtracts);
  const guint8 *own = packer->rows->data + (overlaps ? row_size : 0);
  int n_rows = overlaps ? rows.height - 1 : rows.height;
  const TmapRepeat *repeats = tmap_repeats_find (packer->repeats, own, n_rows, !subtracts, &n_repeats);
  GByteArray *packed = g_byte_array_set_size (packer->packed, 0);
  tmap_deflate_append (packed, own, repeats, n_repeats);
  gsize size = row_size * n_rows;
  TmapPngBand band = { g_byte_array_new (), libdeflate_adler32 (1, own, size), size };
  add_chunk (band.chunk, "IDAT", packed->data, packed->len);
  return band;
}

/* Whether a few rows from the middle are those of a photograph or a painting, which packs better by its differences. */
static gboolean
is_shaded (TmapPngPacker *packer, TmapPixels pixels)
{
  TmapPixels strip = tmap_pixels_crop (pixels, (TmapRect){ 0, pixels.height / 2, pixels.width, SAMPLE_ROWS });
  g_autoptr (GByteArray) plain = tmap_png_pack (packer, strip, TRUE, FALSE).chunk;
  g_autoptr (GByteArray) subtracted = tmap_png_pack (packer, strip, TRUE, TRUE).chunk;
  return plain->len > (guint) (strip.width * SAMPLE_ROWS) && subtracted->len < plain->len;
}

GBytes *
tmap_png_encode (TmapPixels pixels)
{
  TmapColors colors = { 0 };
  tmap_colors_add (&colors, pixels);
  tmap_colors_sort (&colors);
  g_autoptr (TmapPngPacker) packer = tmap_png_packer_new (&colors, pixels.width, (TmapColumns){ 0, USUAL_PITCH_PX });
  gboolean subtracts = colors.many && pixels.height >= 2 * SAMPLE_ROWS && is_shaded (packer, pixels);
  TmapPngBand band = tmap_png_pack (packer, pixels, FALSE, subtracts);
  g_autoptr (GByteArray) chunk = band.chunk;
  g_autoptr (GByteArray) tail = tmap_png_make_tail (band.checksum);
  GByteArray *bytes = tmap_png_make_head ((TmapSize){ pixels.width, pixels.height }, &colors);
  g_byte_array_append (bytes, chunk->data, chunk->len);
  return g_byte_array_free_to_bytes (g_byte_array_append (bytes, tail->data, tail->len));
}
