/* The commands for playing at a table. */
#include "base/error.h"
#include "base/files.h"
#include "base/location.h"
#include "chat/place.h"
#include "plugin/core/commands/call.h"
#include "plugin/core/maps/choice.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/store/ids.h"
#include "plugin/core/table/identity.h"
#include "table/cast.h"
#include "table/project.h"
#include "table/rules/prepared.h"
#include "table/rules/rules.h"
#include "table/typing/typing.h"

#include <string.h>

#define MOST_NAME_WORDS 8

static gboolean
is_id (const char *word)
{
  g_autofree char *lower = g_ascii_strdown (word, -1);
  return tmap_id_is_valid (lower);
}

static TmapRecord *
choose_table (const TmapCall *call, const char *id, GError **error)
{
  TmapRecord *record = tmap_choice_find_table (call->store, call->place, id, error);
  /* Whoever has just posted a map means that one, and must not reveal a part of the one before it. */
  const char *coming = id == NULL ? tmap_outbox_get_coming_map (call->outbox, call->place) : NULL;
  if (coming == NULL || (record != NULL && record->key.own && g_str_equal (coming, record->key.name)))
    return record;
  g_clear_error (error);
  return tmap_fail_null (error, TMAP_ERROR_USAGE, "'%s' has not been posted yet; try again when its label appears",
                         coming);
}

/* Plays */

static GStrv
dup_words (const TmapCall *call, guint first, guint end)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  for (guint i = first; i < end; i++)
    g_strv_builder_add (words, call->words[i]);
  return g_strv_builder_end (words);
}

/* On a map called Cave, "Cave Troll" is a token if there is one, and "Cave 2" always. */
static gboolean
starts_a_token (const TmapCall *call, guint n_words)
{
  const TmapRecord *record = tmap_choice_find_table (call->store, call->place, NULL, NULL);
  g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
  g_autoptr (GPtrArray) tokens = table != NULL ? tmap_cast_list (table, TRUE) : g_ptr_array_new ();
  gboolean starts = FALSE;
  for (guint i = 0; i < tokens->len; i++)
    {
      const TmapToken *token = tokens->pdata[i];
      g_autofree char *label = tmap_token_dup_initials (token);
      starts |=
          n_words == 1
          && (tmap_token_compare_names (label, call->words[0]) == 0 || tmap_cast_is_of_group (token, call->words[0]));
      g_auto (GStrv) words = g_strsplit (token->name, " ", -1);
      guint n_same = 0;
      while (words[n_same] != NULL && n_same < call->n_words
             && tmap_token_compare_names (words[n_same], call->words[n_same]) == 0)
        n_same++;
      starts |= n_same >= n_words && words[n_same] == NULL;
    }
  return starts;
}

static gboolean
lacks_a_name (const TmapPlays *plays)
{
  const char *name = tmap_plays_get (plays, 0)->name;
  return tmap_plays_get (plays, 0)->kind == TMAP_PLAY_TOKEN
         && (name == NULL || name[strspn (name, "0123456789")] == '\0');
}

/* The plays in the words that are left if those from @first to @end name a map here; or NULL. */
static TmapPlays *
parse_without_map (const TmapCall *call, const char *verb, guint first, guint end, char **map)
{
  g_auto (GStrv) name = dup_words (call, first, end),
                 rest = dup_words (call, first == 0 ? end : 0, first == 0 ? call->n_words : first);
  g_autofree char *typed = g_strjoinv (" ", name);
  g_autoptr (TmapPlays) plays = tmap_plays_parse (verb, (const char *const *) rest, NULL);
  if (plays == NULL || lacks_a_name (plays) || !g_utf8_validate (typed, -1, NULL)
      || (!is_id (typed)
          && (tmap_choice_find (call->store, call->place, typed, NULL) == NULL
              || (first == 0 && starts_a_token (call, end)))))
    return NULL;
  *map = g_steal_pointer (&typed);
  return g_steal_pointer (&plays);
}

