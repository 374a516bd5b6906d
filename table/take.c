#include "table/take.h"

#include "base/error.h"
#include "table/fog.h"
#include "table/past.h"
#include "table/whole.h"

#include <string.h>

/* Nobody can run a token's number up to where the owner could not outbid it. */
#define MOST_MISSED_MOVES 10000

/* Tokens */

/* Of two moves that were made at once, the owner's wins. */
static gboolean
is_later (const TmapToken *a, const TmapToken *b)
{
  if (a->move != b->move || a->by_owner != b->by_owner)
    return a->move != b->move ? a->move > b->move : a->by_owner;
  g_autoptr (GString) text_a = g_string_new (NULL), text_b = g_string_new (NULL);
  tmap_token_append (a, text_a);
  tmap_token_append (b, text_b);
  return strcmp (text_a->str, text_b->str) > 0;
}

static gboolean
check_move (const TmapTable *table, const TmapToken *token, const TmapToken *known, GError **error)
{
  if (known == NULL && table->tokens->len >= TMAP_MAX_KNOWN_TOKENS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the table has had its limit of %d tokens since the owner's last sync",
                      TMAP_MAX_KNOWN_TOKENS);
  guint32 last = known != NULL ? known->move : 0;
  if (token->move == 0 || token->move > last + MOST_MISSED_MOVES)
    return tmap_fail (error, TMAP_ERROR_INVALID, "found move %u of %s; expected move %u", token->move, token->name,
                      last + 1);
  return token->is_off || tmap_area_check (tmap_token_get_cells (token), tmap_table_get_bounds (table), error);
}

static TmapTaken
take_token (TmapTable *table, TmapToken token, const char *sender, GError **error)
{
  TmapToken *known = tmap_table_find_token (table, &token);
  token.by_owner = sender == NULL;
  if (!tmap_table_check_mover (known != NULL ? known : &token, sender, NULL))
    {
      /* A bouncer plays a line back under the nick that its sender had then. */
      if (known != NULL && token.move <= known->move
          && g_str_equal (token.origin.text, tmap_mark_from_nick (sender).text))
        return TMAP_TAKEN_OLD;
      tmap_table_check_mover (known != NULL ? known : &token, sender, error);
      return TMAP_TAKEN_REFUSED;
    }
  if (known != NULL && !is_later (&token, known))
    return TMAP_TAKEN_OLD;
  if (!check_move (table, &token, known, error))
    return TMAP_TAKEN_REFUSED;
  g_strlcpy (token.holder, sender != NULL ? sender : known != NULL ? known->holder : "", sizeof token.holder);
  if (known != NULL && !known->is_off && !token.is_off && memcmp (&known->cell, &token.cell, sizeof (TmapCell)) != 0)
    table->trail = *known;
  else if (token.is_off && tmap_token_compare (&token, &table->trail) == 0)
    table->trail = (TmapToken){ 0 };
  tmap_tokens_put (table->tokens, &token);
  return TMAP_TAKEN_NEW;
}

/* Details */

static gboolean
is_later_change (const TmapDetail *a, const TmapDetail *b)
{
  if (a->change != b->change || a->by_owner != b->by_owner)
    return a->change != b->change ? a->change > b->change : a->by_owner;
  int order = strcmp (a->value, b->value);
  return (order != 0 ? order : strcmp (a->subject, b->subject)) > 0;
}

static TmapTaken
take_detail (TmapTable *table, TmapDetail detail, const char *sender, GError **error)
{
  const TmapDetail *known = tmap_details_find (table->details, &detail);
  guint32 last = known != NULL ? known->change : 0;
  detail.by_owner = sender == NULL;
  /* A bouncer plays a line back under the nick that its sender had then. */
  if (known != NULL && !is_later_change (&detail, known)
      && (tmap_table_check_changer (table, &detail, sender, NULL)
          || g_str_equal (detail.origin.text, tmap_mark_from_nick (sender).text)))
    return TMAP_TAKEN_OLD;
  if (!tmap_table_check_changer (table, &detail, sender, error)
      || !tmap_details_check_room (table->details, &detail, error))
    return TMAP_TAKEN_REFUSED;
  if (detail.change == 0 || detail.change > last + MOST_MISSED_MOVES)
    {
      tmap_fail (error, TMAP_ERROR_INVALID, "found change %u; expected change %u", detail.change, last + 1);
      return TMAP_TAKEN_REFUSED;
    }
  tmap_details_put (table->details, &detail);
  return TMAP_TAKEN_NEW;
}

/* Lines that came early */

static void
keep_early (TmapTable *table, const TmapUpdate *update, const char *sender)
{
  g_autofree char *entry = tmap_entry_write (sender, update);
  if (!tmap_table_recalls (table->early, entry))
    g_ptr_array_add (table->early, g_steal_pointer (&entry));
  if (table->early->len > TMAP_MAX_EARLY_LINES)
    g_ptr_array_remove_index (table->early, 0);
}

static void
clear_update (gpointer update)
{
  tmap_update_clear (update);
}

static int
compare_steps (gconstpointer a, gconstpointer b)
{
  return (int) ((const TmapUpdate *) a)->step - (int) ((const TmapUpdate *) b)->step;
}

/* A change of the fog has come late, so those that follow it are made again, in order. */
static void
redo_fog_after (TmapTable *table, guint32 step)
{
  g_autoptr (GArray) later = g_array_new (FALSE, FALSE, sizeof (TmapUpdate));
  g_array_set_clear_func (later, clear_update);
  for (guint i = 0; i < table->early->len; i++)
    {
      TmapUpdate update = { 0 };
      g_autofree char *sender = NULL;
      if (tmap_entry_parse (table->early->pdata[i], &sender, &update) && update.round == table->round
          && update.step > step)
        g_array_append_val (later, update);
      else
        tmap_update_clear (&update);
    }
  g_array_sort (later, compare_steps);
  for (guint i = 0; i < later->len; i++)
    {
      const TmapUpdate *update = &g_array_index (later, TmapUpdate, i);
      if (tmap_fog_apply (table, update, NULL) && update->step == table->step + 1)
        table->step++;
    }
}

