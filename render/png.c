#include "render/png.h"

#include <libdeflate.h>
#include <zlib.h>

enum
{
  COLOR_TYPE_RGB = 2,
  COLOR_TYPE_INDEXED = 3,
  COLOR_TYPE_RGBA = 6,
};

struct TmapPngPacker
{
  const TmapColors *colors;
  z_stream stream;
  GByteArray *rows;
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

TmapPngPacker *
tmap_png_packer_new (const TmapColors *colors)
{
  TmapPngPacker *packer = g_new0 (TmapPngPacker, 1);
  packer->colors = colors;
  packer->rows = g_byte_array_new ();
  deflateInit2 (&packer->stream, 3, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
  return packer;
}

void
tmap_png_packer_free (TmapPngPacker *packer)
{
  deflateEnd (&packer->stream);
  g_byte_array_unref (packer->rows);
  g_free (packer);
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

TmapPngBand
tmap_png_pack (TmapPngPacker *packer, TmapPixels rows)
{
  const TmapColors *colors = packer->colors;
  gsize row_size = 1 + (gsize) rows.width * (!colors->many ? 1 : colors->translucent ? 4 : 3);
  TmapPngBand band = { .n_bytes = row_size * rows.height };
  g_byte_array_set_size (packer->rows, (guint) band.n_bytes + 1);
  for (int y = 0; y < rows.height; y++)
    {
      guint8 *bytes = packer->rows->data + y * row_size;
      bytes[0] = 0;
      if (!colors->many)
        tmap_colors_index (colors, tmap_pixels_get_row (rows, y), rows.width, bytes + 1);
      else if (colors->translucent)
        tmap_png_pack_rgba (tmap_pixels_get_row (rows, y), rows.width, bytes + 1);
      else
        pack_rgb (tmap_pixels_get_row (rows, y), rows.width, bytes + 1);
    }
  band.checksum = libdeflate_adler32 (1, packer->rows->data, band.n_bytes);
  z_stream *stream = &packer->stream;
  deflateReset (stream);
  gsize room = deflateBound (stream, band.n_bytes) + 16;
  g_autofree guint8 *packed = g_malloc (room);
  stream->next_in = packer->rows->data;
  stream->avail_in = (uInt) band.n_bytes;
  stream->next_out = packed;
  stream->avail_out = (uInt) room;
  deflate (stream, Z_SYNC_FLUSH);
  band.chunk = g_byte_array_new ();
  add_chunk (band.chunk, "IDAT", packed, room - stream->avail_out);
  return band;
}

GBytes *
tmap_png_encode (TmapPixels pixels)
{
  TmapColors colors = { 0 };
  tmap_colors_add (&colors, pixels);
  tmap_colors_sort (&colors);
  TmapPngPacker *packer = tmap_png_packer_new (&colors);
  TmapPngBand band = tmap_png_pack (packer, pixels);
  tmap_png_packer_free (packer);
  g_autoptr (GByteArray) chunk = band.chunk;
  g_autoptr (GByteArray) tail = tmap_png_make_tail (band.checksum);
  GByteArray *bytes = tmap_png_make_head ((TmapSize){ pixels.width, pixels.height }, &colors);
  g_byte_array_append (bytes, chunk->data, chunk->len);
  return g_byte_array_free_to_bytes (g_byte_array_append (bytes, tail->data, tail->len));
}
