#include "table/typing/typing.h"

#include "base/error.h"
#include "table/token.h"
#include "table/typing/tokens.h"
#include "table/values.h"

#include <string.h>

static gboolean
read_nothing (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase all = tmap_typed_get_phrase (typed);
  tmap_plays_add (plays, typed->options);
  return all.length == 0
         || tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected nothing more, or the name of a map",
                       tmap_typed_join (typed, all));
}

/* Cells with commas or spaces between them. */
static gboolean
add_cells (TmapPhrase cells, TmapPlay play, TmapPlays *plays, GError **error)
{
  for (int i = 0; i < MAX (cells.length, 1); i++)
    {
      if (!tmap_word_parse_cell (tmap_phrase_get (cells, i), &play.area))
        return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected a cell such as b2",
                          tmap_phrase_get (cells, i));
      tmap_plays_add (plays, play);
    }
  return TRUE;
}

static gboolean
read_cells (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  return add_cells (tmap_typed_get_phrase (typed), typed->options, plays, error);
}

static gboolean
read_ping (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase all = tmap_typed_get_phrase (typed);
  TmapPlay play = typed->options;
  if (!tmap_phrase_parse_area (all, &play.area))
    return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected a cell such as b2", tmap_phrase_get (all, 0));
  tmap_plays_add (plays, play);
  return TRUE;
}

static gboolean
read_fog (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase rest = tmap_typed_get_phrase (typed);
  TmapPlay play = typed->options;
  if (play.kind == TMAP_PLAY_REVEAL && tmap_phrase_has (rest, 0, "secret"))
    return add_cells (tmap_phrase_cut (rest, 1, G_MAXINT), (TmapPlay){ TMAP_PLAY_REVEAL_SECRET }, plays, error);
  gboolean is_by_walls = play.kind == TMAP_PLAY_REVEAL && rest.length > 1 && tmap_phrase_has (rest, 0, "room from");
  if (is_by_walls)
    {
      play.kind = tmap_phrase_has (rest, 0, "room") ? TMAP_PLAY_REVEAL_ROOM : TMAP_PLAY_REVEAL_FROM;
      rest = tmap_phrase_cut (rest, 1 + tmap_phrase_has (rest, 1, "at"), G_MAXINT);
    }
  do
    {
      TmapPhrase part = tmap_phrase_take_part (&rest);
      const char *text = part.length > 0 ? tmap_typed_join (typed, part) : "";
      play.text = is_by_walls ? text : NULL;
      play.area = (TmapRect){ 0 };
      if (!is_by_walls && g_ascii_strcasecmp (text, "all") != 0 && !tmap_phrase_parse_area (part, &play.area))
        return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected a cell such as b2, an area such as a1:d4, %s",
                          text, play.kind == TMAP_PLAY_HIDE ? "or all" : "all, room CELL, from NAME or secret CELL");
      tmap_plays_add (plays, play);
    }
  while (rest.length > 0);
  return TRUE;
}

static gboolean
read_sight (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase all = tmap_typed_get_phrase (typed);
  tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_SIGHT, .number = tmap_phrase_has (all, 0, "on") });
  return (all.length == 1 && tmap_phrase_has (all, 0, "on off"))
         || tmap_fail (error, TMAP_ERROR_USAGE, "expected sight on or sight off");
}

/* The words that name cells or tokens, less those that only join them. */
static char *
dup_places (TmapPhrase places)
{
  GString *text = g_string_new (NULL);
  for (int i = 0; i < places.length; i++)
    if (!tmap_phrase_has (places, i, "at on from to toward towards and - ->"))
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", places.words[i].text);
  return g_string_free (text, FALSE);
}

static gboolean
read_distance (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  g_autofree char *places = dup_places (tmap_typed_get_phrase (typed));
  tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_DISTANCE, .text = places });
  return TRUE;
}

/* "4", "2.5", "20ft", "20 ft" or "20'". Returns how many words it is. */
static int
read_size (TmapPhrase phrase, double *n_cells)
{
  const char *word = tmap_phrase_get (phrase, 0), *unit = word + strspn (word, "0123456789.");
  TmapWord attached = { unit + (*unit == '-') };
  gboolean is_apart = *unit == '\0' && tmap_phrase_has (phrase, 1, "ft feet foot cells cell");
  TmapPhrase units = is_apart ? tmap_phrase_cut (phrase, 1, 2) : (TmapPhrase){ &attached, 1 };
  gboolean is_feet = tmap_phrase_has (units, 0, "ft ft. feet foot ' ’ ′");
  g_autofree char *number = g_strndup (word, unit - word);
  *n_cells = g_ascii_strtod (number, NULL) / (is_feet ? TMAP_FEET_A_CELL : 1);
  return unit > word && (is_feet || *unit == '\0') ? 1 + is_apart : 0;
}

