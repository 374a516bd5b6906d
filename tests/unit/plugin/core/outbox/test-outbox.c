/* The usual pace, against the servers' own rules; and echoes that come late. */
#include "plugin/core/commands/call.h"
#include "table/keep.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

#define STEP_MS 100

/* ircu's rule, in its whole seconds: it counts what is unread before it reads any, and looks at a client in debt every
 * 2 s. And InspIRCd's, without the lag that spares a flooder. The client pings and asks WHO every 30 s, as HexChat
 * does. */
typedef struct
{
  gint64 since_s, penalty_ms;
  GQueue unread; /* the lengths of lines */
  gsize n_unread, most_unread;
  gint64 most_penalty_ms;
  guint n_taken;
} Servers;

static void
run (Fake *fake, Servers *servers, int duration_ms)
{
  for (int step = 0; step < duration_ms / STEP_MS; step++)
    {
      for (; servers->n_taken < fake->sent->len; servers->n_taken++)
        {
          gsize length = strlen ("PRIVMSG #maps :\r\n") + strlen (fake->sent->pdata[servers->n_taken]);
          g_queue_push_tail (&servers->unread, GSIZE_TO_POINTER (length));
          servers->n_unread += length;
          servers->penalty_ms += 1000;
          servers->most_penalty_ms = MAX (servers->most_penalty_ms, servers->penalty_ms);
        }
      gint64 now_s = fake->now_ms / 1000;
      if (fake->now_ms % 30000 < STEP_MS)
        servers->since_s = MAX (servers->since_s, now_s) + 4;
      servers->most_unread = MAX (servers->most_unread, servers->n_unread);
      while (fake->now_ms % 2000 < STEP_MS && servers->unread.length > 0 && servers->since_s - now_s < 10)
        {
          gsize length = GPOINTER_TO_SIZE (g_queue_pop_head (&servers->unread));
          servers->n_unread -= length;
          servers->since_s = MAX (servers->since_s, now_s) + 2 + (gint64) length / 120;
        }
      servers->penalty_ms = MAX (servers->penalty_ms - STEP_MS, 0);
      fake_wait (fake, STEP_MS);
    }
}

static Fake *
start (void)
{
  Fake *fake = fake_new ();
  fake_type (fake, "\\tilemap set previews off");
  fake_type (fake, "\\tilemap set healing off");
  fake_type (fake, FAKE_BUILTIN ("Yard"));
  fake_wait (fake, 60000);
  g_ptr_array_set_size (fake->sent, 0);
  return fake;
}

/* Returns the estimate, in seconds. */
static int
post (Fake *fake, int side)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (side);
  g_autoptr (TmapTag) tag = tmap_tag_new ("Big", "builtin:dungeon", (TmapSize){ 16, 16 }, (TmapSize){ side, side }, 1);
  for (gsize i = 0; i < tmap_tag_count_cells (tag); i++)
    tag->cells[i] = g_rand_int_range (random, 0, 256);
  g_autofree char *text = tmap_tag_write (tag, NULL, NULL);
  g_string_truncate (fake->screen, 0);
  ck_assert (tmap_posting_take_post (tmap_core_get_rooms (fake->core)->posting,
                                     &(TmapMessage){ TMAP_MESSAGE_POST, .post = { "net", "#maps", text } }, NULL));
  const char *about = strstr (fake->screen->str, "about ");
  int seconds = about != NULL ? (int) g_ascii_strtoll (about + strlen ("about "), NULL, 10) : 0;
  tmap_core_on_timer (fake->core);
  return seconds;
}

START_TEST (test_seven_moves_go_at_once_even_after_a_post)
{
  g_autoptr (Fake) fake = start ();
  if (_i == 1)
    {
      post (fake, 40);
      while (!tmap_outbox_is_idle (tmap_core_get_rooms (fake->core)->outbox))
        fake_wait (fake, STEP_MS);
      fake_wait (fake, 1000);
    }
  guint n_before = fake->sent->len;
  for (int i = 1; i <= 7; i++)
    fake_type (fake, "\\tilemap token Yard Goblin %d a1", i);
  ck_assert_uint_eq (fake->sent->len, n_before + 7);
}
END_TEST

