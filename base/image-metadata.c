#include "base/image-metadata.h"

#include "base/cursor.h"

#include <string.h>

static guint32
read_big_endian (TmapCursor *file, guint width)
{
  return GUINT32_SWAP_LE_BE (tmap_cursor_read (file, width)) >> (32 - 8 * width);
}

static void
keep_since (GByteArray *kept, const TmapCursor *file, gsize start)
{
  g_byte_array_append (kept, file->data + start, (guint) (file->offset - start));
}

/* @names has four letters and a space for each. */
static gboolean
is_among (const guint8 *name, const char *names)
{
  for (; name != NULL && *names != '\0'; names += 5)
    if (memcmp (name, names, 4) == 0)
      return TRUE;
  return FALSE;
}

static void
strip_png (TmapCursor file, GByteArray *kept)
{
  tmap_cursor_take (&file, 8);
  keep_since (kept, &file, 0);
  for (const guint8 *name = NULL; !file.is_cut && !is_among (name, "IEND ");)
    {
      gsize start = file.offset;
      guint64 n_bytes = read_big_endian (&file, 4);
      name = tmap_cursor_take (&file, 4 + n_bytes + 4);
      if (is_among (name, "IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP sBIT cICP acTL fcTL fdAT "))
        keep_since (kept, &file, start);
    }
}

static void
strip_webp (TmapCursor file, GByteArray *kept)
{
  const guint8 has_exif = 0x08, has_xmp = 0x04;
  tmap_cursor_take (&file, 4);
  guint64 n_declared = tmap_cursor_read (&file, 4);
  file.size = MIN (file.size, 8 + MAX (n_declared, 4));
  tmap_cursor_take (&file, 4);
  keep_since (kept, &file, 0);
  while (tmap_cursor_count_left (&file) > 0)
    {
      gsize start = file.offset;
      const guint8 *name = tmap_cursor_take (&file, 4);
      guint64 n_bytes = tmap_cursor_read (&file, 4);
      if (tmap_cursor_take (&file, n_bytes + n_bytes % 2) == NULL
          || !is_among (name, "VP8  VP8L VP8X ALPH ANIM ANMF ICCP "))
        continue;
      keep_since (kept, &file, start);
      if (is_among (name, "VP8X ") && n_bytes > 0)
        kept->data[kept->len - (file.offset - start) + 8] &= ~(has_exif | has_xmp);
    }
  memcpy (kept->data + 4, &(guint32){ GUINT32_TO_LE (kept->len - 8) }, 4);
}

/* Of the application segments and the comments: JFIF with no thumbnail, a colour profile, and Adobe's colour space. */
static gboolean
is_needed (guint8 marker, const guint8 *body, gsize n_bytes)
{
  return marker < 0xe0 || marker == 0xee || (marker == 0xe0 && n_bytes == 14 && is_among (body, "JFIF "))
         || (marker == 0xe2 && n_bytes >= 4 && is_among (body, "ICC_ "));
}

/* Whether a segment starts at @p. A scan's own 0xff is followed by 0, by a restart marker, or by more of them. */
static gboolean
starts_segment (const guint8 *p)
{
  return p[0] == 0xff && p[1] != 0 && p[1] != 0xff && (p[1] < 0xd0 || p[1] > 0xd8);
}

static void
strip_jpeg (TmapCursor file, int orientation, GByteArray *kept)
{
  /* An Exif segment with one entry. */
  guint8 exif[] = "\xff\xe1\0\x22"
                  "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0?\0\0\0\0\0\0";
  *(guint8 *) memchr (exif, '?', sizeof exif) = (guint8) orientation;
  tmap_cursor_take (&file, 2);
  keep_since (kept, &file, 0);
  g_byte_array_append (kept, exif, orientation > 1 ? sizeof exif - 1 : 0);
  for (guint8 marker = 0; marker != 0xd9 && !file.is_cut;)
    {
      gsize start = file.offset;
      while (tmap_cursor_count_left (&file) >= 2 && !starts_segment (file.data + file.offset))
        file.offset++;
      keep_since (kept, &file, start);
      start = file.offset;
      marker = (guint8) read_big_endian (&file, 2);
      gsize n_bytes = marker != 0xd9 ? (guint16) (read_big_endian (&file, 2) - 2) : 0;
      const guint8 *body = tmap_cursor_take (&file, n_bytes);
      if (body != NULL && is_needed (marker, body, n_bytes))
        keep_since (kept, &file, start);
    }
}

GBytes *
tmap_image_strip_metadata (GBytes *bytes, TmapImageHeader header)
{
  TmapCursor file = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
  g_autoptr (GByteArray) kept = g_byte_array_new ();
  if (g_str_equal (header.type, "jpeg"))
    strip_jpeg (file, header.orientation, kept);
  else if (g_str_equal (header.type, "png"))
    strip_png (file, kept);
  else if (g_str_equal (header.type, "webp"))
    strip_webp (file, kept);
  else
    return g_bytes_ref (bytes);
  return g_byte_array_free_to_bytes (g_steal_pointer (&kept));
}
