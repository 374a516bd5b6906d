#include "plugin/core/adapter.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

static const struct
{
  TmapProxy proxy;
  const char *url;
} proxies[] = {
  { { TMAP_PROXY_NONE, "left.over", 1080 }, "" },
  { { TMAP_PROXY_HTTP, "proxy.test", 3128, "", "unused" }, "http://proxy.test:3128" },
  { { TMAP_PROXY_SOCKS4, "::1", 1080 }, "socks4a://[::1]:1080" },
  { { TMAP_PROXY_SOCKS5, "proxy.test", 9050, "a@b", "c:/é" }, "socks5h://a%40b:c%3A%2F%C3%A9@proxy.test:9050" },
  { { TMAP_PROXY_SOCKS5, "", 1080 }, NULL },
  { { TMAP_PROXY_HTTP, "proxy.test", 0 }, NULL },
  { { TMAP_PROXY_OTHER, "proxy.test", 23 }, NULL },
};

START_TEST (test_proxy_url)
{
  g_autofree char *url = tmap_adapter_dup_proxy_url (proxies[_i].proxy);
  ck_assert_pstr_eq (url, proxies[_i].url);
}
END_TEST

static void
pen (GString *out, gint32 foreground, gint32 background)
{
  g_string_append_printf (out, "(%d,%d)", foreground, background);
}

START_TEST (test_row_with_clear_halves)
{
  const gint32 clear = TMAP_BLOCK_CLEAR;
  const TmapBlock blocks[] = { { 0x2580, 1, 2 },      { 0x2580, 1, 2 }, { 0x2580, 3, clear },      { 0x2584, 3, clear },
                               { ' ', clear, clear }, { 0x5175, 4, 4 }, { TMAP_BLOCK_TAKEN, 4, 4 } };
  g_autoptr (GString) out = g_string_new (NULL);
  tmap_adapter_append_row (out, &(TmapPicture){ .size = { G_N_ELEMENTS (blocks), 1 }, .blocks = blocks }, 0, pen);
  ck_assert_str_eq (out->str, "(1,2)▀▀(3,-1)▀▄(-1,-1)\u00a0(4,4)兵(-1,-1)");
}
END_TEST

static const struct
{
  const char *word, *id;
} clicks[] = {
  { "#tilemap:7kq2", "7kq2" },
  { "#tilemap:7kq2▀▀", "7kq2" },
  { "#tilemap:7kq2/../x\n/quit", "7kq2" },
  { "#tilemap:", NULL },
  { "#maps", NULL },
  { NULL, NULL },
};

START_TEST (test_clicked_word)
{
  g_autofree char *id = tmap_adapter_dup_id (clicks[_i].word, "#tilemap:");
  ck_assert_pstr_eq (id, clicks[_i].id);
}
END_TEST

static const struct
{
  const char *typed, *left;
} pastes[] = {
  { "", NULL },
  { "hello\n\\o/", NULL },
  { "\\tilemap list", "" },
  { "one\n\\tilemap list\r\ntwo\n\\tilemap trusted\n", "one\ntwo" },
};

START_TEST (test_paste)
{
  g_autoptr (Fake) fake = fake_new ();
  g_autofree char *left = tmap_adapter_filter_input (fake->core, FAKE_PLACE, pastes[_i].typed, "\n", NULL);
  ck_assert_pstr_eq (left, pastes[_i].left);
}
END_TEST

static const struct
{
  const char *typed, *completed, *choices;
} tabs[] = {
  { "/tilemap li", "/tilemap list ", NULL },
  { "\\TILEMAP tru", "\\TILEMAP trust", NULL },
  { "\\tilemap trust", "\\tilemap trust", "trust  trusted" },
  { "\\tilemap zz", NULL, NULL },
  { "hello an", NULL, NULL },
  { "", NULL, NULL },
};

START_TEST (test_tab)
{
  g_autoptr (Fake) fake = fake_new ();
  g_autofree char *choices = NULL;
  g_autofree char *completed = tmap_adapter_complete (fake->core, FAKE_PLACE, tabs[_i].typed, &choices);
  ck_assert_pstr_eq (completed, tabs[_i].completed);
  ck_assert_pstr_eq (choices, tabs[_i].choices);
}
END_TEST

static const struct
{
  const char *raw;
  gboolean follows;
} wire_lines[] = {
  { ":ann!u@h NICK :bea\r\n", TRUE },
  { "@time=x :ann!u@h NICK bea", TRUE },
  { ":eve!u@h PRIVMSG #maps :ann!u@h NICK :bea", FALSE },
  { "@time=x", FALSE },
};

START_TEST (test_nick_change)
{
  g_autoptr (Fake) fake = fake_new ();
  fake_receive (fake, "ann", FAKE_BUILTIN ("Yard"));
  g_autofree char *id = g_strdup (fake->last_id);
  tmap_adapter_follow_nick (fake->core, FAKE_PLACE.network, wire_lines[_i].raw);
  fake_receive (fake, "bea", FAKE_BUILTIN ("Yard"));
  ck_assert_int_eq (g_str_equal (fake->last_id, id), wire_lines[_i].follows);
}
END_TEST

TMAP_SUITE (adapter, tests)
{
  tcase_add_loop_test (tests, test_proxy_url, 0, G_N_ELEMENTS (proxies));
  tcase_add_test (tests, test_row_with_clear_halves);
  tcase_add_loop_test (tests, test_clicked_word, 0, G_N_ELEMENTS (clicks));
  tcase_add_loop_test (tests, test_paste, 0, G_N_ELEMENTS (pastes));
  tcase_add_loop_test (tests, test_tab, 0, G_N_ELEMENTS (tabs));
  tcase_add_loop_test (tests, test_nick_change, 0, G_N_ELEMENTS (wire_lines));
}
