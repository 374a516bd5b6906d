#include "map/options.h"
#include "map/tag/tag.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

/* Noise, so that it does not compress: 60x60 is 14 lines. */
static char *
make_tag (const char *tiles, int side)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (TmapTag) tag = tmap_tag_new ("Big cave", tiles, (TmapSize){ 16, 16 }, (TmapSize){ side, side }, 1);
  for (gsize i = 0; i < tmap_tag_count_cells (tag); i++)
    tag->cells[i] = g_rand_int_range (rand, 0, 256);
  return tmap_tag_write (tag, NULL, NULL);
}

static const char *
post_file (Fake *fake, const char *options, const char *tiles, int side)
{
  fake_type (fake, "\\tilemap set previews off");
  fake_type (fake, "\\tilemap set post-delay 2000");
  fake_type (fake, "\\tilemap post /maps/big cave.txt %s", options);
  g_autoptr (TmapMessage) compose = fake_expect (fake, TMAP_MESSAGE_COMPOSE);
  ck_assert_str_eq (compose->compose.path, "/maps/big cave.txt");
  const char *chosen = tmap_options_get (compose->compose.options, "tiles");
  g_autofree char *tag = make_tag (chosen != NULL ? chosen : tiles, side);
  return fake_reply (fake, compose, (TmapMessage){ TMAP_MESSAGE_COMPOSED, .composed = { tag, TRUE } });
}

START_TEST (test_a_long_post_is_confirmed_paced_and_seen_as_one_label)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap off");
  post_file (fake, "", "builtin:dungeon", 60);
  tmap_assert_contains (fake->screen->str, "14 lines and will take about 26 s");
  fake_wait (fake, 60000);
  ck_assert_uint_eq (fake->sent->len, 0);

  fake_type (fake, "\\tilemap confirm");
  ck_assert_uint_eq (fake->sent->len, 1);
  fake_wait (fake, 10000);
  ck_assert_str_eq (fake->screen->str, "tilemap: posting 'Big cave': 6 of 14 lines sent, about 16 s left\n");
  fake_wait (fake, 16000);
  ck_assert (g_pattern_match_simple ("tilemap: posting *left\n[map ????: Big cave 60x60*]\n", fake->screen->str));
  ck_assert_uint_eq (fake->sent->len, 14);
  for (guint i = 0; i < fake->sent->len; i++)
    ck_assert_uint_le (strlen (fake->sent->pdata[i]), 368);
}
END_TEST

START_TEST (test_a_stopped_post_says_what_was_not_sent)
{
  g_autoptr (Fake) fake = fake_new ();
  post_file (fake, "", "builtin:dungeon", 60);
  fake_type (fake, "\\tilemap confirm");
  fake_wait (fake, 4000);
  if (_i == 0)
    fake_type (fake, "\\tilemap cancel");
  else if (_i == 1)
    fake_reload (fake);
  else
    {
      fake->nick = NULL;
      fake_wait (fake, 2000);
    }
  tmap_assert_contains (fake->screen->str, "11 of the 14 lines of 'Big cave' were not sent to #maps");
  ck_assert_ptr_null (strstr (fake->screen->str, "<tilemap"));
  ck_assert_str_eq (fake_wait (fake, 60000), "");
  ck_assert_uint_eq (fake->sent->len, 3);
}
END_TEST

START_TEST (test_options)
{
  g_autoptr (Fake) fake = fake_new ();
  post_file (fake, "--name The pit --tiles space --enc=hex_8", NULL, 2);
  ck_assert (
      g_pattern_match_simple ("<tilemap name='The pit' tiles='builtin:space' *enc='hex_8'*", fake->sent->pdata[0]));
}
END_TEST

START_TEST (test_a_local_path_is_never_sent)
{
  g_autoptr (Fake) fake = fake_new ();
  post_file (fake, "", "art/sheet.png", 2);
  tmap_assert_contains (fake->screen->str, "--tiles URL");
  g_autofree char *tag = make_tag ("/home/me/sheet.png", 2);
  fake_tell (fake, (TmapMessage){ TMAP_MESSAGE_POST, 7, .post = { "net", "#maps", tag } });
  g_autoptr (TmapMessage) reply = fake_expect (fake, TMAP_MESSAGE_FAILED);
  ck_assert_uint_eq (fake->sent->len, 0);
}
END_TEST

