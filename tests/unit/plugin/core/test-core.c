/* Labels and commands, as a client sees them. */
#include "base/files.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

#define REMOTE FAKE_TAG ("Yard", "https://a.invalid/s.png", "0123")

START_TEST (test_off_until_turned_on_and_then_for_every_client)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap off");
  fake_reload (fake);
  tmap_assert_contains (fake->screen->str, "\\tilemap on");
  ck_assert_str_eq (fake_receive (fake, "ann", REMOTE), REMOTE "\n");

  g_autoptr (Fake) other = fake_new_beside (NULL);
  fake_type (other, "\\tilemap on");
  tmap_assert_contains (fake_receive (fake, "ann", REMOTE), "[map ");
  fake_reload (fake);
  ck_assert_str_eq (fake->screen->str, "");
}
END_TEST

static const struct
{
  const char *text, *screen;
  gboolean is_plain; /* no clicks and no previews */
} labels[] = {
  { "see " FAKE_BUILTIN ("Yard") "!", "see [map ????: Yard 2x2]!\n" },
  { FAKE_BUILTIN ("Yard"), "[map ????: Yard 2x2, 2 columns by 2 rows of terrain tiles] (\\tilemap view *)\n", TRUE },
  { REMOTE, "[map ????: Yard 2x2] (to download from a.invalid: \\tilemap allow *)\n" },
  { "<tilemap src='http://a.invalid:81/x/cave.tmx' defs='http://b.invalid/d'/>",
    "[map ????: cave*] (to download from a.invalid:81 and b.invalid: *)\n" },
  { FAKE_BUILTIN ("a&#10;/quit&#x9b;\xe2\x80\xae%s"), "[map ????: a /quit%s 2x2]\n" },
  { FAKE_TAG ("A", "/etc/sheet.png", "0123"), "<tilemap *</tilemap> [tilemap: *local file*]\n" },
  { FAKE_TAG ("A", "builtin:moon", "0123"), "<tilemap *</tilemap> [tilemap: *terrain*]\n" },
  { "<tilemap name='Unknown'>0123</tilemap>", "<tilemap *</tilemap> [tilemap: *]\n" },
};

START_TEST (test_label)
{
  g_autoptr (Fake) fake = fake_new ();
  fake->display.clickable = !labels[_i].is_plain;
  if (labels[_i].is_plain)
    fake_type (fake, "\\tilemap set previews off");
  const char *screen = fake_receive (fake, "ann", labels[_i].text);
  ck_assert_msg (g_pattern_match_simple (labels[_i].screen, screen), "%s", screen);
}
END_TEST

START_TEST (test_a_repost_updates_only_that_senders_map)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", REMOTE);
  g_autofree char *id = g_strdup (fake->last_id);
  tmap_assert_contains (fake_receive (fake, "bo", "<tilemap name='Yard'>ffff</tilemap>"), "[tilemap: ");
  fake_receive (fake, "bo", REMOTE);
  ck_assert_str_ne (fake->last_id, id);

  tmap_core_rename (fake->core, "net", "ann", "anna");
  fake_reload (fake);
  fake_receive (fake, "anna", "<tilemap name='Yard'>4567</tilemap>");
  ck_assert_str_eq (fake->last_id, id);
  fake_receive (fake, "ann", REMOTE);
  ck_assert_str_ne (fake->last_id, id);

  fake_reload (fake);
  tmap_core_click (fake->core, (TmapPlace){ "elsewhere", "" }, id);
  g_autoptr (TmapMessage) open = fake_expect (fake, TMAP_MESSAGE_OPEN);
  tmap_assert_contains (open->open.tag, ">4567<");
  ck_assert_str_eq (open->open.sender, "anna");
  ck_assert_str_eq (open->open.downloads.proxy, "proxy of net");
}
END_TEST

START_TEST (test_held_lines_are_shown_at_the_end)
{
  g_autoptr (Fake) fake = fake_new ();
  ck_assert_str_eq (fake_receive (fake, "ann", "<tilemap name='A'>0123"), "");
  if (_i == 0)
    fake_wait (fake, 30000);
  else if (_i == 1)
    fake_type (fake, "\\tilemap off");
  else
    fake_reload (fake);
  tmap_assert_contains (fake->screen->str, "<tilemap name='A'>0123 [tilemap: ");
}
END_TEST

