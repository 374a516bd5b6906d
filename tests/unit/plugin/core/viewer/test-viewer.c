/* Windows, consent, and the life of the viewer's process. */
#include "plugin/core/viewer/child.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define FROM(host) FAKE_TAG ("Yard", "https://" host "/s.png", "0123")

static Fake *
new_with_window (void)
{
  Fake *fake = fake_new ();
  fake_type (fake, "\\tilemap set previews off");
  fake_receive (fake, "ann", FROM ("a.invalid"));
  fake_type (fake, "\\tilemap view");
  g_autoptr (TmapMessage) open = fake_expect (fake, TMAP_MESSAGE_OPEN);
  ck_assert (open->open.downloads.allowed == NULL || open->open.downloads.allowed[0] == NULL);
  fake_reply (fake, open, (TmapMessage){ 0 });
  return fake;
}

static char *
join (const char *const *list)
{
  return list != NULL ? g_strjoinv (" ", (GStrv) list) : g_strdup ("");
}

static void
expect_update (Fake *fake, const char *allowed, const char *local)
{
  g_autoptr (TmapMessage) update = fake_expect (fake, TMAP_MESSAGE_UPDATE);
  g_autofree char *all_allowed = join (update->update.map.downloads.allowed);
  g_autofree char *all_local = join (update->update.map.downloads.local);
  ck_assert_str_eq (all_allowed, allowed);
  ck_assert_str_eq (all_local, local);
}

START_TEST (test_a_window_follows_its_map_and_consent)
{
  g_autoptr (Fake) fake = new_with_window ();
  fake_type (fake, "\\tilemap allow %s", fake->last_id);
  expect_update (fake, "a.invalid:443", "");
  fake_receive (fake, "ann", FROM ("b.invalid"));
  tmap_assert_contains (fake->screen->str, "to download from b.invalid");
  expect_update (fake, "a.invalid:443", "");
  fake_type (fake, "\\tilemap untrust a.invalid");
  expect_update (fake, "", "");
  fake_tell (fake,
             (TmapMessage){ TMAP_MESSAGE_CONSENT, .map_id = fake->last_id, .consent = { "b.invalid:443", TRUE } });
  expect_update (fake, "b.invalid:443", "");
  fake_type (fake, "\\tilemap trust c.invalid");
  expect_update (fake, "c.invalid b.invalid:443", "c.invalid");

  fake_type (fake, "\\tilemap sheet %s terrain", fake->last_id);
  g_autoptr (TmapMessage) update = fake_expect (fake, TMAP_MESSAGE_UPDATE);
  g_autofree char *stand_ins = join (update->update.map.downloads.stand_ins);
  ck_assert_str_eq (stand_ins, "https://b.invalid/s.png builtin:terrain");

  fake_tell (fake, (TmapMessage){ TMAP_MESSAGE_CLOSED, .map_id = fake->last_id });
  fake_receive (fake, "ann", FROM ("a.invalid"));
  ck_assert_ptr_null (fake_take (fake));
}
END_TEST

static TmapMessage *
ask_price (Fake *fake, const char *tag)
{
  fake_tell (fake, (TmapMessage){ TMAP_MESSAGE_PRICE, 7, .price = { "net", "#maps", tag } });
  return fake_expect (fake, TMAP_MESSAGE_COST);
}

START_TEST (test_the_editor_learns_of_the_users_own_game_only)
{
  g_autoptr (Fake) fake = new_with_window ();
  fake_tell (fake, (TmapMessage){ TMAP_MESSAGE_POST, .post = { "net", "#maps", FAKE_BUILTIN ("Cave"), TRUE } });
  fake_wait (fake, 5000);
  g_autoptr (TmapMessage) own = ask_price (fake, FAKE_BUILTIN ("Cave"));
  tmap_assert_contains (own->cost.tag, "fog='all'");
  ck_assert (own->cost.is_covered);
  ck_assert_uint_eq (own->answers, 7);
  ck_assert_uint_eq (own->cost.line_bytes, 368);
  ck_assert_uint_eq (fake->sent->len, 1);

  fake_receive (fake, "bo", FAKE_BUILTIN ("Hall"));
  fake_receive (fake, "bo", "[table Hall #0.1] token Orc at a1 (move 1)");
  tmap_assert_contains (fake_type (fake, "\\tilemap tokens Hall"), "Orc");
  g_autoptr (TmapMessage) other = ask_price (fake, FAKE_BUILTIN ("Hall"));
  ck_assert_str_eq (other->cost.tag, FAKE_BUILTIN ("Hall"));
}
END_TEST

