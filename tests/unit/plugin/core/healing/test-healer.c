/* One fault at a time. After each, all must agree within 30 s with nobody typing. */
#include "base/limits.h"
#include "plugin/core/commands/call.h"
#include "table/check.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/plugin/core/healing/world.h"
#include "tests/unit/plugin/core/party.h"
#include "tests/unit/suite.h"

#define HEALING_MS 30000
#define MINUTE_MS 60000

/* Only ann and bob have tokens. */
static Person *gm, *ann, *bob, *cy;

static World *
start_game (void)
{
  World *world = world_new (1);
  gm = world->people, ann = gm + 1, bob = gm + 2, cy = gm + 3;
  g_autoptr (TmapTag) map = tmap_tag_new ("Cave", "builtin:dungeon", (TmapSize){ 16, 16 }, (TmapSize){ 12, 8 }, 1);
  for (gsize i = 0; i < tmap_tag_count_cells (map); i++)
    map->cells[i] = 1 + i % 5;
  world_post (gm, map, TRUE);
  world_run (world, 1000);
  world_type (gm, "reveal a1:d4");
  world_run (world, 1000);
  world_type (ann, "token Aria b2");
  world_run (world, 1000);
  world_type (bob, "token Borin c2");
  world_run (world, MINUTE_MS);
  ck_assert_ptr_null (world_find_odd (world));
  return world;
}

static void
assert_healed (World *world, const char *part)
{
  world_run (world, HEALING_MS);
  Person *odd = world_find_odd (world);
  g_autofree char *owners = world_describe (gm), *theirs = odd != NULL ? world_describe (odd) : NULL;
  ck_assert_msg (odd == NULL, "%s has %s\nand not %s\n%s", odd != NULL ? odd->nick : "", theirs, owners,
                 odd != NULL ? odd->screen->str : "");
  tmap_assert_contains (owners, part);
  /* And then all are quiet. */
  world_run (world, MINUTE_MS);
  guint n_sent = world->sent->len;
  world_run (world, 60 * MINUTE_MS);
  ck_assert_uint_eq (world->sent->len, n_sent);
}

START_TEST (test_a_sound_game_costs_one_hidden_line_at_each_pause)
{
  g_autoptr (World) world = start_game ();
  ck_assert_uint_eq (world->sent->len, 5);
  ck_assert_uint_eq (world_count_sent (world, 4, gm, "[table Cave #1.3+0] check "), 1);
  ck_assert_ptr_null (strstr (ann->screen->str, "check"));
}
END_TEST

static const struct
{
  guint actor;
  const char *command, *verb, *result;
  int loser; /* who alone misses it, or -1 for all */
} losses[] = {
  { 0, "reveal e1:f4", "reveal", "step 2", -1 },    { 0, "reveal e1:f4", "reveal", "step 2", 1 },
  { 0, "reveal e1:f4", "reveal", "step 2", 3 },     { 0, "hide a1", "hide", "step 2", 2 },
  { 0, "token Orc h2", "Orc", "Orc at h2", -1 },    { 0, "token Aria off", "Aria", "Aria off", 1 },
  { 1, "token Aria d4", "Aria", "Aria at d4", -1 }, { 1, "token Aria d4", "Aria", "Aria at d4", 0 },
  { 1, "token Aria d4", "Aria", "Aria at d4", 3 },  { 3, "token Cat a1", "Cat", "Cat at a1", -1 },
  { 0, "sync", "<tilemap", "Aria at b2", -1 },      { 0, "sync", "<tilemap", "Aria at b2", 2 },
};

START_TEST (test_the_last_line_is_lost)
{
  g_autoptr (World) world = start_game ();
  guint row = _i / 2;
  Person *actor = &world->people[losses[row].actor];
  actor->has_echo = _i % 2;
  *(losses[row].loser < 0 ? &actor->lose_sent : &world->people[losses[row].loser].lose_received) = losses[row].verb;
  world_type (actor, "%s", losses[row].command);
  world_run (world, 1000);
  assert_healed (world, losses[row].result);
}
END_TEST

