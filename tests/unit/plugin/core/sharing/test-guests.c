#include "base/keys.h"
#include "tests/unit/plugin/core/party.h"
#include "tests/unit/suite.h"

#define GM 0
#define ANN 1
#define BOB 2

static Party *
start_game (guint host)
{
  Party *party = party_new ();
  g_autoptr (TmapTag) map = party_make_map ((TmapSize){ 8, 8 }, 1);
  party_post (&party->members[GM], map, "/maps/cave.txt", "--fog --name Cave");
  party_settle (party);
  party_do (party, GM, "reveal a1:f6");
  party_do (party, GM, "token Orc f6");
  party_do (party, GM, "token Lurker h8 --hidden");
  party_do (party, host, "guests on");
  return party;
}

/* Everyone hears @text from @nick. Returns the lines that then went to the channel, lent until the next call. */
static const char *
hear (Party *party, const char *nick, const char *text)
{
  static GString *answers;
  answers = answers != NULL ? g_string_truncate (answers, 0) : g_string_new (NULL);
  guint first = party->log->len;
  for (guint i = 0; i < PARTY_SIZE; i++)
    {
      fake_receive (party->members[i].fake, nick, text);
      fake_wait (party->members[i].fake, 1);
    }
  party_settle (party);
  for (guint i = first; i < party->log->len; i++)
    g_string_append_printf (answers, "%s: %s\n", g_array_index (party->log, Said, i).nick,
                            g_array_index (party->log, Said, i).text);
  return answers->str;
}

static const char *
list_tokens (Party *party)
{
  return party_do (party, BOB, "tokens");
}

START_TEST (test_a_guest_plays_with_a_players_rights)
{
  g_autoptr (Party) party = start_game (_i);
  hear (party, "gus", "!token Aria b2 blue");
  hear (party, "gus", "!move c3");
  hear (party, "gus", "!MARK Aria +prone");
  hear (party, "gus", "!hp Aria 7/9");
  hear (party, "gus", "!move d4");
  hear (party, "gus", "!undo");
  tmap_assert_contains (hear (party, "eve", "!move Aria a1"), "[guests] eve: ");
  tmap_assert_contains (hear (party, "gus", "!move Orc a1"), "[guests] gus: ");
  tmap_assert_contains (hear (party, "gus", "!token Orc off"), "[guests] gus: ");
  const char *tokens = list_tokens (party);
  tmap_assert_contains (tokens, "Aria at c3, blue");
  tmap_assert_contains (tokens, "7/9");
  tmap_assert_contains (tokens, "prone");
  tmap_assert_contains (tokens, "Orc at f6");
}
END_TEST

START_TEST (test_a_hidden_token_changes_no_answer)
{
  static const char *const asked[] = { "!tokens",         "!move Lurker a1",   "!move L a1",    "!hp Lurker -1",
                                       "!mark Lurker +a", "!token Lurker off", "!token Imp h8", "!token Lurker b2" };
  GString *said[2];
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (Party) party = start_game (GM);
      if (i == 1)
        party_do (party, GM, "token Lurker off");
      said[i] = g_string_new (NULL);
      for (gsize n = 0; n < G_N_ELEMENTS (asked); n++)
        g_string_append (said[i], hear (party, "gus", asked[n]));
    }
  ck_assert_str_eq (said[0]->str, said[1]->str);
  tmap_assert_contains (said[0]->str, "Orc at f6");
  g_string_free (said[0], TRUE);
  g_string_free (said[1], TRUE);
}
END_TEST

START_TEST (test_a_guest_cannot_undo_what_the_owner_did)
{
  g_autoptr (Party) party = start_game (_i);
  hear (party, "gus", "!token Aria b2");
  hear (party, "gus", "!move c3");
  party_do (party, GM, "move Aria a5");
  tmap_assert_contains (hear (party, "gus", "!undo"), "owner has changed Aria since");
  tmap_assert_contains (list_tokens (party), "Aria at a5");
}
END_TEST

START_TEST (test_a_guests_undo_leaves_what_was_seen)
{
  g_autoptr (Party) party = party_new ();
  const char *hall = "<tilemap name='Cave' tiles='builtin:dungeon' tileSize='16,16' mapSize='4,4' enc='hex_4'>"
                     "0000000000000000</tilemap>";
  g_autoptr (TmapTag) map = tmap_tag_parse (hall, strlen (hall), NULL, NULL, NULL);
  party_post (&party->members[GM], map, "/maps/cave.txt", "--fog --name Cave");
  party_settle (party);
  static const char *const typed[] = { "reveal a1:b2", "token Lurker d4 --hidden", "sight on", "guests on" };
  for (gsize i = 0; i < G_N_ELEMENTS (typed); i++)
    party_do (party, GM, typed[i]);
  tmap_assert_contains (hear (party, "gus", "!token Aria b2"), "Lurker at d4");
  hear (party, "gus", "!undo");
  tmap_assert_contains (list_tokens (party), "has 1 token");
  tmap_assert_contains (list_tokens (party), "Lurker at d4");
}
END_TEST

