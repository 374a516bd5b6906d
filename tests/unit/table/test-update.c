#include "base/files.h"
#include "table/take.h"
#include "table/typing/typing.h"
#include "table/whole.h"
#include "tests/unit/suite.h"
#include "tests/unit/table/game.h"

#define RECORDED_LINE_BYTES 120

static char *
dup_sent (TmapTable **table, const TmapTag *map, GStrv words)
{
  gboolean is_owner = g_str_equal (words[0], "gm"), posts = g_str_equal (words[1], "post");
  if (posts || g_str_equal (words[1], "sync"))
    {
      g_autofree guint8 *covered = tmap_whole_choose_fog (*table, map, posts ? TMAP_FOG_EVERYWHERE : TMAP_FOG_AS_IT_IS);
      g_autoptr (TmapTag) whole = tmap_whole_write (*table, map, covered);
      tmap_table_take_tag (*table, whole, NULL);
      return tmap_tag_write (whole, NULL, NULL);
    }
  g_autoptr (TmapPlays) plays = tmap_plays_parse (words[1], (const char *const *) words + 2, NULL);
  TmapPlayer player = { words[0], is_owner ? NULL : "gm", .secret = is_owner ? map : NULL,
                        .line_bytes = RECORDED_LINE_BYTES };
  g_auto (TmapPlayed) played = { 0 };
  ck_assert (tmap_rules_play (*table, plays, &player, &played, NULL));
  tmap_table_unref (*table);
  *table = g_steal_pointer (&played.table);
  g_ptr_array_add (played.lines, NULL);
  return g_strjoinv ("\n\t", (GStrv) played.lines->pdata);
}

/* The file holds a map, and then each command with the lines that the first release made of it. */
START_TEST (test_a_game_of_the_first_release_keeps_its_bytes)
{
  g_autoptr (GBytes) bytes = tmap_files_read (SRCDIR "/tests/samples/table-lines-1.txt", NULL);
  const char *recorded = g_bytes_get_data (bytes, NULL);
  g_auto (GStrv) lines = g_strsplit (recorded, "\n", -1);
  g_autoptr (TmapTag) map = tmap_tag_parse (lines[0], strlen (lines[0]), NULL, NULL, NULL);
  g_autoptr (TmapTable) table = tmap_table_new (map);
  g_autoptr (GString) made = g_string_new (lines[0]);
  for (GStrv line = lines + 1; **line != '\0'; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, " ", -1);
      g_autofree char *sent = **line != '\t' ? dup_sent (&table, map, words) : NULL;
      if (sent != NULL)
        g_string_append_printf (made, "\n%s\n\t%s", *line, sent);
    }
  ck_assert_str_eq (g_string_append_c (made, '\n')->str, recorded);

  /* As the first release stored it. */
  tmap_table_remember (table->seen, "794e686797aafad5");
  ck_assert_int_eq (tmap_table_take_tag (table, map, NULL), TMAP_TAKEN_OLD);
}
END_TEST

static TmapTaken
take (TmapTable *table, const char *sender, const char *line, gboolean is_newer)
{
  g_auto (TmapUpdate) update = { 0 };
  if (!tmap_update_parse (line, &update, NULL))
    return TMAP_TAKEN_REFUSED;
  ck_assert_int_eq (update.is_newer, is_newer);
  return tmap_table_take_update (table, &update, sender, NULL);
}

START_TEST (test_what_a_later_version_adds_is_passed_over)
{
  g_autoptr (Game) game = game_new (game_read_sketch (GAME_SKETCH), FALSE);
  TmapTable *table = game->tables[GAME_ANN];
  ck_assert_int_eq (take (table, NULL, "[table Keep #1.1] token Owl at c3, flying 30, red, tame (move 1)", TRUE),
                    TMAP_TAKEN_NEW);
  ck_assert_str_eq (tmap_table_get_token (table, 0)->color, "red");
  ck_assert_int_eq (take (table, NULL, "[table Keep #1.9] dance all night", TRUE), TMAP_TAKEN_OLD);
  ck_assert_int_eq (take (table, NULL, "[table Keep #1.1+9] thunder", TRUE), TMAP_TAKEN_OLD);
  ck_assert_int_eq (take (table, NULL, "[table Keep #1.1+1] light c3: torch 4 (change 1)", TRUE), TMAP_TAKEN_NEW);
  ck_assert_int_eq (take (table, NULL, "[table Keep #1.1+2] area 1: star 4 at c3, red (change 1)", TRUE),
                    TMAP_TAKEN_NEW);
  ck_assert_int_eq (take (table, NULL, "[table Keep #1.1+3] hp Owl: 1/2 (change 1)", FALSE), TMAP_TAKEN_NEW);
  ck_assert (!tmap_table_is_out_of_date (table));

  g_autoptr (TmapTag) whole = tmap_whole_write (table, game->map, NULL);
  g_autoptr (TmapTable) passed_on = tmap_whole_read (whole, NULL);
  ck_assert_str_eq (tmap_details_get_value (passed_on->details, "light", "c3", TMAP_ORIGIN_OWNER), "torch 4");
  take (table, NULL, "[table Keep #1.1+5] hp Owl: 0/2 (change 2)", FALSE);
  ck_assert (tmap_table_is_out_of_date (table));
}
END_TEST

/* From bob. @rhsrht is ann. */
static const char *const refused[] = {
  "hp Orc: 1/2 (change 1)",
  "hp Aria: 1/2 (change 1 @rhsrht)",
  "turn order: Bob 99 (change 1)",
  "light c3: off (change 1)",
  "area 1 off (change 1 @rhsrht)",
  "door c3: open (change 10001 @anyone)",
  "door c3: open (change 0 @anyone)",
  "door c3 (change 1 @anyone)",
  "door c3: \xe2\x80\xaeopen (change 1 @anyone)",
  "area 1: circle 65 at c3, red (change 1 @anyone)",
  "mark Orc: a, b, c, d, e, f, g, h, i (change 1 @anyone)",
};

START_TEST (test_a_detail_is_refused)
{
  g_autoptr (Game) game = game_new (game_read_sketch (GAME_SKETCH), FALSE);
  game_do (game, "gm token Orc c3");
  game_do (game, "ann token Aria b2");
  g_autofree char *line = g_strconcat ("[table Keep @gvrxsm #1.2+1] ", refused[_i], NULL);
  ck_assert_int_eq (take (game->tables[GAME_GM], "bob", line, g_str_has_prefix (refused[_i], "light")),
                    TMAP_TAKEN_REFUSED);
  ck_assert_uint_eq (game->tables[GAME_GM]->details->len, 0);
}
END_TEST

TMAP_SUITE (update, tests)
{
  tcase_add_test (tests, test_a_game_of_the_first_release_keeps_its_bytes);
  tcase_add_test (tests, test_what_a_later_version_adds_is_passed_over);
  tcase_add_loop_test (tests, test_a_detail_is_refused, 0, G_N_ELEMENTS (refused));
}
