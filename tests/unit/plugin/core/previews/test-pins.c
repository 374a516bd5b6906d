/* Pins, and pictures that are changed or drawn again where they stand. */
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

/* What the pictures have added to the screen since the last draw() or move(). */
static GString *drawn;

static void
draw_more (Fake *fake)
{
  for (TmapMessage *request; (request = fake_take (fake)) != NULL; tmap_message_free (request))
    g_string_append (drawn, fake_draw (fake, request));
}

static const char *
draw (Fake *fake)
{
  drawn = g_string_truncate (drawn != NULL ? drawn : g_string_new (NULL), 0);
  draw_more (fake);
  return drawn->str;
}

static void
move (Fake *fake, int n_moves)
{
  draw (fake);
  for (int i = 0; i < n_moves; i++)
    {
      fake_type (fake, "\\tilemap token Orc %s", i % 2 == 0 ? "a1" : "b2");
      draw_more (fake);
      fake_wait (fake, 5000);
    }
}

static Fake *
start_with_a_map (TmapDisplay display)
{
  Fake *fake = fake_new ();
  fake->display = display;
  fake_receive (fake, "ann", FAKE_BUILTIN ("Old yard"));
  draw (fake);
  return fake;
}

static guint
count (const char *part)
{
  g_auto (GStrv) pieces = g_strsplit (drawn->str, part, -1);
  return MAX (g_strv_length (pieces), 1) - 1;
}

START_TEST (test_a_pin_follows_its_map_which_adds_no_pictures)
{
  g_autoptr (Fake) fake = start_with_a_map ((TmapDisplay){ TMAP_PICTURE_BLOCKS_256, 80, 42 });
  tmap_assert_contains (fake_type (fake, "\\tilemap pin old YARD"), "Old yard 2x2] is pinned");
  tmap_assert_contains (draw (fake), ": Old yard 2x2] 40x20)");
  move (fake, 4);
  fake_receive (fake, "ann", FAKE_TAG ("Old yard", "builtin:terrain", "3210"));
  draw_more (fake);
  ck_assert_uint_eq (count ("(pin "), 5);
  ck_assert_uint_eq (fake->n_pictures, 1);

  fake_receive (fake, "bob", FAKE_BUILTIN ("Other"));
  ck_assert (g_str_has_prefix (draw (fake), "(picture "));
  ck_assert_str_eq (fake_type (fake, "\\tilemap pin OFF"), "(no pin)\n");
  tmap_assert_contains (fake_type (fake, "\\tilemap pin off"), "no map is pinned");
  fake_receive (fake, "ann", FAKE_BUILTIN ("Old yard"));
  ck_assert (g_str_has_prefix (draw (fake), "(picture "));
}
END_TEST

START_TEST (test_moves_change_an_image_where_it_stands)
{
  g_autoptr (Fake) fake = start_with_a_map ((TmapDisplay){ .shows_images = TRUE });
  move (fake, 8);
  ck_assert_uint_eq (count ("(replaced "), 8);
  fake_type (fake, "\\tilemap pin");
  move (fake, 2);
  ck_assert_uint_eq (count ("(replaced at most "), 2);
  ck_assert_uint_eq (count ("(picture "), 0);
}
END_TEST

START_TEST (test_a_pin_fits_its_room_whatever_the_settings)
{
  g_autoptr (Fake) fake = fake_new ();
  fake->display = (TmapDisplay){ .pins_images = TRUE, .character_px = { 10, 20 }, .pin_room = { 30, 9 } };
  tmap_assert_contains (fake_type (fake, "\\tilemap pin"), "no map in this conversation");
  fake_type (fake, "\\tilemap set previews off");
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  fake_type (fake, "\\tilemap pin");
  tmap_assert_contains (draw (fake), "2x2] 180x180)");
  fake->display.pin_room.height = 5;
  tmap_core_refit_pin (fake->core, FAKE_PLACE);
  fake_wait (fake, 0);
  tmap_assert_contains (draw (fake), "2x2] 100x100)");
  fake_reload (fake);
  tmap_assert_contains (fake->screen->str, "(no pin)");
}
END_TEST

START_TEST (test_a_late_picture_does_not_bring_a_pin_back)
{
  g_autoptr (Fake) fake = start_with_a_map ((TmapDisplay){ TMAP_PICTURE_BLOCKS_256 });
  fake_type (fake, "\\tilemap pin");
  tmap_core_unpin (fake->core, FAKE_PLACE);
  ck_assert_str_eq (draw (fake), "");
}
END_TEST

START_TEST (test_a_pin_follows_a_private_conversation)
{
  g_autoptr (Fake) fake = start_with_a_map ((TmapDisplay){ TMAP_PICTURE_BLOCKS_256 });
  g_autofree char *pin = g_strconcat ("pin ", fake->last_id, NULL);
  tmap_core_command (fake->core, (TmapPlace){ "net", "bob" }, pin);
  tmap_core_rename (fake->core, "net", "Bob", "rob");
  fake_wait (fake, 0);
  draw (fake);
  ck_assert_uint_eq (count ("(pin "), 1);
  tmap_core_command (fake->core, (TmapPlace){ "net", "rob" }, "pin off");
  ck_assert (g_str_has_suffix (fake->screen->str, "(no pin)\n"));
}
END_TEST

START_TEST (test_a_redraw_is_silent_unrationed_and_always_answered)
{
  g_autoptr (Fake) fake = start_with_a_map ((TmapDisplay){ .shows_images = TRUE });
  for (guint slot = 1; slot <= 20; slot++)
    tmap_core_redraw (fake->core, FAKE_PLACE, fake->last_id, slot);
  fake_wait (fake, 0);
  draw (fake);
  ck_assert_uint_eq (count ("\n"), 20);
  ck_assert_uint_eq (count (" 576x576)"), 20);

  tmap_core_redraw (fake->core, FAKE_PLACE, "9zzz", 21);
  ck_assert_str_eq (fake_wait (fake, 0), "(slot 21 9zzz 0x0)\n");
  tmap_core_redraw (fake->core, FAKE_PLACE, fake->last_id, 22);
  fake_wait (fake, 0);
  tmap_assert_contains (fake_kill_viewer (fake), "(slot 22 ");
}
END_TEST

TMAP_SUITE (core_pins, tests)
{
  tcase_add_test (tests, test_a_pin_follows_its_map_which_adds_no_pictures);
  tcase_add_test (tests, test_moves_change_an_image_where_it_stands);
  tcase_add_test (tests, test_a_pin_fits_its_room_whatever_the_settings);
  tcase_add_test (tests, test_a_late_picture_does_not_bring_a_pin_back);
  tcase_add_test (tests, test_a_pin_follows_a_private_conversation);
  tcase_add_test (tests, test_a_redraw_is_silent_unrationed_and_always_answered);
}
