#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

static const struct
{
  TmapDisplay display;
  TmapSize room_px, fill_px; /* the latter for an image */
  const char *setting;
} rooms[] = {
  { { TMAP_PICTURE_BLOCKS_256 }, { 60, 24 } },
  { { TMAP_PICTURE_BLOCKS_RGB, 30, 10 }, { 30, 16 } },
  { { TMAP_PICTURE_BLOCKS_RGB, .max_rows = 5 }, { 60, 10 } },
  { { .shows_images = TRUE, .max_rows = 5 }, { 960, 576 }, { 512, 256 } },
  { { .shows_images = TRUE }, { 960, 192 }, { 512, 192 }, "preview-rows 12" },
  { { .shows_images = TRUE, .columns = 50, .rows = 22, .character_px = { 10, 20 } }, { 500, 400 }, { 500, 320 } },
};

START_TEST (test_a_preview_fits_the_room)
{
  g_autoptr (Fake) fake = fake_new ();
  fake->display = rooms[_i].display;
  if (rooms[_i].setting != NULL)
    fake_type (fake, "\\tilemap set %s", rooms[_i].setting);
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  g_autoptr (TmapMessage) request = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  ck_assert_int_eq (request->preview.room_px.width, rooms[_i].room_px.width);
  ck_assert_int_eq (request->preview.room_px.height, rooms[_i].room_px.height);
  ck_assert_int_eq (request->preview.png, fake->display.shows_images);
  ck_assert (!request->preview.png || tmap_size_equal (request->preview.fill_px, rooms[_i].fill_px));
  fake_draw (fake, request);
  ck_assert_uint_eq (fake->n_pictures, 1);
}
END_TEST

START_TEST (test_each_host_waits_for_consent)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", "<tilemap src='https://a.invalid/m.tmx'/>");
  ck_assert_uint_eq (fake->n_starts, 0);
  fake_type (fake, "\\tilemap allow %s", fake->last_id);
  g_autoptr (TmapMessage) first = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  fake_reply (fake, first,
              (TmapMessage){ TMAP_MESSAGE_FAILED, .failed = { TMAP_FAILURE_NEEDS_CONSENT, .origin = "b.invalid:80" } });
  tmap_assert_contains (fake->screen->str, "download from b.invalid");
  ck_assert_ptr_null (fake_take (fake));

  fake_type (fake, "\\tilemap allow %s", fake->last_id);
  g_autoptr (TmapMessage) second = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  ck_assert (g_strv_contains (second->preview.map.downloads.allowed, "b.invalid:80"));
  fake_reply (fake, second,
              (TmapMessage){ TMAP_MESSAGE_FAILED, .failed = { TMAP_FAILURE_NEEDS_TRUST, .origin = "b.invalid:80" } });
  tmap_assert_contains (fake->screen->str, "\\tilemap trust b.invalid");

  fake_type (fake, "\\tilemap trust b.invalid");
  ck_assert_uint_eq (fake_draw_all (fake), 1);
  ck_assert (g_pattern_match_simple ("tilemap: [map *] from ann\n(picture ???? 24x12)\n", fake->screen->str));
}
END_TEST

START_TEST (test_a_repost_cannot_switch_the_host_under_an_answer)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", FAKE_TAG ("Yard", "http://a.invalid/1.png", "0123"));
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  fake_draw_all (fake);
  fake_receive (fake, "ann", FAKE_TAG ("Yard", "http://b.invalid/1.png", "0123"));
  fake_receive (fake, "ann", FAKE_TAG ("Yard", "http://b.invalid/2.png", "0123"));
  g_autofree char *id = g_strdup (fake->last_id);
  tmap_assert_contains (fake_type (fake, "\\tilemap allow %s", id), "now needs b.invalid, not a.invalid");
  ck_assert_ptr_null (fake_take (fake));

  fake_type (fake, "\\tilemap allow %s", id);
  g_autoptr (TmapMessage) preview = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  ck_assert (g_strv_equal (preview->preview.map.downloads.allowed, (const char *[]){ "b.invalid:80", NULL }));
}
END_TEST

START_TEST (test_one_senders_slow_maps_keep_nobody_else_waiting)
{
  g_autoptr (Fake) fake = fake_new ();
  for (int i = 0; i < 20; i++)
    {
      g_autofree char *tag = g_strdup_printf (FAKE_BUILTIN ("Slow %d"), i);
      fake_receive (fake, "bob", tag);
    }
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  static const char *const asked[] = { "Slow 0", "Slow 1", "Yard" };
  for (gsize i = 0; i < G_N_ELEMENTS (asked); i++)
    {
      g_autoptr (TmapMessage) preview = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
      ck_assert_str_eq (preview->preview.map.name, asked[i]);
    }
  ck_assert_ptr_null (fake_take (fake));
}
END_TEST

