#include "base/files.h"
#include "table/keep.h"
#include "table/play.h"
#include "table/update.h"
#include "tests/unit/plugin/core/party.h"
#include "tests/unit/suite.h"

enum
{
  GM,
  ANN,
  BOB,
  CY,
  DEE
};

static const TmapSize size = { 12, 8 };

static Party *
start_game (void)
{
  Party *party = party_new ();
  g_autoptr (TmapTag) map = party_make_map (size, 1);
  party_post (&party->members[GM], map, "/maps/crypt.tilemap", "--fog");
  party_settle (party);
  party_do (party, GM, "reveal A1:D4");
  party_do (party, GM, "token Orc c3");
  party_do (party, ANN, "token Bob B2 red");
  return party;
}

static void
assert_same (Party *party)
{
  g_autofree char *owners = party_describe (&party->members[GM]);
  for (guint i = 1; i < PARTY_SIZE; i++)
    {
      g_autofree char *players = party_describe (&party->members[i]);
      ck_assert_str_eq (players, owners);
    }
}

static const char *
get_last_line (const Party *party)
{
  return g_array_index (party->log, Said, party->log->len - 1).text;
}

START_TEST (test_lines_are_short_and_readable)
{
  g_autoptr (Party) party = start_game ();
  ck_assert_str_eq (g_array_index (party->log, Said, 2).text, "[table Crypt #1.2] token Orc at c3 (move 1)");
  ck_assert (
      g_pattern_match_simple ("[table Crypt @?????? #1.3] token Bob at b2, red (move 1 @*)", get_last_line (party)));
  ck_assert (g_pattern_match_simple ("[map ????: Crypt 12x8] Bob is at b2 (a new token)\n",
                                     party->members[BOB].fake->screen->str));
  party_do (party, ANN, "token Señor O'Dragon (the 2nd) e5 2 #A0B0C0");
  tmap_assert_contains (party_do (party, CY, "tokens"),
                        "has 3 tokens:\n  Bob at b2, red (placed by ann)\n  Orc at c3 (placed by gm)\n"
                        "  Señor O'Dragon (the 2nd) at e5, #a0b0c0, size 2 (placed by ann)\n");
  party_do (party, GM, "token bob off");
  tmap_assert_contains (party_do (party, CY, "tokens"), "has 2 tokens");
  party_do (party, CY, "token Bob a1");
  tmap_assert_contains (party_do (party, ANN, "tokens"), "Bob at a1 (placed by cy)");
  assert_same (party);
}
END_TEST

static const struct
{
  guint member;
  const char *command, *message;
} refusals[] = {
  { ANN, "token Bob m1", "m1 is off the map, whose cells are a1:l8" },
  { ANN, "token Bob l8 2", "l8:m9 reaches off the map" },
  { ANN, "token Bob there", "expected a cell such as b2" },
  { ANN, "token Nobody off", "there is no token 'Nobody'" },
  { ANN, "token Orc a1", "only the table's owner can move Orc" },
  { BOB, "token bob a1", "only ann and the table's owner can move Bob" },
  { BOB, "token Bob off", "only ann and" },
  { ANN, "token Bob a1 plaid", "'plaid' is not a colour" },
  { ANN, "token Bob a1 9", "limit of 8" },
  { ANN, "token abcdefghijklmnopqrstuvwxyzabcdefg a1", "limit of 32" },
  { ANN, "token \002Bold a1", "cannot name a token" },
  { ANN, "ping a9", "a9 is off the map" },
  { ANN, "reveal e5", "only the table's owner, gm," },
  { ANN, "hide a1", "only the table's owner, gm," },
  { GM, "reveal a1:z9", "reaches off the map" },
  { GM, "reveal b2", "b2 is revealed already" },
  { GM, "hide e5", "e5 is covered already" },
  { GM, "reveal a1:", "expected a cell" },
  { GM, "reveal 9zzz e5", "there is no map 9zzz" },
  { GM, "post https://example.invalid/a.tmx --name Crypt", "anyone can download all of a link" },
};

START_TEST (test_a_refusal_sends_nothing)
{
  g_autoptr (Party) party = start_game ();
  guint n_lines = party->log->len;
  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      const char *shown = party_do (party, refusals[i].member, refusals[i].command);
      tmap_assert_contains (shown, refusals[i].message);
    }
  ck_assert_uint_eq (party->log->len, n_lines);
}
END_TEST