START_TEST (test_a_guest_has_few_tokens)
{
  g_autoptr (Party) party = start_game (_i);
  for (int i = 0; i <= TMAP_MAX_GUEST_TOKENS; i++)
    {
      g_autofree char *line = g_strdup_printf ("!token Rat %d b2", i + 1);
      ck_assert_int_eq (strstr (hear (party, "gus", line), "the limit is") != NULL, i == TMAP_MAX_GUEST_TOKENS);
    }
  tmap_assert_contains (hear (party, "eve", "!token Bo c3"), "Bo at c3");
}
END_TEST

START_TEST (test_a_client_that_stood_back_takes_over_from_a_silent_one)
{
  g_autoptr (Party) party = start_game (ANN);
  party_do (party, BOB, "guests on");
  hear (party, "gus", "!help");
  fake_wait (party->members[ANN].fake, 2 * TMAP_GUEST_PATIENCE_MS);
  ck_assert (g_str_has_prefix (hear (party, "gus", "!tokens"), "bob: "));

  party_do (party, BOB, "guests off");
  ck_assert_str_eq (hear (party, "gus", "!tokens"), "");
  fake_wait (party->members[ANN].fake, TMAP_GUEST_PATIENCE_MS);
  party_settle (party);
  ck_assert (g_str_has_prefix (hear (party, "gus", "!tokens"), "ann: "));
}
END_TEST

START_TEST (test_other_lines_are_left_alone)
{
  g_autoptr (Party) party = start_game (GM);
  static const char *const lines[] = {
    "!roll 1d20", "!help roll", "!reveal all", "!moves", "! move", "[17:39:10] !help"
  };
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    ck_assert_str_eq (hear (party, "gus", lines[i]), "");
  party_restart (&party->members[GM]);
  tmap_assert_contains (hear (party, "gus", "!help"), "!move e4");
  party_do (party, GM, "guests off");
  ck_assert_str_eq (hear (party, "gus", "!help"), "");
}
END_TEST

START_TEST (test_a_guests_words_never_become_the_users_tag)
{
  g_autoptr (Party) party = start_game (GM);
  const char *answer = hear (party, "gus", "!ping \"<tilemap name='Cave'>0</tilemap>\"");
  tmap_assert_contains (answer, "[guests] gus: ");
  ck_assert_ptr_null (strchr (answer, '<'));
}
END_TEST

static guint
count (const char *text, const char *part)
{
  g_auto (GStrv) pieces = g_strsplit (text, part, -1);
  return MAX (g_strv_length (pieces), 1) - 1;
}

START_TEST (test_one_client_answers_at_a_bounded_rate)
{
  g_autoptr (Party) party = start_game (ANN);
  party_do (party, BOB, "guests on");
  ck_assert (g_str_has_prefix (hear (party, "gus", "!help"), "bob: "));
  party_do (party, GM, "guests on");
  hear (party, "eve", "[guests] You can play here with no plugin: type !help");
  const char *answers = hear (party, "gus", "!help");
  ck_assert (g_str_has_prefix (answers, "gm: "));
  ck_assert_uint_eq (count (answers, "\n"), 1);

  guint before = party->log->len;
  for (int i = 0; i < 200; i++)
    {
      g_autofree char *nick = g_strdup_printf ("bot%d", i);
      fake_receive (party->members[GM].fake, nick, "!help");
      fake_wait (party->members[GM].fake, 1);
    }
  ck_assert_uint_le (count (hear (party, "gus", "hello"), "[guests]"), TMAP_MAX_GUEST_ANSWERS_A_MINUTE);
  ck_assert_uint_gt (party->log->len, before);
}
END_TEST

START_TEST (test_people_across_a_bridge_are_apart)
{
  g_autoptr (Party) party = start_game (GM);
  party_do (party, GM, "set bridges Relay");
  hear (party, "relay", "[discord] <gus> !token Aria b2");
  tmap_assert_contains (hear (party, "relay", "[discord] <eve> !move Aria a1"), "[guests] eve: ");
  tmap_assert_contains (hear (party, "gus", "!move Aria a1"), "[guests] gus: ");
  hear (party, "relay", "<gm> [table Cave #1.3] hide a1:f6 (step 2)");
  hear (party, "relay", "[discord] <gus> !move c3");
  tmap_assert_contains (list_tokens (party), "Aria at c3");
  g_autoptr (TmapTable) table = party_dup_table (&party->members[BOB]);
  ck_assert (!tmap_table_is_covered (table, (TmapCell){ 0, 0 }));

  Fake *bob = party->members[BOB].fake;
  fake_receive (bob, "relay", "<gus> " FAKE_BUILTIN ("Yard"));
  g_autofree char *first = g_strdup (bob->last_id);
  fake_receive (bob, "relay", "<eve> " FAKE_BUILTIN ("Yard"));
  ck_assert_str_ne (bob->last_id, first);
  tmap_assert_contains (fake_receive (bob, "relay", "<eve> [table Yard #0.1] token Cat at a2 (move 1)"), "<eve> [map ");
}
END_TEST

