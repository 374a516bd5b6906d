#include "map/directions.h"
#include "map/inspect.h"
#include "tests/unit/map/village.h"
#include "tests/unit/suite.h"

static char *
describe (const TmapMap *map, TmapProbe place)
{
  g_autoptr (TmapChooser) chooser = tmap_chooser_new (map);
  g_autoptr (GPtrArray) sections = tmap_inspect_place (map, chooser, &place);
  return tmap_sections_dup_text (sections);
}

START_TEST (test_tiles_are_listed_from_the_top)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  tmap_map_find_tile (map, VILLAGE_SIGN)->walls = 1 << TMAP_NORTH | 1 << TMAP_WEST;
  g_autofree char *text = describe (map, (TmapProbe){ .point = { 20, 20 } });
  ck_assert_str_eq (text, "Cell b2\n  x, y: 1, 1\n"
                          "signpost (tile 2)\n  layer: things\n  tileset: village\n  flipped: horizontally\n"
                          "  sign: To the CAFÉ\n  blocks: yes\n  walls: north, west\n"
                          "grass (tile 0)\n  layer: ground\n  tileset: village\n");
}
END_TEST

START_TEST (test_hidden_layers_come_last_and_are_not_summed_up)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  TmapProbe place = { .point = { 20, 20 } };
  g_autofree char *shown = tmap_inspect_dup_summary (map, &place);
  tmap_map_get_layer (map, 1)->visible = FALSE;
  g_autofree char *hidden = tmap_inspect_dup_summary (map, &place), *text = describe (map, place);
  ck_assert_str_eq (shown, "b2 · signpost (tile 2)");
  ck_assert_str_eq (hidden, "b2 · grass (tile 0)");
  tmap_assert_contains (strstr (text, "grass"), "layer: things (hidden)");
}
END_TEST

START_TEST (test_a_moved_layer_is_read_where_it_is_drawn)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  tmap_map_get_layer (map, 1)->offset_px = (TmapPoint){ 16, -8 };
  g_autofree char *summary = tmap_inspect_dup_summary (map, &(TmapProbe){ .point = { 40, 10 } });
  ck_assert_str_eq (summary, "c1 · signpost (tile 2)");
}
END_TEST

static const TmapGrid grids[] = {
  { .kind = TMAP_GRID_ISOMETRIC, .declared_rows = 3 },
  { .kind = TMAP_GRID_STAGGERED },
  { .kind = TMAP_GRID_HEXAGONAL, .hex_side_px = 8, .stagger_x = TRUE },
  { .kind = TMAP_GRID_OBLIQUE, .skew_x_px = 6 },
};

START_TEST (test_every_grid_names_its_cells)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  TmapGrid grid = grids[_i];
  grid.cells = map->grid.cells;
  grid.tile_px = (TmapSize){ 32, 16 };
  map->grid = grid;
  TmapBox box = tmap_grid_get_box (&grid, (TmapRect){ 3, 0, 1, 1 });
  TmapProbe place = { .point = { box.x + box.width / 2, box.y + box.height / 2 } };
  g_autofree char *summary = tmap_inspect_dup_summary (map, &place);
  ck_assert_str_eq (summary, "d1 · water (tile 1)");
}
END_TEST

START_TEST (test_names_count_from_the_corner_of_an_infinite_map)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  map->grid.cells = (TmapRect){ -16, -32, 64, 64 };
  g_autofree char *name = tmap_inspect_dup_cell_name (map, (TmapCell){ 10, -32 });
  ck_assert_str_eq (name, "aa1");
}
END_TEST

START_TEST (test_an_object_is_described_in_clean_lines)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  TmapObject *chest = g_ptr_array_index (tmap_map_get_layer (map, 2)->objects, 0);
  tmap_facts_add (&chest->properties, "note\033", "%s", "two\nlines %s");
  TmapProbe place = { .point = { 41, 41 }, .object = chest, .object_layer = 2 };
  g_autofree char *text = describe (map, place), *summary = tmap_inspect_dup_summary (map, &place);
  tmap_assert_contains (text, "Old chest\n  layer: loot\n  object: rectangle\n  position: 40, 40\n  holds: gold\n"
                              "  note: two lines %s\n");
  ck_assert_str_eq (summary, "c3 · Old chest");
}
END_TEST

START_TEST (test_user_ids_are_given_only_when_asked_for)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  tmap_village_add_notes (map);
  g_autofree char *plain = describe (map, (TmapProbe){ .point = { 1, 1 } });
  g_autofree char *full = describe (map, (TmapProbe){ .point = { 1, 1 }, .with_ids = TRUE });
  ck_assert_str_eq (plain, "Cell a1\n  x, y: 0, 0\n  lock: small\ngrass\n  layer: ground\n");
  tmap_assert_contains (full, "owner: 4711");
  g_autofree char *summary = tmap_inspect_dup_summary (map, &(TmapProbe){ .point = { 1, 1 }, .with_ids = TRUE });
  ck_assert_str_eq (summary, "a1 · lock: small");
}
END_TEST

START_TEST (test_there_is_nothing_outside_the_map)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  TmapProbe place = { .point = { -1, 5 } };
  g_autofree char *text = describe (map, place), *summary = tmap_inspect_dup_summary (map, &place);
  ck_assert_str_eq (text, "");
  ck_assert_str_eq (summary, "");
}
END_TEST

START_TEST (test_the_map_lists_the_properties_of_its_layers)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  tmap_facts_add (&tmap_map_get_layer (map, 0)->properties, "music", "birds");
  g_autoptr (GPtrArray) sections = tmap_inspect_map (map, FALSE);
  g_autofree char *text = tmap_sections_dup_text (sections);
  tmap_assert_contains (text, "  cells: 4 × 3\n  grid: orthogonal, 16 × 16 px\nLayer ground\n  music: birds\n");
}
END_TEST

TMAP_SUITE (inspect, tests)
{
  tcase_add_test (tests, test_tiles_are_listed_from_the_top);
  tcase_add_test (tests, test_hidden_layers_come_last_and_are_not_summed_up);
  tcase_add_test (tests, test_a_moved_layer_is_read_where_it_is_drawn);
  tcase_add_loop_test (tests, test_every_grid_names_its_cells, 0, G_N_ELEMENTS (grids));
  tcase_add_test (tests, test_names_count_from_the_corner_of_an_infinite_map);
  tcase_add_test (tests, test_an_object_is_described_in_clean_lines);
  tcase_add_test (tests, test_user_ids_are_given_only_when_asked_for);
  tcase_add_test (tests, test_there_is_nothing_outside_the_map);
  tcase_add_test (tests, test_the_map_lists_the_properties_of_its_layers);
}
