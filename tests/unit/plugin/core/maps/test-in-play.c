#include "tests/unit/plugin/core/party.h"
#include "tests/unit/suite.h"

enum
{
  GM,
  ANN,
  BOB
};

static void
post (Party *party, guint member, guint32 seed, const char *options)
{
  g_autoptr (TmapTag) map = party_make_map ((TmapSize){ 6, 6 }, seed);
  g_autofree char *path = g_strdup_printf ("/maps/%u.txt", seed);
  party_post (&party->members[member], map, path, options);
  party_settle (party);
}

/* The line that @member's move makes. */
static const char *
move (Party *party, guint member)
{
  static int row;
  g_autofree char *command = g_strdup_printf ("token T%u a%d", member, row++ % 6 + 1);
  party_do (party, member, command);
  return g_array_index (party->log, Said, party->log->len - 1).text;
}

START_TEST (test_with_no_game_it_is_the_latest_map)
{
  g_autoptr (Party) party = party_new ();
  post (party, GM, 1, "--name Old");
  post (party, BOB, 2, "--name Doodle");
  tmap_assert_contains (move (party, ANN), "[table Doodle ");
}
END_TEST

START_TEST (test_other_maps_do_not_displace_a_game)
{
  g_autoptr (Party) party = party_new ();
  post (party, GM, 1, "--name Lair --fog");
  post (party, BOB, 2, "--name Doodle");
  post (party, BOB, 3, "--name Rival --fog");
  tmap_assert_contains (party->members[ANN].fake->screen->str, "'Lair' stays in play");
  post (party, BOB, 4, "--name Lair");
  post (party, GM, 5, "--name Handout");
  tmap_assert_contains (move (party, BOB), "[table Rival ");
  party_restart (&party->members[ANN]);
  tmap_assert_contains (move (party, ANN), "[table Lair ");
  tmap_assert_contains (move (party, GM), "[table Lair ");
  party_do (party, GM, "reveal Lair b2");
  tmap_assert_contains (g_array_index (party->log, Said, party->log->len - 1).text, "reveal b2");
}
END_TEST

START_TEST (test_the_owner_opens_another_table)
{
  g_autoptr (Party) party = party_new ();
  post (party, GM, 1, "--name Upper --fog");
  party_do (party, ANN, "use Upper");
  post (party, GM, 2, "--name Lower --fog");
  party_do (party, GM, "sync Upper");
  tmap_assert_contains (move (party, ANN), "[table Lower ");
  party_do (party, GM, "reveal Upper b2");
  tmap_assert_contains (move (party, GM), "[table Upper ");
  tmap_assert_contains (move (party, ANN), "[table Lower ");
}
END_TEST

START_TEST (test_a_choice_holds_until_it_is_taken_back)
{
  g_autoptr (Party) party = party_new ();
  post (party, GM, 1, "--name Upper --fog");
  post (party, GM, 2, "--name Lower --fog");
  tmap_assert_contains (party_do (party, GM, "use “upper”"), "Upper");
  party_do (party, GM, "reveal Lower b2");
  tmap_assert_contains (move (party, GM), "[table Upper ");
  party_do (party, GM, "use off");
  party_do (party, GM, "reveal Lower b3");
  tmap_assert_contains (party_do (party, GM, "use"), "Lower");
}
END_TEST

#define PLAYED_BACK(name)                                                                                              \
  "[17:39:10] <tilemap name='" name "' tiles='builtin:dungeon' tileSize='16,16' mapSize='2,2' fog='all' round='1' "    \
  "enc='hex_4'>0000</tilemap>"

START_TEST (test_a_playback_does_not_displace_a_game)
{
  g_autoptr (Party) party = party_new ();
  Fake *ann = party->members[ANN].fake;
  fake_receive (ann, "gm", PLAYED_BACK ("First"));
  fake_receive (ann, "gm", PLAYED_BACK ("Second"));
  tmap_assert_contains (party_do (party, ANN, "use"), "Second");
  post (party, GM, 1, "--name Lair --fog");
  fake_receive (ann, "gm", PLAYED_BACK ("Third"));
  tmap_assert_contains (move (party, ANN), "[table Lair ");
}
END_TEST

TMAP_SUITE (in_play, tests)
{
  tcase_add_test (tests, test_with_no_game_it_is_the_latest_map);
  tcase_add_test (tests, test_other_maps_do_not_displace_a_game);
  tcase_add_test (tests, test_the_owner_opens_another_table);
  tcase_add_test (tests, test_a_choice_holds_until_it_is_taken_back);
  tcase_add_test (tests, test_a_playback_does_not_displace_a_game);
}
