#include "tests/unit/plugin/core/party.h"
#include "tests/unit/suite.h"
#include "tests/unit/table/game.h"

#include <stdio.h>

enum
{
  GM,
  ANN,
  BOB
};

static void
post (Party *party, const char *name, const char *sketch, const char *options)
{
  g_autoptr (TmapTag) map = game_read_sketch (sketch);
  tmap_tag_set_name (map, name);
  g_autofree char *path = g_strdup_printf ("/maps/%s.tilemap", name);
  party_post (&party->members[GM], map, path, options);
  party_settle (party);
}

static char *
dup_wire (const Party *party, guint first)
{
  GString *wire = g_string_new (NULL);
  for (guint i = first; i < party->log->len; i++)
    g_string_append_printf (wire, "%s\n", g_array_index (party->log, Said, i).text);
  return g_string_free (wire, FALSE);
}

static void
assert_says (Party *party, guint member, const char *command, const char *part)
{
  const char *shown = party_do (party, member, command);
  tmap_assert_contains (shown, part);
}

START_TEST (test_drawn_figures_wait_unseen_through_restarts_and_reposts)
{
  static const char *const lair = "#######\n#..#.g#\n#..#gd#\n#######\n";
  g_autoptr (Party) party = party_new (), empty = party_new ();
  post (party, "Lair", lair, "--fog --tokens");
  post (empty, "Lair", "#######\n#..#..#\n#..#..#\n#######\n", "--fog");
  party_restart (&party->members[GM]);
  assert_says (party, GM, "tokens", "Dragon at f3 (hidden)\n  Goblin 1 at f2 (hidden)\n  Goblin 2 at e3 (hidden)\n");
  party_do (party, GM, "token G2 off");
  post (party, "Lair", lair, "");
  post (empty, "Lair", "#######\n#..#..#\n#..#..#\n#######\n", "");
  party_do (party, GM, "reveal a1:e4");
  party_do (empty, GM, "reveal a1:e4");
  g_autofree char *wire = dup_wire (party, 0), *empty_wire = dup_wire (empty, 0);
  ck_assert_str_eq (wire, empty_wire);
  party_do (party, GM, "reveal all");
  assert_says (party, ANN, "tokens", "has 2 tokens:\n  Dragon at f3 (placed by gm)\n  Goblin 1 at f2 (placed by gm)\n");
}
END_TEST

START_TEST (test_a_kept_fight_is_posted_another_day)
{
  g_autoptr (Party) party = party_new (), later = party_new ();
  post (party, "Keep", GAME_SKETCH, "--fog");
  party_do (party, GM, "token Ogre k2 2 --hidden");
  party_do (party, GM, "hp Ogre 59");
  party_do (party, GM, "label b2 Loose stone --hidden");
  g_autofree char *folder = tmap_suite_make_folder (), *path = g_build_filename (folder, "fight.tilemap", NULL);
  g_autofree char *keep = g_strconcat ("keep ", path, NULL), *text = NULL;
  ck_assert (g_file_set_contents (path, "my diary", -1, NULL));
  assert_says (party, GM, keep, "exists, and is not this fight");
  remove (path);
  assert_says (party, ANN, keep, "only the table's owner");
  assert_says (party, GM, keep, "is kept in");
  assert_says (party, GM, keep, "is kept in");

  ck_assert (g_file_get_contents (path, &text, NULL, NULL));
  g_autoptr (TmapTag) map = tmap_tag_parse (text, strlen (text), NULL, NULL, NULL);
  party_post (&later->members[GM], map, path, _i == 0 ? "--fog" : "");
  party_settle (later);
  assert_says (later, GM, "tokens",
               "Ogre at k2, size 2, 59/59 health (hidden)\n  the label at b2 says: Loose stone (hidden)");
  g_autofree char *wire = dup_wire (later, 0);
  ck_assert (strstr (wire, "prepared") == NULL && strstr (wire, "tokens") == NULL && strstr (wire, "details") == NULL);
  ck_assert ((strstr (wire, "round") != NULL) == (_i == 0));
}
END_TEST

