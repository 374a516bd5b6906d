#include "table/table.h"

#include <string.h>

#define REMEMBERED 32
#define LINKED_SIDE_CELLS 16384

TmapTable *
tmap_table_new (const TmapTag *tag)
{
  TmapTable *table = g_atomic_rc_box_new0 (TmapTable);
  table->tag = tmap_tag_copy (tag);
  table->tokens = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  table->early = g_ptr_array_new_with_free_func (g_free);
  table->past = g_ptr_array_new_with_free_func (g_free);
  table->seen = g_ptr_array_new_with_free_func (g_free);
  table->former = g_ptr_array_new_with_free_func (g_free);
  table->details = g_array_new (FALSE, FALSE, sizeof (TmapDetail));
  table->hidden_tokens = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  table->hidden_details = g_array_new (FALSE, FALSE, sizeof (TmapDetail));
  table->history = g_ptr_array_new_with_free_func (g_free);
  return table;
}

static gpointer
copy_text (gconstpointer text, gpointer data)
{
  return g_strdup (text);
}

TmapTable *
tmap_table_copy (const TmapTable *table)
{
  TmapTable *copy = g_atomic_rc_box_dup (sizeof *table, (TmapTable *) table);
  copy->tag = tmap_tag_copy (table->tag);
  copy->covered = g_memdup2 (table->covered, tmap_table_count_cells (table));
  copy->tokens = g_array_copy (table->tokens);
  copy->details = g_array_copy (table->details);
  copy->early = g_ptr_array_copy (table->early, copy_text, NULL);
  copy->past = g_ptr_array_copy (table->past, copy_text, NULL);
  copy->seen = g_ptr_array_copy (table->seen, copy_text, NULL);
  copy->former = g_ptr_array_copy (table->former, copy_text, NULL);
  copy->hidden_tokens = g_array_copy (table->hidden_tokens);
  copy->hidden_details = g_array_copy (table->hidden_details);
  copy->history = g_ptr_array_copy (table->history, copy_text, NULL);
  return copy;
}

void
tmap_table_copy_private (TmapTable *table, const TmapTable *from)
{
  g_array_append_vals (g_array_set_size (table->hidden_tokens, 0), from->hidden_tokens->data, from->hidden_tokens->len);
  g_array_append_vals (g_array_set_size (table->hidden_details, 0), from->hidden_details->data,
                       from->hidden_details->len);
  g_ptr_array_set_size (table->history, 0);
  g_ptr_array_extend (table->history, from->history, copy_text, NULL);
}

TmapTable *
tmap_table_ref (TmapTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

static void
clear_table (gpointer data)
{
  TmapTable *table = data;
  tmap_tag_free (table->tag);
  g_free (table->covered);
  g_array_unref (table->tokens);
  g_ptr_array_unref (table->early);
  g_ptr_array_unref (table->past);
  g_ptr_array_unref (table->seen);
  g_ptr_array_unref (table->former);
  g_array_unref (table->details);
  g_array_unref (table->hidden_tokens);
  g_array_unref (table->hidden_details);
  g_ptr_array_unref (table->history);
}

void
tmap_table_unref (TmapTable *table)
{
  g_atomic_rc_box_release_full (table, clear_table);
}

gboolean
tmap_table_is_used (const TmapTable *table)
{
  return table->round > 0 || table->covered != NULL || table->tokens->len > 0 || table->details->len > 0
         || table->is_behind;
}

gboolean
tmap_table_hides_something (const TmapTable *table)
{
  return table->hidden_tokens->len > 0 || table->hidden_details->len > 0;
}

guint64
tmap_table_count_changes (const TmapTable *table)
{
  guint64 n_changes = table->tag->src != NULL ? table->step : 0;
  for (guint i = 0; i < table->details->len; i++)
    n_changes += tmap_details_get (table->details, i)->change;
  return n_changes;
}

guint64
tmap_table_count_updates (const TmapTable *table)
{
  guint64 n_updates = table->tag->src == NULL ? table->step : 0;
  for (guint i = 0; i < table->tokens->len; i++)
    n_updates += tmap_table_get_token (table, i)->move;
  return n_updates;
}

gboolean
tmap_table_is_out_of_date (const TmapTable *table)
{
  return table->lacks_start || table->is_behind || table->top_step > table->step
         || table->expected > tmap_table_count_updates (table)
         || table->expected_changes > tmap_table_count_changes (table);
}

TmapRect
tmap_table_get_bounds (const TmapTable *table)
{
  return table->tag->src != NULL ? (TmapRect){ 0, 0, LINKED_SIDE_CELLS, LINKED_SIDE_CELLS }
                                 : tmap_tag_get_bounds (table->tag);
}

/* People */

gboolean
tmap_table_recalls (const GPtrArray *list, const char *text)
{
  return g_ptr_array_find_with_equal_func ((GPtrArray *) list, text, g_str_equal, NULL);
}

void
tmap_table_remember (GPtrArray *list, const char *text)
{
  if (!tmap_table_recalls (list, text))
    g_ptr_array_add (list, g_strdup (text));
  if (list->len > REMEMBERED)
    g_ptr_array_remove_index (list, 0);
}

gboolean
tmap_table_rename (TmapTable *table, const char *old_nick, const char *new_nick, gboolean is_owner)
{
  gboolean has_changed = is_owner;
  if (is_owner)
    tmap_table_remember (table->former, tmap_mark_from_nick (old_nick).text);
  for (guint i = 0; i < table->tokens->len; i++)
    {
      TmapToken *token = tmap_table_get_token (table, i);
      if (!tmap_token_is_held_by (token, old_nick))
        continue;
      g_strlcpy (token->holder, new_nick, sizeof token->holder);
      has_changed = TRUE;
    }
  return has_changed;
}

/* Fog */

gsize
tmap_table_count_covered (const TmapTable *table)
{
  gsize n_covered = 0;
  for (gsize i = 0; table->covered != NULL && i < tmap_table_count_cells (table); i++)
    n_covered += table->covered[i];
  return n_covered;
}

void
tmap_table_ensure_fog (TmapTable *table)
{
  if (table->covered == NULL)
    table->covered = g_malloc0 (tmap_table_count_cells (table));
}

void
tmap_table_erase_covered (TmapTable *table)
{
  if (table->covered == NULL || table->tag->src != NULL)
    return;
  int n_layers = 1;
  for (int layer = 0; layer < table->tag->n_layers; layer++)
    {
      guint16 *values = tmap_tag_get_layer (table->tag, layer);
      for (gsize i = 0; i < tmap_table_count_cells (table); i++)
        {
          values[i] = table->covered[i] ? 0 : values[i];
          n_layers = values[i] != 0 ? layer + 1 : n_layers;
        }
    }
  table->tag->n_layers = n_layers;
  g_clear_pointer (&table->tag->encoding, g_free);
}

/* Tokens */

TmapToken *
tmap_table_find_subject (const TmapTable *table, const TmapDetail *detail)
{
  TmapToken like = { .origin = detail->origin };
  g_strlcpy (like.name, detail->subject, sizeof like.name);
  return tmap_detail_is_of_token (detail) ? tmap_table_find_token (table, &like) : NULL;
}

gboolean
tmap_table_shows (const TmapTable *table, const TmapToken *token)
{
  return !token->is_off && tmap_rect_contains (tmap_table_get_bounds (table), token->cell);
}

guint
tmap_table_count_shown (const TmapTable *table)
{
  guint n_shown = 0;
  for (guint i = 0; i < table->tokens->len; i++)
    n_shown += tmap_table_shows (table, tmap_table_get_token (table, i));
  return n_shown;
}
