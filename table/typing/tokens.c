#include "table/typing/tokens.h"

#include "base/error.h"
#include "table/steps.h"
#include "table/token.h"

#include <string.h>

/* Adds @play once for each of the @names, which have commas between them; or with no name, if there are none. */
static void
add_for_each (const TmapTyped *typed, TmapPhrase names, TmapPlay play, TmapPlays *plays)
{
  do
    {
      play.name = tmap_typed_join (typed, tmap_phrase_take_part (&names));
      tmap_plays_add (plays, play);
    }
  while (names.length > 0);
}

/* The name before the word at @end, less the "to" or "at" of "Orc to e3". */
static TmapPhrase
cut_name (TmapPhrase clause, int end, int least)
{
  return tmap_phrase_cut (clause, 0, end > least && tmap_phrase_has (clause, end - 1, "to at") ? end - 1 : end);
}

/* Takes from *@rest the parts, between commas, that make one clause: up to one that @is_whole, and any that @go_on. */
static TmapPhrase
take_clause (TmapPhrase *rest, gboolean (*is_whole) (TmapPhrase clause), gboolean (*go_on) (TmapPhrase part))
{
  TmapPhrase clause = tmap_phrase_take_part (rest);
  for (TmapPhrase ahead = *rest, part;
       (part = tmap_phrase_take_part (&ahead)).length > 0 && (!is_whole (clause) || go_on (part)); *rest = ahead)
    clause.length += part.length;
  return clause;
}

/* token */

/* The index of the cell or of "off", or 0. */
static int
find_target (TmapPhrase clause)
{
  int at = clause.length - 1;
  while (at > 0 && !tmap_phrase_parse_area (tmap_phrase_cut (clause, at, at + 1), &(TmapRect){ 0 })
         && !tmap_phrase_has (clause, at, "off"))
    at--;
  return MAX (at, 0);
}

/* In "G1, G2 off" and "G1, G2, G3 --shown" the labels are no cells. */
static gboolean
has_target (TmapPhrase clause)
{
  int at = find_target (clause);
  return at > 0
         && !(clause.words[at - 1].has_comma && g_ascii_isupper (*clause.words[at].text)
              && tmap_word_parse_cell (clause.words[at - 1].text, &(TmapRect){ 0 }));
}

static gboolean
are_looks (TmapPhrase part)
{
  gboolean are = TRUE;
  for (int i = 0; i < part.length; i++)
    are &= tmap_phrase_has (part, i, "size") || tmap_word_parse_number (part.words[i].text, &(int){ 0 })
           || tmap_token_set_color (&(TmapToken){ 0 }, part.words[i].text, NULL);
  return are;
}

static gboolean
read_looks (TmapPhrase looks, TmapPlay *play, GError **error)
{
  for (int i = 0; i < looks.length; i++)
    {
      const char *word = looks.words[i].text;
      int side = 0;
      gboolean is_number = tmap_word_parse_number (word, &side);
      if (tmap_phrase_has (looks, i, "size"))
        continue;
      if (is_number ? play->side != 0 : play->color != NULL)
        return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected at most a colour and a size, or --art FIGURE",
                          word);
      if (is_number && (side < 1 || side > TMAP_MAX_TOKEN_SIDE_CELLS))
        return tmap_fail (error, TMAP_ERROR_LIMIT, "the size is %s; expected 1 to the limit of %d cells a side", word,
                          TMAP_MAX_TOKEN_SIDE_CELLS);
      if (is_number)
        play->side = side;
      else
        play->color = word;
    }
  return TRUE;
}

static gboolean
read_token_clause (const TmapTyped *typed, TmapPhrase clause, TmapPlays *plays, GError **error)
{
  TmapPlay play = typed->options;
  gboolean has_option = play.figure != NULL || play.secrecy != TMAP_SECRECY_AS_IT_IS;
  int at = has_option && !has_target (clause) ? 0 : find_target (clause), end = at + 1;
  if (clause.length == 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected a name and a cell, as in token Aria c3");
  if (at == 0 && (!has_option || play.number > 0))
    return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected %s after the token's name",
                      tmap_phrase_get (clause, -1),
                      play.number > 0 ? "an area such as a1:d4" : "a cell such as b2, or off,");
  if (at == 0 || tmap_phrase_has (clause, at, "off"))
    {
      if (at > 0 && !read_looks (tmap_phrase_cut (clause, end, G_MAXINT), &play, error))
        return FALSE;
      play.kind = at == 0 ? TMAP_PLAY_TOKEN : TMAP_PLAY_REMOVE;
      add_for_each (typed, at == 0 ? clause : tmap_phrase_cut (clause, 0, at), play, plays);
      return TRUE;
    }
  for (int first = MAX (at - 2, 1); play.number > 0 && first < at; first++)
    if (tmap_phrase_parse_area (tmap_phrase_cut (clause, first, end), &play.area))
      at = first;
  tmap_phrase_parse_area (tmap_phrase_cut (clause, at, end), &play.area);
  if (play.number == 0 && (play.area.width > 1 || play.area.height > 1))
    return tmap_fail (error, TMAP_ERROR_USAGE, "found the area '%s'; expected one cell, or --count N as well",
                      tmap_phrase_get (clause, at));
  play.name = tmap_typed_join (typed, cut_name (clause, at, 1));
  if (!read_looks (tmap_phrase_cut (clause, end, G_MAXINT), &play, error))
    return FALSE;
  tmap_plays_add (plays, play);
  return TRUE;
}