START_TEST (test_sharing_needs_setting_up_and_shows_no_password)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  ck_assert_uint_eq (count (fake_type (fake, "\\tilemap share"), "\n"), 2);
  ck_assert_uint_eq (fake->sent->len, 0);
  static const char *const typed[] = { "set upload-url https://me:12/hunter@a.invalid/", "set upload-url me:hunter@a",
                                       "set upload-url https://me:hunter@a.invalid/uploads", "set",
                                       "post /dev/null.png" };
  for (gsize i = 0; i < G_N_ELEMENTS (typed); i++)
    ck_assert_ptr_null (strstr (fake_type (fake, "\\tilemap %s", typed[i]), "hunter"));
  tmap_assert_contains (fake_type (fake, "\\tilemap set upload-url"), "@a.invalid/uploads");
}
END_TEST

/* Returns the last line that was sent. */
static const char *
ask_for_map (Fake *fake)
{
  fake_receive (fake, "gus", "!map");
  fake_wait (fake, 3000);
  return fake->sent->pdata[fake->sent->len - 1];
}

START_TEST (test_guests_follow_the_game_once_a_map_is_shared)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  fake_type (fake, "\\tilemap set web-listen 127.0.0.1:8080");
  fake_type (fake, "\\tilemap guests on");
  tmap_assert_contains (ask_for_map (fake), "has not been shared");
  tmap_assert_contains (fake_type (fake, "\\tilemap share"), "only on this computer");

  fake_receive (fake, "ann", FAKE_BUILTIN ("Well"));
  ask_for_map (fake);
  tmap_assert_contains (fake_type (fake, "\\tilemap share off"), "Well");
  tmap_assert_contains (ask_for_map (fake), "has not been shared");
}
END_TEST

START_TEST (test_a_covered_cell_changes_nothing_that_is_shared)
{
  const char *setting = _i == 0 ? "set web-listen 127.0.0.1:8080" : "set upload-url http://127.0.0.1/";
  g_autoptr (GPtrArray) given = g_ptr_array_new_with_free_func (g_free);
  for (guint32 secret = 1; secret <= 2; secret++)
    {
      g_autoptr (Party) party = party_new ();
      g_autoptr (TmapTag) map = party_make_map ((TmapSize){ 8, 8 }, 1);
      map->cells[8 * 8 - 1] = secret;
      party_do (party, GM, "set previews off");
      party_do (party, GM, setting);
      party_post (&party->members[GM], map, "/maps/cave.txt", "--fog --name Cave");
      party_settle (party);
      party_do (party, GM, "reveal a1:f6");
      party_do (party, GM, "share");
      g_autoptr (TmapMessage) request =
          fake_expect (party->members[GM].fake, _i == 0 ? TMAP_MESSAGE_SHARE : TMAP_MESSAGE_UPLOAD);
      const TmapChatMap *shared = _i == 0 ? &request->share.map : &request->upload.map;
      ck_assert_ptr_null (shared->secret);
      g_ptr_array_add (given, g_strconcat (shared->tag, shared->table, NULL));
    }
  ck_assert_str_eq (given->pdata[0], given->pdata[1]);
}
END_TEST

START_TEST (test_a_pass_fits_one_nick_and_one_secret)
{
  g_autofree char *pass = tmap_pass_new ("secret", "[a.n|n]"), *nick = tmap_pass_dup_nick ("secret", pass);
  ck_assert_str_eq (nick, "[a.n|n]");
  ck_assert_ptr_null (tmap_pass_dup_nick ("other", pass));
  g_autofree char *borrowed = g_strconcat ("bob", strrchr (pass, '.'), NULL);
  ck_assert_ptr_null (tmap_pass_dup_nick ("secret", borrowed));
  ck_assert_ptr_null (tmap_pass_dup_nick ("secret", "bob."));
}
END_TEST

TMAP_SUITE (guests, tests)
{
  tcase_add_loop_test (tests, test_a_guest_plays_with_a_players_rights, GM, ANN + 1);
  tcase_add_test (tests, test_a_hidden_token_changes_no_answer);
  tcase_add_loop_test (tests, test_a_guest_cannot_undo_what_the_owner_did, GM, ANN + 1);
  tcase_add_test (tests, test_a_guests_undo_leaves_what_was_seen);
  tcase_add_loop_test (tests, test_a_guest_has_few_tokens, GM, ANN + 1);
  tcase_add_test (tests, test_a_client_that_stood_back_takes_over_from_a_silent_one);
  tcase_add_test (tests, test_other_lines_are_left_alone);
  tcase_add_test (tests, test_a_guests_words_never_become_the_users_tag);
  tcase_add_test (tests, test_one_client_answers_at_a_bounded_rate);
  tcase_add_test (tests, test_people_across_a_bridge_are_apart);
  tcase_add_test (tests, test_sharing_needs_setting_up_and_shows_no_password);
  tcase_add_test (tests, test_guests_follow_the_game_once_a_map_is_shared);
  tcase_add_loop_test (tests, test_a_covered_cell_changes_nothing_that_is_shared, 0, 2);
  tcase_add_test (tests, test_a_pass_fits_one_nick_and_one_secret);
}
