#include "plugin/hexchat/palette.h"
#include "tests/unit/suite.h"

static const struct
{
  const char *text;
  guint32 colour_19;
} files[] = {
  { "", 0x4e9a06 },
  { "color_19 = 1111 2222 3333\ncolor_259 = ffff ffff ffff\n", 0x112233 },
  { "theme.mode.light.token.mirc_19 = aaaa bbbb cccc\r\ncolor_19 = 1111 2222 3333\r\n", 0xaabbcc },
  { "theme.mode.dark.token.mirc_19 = aaaa bbbb cccc\ndark_color_19 = 1111 2222 3333", 0x4e9a06 },
};

START_TEST (test_either_clients_file)
{
  guint32 palette[TMAP_HEXCHAT_N_COLOURS];
  tmap_hexchat_read_palette (palette, files[_i].text);
  ck_assert_uint_eq (palette[19], files[_i].colour_19);
  ck_assert_uint_eq (palette[3], 0x4e9a06);
}
END_TEST

TMAP_SUITE (hexchat_palette, tests) { tcase_add_loop_test (tests, test_either_clients_file, 0, G_N_ELEMENTS (files)); }
