#include "table/rules/turns.h"

#include "base/error.h"
#include "table/rules/names.h"
#include "table/values.h"

#define ORDER tmap_detail_make (TMAP_DETAIL_TURN, TMAP_TURN_SUBJECT, TMAP_ORIGIN_OWNER)
#define NEXT tmap_detail_make (TMAP_DETAIL_NEXT, TMAP_NEXT_SUBJECT, TMAP_ORIGIN_ANYONE)
#define MOST_INITIATIVE 9999

static TmapTurn *
get_turn (const GArray *turns, guint index)
{
  return &g_array_index (turns, TmapTurn, index);
}

/* The index of the one who is up, or their number if nobody is. */
static guint
find_up (const GArray *turns)
{
  guint index = 0;
  while (index < turns->len && !get_turn (turns, index)->is_up)
    index++;
  return index;
}

/* The tokens whose turn it is. */
static GPtrArray *
list_takers (const TmapTable *table, const TmapTurn *turn, gboolean with_hidden)
{
  GPtrArray *tokens = tmap_cast_list (table, with_hidden);
  for (guint i = tokens->len; i-- > 0;)
    if (!tmap_cast_shares_turn (tokens->pdata[i], turn))
      g_ptr_array_remove_index (tokens, i);
  return tokens;
}

static gboolean
has_takers (const TmapTable *table, const TmapTurn *turn, gboolean with_hidden)
{
  g_autoptr (GPtrArray) tokens = list_takers (table, turn, with_hidden);
  return tokens->len > 0;
}

static gboolean
set_order (TmapDraft *draft, const GArray *turns, GError **error)
{
  g_autoptr (GArray) told = g_array_new (FALSE, FALSE, sizeof (TmapTurn));
  for (guint i = 0; i < turns->len; i++)
    if (!get_turn (turns, i)->is_hidden || has_takers (draft->table, get_turn (turns, i), FALSE))
      g_array_append_val (told, *get_turn (turns, i));
  g_autofree char *all = tmap_order_write (turns), *some = tmap_order_write (told);
  if (tmap_draft_set_detail (draft, TRUE, ORDER, told->len < turns->len ? all : "", error)
      && tmap_draft_set_detail (draft, FALSE, ORDER, some, error))
    return TRUE;
  g_prefix_error (error, "let monsters share a turn, as in Goblins 12, because ");
  return FALSE;
}

static gboolean
set_up (TmapDraft *draft, const TmapTurn *turn, int round, GError **error)
{
  g_autoptr (GPtrArray) takers = list_takers (draft->table, turn, FALSE);
  const char *nick = takers->len > 0 ? tmap_cast_get_player (draft->table, takers->pdata[0]) : NULL;
  g_autofree char *value = tmap_next_write (turn->name, round, nick != NULL ? nick : draft->player->owner);
  return tmap_draft_set_detail (draft, FALSE, NEXT, value, error);
}

/* Whether all whose turn it is are dead, or off the table. A turn of no token's, such as a lair's, is always taken. */
static gboolean
is_out (const TmapTable *table, const TmapTurn *turn)
{
  gboolean has_any = FALSE;
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      if (!tmap_cast_shares_turn (token, turn))
        continue;
      if (!token->is_off && !tmap_cast_has_condition (table, token, TMAP_CONDITION_DEAD))
        return FALSE;
      has_any = TRUE;
    }
  return has_any;
}

static gboolean
advance (TmapDraft *draft, GError **error)
{
  int round = 0;
  g_autoptr (GArray) turns = tmap_cast_list_turns (draft->table, FALSE, &round);
  guint up = find_up (turns), first = up < turns->len ? up + 1 : 0;
  for (guint i = first; i < first + turns->len; i++)
    if (!is_out (draft->table, get_turn (turns, i % turns->len)))
      return set_up (draft, get_turn (turns, i % turns->len), round + (i >= turns->len), error);
  return tmap_fail (error, TMAP_ERROR_USAGE,
                    turns->len > 0 ? "nobody in the order is left to take a turn; turn off ends it"
                                   : "there is no order of turns yet; turn Aria 19, Ogre 9 makes one");
}

gboolean
tmap_rule_next (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  g_autoptr (GArray) turns = tmap_cast_list_turns (draft->table, FALSE, &(int){ 0 });
  guint up = find_up (turns);
  g_autoptr (GPtrArray) takers =
      up < turns->len ? list_takers (draft->table, get_turn (turns, up), FALSE) : g_ptr_array_new ();
  gboolean may = draft->is_owners || up == turns->len;
  for (guint i = 0; i < takers->len; i++)
    may |= tmap_names_check_mover (draft, takers->pdata[i], NULL);
  if (!may)
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s is up, and only its player or the table's owner can end that turn",
                      get_turn (turns, up)->name);
  return advance (draft, error);
}

