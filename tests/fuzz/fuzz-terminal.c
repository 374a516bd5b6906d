/* What a terminal and tmux answer, and a plan as it comes over the link. */
#include "base/tty/palette.h"
#include "base/tty/terminal.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  TmapTtyReader reader = { 0 };
  for (size_t i = 0; i < size; i++)
    tmap_tty_reader_feed (&reader, (char) data[i]);
  tmap_tty_from_name (reader.name);
  g_autofree char *report = g_strndup ((const char *) data, size);
  tmap_tty_from_tmux (report != NULL ? report : "");

  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (TmapBlocks) plan = tmap_blocks_unpack (bytes, (TmapSize){ (int) (size / sizeof (TmapBlock)), 1 });
  if (plan != NULL)
    tmap_palette_fit_plan ((TmapPalette){ TMAP_PICTURE_BLOCKS_PALETTE, tmap_ansi_colors, 8 }, plan);
  return 0;
}
