#include "base/image-metadata.h"
#include "tests/unit/suite.h"

#define BYTES(text) text, sizeof (text) - 1

/* clang-format off */
#define PNG_HEAD "\x89PNG\r\n\x1a\n" "\0\0\0\x0dIHDR\0\0\0\2\0\0\0\2\x08\2\0\0\0" "crc!"
#define PNG_TAIL "\0\0\0\2IDATpxcrc!" "\0\0\0\0IENDcrc!"
#define JPEG_FRAME "\xff\xc0\0\x0b\x08\0\2\0\2\1\1\x11\0"
#define JPEG_SCAN "\xff\xda\0\3\1" "p\xff\0x\xff\xd0px"
#define EXIF(length) "\xff\xe1\0" length "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0"

static const struct
{
  const char *file;
  gsize n_file_bytes;
  const char *bare;
  gsize n_bare_bytes;
} images[] = {
  { BYTES (PNG_HEAD "\0\0\0\4tEXtOslocrc!" "\0\0\0\4eXIfOslocrc!" PNG_TAIL "Oslo"), BYTES (PNG_HEAD PNG_TAIL) },
  { BYTES ("\xff\xd8" EXIF ("\x26") "Oslo" JPEG_FRAME JPEG_SCAN "\xff\xfe\0\6Oslo" JPEG_SCAN "\xff\xd9" "\xff\xd8Oslo"),
    BYTES ("\xff\xd8" EXIF ("\x22") JPEG_FRAME JPEG_SCAN JPEG_SCAN "\xff\xd9") },
  { BYTES ("RIFF\x30\0\0\0WEBP" "VP8X\x0a\0\0\0\x1c\0\0\0\1\0\0\1\0\0" "VP8 \3\0\0\0pix\0" "EXIF\5\0\0\0Oslo!\0"),
    BYTES ("RIFF\x22\0\0\0WEBP" "VP8X\x0a\0\0\0\x10\0\0\0\1\0\0\1\0\0" "VP8 \3\0\0\0pix\0") },
  { BYTES ("GIF89a\2\0\2\0pixels"), BYTES ("GIF89a\2\0\2\0pixels") },
};
/* clang-format on */

static GBytes *
strip (const char *data, gsize size)
{
  g_autoptr (GBytes) file = g_bytes_new (data, size);
  TmapImageHeader header;
  return tmap_image_header_read (file, &header, NULL) ? tmap_image_strip_metadata (file, header) : g_bytes_new ("", 0);
}

START_TEST (test_only_the_picture_is_left)
{
  g_autoptr (GBytes) bare = strip (images[_i].file, images[_i].n_file_bytes);
  ck_assert_uint_eq (g_bytes_get_size (bare), images[_i].n_bare_bytes);
  ck_assert_mem_eq (g_bytes_get_data (bare, NULL), images[_i].bare, images[_i].n_bare_bytes);
}
END_TEST

START_TEST (test_a_file_that_is_cut_short_tells_no_more)
{
  for (gsize size = 1; size < images[_i].n_file_bytes; size++)
    {
      g_autoptr (GBytes) bare = strip (images[_i].file, size);
      gsize n_bytes = 0;
      const char *data = g_bytes_get_data (bare, &n_bytes);
      ck_assert (n_bytes == 0 || memmem (data, n_bytes, "Osl", 3) == NULL);
    }
}
END_TEST

TMAP_SUITE (image_metadata, tests)
{
  tcase_add_loop_test (tests, test_only_the_picture_is_left, 0, G_N_ELEMENTS (images));
  tcase_add_loop_test (tests, test_a_file_that_is_cut_short_tells_no_more, 0, G_N_ELEMENTS (images));
}
