#include "base/error.h"
#include "base/files.h"
#include "base/settings.h"
#include "tests/unit/suite.h"

static char *
dup_joined (GStrv list)
{
  char *text = g_strjoinv (" ", list);
  g_strfreev (list);
  return text;
}

#define assert_list(list, expected)                                                                                    \
  do                                                                                                                   \
    {                                                                                                                  \
      g_autofree char *joined = dup_joined (list);                                                                     \
      ck_assert_str_eq (joined, expected);                                                                             \
    }                                                                                                                  \
  while (0)

static char *
write_settings (const char *folder, const char *text)
{
  char *path = g_build_filename (folder, "settings.ini", NULL);
  ck_assert (g_file_set_contents (path, text, -1, NULL));
  return path;
}

START_TEST (test_the_released_format_opens)
{
  g_autoptr (TmapSettings) settings = tmap_settings_new (SRCDIR "/tests/samples/settings-1");
  ck_assert (tmap_settings_reload (settings, NULL));
  ck_assert_int_eq (tmap_settings_get_int (settings, TMAP_SETTING_ENABLED), 1);
  ck_assert_int_eq (tmap_settings_get_int (settings, TMAP_SETTING_PREVIEW_ROWS), 7);
  assert_list (tmap_settings_dup_trusted (settings), "maps.invalid art.invalid:443");
  assert_list (tmap_settings_dup_local (settings), "maps.invalid nas.invalid:8080");
  assert_list (tmap_settings_dup_stand_ins (settings), "https://art.invalid/t.png /home/player/t.png");
}
END_TEST

START_TEST (test_two_clients_lose_no_change)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (TmapSettings) one = tmap_settings_new (folder), other = tmap_settings_new (folder);
  ck_assert (tmap_settings_trust (one, "a.invalid", TRUE, NULL));
  ck_assert (tmap_settings_trust (other, "b.invalid:443", FALSE, NULL));
  ck_assert (tmap_settings_set (one, TMAP_SETTING_PREVIEWS, "No", NULL));
  ck_assert (tmap_settings_reload (other, NULL));
  ck_assert_str_eq (tmap_settings_get_text (other, TMAP_SETTING_PREVIEWS), "off");
  assert_list (tmap_settings_dup_trusted (one), "a.invalid b.invalid:443");
  assert_list (tmap_settings_dup_local (one), "a.invalid");

  ck_assert (tmap_settings_untrust (one, "B.invalid", NULL));
  ck_assert (!tmap_settings_untrust (other, "b.invalid", NULL));
  assert_list (tmap_settings_dup_trusted (other), "a.invalid");
}
END_TEST

START_TEST (test_a_file_edited_on_windows_keeps_its_comments)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autofree char *path = write_settings (folder, "\xef\xbb\xbf# mine\r\n[settings]\r\nlater=1\r\npreview-rows = 5 ");
  g_autoptr (TmapSettings) settings = tmap_settings_new (folder);
  ck_assert (tmap_settings_set (settings, TMAP_SETTING_ENABLED, "on", NULL));
  ck_assert_int_eq (tmap_settings_get_int (settings, TMAP_SETTING_PREVIEW_ROWS), 5);
  g_autoptr (GBytes) saved = tmap_files_read (path, NULL);
  tmap_assert_contains ((const char *) g_bytes_get_data (saved, NULL), "# mine");
  tmap_assert_contains ((const char *) g_bytes_get_data (saved, NULL), "later=1");
}
END_TEST

static const char *const unusable[][2] = {
  { "[format]\nversion=2\n", "newer" },
  { "\x01\x02 rubbish", "damaged" },
  { "[settings]\nenabled\n", "line 2 is not NAME=VALUE" },
  { "[trusted]\ntyped=a.invalid;caf\xe9.invalid;\n", "damaged" },
  { "[sheets]\nstand-ins=http://a.invalid/;C:\\Users\\map.png;\n", "damaged" },
};

START_TEST (test_an_unusable_file_is_never_overwritten)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autofree char *path = write_settings (folder, unusable[_i][0]);
  g_autoptr (TmapSettings) settings = tmap_settings_new (folder);
  g_autoptr (GError) error = NULL;
  ck_assert (!tmap_settings_set (settings, TMAP_SETTING_ENABLED, "on", &error));
  tmap_assert_contains (error->message, unusable[_i][1]);
  ck_assert (!tmap_settings_reload (settings, NULL));
  ck_assert_int_eq (tmap_settings_get_int (settings, TMAP_SETTING_ENABLED), 1);
  g_autoptr (GBytes) kept = tmap_files_read (path, NULL);
  ck_assert_str_eq (g_bytes_get_data (kept, NULL), unusable[_i][0]);
}
END_TEST

