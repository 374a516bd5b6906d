#include "map/map.h"
#include "map/survey.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

#define URL "https://a.invalid/inn.dd2vtt"

/* Two rooms of 3x4 cells, with a door between c2 and d2. */
static TmapMessage
make_answer (GBytes **survey)
{
  static const TmapWall walls[] = { { { 3, 0 }, { 3, 1 } },
                                    { { 3, 1 }, { 3, 2 }, TMAP_WALL_DOOR },
                                    { { 3, 2 }, { 3, 4 } } };
  g_autoptr (TmapMap) map = tmap_map_new ("uvtt");
  map->grid = (TmapGrid){ .cells = { 0, 0, 6, 4 }, .tile_px = { 8, 8 } };
  map->walls = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (TmapWall)), walls, G_N_ELEMENTS (walls));
  *survey = tmap_survey_pack (map, TRUE);
  return (TmapMessage){ TMAP_MESSAGE_PICTURE, .picture = { .survey = *survey } };
}

/* Passes over requests for previews. */
static TmapMessage *
take_survey_request (Fake *fake)
{
  for (TmapMessage *message; (message = fake_take (fake)) != NULL; tmap_message_free (message))
    if (message->kind == TMAP_MESSAGE_PREVIEW && message->preview.with_site)
      return message;
  return NULL;
}

static GString *shown;

static Fake *
sit_down (void)
{
  Fake *fake = fake_new ();
  fake_type (fake, "\\tilemap set healing off");
  shown = g_string_new (NULL);
  return fake;
}

/* Returns the line that was sent last. A viewer that is silent for much longer would be taken for hung. */
static const char *
play (Fake *fake, const char *command)
{
  g_string_append (shown, fake_type (fake, "\\tilemap %s", command));
  g_string_append (shown, fake_wait (fake, 2000));
  return fake->sent->pdata[fake->sent->len - 1];
}

static guint
count_shown (const char *text)
{
  g_auto (GStrv) parts = g_strsplit (shown->str, text, -1);
  return g_strv_length (parts) - 1;
}

START_TEST (test_the_owner_is_told_once_what_the_fog_is_worth)
{
  g_autoptr (Fake) fake = sit_down ();
  play (fake, _i == 0 ? "post " URL " --fog" : "post " URL);
  if (_i == 1)
    play (fake, "hide all");
  tmap_assert_contains (play (fake, "reveal a1:b2"), "reveal a1:b2");
  play (fake, "hide a1");
  tmap_assert_contains (play (fake, "sync"), " veil='");
  tmap_assert_contains (play (fake, "post " URL), " veil='");
  ck_assert_uint_eq (count_shown ("only covers the screen"), 1);
}
END_TEST

START_TEST (test_plays_wait_in_order_for_one_survey)
{
  g_autoptr (Fake) fake = sit_down ();
  play (fake, "post " URL " --fog");
  play (fake, "reveal room a1");
  play (fake, "token Ann b2");
  ck_assert_uint_eq (fake->sent->len, 1);
  g_autoptr (TmapMessage) request = take_survey_request (fake);
  g_autoptr (GBytes) survey = NULL;
  fake_reply (fake, request, make_answer (&survey));
  fake_wait (fake, 10000);
  tmap_assert_contains ((const char *) fake->sent->pdata[1], "reveal a1:c4");
  tmap_assert_contains ((const char *) fake->sent->pdata[2], "token Ann at b2");

  tmap_assert_contains (play (fake, "open c2"), "door d2: open");
  tmap_assert_contains (play (fake, "reveal from Ann"), "reveal d");
  tmap_assert_contains (fake_type (fake, "\\tilemap open a4"), "no door");
  tmap_assert_contains (fake_type (fake, "\\tilemap token Ann g1"), "off the map");
  ck_assert_ptr_null (take_survey_request (fake));

  play (fake, "post " URL " --fog");
  tmap_assert_contains (play (fake, "restore"), "reveal a1:");
}
END_TEST

START_TEST (test_a_door_is_opened_by_the_name_of_either_side)
{
  g_autoptr (Fake) fake = sit_down ();
  play (fake, "post " URL " --fog");
  play (fake, "open d2");
  g_autoptr (TmapMessage) request = take_survey_request (fake);
  g_autoptr (GBytes) survey = NULL;
  tmap_assert_contains (fake_reply (fake, request, make_answer (&survey)), "d2 is under fog");
  play (fake, "reveal c2");
  tmap_assert_contains (play (fake, "open d2"), "door d2: open");
}
END_TEST

START_TEST (test_without_consent_only_what_needs_the_walls_is_dropped)
{
  g_autoptr (Fake) fake = sit_down ();
  play (fake, "post " URL " --fog");
  play (fake, "reveal room a1");
  play (fake, "token Ann b2");
  g_autoptr (TmapMessage) request = take_survey_request (fake);
  TmapMessage refusal = { TMAP_MESSAGE_FAILED, .failed = { TMAP_FAILURE_NEEDS_CONSENT, "", "a.invalid:443" } };
  tmap_assert_contains (fake_reply (fake, request, refusal), "\\tilemap allow");
  fake_wait (fake, 10000);
  ck_assert_uint_eq (fake->sent->len, 2);
  tmap_assert_contains ((const char *) fake->sent->pdata[1], "token Ann at b2");
  /* One that still waits is dropped at unloading. */
  play (fake, "open c2");
  ck_assert_uint_eq (fake->sent->len, 2);
}
END_TEST

START_TEST (test_a_picture_needs_a_grid_for_tokens)
{
  g_autoptr (Fake) fake = sit_down ();
  play (fake, "post https://a.invalid/Crypt.JPG?size=large");
  tmap_assert_contains (shown->str, "has no grid");
  tmap_assert_contains (fake_type (fake, "\\tilemap token Ann b2"), "--grid 70");
  play (fake, "post https://a.invalid/Crypt.JPG?size=large --grid 70");
  tmap_assert_contains (play (fake, "token Ann b2"), "token Ann at b2");
  play (fake, "post https://a.invalid/Cave [20x14].jpg --fog");
  tmap_assert_contains (play (fake, "token Bob b2"), "token Bob at b2");
  ck_assert_uint_eq (count_shown ("has no grid"), 1);
}
END_TEST

TMAP_SUITE (core_links, tests)
{
  tcase_add_loop_test (tests, test_the_owner_is_told_once_what_the_fog_is_worth, 0, 2);
  tcase_add_test (tests, test_plays_wait_in_order_for_one_survey);
  tcase_add_test (tests, test_a_door_is_opened_by_the_name_of_either_side);
  tcase_add_test (tests, test_without_consent_only_what_needs_the_walls_is_dropped);
  tcase_add_test (tests, test_a_picture_needs_a_grid_for_tokens);
}
