/* Each test file declares one suite, and is run by being linked in:
 *
 *   TMAP_SUITE (cells, tests)
 *   {
 *     tcase_add_test (tests, test_one);
 *     tcase_add_loop_test (tests, test_row, 0, G_N_ELEMENTS (rows));
 *   }
 *
 * CK_RUN_SUITE=cells runs that suite alone. Each test has its own process. The XDG folders are throwaway ones, and
 * SRCDIR is the top of the source tree.
 */
#pragma once

#include <check.h>
#include <glib.h>

void tmap_suite_register (const char *name, void (*add_tests) (TCase *tests));

/* A new empty folder, removed when the run ends. */
char *tmap_suite_make_folder (void);

#define TMAP_SUITE(name, tests)                                                                                        \
  static void add_tests (TCase *tests);                                                                                \
  __attribute__ ((constructor)) static void register_suite (void) { tmap_suite_register (#name, add_tests); }          \
  static void add_tests (TCase *tests)

/* Fails the test unless @text holds @part. */
#define tmap_assert_contains(text, part)                                                                               \
  ck_assert_msg (strstr ((text), (part)) != NULL, "'%s' does not hold '%s'", (text), (part))

#define tmap_assert_no_error(error) ck_assert_msg ((error) == NULL, "%s", (error) != NULL ? (error)->message : "")