START_TEST (test_forged_lines_change_nothing_and_stay_visible)
{
  g_autoptr (Party) party = start_game ();
  Member *cy = &party->members[CY];
  g_autofree char *before = party_describe (cy);
  static const char *const forgeries[] = {
    "[table Crypt @%s #1.4] token Bob at c1 (move 2 @%s)", "[table Crypt @%s #1.4] token Orc at c1 (move 2)",
    "[table Crypt @%s #1.4] hide a1:b2 (step 2)",          "[table Crypt #1.4] hide a1:b2 (step 2)",
    "[table Crypt @%s #1.4] token New at c1 (move 1 @%s)", "[table Crypt @%s #1.4] token Bob at",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (forgeries); i++)
    {
      g_autoptr (GString) line = g_string_new (forgeries[i]);
      g_string_replace (line, "%s", tmap_mark_from_nick ("gm").text, 1);
      g_string_replace (line, "%s", tmap_mark_from_nick ("ann").text, 1);
      const char *shown = fake_receive (cy->fake, "mallory", line->str);
      tmap_assert_contains (shown, line->str);
      tmap_assert_contains (shown, "[tilemap: ");
    }
  ck_assert_str_eq (fake_receive (cy->fake, "ann", "[table for two] please"), "[table for two] please\n");
  g_autofree char *after = party_describe (cy);
  ck_assert_str_eq (after, before);
}
END_TEST

/* One map has more layers, larger tile numbers and another file's name, but only where nothing is revealed. */
START_TEST (test_maps_that_differ_under_the_fog_send_the_same_bytes)
{
  g_autoptr (GString) wire = NULL;
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (Party) party = party_new ();
      g_autoptr (TmapTag) noise = party_make_map (size, 2);
      g_autoptr (TmapTag) map = tmap_tag_new (i == 0 ? "lair" : "empty", noise->tiles, noise->tile_px, size, 2 - i);
      for (int cell = 0; cell < size.width * size.height; cell++)
        for (int layer = 0; layer < map->n_layers; layer++)
          tmap_tag_get_layer (map, layer)[cell] =
              cell % size.width < 6 ? (layer == 0) * cell % 7 : (i == 0) * tmap_tag_get_layer (noise, layer)[cell];
      const char *path = i == 0 ? "/a/lair.txt" : "/b/empty.txt";
      party_post (&party->members[GM], map, path, "--fog");
      static const char *const commands[] = { "reveal a1:c3", "token Orc h4", "reveal b2:f8", "hide a1", "sync" };
      for (gsize j = 0; j < G_N_ELEMENTS (commands); j++)
        party_do (party, GM, commands[j]);
      tmap_assert_contains (party_post (&party->members[GM], map, path, ""), "keeps its fog");
      party_settle (party);
      g_autofree char *text = tmap_tag_write (map, NULL, NULL);
      g_autoptr (GString) edited = g_string_new (text);
      g_string_replace (edited, map->name, "Map", 1);
      fake_tell (party->members[GM].fake, (TmapMessage){ TMAP_MESSAGE_POST, .post = { "net", "#maps", edited->str } });
      party_do (party, GM, "reveal a1");

      ck_assert_uint_eq (party->log->len, 9);
      GString *sent = g_string_new (NULL);
      for (guint j = 0; j < party->log->len; j++)
        g_string_append (sent, g_array_index (party->log, Said, j).text);
      if (i == 1)
        ck_assert_str_eq (sent->str, wire->str);
      if (wire != NULL)
        g_string_free (wire, TRUE);
      wire = sent;
    }
}
END_TEST

START_TEST (test_a_reveal_sends_only_the_new_cells)
{
  g_autoptr (Party) party = start_game ();
  party_do (party, GM, "reveal a1:e4");
  tmap_assert_contains (get_last_line (party), "reveal e1:e4 (step 2) ");
}
END_TEST

START_TEST (test_a_missed_update_is_reported_and_mended)
{
  static const char *const missed[] = { "reveal e5", "token Orc a1", "sync" };
  g_autoptr (Party) party = start_game ();
  Member *cy = &party->members[CY];
  cy->n_read++;
  party_do (party, GM, missed[_i]);
  guint index = party->log->len - 1;
  party_do (party, ANN, "token Bob b3");
  tmap_assert_contains (cy->fake->screen->str, "out of date: \\tilemap sync asks gm");
  party_do (party, GM, "hide d4:e5");
  party_restart (cy);
  tmap_assert_contains (party_do (party, CY, "tokens"), "out of date");
  fake_receive (cy->fake, "gm", g_array_index (party->log, Said, index).text);
  assert_same (party);
}
END_TEST