START_TEST (test_someone_comes_back_or_comes_late)
{
  g_autoptr (World) world = start_game ();
  Person *absent = _i == 0 ? ann : cy;
  world_disconnect (absent);
  if (_i == 2)
    {
      g_free (cy->folder);
      cy->folder = tmap_suite_make_folder ();
      world_restart (cy);
    }
  world_type (gm, "reveal all");
  world_type (bob, "token Borin h8");
  world_run (world, MINUTE_MS);
  world_connect (absent, absent->nick);
  assert_healed (world, "Borin at h8");
}
END_TEST

enum
{
  THEN_NOTHING,
  THEN_SYNC,
  THEN_SYNC_TWICE_WITHOUT_THEM,
  THEN_THE_MOVER_LEAVES,
  THEN_ALL_RESTART,
  N_THENS
};

START_TEST (test_moves_made_while_the_owner_is_away_are_kept)
{
  g_autoptr (World) world = start_game ();
  world_disconnect (gm);
  world_type (ann, "token Aria d4");
  world_type (ann, "token Wolf d3");
  world_run (world, 5 * MINUTE_MS);
  for (Person *person = gm; _i == THEN_ALL_RESTART && person <= cy; person++)
    world_restart (person);
  if (_i == THEN_SYNC_TWICE_WITHOUT_THEM)
    world_disconnect (bob);
  if (_i == THEN_SYNC_TWICE_WITHOUT_THEM || _i == THEN_THE_MOVER_LEAVES)
    world_disconnect (ann);
  world_connect (gm, "gm");
  if (_i != THEN_NOTHING)
    world_type (gm, "sync");
  if (_i == THEN_SYNC_TWICE_WITHOUT_THEM)
    {
      world_run (world, 5 * MINUTE_MS);
      world_type (gm, "sync");
      world_run (world, MINUTE_MS);
      world_connect (ann, "ann");
    }
  assert_healed (world, "Aria at d4");
  assert_healed (world, "Wolf at d3");
  world_type (ann, "token Wolf a1");
  assert_healed (world, ann->is_connected ? "Wolf at a1" : "Wolf");
}
END_TEST

START_TEST (test_a_move_that_crosses_a_sync_is_kept_even_from_a_released_client)
{
  g_autoptr (World) world = start_game ();
  world_type (gm, "sync");
  g_autofree char *line = g_strdup_printf ("[table Cave @%s #1.4] token Old at a4 (move 1 @%s)",
                                           tmap_mark_from_nick ("gm").text, tmap_mark_from_nick ("old").text);
  world_say (world, "old", line);
  /* And so is a second, which comes when the first has been made again. */
  world_run (world, 4000);
  ck_assert_uint_eq (world_count_sent (world, 0, gm, "Old at a4"), 1);
  g_autoptr (GString) second = g_string_new (line);
  g_string_replace (second, "a4 (move 1", "b4 (move 2", 1);
  world_say (world, "old", second->str);
  assert_healed (world, "Old at b4");
  world_type (gm, "token Old c4");
  world_type (gm, "sync");
  assert_healed (world, "Old at c4");
}
END_TEST

START_TEST (test_an_old_move_never_undoes_a_later_one)
{
  g_autoptr (World) world = start_game ();
  world_type (ann, "token Aria d4");
  world_run (world, 1000);
  g_autofree char *line = g_strdup (g_array_index (world->sent, Sent, world->sent->len - 1).text);
  world_disconnect (ann);
  world_type (gm, "token Aria %s", _i == 0 ? "a1" : "off");
  world_type (gm, "sync");
  world_run (world, MINUTE_MS);
  world_connect (ann, "ann");
  world_say (world, "ann", line);
  world_run (world, HEALING_MS);
  assert_healed (world, _i == 0 ? "Aria at a1" : "#\nBorin at");
  ck_assert_uint_eq (world_count_sent (world, 0, gm, "token Aria at d4"), 0);
}
END_TEST