gboolean
tmap_read_token (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase rest = tmap_typed_get_phrase (typed);
  do
    if (!read_token_clause (typed, take_clause (&rest, has_target, are_looks), plays, error))
      return FALSE;
  while (rest.length > 0);
  return TRUE;
}

/* move */

static int
count_steps (TmapPhrase clause)
{
  int n_steps = 0;
  while (tmap_steps_parse (tmap_phrase_get (clause, -1 - n_steps), &(TmapSteps){ 0 }))
    n_steps++;
  return n_steps;
}

static gboolean
are_steps (TmapPhrase part)
{
  return count_steps (part) == part.length;
}

/* The first part of "G3, t4" is a name. */
static gboolean
is_move (TmapPhrase clause)
{
  return count_steps (clause) > 0
         || (clause.length > 1 && has_target (clause) && find_target (clause) == clause.length - 1);
}

gboolean
tmap_read_move (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase rest = tmap_typed_get_phrase (typed);
  do
    {
      TmapPhrase clause = take_clause (&rest, is_move, are_steps);
      TmapPlay play = typed->options;
      int n_steps = count_steps (clause), end = clause.length - MAX (n_steps, 1);
      if (clause.length == 0)
        return tmap_fail (error, TMAP_ERROR_USAGE, "expected a cell or steps, as in move e4 or move Aria 3e 2n");
      if (n_steps == 0 && !tmap_word_parse_cell (tmap_phrase_get (clause, -1), &play.area))
        return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected a cell such as b2, or steps such as 3e 2n",
                          tmap_phrase_get (clause, -1));
      g_autoptr (GString) steps = g_string_new (NULL);
      for (int i = end; n_steps > 0 && i < clause.length; i++)
        g_string_append_printf (steps, "%s%s", i > end ? " " : "", clause.words[i].text);
      play.text = n_steps > 0 ? steps->str : NULL;
      add_for_each (typed, cut_name (clause, end, 0), play, plays);
    }
  while (rest.length > 0);
  return TRUE;
}

/* give */

gboolean
tmap_read_give (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase rest = tmap_typed_get_phrase (typed);
  do
    {
      TmapPhrase clause = tmap_phrase_take_part (&rest);
      if (clause.length < 2)
        return tmap_fail (error, TMAP_ERROR_USAGE, "expected a token's name and then a nick, as in give Aria ann");
      /* As a client lists or completes it. */
      const char *nick = tmap_phrase_get (clause, -1);
      nick += strspn (nick, "@+");
      g_autofree char *bare = g_strndup (nick, strcspn (nick, ":"));
      add_for_each (typed, cut_name (clause, clause.length - 1, 1), (TmapPlay){ TMAP_PLAY_GIVE, .text = bare }, plays);
    }
  while (rest.length > 0);
  return TRUE;
}

/* mark */

static int
find_first_sign (TmapPhrase clause)
{
  int at = 0;
  while (at < clause.length && strchr ("+-", *clause.words[at].text) == NULL)
    at++;
  return at;
}

static gboolean
has_sign (TmapPhrase clause)
{
  return find_first_sign (clause) < clause.length;
}

/* "+prone, poisoned" goes on, and so does anything that names no token. */
static gboolean
are_conditions (TmapPhrase part)
{
  return find_first_sign (part) == 0
         || (part.length == 1 && !tmap_word_parse_cell (part.words[0].text, &(TmapRect){ 0 })
             && g_ascii_islower (*part.words[0].text));
}

