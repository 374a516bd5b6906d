/* Runs every suite that is linked in. */
#include "tests/unit/suite.h"

#include <ftw.h>
#include <stdio.h>

#define TIMEOUT_S 120

static SRunner *runner;
static char *scratch;

void
tmap_suite_register (const char *name, void (*add_tests) (TCase *tests))
{
  Suite *suite = suite_create (name);
  TCase *tests = tcase_create (name);
  tcase_set_timeout (tests, TIMEOUT_S);
  add_tests (tests);
  suite_add_tcase (suite, tests);
  if (runner == NULL)
    runner = srunner_create (NULL);
  srunner_add_suite (runner, suite);
}

char *
tmap_suite_make_folder (void)
{
  return g_mkdtemp (g_build_filename (scratch, "XXXXXX", NULL));
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *position)
{
  return remove (path);
}

int
main (void)
{
  scratch = g_dir_make_tmp ("tilemap-unit-XXXXXX", NULL);
  static const char *const homes[] = { "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME" };
  for (gsize i = 0; i < G_N_ELEMENTS (homes); i++)
    {
      g_autofree char *folder = tmap_suite_make_folder ();
      g_setenv (homes[i], folder, TRUE);
    }
  g_unsetenv ("DISPLAY");
  g_unsetenv ("WAYLAND_DISPLAY");
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

  srunner_run_all (runner, CK_SILENT);
  int n_failed = srunner_ntests_failed (runner);
  int n_passed = srunner_ntests_run (runner) - n_failed;
  TestResult **failures = srunner_failures (runner);
  for (int i = 0; i < n_failed; i++)
    printf ("FAIL %s:%d: %s\n", tr_lfile (failures[i]), tr_lno (failures[i]), tr_msg (failures[i]));
  free (failures);
  printf ("%d passed, %d failed\n", n_passed, n_failed);

  srunner_free (runner);
  nftw (scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  return n_failed > 0 || n_passed == 0;
}
