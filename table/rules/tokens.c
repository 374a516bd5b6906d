#include "table/rules/tokens.h"

#include "base/error.h"
#include "base/text.h"
#include "map/cell-name.h"
#include "map/figure.h"
#include "map/sight.h"
#include "table/rules/ground.h"
#include "table/rules/names.h"
#include "table/rules/state.h"
#include "table/rules/turns.h"
#include "table/steps.h"

#include <string.h>

/* Hidden: the owner has been told that a token under fog is no secret. */
#define FOG_NOTICE tmap_detail_make ("notice", "fog", TMAP_ORIGIN_OWNER)
#define ARRIVAL_REACH_CELLS 12

static guint
count_hidden (const TmapDraft *draft)
{
  g_autoptr (GPtrArray) all = tmap_cast_list (draft->table, TRUE);
  return all->len - tmap_table_count_shown (draft->table);
}

/* Puts @token on the table, with @state, on the side of the screen that @is_hidden says. */
static gboolean
place (TmapDraft *draft, TmapToken token, const TmapState *state, gboolean is_hidden, GError **error)
{
  const TmapToken *known = tmap_table_find_token (draft->table, &token);
  gboolean was_shown = !tmap_cast_is_hidden (draft->table, &token);
  if (!tmap_area_check (tmap_token_get_cells (&token), draft->bounds, error))
    return FALSE;
  if (!is_hidden && !was_shown && tmap_table_count_shown (draft->table) >= TMAP_MAX_TOKENS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the table has its limit of %d tokens; take one off first",
                      TMAP_MAX_TOKENS);
  if (is_hidden && was_shown)
    {
      TmapToken gone = *known;
      gone.is_off = TRUE;
      tmap_draft_put_token (draft, &gone);
    }
  token.is_off = FALSE;
  if (is_hidden)
    tmap_tokens_put (draft->table->hidden_tokens, &token);
  else
    tmap_draft_put_token (draft, &token);
  if (is_hidden && (count_hidden (draft) > TMAP_MAX_TOKENS || draft->table->hidden_tokens->len > TMAP_MAX_KNOWN_TOKENS))
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the table has its limit of %d hidden tokens", TMAP_MAX_TOKENS);
  if (!tmap_state_set (draft, &token, state, error))
    return FALSE;
  if (is_hidden)
    tmap_state_note_hidden (draft, &token);
  return TRUE;
}

static void
take_off (TmapDraft *draft, TmapToken token)
{
  gboolean is_hidden = tmap_cast_is_hidden (draft->table, &token);
  token.is_off = TRUE;
  if (!is_hidden)
    tmap_draft_put_token (draft, &token);
  if (tmap_tokens_find (draft->table->hidden_tokens, &token) != NULL)
    tmap_tokens_put (draft->table->hidden_tokens, &token);
  tmap_state_forget (draft, &token);
}

/* Another name or origin makes another token, and the old one goes off. That is all that the first release can follow.
 * The new one's line comes first, so that receivers can tell what is happening. */
static gboolean
replace (TmapDraft *draft, const TmapToken *old, TmapToken token, const TmapState *state, GError **error)
{
  gboolean is_hidden = tmap_cast_is_hidden (draft->table, old);
  guint first = draft->moved->len;
  take_off (draft, *old);
  g_autoptr (GArray) same =
      tmap_names_find (draft, &(TmapPlay){ .name = token.name, .origin = token.origin.text }, TMAP_NAMING_ANY, NULL);
  if (same != NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "there is a token %s already", token.name);
  if (!place (draft, token, state, is_hidden, error))
    return FALSE;
  if (draft->moved->len == first + 2)
    g_array_append_vals (g_array_remove_index (draft->moved, first), old, 1);
  return tmap_turns_rename (draft, old->name, token.name, error);
}

