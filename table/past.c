/* A row of TmapTable.past is a key for what it is about, a digit, and its entry. The digit is how often that thing has
 * changed in this round only by the owner's making a player's earlier line again. */
#include "table/past.h"

#include "table/cast.h"
#include "table/rights.h"

#include <string.h>

#define SOME_PLAYER "*"
#define MOST_ROWS 1024
#define KEY_CHARS 12
#define MOST_REDONE 9

/* Tokens and details alike */

gboolean
tmap_past_concerns (const TmapUpdate *update)
{
  return update->kind == TMAP_UPDATE_TOKEN || update->kind == TMAP_UPDATE_DETAIL;
}

static guint32 *
get_number (TmapUpdate *update)
{
  return update->kind == TMAP_UPDATE_TOKEN ? &update->token.move : &update->detail.change;
}

static char *
dup_key (const TmapUpdate *update)
{
  gboolean is_token = update->kind == TMAP_UPDATE_TOKEN;
  g_autofree char *name = g_utf8_strdown (is_token ? update->token.name : update->detail.subject, -1);
  g_autofree char *text = g_strjoin (" ", is_token ? "" : update->detail.verb,
                                     is_token ? update->token.origin.text : update->detail.origin.text, name, NULL);
  char *key = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
  key[KEY_CHARS] = '\0';
  return key;
}

static gboolean
may_change (const TmapTable *table, const TmapUpdate *update, const char *nick)
{
  if (update->kind == TMAP_UPDATE_DETAIL)
    return tmap_table_check_changer (table, &update->detail, nick, NULL);
  const TmapToken *known = tmap_table_find_token (table, &update->token);
  return tmap_table_check_mover (known != NULL ? known : &update->token, nick, NULL);
}

/* The entries for all that has changed in this round. */
static GPtrArray *
list_changed (const TmapTable *table)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_free);
  TmapUpdate update = { tmap_title_from_name (table->tag->name), .round = table->round };
  for (guint i = 0; i < table->tokens->len + table->details->len; i++)
    {
      update.kind = i < table->tokens->len ? TMAP_UPDATE_TOKEN : TMAP_UPDATE_DETAIL;
      if (update.kind == TMAP_UPDATE_TOKEN)
        update.token = *tmap_table_get_token (table, i);
      else
        update.detail = *tmap_details_get (table->details, i - table->tokens->len);
      const TmapToken *token =
          update.kind == TMAP_UPDATE_TOKEN ? &update.token : tmap_table_find_subject (table, &update.detail);
      gboolean by_owner = update.kind == TMAP_UPDATE_TOKEN ? update.token.by_owner : update.detail.by_owner;
      if (*get_number (&update) > 0)
        g_ptr_array_add (entries, tmap_entry_write (by_owner                                  ? NULL
                                                    : token != NULL && *token->holder != '\0' ? token->holder
                                                                                              : SOME_PLAYER,
                                                    &update));
    }
  return entries;
}

/* How the thing that a line is about stands now. */
typedef struct
{
  guint32 number;
  gboolean by_owner;
  gboolean is_same;  /* as the line has it */
  gboolean has_room; /* for what the line has */
} Standing;

static Standing
find_token_standing (const TmapTable *table, TmapToken token)
{
  const TmapToken *now = tmap_table_find_token (table, &token);
  gboolean fits = token.is_off || tmap_area_check (tmap_token_get_cells (&token), tmap_table_get_bounds (table), NULL);
  if (now == NULL)
    return (Standing){ .is_same = token.is_off, .has_room = fits && table->tokens->len < TMAP_MAX_KNOWN_TOKENS };
  g_autoptr (GString) then_text = g_string_new (NULL), now_text = g_string_new (NULL);
  token.move = now->move;
  tmap_token_append (&token, then_text);
  tmap_token_append (now, now_text);
  return (Standing){ now->move, now->by_owner, g_string_equal (then_text, now_text), fits };
}

static Standing
find_standing (const TmapTable *table, const TmapUpdate *update)
{
  if (update->kind == TMAP_UPDATE_TOKEN)
    return find_token_standing (table, update->token);
  const TmapDetail *detail = &update->detail, *now = tmap_details_find (table->details, detail);
  const TmapToken *token = tmap_table_find_subject (table, detail);
  return (Standing){ now != NULL ? now->change : 0, now != NULL && now->by_owner,
                     g_str_equal (now != NULL ? now->value : "", detail->value),
                     (!tmap_detail_is_of_token (detail) || (token != NULL && tmap_table_shows (table, token)))
                         && tmap_details_check_room (table->details, detail, NULL) };
}

/* Remembering */

static const char *
get_entry (const TmapTable *table, guint index)
{
  const char *row = table->past->pdata[index];
  return row + strnlen (row, KEY_CHARS + 1);
}

