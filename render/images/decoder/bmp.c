/* Windows and OS/2 bitmaps, for which there is no common library. */
#include "render/images/decoder/codecs.h"
#include "render/images/decoder/rows.h"

#include <string.h>

#define FILE_HEADER_BYTES 14
#define OS2_HEADER_BYTES 12
#define PLAIN_HEADER_BYTES 40
#define ALPHA_HEADER_BYTES 56

enum
{
  PLAIN,
  RUNS_8,
  RUNS_4,
  MASKS
};

typedef struct
{
  TmapImageFile file;
  guint32 bits; /* of a pixel */
  guint32 masks[4];
  guint8 palette[256][4];
  gboolean is_top_down;
} Bitmap;

static guint32
read_number (TmapImageFile file, gsize offset, gsize n_bytes)
{
  if (offset + n_bytes > file.size)
    tmap_rows_give_up ("it is cut short");
  guint32 value = 0;
  memcpy (&value, file.data + offset, n_bytes);
  return GUINT32_FROM_LE (value);
}

/* Pixel @x of those that are packed from @offset on. */
static void
read_pixel (const Bitmap *bitmap, gsize offset, gsize x, guint8 *rgba)
{
  guint32 bits = bitmap->bits, value = read_number (bitmap->file, offset + x * bits / 8, MAX (bits / 8, 1));
  if (bits <= 8)
    memcpy (rgba, bitmap->palette[value >> (8 - bits - x * bits % 8) & ((1 << bits) - 1)], 4);
  for (int i = 0; bits > 8 && i < 4; i++)
    {
      guint64 mask = bitmap->masks[i];
      rgba[i] = mask != 0 ? ((value & mask) * 255 + mask / 2) / mask : i == 3 ? 255 : 0;
    }
}

static void
read_plain (const Bitmap *bitmap, gsize start)
{
  TmapSize size = bitmap->file.size_px;
  gsize stride = ((gsize) size.width * bitmap->bits + 31) / 32 * 4;
  guint8 *row = g_malloc0_n (size.width, 4);
  for (int y = 0; y < size.height; y++)
    {
      for (gsize x = 0; x < (gsize) size.width; x++)
        read_pixel (bitmap, start + stride * (bitmap->is_top_down ? y : size.height - 1 - y), x, row + 4 * x);
      tmap_rows_put (row, 1);
    }
}

/* Each step is a count and the byte to repeat, or a 0 and a code. Pixels that are jumped over stay clear. */
static void
read_runs (const Bitmap *bitmap, gsize at)
{
  gsize width = bitmap->file.size_px.width, height = bitmap->file.size_px.height;
  guint8 *rows = g_malloc0_n (height, 4 * width);
  for (gsize x = 0, y = 0; y < height;)
    {
      gsize count = read_number (bitmap->file, at, 1), code = read_number (bitmap->file, at + 1, 1);
      at += 2;
      if (count == 0 && code <= 2)
        {
          x = code == 2 ? x + read_number (bitmap->file, at, 1) : 0;
          y += code == 2 ? read_number (bitmap->file, at + 1, 1) : code == 1 ? height : 1;
          at += code == 2 ? 2 : 0;
          continue;
        }
      guint8 *row = rows + 4 * width * (bitmap->is_top_down ? y : height - 1 - y);
      for (gsize i = 0; i < (count > 0 ? count : code) && x < width; i++, x++)
        read_pixel (bitmap, count > 0 ? at - 1 : at, count > 0 ? i % (8 / bitmap->bits) : i, row + 4 * x);
      at += count > 0 ? 0 : (code * bitmap->bits + 15) / 16 * 2;
    }
  tmap_rows_put (rows, (int) height);
}

void
tmap_codec_bmp (TmapImageFile file)
{
  guint32 start = read_number (file, 10, 4), header_bytes = read_number (file, FILE_HEADER_BYTES, 4);
  gboolean is_os2 = header_bytes == OS2_HEADER_BYTES;
  guint32 bits = read_number (file, is_os2 ? 24 : 28, 2);
  guint32 packing = header_bytes >= PLAIN_HEADER_BYTES ? read_number (file, 30, 4) : PLAIN;
  gboolean is_known = packing == PLAIN   ? bits == 24 || (bits > 0 && 32 % bits == 0)
                      : packing == MASKS ? bits == 16 || bits == 32
                                         : (packing == RUNS_8 && bits == 8) || (packing == RUNS_4 && bits == 4);
  if (!is_known)
    tmap_rows_give_up ("its depth or compression is not one of BMP's usual ones");

  Bitmap bitmap = { file, bits, { 0xff0000, 0xff00, 0xff } };
  bitmap.is_top_down = !is_os2 && read_number (file, 22, 4) > G_MAXINT32;
  if (bits == 16)
    memcpy (bitmap.masks, (guint32[]){ 0x7c00, 0x3e0, 0x1f }, 3 * sizeof (guint32));
  for (gsize i = 0; packing == MASKS && i < (header_bytes >= ALPHA_HEADER_BYTES ? 4 : 3); i++)
    bitmap.masks[i] = read_number (file, FILE_HEADER_BYTES + PLAIN_HEADER_BYTES + 4 * i, 4);
  for (gsize i = 0, at = FILE_HEADER_BYTES + (gsize) header_bytes; bits <= 8 && i < 256; i++, at += is_os2 ? 3 : 4)
    {
      guint32 color = at + 3 <= start ? read_number (file, at, 3) : 0;
      memcpy (bitmap.palette[i], (guint8[]){ color >> 16, color >> 8, color, 255 }, 4);
    }
  if (packing == RUNS_8 || packing == RUNS_4)
    read_runs (&bitmap, start);
  else
    read_plain (&bitmap, start);
}