gboolean
tmap_tokens_show_uncovered (TmapDraft *draft, GError **error)
{
  for (guint i = 0; draft->n_moved_first != G_MAXUINT && i < draft->table->hidden_tokens->len; i++)
    {
      TmapToken token = g_array_index (draft->table->hidden_tokens, TmapToken, i);
      gboolean is_uncovered = FALSE;
      for (int j = 0; j < token.side * token.side; j++)
        {
          TmapCell cell = { token.cell.x + j % token.side, token.cell.y + j / token.side };
          is_uncovered |= tmap_table_is_covered (draft->before, cell) && !tmap_table_is_covered (draft->table, cell);
        }
      if (is_uncovered && !token.is_off && tmap_cast_is_hidden (draft->table, &token)
          && !place (draft, token, (TmapState[]){ tmap_state_get (draft->table, &token) }, FALSE, error))
        return FALSE;
    }
  return TRUE;
}

/* Placing and changing */

static gboolean
set_looks (const TmapPlay *play, TmapToken *token, TmapState *state, GError **error)
{
  if (play->side < 0 || play->side > TMAP_MAX_TOKEN_SIDE_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the size is %d; expected 1 to the limit of %d cells a side", play->side,
                      TMAP_MAX_TOKEN_SIDE_CELLS);
  token->side = play->side > 0 ? play->side : token->side;
  if (play->color != NULL && !tmap_token_set_color (token, play->color, error))
    return FALSE;
  if (play->figure == NULL)
    return TRUE;
  const TmapDataFigure *figure = tmap_figure_find (play->figure);
  if (figure == NULL && g_ascii_strcasecmp (play->figure, TMAP_FIGURE_DISC) != 0)
    {
      g_auto (GStrv) names = tmap_figure_list ();
      g_autofree char *list = g_strjoinv (", ", names), *quoted = tmap_text_quote (play->figure);
      return tmap_fail (error, TMAP_ERROR_INVALID,
                        "there is no figure '%s'; expected " TMAP_FIGURE_DISC " or one of %s", quoted, list);
    }
  const char *art = figure == tmap_figure_guess (token->name) ? "" : figure != NULL ? figure->name : TMAP_FIGURE_DISC;
  return tmap_detail_set_value (&state->art, art, error);
}

static void
warn_of_fog (TmapDraft *draft, const TmapToken *token)
{
  if (!draft->is_owners || !tmap_table_is_covered (draft->table, token->cell)
      || tmap_details_find (draft->table->hidden_details, (TmapDetail[]){ FOG_NOTICE }) != NULL)
    return;
  tmap_draft_note (draft,
                   "everyone is told where %s is, although that is under fog; --hidden keeps a token to yourself",
                   token->name);
  tmap_draft_set_detail (draft, TRUE, FOG_NOTICE, "told", NULL);
}

/* One command can move all of a guest's tokens, and its lines go out on someone else's connection. */
static gboolean
check_guests_room (const TmapDraft *draft, GError **error)
{
  g_autoptr (GPtrArray) tokens = tmap_cast_list (draft->table, FALSE);
  guint n_own = 0;
  for (guint i = 0; i < tokens->len; i++)
    n_own += tmap_names_check_mover (draft, tokens->pdata[i], NULL);
  return n_own < TMAP_MAX_GUEST_TOKENS
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the limit is %d tokens for a guest", TMAP_MAX_GUEST_TOKENS);
}

static gboolean
add_new (TmapDraft *draft, const TmapPlay *play, const char *name, TmapCell cell, GError **error)
{
  gboolean is_hidden = play->secrecy == TMAP_SECRECY_HIDDEN;
  TmapToken token = { .origin = tmap_draft_get_origin (draft), .cell = cell, .side = 1 };
  TmapState state = { .secrecy = is_hidden ? TMAP_SECRECY_HIDDEN : TMAP_SECRECY_SHOWN };
  if (draft->player->owner != NULL)
    g_strlcpy (token.holder, draft->player->nick, sizeof token.holder);
  if (!tmap_token_set_name (&token, name, error) || !set_looks (play, &token, &state, error)
      || (draft->player->guest != NULL
          && !(check_guests_room (draft, error) && tmap_detail_set_value (&state.player, draft->player->guest, error)))
      || !place (draft, token, &state, is_hidden, error))
    return FALSE;
  if (!is_hidden)
    warn_of_fog (draft, &token);
  tmap_ground_follow (draft, &token, NULL);
  return TRUE;
}