START_TEST (test_a_players_sync_asks_the_owners_client)
{
  g_autoptr (World) world = start_game ();
  if (_i == 1)
    {
      g_free (cy->folder);
      cy->folder = tmap_suite_make_folder ();
      world_restart (cy);
    }
  cy->lose_received = "<tilemap";
  world_type (gm, "sync");
  world_run (world, MINUTE_MS);
  tmap_assert_contains (cy->screen->str, "\\tilemap sync asks");
  ck_assert_uint_eq (world_count_sent (world, 0, cy, ""), 0);
  world_type (cy, "sync");
  assert_healed (world, "round 3");
}
END_TEST

START_TEST (test_the_setting_stops_every_unasked_line)
{
  g_autoptr (World) world = start_game ();
  world_type (gm, "set healing off");
  guint first = world->sent->len;
  ann->lose_received = "reveal";
  world_type (gm, "reveal e5");
  world_type (gm, "token Orc e5");
  world_announce (world, ":new!u@h JOIN #maps");
  world_type (cy, "sync");
  world_run (world, 10 * MINUTE_MS);
  ck_assert_uint_eq (world->sent->len, first + 3);
  tmap_assert_contains (gm->screen->str, "is asked for by cy");
}
END_TEST

START_TEST (test_strangers_cannot_raise_the_rate)
{
  g_autoptr (World) world = start_game ();
  guint first = world->sent->len;
  const char *mark = g_intern_string (tmap_mark_from_nick ("gm").text);
  for (int i = 0; i < 600; i++)
    {
      static const char *const words[] = { "sync please", "missed 00000000", "check 00000000", "ping a1" };
      g_autofree char *nick = g_strdup_printf ("m%d", i);
      g_autofree char *line = g_strdup_printf ("[table Cave @%s #%d.%d+0] %s", mark, i % 50, i, words[i % 4]);
      world_announce (world, ":%s!u@h JOIN #maps", nick);
      world_say (world, nick, line);
      world_run (world, 1000);
    }
  guint n_wholes = world_count_sent (world, first, gm, "<tilemap");
  ck_assert_uint_le (n_wholes, 10 * MINUTE_MS / TMAP_UNASKED_TABLE_GAP_MS + 1);
  for (Person *person = gm; person < cy; person++)
    ck_assert_uint_le (world_count_sent (world, first, person, "[table "),
                       TMAP_MAX_UNASKED_LINES + 10 * MINUTE_MS / TMAP_UNASKED_LINE_MS);
  ck_assert_uint_eq (world_count_sent (world, first, cy, ""), 0);
}
END_TEST

START_TEST (test_people_who_only_come_and_go_soon_get_nothing)
{
  g_autoptr (World) world = start_game ();
  for (int i = 0; i < 100; i++)
    {
      world_announce (world, ":new!u@h JOIN #maps");
      world_run (world, 30000);
    }
  ck_assert_uint_eq (world_count_sent (world, 0, gm, "<tilemap"), 1 + 3);
}
END_TEST

START_TEST (test_a_check_cannot_move_what_its_sender_could_not)
{
  g_autoptr (World) world = start_game ();
  world_type (gm, "token Orc h2");
  world_run (world, MINUTE_MS);
  g_autoptr (TmapTable) table = world_dup_table (gm);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (g_free);
  static const char *const senders[] = { "", "gm", "ann", "bob" };
  for (gsize i = 0; i < G_N_ELEMENTS (senders); i++)
    {
      g_ptr_array_add (entries, g_strdup_printf ("%s [table Cave #1.9] token Aria at a1 (move 9 @%s)", senders[i],
                                                 tmap_mark_from_nick ("ann").text));
      g_ptr_array_add (entries, g_strdup_printf ("%s [table Cave #1.9] token Orc at a1 (move 9)", senders[i]));
      g_ptr_array_add (entries, g_strdup_printf ("%s [table Cave #1.9] hide a1:d4 (step 2)", senders[i]));
    }
  guint n_fitting = 0;
  g_autofree char *forged =
      tmap_check_write (table, TMAP_UPDATE_CHECK, _i == 0 ? "gm" : NULL, entries, 400, &n_fitting);
  g_autofree char *before = world_describe (gm);
  ck_assert_uint_eq (n_fitting, entries->len);
  world_say (world, "bob", forged);
  assert_healed (world, before);
}
END_TEST

