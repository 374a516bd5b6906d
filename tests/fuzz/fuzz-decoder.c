/* What our own process reads of an image: the file's header and metadata, and the decoder's reply. */
#include "base/image-metadata.h"
#include "base/limits.h"
#include "render/images/decode.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  TmapImageHeader header;
  if (tmap_image_header_read (bytes, &header, NULL))
    {
      g_assert (header.size_px.width > 0 && header.size_px.height > 0
                && (gint64) header.size_px.width * header.size_px.height <= TMAP_MAX_IMAGE_PIXELS);
      g_bytes_unref (tmap_image_strip_metadata (bytes, header));
    }

  int fd = memfd_create ("reply", 0);
  g_assert (pwrite (fd, data, size, 0) == (ssize_t) size);
  g_autoptr (GError) error = NULL;
  g_autoptr (cairo_surface_t) image = tmap_decode_read_reply (fd, (TmapImageHeader){ "png", { 3, 2 } }, NULL, &error);
  close (fd);
  g_assert (image != NULL || g_utf8_validate (error->message, -1, NULL));
  return 0;
}