/* The highest number among the tokens called @stem and a number, or 0. */
static guint
find_last_number (const TmapTable *table, const char *stem, gboolean with_hidden)
{
  g_autoptr (GPtrArray) tokens = tmap_cast_list (table, with_hidden);
  guint last = 0;
  for (guint i = 0; i < tokens->len; i++)
    if (tmap_cast_is_of_group (tokens->pdata[i], stem))
      last = MAX (last, (guint) g_ascii_strtoull (tmap_token_get_number (tokens->pdata[i]), NULL, 10));
  return last;
}

/* Gives a hidden token called @name, if there is one, the number after *@last. */
static gboolean
free_name (TmapDraft *draft, const char *stem, const char *name, guint *last, GError **error)
{
  g_autoptr (GArray) found = tmap_names_find (draft, &(TmapPlay){ .name = name, .origin = "" }, 0, NULL);
  if (found == NULL)
    return TRUE;
  const TmapToken *old = &g_array_index (found, TmapToken, 0);
  TmapToken token = *old;
  g_autofree char *later = g_strdup_printf ("%s %u", stem, ++*last);
  tmap_draft_note (draft, "the hidden %s is now %s, so that the numbers tell the players nothing", name, later);
  return tmap_token_set_name (&token, later, error)
         && replace (draft, old, token, (TmapState[]){ tmap_state_get (draft->table, old) }, error);
}