static const struct
{
  const char *typed, *answer;
} commands[] = {
  { "\\tilemap", "tilemap: on." },
  { " \t\u00a0\\tilemap trusted", "no host is trusted" },
  { "\\TILEMAP Help", "untrust HOST[:PORT]" },
  { "\\tilemap help save", "\\tilemap save [MAP] FILE" },
  { "\\tilemap help", "Running a game:" },
  { "\\tilemap help post", "post crypt.json --fog" },
  { "\\tilemap veiw", "no command 'veiw'; did you mean 'view'?" },
  { "\\tilemap trust", "expected \\tilemap trust HOST[:PORT]" },
  { "\\tilemap trust a/b://c", "not a host" },
  { "\\tilemap untrust a.invalid", "not a trusted host" },
  { "\\tilemap trusted", "no host is trusted" },
  { "\\test", "tilemap1" },
  { "\\test tilemap9", "expected one of tilemap1, tilemap2, tilemap3" },
  { "\\tilemap list", "Yard 2x2] from ann in #maps" },
  { "\\tilemap view ../x", "there is no map '../x'" },
  { "\\tilemap view 2a22222", "there is no map 2a22222" },
  { "\\tilemap save 2a22222 out.png", "there is no map 2a22222" },
  { "\\tilemap save xyz out.png", "in quotes" },
  { "\\tilemap save 2a22", "expected a file" },
  { "\\tilemap save " SRCDIR "/LICENSE", "left alone" },
  { "\\tilemap sheet yard /no/such.png", "is not a file" },
  { "\\tilemap set", "preview-rows = 12" },
  { "\\tilemap set preview-rows 5", "preview-rows = 5" },
  { "\\tilemap set preview-rows many", "expected a number" },
  { "\\tilemap set colour", "there is no setting" },
  { "\\tilemap confirm", "no post is waiting" },
  { "\\tilemap cancel", "nothing is being posted" },
  { "\\tilemap post a --colour", "no option '--colour'" },
  { "\\tilemap post a --tiles", "expected a value" },
  { "\\tilemap post a --enc rle", "hex_4" },
  { "\\tilemap post a --tiles ~/s.png", "--tiles URL" },
};

START_TEST (test_command_answers_and_sends_nothing)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", REMOTE);
  const char *screen = fake_type (fake, "%s", commands[_i].typed);
  tmap_assert_contains (screen, commands[_i].answer);
  ck_assert_uint_eq (fake->sent->len, 0);
  ck_assert_uint_eq (fake->n_starts, 0);
}
END_TEST

START_TEST (test_other_backslashes_pass)
{
  g_autoptr (Fake) fake = fake_new ();
  static const char *const lines[] = { "\\o/", "\\testing", "\\test the door", "\\tilemaps", "say \\tilemap on",
                                       "\\",   "" };
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    ck_assert (!tmap_core_input (fake->core, FAKE_PLACE, lines[i]));
}
END_TEST

static const struct
{
  const char *typed, *ending;
} paths[] = {
  { "/x/a b.png", "/x/a b.png" },          { "\"a  b.png\"", "/a  b.png" }, { "yard Bob's map.png", "/Bob's map.png" },
  { "'Bob's map.png'", "/Bob's map.png" }, { "a\\ #1.png", "/a #1.png" },   { "~/a.png", "/a.png" },
};

START_TEST (test_file_names)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", REMOTE);
  fake_type (fake, "\\tilemap save %s", paths[_i].typed);
  g_autoptr (TmapMessage) save = fake_expect (fake, TMAP_MESSAGE_SAVE);
  ck_assert_msg (g_str_has_suffix (save->save.path, paths[_i].ending) && strchr (save->save.path, '~') == NULL, "%s",
                 save->save.path);
  const char *screen = fake_reply (fake, save, (TmapMessage){ 0 });
  tmap_assert_contains (screen, "saved as");
}
END_TEST

