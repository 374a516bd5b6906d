/* The one codec in the confined decoder that is our own. Here giving up is a jump, and its one buffer is then freed. */
#include "base/image-header.h"

#include <setjmp.h>

#define MAX_PIXELS (1 << 20)

static jmp_buf gave_up;
static gpointer buffer;

#undef g_malloc0_n
#define g_malloc0_n(n_blocks, size) (buffer = g_malloc0 ((gsize) (n_blocks) * (size)))
#include "render/images/decoder/bmp.c" /* NOLINT(bugprone-suspicious-include) */

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

void
tmap_rows_put (const guint8 *rgba, int n_rows)
{
  g_assert (rgba == buffer);
}

void
tmap_rows_give_up (const char *reason)
{
  longjmp (gave_up, 1);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  TmapImageHeader header;
  if (!tmap_image_header_read (bytes, &header, NULL) || header.size_px.width * header.size_px.height > MAX_PIXELS)
    return 0;
  if (setjmp (gave_up) == 0)
    tmap_codec_bmp ((TmapImageFile){ data, size, header.size_px });
  g_clear_pointer (&buffer, g_free);
  return 0;
}
