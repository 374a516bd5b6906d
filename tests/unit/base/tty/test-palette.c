#include "base/tty/palette.h"
#include "tests/unit/suite.h"

START_TEST (test_mosaic)
{
  /* Grass and water, floor and wall, and an odd row with a clear pixel. */
  static const guint8 rgba[] = { 90,  150, 70,  255, 60,  110, 170, 255, 60, 58, 66, 255,
                                 120, 118, 126, 255, 255, 0,   0,   255, 9,  9,  9,  0 };
  static const TmapBlock expected[] = { { 0x2580, 2, 0 }, { 0x2580, 4, 7 }, { 0x2580, 1, -1 }, { ' ', -1, -1 } };
  TmapSize size = { 2, 3 };
  g_autoptr (TmapBlocks) few =
      tmap_palette_make_mosaic ((TmapPalette){ .colors = tmap_ansi_colors, .n_colors = 8 }, rgba, size);
  ck_assert_mem_eq (few->data, expected, sizeof expected);
  g_autoptr (TmapBlocks) many = tmap_palette_make_mosaic ((TmapPalette){ TMAP_PICTURE_BLOCKS_256 }, rgba, size);
  ck_assert_int_eq (many->data[2].ink, 196);
  g_autoptr (TmapBlocks) all = tmap_palette_make_mosaic ((TmapPalette){ TMAP_PICTURE_BLOCKS_RGB }, rgba, size);
  ck_assert_int_eq (all->data[0].ink, 0x5a9646);
}
END_TEST

TMAP_SUITE (palette, tests) { tcase_add_test (tests, test_mosaic); }