START_TEST (test_a_check_does_not_repeat_cells_that_are_covered_again)
{
  g_autoptr (World) world = start_game ();
  world_type (gm, "reveal h8");
  world_type (gm, "hide h8");
  world_run (world, MINUTE_MS);
  g_auto (TmapUpdate) check = { 0 };
  ck_assert (tmap_update_parse (g_array_index (world->sent, Sent, world->sent->len - 1).text, &check, NULL));
  g_auto (GStrv) entries = tmap_check_read (&check, &(TmapDigest){ "" });
  ck_assert_uint_eq (g_strv_length (entries), 1);
  tmap_assert_contains (entries[0], "hide h8");
}
END_TEST

START_TEST (test_lines_are_numbered_past_those_whose_echo_is_late)
{
  g_autoptr (World) world = start_game ();
  gm->has_echo = TRUE;
  gm->lag_ms = _i == 0 ? 5000 : 25000;
  static const char *const commands[] = { "token Orc h2", "reveal e1", "token Elf b3", "token Orc c3",
                                          "reveal f1",    "sync",      "reveal g1" };
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      world_type (gm, "%s", commands[i]);
      world_run (world, 700);
    }
  ck_assert_uint_eq (world_count_sent (world, 0, gm, "Orc at c3 (move 2)"), 1);
  world_run (world, MINUTE_MS);
  assert_healed (world, "\n.......#####");
  assert_healed (world, "Orc at c3");
}
END_TEST

START_TEST (test_a_refused_line_is_taken_back)
{
  g_autoptr (World) world = start_game ();
  Person *muted = _i < 2 ? gm : ann;
  const char *command = _i < 2 ? "reveal e1:e2" : "token Aria d4";
  muted->has_echo = _i % 2;
  muted->is_muted = TRUE;
  world_type (muted, "%s", command);
  world_type (bob, "token Borin a4");
  world_run (world, 1000);
  tmap_assert_contains (muted->screen->str, "refused");
  ck_assert_ptr_null (world_find_odd (world));
  muted->is_muted = FALSE;
  ck_assert_ptr_null (strstr (world_type (muted, "%s", command), "already"));
  world_run (world, 1000);
  ck_assert_ptr_null (world_find_odd (world));
  assert_healed (world, _i < 2 ? "step 2" : "Aria at d4");
}
END_TEST

START_TEST (test_the_owner_loses_lines_and_rounds_with_a_full_disk)
{
  g_autoptr (World) world = start_game ();
  fake_fill_disk ();
  for (int i = 0; i < _i * 3; i++)
    world_type (gm, "sync");
  world_type (gm, "reveal e1");
  world_run (world, 20000);
  world_restart (gm);
  fake_free_disk ();
  world_type (ann, "token Aria d4");
  world_type (gm, "reveal h8");
  assert_healed (world, "#.####\nAria at d4");
}
END_TEST

START_TEST (test_regain_leaves_the_table_and_the_tokens_with_their_nick)
{
  g_autoptr (World) world = start_game ();
  Person *person = _i == 0 ? gm : ann;
  const char *nick = person->nick;
  person->address = NULL;
  world_disconnect (person);
  world_announce (world, ":%s!u@h NICK Guest815", nick);
  world_connect (person, "spare");
  world_rename (person, nick);
  world_run (world, 1000);
  world_type (person, "token Aria d4");
  assert_healed (world, "Aria at d4");
}
END_TEST

START_TEST (test_the_owner_gets_the_table_back_under_another_nick)
{
  g_autoptr (World) world = start_game ();
  gm->account = _i == 2 ? "master" : NULL;
  world_type (gm, "sync");
  world_run (world, MINUTE_MS);
  world_disconnect (gm);
  if (_i == 1)
    world_restart (gm);
  if (_i == 2)
    gm->address = "elsewhere";
  world_connect (gm, "gm_");
  world_run (world, 1000);
  world_type (gm, "reveal e1");
  world_run (world, 1000);
  world_type (ann, "token Aria d4");
  assert_healed (world, "Aria at d4");
  assert_healed (world, "\n.....#");
  tmap_assert_contains (world_type (ann, "list"), "(1 of 1)");
}
END_TEST

