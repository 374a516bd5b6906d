/* The Aseprite decoder, which the program runs only in its confined child. */
#include "base/image-header.h"
#include "render/images/decoder/aseprite.c" /* NOLINT(bugprone-suspicious-include) */
#include "render/images/decoder/blend.c"    /* NOLINT(bugprone-suspicious-include) */

#define MOST_PIXELS 65536

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  TmapImageHeader header;
  if (!tmap_image_header_read (bytes, &header, NULL) || header.size_px.width * header.size_px.height > MOST_PIXELS)
    return 0;
  g_autoptr (GError) error = NULL;
  g_autofree guint8 *pixels = tmap_aseprite_decode (data, size, header.size_px, &error);
  g_assert ((pixels == NULL) == (error != NULL));
  return 0;
}