START_TEST (test_a_stale_picture_is_dropped_and_a_failure_told_once)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  g_autoptr (TmapMessage) stale = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  fake_receive (fake, "ann", "<tilemap name='Yard'>4567</tilemap>");
  ck_assert_str_eq (fake_draw (fake, stale), "");
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (TmapMessage) fresh = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
      tmap_assert_contains (fresh->preview.map.tag, "4567");
      fake_reply (fake, fresh, (TmapMessage){ TMAP_MESSAGE_FAILED, .failed.reason = "404" });
      ck_assert ((strstr (fake->screen->str, "has no preview: 404") != NULL) == (i == 0));
      fake_receive (fake, "ann", "<tilemap name='Yard'>4567</tilemap>");
    }
}
END_TEST

START_TEST (test_trusting_a_host_leaves_other_failures_alone)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap trust a.invalid");
  fake_receive (fake, "ann", FAKE_TAG ("Gone", "http://a.invalid/1.png", "0123"));
  g_autofree char *id = g_strdup (fake->last_id);
  const TmapMessage failure = { TMAP_MESSAGE_FAILED, .failed.reason = "404" };
  g_autoptr (TmapMessage) first = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  fake_reply (fake, first, failure);

  fake_type (fake, "\\tilemap trust b.invalid");
  ck_assert_ptr_null (fake_take (fake));

  fake_type (fake, "\\tilemap allow %s", id);
  g_autoptr (TmapMessage) second = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  tmap_assert_contains (fake_reply (fake, second, failure), "has no preview: 404");
}
END_TEST

START_TEST (test_updates_replace_or_are_rationed)
{
  g_autoptr (Fake) fake = fake_new ();
  fake->display.replaces = _i;
  for (int i = 0; i < 20; i++)
    {
      fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
      fake_draw_all (fake);
    }
  ck_assert_uint_eq (fake->n_pictures, _i ? 20 : 5);
  ck_assert ((strstr (fake->screen->str, "(replaced") != NULL) == _i);
}
END_TEST

static void
post_new_maps (Fake *fake, const char *sender, int first, int n_maps)
{
  for (int i = first; i < first + n_maps; i++)
    {
      g_autofree char *tag = g_strdup_printf (FAKE_BUILTIN ("%d"), i);
      fake_receive (fake, sender, tag);
    }
}

START_TEST (test_a_flood_spares_each_senders_first_five)
{
  g_autoptr (Fake) fake = fake_new ();
  post_new_maps (fake, "flood", 0, 50);
  ck_assert_uint_eq (fake_draw_all (fake), 9);
  post_new_maps (fake, "ann", 0, 6);
  ck_assert_uint_eq (fake_draw_all (fake), 5);
  fake_type (fake, "\\test tilemap1");
  ck_assert_uint_ge (fake_draw_all (fake), 1);
  fake_wait (fake, 60000);
  post_new_maps (fake, "flood", 50, 5);
  ck_assert_uint_eq (fake_draw_all (fake), 5);
}
END_TEST

START_TEST (test_picture_under_another_map_says_whose_it_is)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", FAKE_BUILTIN ("Alone"));
  g_autoptr (TmapMessage) alone = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  ck_assert_ptr_null (strstr (fake_draw (fake, alone), "picture of"));

  fake_receive (fake, "ann", FAKE_BUILTIN ("First"));
  g_autofree char *caption = g_strdup_printf ("picture of %s:", fake->last_id);
  g_autoptr (TmapMessage) first = fake_expect (fake, TMAP_MESSAGE_PREVIEW);
  fake_receive (fake, "bob", FAKE_BUILTIN ("Second"));
  const char *shown = fake_draw (fake, first);
  tmap_assert_contains (shown, caption);
}
END_TEST

START_TEST (test_with_previews_off_a_map_starts_the_viewer_only_for_a_display)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap set previews off");
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  ck_assert_uint_eq (fake->n_starts, 0);
  g_setenv ("DISPLAY", "anywhere", TRUE);
  fake_receive (fake, "ann", FAKE_BUILTIN ("Pond"));
  g_unsetenv ("DISPLAY");
  ck_assert_uint_eq (fake->n_starts, 1);
  ck_assert_ptr_null (fake_take (fake));
}
END_TEST