static TmapTaken
take_fog (TmapTable *table, const TmapUpdate *update, GError **error)
{
  if (update->step <= table->step)
    return TMAP_TAKEN_OLD;
  if (!tmap_fog_apply (table, update, error))
    return TMAP_TAKEN_REFUSED;
  table->step += update->step == table->step + 1;
  if (update->step < table->top_step)
    redo_fog_after (table, update->step);
  table->top_step = MAX (table->top_step, update->step);
  return TMAP_TAKEN_NEW;
}

/* Rounds */

static TmapTaken
take_in_round (TmapTable *table, const TmapUpdate *update, const char *sender, GError **error)
{
  if (update->round < table->round)
    return TMAP_TAKEN_OLD;
  TmapTaken taken = TMAP_TAKEN_NEW;
  if (update->round > table->round)
    table->is_behind = TRUE;
  else if (update->kind == TMAP_UPDATE_TOKEN)
    taken = take_token (table, update->token, sender, error);
  else if (update->kind == TMAP_UPDATE_DETAIL)
    taken = take_detail (table, update->detail, sender, error);
  else if (update->kind != TMAP_UPDATE_PING)
    taken = take_fog (table, update, error);
  else if (!tmap_area_check (update->area, tmap_table_get_bounds (table), error))
    taken = TMAP_TAKEN_REFUSED;
  if (taken != TMAP_TAKEN_NEW)
    return taken;

  if (update->round == table->round)
    {
      table->expected = MAX (table->expected, update->count);
      table->expected_changes = MAX (table->expected_changes, update->n_changes);
    }
  if (!tmap_table_is_out_of_date (table))
    g_ptr_array_set_size (table->early, 0);
  else if (update->kind != TMAP_UPDATE_PING)
    keep_early (table, update, sender);
  return taken;
}

static void
begin_round (TmapTable *table, guint32 round, gboolean lacks_start)
{
  table->n_past_rounds += round - table->round;
  table->round = round;
  table->step = table->top_step = 0;
  table->expected = table->expected_changes = 0;
  table->lacks_start = lacks_start;
  table->is_behind = FALSE;
  for (guint i = 0; i < table->tokens->len; i++)
    tmap_table_get_token (table, i)->move = 0;
  for (guint i = 0; i < table->details->len; i++)
    tmap_details_get (table->details, i)->change = 0;

  g_autoptr (GPtrArray) early = table->early;
  table->early = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < early->len; i++)
    {
      g_autofree char *sender = NULL;
      g_auto (TmapUpdate) update = { 0 };
      if (tmap_entry_parse (early->pdata[i], &sender, &update) && update.round == round)
        take_in_round (table, &update, sender, NULL);
    }
}

TmapTaken
tmap_table_take_update (TmapTable *table, const TmapUpdate *update, const char *sender, GError **error)
{
  if (update->kind > TMAP_UPDATE_DETAIL)
    return TMAP_TAKEN_OLD;
  if (update->step > 0 && sender != NULL)
    {
      gboolean is_past = update->round < table->round || (update->round == table->round && update->step <= table->step);
      if (is_past && tmap_table_recalls (table->former, tmap_mark_from_nick (sender).text))
        return TMAP_TAKEN_OLD;
      tmap_fail (error, TMAP_ERROR_INVALID, "only the table's owner can change the fog");
      return TMAP_TAKEN_REFUSED;
    }
  /* Only the owner's word moves the round on. Play then goes on, on what may be an older map. */
  if (sender == NULL && update->round > table->round)
    {
      tmap_past_keep (table);
      begin_round (table, update->round, TRUE);
      take_in_round (table, update, NULL, NULL);
      return TMAP_TAKEN_NEW;
    }
  return take_in_round (table, update, sender, error);
}

/* Tags */

static void
replace_map (TmapTable *table, TmapTable *from)
{
  TmapSize before = table->tag->size, after = from->tag->size;
  if (from->round > 0 || from->tag->src != NULL || table->tag->src != NULL || before.width != after.width
      || before.height != after.height)
    {
      g_free (table->covered);
      table->covered = g_steal_pointer (&from->covered);
    }
  tmap_tag_free (table->tag);
  table->tag = g_steal_pointer (&from->tag);
  tmap_table_erase_covered (table);
}

TmapTaken
tmap_table_take_tag (TmapTable *table, const TmapTag *tag, GError **error)
{
  g_autoptr (TmapTable) whole = tmap_whole_read (tag, error);
  if (whole == NULL)
    return TMAP_TAKEN_REFUSED;
  gboolean is_old = whole->round == 0
                        ? (table->round > 0 || table->covered != NULL) && tmap_whole_was_seen (table, tag)
                        : whole->round < table->round || (whole->round == table->round && !table->lacks_start);
  if (is_old)
    return TMAP_TAKEN_OLD;

  g_autofree char *fingerprint = tmap_tag_dup_fingerprint (tag);
  tmap_table_remember (table->seen, fingerprint);
  if (whole->round > table->round)
    tmap_past_keep (table);
  replace_map (table, whole);
  if (whole->round > 0)
    {
      g_array_unref (table->tokens);
      table->tokens = g_array_ref (whole->tokens);
      g_array_unref (table->details);
      table->details = g_array_ref (whole->details);
      begin_round (table, whole->round, FALSE);
    }
  return TMAP_TAKEN_NEW;
}