START_TEST (test_commands_take_a_maps_name)
{
  g_autoptr (Party) party = party_new ();
  post (party, "Old Keep", GAME_SKETCH, "");
  post (party, "Cave", "....\n....\n", "");
  party_do (party, ANN, "token Old Keep Aria e4");
  party_do (party, ANN, "use Cave");
  party_do (party, ANN, "hp old keep 5");
  party_do (party, ANN, "token \"Cave Troll\" a1");
  party_do (party, ANN, "token Cave Troll a2");
  party_do (party, ANN, "token Cave b1");
  party_do (party, ANN, "token Cave 2 b2");
  assert_says (party, BOB, "tokens Old Keep", "has 1 token:\n  Aria at e4, 5/5 health");
  assert_says (party, BOB, "tokens Cave",
               "Cave at b1 (placed by ann)\n  Cave 2 at b2 (placed by ann)\n  Cave Troll at a2");
  assert_says (party, GM, "hide a1 b2 Old Keep", "Old Keep 15x7] hides a1:b2");

  fake_receive (party->members[ANN].fake, "mallory", FAKE_BUILTIN ("CT"));
  fake_receive (party->members[ANN].fake, "mallory", FAKE_BUILTIN ("circle"));
  assert_says (party, ANN, "move CT c1", "Cave Troll is at c1");
  assert_says (party, ANN, "area circle 1 d2", "Cave 4x2] area 1");
}
END_TEST

START_TEST (test_the_players_are_brought_to_a_map_just_posted_and_back)
{
  g_autoptr (Party) party = party_new ();
  post (party, "Keep", GAME_SKETCH, "--fog");
  party_do (party, ANN, "token Aria b2");
  party_do (party, ANN, "hp 7/9");
  assert_says (party, GM, "bring Keep c3", "no player has a token on another");
  post (party, "Cellar", "#####\n#...#\n#####\n", "--fog");
  party_do (party, GM, "bring Cellar c2");
  assert_says (party, ANN, "tokens", "Cellar 5x3] has 1 token:\n  Aria at c2, 7/9 health");
  assert_says (party, ANN, "tokens Keep", "has no tokens");
  party_do (party, GM, "bring Keep d3");
  assert_says (party, ANN, "move 1e", "Keep 15x7] Aria is at e3");
}
END_TEST

START_TEST (test_hidden_plays_send_nothing_even_later)
{
  g_autoptr (Party) party = party_new ();
  post (party, "Keep", GAME_SKETCH, "--fog");
  fake_wait (party->members[GM].fake, 600000);
  party_settle (party);
  guint n_lines = party->log->len;
  party_do (party, GM, "token Orc h2:n4 --count 3 --hidden");
  party_do (party, GM, "move O1 k6");
  party_do (party, GM, "undo");
  fake_wait (party->members[GM].fake, 600000);
  party_settle (party);
  ck_assert_uint_eq (party->log->len, n_lines);
}
END_TEST

START_TEST (test_a_newer_version_is_named_once)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "gm", FAKE_BUILTIN ("Yard"));
  const char *shown = fake_receive (fake, "gm", "[table Yard #0.0+0] thunder rolls");
  tmap_assert_contains (shown, "thunder rolls (a newer version");
  shown = fake_receive (fake, "gm", "[table Yard #0.1] token Owl at a1, flying 3 (move 1)");
  ck_assert (g_str_has_suffix (shown, "Owl is at a1 (a new token)\n"));
}
END_TEST

static const char *const completions[][2] = {
  { "move Ar", "Aria" },          { "token Aria b2 --art wiz", "wizard" },
  { "mark Aria +pro", "+prone" }, { "hp Aria 5 --b", "--bar" },
  { "area cir", "circle" },       { "bring Ke", "Keep" },
};

START_TEST (test_completion)
{
  g_autoptr (Party) party = party_new ();
  post (party, "Keep", GAME_SKETCH, "");
  party_do (party, GM, "token Aria b2");
  for (gsize i = 0; i < G_N_ELEMENTS (completions); i++)
    {
      g_auto (GStrv) found = tmap_core_complete (party->members[GM].fake->core, FAKE_PLACE, completions[i][0]);
      ck_assert_pstr_eq (found[0], completions[i][1]);
    }
}
END_TEST

TMAP_SUITE (fight, tests)
{
  tcase_add_test (tests, test_drawn_figures_wait_unseen_through_restarts_and_reposts);
  tcase_add_loop_test (tests, test_a_kept_fight_is_posted_another_day, 0, 2);
  tcase_add_test (tests, test_commands_take_a_maps_name);
  tcase_add_test (tests, test_the_players_are_brought_to_a_map_just_posted_and_back);
  tcase_add_test (tests, test_hidden_plays_send_nothing_even_later);
  tcase_add_test (tests, test_a_newer_version_is_named_once);
  tcase_add_test (tests, test_completion);
}