START_TEST (test_with_no_display_view_shows_a_large_preview)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap set previews off");
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  fake_type (fake, "\\tilemap view");
  g_autoptr (TmapMessage) open = fake_expect (fake, TMAP_MESSAGE_OPEN);
  fake_reply (fake, open, tmap_message_fail (TMAP_FAILURE_NO_DISPLAY, "no display"));
  ck_assert_uint_eq (fake_draw_all (fake), 1);
  tmap_assert_contains (fake->screen->str, " 76x38)");
}
END_TEST

static const struct
{
  const char *style;
  TmapDisplay display;
  gboolean is_image, is_plan;
  const char *said;
} styles[] = {
  { "auto", { .shows_images = TRUE }, TRUE, FALSE, "previews are pictures\n" },
  { "auto", { .may_force = TRUE, .advice = "get kitty" }, FALSE, TRUE, "previews are plans; get kitty" },
  { "picture", { .may_force = TRUE }, TRUE, FALSE, "previews are pictures; if they show as boxes" },
  { "picture", { .advice = "leave screen" }, FALSE, TRUE, "previews are plans; leave screen" },
  { "Plan",
    { .shows_images = TRUE },
    FALSE,
    TRUE,
    "previews are plans; \\tilemap set preview-style auto gives pictures" },
  { "blocks", { 0 }, FALSE, FALSE, "previews are blocks; \\tilemap set preview-style auto gives plans" },
};

START_TEST (test_style)
{
  g_autoptr (Fake) fake = fake_new ();
  fake->display = styles[_i].display;
  g_autofree char *command = g_strconcat ("\\tilemap set preview-style ", styles[_i].style, NULL);
  tmap_assert_contains (fake_type (fake, "%s", command), styles[_i].said);
  tmap_assert_contains (fake_type (fake, "\\tilemap"), styles[_i].said);
  tmap_assert_contains (fake_type (fake, "\\tilemap set preview-style plans"), "expected one of auto, picture, plan");
  fake_receive (fake, "ann", "<tilemap name='A' tiles='builtin:dungeon' mapSize='2,1' enc='hex_4'>01</tilemap>");
  g_autoptr (TmapMessage) request = fake_take (fake);
  ck_assert_int_eq (request->preview.png, styles[_i].is_image);
  ck_assert_int_eq (request->preview.plan_room.height > 0, styles[_i].is_plan);
}
END_TEST

START_TEST (test_a_plan_holds_only_letters)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", "<tilemap name='A' tiles='builtin:dungeon' mapSize='2,1' enc='hex_4'>01</tilemap>");
  g_autoptr (TmapMessage) request = fake_take (fake);
  g_autoptr (GBytes) blocks =
      g_bytes_new ((TmapBlock[]){ { 'a' }, { _i == 0 ? 'b' : '\033' } }, 2 * sizeof (TmapBlock));
  TmapMessage reply = { TMAP_MESSAGE_PICTURE, .picture = { blocks, { 2, 1 }, .is_plan = TRUE } };
  tmap_assert_contains (fake_reply (fake, request, reply), _i == 0 ? " 2x1)" : "damaged");
}
END_TEST

TMAP_SUITE (core_previews, tests)
{
  tcase_add_loop_test (tests, test_a_preview_fits_the_room, 0, G_N_ELEMENTS (rooms));
  tcase_add_test (tests, test_each_host_waits_for_consent);
  tcase_add_test (tests, test_a_repost_cannot_switch_the_host_under_an_answer);
  tcase_add_test (tests, test_one_senders_slow_maps_keep_nobody_else_waiting);
  tcase_add_test (tests, test_a_stale_picture_is_dropped_and_a_failure_told_once);
  tcase_add_test (tests, test_trusting_a_host_leaves_other_failures_alone);
  tcase_add_loop_test (tests, test_updates_replace_or_are_rationed, 0, 2);
  tcase_add_test (tests, test_a_flood_spares_each_senders_first_five);
  tcase_add_test (tests, test_picture_under_another_map_says_whose_it_is);
  tcase_add_test (tests, test_with_previews_off_a_map_starts_the_viewer_only_for_a_display);
  tcase_add_test (tests, test_with_no_display_view_shows_a_large_preview);
  tcase_add_loop_test (tests, test_style, 0, G_N_ELEMENTS (styles));
  tcase_add_loop_test (tests, test_a_plan_holds_only_letters, 0, 2);
}
