#include "base/image-header.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>

typedef struct
{
  const guint8 *data;
  gsize size;
} File;

/* As declared, so possibly huge. A side of 0 means that the header is damaged. */
typedef struct
{
  guint32 width, height;
  gboolean is_cut_short; /* some codecs take such files for whole ones */
  int orientation;
} Sides;

static gboolean
holds (File file, gsize offset, const char *text)
{
  return offset + strlen (text) <= file.size && memcmp (file.data + offset, text, strlen (text)) == 0;
}

static gboolean
lacks (File file, gsize offset, const char *text)
{
  return memmem (file.data + offset, file.size - offset, text, strlen (text)) == NULL;
}

/* These two give 0 past the end of the file. */
static guint32
big_endian (File file, gsize offset, gsize n_bytes)
{
  guint32 value = 0;
  for (gsize i = 0; i < n_bytes && offset + n_bytes <= file.size; i++)
    value = value << 8 | file.data[offset + i];
  return value;
}

static guint32
little_endian (File file, gsize offset, gsize n_bytes)
{
  return GUINT32_SWAP_LE_BE (big_endian (file, offset, n_bytes)) >> (32 - 8 * n_bytes);
}

static Sides
measure_png (File file)
{
  return (Sides){ big_endian (file, 16, 4), big_endian (file, 20, 4), lacks (file, 0, "IEND") };
}

static Sides
measure_gif (File file)
{
  return (Sides){ little_endian (file, 6, 2), little_endian (file, 8, 2) };
}

static Sides
measure_bmp (File file)
{
  gboolean is_os2 = little_endian (file, 14, 4) == 12;
  if (is_os2)
    return (Sides){ little_endian (file, 18, 2), little_endian (file, 20, 2) };
  /* A negative height means that the rows run from the top. */
  guint32 height = little_endian (file, 22, 4);
  Sides sides = { little_endian (file, 18, 4), height > G_MAXINT32 ? -height : height };
  gboolean is_compressed = little_endian (file, 30, 4) == 1 || little_endian (file, 30, 4) == 2;
  guint64 row_bytes = (guint64) sides.width * little_endian (file, 28, 2) / 8;
  sides.is_cut_short = !is_compressed && little_endian (file, 10, 4) + row_bytes * sides.height > file.size;
  return sides;
}

/* From the first directory of the TIFF structure that starts at @start. */
static int
find_orientation (File file, gsize start)
{
  const guint32 orientation_tag = 0x0112, entry_bytes = 12;
  guint32 (*read) (File file, gsize offset, gsize n_bytes) = holds (file, start, "II") ? little_endian : big_endian;
  gsize directory = start + MIN (read (file, start + 4, 4), G_MAXUINT16);
  for (gsize i = 0, at = directory + 2; i < read (file, directory, 2); i++, at += entry_bytes)
    if (read (file, at, 2) == orientation_tag)
      return read (file, at + 8, 2) <= 8 ? (int) read (file, at + 8, 2) : 0;
  return 0;
}