START_TEST (test_a_url_is_posted_as_a_link)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap post https://a.invalid/it's.tmx?a=1&b=2");
  ck_assert_uint_eq (fake->n_starts, 0);
  const char *line = fake->sent->pdata[0];
  g_autoptr (TmapTag) tag = tmap_tag_parse (line, strlen (line), NULL, NULL, NULL);
  ck_assert_str_eq (tag->src, "https://a.invalid/it's.tmx?a=1&b=2");
  fake_type (fake, "\\tilemap post https://me:secret@a.invalid/m.tmx");
  fake_wait (fake, 10000);
  ck_assert_uint_eq (fake->sent->len, 1);
}
END_TEST

START_TEST (test_a_link_takes_resources_and_a_width)
{
  g_autoptr (Fake) fake = fake_new ();
  tmap_assert_contains (fake_type (fake, "\\tilemap post https://a.invalid/m --resources ~/r.json"), "local file");
  tmap_assert_contains (fake_type (fake, "\\tilemap post world.dat --bare-width 4"), "not for a file");
  fake_type (fake, "\\tilemap post https://a.invalid/m --resources https://b.invalid/r --bare-width 4");
  ck_assert_uint_eq (fake->sent->len, 1);
  ck_assert_str_eq (fake->sent->pdata[0],
                    "<tilemap name='m' src='https://a.invalid/m' defs='https://b.invalid/r' mapSize='4,1'/>");
}
END_TEST

START_TEST (test_a_link_takes_a_grid_and_a_level)
{
  g_autoptr (Fake) fake = fake_new ();
  tmap_assert_contains (fake_type (fake, "\\tilemap post https://a.invalid/c.png --grid big"), "such as 70");
  fake_type (fake, "\\tilemap post https://a.invalid/c.png --grid-offset=3,4 --grid 70");
  fake_type (fake, "\\tilemap post https://a.invalid/w.ldtk --level Great hall --name Hall");
  fake_wait (fake, 10000);
  ck_assert_uint_eq (fake->sent->len, 2);
  ck_assert_str_eq (fake->sent->pdata[0],
                    "<tilemap name='c' src='https://a.invalid/c.png' grid='70' gridOffset='3,4'/>");
  ck_assert_str_eq (fake->sent->pdata[1], "<tilemap name='Hall' src='https://a.invalid/w.ldtk' level='Great hall'/>");
}
END_TEST

START_TEST (test_the_editors_post_needs_no_confirmation)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap set post-delay 2000");
  fake_type (fake, "\\tilemap new Big cave");
  g_autoptr (TmapMessage) edit = fake_expect (fake, TMAP_MESSAGE_EDIT);
  ck_assert_str_eq (edit->edit.name, "Big cave");
  fake_reply (fake, edit, (TmapMessage){ 0 });
  g_autofree char *tag = make_tag ("builtin:dungeon", 60);
  fake_tell (fake, (TmapMessage){ TMAP_MESSAGE_POST, 7, .post = { edit->edit.network, edit->edit.channel, tag } });
  g_autoptr (TmapMessage) reply = fake_expect (fake, TMAP_MESSAGE_DONE);
  ck_assert_uint_eq (reply->answers, 7);
  fake_wait (fake, 26000);
  ck_assert_uint_eq (fake->sent->len, 14);
}
END_TEST

TMAP_SUITE (core_posting, tests)
{
  tcase_add_test (tests, test_a_long_post_is_confirmed_paced_and_seen_as_one_label);
  tcase_add_loop_test (tests, test_a_stopped_post_says_what_was_not_sent, 0, 3);
  tcase_add_test (tests, test_options);
  tcase_add_test (tests, test_a_local_path_is_never_sent);
  tcase_add_test (tests, test_a_url_is_posted_as_a_link);
  tcase_add_test (tests, test_a_link_takes_resources_and_a_width);
  tcase_add_test (tests, test_a_link_takes_a_grid_and_a_level);
  tcase_add_test (tests, test_the_editors_post_needs_no_confirmation);
}