START_TEST (test_consent_once_is_for_one_map)
{
  g_autoptr (Fake) fake = new_with_window ();
  fake_tell (fake, (TmapMessage){ TMAP_MESSAGE_CONSENT, .map_id = fake->last_id, .consent.origin = "a.invalid:443" });
  expect_update (fake, "a.invalid:443", "");
  ck_assert_ptr_nonnull (strstr (fake_receive (fake, "bo", FROM ("a.invalid")), "\\tilemap allow"));
}
END_TEST

START_TEST (test_the_click_after_a_death_works)
{
  g_autoptr (Fake) fake = new_with_window ();
  if (_i == 0)
    tmap_assert_contains (fake_kill_viewer (fake), "the viewer stopped; no map is lost");
  else
    g_clear_pointer (&fake->viewer, tmap_link_free); /* and the client has not noticed yet */
  tmap_core_click (fake->core, FAKE_PLACE, fake->last_id);
  g_autoptr (TmapMessage) open = fake_expect (fake, TMAP_MESSAGE_OPEN);
  ck_assert_uint_eq (fake->n_starts, 2);
}
END_TEST

START_TEST (test_a_hung_viewer_is_ended_and_a_slow_one_is_not)
{
  g_autoptr (Fake) fake = new_with_window ();
  fake_type (fake, "\\tilemap save out.png");
  for (int i = 0; i < 10; i++)
    {
      ck_assert_str_eq (fake_wait (fake, 5000), "");
      fake_tell (fake, (TmapMessage){ TMAP_MESSAGE_DONE });
    }
  fake_wait (fake, 11000);
  tmap_assert_contains (fake->screen->str, "did not answer");
  tmap_assert_contains (fake->screen->str, "out.png may not have been saved");
  fake_type (fake, "\\tilemap view");
  ck_assert_uint_eq (fake->n_starts, 2);
}
END_TEST

START_TEST (test_strangers_cannot_keep_restarting_a_dying_viewer)
{
  g_autoptr (Fake) fake = fake_new ();
  for (char sender[] = "a"; *sender < 'k'; ++*sender)
    {
      fake_receive (fake, sender, FAKE_BUILTIN ("Yard"));
      fake_kill_viewer (fake);
    }
  ck_assert_uint_eq (fake->n_starts, 3);
  fake_type (fake, "\\tilemap view");
  ck_assert_uint_eq (fake->n_starts, 4);
}
END_TEST

static int
start_script (const char *body, GPid *pid)
{
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autofree char *path = g_build_filename (folder, "viewer", NULL);
  g_autofree char *script = g_strconcat ("#!/bin/sh\n", body, "\n", NULL);
  g_file_set_contents_full (path, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL);
  return tmap_child_start (path, pid, NULL);
}

START_TEST (test_the_child_inherits_nothing)
{
  int log_fd = dup2 (open (SRCDIR "/LICENSE", O_RDONLY), 7);
  signal (SIGPIPE, SIG_IGN);
  GPid pid = 0;
  int fd = start_script ("echo $1 $(readlink /proc/$$/fd/0 /proc/$$/fd/2 /proc/$$/fd/7) "
                         "$((0x$(sed -n 's/^SigIgn:.*\\(....\\)$/\\1/p' /proc/$$/status))) >&3; exec sleep 60",
                         &pid);
  char text[200] = { 0 };
  poll (&(struct pollfd){ fd, POLLIN }, 1, 60000);
  ck_assert_int_gt (read (fd, text, sizeof text - 1), 0);
  ck_assert_str_eq (text, "serve /dev/null /dev/null 0\n");
  ck_assert_int_eq (getsid (pid), pid);

  tmap_child_end (pid, fd);
  ck_assert (tmap_child_reap (pid, 60000));
  ck_assert (waitpid (pid, NULL, WNOHANG) < 0 && errno == ECHILD);
  close (log_fd);
}
END_TEST

START_TEST (test_a_missing_program_is_named)
{
  g_autoptr (GError) error = NULL;
  GPid pid = 0;
  ck_assert_int_lt (tmap_child_start ("/no/such/tilemap", &pid, &error), 0);
  tmap_assert_contains (error->message, "cannot start /no/such/tilemap");
}
END_TEST

TMAP_SUITE (core_viewer, tests)
{
  tcase_add_test (tests, test_a_window_follows_its_map_and_consent);
  tcase_add_test (tests, test_the_editor_learns_of_the_users_own_game_only);
  tcase_add_test (tests, test_consent_once_is_for_one_map);
  tcase_add_loop_test (tests, test_the_click_after_a_death_works, 0, 2);
  tcase_add_test (tests, test_a_hung_viewer_is_ended_and_a_slow_one_is_not);
  tcase_add_test (tests, test_strangers_cannot_keep_restarting_a_dying_viewer);
  tcase_add_test (tests, test_the_child_inherits_nothing);
  tcase_add_test (tests, test_a_missing_program_is_named);
}