static gboolean
read_area (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase all = tmap_typed_get_phrase (typed);
  TmapPlay play = typed->options;
  if (tmap_phrase_has (all, 0, "off") || (all.length == 2 && tmap_phrase_has (all, 1, "off")))
    {
      const char *which = tmap_phrase_get (all, tmap_phrase_has (all, 0, "off"));
      play.kind = TMAP_PLAY_AREA_OFF;
      if (all.length > 2
          || (all.length == 2 && !tmap_word_parse_cell (which, &play.area)
              && (!tmap_word_parse_number (which, &play.number) || play.number < 1)))
        return tmap_fail (error, TMAP_ERROR_USAGE,
                          "expected an area's number, one of its cells, or nothing after area off");
      tmap_plays_add (plays, play);
      return TRUE;
    }
  if (!tmap_shape_find_kind (tmap_phrase_get (all, 0), &play.shape.kind))
    return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected circle, cone, line, square or off",
                      tmap_phrase_get (all, 0));
  int first = 1 + read_size (tmap_phrase_cut (all, 1, G_MAXINT), &play.shape.size), end = all.length;
  int n_places = 1 + tmap_shape_is_aimed (play.shape.kind);
  if (first == 1 || end - first < n_places)
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected a size and then %s, as in area %s 20ft %s",
                      n_places == 1 ? "a cell" : "two cells", tmap_shape_get_noun (play.shape.kind),
                      n_places == 1 ? "e5" : "c3 f5");
  if (end - first > n_places && tmap_token_set_color (&(TmapToken){ 0 }, tmap_phrase_get (all, -1), NULL))
    play.color = all.words[--end].text;
  g_autofree char *places = dup_places (tmap_phrase_cut (all, first, end));
  play.text = places;
  tmap_plays_add (plays, play);
  return TRUE;
}

static gboolean
read_label (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase all = tmap_typed_get_phrase (typed);
  TmapPlay play = typed->options;
  g_autofree char *cell = g_strndup (tmap_phrase_get (all, 0), strcspn (tmap_phrase_get (all, 0), ",:"));
  if (!tmap_word_parse_cell (cell, &play.area) || (all.length == 1 && play.secrecy != TMAP_SECRECY_SHOWN))
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected a cell and then the words, or off, as in label c3 Altar");
  if (all.length > 2 || !tmap_phrase_has (all, 1, "off"))
    play.text = tmap_typed_join (typed, tmap_phrase_cut (all, 1, G_MAXINT));
  tmap_plays_add (plays, play);
  return TRUE;
}

static gboolean
read_bring (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase all = tmap_typed_get_phrase (typed);
  TmapPlay play = typed->options;
  int first = all.length > 2 && tmap_phrase_has (all, 0, "to"), end = all.length - 1;
  end -= end > first + 1 && tmap_phrase_has (all, -2, "at");
  play.name = tmap_typed_join (typed, tmap_phrase_cut (all, first, end));
  if (play.name == NULL || !tmap_word_parse_cell (tmap_phrase_get (all, -1), &play.area))
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected one of your maps and a cell on it, as in bring Cellar c3");
  tmap_plays_add (plays, play);
  return TRUE;
}

static const struct
{
  const char *verb;
  TmapPlayKind kind;
  TmapReading *read;
  TmapTakes takes;
} commands[] = {
  { "token", TMAP_PLAY_TOKEN, tmap_read_token, TMAP_TAKES_ART | TMAP_TAKES_COUNT | TMAP_TAKES_SECRECY },
  { "move", TMAP_PLAY_MOVE, tmap_read_move },
  { "give", TMAP_PLAY_GIVE, tmap_read_give },
  { "mark", TMAP_PLAY_MARK, tmap_read_mark, TMAP_TAKES_SIGNS },
  { "hp", TMAP_PLAY_HEALTH, tmap_read_health, TMAP_TAKES_SECRECY | TMAP_TAKES_BAR },
  { "tokens", TMAP_PLAY_LIST, read_nothing },
  { "area", TMAP_PLAY_AREA, read_area },
  { "label", TMAP_PLAY_LABEL, read_label, TMAP_TAKES_SECRECY | TMAP_TAKES_PROSE },
  { "ping", TMAP_PLAY_PING, read_ping },
  { "distance", TMAP_PLAY_DISTANCE, read_distance },
  { "turn", TMAP_PLAY_TURN, tmap_read_turn },
  { "next", TMAP_PLAY_NEXT, read_nothing },
  { "undo", TMAP_PLAY_UNDO, read_nothing },
  { "open", TMAP_PLAY_OPEN, read_cells },
  { "close", TMAP_PLAY_CLOSE, read_cells },
  { "reveal", TMAP_PLAY_REVEAL, read_fog, TMAP_TAKES_SIGNS },
  { "hide", TMAP_PLAY_HIDE, read_fog, TMAP_TAKES_SIGNS },
  { "sight", TMAP_PLAY_SIGHT, read_sight },
  { "bring", TMAP_PLAY_BRING, read_bring },
};

TmapPlays *
tmap_plays_parse (const char *verb, const char *const *words, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      if (g_ascii_strcasecmp (commands[i].verb, verb) != 0)
        continue;
      g_auto (TmapTyped) typed = { 0 };
      g_autoptr (TmapPlays) plays = tmap_plays_new ();
      if (!tmap_typed_read (words, commands[i].takes, &typed, error))
        return NULL;
      typed.options.kind = commands[i].kind;
      return commands[i].read (&typed, plays, error) ? g_steal_pointer (&plays) : NULL;
    }
  return tmap_fail_null (error, TMAP_ERROR_USAGE, "there is no command '%s' for a table", verb);
}