START_TEST (test_a_bad_value_says_what_was_expected)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (TmapSettings) settings = tmap_settings_new (folder);
  g_autoptr (GError) error = NULL;
  ck_assert (!tmap_settings_set (settings, TMAP_SETTING_PREVIEW_ROWS, "lots", &error));
  tmap_assert_contains (error->message, "'lots'; expected a number");
  ck_assert_int_eq (tmap_settings_get_int (settings, TMAP_SETTING_PREVIEW_ROWS), 12);
}
END_TEST

START_TEST (test_a_held_lock_is_not_waited_for_long)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autoptr (TmapLock) lock = tmap_lock_new (folder, 0, NULL);
  ck_assert_ptr_nonnull (lock);
  g_autoptr (TmapSettings) settings = tmap_settings_new (folder);
  g_autoptr (GError) error = NULL;
  ck_assert (!tmap_settings_set (settings, TMAP_SETTING_ENABLED, "on", &error));
  ck_assert (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_IO));
}
END_TEST

static const char *const spellings[] = {
  "[settings]\nEnabled=on\nPreview_Rows = 5\n",
  "[Settings]\r\n; mine\r\n  ENABLED: True\r\n  previewRows: \"5\"\r\n",
  "enabled = 'yes' # for the game\npreview rows=5 ; less\n",
  "[settings]\nenabled=off\n[format]\nversion=1\nenabled enabled\npreview-rows 5",
};

START_TEST (test_the_usual_spellings_count_and_survive_a_change)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autofree char *path = write_settings (folder, spellings[_i]);
  for (int round = 0; round < 2; round++)
    {
      g_autoptr (TmapSettings) settings = tmap_settings_new (folder);
      ck_assert (tmap_settings_reload (settings, NULL));
      ck_assert_int_eq (tmap_settings_get_int (settings, TMAP_SETTING_ENABLED), 1);
      ck_assert_int_eq (tmap_settings_get_int (settings, TMAP_SETTING_PREVIEW_ROWS), 5 + round);
      ck_assert (tmap_settings_set (settings, TMAP_SETTING_PREVIEW_ROWS, "6", NULL));
    }
}
END_TEST

static const char *const slips[][2] = {
  { "[settings]\npreview-rows=5\nenabeld=on\n", "line 3: there is no setting 'enabeld'; expected one of enabled," },
  { "# mine\r\nEnabled=maybe\r\npreview-rows=5\r\nx=1", "line 2: enabled is 'maybe'; expected on or off" },
  { "preview-rows=5\n[trusted]\ntypde=a.invalid\n", "line 3: there is no setting 'typde'" },
  { "preview-rows=5\nguest-channels=#a #b\n\npreview-columns=2\nenabled=\n", "line 4: preview-columns is '2'" },
};

START_TEST (test_a_slip_is_named_by_its_line)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autofree char *path = write_settings (folder, slips[_i][0]);
  g_autoptr (TmapSettings) settings = tmap_settings_new (folder);
  g_autoptr (GError) error = NULL;
  ck_assert (!tmap_settings_reload (settings, &error));
  tmap_assert_contains (error->message, slips[_i][1]);
  ck_assert_int_eq (tmap_settings_get_int (settings, TMAP_SETTING_PREVIEW_ROWS), 5);
}
END_TEST

TMAP_SUITE (settings, tests)
{
  tcase_add_loop_test (tests, test_the_usual_spellings_count_and_survive_a_change, 0, G_N_ELEMENTS (spellings));
  tcase_add_loop_test (tests, test_a_slip_is_named_by_its_line, 0, G_N_ELEMENTS (slips));
  tcase_add_test (tests, test_the_released_format_opens);
  tcase_add_test (tests, test_two_clients_lose_no_change);
  tcase_add_test (tests, test_a_file_edited_on_windows_keeps_its_comments);
  tcase_add_loop_test (tests, test_an_unusable_file_is_never_overwritten, 0, G_N_ELEMENTS (unusable));
  tcase_add_test (tests, test_a_bad_value_says_what_was_expected);
  tcase_add_test (tests, test_a_held_lock_is_not_waited_for_long);
}
