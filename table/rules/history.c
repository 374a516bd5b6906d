/* An entry is a row of words: the mark of the guest who played, and then what each list held before, packed. */
#include "table/rules/history.h"

#include "base/error.h"
#include "table/pack.h"
#include "table/rules/names.h"

#include <string.h>

#define NOTHING "-"
#define MOST_BYTES (128 * 1024)

enum
{
  WHO,
  TOKENS,
  HIDDEN_TOKENS,
  DETAILS,
  HIDDEN_DETAILS,
  CELLS,
  N_WORDS
};

/* What to do with a cell. */
enum
{
  LEAVE,
  COVER,
  UNCOVER,
  DISGUISE,
};

static char *
dup_who (const TmapDraft *draft)
{
  return g_strdup (draft->player->guest != NULL ? tmap_mark_from_nick (draft->player->guest).text : NOTHING);
}

static gboolean
is_alike (const TmapToken *a, const TmapToken *b)
{
  if (a->is_off || b->is_off)
    return a->is_off == b->is_off;
  return a->cell.x == b->cell.x && a->cell.y == b->cell.y && a->side == b->side && g_str_equal (a->color, b->color)
         && g_str_equal (a->name, b->name);
}

static char *
pack_tokens (GArray *before, const GArray *after)
{
  g_autoptr (GArray) earlier = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  for (guint i = 0; i < after->len; i++)
    {
      const TmapToken *token = &g_array_index (after, TmapToken, i), *known = tmap_tokens_find (before, token);
      TmapToken was = known != NULL ? *known : *token;
      was.is_off |= known == NULL;
      if (!is_alike (&was, token))
        g_array_append_val (earlier, was);
    }
  return tmap_tokens_pack (earlier);
}

static char *
pack_details (GArray *before, const GArray *after)
{
  g_autoptr (GArray) earlier = g_array_new (FALSE, FALSE, sizeof (TmapDetail));
  for (guint i = 0; i < after->len; i++)
    {
      TmapDetail was = *tmap_details_get (after, i);
      const char *value = tmap_details_get_value (before, was.verb, was.subject, was.origin);
      /* A door is shut again by saying so, because it may have been sent open with the map since. */
      if (*value == '\0' && *was.value != '\0' && g_str_equal (was.verb, TMAP_DETAIL_DOOR))
        value = g_str_equal (was.value, TMAP_DOOR_OPEN) ? TMAP_DOOR_CLOSED : TMAP_DOOR_OPEN;
      else if (g_str_equal (value, was.value))
        continue;
      g_strlcpy (was.value, value, sizeof was.value);
      g_array_append_val (earlier, was);
    }
  return tmap_details_pack (earlier);
}

static char *
pack_cells (const TmapDraft *draft)
{
  if (draft->n_moved_first == G_MAXUINT)
    return NULL;
  gsize n_cells = tmap_table_count_cells (draft->table);
  g_autofree guint8 *cells = g_malloc0 (n_cells);
  for (guint i = 0; i < draft->resent->len; i++)
    cells[tmap_table_get_index (draft->table, g_array_index (draft->resent, TmapCell, i))] = DISGUISE;
  for (gsize i = 0; i < n_cells; i++)
    if (draft->table->covered[i] != (draft->before->covered != NULL && draft->before->covered[i]))
      cells[i] = draft->table->covered[i] ? UNCOVER : COVER;
  return tmap_pack (cells, n_cells);
}

gboolean
tmap_history_add (TmapDraft *draft)
{
  const TmapTable *before = draft->before, *after = draft->table;
  char *words[N_WORDS] = { dup_who (draft),
                           pack_tokens (before->tokens, after->tokens),
                           pack_tokens (before->hidden_tokens, after->hidden_tokens),
                           pack_details (before->details, after->details),
                           pack_details (before->hidden_details, after->hidden_details),
                           pack_cells (draft) };
  g_autoptr (GString) entry = g_string_new (NULL);
  gboolean has_changed = FALSE;
  for (int i = 0; i < N_WORDS; i++)
    {
      g_string_append_printf (entry, "%s%s", i > 0 ? " " : "", words[i] != NULL ? words[i] : NOTHING);
      has_changed |= i != WHO && words[i] != NULL;
      g_free (words[i]);
    }
  if (has_changed)
    g_ptr_array_add (after->history, g_strdup (entry->str));
  gsize n_bytes = 0;
  guint n_kept = 0;
  while (n_kept < MIN (after->history->len, TMAP_MAX_UNDO_STEPS)
         && (n_bytes += strlen (after->history->pdata[after->history->len - 1 - n_kept])) <= MOST_BYTES)
    n_kept++;
  g_ptr_array_remove_range (after->history, 0, after->history->len - n_kept);
  return has_changed;
}

/* Going back */

static const char *
get_word (GStrv words, int index)
{
  return g_str_equal (words[index], NOTHING) ? NULL : words[index];
}