static Sides
measure_jpeg (File file)
{
  gsize exif = 0;
  for (gsize at = 2; at + 4 <= file.size;)
    {
      guint8 marker = file.data[at + 1];
      gboolean starts_frame = (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
      if (exif == 0 && marker == 0xe1 && holds (file, at + 4, "Exif"))
        exif = at + 10;
      if (file.data[at] != 0xff || marker == 0xff)
        at++;
      else if (starts_frame)
        return (Sides){ big_endian (file, at + 7, 2), big_endian (file, at + 5, 2), lacks (file, at, "\xff\xd9"),
                        exif > 0 ? find_orientation (file, exif) : 0 };
      else
        at += 2 + big_endian (file, at + 2, 2);
    }
  return (Sides){ 0 };
}

static Sides
measure_webp (File file)
{
  Sides sides = { 0 };
  if (holds (file, 8, "WEBPVP8X"))
    sides = (Sides){ little_endian (file, 24, 3) + 1, little_endian (file, 27, 3) + 1 };
  else if (holds (file, 8, "WEBPVP8L"))
    sides = (Sides){ (little_endian (file, 21, 4) & 0x3fff) + 1, (little_endian (file, 21, 4) >> 14 & 0x3fff) + 1 };
  else if (holds (file, 8, "WEBPVP8 "))
    sides = (Sides){ little_endian (file, 26, 2) & 0x3fff, little_endian (file, 28, 2) & 0x3fff };
  sides.is_cut_short = little_endian (file, 4, 4) + (guint64) 8 > file.size;
  return sides;
}

static Sides
measure_aseprite (File file)
{
  return (Sides){ little_endian (file, 8, 2), little_endian (file, 10, 2) };
}

static const struct
{
  const char *type, *label, *magic;
  Sides (*measure) (File file);
  gsize magic_offset;
} formats[] = {
  { "png", "PNG", "\x89PNG\r\n\x1a\n", measure_png },
  { "jpeg", "JPEG", "\xff\xd8\xff", measure_jpeg },
  { "gif", "GIF", "GIF8", measure_gif },
  { "bmp", "BMP", "BM", measure_bmp },
  { "webp", "WebP", "RIFF", measure_webp },
  { "aseprite", "Aseprite", "\xe0\xa5", measure_aseprite, 4 },
};

/* Pictures that people have, and that no decoder here reads. */
static const struct
{
  gsize offset;
  const char *magic, *label;
} strangers[] = {
  { 4, "ftypavi", "an AVIF picture" }, { 4, "ftyphei", "a HEIC picture" }, { 4, "ftypmif", "a HEIC picture" },
  { 4, "JXL ", "a JPEG XL picture" },  { 0, "II*", "a TIFF picture" },     { 0, "8BPS", "a Photoshop file" },
  { 0, "gimp xcf", "a GIMP file" },    { 0, "%PDF-", "a PDF document" },
};

static File
open_file (GBytes *bytes)
{
  File file;
  file.data = g_bytes_get_data (bytes, &file.size);
  return file;
}

static gsize
find_format (File file)
{
  gsize i = 0;
  while (i < G_N_ELEMENTS (formats) && !holds (file, formats[i].magic_offset, formats[i].magic))
    i++;
  return i;
}

static const char *
find_stranger (File file)
{
  for (gsize i = 0; i < G_N_ELEMENTS (strangers); i++)
    if (holds (file, strangers[i].offset, strangers[i].magic))
      return strangers[i].label;
  return NULL;
}

/* Some signatures are plain letters, with which a sketch may start too. */
gboolean
tmap_image_header_recognises (GBytes *bytes)
{
  File file = open_file (bytes);
  return (find_format (file) < G_N_ELEMENTS (formats) || find_stranger (file) != NULL)
         && !g_utf8_validate ((const char *) file.data, (gssize) file.size, NULL);
}

static const char *
describe_other (GBytes *bytes)
{
  if (find_stranger (open_file (bytes)) != NULL)
    return find_stranger (open_file (bytes));
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  g_autofree char *start = g_strchug (g_ascii_strdown (text, (gssize) MIN (length, 512)));
  if (length == 0)
    return "an empty file";
  if (*start != '<')
    return "a file that is not an image, or is in another format";
  return strstr (start, "<svg") != NULL ? "an SVG drawing" : "an HTML page or other markup";
}

gboolean
tmap_image_header_read (GBytes *bytes, TmapImageHeader *header, GError **error)
{
  File file = open_file (bytes);
  gsize i = find_format (file);
  if (i == G_N_ELEMENTS (formats))
    return tmap_fail (error, TMAP_ERROR_INVALID, "found %s; expected a PNG, JPEG, GIF, BMP or WebP image%s",
                      describe_other (bytes), g_bytes_get_size (bytes) > 0 ? ", so export it as a PNG" : "");

  Sides sides = formats[i].measure (file);
  if (sides.width == 0 || sides.height == 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the %s image is damaged: its header gives no size", formats[i].label);
  if (MAX (sides.width, sides.height) > TMAP_MAX_IMAGE_SIDE_PX
      || (guint64) sides.width * sides.height > TMAP_MAX_IMAGE_PIXELS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the image is %ux%u px; the limit is %d a side and %dM (%d) pixels",
                      sides.width, sides.height, TMAP_MAX_IMAGE_SIDE_PX, TMAP_MAX_IMAGE_PIXELS / TMAP_MEBI,
                      TMAP_MAX_IMAGE_PIXELS);
  *header = (TmapImageHeader){
    formats[i].type, { (int) sides.width, (int) sides.height }, sides.is_cut_short, sides.orientation
  };
  return TRUE;
}
