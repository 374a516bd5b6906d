#include "map/picture-grid.h"
#include "tests/unit/suite.h"

static const struct
{
  const char *name, *grid, *offset;
  TmapSize picture_px;
  const char *expected; /* the cells, then their size */
} rows[] = {
  { NULL, "70", NULL, { 1400, 980 }, "20x14 70x70" },
  { NULL, " 70 px", NULL, { 1434, 1015 }, "20x15 70x70" },
  { NULL, "20 \xc3\x97 14", NULL, { 1024, 717 }, "20x14 51.2x51.21" },
  { NULL, "20X14", "10,10", { 1420, 1000 }, "20x14 70x70" },
  { NULL, "20x14", "10, 10", { 1410, 990 }, "20x14 70x70" },
  { NULL, "20x20", "10,10", { 1410, 1410 }, "20x20 70x70" },
  { NULL, "20x20", "10,10", { 1420, 1420 }, "20x20 70x70" },
  { NULL, "500", NULL, { 100, 100 }, "1x1 500x500" },
  { "Crypt [20x14].jpg", NULL, NULL, { 1400, 980 }, "20x14 70x70" },
  { "Crypt (14 x 20).jpg", NULL, NULL, { 1400, 980 }, "20x14 70x70" },
  { "Crypt_1400x980_20x14.jpg", NULL, NULL, { 1400, 980 }, "20x14 70x70" },
  { "caf\xe9-140PPI.webp", NULL, NULL, { 1400, 980 }, "10x7 140x140" },
  { "Crypt [1400x980].jpg", NULL, NULL, { 1400, 980 }, "1x1 1400x980" },
  { "tiles_16x16.png", NULL, NULL, { 320, 224 }, "1x1 320x224" },
  { "scan 300dpi.png", NULL, NULL, { 2480, 3508 }, "1x1 2480x3508" },
};

START_TEST (test_cells)
{
  TmapPictureGrid given = { 0 };
  TmapSize picture_px = rows[_i].picture_px;
  ck_assert (rows[_i].offset == NULL || tmap_picture_grid_parse_offset (rows[_i].offset, &given, NULL));
  ck_assert (rows[_i].grid == NULL || tmap_picture_grid_parse (rows[_i].grid, &given, NULL));
  if (rows[_i].name != NULL)
    tmap_picture_grid_find_in_name (rows[_i].name, picture_px, &given);
  TmapGrid grid;
  ck_assert (tmap_picture_grid_lay (&given, picture_px, &grid, NULL));
  g_autofree char *found =
      g_strdup_printf ("%dx%d %.4gx%.4g", grid.cells.width, grid.cells.height, grid.pitch_px.x, grid.pitch_px.y);
  ck_assert_str_eq (found, rows[_i].expected);
  TmapBox picture = tmap_grid_get_picture (&grid);
  ck_assert (picture.width == picture_px.width && picture.height == picture_px.height);
}
END_TEST

static const char *const bad_grids[] = { "", "0", "0.5", "-70", "20x", "20x0", "70,5", "1e2", "20x14x2", "40000" };

START_TEST (test_a_bad_grid_is_refused)
{
  ck_assert (!tmap_picture_grid_parse (bad_grids[_i], &(TmapPictureGrid){ 0 }, NULL));
}
END_TEST

static const struct
{
  TmapPoint corner;
  double cell_px;
  int n_cells;
  const char *expected;
} drags[] = {
  { { 211, 139 }, 68.2, 1, "--grid 70" },
  { { 212, 145 }, 51.9, 1, "--grid 52 --grid-offset 4,41" },
  { { 163, 90 }, 70.04, 12, "--grid 70 --grid-offset 23,20" },
  { { 100, 100 }, 46.437, 20, "--grid 46.44 --grid-offset 7,7" },
};

START_TEST (test_a_drag_is_rounded_within_its_slack)
{
  TmapPictureGrid given =
      tmap_picture_grid_fit (drags[_i].corner, drags[_i].cell_px, drags[_i].n_cells, 2, (TmapSize){ 1400, 980 });
  g_autofree char *words = tmap_picture_grid_dup_words (&given);
  ck_assert_str_eq (words, drags[_i].expected);
}
END_TEST

TMAP_SUITE (picture_grid, tests)
{
  tcase_add_loop_test (tests, test_cells, 0, G_N_ELEMENTS (rows));
  tcase_add_loop_test (tests, test_a_bad_grid_is_refused, 0, G_N_ELEMENTS (bad_grids));
  tcase_add_loop_test (tests, test_a_drag_is_rounded_within_its_slack, 0, G_N_ELEMENTS (drags));
}