START_TEST (test_a_late_joiner_is_told_and_catches_up)
{
  g_autoptr (Party) party = start_game ();
  Member *dee = &party->members[DEE];
  g_free (dee->folder);
  dee->folder = tmap_suite_make_folder ();
  party_restart (dee);
  party_do (party, ANN, "token Bob b3");
  tmap_assert_contains (dee->fake->screen->str, "\\tilemap sync asks its owner");
  party_restart (&party->members[GM]);
  party_do (party, GM, "sync");
  party_do (party, ANN, "token Bob b4");
  party_do (party, GM, "reveal all");
  assert_same (party);
  g_autoptr (TmapTable) table = party_dup_table (dee);
  g_autoptr (TmapTag) map = party_make_map (size, 1);
  ck_assert_mem_eq (table->tag->cells, map->cells, tmap_tag_count_cells (map) * sizeof (guint16));
}
END_TEST

START_TEST (test_lines_that_cross)
{
  g_autoptr (Party) party = start_game ();
  fake_type (party->members[ANN].fake, "\\tilemap token Bob h1");
  fake_type (party->members[BOB].fake, "\\tilemap token Twin h2");
  fake_type (party->members[CY].fake, "\\tilemap token Twin h3");
  party_do (party, GM, "token Bob a8");
  assert_same (party);
  tmap_assert_contains (party_do (party, ANN, "tokens"), "Bob at a8");
  party_do (party, CY, "token Twin off");
  tmap_assert_contains (party_do (party, ANN, "tokens"), "Twin at h2 (placed by bob)");

  fake_type (party->members[ANN].fake, "\\tilemap token Bob h1");
  party_do (party, GM, "sync");
  tmap_assert_contains (party->members[ANN].fake->screen->str, "lacks the last move of Bob");
  assert_same (party);
}
END_TEST

START_TEST (test_nicks_are_followed)
{
  g_autoptr (Party) party = start_game ();
  party_rename (party, GM, "master");
  party_rename (party, ANN, "anna");
  party_rename (party, BOB, "ann");
  party_rename (party, CY, "gm");
  tmap_assert_contains (party_do (party, BOB, "token Bob a1"), "only anna and");
  tmap_assert_contains (party_do (party, CY, "reveal e5"), "owner, master,");
  party_do (party, ANN, "token Bob a2");
  party_do (party, GM, "reveal e5");
  tmap_assert_contains (party_do (party, DEE, "tokens"), "Bob at a2, red (placed by anna)");
  assert_same (party);
}
END_TEST

START_TEST (test_an_id_names_an_older_table)
{
  g_autoptr (Party) party = start_game ();
  Fake *gm = party->members[GM].fake;
  g_autofree char *id = g_strdup (gm->last_id);
  fake_type (gm, "%s", FAKE_BUILTIN ("Yard"));
  fake_type (gm, "\\tilemap token %s Orc h8", id);
  party_do (party, GM, "use Yard");
  party_do (party, GM, "token Cat b2");
  party_do (party, GM, "hide a1");
  party_do (party, GM, "reveal a1");
  tmap_assert_contains (party_do (party, ANN, "tokens"), "Yard 2x2] has 1 token:\n  Cat at b2");
  tmap_assert_contains (party_do (party, ANN, "tokens Crypt"), "Orc at h8");
  assert_same (party);
}
END_TEST

START_TEST (test_limits)
{
  g_autoptr (Party) party = start_game ();
  Fake *ann = party->members[ANN].fake;
  for (int i = 0; i < TMAP_MAX_PINGS_A_MINUTE; i++)
    party_do (party, ANN, "ping a1");
  tmap_assert_contains (party_do (party, ANN, "ping a1"), "limit is 10 pings");
  for (int i = 2; i < TMAP_MAX_TOKENS; i++)
    {
      fake_type (ann, "\\tilemap token rat%d a1", i);
      fake_wait (ann, PARTY_TICK_MS);
    }
  tmap_assert_contains (fake_type (ann, "\\tilemap token cat a1"), "limit of 256 tokens");
  tmap_assert_contains (fake_type (ann, "\\tilemap token rat7 a2"), "rat7 is at a2");

  party_settle (party);
  guint n_lines = party->log->len;
  party_do (party, GM, "sync");
  party_do (party, GM, "confirm");
  ck_assert_uint_gt (party->log->len, n_lines + 2);
  assert_same (party);
}
END_TEST

