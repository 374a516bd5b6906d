#include "tests/unit/map/maps.h"
#include "tests/unit/map/sites.h"

START_TEST (test_a_tag_and_its_map_agree)
{
  g_autoptr (TmapTag) tag = tmap_test_read_sketch ("#!+'S \n.~=^$g", NULL);
  g_autoptr (TmapMap) map = tmap_tag_to_map (tag, NULL, &(TmapReader){ 0 }, NULL);
  g_autoptr (TmapSite) site = _i ? tmap_site_from_map (map) : tmap_site_from_tag (tag);
  g_autoptr (GString) names = g_string_new (NULL);
  for (gsize i = 0; i < tmap_site_count_cells (site); i++)
    g_string_append_printf (names, "%s,", tmap_role_get_name (site->roles[i]));
  ck_assert_str_eq (names->str, "wall,wall,door,open door,secret door,void,floor,water,floor,trap,obstacle,figure,");
  ck_assert (site->knows_roles);
}
END_TEST

START_TEST (test_every_builtin_tile_has_a_role)
{
  for (const TmapDataSet *set = tmap_data_sets; set->location != NULL; set++)
    for (guint number = 0; number < set->n_tiles; number++)
      ck_assert_msg (tmap_role_of_builtin (set, number) > TMAP_TILE_UNKNOWN, "%s", set->tiles[number].name);
}
END_TEST

static const struct
{
  const char *fields;
  TmapTileRole role;
} guesses[] = {
  { "'name':'StoneWalls_02'", TMAP_TILE_WALL },
  { "'name':'sea wall'", TMAP_TILE_WALL },
  { "'name':'grass'", TMAP_TILE_FLOOR },
  { "'name':'wallet'", TMAP_TILE_UNKNOWN },
  { "'name':'door (open)'", TMAP_TILE_OPEN_DOOR },
  { "'name':'grass','type':'secret door'", TMAP_TILE_SECRET_DOOR },
  { "'name':'thingummy','density':true", TMAP_TILE_OBSTACLE },
};

START_TEST (test_other_tiles_are_known_by_their_words)
{
  g_autofree char *text = g_strdup_printf (
      "MAI {'size':[1,1],'default':{'pic':[0,0,0],%s}}\nMAP {'pos':[0,0,0,0],'turf':[],'obj':[]}", guesses[_i].fields);
  g_autoptr (TmapMap) map = tmap_test_read_town (text);
  g_autoptr (TmapSite) site = tmap_site_from_map (map);
  ck_assert_int_eq (site->roles[0], guesses[_i].role);
}
END_TEST

START_TEST (test_places_are_on_free_floor)
{
  g_autoptr (TmapSite) site = tmap_test_read_site ("########\n#..~...#\n#..$...#\n########");
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (TmapRect));
  g_array_append_vals (taken, &(TmapRect){ 4, 1, 1, 1 }, 1);
  g_autoptr (GArray) places = tmap_site_find_free (site, (TmapRect){ 0, 0, 99, 99 }, taken, 1, _i);
  ck_assert_uint_eq (places->len, MIN (_i, 9));
  for (guint i = 0; i < places->len; i++)
    {
      TmapCell cell = g_array_index (places, TmapCell, i);
      ck_assert (tmap_site_get_role (site, cell) == TMAP_TILE_FLOOR && !(cell.x == 4 && cell.y == 1));
      site->roles[tmap_site_get_index (site, cell)] = TMAP_TILE_FIGURE;
    }
  g_autoptr (GArray) large = tmap_site_find_free (site, (TmapRect){ 0, 0, 99, 99 }, NULL, 2, 3);
  ck_assert (_i > 0 || large->len == 2);
}
END_TEST

TMAP_SUITE (site, tests)
{
  tcase_add_loop_test (tests, test_a_tag_and_its_map_agree, 0, 2);
  tcase_add_test (tests, test_every_builtin_tile_has_a_role);
  tcase_add_loop_test (tests, test_other_tiles_are_known_by_their_words, 0, G_N_ELEMENTS (guesses));
  tcase_add_loop_test (tests, test_places_are_on_free_floor, 0, 11);
}