static guint32
count_redone (const TmapTable *table, guint index)
{
  const char *row = table->past->pdata[index];
  return (guint32) MAX (g_ascii_digit_value (row[strnlen (row, KEY_CHARS)]), 0);
}

/* Its length if there is none. */
static guint
find_row (const TmapTable *table, const char *key)
{
  guint index = 0;
  while (index < table->past->len && !g_str_has_prefix (table->past->pdata[index], key))
    index++;
  return index;
}

/* The number that the thing in @update has now, if that is only from making its row again; or else 0. */
static guint32
find_redone (const TmapTable *table, const TmapUpdate *update)
{
  g_autofree char *key = dup_key (update), *sender = NULL;
  guint index = find_row (table, key);
  g_auto (TmapUpdate) known = { 0 };
  if (index == table->past->len || !tmap_entry_parse (get_entry (table, index), &sender, &known) || sender == NULL
      || !tmap_past_concerns (&known))
    return 0;
  Standing now = find_standing (table, &known);
  guint32 n_redone = count_redone (table, index);
  return now.by_owner && now.number <= MOST_REDONE && now.number == n_redone + now.is_same ? now.number : 0;
}

static void
put_row (TmapTable *table, const TmapUpdate *update, guint32 n_redone, const char *entry)
{
  g_autofree char *key = dup_key (update);
  guint index = find_row (table, key);
  if (index < table->past->len)
    g_ptr_array_remove_index (table->past, index);
  g_ptr_array_add (table->past, g_strdup_printf ("%s%u%s", key, n_redone, entry));
  if (table->past->len <= MOST_ROWS)
    return;
  /* Of what is forgotten, it can no longer be told whether a line is the last. */
  g_autofree char *sender = NULL;
  g_auto (TmapUpdate) oldest = { 0 };
  if (tmap_entry_parse (get_entry (table, 0), &sender, &oldest))
    table->n_past_rounds = MIN (table->n_past_rounds, table->round - MIN (oldest.round + 1, table->round));
  g_ptr_array_remove_index (table->past, 0);
}

void
tmap_past_keep (TmapTable *table)
{
  g_autoptr (GPtrArray) entries = list_changed (table);
  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *sender = NULL;
      g_auto (TmapUpdate) update = { 0 };
      if (tmap_entry_parse (entries->pdata[i], &sender, &update) && find_redone (table, &update) == 0)
        put_row (table, &update, 0, entries->pdata[i]);
    }
  for (guint i = 0; i < table->past->len; i++)
    if (count_redone (table, i) > 0)
      ((char *) table->past->pdata[i])[KEY_CHARS] = '0';
}

void
tmap_past_close (TmapTable *table)
{
  for (guint i = 0; i < table->past->len; i++)
    {
      char *entry = (char *) get_entry (table, i);
      gsize length = strcspn (entry, " ");
      memmove (entry, entry + length, strlen (entry + length) + 1);
    }
  table->n_past_rounds = 0;
}

const char *
tmap_past_find (const TmapTable *table, const TmapUpdate *update)
{
  g_autofree char *key = dup_key (update);
  guint index = find_row (table, key);
  return index < table->past->len ? get_entry (table, index) : NULL;
}

gboolean
tmap_past_take (TmapTable *table, const TmapUpdate *update, const char *sender)
{
  TmapUpdate late = *update;
  if (!tmap_past_concerns (update) || update->round >= table->round || *get_number (&late) == 0
      || (sender != NULL
          && (table->round - update->round > table->n_past_rounds || !may_change (table, update, sender))))
    return FALSE;
  const char *entry = tmap_past_find (table, update);
  g_autofree char *known_sender = NULL;
  g_auto (TmapUpdate) known = { 0 };
  if (entry != NULL && tmap_entry_parse (entry, &known_sender, &known))
    {
      gint64 lead = late.round != known.round ? (gint64) late.round - known.round
                                              : (gint64) *get_number (&late) - *get_number (&known);
      if (lead < 0 || (lead == 0 && (sender != NULL || known_sender == NULL)))
        return FALSE;
    }
  g_autofree char *written = tmap_entry_write (sender, update);
  put_row (table, update, find_redone (table, update), written);
  return TRUE;
}

/* Making again */

/* Whether @entry is a player's, and with a @nick that player's. Fills in @update, which needs clearing. */
static gboolean
is_players (const TmapTable *table, const char *entry, const char *nick, TmapUpdate *update)
{
  g_autofree char *sender = NULL;
  return *entry != ' ' && tmap_entry_parse (entry, &sender, update) && tmap_past_concerns (update)
         && (nick == NULL || g_ascii_strcasecmp (sender, nick) == 0 || may_change (table, update, nick));
}

