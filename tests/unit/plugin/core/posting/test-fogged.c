/* Posts that follow one under fog. */
#include "table/table.h"
#include "tests/unit/plugin/core/party.h"
#include "tests/unit/suite.h"

#define GM 0
#define ANN 1
#define SIZE ((TmapSize){ 12, 8 })

static const char *
post (Party *party, const TmapTag *map, const char *path, const char *options)
{
  static char *shown;
  g_free (shown);
  shown = g_strdup (party_post (&party->members[GM], map, path, options));
  party_settle (party);
  return shown;
}

static Party *
start_game (const TmapTag *map)
{
  Party *party = party_new ();
  post (party, map, "/maps/cave.txt", "--fog --name Lair");
  party_do (party, GM, "reveal b2:c3");
  party_do (party, ANN, "token Aria b2");
  return party;
}

static gsize
count_revealed (Party *party)
{
  g_autoptr (TmapTable) table = party_dup_table (&party->members[ANN]);
  return tmap_table_count_cells (table) - tmap_table_count_covered (table);
}

/* With a row added above and a column on the left. */
static TmapTag *
enlarge (const TmapTag *map)
{
  TmapTag *larger = tmap_tag_new_like (map, (TmapSize){ SIZE.width + 1, SIZE.height + 1 }, map->n_layers);
  for (int layer = 0; layer < map->n_layers; layer++)
    for (int i = 0; i < SIZE.width * SIZE.height; i++)
      tmap_tag_get_layer (larger, layer)[(i / SIZE.width + 1) * larger->size.width + i % SIZE.width + 1] =
          tmap_tag_get_layer (map, layer)[i];
  return larger;
}

static const struct
{
  const char *nick, *path, *options;
  gboolean is_edited, waits;
} reposts[] = {
  { "gm", "/maps/link-to-cave.txt", "" },
  { "gm", "/maps/cave.txt", "--name lair" },
  { "gm", "/maps/named.tilemap", "" },
  { "gm", "/maps/cave.txt", "--name Other", .waits = TRUE },
  { "gm", "/maps/renamed.txt", "", .is_edited = TRUE, .waits = TRUE },
  { "gm_", "/maps/cave.txt", "", .waits = TRUE },
  { "gm_", "/maps/renamed.txt", "--name Lair", .waits = TRUE },
};

START_TEST (test_a_repost_keeps_the_fog_or_waits)
{
  g_autoptr (TmapTag) map = party_make_map (SIZE, 1);
  g_autoptr (TmapTag) again = reposts[_i].is_edited ? enlarge (map) : tmap_tag_copy (map);
  g_autoptr (Party) party = start_game (map);
  party->members[GM].fake->nick = reposts[_i].nick;
  guint n_said = party->log->len;
  tmap_assert_contains (post (party, again, reposts[_i].path, reposts[_i].options),
                        reposts[_i].waits ? "looks like 'Lair'" : "'Lair' keeps its fog");
  ck_assert_uint_eq (count_revealed (party), 4);
  if (!reposts[_i].waits)
    return;
  ck_assert_uint_eq (party->log->len, n_said);
  party_do (party, GM, "confirm");
  ck_assert_uint_gt (party->log->len, n_said);
}
END_TEST

START_TEST (test_a_held_post_is_dropped_by_cancel_or_another_post)
{
  g_autoptr (TmapTag) map = party_make_map (SIZE, 1);
  g_autoptr (TmapTag) other = party_make_map (SIZE, 2);
  g_autoptr (Party) party = start_game (map);
  post (party, map, "/maps/cave.txt", "--name Other");
  if (_i == 0)
    tmap_assert_contains (party_do (party, GM, "cancel"), "nothing of that map was sent");
  else
    ck_assert_ptr_null (strstr (post (party, other, "/maps/inn.txt", ""), "looks like"));
  guint n_said = party->log->len;
  party_do (party, GM, "confirm");
  ck_assert_uint_eq (party->log->len, n_said);
}
END_TEST

START_TEST (test_a_larger_map_keeps_what_fits)
{
  g_autoptr (TmapTag) map = party_make_map (SIZE, 1);
  g_autoptr (TmapTag) larger = enlarge (map);
  g_autoptr (Party) party = start_game (map);
  tmap_assert_contains (post (party, larger, "/maps/cave.txt", ""), "keeps its fog");
  g_autoptr (TmapTable) table = party_dup_table (&party->members[ANN]);
  ck_assert_uint_eq (count_revealed (party), 4);
  ck_assert (!tmap_table_is_covered (table, (TmapCell){ 2, 2 }) && !tmap_table_is_covered (table, (TmapCell){ 3, 3 }));
  tmap_assert_contains (party_do (party, ANN, "tokens"), "Aria at c3");

  g_autoptr (TmapTag) other = party_make_map ((TmapSize){ 9, 9 }, 2);
  tmap_assert_contains (post (party, other, "/maps/cave.txt", ""), "all under fog again");
  ck_assert_uint_eq (count_revealed (party), 0);
}
END_TEST

START_TEST (test_a_repeated_fog_can_be_taken_back)
{
  g_autoptr (TmapTag) map = party_make_map (SIZE, 1);
  g_autoptr (Party) party = start_game (map);
  party_do (party, GM, "reveal h7");
  tmap_assert_contains (party_do (party, GM, "restore"), "no --fog has covered");
  tmap_assert_contains (post (party, map, "/maps/cave.txt", "--fog"), "5 revealed cells of 'Lair' again, within b2:h7");
  post (party, map, "/maps/cave.txt", "--fog");
  ck_assert_uint_eq (count_revealed (party), 0);
  party_restart (&party->members[GM]);
  party_do (party, GM, "restore");
  ck_assert_uint_eq (count_revealed (party), 5);
}
END_TEST

static const char *const slips[] = { "--name F4 -fog", "--name F4 —fog", "--name F4 –FOG",  "--name F4 - fog",
                                     "--name F4--fog", "--name --fog",   "--name F4 /fog",  "--name −fog",
                                     "-name F4",       "--name F4 -fgo", "--name F4 -- fog" };
static const char *const names[] = { "--name Level -1", "--name F4 - upper", "--name Valley of fog", "--name Sea-fog" };

START_TEST (test_a_mistyped_option_is_an_error)
{
  g_autoptr (Fake) fake = fake_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (slips); i++)
    tmap_assert_contains (fake_type (fake, "\\tilemap post cave.txt %s", slips[i]), "not posted");
  ck_assert_uint_eq (fake->n_starts, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    ck_assert_str_eq (fake_type (fake, "\\tilemap post file:///maps/my%%20cave.txt %s", names[i]), "");
  g_autoptr (TmapMessage) compose = fake_expect (fake, TMAP_MESSAGE_COMPOSE);
  ck_assert_str_eq (compose->compose.path, "/maps/my cave.txt");
}
END_TEST

TMAP_SUITE (fogged, tests)
{
  tcase_add_loop_test (tests, test_a_repost_keeps_the_fog_or_waits, 0, G_N_ELEMENTS (reposts));
  tcase_add_loop_test (tests, test_a_held_post_is_dropped_by_cancel_or_another_post, 0, 2);
  tcase_add_test (tests, test_a_larger_map_keeps_what_fits);
  tcase_add_test (tests, test_a_repeated_fog_can_be_taken_back);
  tcase_add_test (tests, test_a_mistyped_option_is_an_error);
}
