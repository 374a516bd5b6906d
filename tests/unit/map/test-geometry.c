#include "map/directions.h"
#include "map/geometry.h"
#include "tests/unit/map/sites.h"

#include <math.h>

#define WIDTH 12
#define N_CELLS (WIDTH * 11)

static TmapCell
get_cell (int index)
{
  return (TmapCell){ index % WIDTH, index / WIDTH };
}

/* As the picture has it: 2 for a side, 1 for a corner. */
static int
count_shared_corners (const TmapGrid *grid, TmapCell a, TmapCell b)
{
  TmapPoint of_a[TMAP_GRID_MAX_CORNERS], of_b[TMAP_GRID_MAX_CORNERS];
  int n_corners = tmap_grid_get_outline (grid, (TmapCell){ a.x + grid->cells.x, a.y + grid->cells.y }, of_a);
  tmap_grid_get_outline (grid, (TmapCell){ b.x + grid->cells.x, b.y + grid->cells.y }, of_b);
  int n_shared = 0;
  for (int i = 0; i < n_corners * n_corners; i++)
    n_shared +=
        hypot (of_a[i / n_corners].x - of_b[i % n_corners].x, of_a[i / n_corners].y - of_b[i % n_corners].y) < 1;
  return n_shared;
}

START_TEST (test_a_distance_is_the_fewest_steps_between_cells_that_touch)
{
  const TmapGrid *grid = &tmap_test_grids[_i];
  TmapRect start = { 5, 4, 1, 1 };
  for (int i = 0; i < N_CELLS; i++)
    {
      TmapCell cell = get_cell (i), beside[TMAP_MAX_NEIGHBORS], sides[TMAP_MAX_NEIGHBORS];
      int distance = tmap_geometry_measure (grid, start, tmap_test_one (cell)), least = G_MAXINT;
      for (int j = tmap_geometry_list_neighbors (grid, cell, TRUE, beside) - 1; j >= 0; j--)
        {
          ck_assert_int_ge (count_shared_corners (grid, cell, beside[j]), 1);
          least = MIN (least, tmap_geometry_measure (grid, start, tmap_test_one (beside[j])));
        }
      for (int j = tmap_geometry_list_neighbors (grid, cell, FALSE, sides) - 1; j >= 0; j--)
        ck_assert_int_eq (count_shared_corners (grid, cell, sides[j]), 2);
      ck_assert_int_eq (distance, cell.x == start.x && cell.y == start.y ? 0 : least + 1);
    }
}
END_TEST

START_TEST (test_large_pieces_measure_from_their_nearest_cells)
{
  const TmapGrid *grid = &tmap_test_grids[_i];
  for (int i = 0; i < N_CELLS; i++)
    {
      TmapRect a = { 4, 3, 3, 3 }, b = { get_cell (i).x, get_cell (i).y, 2, 2 };
      int least = G_MAXINT;
      for (int j = 0; j < 9 * 4; j++)
        least = MIN (least, tmap_geometry_measure (grid, (TmapRect){ a.x + j % 3, a.y + j / 3 % 3, 1, 1 },
                                                   (TmapRect){ b.x + j / 9 % 2, b.y + j / 18, 1, 1 }));
      ck_assert_int_eq (tmap_geometry_measure (grid, a, b), least);
    }
}
END_TEST

START_TEST (test_the_ground_lies_under_the_picture)
{
  const TmapGrid *grid = &tmap_test_grids[_i];
  for (int i = 0; i < N_CELLS; i++)
    {
      TmapCell cell = get_cell (i);
      TmapBox box = tmap_grid_get_box (grid, (TmapRect){ cell.x + grid->cells.x, cell.y + grid->cells.y, 1, 1 });
      TmapPoint center = tmap_geometry_to_picture (grid, tmap_geometry_get_center (grid, cell));
      ck_assert_double_eq_tol (center.x, box.x + box.width / 2, 1e-6);
      ck_assert_double_eq_tol (center.y, box.y + box.height / 2, 1e-6);
    }
}
END_TEST

START_TEST (test_diagonal_steps_go_straight)
{
  const TmapGrid *grid = &tmap_test_grids[_i];
  for (int direction = TMAP_SOUTH_EAST; direction < TMAP_N_DIRECTIONS; direction += 2)
    {
      TmapCell end = tmap_geometry_step (grid, (TmapCell){ 5, 5 }, direction, 3);
      ck_assert_int_eq (tmap_geometry_measure (grid, (TmapRect){ 5, 5, 1, 1 }, tmap_test_one (end)), 3);
      end = tmap_geometry_step (grid, end, (direction + 4) % TMAP_N_DIRECTIONS, 3);
      ck_assert (end.x == 5 && end.y == 5);
    }
}
END_TEST

TMAP_SUITE (geometry, tests)
{
  int n_grids = G_N_ELEMENTS (tmap_test_grids);
  tcase_add_loop_test (tests, test_a_distance_is_the_fewest_steps_between_cells_that_touch, 0, n_grids);
  tcase_add_loop_test (tests, test_large_pieces_measure_from_their_nearest_cells, 0, n_grids);
  tcase_add_loop_test (tests, test_the_ground_lies_under_the_picture, 0, n_grids);
  tcase_add_loop_test (tests, test_diagonal_steps_go_straight, 0, n_grids);
}