START_TEST (test_the_window_plays_and_only_the_owners_gets_the_secret)
{
  g_autoptr (Party) party = start_game ();
  Fake *gm = party->members[GM].fake;
  fake_type (gm, "\\tilemap save /nowhere/map.png");
  g_autoptr (TmapMessage) save = fake_expect (gm, TMAP_MESSAGE_SAVE);
  ck_assert (save->save.map.table != NULL && save->save.map.secret == NULL);
  fake_type (gm, "\\tilemap view");
  g_autoptr (TmapMessage) open = fake_expect (gm, TMAP_MESSAGE_OPEN);
  ck_assert_ptr_nonnull (open->open.secret);

  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_REVEAL, .area = { 6, 6, 2, 2 }, .mask = (const guint8 *) "\1\0\0\1" });
  g_autoptr (GBytes) packed = tmap_plays_pack (plays);
  fake_tell (gm, (TmapMessage){ TMAP_MESSAGE_PLAY, 1, .map_id = open->open.id, .play = { packed } });
  /* The window has it as soon as it is queued. */
  g_autoptr (TmapMessage) update = fake_expect (gm, TMAP_MESSAGE_UPDATE);
  g_autoptr (TmapMessage) reply = fake_expect (gm, TMAP_MESSAGE_DONE);
  ck_assert (update->update.is_table_only);
  g_autoptr (TmapTable) table = tmap_table_decode (update->update.map.tag, update->update.map.table, NULL);
  ck_assert (!tmap_table_is_covered (table, (TmapCell){ 7, 7 }) && tmap_table_is_covered (table, (TmapCell){ 6, 7 }));
}
END_TEST

START_TEST (test_pictures_of_moves_are_rationed)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "gm", FAKE_BUILTIN ("Yard"));
  for (int move = 1; move <= 8; move++)
    {
      g_autoptr (TmapMessage) preview = fake_take (fake);
      if (preview != NULL)
        fake_draw (fake, preview);
      g_autofree char *line = g_strdup_printf ("[table Yard #0.%d] token Orc at a1 (move %d)", move, move);
      tmap_assert_contains (fake_receive (fake, "gm", line), "Orc is at a1");
    }
  ck_assert_uint_eq (fake->n_pictures, 3);
  fake_receive (fake, "gm", "[table Yard #0.9] hide a1 (step 1)");
  tmap_message_free (fake_expect (fake, TMAP_MESSAGE_PREVIEW));
}
END_TEST

START_TEST (test_an_example_is_played_alone)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\test tilemap1");
  tmap_assert_contains (fake_type (fake, "\\tilemap token Bob b2"), "Bob is at b2");
  ck_assert_uint_eq (fake->sent->len, 0);
}
END_TEST

START_TEST (test_a_table_kept_by_format_1_goes_on)
{
  g_autoptr (Party) party = party_new ();
  Member *gm = &party->members[GM];
  g_autoptr (GBytes) sample = tmap_files_read (SRCDIR "/tests/samples/table-1.map", NULL);
  g_autofree char *path = g_build_filename (gm->folder, "maps", "7kq2.map", NULL);
  ck_assert (tmap_files_write_private (path, g_bytes_get_data (sample, NULL), g_bytes_get_size (sample), NULL));
  party_restart (gm);
  tmap_assert_contains (party_do (party, GM, "tokens"), "Bob at b2, red (placed by ann)");
  party_do (party, GM, "sync");
  party_do (party, GM, "reveal all");
  g_autoptr (TmapTable) table = party_dup_table (&party->members[ANN]);
  g_autoptr (TmapTag) map = party_make_map (size, 1);
  /* Where the sample has a secret door or a trap, the map has tile 1 twice, and the players get a disguise. */
  for (gsize i = 0, n_cells = tmap_table_count_cells (table); i < 2 * n_cells; i++)
    if (map->cells[i % n_cells] != 1 || map->cells[n_cells + i % n_cells] != 1)
      ck_assert_uint_eq (table->tag->cells[i], map->cells[i]);
}
END_TEST

TMAP_SUITE (tables, tests)
{
  tcase_add_test (tests, test_lines_are_short_and_readable);
  tcase_add_test (tests, test_a_refusal_sends_nothing);
  tcase_add_test (tests, test_forged_lines_change_nothing_and_stay_visible);
  tcase_add_test (tests, test_maps_that_differ_under_the_fog_send_the_same_bytes);
  tcase_add_test (tests, test_a_reveal_sends_only_the_new_cells);
  tcase_add_loop_test (tests, test_a_missed_update_is_reported_and_mended, 0, 3);
  tcase_add_test (tests, test_a_late_joiner_is_told_and_catches_up);
  tcase_add_test (tests, test_lines_that_cross);
  tcase_add_test (tests, test_nicks_are_followed);
  tcase_add_test (tests, test_an_id_names_an_older_table);
  tcase_add_test (tests, test_limits);
  tcase_add_test (tests, test_the_window_plays_and_only_the_owners_gets_the_secret);
  tcase_add_test (tests, test_pictures_of_moves_are_rationed);
  tcase_add_test (tests, test_an_example_is_played_alone);
  tcase_add_test (tests, test_a_table_kept_by_format_1_goes_on);
}