gboolean
tmap_read_mark (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase rest = tmap_typed_get_phrase (typed);
  do
    {
      TmapPhrase clause = take_clause (&rest, has_sign, are_conditions);
      if (!has_sign (clause) && clause.length < 2 && !tmap_phrase_has (clause, 0, "off"))
        return tmap_fail (error, TMAP_ERROR_USAGE,
                          "expected conditions to add or take off, as in mark Aria +prone -poisoned");
      int at = MIN (find_first_sign (clause), clause.length - 1);
      g_autoptr (GString) text = g_string_new (tmap_typed_join (typed, tmap_phrase_cut (clause, at, G_MAXINT)));
      g_string_replace (text, "- ", "-", 0);
      add_for_each (typed, tmap_phrase_cut (clause, 0, at), (TmapPlay){ TMAP_PLAY_MARK, .text = text->str }, plays);
    }
  while (rest.length > 0);
  return TRUE;
}

/* hp */

/* How many of the last words are the health: "40/59", or with spaces "40 / 59" and "- 7". */
static int
count_health (TmapPhrase clause)
{
  const char *last = tmap_phrase_get (clause, -1);
  if (!tmap_phrase_has (clause, -1, "off") && (*last == '\0' || last[strspn (last, "+-/0123456789")] != '\0'))
    return 0;
  return tmap_phrase_has (clause, -2, "/") ? MIN (3, clause.length) : tmap_phrase_has (clause, -2, "+ -") ? 2 : 1;
}

static gboolean
has_health (TmapPhrase clause)
{
  return count_health (clause) > 0;
}

/* The 1 of "Goblin 1, Goblin 2 -7" is part of a name. */
static gboolean
has_plain_health (TmapPhrase clause)
{
  return count_health (clause) > 1
         || (has_health (clause)
             && tmap_phrase_get (clause, -1)[strspn (tmap_phrase_get (clause, -1), "0123456789")] != '\0');
}

static gboolean
never (TmapPhrase part)
{
  return FALSE;
}

gboolean
tmap_read_health (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase rest = tmap_typed_get_phrase (typed);
  gboolean (*is_whole) (TmapPhrase clause) = has_plain_health (rest) ? has_plain_health : has_health;
  do
    {
      TmapPhrase clause = take_clause (&rest, is_whole, never);
      TmapPlay play = typed->options;
      int at = clause.length - count_health (clause);
      if (at == clause.length && play.secrecy == TMAP_SECRECY_AS_IT_IS)
        return tmap_fail (error, TMAP_ERROR_USAGE,
                          "found '%s'; expected health such as 40/59, a change such as -7 or +5, or off",
                          tmap_phrase_get (clause, -1));
      g_autoptr (GString) text = g_string_new (NULL);
      for (int i = at; i < clause.length; i++)
        g_string_append (text, clause.words[i].text);
      play.text = at < clause.length ? text->str : NULL;
      add_for_each (typed, tmap_phrase_cut (clause, 0, at), play, plays);
    }
  while (rest.length > 0);
  return TRUE;
}

/* turn */

gboolean
tmap_read_turn (const TmapTyped *typed, TmapPlays *plays, GError **error)
{
  TmapPhrase all = tmap_typed_get_phrase (typed);
  if (all.length == 0 || tmap_phrase_has (all, -1, "off"))
    {
      add_for_each (typed, tmap_phrase_cut (all, 0, all.length - 1),
                    (TmapPlay){ all.length == 0 ? TMAP_PLAY_LIST : TMAP_PLAY_TURN_OFF }, plays);
      return TRUE;
    }
  /* Commas may be left out. Of two numbers in a row, the first is part of the name. */
  int first = 0;
  for (int i = 1; i < all.length; i++)
    {
      TmapPlay play = typed->options;
      if (i == first || !tmap_word_parse_number (all.words[i].text, &play.number)
          || (!all.words[i].has_comma && tmap_word_parse_number (tmap_phrase_get (all, i + 1), &(int){ 0 })))
        continue;
      g_autofree char *name = g_strdup (tmap_typed_join (typed, tmap_phrase_cut (all, first, i)));
      if (g_str_has_suffix (name, ":"))
        name[strlen (name) - 1] = '\0';
      if (strchr (name, ',') != NULL)
        break;
      play.name = name;
      tmap_plays_add (plays, play);
      first = i + 1;
    }
  TmapPhrase rest = tmap_phrase_cut (all, first, G_MAXINT);
  return rest.length == 0
         || tmap_fail (error, TMAP_ERROR_USAGE, "expected a number after '%s', as in turn Aria 19, Ogre 9",
                       tmap_typed_join (typed, tmap_phrase_take_part (&rest)));
}