static gboolean
is_undone (const TmapTable *table, guint index, const char *nick, TmapUpdate *update)
{
  if (!is_players (table, get_entry (table, index), nick, update))
    return FALSE;
  Standing now = find_standing (table, update);
  return now.number == count_redone (table, index) && !now.is_same && now.has_room;
}

GPtrArray *
tmap_past_list_undone (const TmapTable *table, const char *nick)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < table->past->len; i++)
    {
      g_auto (TmapUpdate) update = { 0 };
      if (is_undone (table, i, nick, &update))
        g_ptr_array_add (entries, g_strdup (get_entry (table, i)));
    }
  return entries;
}

void
tmap_past_forget (TmapTable *table, const char *nick)
{
  for (guint i = table->past->len; i-- > 0;)
    {
      g_auto (TmapUpdate) update = { 0 };
      if (is_undone (table, i, nick, &update))
        g_ptr_array_remove_index (table->past, i);
    }
}

char *
tmap_past_write_next (const TmapTable *table)
{
  for (guint i = 0; i < table->past->len; i++)
    {
      g_auto (TmapUpdate) old = { 0 };
      if (!is_undone (table, i, NULL, &old))
        continue;
      TmapUpdate again = tmap_update_begin (table, old.kind, NULL);
      again.token = old.token;
      again.detail = old.detail;
      *get_number (&again) = count_redone (table, i) + 1;
      ++*(old.kind == TMAP_UPDATE_TOKEN ? &again.count : &again.n_changes);
      return tmap_update_write (&again);
    }
  return NULL;
}

void
tmap_past_foresee (TmapTable *table, const char *nick)
{
  for (guint i = 0; i < table->past->len; i++)
    {
      g_auto (TmapUpdate) update = { 0 };
      if (!is_undone (table, i, nick, &update) || !may_change (table, &update, nick))
        continue;
      /* The table may rightly differ, as when the game has moved to other cells. */
      const TmapToken *token = update.kind == TMAP_UPDATE_TOKEN ? tmap_table_find_token (table, &update.token) : NULL;
      g_strlcpy (update.token.holder, nick, sizeof update.token.holder);
      if (token != NULL)
        update.token = *token;
      *get_number (&update) = count_redone (table, i) + 1;
      if (update.kind == TMAP_UPDATE_TOKEN)
        tmap_tokens_put (table->tokens, &update.token);
      else
        tmap_details_put (table->details, &update.detail);
    }
}

/* Telling the owner */

GPtrArray *
tmap_past_list_reports (const TmapTable *table, const char *nick)
{
  g_autoptr (GPtrArray) entries = tmap_past_list_undone (table, NULL);
  g_ptr_array_extend_and_steal (entries, list_changed (table));
  /* What the owner has just moved may be an earlier line of the player's, made again. Only the owner can tell. */
  for (guint i = 0; i < table->past->len; i++)
    {
      g_auto (TmapUpdate) update = { 0 };
      Standing now =
          is_players (table, get_entry (table, i), nick, &update) ? find_standing (table, &update) : (Standing){ 0 };
      if (now.by_owner && now.number > 0 && !now.is_same)
        g_ptr_array_add (entries, g_strdup (get_entry (table, i)));
    }
  GPtrArray *own = g_ptr_array_new_with_free_func (g_free), *others = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < entries->len; i++)
    {
      const char *entry = entries->pdata[i];
      g_auto (TmapUpdate) update = { 0 };
      if (is_players (table, entry, nick, &update))
        g_ptr_array_add (own, tmap_entry_write (nick, &update));
      else if (*entry != ' ' && !g_str_has_prefix (entry, SOME_PLAYER " "))
        g_ptr_array_add (others, g_strdup (entry));
    }
  g_ptr_array_extend_and_steal (own, others);
  return own;
}

gboolean
tmap_past_has_played (const TmapTable *table, const char *nick)
{
  TmapMark mark = tmap_mark_from_nick (nick);
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      if (tmap_token_is_held_by (token, nick)
          || (*token->holder == '\0' && g_str_equal (token->origin.text, mark.text)))
        return TRUE;
    }
  for (guint i = 0; i < table->past->len; i++)
    {
      g_auto (TmapUpdate) update = { 0 };
      if (is_undone (table, i, nick, &update) && update.kind == TMAP_UPDATE_TOKEN)
        return TRUE;
    }
  return FALSE;
}

GStrv
tmap_past_list_players (const TmapTable *table)
{
  g_autoptr (GStrvBuilder) nicks = g_strv_builder_new ();
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      if (!token->is_off && tmap_cast_get_player (table, token) != NULL)
        g_strv_builder_add (nicks, tmap_cast_get_player (table, token));
    }
  return g_strv_builder_end (nicks);
}
