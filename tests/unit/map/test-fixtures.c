#include "map/fixtures.h"
#include "tests/unit/map/sites.h"

static const TmapCell middle = { 1, 1 };

static void
assert_same_cells (const TmapTag *a, const TmapTag *b)
{
  gsize n_cells = MAX (tmap_tag_count_cells (a), tmap_tag_count_cells (b));
  for (gsize i = 0; i < n_cells; i++)
    ck_assert_int_eq (i < tmap_tag_count_cells (a) ? a->cells[i] : 0, i < tmap_tag_count_cells (b) ? b->cells[i] : 0);
}

static const struct
{
  const char *secret, *plain;
} disguises[] = {
  { "...\n#S#\n...", "...\n###\n..." }, { ",%,\n,S,\n,%,", ",%,\n,%,\n,%," }, { "#..\n%S%\n#.#", "#..\n%%%\n#.#" },
  { "...\n!S!\n...", "...\n!#!\n..." }, { "...\n.S.\n...", "...\n.#.\n..." }, { "...\nSSS\n...", "...\n###\n..." },
  { "...\n.^.\n...", "...\n...\n..." }, { ",,,\n,^,\n,,,", ",,,\n,,,\n,,," }, { "%%%\n,^%\n%%%", "%%%\n,,%\n%%%" },
};

START_TEST (test_a_disguised_map_is_the_map_without_its_secrets)
{
  g_autoptr (TmapTag) tag = tmap_test_read_sketch (disguises[_i].secret, NULL);
  g_autoptr (TmapTag) plain = tmap_test_read_sketch (disguises[_i].plain, NULL);
  g_autoptr (TmapTag) shown = tmap_tag_copy (tag);
  ck_assert (tmap_fixtures_is_secret (tag, middle));
  tmap_fixtures_disguise (tag, NULL);
  assert_same_cells (tag, plain);
  ck_assert (!tmap_fixtures_is_secret (tag, middle));
  tmap_fixtures_disguise (shown, (const guint8[9]){ [4] = 1 });
  ck_assert (tmap_fixtures_is_secret (shown, middle));
}
END_TEST

static const struct
{
  const char *tiles, *sketch;
} doors[] = {
  { NULL, "...\n#+#\n..." },
  { NULL, ",#,\n,E,\n,#," },
  { NULL, "...\n#H#\n..." },
  { NULL, "...\n#S#\n..." },
  { "builtin:space", "...\n#+#\n..." },
  { "builtin:terrain", "...\n#+#\n..." },
  { "builtin:terrain", "...\n#D#\n..." },
};

START_TEST (test_a_door_opens_and_closes_again)
{
  g_autoptr (TmapTag) original = tmap_test_read_sketch (doors[_i].sketch, doors[_i].tiles);
  g_autoptr (TmapTag) tag = tmap_tag_copy (original);
  g_autoptr (GError) error = NULL;
  ck_assert (tmap_fixtures_swing_door (tag, middle, TRUE, NULL, NULL));
  g_autoptr (TmapSite) site = tmap_site_from_tag (tag);
  ck_assert_int_eq (tmap_site_get_role (site, middle), TMAP_TILE_OPEN_DOOR);
  ck_assert (!tmap_fixtures_swing_door (tag, middle, TRUE, NULL, &error));
  tmap_assert_contains (error->message, "the door at b2 is open already");

  g_autoptr (TmapTag) forgotten = tmap_tag_copy (tag);
  ck_assert (tmap_fixtures_swing_door (forgotten, middle, FALSE, NULL, NULL));
  ck_assert_int_eq (tmap_fixtures_get_role (forgotten, middle), TMAP_TILE_DOOR);
  ck_assert (tmap_fixtures_swing_door (tag, middle, FALSE, original, NULL));
  assert_same_cells (tag, original);
  ck_assert (!tmap_fixtures_swing_door (tag, (TmapCell){ 0, 1 }, TRUE, NULL, NULL));
  ck_assert (!tmap_fixtures_swing_door (tag, (TmapCell){ 9, 1 }, TRUE, NULL, NULL));
}
END_TEST

START_TEST (test_a_lifted_figure_leaves_its_floor)
{
  g_autoptr (TmapTag) tag = tmap_test_read_sketch (",,,\n,g,\n,,$", NULL);
  g_autoptr (TmapTag) plain = tmap_test_read_sketch (",,,\n,,,\n,,$", NULL);
  ck_assert_ptr_null (tmap_fixtures_lift_figure (tag, (TmapCell){ 2, 2 }));
  ck_assert_str_eq (tmap_fixtures_lift_figure (tag, middle), "goblin");
  assert_same_cells (tag, plain);
}
END_TEST

TMAP_SUITE (fixtures, tests)
{
  tcase_add_loop_test (tests, test_a_disguised_map_is_the_map_without_its_secrets, 0, G_N_ELEMENTS (disguises));
  tcase_add_loop_test (tests, test_a_door_opens_and_closes_again, 0, G_N_ELEMENTS (doors));
  tcase_add_test (tests, test_a_lifted_figure_leaves_its_floor);
}
