#include "chat/bridge.h"
#include "tests/unit/suite.h"

static const struct
{
  const char *nick, *text, *sender, *words;
} lines[] = {
  { "relay", "<ann> hello", "ann<relay>", "hello" },
  { "Relay", "[discord] <ann> <3", "ann<Relay>", "<3" },
  { "relay", "[17:39:10] [irc] <Ann Lee> [table Cave #1.1] ping b2", "Ann_Lee<relay>", "[table Cave #1.1] ping b2" },
  { "relay", "<\00304a\u200bnn\017> hi", "ann<relay>", "hi" },
  { "relay", "\002\00307<a\u200dnn>\017 hi", "ann<relay>", "hi" },
  { "relay", "<Михаил> привет", "Михаил<relay>", "привет" },
  { "relay", "<gm<relay> hi", "gm_relay<relay>", "hi" },
  { "relay", "ann has joined", "relay", "ann has joined" },
  { "relay", "<> hi", "relay", "<> hi" },
  { "relay", "<ann>hi", "relay", "<ann>hi" },
  { "relay", "<tilemap name='A'> 00</tilemap>", "relay", "<tilemap name='A'> 00</tilemap>" },
  { "relay", "[table Cave #1.1] ping b2", "relay", "[table Cave #1.1] ping b2" },
};

START_TEST (test_writer)
{
  TmapLine line = { .sender = lines[_i].nick, .text = lines[_i].text };
  g_autofree char *sender = tmap_bridge_take_writer (&line);
  ck_assert_str_eq (line.sender, lines[_i].sender);
  ck_assert_str_eq (tmap_line_get_words (&line), lines[_i].words);
}
END_TEST

TMAP_SUITE (bridge, tests) { tcase_add_loop_test (tests, test_writer, 0, G_N_ELEMENTS (lines)); }