/* The places and numbers of tokens that everyone sees must tell nothing of covered cells or of hidden tokens. */
static gboolean
add_several (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  gboolean is_hidden = play->secrecy == TMAP_SECRECY_HIDDEN;
  TmapToken model = { .side = 1 };
  if (play->number > TMAP_MAX_TOKENS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the count is %d; the limit is %d tokens", play->number,
                      TMAP_MAX_TOKENS);
  if (!tmap_area_check (play->area, draft->bounds, error)
      || !tmap_token_set_name (&model, play->name != NULL ? play->name : "", error)
      || !set_looks (play, &model, &(TmapState){ 0 }, error))
    return FALSE;
  g_autoptr (GPtrArray) tokens = tmap_cast_list (draft->table, is_hidden);
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (TmapRect));
  for (guint i = 0; i < tokens->len; i++)
    g_array_append_vals (taken, (TmapRect[]){ tmap_token_get_cells (tokens->pdata[i]) }, 1);
  g_autoptr (TmapSite) site = tmap_draft_dup_site (draft, is_hidden);
  if (site == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "this map has not been read yet; \\tilemap view opens it");
  g_autoptr (GArray) cells = tmap_site_find_free (site, play->area, taken, model.side, (guint) play->number);
  g_autofree char *area = tmap_area_dup_name (play->area);
  if (cells->len < (guint) play->number)
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s has free floor for %u, and not for %d%s", area, cells->len,
                      play->number,
                      draft->is_owners && !is_hidden && tmap_table_count_covered (draft->table) > 0
                          ? "; only --hidden uses covered cells"
                          : "");
  guint first = find_last_number (draft->table, model.name, is_hidden) + 1;
  guint last = MAX (first + cells->len - 1, find_last_number (draft->table, model.name, draft->is_owners));
  for (guint i = 0; i < cells->len; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s %u", model.name, first + i);
      if (!free_name (draft, model.name, name, &last, error)
          || !add_new (draft, play, name, g_array_index (cells, TmapCell, i), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
change (TmapDraft *draft, const TmapPlay *play, const TmapToken *known, TmapCell cell, GError **error)
{
  TmapToken token = *known;
  TmapState state = tmap_state_get (draft->table, known);
  gboolean was_hidden = tmap_cast_is_hidden (draft->table, known);
  gboolean is_hidden = play->secrecy == TMAP_SECRECY_AS_IT_IS ? was_hidden : play->secrecy == TMAP_SECRECY_HIDDEN;
  token.cell = cell;
  if (!set_looks (play, &token, &state, error))
    return FALSE;
  gboolean has_moved = memcmp (&cell, &known->cell, sizeof cell) != 0;
  gboolean is_placed = play->kind == TMAP_PLAY_TOKEN && !tmap_rect_is_empty (play->area);
  if (is_placed && tmap_token_compare_names (token.name, play->name != NULL ? play->name : "") == 0)
    g_strlcpy (token.name, play->name, sizeof token.name);
  if (!is_hidden && !was_hidden && !is_placed && !has_moved && token.side == known->side
      && g_str_equal (token.color, known->color))
    return tmap_state_set (draft, &token, &state, error);
  if (!place (draft, token, &state, is_hidden, error))
    return FALSE;
  if (!is_hidden && *token.origin.text == '\0')
    warn_of_fog (draft, &token);
  if (has_moved)
    tmap_ground_follow (draft, &token, &known->cell);
  return TRUE;
}

gboolean
tmap_rule_token (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  if (play->secrecy != TMAP_SECRECY_AS_IT_IS && !tmap_draft_check_owner (draft, "hide and show tokens", error))
    return FALSE;
  if (play->number > 0)
    return add_several (draft, play, error);
  gboolean has_cell = !tmap_rect_is_empty (play->area);
  TmapCell cell = { play->area.x, play->area.y };
  g_autoptr (GArray) tokens =
      tmap_names_find (draft, play, has_cell ? TMAP_NAMING_NEW : TMAP_NAMING_START | TMAP_NAMING_PLURAL, error);
  for (guint i = 0; tokens != NULL && i < tokens->len; i++)
    if (!change (draft, play, &g_array_index (tokens, TmapToken, i),
                 has_cell ? cell : g_array_index (tokens, TmapToken, i).cell, error))
      return FALSE;
  if (tokens == NULL || tokens->len > 0)
    return tokens != NULL;
  const char *similar = tmap_names_find_similar (draft, play->name);
  if (similar != NULL)
    tmap_draft_note (draft, "%s is a new token. If you meant %s, undo takes it back", play->name, similar);
  return add_new (draft, play, play->name, cell, error);
}

gboolean
tmap_rule_move (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  g_autoptr (GArray) tokens =
      tmap_names_find (draft, play, TMAP_NAMING_START | (play->text != NULL ? TMAP_NAMING_PLURAL : 0), error);
  g_auto (GStrv) steps = g_strsplit (play->text != NULL ? play->text : "", " ", -1);
  for (guint i = 0; tokens != NULL && i < tokens->len; i++)
    {
      const TmapToken *token = &g_array_index (tokens, TmapToken, i);
      /* A group leaves its dead behind. */
      if (tokens->len > 1 && tmap_cast_has_condition (draft->table, token, TMAP_CONDITION_DEAD))
        continue;
      TmapCell cell = tmap_rect_is_empty (play->area) ? token->cell : (TmapCell){ play->area.x, play->area.y };
      for (GStrv word = steps; *word != NULL; word++)
        {
          TmapSteps found;
          if (!tmap_steps_parse (*word, &found))
            return tmap_fail (error, TMAP_ERROR_USAGE, "expected steps such as 3e or 2nw");
          cell = tmap_geometry_step (&draft->grid, cell, found.direction, found.n_steps);
          if (!tmap_rect_contains (draft->bounds, cell))
            return tmap_fail (error, TMAP_ERROR_USAGE, "%s would take %s off the map", play->text, token->name);
        }
      g_autofree char *name = tmap_cell_dup_name (cell);
      if (memcmp (&cell, &token->cell, sizeof cell) == 0)
        tmap_draft_note (draft, "%s is at %s already", token->name, name);
      else if (!change (draft, play, token, cell, error))
        return FALSE;
    }
  return tokens != NULL;
}

gboolean
tmap_rule_remove (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  g_autoptr (GArray) tokens = tmap_names_find (draft, play, TMAP_NAMING_PLURAL, error);
  for (guint i = 0; tokens != NULL && i < tokens->len; i++)
    {
      TmapToken token = g_array_index (tokens, TmapToken, i);
      if (play->name != NULL && tmap_token_compare_names (token.name, play->name) == 0)
        g_strlcpy (token.name, play->name, sizeof token.name);
      if (tmap_cast_is_hidden (draft->table, &token))
        tmap_draft_note (draft, "%s, which was hidden, is off the table", token.name);
      take_off (draft, token);
    }
  return tokens != NULL;
}

gboolean
tmap_rule_rename (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  g_autoptr (GArray) tokens = tmap_names_find (draft, play, 0, error);
  if (tokens == NULL)
    return FALSE;
  const TmapToken *old = &g_array_index (tokens, TmapToken, 0);
  TmapToken token = *old;
  TmapState state = tmap_state_get (draft->table, old);
  /* A new token has the mark of its holder's present nick. It keeps the figure that its old name gave it. */
  if (*token.holder != '\0')
    token.origin = tmap_mark_from_nick (token.holder);
  const TmapDataFigure *figure = tmap_figure_guess (old->name);
  if (!tmap_token_set_name (&token, play->text != NULL ? play->text : "", error))
    return FALSE;
  if (*state.art.value == '\0' && figure != NULL && tmap_figure_guess (token.name) == NULL)
    g_strlcpy (state.art.value, figure->name, sizeof state.art.value);
  return replace (draft, old, token, &state, error);
}

gboolean
tmap_rule_give (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  const char *nick = play->text != NULL ? play->text : "";
  if (!tmap_draft_check_owner (draft, "hand tokens over", error))
    return FALSE;
  if (*nick == '\0' || strchr (nick, ' ') != NULL || strlen (nick) >= TMAP_TOKEN_HOLDER_BYTES)
    return tmap_fail (error, TMAP_ERROR_USAGE, "expected a nick after the token's name");
  g_autoptr (GArray) tokens = tmap_names_find (draft, play, TMAP_NAMING_START | TMAP_NAMING_PLURAL, error);
  gboolean is_back = g_ascii_strcasecmp (nick, draft->player->nick) == 0;
  for (guint i = 0; tokens != NULL && i < tokens->len; i++)
    {
      const TmapToken *old = &g_array_index (tokens, TmapToken, i);
      TmapToken token = *old;
      TmapState state = tmap_state_get (draft->table, old);
      token.origin = is_back ? TMAP_ORIGIN_OWNER : tmap_mark_from_nick (nick);
      *token.holder = '\0';
      if (g_str_equal (token.origin.text, old->origin.text))
        return tmap_fail (error, TMAP_ERROR_USAGE, "%s is %s's already", old->name, nick);
      if (!tmap_detail_set_value (&state.player, is_back ? "" : nick, error)
          || !replace (draft, old, token, &state, error))
        return FALSE;
    }
  return tokens != NULL;
}

/* From table to table */

static GArray *
list_party (const TmapTable *table, GError **error)
{
  g_autoptr (GPtrArray) tokens = tmap_cast_list (table, FALSE);
  g_autoptr (GArray) party = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  for (guint i = 0; i < tokens->len; i++)
    if (*((const TmapToken *) tokens->pdata[i])->origin.text != '\0')
      g_array_append_vals (party, tokens->pdata[i], 1);
  return party->len > 0 ? g_steal_pointer (&party)
                        : tmap_fail_null (error, TMAP_ERROR_USAGE, "no player has a token on '%s'", table->tag->name);
}

gboolean
tmap_rule_leave (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  g_autoptr (GArray) party = tmap_draft_check_owner (draft, "take the players to another map", error)
                                 ? list_party (draft->table, error)
                                 : NULL;
  for (guint i = 0; party != NULL && i < party->len; i++)
    take_off (draft, g_array_index (party, TmapToken, i));
  return party != NULL;
}

static gboolean
is_free_for (const TmapDraft *draft, const TmapSite *site, const TmapToken *token, TmapCell start)
{
  TmapRect cells = tmap_token_get_cells (token);
  for (guint i = 0; i < draft->table->tokens->len; i++)
    {
      const TmapToken *other = tmap_table_get_token (draft->table, i);
      if (!other->is_off && tmap_token_compare (other, token) != 0
          && !tmap_rect_is_empty (tmap_rect_intersect (cells, tmap_token_get_cells (other))))
        return FALSE;
    }
  return tmap_area_check (cells, draft->bounds, NULL)
         && (site == NULL || memcmp (&token->cell, &start, sizeof start) == 0
             || (tmap_role_is_free (tmap_site_get_role (site, token->cell))
                 && tmap_sight_can_walk (site, start, token->cell, NULL)));
}

static gboolean
find_place_near (const TmapDraft *draft, const TmapSite *site, TmapToken *token, TmapCell start)
{
  for (int reach = 0; reach <= ARRIVAL_REACH_CELLS; reach++)
    for (int i = 0, side = 2 * reach + 1; i < side * side; i++)
      {
        TmapCell step = { i % side - reach, i / side - reach };
        token->cell = (TmapCell){ start.x + step.x, start.y + step.y };
        if (MAX (ABS (step.x), ABS (step.y)) == reach && tmap_rect_contains (draft->bounds, token->cell)
            && is_free_for (draft, site, token, start))
          return TRUE;
      }
  return FALSE;
}

gboolean
tmap_rule_arrive (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  const TmapTable *source = draft->player->source;
  if (!tmap_draft_check_owner (draft, "bring the players to it", error)
      || !tmap_area_check (play->area, draft->bounds, error))
    return FALSE;
  g_autoptr (GArray) party = list_party (source, error);
  g_autoptr (TmapSite) site = tmap_draft_dup_site (draft, TRUE);
  TmapCell start = { play->area.x, play->area.y };
  g_autofree char *name = tmap_cell_dup_name (start);
  if (party != NULL && site != NULL && tmap_role_stops_moves (tmap_site_get_role (site, start)))
    return tmap_fail (error, TMAP_ERROR_USAGE, "nobody can stand at %s (%s)", name,
                      tmap_role_get_name (tmap_site_get_role (site, start)));
  for (guint i = 0; party != NULL && i < party->len; i++)
    {
      TmapToken token = g_array_index (party, TmapToken, i);
      TmapState state = tmap_state_get (source, &token);
      const char *player = tmap_cast_get_player (source, &token);
      g_strlcpy (state.player.value, player != NULL ? player : "", sizeof state.player.value);
      if (*token.holder != '\0')
        token.origin = tmap_mark_from_nick (token.holder);
      if (!find_place_near (draft, site, &token, start))
        return tmap_fail (error, TMAP_ERROR_USAGE, "there is no room for %s near %s", token.name, name);
      if (!place (draft, token, &state, FALSE, error))
        return FALSE;
    }
  /* They go on seeing, if this map allows. */
  if (party != NULL && (tmap_ground_has_sight (source) || tmap_ground_has_sight (draft->table))
      && tmap_rule_reveal_from (draft, &(TmapPlay){ .area = play->area }, NULL))
    tmap_rule_sight (draft, &(TmapPlay){ .number = TRUE }, NULL);
  return party != NULL;
}
