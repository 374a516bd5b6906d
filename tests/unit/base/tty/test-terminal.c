#include "base/tty/terminal.h"
#include "tests/unit/suite.h"

static const struct
{
  const char *name, *term, *variable;
  gboolean shows_images, bars_images, in_tmux;
} names[] = {
  { "kitty(0.41.1)", "xterm-kitty", NULL, TRUE },
  { "kitty(0.28.0)", "xterm-256color", NULL, TRUE },
  { "kitty(1.0.0)", "xterm-kitty", NULL, TRUE },
  { "ghostty 1.1.3", "xterm-ghostty", NULL, TRUE },
  { "kitty(0.41.1)", "xterm-kitty", "TMUX", TRUE }, /* a terminal that was started from within tmux */
  { "kitty(0.26.5)", "xterm-kitty" },
  { "WezTerm 20240203", "xterm-kitty" },
  { "XTerm(379)", "xterm" },
  { "", "xterm-kitty" },
  { "", "screen.xterm-256color", NULL, .bars_images = TRUE },
  { "", "xterm-kitty", "STY", .bars_images = TRUE },
  { "", "screen", "TMUX", .in_tmux = TRUE },
  { "tmux 3.5a", "screen", NULL, .in_tmux = TRUE },
};

START_TEST (test_name)
{
  g_unsetenv ("TMUX");
  g_unsetenv ("STY");
  g_setenv ("TERM", names[_i].term, TRUE);
  if (names[_i].variable != NULL)
    g_setenv (names[_i].variable, "set", TRUE);
  TmapTty tty = tmap_tty_from_name (names[_i].name);
  ck_assert_int_eq (tty.shows_images, names[_i].shows_images);
  ck_assert_int_eq (tty.bars_images, names[_i].bars_images);
  ck_assert_int_eq (tty.in_tmux, names[_i].in_tmux);
  ck_assert_int_eq (tty.advice == NULL, tty.shows_images);
}
END_TEST

static const struct
{
  const char *report;
  gboolean shows_images, is_hidden;
  const char *advice;
} reports[] = {
  { "all 1 01\n7 kitty(0.41.1)\n", TRUE },
  { "all 0 01\n7 kitty(0.41.1)\n8 ghostty 1.0\n", TRUE },
  { " 1 01\n7 kitty(0.41.1)\n", TRUE },
  { "1 0 01\n7 kitty(0.41.1)\n", TRUE, TRUE },
  { "on 1 10\n7 kitty(0.41.1)\n", TRUE, TRUE, "allow-passthrough all" },
  { "0 1 01\n7 kitty(0.41.1)\n", .advice = "allow-passthrough on" },
  { "off 1 01\n7 kitty(0.41.1)\n", .advice = "allow-passthrough all" },
  { "all 1 01\n7 kitty(0.41.1)\n8 XTerm(379)\n", .advice = "need the terminal kitty" },
  { "all 1 01\n7 \n", .advice = "need the terminal kitty" },
  { "all 1 01\n", FALSE, TRUE, "need the terminal kitty" },
  { "", .advice = "preview-style" },
};

START_TEST (test_tmux)
{
  TmapTty tty = tmap_tty_from_tmux (reports[_i].report);
  ck_assert (tty.in_tmux);
  ck_assert_int_eq (tty.shows_images, reports[_i].shows_images);
  ck_assert_int_eq (tty.is_hidden, reports[_i].is_hidden);
  if (reports[_i].advice != NULL)
    tmap_assert_contains (tty.advice, reports[_i].advice);
  else
    ck_assert_ptr_null (tty.advice);
}
END_TEST

START_TEST (test_the_answer_among_keys)
{
  g_autofree char *long_name = g_strnfill (500, 'x');
  g_autofree char *input = g_strconcat ("a\033[A\033\033P>|kitty", long_name, "\033\\b\033P", NULL);
  g_autoptr (GString) typed = g_string_new (NULL);
  TmapTtyReader reader = { 0 };
  for (const char *byte = input; *byte != '\0'; byte++)
    if (!tmap_tty_reader_feed (&reader, *byte))
      g_string_append_c (typed, *byte);
  ck_assert_str_eq (typed->str, "a[Ab\033P");
  ck_assert (g_str_has_prefix (reader.name, "kittyx") && strlen (reader.name) == TMAP_TTY_NAME_BYTES - 1);
}
END_TEST

TMAP_SUITE (terminal, tests)
{
  tcase_add_loop_test (tests, test_name, 0, G_N_ELEMENTS (names));
  tcase_add_loop_test (tests, test_tmux, 0, G_N_ELEMENTS (reports));
  tcase_add_test (tests, test_the_answer_among_keys);
}