START_TEST (test_nobody_else_gets_it_by_posting_its_name)
{
  g_autoptr (World) world = start_game ();
  gm->account = "master";
  world_type (gm, "sync");
  world_run (world, MINUTE_MS);
  cy->account = "other";
  cy->address = _i == 0 ? "cy" : gm->address;
  g_autofree char *before = world_describe (ann);
  world_say (world, "cy",
             "<tilemap name='Cave' tiles='builtin:dungeon' mapSize='1,1' round='9' enc='hex_4'>1</tilemap>");
  world_say (world, "cy", "[table Cave #9.1] token Aria at a1 (move 1)");
  world_run (world, 1000);
  g_autofree char *after = world_describe (ann);
  ck_assert_str_eq (after, before);
}
END_TEST

/* The owner is across the bridge from everyone, or one player is. */
START_TEST (test_a_game_crosses_a_bridge)
{
  g_autoptr (World) world = world_new (1);
  gm = world->people, ann = gm + 1, bob = gm + 2;
  (_i == 0 ? gm : ann)->is_bridged = TRUE;
  g_autoptr (TmapTag) map = party_make_map ((TmapSize){ 20, 20 }, 1);
  world_post (gm, map, FALSE);
  world_run (world, MINUTE_MS);
  ck_assert_uint_gt (world->sent->len, 1);
  const struct
  {
    Person *actor;
    const char *command;
  } plays[] = { { gm, "hide a9:t20" },   { ann, "token Aria b2" }, { bob, "token Borin c2" },
                { gm, "token Wolf d2" }, { gm, "give Wolf ann" },  { gm, "turn Aria 9, Borin 5" },
                { ann, "hp Aria 7/9" },  { ann, "next" },          { gm, "sync" },
                { ann, "move Wolf d4" } };
  for (gsize i = 0; i < G_N_ELEMENTS (plays); i++)
    {
      world_type (plays[i].actor, "%s", plays[i].command);
      world_run (world, MINUTE_MS);
    }
  const char *refusal = world_type (bob, "move Aria a1");
  tmap_assert_contains (refusal, "only ann");
  gm->lose_received = "Aria at";
  world_type (ann, "move Aria e5");
  assert_healed (world, "Aria at e5");
  assert_healed (world, "Wolf at d4");
  assert_healed (world, "next turn: Borin");
  for (Person *person = gm; person <= bob; person++)
    ck_assert_msg (strstr (person->screen->str, "[table") == NULL, "%s", person->screen->str);
}
END_TEST

START_TEST (test_a_playback_changes_nothing_and_gets_no_answer)
{
  g_autoptr (World) world = start_game ();
  world_type (gm, "sync");
  world_run (world, MINUTE_MS);
  world_type (gm, "hide a1:b1");
  world_type (ann, "move d4");
  world_run (world, MINUTE_MS);
  g_autofree char *before = world_describe (gm);
  guint n_sent = world->sent->len;
  world_play_back (&world->people[_i], G_MAXUINT);
  assert_healed (world, before);
  ck_assert_uint_eq (world->sent->len, n_sent);
}
END_TEST

/* The playback holds a round that ann missed, under the nick that the owner had before or after. */
START_TEST (test_a_playback_under_another_nick_is_no_new_table)
{
  g_autoptr (World) world = start_game ();
  world_disconnect (ann);
  if (_i == 0)
    world_rename (gm, "master");
  world_type (gm, "sync");
  world_run (world, MINUTE_MS);
  world_connect (ann, "ann");
  if (_i == 1)
    world_rename (gm, "master");
  world_play_back (ann, G_MAXUINT);
  world_play_back (gm, G_MAXUINT);
  world_run (world, 1000);
  world_type (gm, "token Orc h2");
  assert_healed (world, "Orc at h2");
  ck_assert_ptr_null (strstr (ann->screen->str, "stays in play"));
}
END_TEST

