#include "base/link-advice.h"

#include "tests/unit/suite.h"

static const struct
{
  const char *url, *advice;
} pages[] = {
  { "https://github.com/ann/maps/blob/main/a b/cave.txt?plain=1#L3",
    "https://raw.githubusercontent.com/ann/maps/main/a b/cave.txt" },
  { "https://git.test/group/maps/-/blob/v2/a.tmx", "https://git.test/group/maps/-/raw/v2/a.tmx" },
  { "https://git.test/ann/maps/src/branch/main/a.tmx", "https://git.test/ann/maps/raw/branch/main/a.tmx" },
  { "https://gist.github.com/ann/0af3", "https://gist.githubusercontent.com/ann/0af3/raw" },
  { "https://pastebin.com/Ab3", "https://pastebin.com/raw/Ab3" },
  { "https://www.dropbox.com/scl/a.png?rlkey=1&dl=0", "a.png?rlkey=1&raw=1" },
  { "https://h.test/view?id=3", "raw or download link" },
  { "/home/ann/a.tmx", "download the file itself" },
};

START_TEST (test_a_page_gets_advice)
{
  g_autoptr (GBytes) page = g_bytes_new_static ("\n<HTML lang=en>", 15);
  g_autoptr (GError) error = NULL;
  ck_assert (!tmap_link_check_not_page (page, pages[_i].url, &error));
  tmap_assert_contains (error->message, "HTML page");
  tmap_assert_contains (error->message, pages[_i].advice);
}
END_TEST

static const char *const files[] = { "", "<?xml version='1.0'?><map/>", "<tilemap/>", "<header>", "### <html>" };

START_TEST (test_other_files_pass)
{
  g_autoptr (GBytes) file = g_bytes_new_static (files[_i], strlen (files[_i]));
  ck_assert (tmap_link_check_not_page (file, pages[0].url, NULL));
}
END_TEST

START_TEST (test_only_discord_is_said_to_expire)
{
  tmap_assert_contains (tmap_link_explain_status ("https://cdn.discordapp.com/attachments/a.png", 404), "expire");
  tmap_assert_contains (tmap_link_explain_status ("https://media.discordapp.net/a.png", 403), "expire");
  ck_assert_str_eq (tmap_link_explain_status ("https://cdn.discordapp.com/a.png", 500), "a server error");
  ck_assert_str_eq (tmap_link_explain_status ("https://h.test/discordapp.com/a.png", 404), "not found");
}
END_TEST

TMAP_SUITE (link_advice, tests)
{
  tcase_add_loop_test (tests, test_a_page_gets_advice, 0, G_N_ELEMENTS (pages));
  tcase_add_loop_test (tests, test_other_files_pass, 0, G_N_ELEMENTS (files));
  tcase_add_test (tests, test_only_discord_is_said_to_expire);
}
