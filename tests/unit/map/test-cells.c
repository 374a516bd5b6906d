#include "map/cells.h"
#include "tests/unit/suite.h"

START_TEST (test_outside_a_dense_grid_is_empty)
{
  g_autoptr (TmapCells) cells = tmap_cells_new ((TmapSize){ 3, 2 });
  tmap_cells_set (cells, 2, 1, 7);
  tmap_cells_set (cells, 3, 0, 9);
  ck_assert_uint_eq (tmap_cells_get (cells, 2, 1), 7);
  ck_assert_uint_eq (tmap_cells_get (cells, 3, 0), 0);
  ck_assert_uint_eq (tmap_cells_get (cells, 0, 1), 0);

  int n_cells = 10;
  ck_assert_ptr_null (tmap_cells_get_run (cells, -2, 1, &n_cells));
  ck_assert_int_eq (n_cells, 2);
  n_cells = 10;
  ck_assert_uint_eq (tmap_cells_get_run (cells, 1, 1, &n_cells)[1], 7);
  ck_assert_int_eq (n_cells, 2);
}
END_TEST

START_TEST (test_a_sparse_grid_costs_its_chunks)
{
  g_autoptr (TmapCells) cells = tmap_cells_new_sparse ();
  tmap_cells_set (cells, 100000000, 5, 1);
  tmap_cells_set (cells, -1, -17, 2);
  tmap_cells_set (cells, 500, 500, 0);
  g_autoptr (TmapCells) copy = tmap_cells_copy (cells);
  tmap_cells_set (cells, -1, -17, 3);

  ck_assert_uint_eq (tmap_cells_get (copy, -1, -17), 2);
  ck_assert_uint_eq (tmap_cells_count_stored (copy), 2 * TMAP_CHUNK_SIDE * TMAP_CHUNK_SIDE);
  g_autoptr (GArray) blocks = tmap_cells_list_blocks (copy);
  ck_assert_int_eq (g_array_index (blocks, TmapRect, 0).x, -16);
  ck_assert_int_eq (g_array_index (blocks, TmapRect, 0).y, -32);
}
END_TEST

TMAP_SUITE (cells, tests)
{
  tcase_add_test (tests, test_outside_a_dense_grid_is_empty);
  tcase_add_test (tests, test_a_sparse_grid_costs_its_chunks);
}