static void
restore_cells (TmapDraft *draft, const char *packed)
{
  gsize n_cells = tmap_table_count_cells (draft->table), size = 0;
  g_autofree guint8 *cells = packed != NULL && draft->is_owners && draft->table->covered != NULL
                                 ? tmap_unpack (packed, n_cells, &size, NULL)
                                 : NULL;
  gboolean was_seen = FALSE;
  for (gsize i = 0; size == n_cells && i < size; i++)
    {
      TmapCell cell = { (int) i % tmap_fog_get_size (draft->table->tag).width,
                        (int) i / tmap_fog_get_size (draft->table->tag).width };
      if (cells[i] == LEAVE
          || (cells[i] == DISGUISE && (tmap_table_is_covered (draft->table, cell) || draft->table->tag->src != NULL)))
        continue;
      tmap_draft_set_covered (draft, cell, cells[i] == COVER);
      if (cells[i] == DISGUISE)
        tmap_draft_show_secret (draft, cell, FALSE);
      was_seen |= cells[i] != UNCOVER;
    }
  if (was_seen)
    tmap_draft_note (draft,
                     "that reveal is covered again, but the players have already seen it, and it stays in their logs");
}

/* On the owner's client a guest's step may also have shown monsters and notes, which are not theirs to take back. */
static gboolean
may_restore (const TmapDraft *draft, TmapMark origin)
{
  return draft->player->guest == NULL || g_str_equal (origin.text, tmap_draft_get_origin (draft).text);
}

/* On the owner's client a guest's lines are the owner's too, so only the entries from @later on can tell. */
static gboolean
has_owner_changed (const TmapDraft *draft, const TmapToken *token, guint later)
{
  if (draft->player->owner != NULL)
    return token->by_owner;
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  for (guint i = later; !draft->is_owners && i < draft->table->history->len; i++)
    {
      g_auto (GStrv) words = g_strsplit (draft->table->history->pdata[i], " ", -1);
      if (g_strv_length (words) == N_WORDS && tmap_tokens_unpack (changed, get_word (words, TOKENS), NULL)
          && tmap_tokens_find (changed, token) != NULL)
        return TRUE;
    }
  return FALSE;
}

static void
restore_tokens (TmapDraft *draft, const char *packed, gboolean are_hidden, guint later)
{
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  tmap_tokens_unpack (tokens, packed, NULL);
  for (guint i = 0; i < tokens->len; i++)
    {
      const TmapToken *token = &g_array_index (tokens, TmapToken, i),
                      *now = tmap_table_find_token (draft->table, token);
      if (!may_restore (draft, token->origin)
          || (!token->is_off && !tmap_area_check (tmap_token_get_cells (token), draft->bounds, NULL)))
        continue;
      if (are_hidden)
        tmap_tokens_put (draft->table->hidden_tokens, token);
      else if (now != NULL && has_owner_changed (draft, now, later))
        tmap_draft_note (draft, "the table's owner has changed %s since, so it stays as it is", token->name);
      else if (now != NULL ? !is_alike (now, token) : !token->is_off)
        tmap_draft_put_token (draft, token);
    }
}

static void
restore_details (TmapDraft *draft, const char *packed, gboolean are_hidden)
{
  g_autoptr (GArray) details = g_array_new (FALSE, FALSE, sizeof (TmapDetail));
  tmap_details_unpack (details, packed, NULL);
  for (guint i = 0; i < details->len; i++)
    {
      const TmapDetail *detail = tmap_details_get (details, i);
      const TmapToken *token = tmap_table_find_subject (draft->table, detail);
      /* Those of a token that is off are not seen, and the next token of that name starts by clearing them. */
      if (may_restore (draft, detail->origin)
          && (are_hidden || !tmap_detail_is_of_token (detail) || (token != NULL && !token->is_off)))
        tmap_draft_set_detail (draft, are_hidden, *detail, detail->value, NULL);
    }
}

gboolean
tmap_rule_undo (TmapDraft *draft, const TmapPlay *play, GError **error)
{
  GPtrArray *history = draft->table->history;
  g_autofree char *who = dup_who (draft);
  for (guint i = history->len; i-- > 0;)
    {
      g_auto (GStrv) words = g_strsplit (history->pdata[i], " ", -1);
      if (g_strv_length (words) != N_WORDS || !g_str_equal (words[WHO], who))
        continue;
      g_ptr_array_remove_index (history, i);
      restore_tokens (draft, get_word (words, HIDDEN_TOKENS), TRUE, i);
      restore_tokens (draft, get_word (words, TOKENS), FALSE, i);
      restore_details (draft, get_word (words, HIDDEN_DETAILS), TRUE);
      restore_details (draft, get_word (words, DETAILS), FALSE);
      restore_cells (draft, get_word (words, CELLS));
      return TRUE;
    }
  return tmap_fail (error, TMAP_ERROR_USAGE, "there is nothing of yours to take back");
}
