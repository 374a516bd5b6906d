/* Another client holds the store's lock. */
#include "base/files.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

static TmapLock *
lock_store (void)
{
  g_autofree char *state = tmap_files_dup_state_folder ();
  g_autofree char *folder = g_build_filename (state, "maps", NULL);
  return tmap_lock_new (folder, 0, NULL);
}

START_TEST (test_lines_wait_in_their_order_and_the_client_does_not)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_type (fake, "\\tilemap set previews off");
  g_autoptr (TmapLock) lock = lock_store ();
  ck_assert_str_eq (fake_receive (fake, "bob", "before"), "before\n");
  ck_assert_str_eq (fake_receive (fake, "ann", FAKE_BUILTIN ("Yard")), "");
  ck_assert_str_eq (fake_receive (fake, "bob", "after"), "");
  ck_assert_str_eq (fake_wait (fake, 500), "");
  /* It is let go; or never is; or the plugin is unloaded. */
  if (_i == 0)
    g_clear_pointer (&lock, tmap_lock_free);
  if (_i == 2)
    fake_reload (fake);
  else
    fake_wait (fake, _i == 0 ? 5 : 505);
  ck_assert_msg (g_pattern_match_simple ("[map *Yard*]\nafter\n", fake->screen->str), "%s", fake->screen->str);
  if (_i < 2)
    tmap_assert_contains (fake_receive (fake, "ann", FAKE_BUILTIN ("Hall")), "[map ");
}
END_TEST

TMAP_SUITE (inbox, tests) { tcase_add_loop_test (tests, test_lines_wait_in_their_order_and_the_client_does_not, 0, 3); }
