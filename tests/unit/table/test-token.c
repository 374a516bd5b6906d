#include "table/token.h"
#include "table/update.h"
#include "tests/unit/suite.h"

static const struct
{
  const char *name, *initials;
} names[] = {
  { "Bob", "B" },      { "red dragon", "RD" }, { "goblin2", "G2" },          { "orc guard 1", "O1" },
  { "élan", "É" },     { "McCoy", "MC" },      { "Bob's cat", "BC" },        { "?", "?" },
  { "Bob off", "BO" }, { "a at b2", "A2" },    { "x off (move 9) y", "XY" },
};

START_TEST (test_a_name_has_initials_and_survives_a_line)
{
  TmapUpdate update = { tmap_title_from_name ("Crypt"), .token = { .cell = { 27, 4 }, .side = 1, .move = 3 } };
  ck_assert (tmap_token_set_name (&update.token, names[_i].name, NULL));
  g_autofree char *initials = tmap_token_dup_initials (&update.token);
  ck_assert_str_eq (initials, names[_i].initials);
  g_autofree char *line = tmap_update_write (&update);
  g_auto (TmapUpdate) read = { 0 };
  ck_assert (tmap_update_parse (line, &read, NULL));
  ck_assert_str_eq (read.token.name, names[_i].name);
  ck_assert (read.token.cell.x == 27 && read.token.cell.y == 4 && read.token.move == 3 && !read.token.is_off);
}
END_TEST

static const char *const titles[] = {
  "Crypt", "Level #2] @abcdef", " two  spaces ", "<tilemap", "###", "Ein sehr langer Name für eine überaus große Karte",
};

START_TEST (test_any_map_name_gives_a_title_that_survives_a_line)
{
  TmapUpdate update = { tmap_title_from_name (titles[_i]), .kind = TMAP_UPDATE_PING, .area = { 1, 1, 1, 1 } };
  g_autofree char *line = tmap_update_write (&update), *longer = g_strconcat (titles[_i], "#", NULL);
  g_auto (TmapUpdate) read = { 0 };
  ck_assert (g_utf8_validate (line, -1, NULL) && tmap_update_parse (line, &read, NULL));
  ck_assert_str_eq (read.title.text, update.title.text);
  ck_assert_str_ne (read.title.text, tmap_title_from_name (longer).text);
}
END_TEST

TMAP_SUITE (token, tests)
{
  tcase_add_loop_test (tests, test_a_name_has_initials_and_survives_a_line, 0, G_N_ELEMENTS (names));
  tcase_add_loop_test (tests, test_any_map_name_gives_a_title_that_survives_a_line, 0, G_N_ELEMENTS (titles));
}