static const struct
{
  const char *typed, *words;
} completions[] = {
  { "tr", "trust trusted" },
  { "test ", "tilemap1 tilemap2 tilemap3" },
  { "set preview-", "preview-style preview-rows preview-columns" },
  { "view ", "????" },
  { "on ", "" },
  { "post " SRCDIR "/LICEN", SRCDIR "/LICENSE" },
  { "post a --tiles builtin:d", "builtin:dungeon" },
};

START_TEST (test_completion)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", REMOTE);
  g_auto (GStrv) words = tmap_core_complete (fake->core, FAKE_PLACE, completions[_i].typed);
  g_autofree char *joined = g_strjoinv (" ", words);
  ck_assert_msg (g_pattern_match_simple (completions[_i].words, joined), "%s", joined);
}
END_TEST

START_TEST (test_examples_play_while_off)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap off");
  g_autofree char *at_once = g_strdup (fake_type (fake, "\\test tilemap%d", _i));
  g_autofree char *id = g_strdup (fake->last_id);
  tmap_assert_contains (at_once, "[map ");
  ck_assert_ptr_null (strstr (at_once, "[tilemap: "));
  g_autoptr (TmapMessage) preview = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  ck_assert ((strstr (fake_wait (fake, 5000), id) != NULL) == (_i == 3));
  ck_assert_uint_eq (fake->sent->len, 0);
}
END_TEST

START_TEST (test_damaged_settings_are_told_once_and_kept)
{
  g_autoptr (Fake) fake = fake_new ();
  g_autofree char *folder = tmap_files_dup_config_folder ();
  g_autofree char *path = g_build_filename (folder, "settings.ini", NULL);
  g_file_set_contents (path, "junk", -1, NULL);
  fake_reload (fake);
  tmap_assert_contains (fake->screen->str, "damaged");
  ck_assert_ptr_null (strstr (fake_type (fake, "\\tilemap trusted"), "damaged"));
  const char *screen = fake_type (fake, "\\tilemap on");
  tmap_assert_contains (screen, "not saved");
  screen = fake_receive (fake, "ann", REMOTE);
  tmap_assert_contains (screen, "[map ");
}
END_TEST

START_TEST (test_a_change_under_another_clients_lock_is_saved_later)
{
  g_autoptr (Fake) fake = fake_new (), other = fake_new_beside (NULL);
  g_autofree char *folder = tmap_files_dup_config_folder ();
  TmapLock *lock = tmap_lock_new (folder, 0, NULL);
  fake_type (fake, "\\tilemap trust first.invalid");
  ck_assert_str_eq (fake_wait (fake, 1000), "");
  tmap_lock_free (lock);
  fake_type (other, "\\tilemap trust second.invalid");
  tmap_assert_contains (fake_type (fake, "\\tilemap trusted"), "first.invalid");
  fake_wait (fake, 1000);
  const char *listed = fake_type (other, "\\tilemap trusted");
  tmap_assert_contains (listed, "first.invalid");
  tmap_assert_contains (listed, "second.invalid");
}
END_TEST

TMAP_SUITE (core, tests)
{
  tcase_add_test (tests, test_a_change_under_another_clients_lock_is_saved_later);
  tcase_add_test (tests, test_off_until_turned_on_and_then_for_every_client);
  tcase_add_loop_test (tests, test_label, 0, G_N_ELEMENTS (labels));
  tcase_add_test (tests, test_a_repost_updates_only_that_senders_map);
  tcase_add_loop_test (tests, test_held_lines_are_shown_at_the_end, 0, 3);
  tcase_add_loop_test (tests, test_command_answers_and_sends_nothing, 0, G_N_ELEMENTS (commands));
  tcase_add_test (tests, test_other_backslashes_pass);
  tcase_add_loop_test (tests, test_file_names, 0, G_N_ELEMENTS (paths));
  tcase_add_loop_test (tests, test_completion, 0, G_N_ELEMENTS (completions));
  tcase_add_loop_test (tests, test_examples_play_while_off, 1, 4);
  tcase_add_test (tests, test_damaged_settings_are_told_once_and_kept);
}
