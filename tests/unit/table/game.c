#include "tests/unit/table/game.h"

#include "map/formats/formats.h"
#include "map/formats/tag-map.h"
#include "table/keep.h"
#include "table/rules/prepared.h"
#include "table/take.h"
#include "table/typing/typing.h"
#include "table/whole.h"
#include "tests/unit/suite.h"

/* The patterns with which the first release reads a line. */
#define FIRST_HEAD "^\\[table ([^]#@]{1,40}?)(?: @([a-z]{6}))? #([0-9]{1,9})\\.([0-9]{1,15})\\] "
#define FIRST_LINE FIRST_HEAD "([a-z]+) (.*?) *$"
#define FIRST_WORDS                                                                                                    \
  FIRST_HEAD "(token (.+) (?:off|at ([a-zA-Z]+[0-9]+)(?:, ([#\\w]+))?(?:, size ([0-9]{1,9}))?) "                       \
             "\\(move ([0-9]{1,9})(?: @([a-z]{6}))?\\)|ping \\S+|"                                                     \
             "(reveal|hide) (\\S+) \\(step ([1-9][0-9]{0,8})\\)(?: ([A-Za-z0-9+/=]+))?)$"

static const char *const nicks[] = { "gm", "ann", "bob" };

TmapTag *
game_read_sketch (const char *sketch)
{
  g_autoptr (GBytes) bytes = g_bytes_new (sketch, strlen (sketch));
  g_autoptr (TmapMap) map = tmap_formats_read (&(TmapFile){ bytes, "/maps/Keep.txt" }, &(TmapReader){ 0 }, NULL);
  ck_assert_ptr_nonnull (map);
  return tmap_tag_from_whole_map (map, NULL);
}

/* Through its stored form, as in a client. */
static void
restart (TmapTable **table)
{
  g_autofree char *tag = tmap_tag_write_quickly ((*table)->tag, NULL, NULL), *text = tmap_table_encode (*table);
  tmap_table_unref (*table);
  ck_assert_ptr_nonnull (*table = tmap_table_decode (tag, text, NULL));
}

static void
assert_agreed (const Game *game)
{
  const TmapTable *owners = game->tables[GAME_GM];
  g_autofree char *tokens = tmap_tokens_pack (owners->tokens), *details = tmap_details_pack (owners->details);
  for (int i = 0; i < GAME_N_TABLES; i++)
    {
      const TmapTable *table = game->tables[i];
      g_autofree char *its_tokens = tmap_tokens_pack (table->tokens), *its_details = tmap_details_pack (table->details);
      ck_assert (!tmap_table_is_out_of_date (table) && tmap_tag_equal (table->tag, owners->tag));
      ck_assert_uint_eq (tmap_table_count_covered (table), tmap_table_count_covered (owners));
      ck_assert_pstr_eq (its_tokens, tokens);
      ck_assert_pstr_eq (its_details, i == GAME_RELEASED ? NULL : details);
    }
}

static void
send_whole (Game *game, const TmapTable *table, const guint8 *covered)
{
  g_autoptr (TmapTag) whole = tmap_whole_write (table, game->map, covered);
  g_autofree char *text = tmap_tag_write (whole, NULL, NULL);
  g_string_append_printf (game->wire, "%s\n", text);
  for (int i = 0; i < GAME_N_TABLES; i++)
    {
      if (i == GAME_RELEASED)
        tmap_tag_set_extra (whole, "details", NULL);
      ck_assert_int_eq (tmap_table_take_tag (game->tables[i], whole, NULL), TMAP_TAKEN_NEW);
    }
  assert_agreed (game);
}

Game *
game_new (TmapTag *map, gboolean has_fog)
{
  Game *game = g_memdup2 (&(Game){ map, .wire = g_string_new (NULL), .said = g_string_new (NULL) }, sizeof (Game));
  for (int i = 0; i < GAME_N_TABLES; i++)
    game->tables[i] = tmap_table_new (map);
  TmapTable *owners = game->tables[GAME_GM];
  ck_assert (tmap_prepared_start (owners, map, (TmapStart){ .has_fog = has_fog }, NULL));
  g_autofree guint8 *covered = has_fog ? tmap_whole_choose_fog (owners, map, TMAP_FOG_EVERYWHERE) : NULL;
  send_whole (game, owners, covered);
  return game;
}

