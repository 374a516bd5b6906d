#include "base/text.h"
#include "tests/unit/suite.h"

static const struct
{
  const char *text;
  gsize max_chars;
  const char *clean;
} lines[] = {
  { "Café 地図", 0, "Café 地図" },
  { "a\r\nb\tc", 0, "a  b c" },
  { "\033[31mred\003\002", 0, "[31mred" },
  { "a\xe2\x80\xae"
    "b\xe2\x80\xac\xc2\x9b",
    0, "ab" },
  { "caf\xe9", 0, "caf\xef\xbf\xbd" },
  { "ééééé", 3, "ééé…" },
  { "abc", 3, "abc" },
};

START_TEST (test_clean)
{
  g_autofree char *clean = tmap_text_clean (lines[_i].text, lines[_i].max_chars);
  ck_assert_str_eq (clean, lines[_i].clean);
}
END_TEST

static const char *const file_names[][2] = {
  { "Old mill", "Old mill.png" },
  { "../../.bashrc", "bashrc.png" },
  { "-rf a/b", "rf a_b.png" },
  { "..", "map.png" },
};

START_TEST (test_file_name)
{
  g_autofree char *name = tmap_text_to_file_name (file_names[_i][0], ".png");
  ck_assert_str_eq (name, file_names[_i][1]);
}
END_TEST

TMAP_SUITE (text, tests)
{
  tcase_add_loop_test (tests, test_clean, 0, G_N_ELEMENTS (lines));
  tcase_add_loop_test (tests, test_file_name, 0, G_N_ELEMENTS (file_names));
}
