#include "base/limits.h"
#include "map/find.h"
#include "map/inspect.h"
#include "tests/unit/map/village.h"
#include "tests/unit/suite.h"

/* The cells of the matches, with a star on each object. */
static char *
list_matches (const TmapMap *map, const char *query)
{
  g_autoptr (GArray) matches = tmap_find (map, query);
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < matches->len; i++)
    {
      const TmapMatch *match = &g_array_index (matches, TmapMatch, i);
      g_autofree char *name = tmap_inspect_dup_cell_name (map, match->cell);
      g_string_append_printf (text, "%s%s%s", i > 0 ? " " : "", name, match->object != NULL ? "*" : "");
    }
  return g_string_free (text, FALSE);
}

static const struct
{
  const char *name, *query, *expected;
  gboolean has_notes;
} rows[] = {
  { "a name, once for each cell", "water", "d1 d3" },
  { "part of a name, with spaces round it", " POST ", "b2" },
  { "a sign, in another case", "café", "b2" },
  { "a decomposed accent", "cafe\xcc\x81", "b2" },
  { "a property's name", "depth", "d1 d3" },
  { "an object's name", "chest", "c3*" },
  { "an object's property", "gold", "c3*" },
  { "tiles and objects in reading order", "l", "d1 c3* d3" },
  { "a tile's number", "1", "d1 d3" },
  { "a cell's name", "C2", "c2" },
  { "a cell off the map", "e1", "" },
  { "nothing", "  ", "" },
  { "bytes that are no text", "\xff\xfe", "" },
  { "a note", "LOCK", "a1", TRUE },
  { "an id that the notes know", "202", "a1", TRUE },
  { "a tile's number beside notes", "1", "", TRUE },
};

START_TEST (test_query)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  if (rows[_i].has_notes)
    tmap_village_add_notes (map);
  g_autofree char *found = list_matches (map, rows[_i].query);
  ck_assert_msg (g_str_equal (found, rows[_i].expected), "%s: found '%s'", rows[_i].name, found);
}
END_TEST

START_TEST (test_a_named_cell_comes_first_and_once)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  tmap_facts_add (&tmap_map_find_tile (map, VILLAGE_WATER)->properties, "flows to", "d3");
  g_autofree char *found = list_matches (map, "d3");
  ck_assert_str_eq (found, "d3 d1");
}
END_TEST

START_TEST (test_an_infinite_map_is_searched_by_its_chunks)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  TmapLayer *things = tmap_map_get_layer (map, 1);
  tmap_cells_free (things->cells);
  things->cells = tmap_cells_new_sparse ();
  tmap_cells_set (things->cells, 0, 499999999, VILLAGE_SIGN);
  map->grid.cells = (TmapRect){ 0, 0, 500000000, 500000000 };
  g_autofree char *found = list_matches (map, "signpost");
  ck_assert_str_eq (found, "a500000000");
}
END_TEST

START_TEST (test_matches_are_limited)
{
  g_autoptr (TmapMap) map = tmap_village_new ();
  TmapLayer *ground = tmap_map_get_layer (map, 0);
  tmap_cells_free (ground->cells);
  ground->cells = tmap_cells_new ((TmapSize){ TMAP_MAX_MATCHES + 1, 1 });
  for (int x = 0; x <= TMAP_MAX_MATCHES; x++)
    tmap_cells_set (ground->cells, x, 0, VILLAGE_GRASS);
  g_autoptr (GArray) matches = tmap_find (map, "grass");
  ck_assert_uint_eq (matches->len, TMAP_MAX_MATCHES);
}
END_TEST

TMAP_SUITE (find, tests)
{
  tcase_add_loop_test (tests, test_query, 0, G_N_ELEMENTS (rows));
  tcase_add_test (tests, test_a_named_cell_comes_first_and_once);
  tcase_add_test (tests, test_an_infinite_map_is_searched_by_its_chunks);
  tcase_add_test (tests, test_matches_are_limited);
}
