#include "map/grid.h"
#include "tests/unit/suite.h"

#include <math.h>

#define N_GRIDS 200

static TmapGrid
make_grid (GRand *rand)
{
  TmapGrid grid = { .kind = g_rand_int_range (rand, TMAP_GRID_ORTHOGONAL, TMAP_GRID_OBLIQUE + 1) };
  grid.cells.x = 16 * g_rand_int_range (rand, -2, 2);
  grid.cells.y = 16 * g_rand_int_range (rand, -2, 2);
  grid.cells.width = g_rand_int_range (rand, 1, 9);
  grid.cells.height = g_rand_int_range (rand, 1, 9);
  grid.tile_px.width = g_rand_int_range (rand, 12, 40);
  grid.tile_px.height = g_rand_int_range (rand, 12, 40);
  grid.draw_leftwards = g_rand_boolean (rand);
  grid.draw_upwards = g_rand_boolean (rand);
  grid.stagger_x = g_rand_boolean (rand);
  grid.stagger_even = g_rand_boolean (rand);
  grid.hex_side_px = g_rand_int_range (rand, 0, 11);
  grid.skew_x_px = g_rand_int_range (rand, -8, 9);
  grid.skew_y_px = g_rand_int_range (rand, -8, 9);
  grid.pad_left_px = g_rand_int_range (rand, 0, 20);
  grid.pad_top_px = g_rand_int_range (rand, 0, 20);
  return grid;
}

static gboolean
is_inside (const TmapGrid *grid, TmapCell cell, TmapPoint point)
{
  TmapPoint corners[TMAP_GRID_MAX_CORNERS];
  int n_corners = tmap_grid_get_outline (grid, cell, corners);
  for (int i = 0; i < n_corners; i++)
    {
      TmapPoint from = corners[i], to = corners[(i + 1) % n_corners];
      if ((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x) < -1e-6)
        return FALSE;
    }
  return TRUE;
}

START_TEST (test_a_point_is_in_the_outline_of_its_cell)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  for (int i = 0; i < N_GRIDS; i++)
    {
      TmapGrid grid = make_grid (rand);
      TmapBox picture = tmap_grid_get_picture (&grid);
      for (int j = 0; j < 20; j++)
        {
          TmapPoint point;
          point.x = g_rand_double_range (rand, -50, picture.width + 50);
          point.y = g_rand_double_range (rand, -50, picture.height + 50);
          TmapCell cell = tmap_grid_find_cell (&grid, point);
          TmapRect near = tmap_grid_find_cells (&grid, (TmapBox){ point.x, point.y, 0.001, 0.001 });
          ck_assert_msg (is_inside (&grid, cell, point), "grid %d, point %g,%g", i, point.x, point.y);
          ck_assert_int_eq (tmap_rect_contains (near, cell), tmap_rect_contains (grid.cells, cell));
        }
    }
}
END_TEST

static void
collect (TmapCell cell, gpointer cells)
{
  g_array_append_val ((GArray *) cells, cell);
}

START_TEST (test_cells_come_in_order_and_fill_their_box)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  for (int i = 0; i < N_GRIDS; i++)
    {
      TmapGrid grid = make_grid (rand);
      g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (TmapCell));
      tmap_grid_foreach (&grid, grid.cells, collect, cells);
      TmapPoint low = { INFINITY, INFINITY }, high = { -INFINITY, -INFINITY };
      gboolean is_ordered = cells->len == (guint) (grid.cells.width * grid.cells.height);
      for (guint j = 0; j < cells->len; j++)
        {
          const TmapCell *cell = &g_array_index (cells, TmapCell, j);
          is_ordered &=
              tmap_rect_contains (grid.cells, *cell) && (j == 0 || tmap_grid_compare (&grid, cell[-1], *cell) < 0);
          TmapPoint corners[TMAP_GRID_MAX_CORNERS];
          for (int k = tmap_grid_get_outline (&grid, *cell, corners); k-- > 0;)
            {
              low = (TmapPoint){ MIN (low.x, corners[k].x), MIN (low.y, corners[k].y) };
              high = (TmapPoint){ MAX (high.x, corners[k].x), MAX (high.y, corners[k].y) };
            }
        }
      TmapBox box = tmap_grid_get_box (&grid, grid.cells);
      ck_assert_msg (is_ordered, "grid %d", i);
      ck_assert_msg (box.x == low.x && box.y == low.y && box.x + box.width == high.x && box.y + box.height == high.y,
                     "grid %d", i);
    }
}
END_TEST

START_TEST (test_an_oblique_grid_holds_its_four_corners)
{
  TmapGrid grid = {
    .kind = TMAP_GRID_OBLIQUE, .cells = { 0, 0, 4, 3 }, .tile_px = { 16, 10 }, .skew_x_px = -5, .skew_y_px = 2
  };
  TmapBox picture = tmap_grid_get_picture (&grid);
  TmapPoint anchor = tmap_grid_get_anchor (&grid, (TmapCell){ 2, 1 });
  TmapPoint object = tmap_grid_project (&grid, (TmapPoint){ 32, 20 });
  ck_assert (picture.width == 4 * 16 + 3 * 5 && picture.height == 3 * 10 + 4 * 2);
  ck_assert (anchor.x == 15 + 2 * 16 - 2 * 5 && anchor.y == 2 * 10 + 2 * 2);
  ck_assert (object.x == anchor.x && object.y == anchor.y);
}
END_TEST

START_TEST (test_any_number_gives_cells_of_the_map)
{
  static const double wild[] = { NAN, INFINITY, -INFINITY, 1e300, -1e300, 3e9, 0 };
  TmapGrid grid = { .kind = _i,
                    .cells = { -(1 << 29), -(1 << 29), 1 << 30, 1 << 30 },
                    .tile_px = { 1, 1 },
                    .skew_x_px = 1,
                    .skew_y_px = 1 };
  for (gsize i = 0; i < G_N_ELEMENTS (wild); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (wild); j++)
      {
        TmapCell cell = tmap_grid_find_cell (&grid, (TmapPoint){ wild[i], wild[j] });
        TmapRect found = tmap_grid_find_cells (&grid, (TmapBox){ wild[i], wild[j], wild[j], wild[i] });
        ck_assert (ABS (cell.x) <= 1 << 30 && ABS (cell.y) <= 1 << 30);
        ck_assert (tmap_rect_is_empty (found) || tmap_rect_contains (grid.cells, (TmapCell){ found.x, found.y }));
      }
}
END_TEST

TMAP_SUITE (grid, tests)
{
  tcase_add_test (tests, test_a_point_is_in_the_outline_of_its_cell);
  tcase_add_test (tests, test_cells_come_in_order_and_fill_their_box);
  tcase_add_test (tests, test_an_oblique_grid_holds_its_four_corners);
  tcase_add_loop_test (tests, test_any_number_gives_cells_of_the_map, 0, TMAP_GRID_OBLIQUE + 1);
}