/* Whether the first words, as they read without a map, could be the name of one. Anyone can call a map "room". */
static gboolean
may_start_with_map (const TmapCall *call, const TmapPlay *play)
{
  if (play->kind == TMAP_PLAY_BRING)
    return tmap_choice_find (call->store, call->place, play->name, NULL) == NULL;
  return play->name != NULL || play->kind == TMAP_PLAY_DISTANCE;
}

/* A map's name or id may come first. It may come last too, where it can be nothing else. */
static TmapPlays *
parse_plays (const TmapCall *call, const char *verb, char **map, GError **error)
{
  guint n_words = call->n_words, most = MIN (n_words, MOST_NAME_WORDS);
  g_autoptr (GError) failure = NULL;
  g_autoptr (TmapPlays) whole = tmap_plays_parse (verb, (const char *const *) call->words, &failure);
  TmapPlays *plays = NULL;
  for (guint n = whole == NULL || may_start_with_map (call, tmap_plays_get (whole, 0)) ? most : 0;
       plays == NULL && n > 0; n--)
    plays = parse_without_map (call, verb, 0, n, map);
  gboolean ends_in_id = whole != NULL && tmap_plays_get (whole, 0)->color != NULL && is_id (call->words[n_words - 1]);
  for (guint n = 1; plays == NULL && n < most && (whole == NULL || ends_in_id); n++)
    plays = parse_without_map (call, verb, n_words - n, n_words, map);
  if (plays == NULL && whole == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return plays != NULL ? plays : g_steal_pointer (&whole);
}

static gboolean
run_play (const TmapCall *call, GError **error)
{
  g_autofree char *map = NULL;
  g_autoptr (TmapPlays) plays = parse_plays (call, call->verb, &map, error);
  const TmapRecord *record = plays == NULL ? NULL
                             : tmap_rules_only_tell (plays)
                                 ? tmap_choice_find_table (call->store, call->place, map, error)
                                 : choose_table (call, map, error);
  if (record == NULL)
    return FALSE;
  g_autoptr (TmapTable) table =
      tmap_plays_get (plays, 0)->kind == TMAP_PLAY_LIST ? tmap_record_dup_table (record, NULL) : NULL;
  g_autofree char *advice = table != NULL && tmap_table_is_out_of_date (table) ? tmap_tables_dup_advice (record) : NULL;
  g_autofree char *id = g_strdup (record->id);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  if (!tmap_sender_play (call->sender, record, plays, (TmapPlaying){ .notes = notes }, error))
    return FALSE;
  tmap_sender_print_notes (call->sender, call->place, tmap_plays_get (plays, 0)->kind == TMAP_PLAY_BRING ? NULL : id,
                           notes);
  if (advice != NULL)
    tmap_client_say (call->client, call->place, "your table is out of date: %s", advice);
  return TRUE;
}

/* Keeping a fight */

/* Only an earlier copy of the same fight is written over. */
static gboolean
check_replaceable (const char *path, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = tmap_files_read (path, NULL);
  gsize size = 0;
  const char *text = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;
  g_autoptr (TmapTag) kept = text != NULL ? tmap_tag_parse (text, size, NULL, NULL, NULL) : NULL;
  return !g_file_test (path, G_FILE_TEST_EXISTS)
         || (kept != NULL && g_str_equal (kept->name, name) && tmap_tag_get_extra (kept, TMAP_TAG_PREPARED) != NULL)
         || tmap_fail (error, TMAP_ERROR_USAGE, "%s exists, and is not this fight; choose another name", path);
}

static gboolean
run_keep (const TmapCall *call, GError **error)
{
  g_auto (GStrv) name = dup_words (call, 0, call->n_words - 1);
  g_autofree char *typed = *name != NULL ? g_strjoinv (" ", name) : NULL;
  g_autofree char *path = tmap_location_from_user (call->words[call->n_words - 1]);
  if (!tmap_location_is_path (path))
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected a file to keep the fight in, such as ambush.tilemap");
  const TmapRecord *record = choose_table (call, typed, error);
  g_auto (TmapForecast) forecast = { 0 };
  if (record == NULL
      || !tmap_forecast_make (call->client, call->outbox, call->sender->secrets, record->key.place, record, NULL,
                              &forecast, error))
    return FALSE;
  if (forecast.owner != NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "only the table's owner, %s, has all of it", forecast.owner);
  g_autoptr (TmapTag) map = tmap_tag_copy (forecast.secret != NULL ? forecast.secret : forecast.table->tag);
  if (forecast.secret == NULL && map->src == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the covered cells are not kept here; post the map again");
  tmap_prepared_write (forecast.table, map);
  g_autofree char *tag = check_replaceable (path, map->name, error) ? tmap_tag_write_quickly (map, NULL, error) : NULL;
  g_autofree char *text = tag != NULL ? g_strconcat (tag, "\n", NULL) : NULL;
  if (text == NULL || !tmap_files_write_private (path, text, strlen (text), error))
    return FALSE;
  tmap_label_say (call->client, call->place, record,
                  "is kept in %s, with all that is hidden. Post that file%s to play it", path,
                  forecast.table->covered != NULL ? " with --fog" : "");
  return TRUE;
}

/* The table as a whole */

static gboolean
run_sync (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  /* Someone who has come late lacks the table, and at most has other maps from here. */
  const TmapRecord *known = tmap_choice_find_table (call->store, call->place, typed, NULL);
  gboolean is_coming = tmap_outbox_get_coming_map (call->outbox, call->place) != NULL;
  if (!is_coming
      && (known == NULL ? typed == NULL || !tmap_id_is_valid (typed)
                        : typed == NULL && !known->key.own && known->in_play_us == 0))
    return tmap_healer_ask (call->healer, call->place, NULL, typed, error);
  TmapRecord *record = choose_table (call, typed, error);
  if (record == NULL)
    return FALSE;
  tmap_identity_reclaim (call->client, call->store, record, TRUE);
  if (record->key.own || g_str_equal (record->key.sender, TMAP_EXAMPLE_SENDER))
    return tmap_sender_sync (call->sender, record, error);
  return tmap_healer_ask (call->healer, call->place, record, NULL, error);
}

static gboolean
run_use (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  gboolean is_off = typed != NULL && g_ascii_strcasecmp (typed, "off") == 0;
  const TmapRecord *record = tmap_choice_find_table (call->store, call->place, is_off ? NULL : typed, error);
  if (record == NULL)
    return FALSE;
  if (!tmap_place_equal (record->key.place, call->place))
    return tmap_fail (error, TMAP_ERROR_USAGE, "'%s' is in another conversation; type this there", record->key.name);
  tmap_label_say (call->client, call->place, record, is_off ? "is in play until you play on another" : "is in play");
  g_autofree char *id = g_strdup (record->id);
  if (is_off)
    tmap_in_play_release (call->store, call->place);
  else if (typed != NULL)
    tmap_in_play_set (call->store, id, TMAP_PLAY_REASON_CHOSEN);
  return TRUE;
}

#define ANY TMAP_ANY_WORDS
#define MAP (TMAP_COMPLETE_ID | TMAP_COMPLETE_MAP)
#define TOKEN TMAP_COMPLETE_TOKEN
#define COLOR TMAP_COMPLETE_COLOR
#define WORDS TMAP_COMPLETE_WORDS

/* clang-format off */
const TmapCommand tmap_player_commands[] = {
  { "token", "NAME CELL|off", 1, ANY, run_play, { MAP | TOKEN, TOKEN | COLOR | WORDS }, "place, change or remove a token\n"
    "token Aria c3 blue --art wizard    with a colour and a figure; a number is its size\n"
    "token Goblin e2:h5 --count 6       Goblin 1 to 6, on free floor there\n"
    "token Ogre k4 2 --hidden           only the map's owner knows of it, until its cell is revealed\n"
    "token Ogre --shown                 shows it at once", "--art --count --hidden --shown" },
  { "move", "[NAME] CELL|STEPS", 1, ANY, run_play, { MAP | TOKEN, TOKEN }, "move tokens\n"
    "move e4                            your only token\n"
    "move Aria 3e 2n                    three cells east and two north\n"
    "move G1 f3, G2 f4                  several, by their labels" },
  { "mark", "NAME +WORD -WORD", 1, ANY, run_play, { MAP | TOKEN, TOKEN | TMAP_COMPLETE_CONDITION }, "add or remove a token's conditions\n"
    "mark Aria +prone -poisoned         any word will do, and +dead crosses a token out\n"
    "mark Aria off                      removes them all" },
  { "hp", "NAME NOW/MAX|-N|+N", 1, ANY, run_play, { MAP | TOKEN, TOKEN | WORDS }, "set a token's health, shown as a bar\n"
    "hp G1, G2 -7                       damage to both\n"
    "hp Ogre 59/59 --hidden             yours alone; --bar gives the players only the bar, --shown all", "--hidden --bar --shown off" },
  { "tokens", "[MAP]", 0, ANY, run_play, { MAP }, "list the tokens, areas, labels and turns" },
  { "area", "SHAPE SIZE CELL...", 1, ANY, run_play, { MAP | WORDS, TOKEN | COLOR }, "lay a shape on the map, and name the tokens that it covers\n"
    "area circle 20ft e5 red            a size is in cells, or in feet\n"
    "area cone 3 Aria g5                from one cell or token towards another; also line\n"
    "area square 2 e5                   from its top-left cell\n"
    "area off                           all of yours; area off 2 takes only area 2", "circle cone line square off" },
  { "label", "CELL TEXT|off", 2, ANY, run_play, { MAP, WORDS }, "put words on the map; --hidden makes them your note", "--hidden --shown off" },
  { "ping", "CELL", 1, ANY, run_play, { MAP }, "flash a cell, such as b2, for everyone" },
  { "distance", "A B", 1, ANY, run_play, { MAP | TOKEN, TOKEN }, "measure between two cells or tokens; sends nothing" },
  { "next", "[MAP]", 0, ANY, run_play, { MAP }, "end the turn, and call the next player" },
  { "undo", "[MAP]", 0, ANY, run_play, { MAP }, "take back your last move or change" },
  { "open", "CELL", 1, ANY, run_play, { MAP }, "open a door" },
  { "close", "CELL", 1, ANY, run_play, { MAP }, "close a door" },
  { "use", "[MAP|off]", 0, ANY, run_use, { MAP }, "choose the map in play, on which a game's commands act\n"
    "use Cellar                         from now on, until use off\n"
    "move Cellar e4                     just once: any of them takes a map's name first" },
  { "sync", "[MAP]", 0, ANY, run_sync, { MAP }, "send your table again, or ask its owner's client for it" },
  { NULL },
};

const TmapCommand tmap_owner_commands[] = {
  { "reveal", "AREA", 1, ANY, run_play, { MAP | WORDS, TOKEN }, "uncover cells of your map\n"
    "reveal a1:d4                       or b2, or all\n"
    "reveal room c3                     that room, with its walls and doors\n"
    "reveal from Aria                   what is seen from a token or a cell\n"
    "reveal secret f2                   a secret door or a trap", "all room from secret" },
  { "hide", "AREA", 1, ANY, run_play, { MAP | WORDS }, "cover cells of your map; what was sent stays sent", "all" },
  { "sight", "on|off", 1, ANY, run_play, { MAP | WORDS, WORDS }, "reveal what the players' tokens see as they walk", "on off" },
  { "turn", "NAME N, ...|off", 0, ANY, run_play, { MAP | TOKEN | WORDS, TOKEN | WORDS }, "set the order of turns\n"
    "turn Aria 19, Goblins 12, Ogre 9   highest first; numbered tokens can share a turn\n"
    "turn Wolf 15                       joins the order, and turn Wolf off leaves it", "off" },
  { "give", "NAME NICK", 2, ANY, run_play, { MAP | TOKEN, TOKEN }, "hand a token to its player" },
  { "bring", "MAP CELL", 2, ANY, run_play, { MAP }, "take the players' tokens to another of your maps" },
  { "keep", "[MAP] FILE", 1, ANY, run_keep, { MAP | TMAP_COMPLETE_FILE, TMAP_COMPLETE_FILE }, "write your map, with its tokens and notes, to a file to post another day" },
  { NULL },
};
/* clang-format on */