void
game_free (Game *game)
{
  tmap_tag_free (game->map);
  for (int i = 0; i < GAME_N_TABLES; i++)
    tmap_table_unref (game->tables[i]);
  g_string_free (game->wire, TRUE);
  g_string_free (game->said, TRUE);
  g_free (game);
}

void
game_sync (Game *game)
{
  send_whole (game, game->tables[GAME_GM], game->tables[GAME_GM]->covered);
}

static void play (Game *game, int who, const char *guest, const TmapPlays *plays);

static void
deliver (Game *game, int who, const char *line)
{
  g_string_append_printf (game->wire, "%s\n", line);
  const char *words = strstr (line, "] ") + 2, *counter = g_strrstr (words, " (");
  g_string_append_printf (game->said, "%.*s\n", counter != NULL ? (int) (counter - words) : G_MAXINT, words);
  gboolean is_talk = !g_regex_match_simple (FIRST_LINE, line, G_REGEX_RAW | G_REGEX_DOTALL, 0);
  ck_assert_msg (is_talk || g_regex_match_simple (FIRST_WORDS, line, G_REGEX_RAW | G_REGEX_DOTALL, 0),
                 "the first release refuses %s", line);
  g_auto (TmapUpdate) update = { 0 };
  ck_assert (tmap_update_parse (line, &update, NULL) && !update.is_newer);
  for (int i = 0; i < (is_talk ? GAME_RELEASED : GAME_N_TABLES); i++)
    ck_assert_msg (tmap_table_take_update (game->tables[i], &update, who != GAME_GM ? nicks[who] : NULL, NULL)
                       == TMAP_TAKEN_NEW,
                   "table %d does not take %s", i, line);
  TmapPlay look;
  if (who == GAME_GM || !tmap_rules_answer (game->tables[GAME_GM], &update, &look))
    return;
  g_autoptr (TmapPlays) answer = tmap_plays_new ();
  tmap_plays_add (answer, look);
  play (game, GAME_GM, NULL, answer);
}

static void
play (Game *game, int who, const char *guest, const TmapPlays *plays)
{
  restart (&game->tables[who]);
  TmapPlayer player = { nicks[who], who != GAME_GM ? nicks[GAME_GM] : NULL, guest, who == GAME_GM ? game->map : NULL,
                        .line_bytes = 368 };
  g_autoptr (GError) error = NULL;
  g_auto (TmapPlayed) played = { 0 };
  if (!tmap_rules_play (game->tables[who], plays, &player, &played, &error))
    {
      g_string_append_printf (game->said, "! %s\n", error->message);
      return;
    }
  tmap_table_copy_private (game->tables[who], played.table);
  for (guint i = 0; i < played.lines->len; i++)
    deliver (game, who, played.lines->pdata[i]);
  for (guint i = 0; i < played.notes->len; i++)
    g_string_append_printf (game->said, "> %s\n", (const char *) played.notes->pdata[i]);
}

const char *
game_do (Game *game, const char *command)
{
  g_auto (GStrv) words = g_strsplit (command, " ", -1), people = g_strsplit (words[0], "/", 2);
  int who = 0;
  while (who < (int) G_N_ELEMENTS (nicks) - 1 && !g_str_equal (nicks[who], people[0]))
    who++;
  ck_assert_str_eq (nicks[who], people[0]);
  g_string_truncate (game->said, 0);
  if (g_str_equal (words[1], "sync"))
    {
      game_sync (game);
      return "";
    }
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapPlays) plays = tmap_plays_parse (words[1], (const char *const *) words + 2, &error);
  if (plays == NULL)
    g_string_printf (game->said, "! %s\n", error->message);
  else
    play (game, who, people[1], plays);
  assert_agreed (game);
  return game->said->str;
}

void
game_run (Game *game, const char *script)
{
  g_auto (GStrv) lines = g_strsplit (script, "\n", -1);
  for (GStrv line = lines; *line != NULL && **line != '\0';)
    {
      const char *command = *line++, *said = game_do (game, command);
      g_auto (GStrv) results = g_strsplit (said, "\n", -1);
      GStrv result = results;
      for (; *line != NULL && **line == ' '; line++, result++)
        ck_assert_msg (*result != NULL && g_pattern_match_simple (*line + 2, *result), "'%s' gave\n%sand not '%s'",
                       command, said, *line + 2);
      ck_assert_msg (*result == NULL || **result == '\0', "'%s' gave more:\n%s", command, said);
    }
}