/* Sets the name of @turn to that of the token or the group that @play means, or else to what was typed. */
static gboolean
name_turn (TmapDraft *draft, const TmapPlay *play, TmapTurn *turn, GError **error)
{
  TmapToken typed = { 0 };
  if (!tmap_token_set_name (&typed, play->name != NULL ? play->name : "", error))
    return FALSE;
  g_strlcpy (turn->name, typed.name, sizeof turn->name);
  g_autoptr (GPtrArray) takers = list_takers (draft->table, turn, TRUE);
  g_autoptr (GArray) found =
      takers->len > 0 ? NULL : tmap_names_find (draft, play, TMAP_NAMING_START | TMAP_NAMING_NEW, error);
  const TmapToken *token = takers->len > 0                   ? takers->pdata[0]
                           : found != NULL && found->len > 0 ? &g_array_index (found, TmapToken, 0)
                                                             : NULL;
  if (token != NULL && (found != NULL || tmap_token_compare_names (token->name, turn->name) == 0))
    g_strlcpy (turn->name, token->name, sizeof turn->name);
  return token != NULL || found != NULL;
}

static guint
find_turn (const GArray *turns, const char *name)
{
  guint index = 0;
  while (index < turns->len && tmap_token_compare_names (get_turn (turns, index)->name, name) != 0)
    index++;
  return index;
}

gboolean
tmap_rule_turn (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  TmapTurn turn = { .initiative = play->number };
  if (!tmap_draft_check_owner (draft, "set the order of turns", error) || !name_turn (draft, play, &turn, error))
    return FALSE;
  if (play->number < -MOST_INITIATIVE || play->number > MOST_INITIATIVE)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the initiative is %d; the limit is %d", play->number, MOST_INITIATIVE);
  /* A slip in the name of a hidden token would tell the players of it. */
  gboolean is_tokens = has_takers (draft->table, &turn, TRUE);
  const char *similar = is_tokens ? NULL : tmap_names_find_similar (draft, turn.name);
  if (similar != NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "there is no token '%s'; did you mean %s?", turn.name, similar);
  turn.is_hidden = is_tokens && !has_takers (draft->table, &turn, FALSE);
  if (!is_tokens || turn.is_hidden)
    tmap_draft_note (draft,
                     turn.is_hidden ? "%s joins the players' order once it is shown"
                                    : "%s is no token, and has a turn all the same",
                     turn.name);

  int round = 0;
  g_autoptr (GArray) turns = tmap_cast_list_turns (draft->table, TRUE, &round),
                     told = tmap_cast_list_turns (draft->table, FALSE, &round);
  gboolean has_begun = round > 1 || (find_up (told) > 0 && find_up (told) < told->len);
  guint index = find_turn (turns, turn.name);
  if (index < turns->len)
    g_array_remove_index (turns, index);
  for (index = 0; index < turns->len && get_turn (turns, index)->initiative >= turn.initiative;)
    index++;
  g_array_insert_val (turns, index, turn);
  /* Until the first turn is over, it is that of whoever is first. */
  return set_order (draft, turns, error) && (has_begun || tmap_draft_set_detail (draft, FALSE, NEXT, "", error));
}

gboolean
tmap_rule_turn_off (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  if (!tmap_draft_check_owner (draft, "set the order of turns", error))
    return FALSE;
  g_autoptr (GArray) turns = tmap_cast_list_turns (draft->table, TRUE, &(int){ 0 });
  if (turns->len == 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "there is no order of turns");
  if (play->name == NULL)
    return set_order (draft, g_array_set_size (turns, 0), error);
  TmapTurn turn = { 0 };
  guint index = find_turn (turns, play->name);
  if (index == turns->len
      && (!name_turn (draft, play, &turn, NULL) || (index = find_turn (turns, turn.name)) == turns->len))
    return tmap_fail (error, TMAP_ERROR_USAGE, "'%s' is not in the order of turns", turn.name);
  if (get_turn (turns, index)->is_up)
    advance (draft, NULL);
  if (get_turn (turns, index)->is_hidden)
    tmap_draft_note (draft, "%s is out of the order", get_turn (turns, index)->name);
  return set_order (draft, g_array_remove_index (turns, index), error);
}

gboolean
tmap_turns_rename (TmapDraft *draft, const char *old_name, const char *name, GError **error)
{
  int round = 0;
  g_autoptr (GArray) turns = tmap_cast_list_turns (draft->table, TRUE, &round);
  guint index = find_turn (turns, old_name);
  if (index == turns->len || find_turn (turns, name) < turns->len)
    return TRUE;
  TmapTurn *turn = get_turn (turns, index);
  g_strlcpy (turn->name, name, sizeof turn->name);
  return tmap_draft_check_owner (draft, "rename a token that has a turn", error) && set_order (draft, turns, error)
         && (!turn->is_up || set_up (draft, turn, round, error));
}

gboolean
tmap_turns_settle (TmapDraft *draft, GError **error)
{
  int round = 0, earlier_round = 0;
  g_autoptr (GArray) all = tmap_cast_list_turns (draft->table, TRUE, &round);
  if (all->len == 0 || draft->player->owner != NULL)
    return TRUE;
  if (!set_order (draft, all, error))
    return FALSE;
  g_array_unref (tmap_cast_list_turns (draft->before, FALSE, &earlier_round));
  g_autoptr (GArray) told = tmap_cast_list_turns (draft->table, FALSE, &round);
  return told->len == 0 || (earlier_round > 0 && find_up (told) < told->len)
         || set_up (draft, get_turn (told, 0), earlier_round > 0 ? round : 1, error);
}