START_TEST (test_a_refusal_does_not_forget_a_change_of_nick)
{
  g_autoptr (World) world = start_game ();
  gm->is_muted = TRUE;
  world_type (gm, "token Orc h2");
  world_disconnect (ann);
  world_rename (gm, "master");
  world_run (world, 1000);
  gm->is_muted = FALSE;
  tmap_assert_contains (gm->screen->str, "refused");
  world_connect (ann, "ann");
  world_type (ann, "move d4");
  world_run (world, 1000);
  tmap_assert_contains (gm->screen->str, "Aria is at d4");
}
END_TEST

START_TEST (test_two_clients_on_one_folder)
{
  g_autoptr (World) world = world_new (1);
  gm = world->people, ann = gm + 1;
  g_free (ann->folder);
  ann->folder = g_strdup (gm->folder);
  world_restart (ann);
  /* As a player; or through a bouncer as the owner too, and the first to see each line. */
  if (_i == 1)
    {
      ann->nick = gm->nick;
      ann->lag_ms = 0;
      gm->has_echo = TRUE;
    }
  g_autoptr (TmapTag) map = tmap_tag_new ("Cave", "builtin:dungeon", (TmapSize){ 16, 16 }, (TmapSize){ 4, 1 }, 1);
  map->cells[1] = 7;
  world_post (gm, map, TRUE);
  world_run (world, 1000);
  world_type (ann, "token Aria a1");
  world_run (world, 1000);
  ck_assert_ptr_null (strstr (world_type (gm, "reveal Cave b1"), "not kept"));
  world_run (world, 1000);
  ck_assert_ptr_null (strstr (world_type (gm, "reveal c1"), "not kept"));
  assert_healed (world, ">00070000<");
}
END_TEST

TMAP_SUITE (healer, tests)
{
  tcase_add_test (tests, test_a_sound_game_costs_one_hidden_line_at_each_pause);
  tcase_add_loop_test (tests, test_the_last_line_is_lost, 0, 2 * G_N_ELEMENTS (losses));
  tcase_add_loop_test (tests, test_someone_comes_back_or_comes_late, 0, 3);
  tcase_add_loop_test (tests, test_moves_made_while_the_owner_is_away_are_kept, 0, N_THENS);
  tcase_add_test (tests, test_a_move_that_crosses_a_sync_is_kept_even_from_a_released_client);
  tcase_add_loop_test (tests, test_an_old_move_never_undoes_a_later_one, 0, 2);
  tcase_add_loop_test (tests, test_a_players_sync_asks_the_owners_client, 0, 2);
  tcase_add_test (tests, test_the_setting_stops_every_unasked_line);
  tcase_add_test (tests, test_strangers_cannot_raise_the_rate);
  tcase_add_test (tests, test_people_who_only_come_and_go_soon_get_nothing);
  tcase_add_loop_test (tests, test_a_check_cannot_move_what_its_sender_could_not, 0, 2);
  tcase_add_test (tests, test_a_check_does_not_repeat_cells_that_are_covered_again);
  tcase_add_loop_test (tests, test_lines_are_numbered_past_those_whose_echo_is_late, 0, 2);
  tcase_add_loop_test (tests, test_a_refused_line_is_taken_back, 0, 4);
  tcase_add_loop_test (tests, test_the_owner_loses_lines_and_rounds_with_a_full_disk, 0, 2);
  tcase_add_loop_test (tests, test_regain_leaves_the_table_and_the_tokens_with_their_nick, 0, 2);
  tcase_add_loop_test (tests, test_the_owner_gets_the_table_back_under_another_nick, 0, 3);
  tcase_add_loop_test (tests, test_nobody_else_gets_it_by_posting_its_name, 0, 2);
  tcase_add_loop_test (tests, test_a_game_crosses_a_bridge, 0, 2);
  tcase_add_loop_test (tests, test_a_playback_changes_nothing_and_gets_no_answer, 0, 4);
  tcase_add_loop_test (tests, test_a_playback_under_another_nick_is_no_new_table, 0, 2);
  tcase_add_test (tests, test_a_refusal_does_not_forget_a_change_of_nick);
  tcase_add_loop_test (tests, test_two_clients_on_one_folder, 0, 2);
}