START_TEST (test_no_mixture_of_posts_moves_and_talk_floods_a_server)
{
  g_autoptr (Fake) fake = start ();
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  Servers servers = { .since_s = fake->now_ms / 1000 + 10 }; /* it has just joined */
  for (int turn = 0; turn < 8; turn++)
    {
      if (g_rand_boolean (random))
        post (fake, g_rand_int_range (random, 10, 100));
      for (int n = g_rand_int_range (random, 0, 20); n > 0; n--)
        fake_type (fake, "\\tilemap token Yard %0*d a1", g_rand_int_range (random, 1, 31), turn * 20 + n);
      run (fake, &servers, g_rand_int_range (random, 5000, 60000));
      fake_type (fake, "and the goblins close in from both sides of the yard");
    }
  run (fake, &servers, 30 * 60000);
  ck_assert (tmap_outbox_is_idle (tmap_core_get_rooms (fake->core)->outbox));
  ck_assert_uint_gt (servers.n_taken, 50);
  ck_assert_uint_le (servers.most_unread, 1024);
  ck_assert_int_lt (servers.most_penalty_ms, 10000);
}
END_TEST

static int
get_irssis_gap (gpointer client, TmapPlace place, gsize n_bytes)
{
  return (2 + (int) n_bytes / 100) * 1000;
}

START_TEST (test_the_estimate_is_true)
{
  g_autoptr (Fake) fake = start ();
  fake->host.get_gap_ms = _i % 2 == 1 ? get_irssis_gap : NULL;
  fake_type (fake, "\\tilemap set post-delay %s", _i < 2 ? "auto" : "1000");
  gint64 start_ms = fake->now_ms;
  int estimate_s = post (fake, 44);
  while (!tmap_outbox_is_idle (tmap_core_get_rooms (fake->core)->outbox))
    fake_wait (fake, STEP_MS);
  static const int seconds[] = { 30, 35, 7, 35 };
  ck_assert_uint_eq (fake->sent->len, 8);
  ck_assert_int_eq (estimate_s, seconds[_i]);
  ck_assert_int_eq ((fake->now_ms - start_ms + 999) / 1000, estimate_s);
}
END_TEST

static guint
count_tokens_in_window (Fake *fake)
{
  g_autoptr (TmapMessage) last = NULL;
  for (TmapMessage *next = NULL; (next = fake_take (fake)) != NULL; last = next)
    tmap_message_free (last);
  ck_assert (last != NULL);
  const TmapChatMap *map = &last->update.map;
  g_autoptr (TmapTable) table = map->table != NULL ? tmap_table_decode (map->tag, map->table, NULL) : NULL;
  return table != NULL ? tmap_table_count_shown (table) : 0;
}

START_TEST (test_the_window_shows_queued_moves_until_they_are_cancelled)
{
  g_autoptr (Fake) fake = start ();
  fake_type (fake, "\\tilemap set post-delay 2000");
  fake_type (fake, "\\tilemap view");
  for (int i = 1; i <= 3; i++)
    fake_type (fake, "\\tilemap token Goblin %d a1", i);
  ck_assert_uint_eq (fake->sent->len, 1);
  ck_assert_uint_eq (count_tokens_in_window (fake), 3);
  fake_type (fake, "\\tilemap cancel");
  ck_assert_uint_eq (count_tokens_in_window (fake), 1);
}
END_TEST

START_TEST (test_a_late_echo_loses_no_reveal)
{
  g_autoptr (Fake) fake = start ();
  fake_type (fake, "\\tilemap hide all");
  fake->delays_echo = TRUE;
  static const char *const cells[] = { "a1", "b1", "a2" };
  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    fake_type (fake, "\\tilemap reveal %s", cells[i]);
  tmap_assert_contains ((const char *) fake->sent->pdata[3], "reveal a2 (step 4)");
  /* They come; or never do; or the plugin is unloaded first. */
  for (guint i = 1; _i == 0 && i < fake->sent->len; i++)
    fake_receive (fake, fake->nick, fake->sent->pdata[i]);
  if (_i == 2)
    fake_reload (fake);
  fake_wait (fake, 60000);
  fake_type (fake, "\\tilemap reveal all");
  tmap_assert_contains ((const char *) fake->sent->pdata[4], "reveal b2 (step 5)");
}
END_TEST

TMAP_SUITE (outbox, tests)
{
  tcase_add_loop_test (tests, test_seven_moves_go_at_once_even_after_a_post, 0, 2);
  tcase_add_loop_test (tests, test_no_mixture_of_posts_moves_and_talk_floods_a_server, 0, 6);
  tcase_add_loop_test (tests, test_the_estimate_is_true, 0, 4);
  tcase_add_test (tests, test_the_window_shows_queued_moves_until_they_are_cancelled);
  tcase_add_loop_test (tests, test_a_late_echo_loses_no_reveal, 0, 3);
}
