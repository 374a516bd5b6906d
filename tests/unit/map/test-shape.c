#include "map/shape.h"
#include "tests/unit/map/sites.h"

#define SIDE 5

static const struct
{
  int grid;
  TmapShape shape;
  const char *covered;
} rows[] = {
  { 0, { TMAP_SHAPE_CIRCLE, 2, { 2, 2 } }, "..#.. .###. ##### .###. ..#.. " },
  { 0, { TMAP_SHAPE_CIRCLE, 1.5, { 2, 2 } }, "..... .###. .###. .###. ..... " },
  { 0, { TMAP_SHAPE_SQUARE, 3, { 1, 0 } }, ".###. .###. .###. ..... ..... " },
  { 0, { TMAP_SHAPE_LINE, 3, { 0, 1 }, { 1, 1 } }, "..... .###. ..... ..... ..... " },
  { 0, { TMAP_SHAPE_LINE, 4, { 4, 4 }, { 0, 0 } }, "..... .#... ..#.. ...#. ..... " },
  { 0, { TMAP_SHAPE_CONE, 4, { 2, 4 }, { 2, 0 } }, ".###. .###. ..#.. ..#.. ..... " },
  { 0, { TMAP_SHAPE_CONE, 3, { 0, 0 }, { 1, 1 } }, "..... .##.. .##.. ..... ..... " },
  { 4, { TMAP_SHAPE_CIRCLE, 1, { 2, 2 } }, "..... .##.. .###. .##.. ..... " },
  { 4, { TMAP_SHAPE_LINE, 3, { 0, 0 }, { 0, 1 } }, "..... #.... .#... .#... ..... " },
};

START_TEST (test_a_cell_is_covered_if_its_centre_is)
{
  g_autoptr (GString) covered = g_string_new (NULL);
  for (int i = 0; i < SIDE * SIDE; i++)
    g_string_append_printf (covered, "%c%s",
                            ".#"[tmap_shape_covers (&rows[_i].shape, &tmap_test_grids[rows[_i].grid],
                                                    (TmapRect){ i % SIDE, i / SIDE, 1, 1 })],
                            i % SIDE == SIDE - 1 ? " " : "");
  ck_assert_str_eq (covered->str, rows[_i].covered);
}
END_TEST

START_TEST (test_one_cell_of_a_large_piece_is_enough)
{
  ck_assert (tmap_shape_covers (&rows[0].shape, tmap_test_grids, (TmapRect){ 0, 0, 2, 2 }));
  ck_assert (!tmap_shape_covers (&rows[0].shape, tmap_test_grids, (TmapRect){ 4, 3, 2, 2 }));
}
END_TEST

TMAP_SUITE (shape, tests)
{
  tcase_add_loop_test (tests, test_a_cell_is_covered_if_its_centre_is, 0, G_N_ELEMENTS (rows));
  tcase_add_test (tests, test_one_cell_of_a_large_piece_is_enough);
}
