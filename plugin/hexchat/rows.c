#include "plugin/hexchat/rows.h"

#include <string.h>

#define ZERO '\002'
#define ONE '\037'
#define MARK_BITS 64
#define MARK_LENGTH (2 * MARK_BITS)
#define MOST_LINES_TO_LABEL 1000

char *
tmap_rows_dup_text (guint32 key, TmapRow row)
{
  guint64 bits = (guint64) key << 32 | row.slot * TMAP_ROWS_MOST | (guint) row.index;
  char *text = g_strnfill (MARK_LENGTH, ZERO);
  for (gsize i = 0; i < MARK_LENGTH; i++)
    if (bits >> (MARK_BITS - 1 - i / 2) & 1)
      text[i] = ONE;
  return text;
}

TmapRow
tmap_rows_read (guint32 key, const TmapXtextEntry *entry)
{
  if (entry->length < MARK_LENGTH)
    return (TmapRow){ 0 };
  guint64 bits = 0;
  for (int i = entry->length - MARK_LENGTH; i < entry->length; i += 2)
    {
      if (entry->text[i] != ZERO && entry->text[i] != ONE)
        return (TmapRow){ 0 };
      bits = bits << 1 | (entry->text[i] == ONE);
    }
  guint32 number = (guint32) bits;
  return bits >> 32 == key ? (TmapRow){ number / TMAP_ROWS_MOST, (int) (number % TMAP_ROWS_MOST) } : (TmapRow){ 0 };
}

/* Arranging. The client adds and removes lines only at the ends of its list, so rows are made and unmade at the end,
 * and moved between there and their picture. */

typedef struct
{
  guint slot;
  int first_index, n_rows; /* counting those that have left the scrollback */
  time_t time;
  TmapRowsWish wish;
  TmapXtextEntry *last; /* in its place so far */
} Run;

typedef struct
{
  TmapXtextBuffer *buffer;
  guint32 key;
  GHashTable *runs; /* by slot */
} Arranging;

static void
move_after (TmapXtextBuffer *buffer, TmapXtextEntry *entry, TmapXtextEntry *earlier)
{
  if (entry == earlier)
    return;
  *(entry->previous != NULL ? &entry->previous->next : &buffer->first) = entry->next;
  *(entry->next != NULL ? &entry->next->previous : &buffer->last) = entry->previous;
  entry->previous = earlier;
  entry->next = earlier->next;
  *(earlier->next != NULL ? &earlier->next->previous : &buffer->last) = entry;
  earlier->next = entry;
}

static void
find_runs (Arranging *arranging)
{
  for (const TmapXtextEntry *entry = arranging->buffer->first; entry != NULL; entry = entry->next)
    {
      TmapRow row = tmap_rows_read (arranging->key, entry);
      if (row.slot == 0)
        continue;
      Run *run = g_hash_table_lookup (arranging->runs, GUINT_TO_POINTER (row.slot));
      if (run == NULL)
        {
          run = g_memdup2 (&(Run){ .slot = row.slot, .first_index = row.index, .time = entry->time }, sizeof *run);
          g_hash_table_insert (arranging->runs, GUINT_TO_POINTER (row.slot), run);
        }
      run->n_rows = row.index + 1;
    }
}

/* The line after which the rows that start at @first belong. */
static TmapXtextEntry *
find_label (TmapXtextEntry *first, const char *label)
{
  TmapXtextEntry *entry = first->previous;
  for (int n = 0; entry != NULL && n < MOST_LINES_TO_LABEL; n++, entry = entry->previous)
    if (g_strstr_len (entry->text, entry->length, label) != NULL)
      return entry;
  return first->previous;
}

/* Puts @entry in its place. FALSE if it has none. */
static gboolean
place_row (Arranging *arranging, TmapXtextEntry *entry, TmapRow row, Run *run)
{
  /* A row that was just added is astray if the rest of its picture has made way for it. */
  if (row.index >= run->wish.n_rows || (run->last == NULL && row.index >= run->n_rows))
    return FALSE;
  TmapXtextEntry *earlier = run->last;
  if (earlier == NULL && run->wish.label != NULL)
    {
      earlier = find_label (entry, run->wish.label);
      /* Of two maps on one line, the one that was drawn first stays first. */
      while (earlier != NULL && earlier->next != entry && tmap_rows_read (arranging->key, earlier->next).slot != 0)
        earlier = earlier->next;
    }
  if (earlier != NULL)
    move_after (arranging->buffer, entry, earlier);
  run->last = entry;
  return TRUE;
}

/* Returns how many rows it has moved to the end, to be removed. */
static int
place_rows (Arranging *arranging)
{
  g_autoptr (GPtrArray) unwanted = g_ptr_array_new ();
  for (TmapXtextEntry *entry = arranging->buffer->first, *next; entry != NULL; entry = next)
    {
      next = entry->next;
      TmapRow row = tmap_rows_read (arranging->key, entry);
      Run *run = row.slot != 0 ? g_hash_table_lookup (arranging->runs, GUINT_TO_POINTER (row.slot)) : NULL;
      if (run != NULL && !place_row (arranging, entry, row, run))
        g_ptr_array_add (unwanted, entry);
    }
  for (guint i = 0; i < unwanted->len; i++)
    move_after (arranging->buffer, unwanted->pdata[i], arranging->buffer->last);
  return (int) unwanted->len;
}

/* The number of lines above @sought, which may have been freed; or -1. */
static int
find_line (const TmapXtextBuffer *buffer, gconstpointer sought)
{
  int line = 0;
  for (const TmapXtextEntry *entry = buffer->first; entry != NULL; entry = entry->next)
    {
      if (entry == sought)
        return line;
      line += (int) g_slist_length (entry->wraps);
    }
  return -1;
}

static void
change (Arranging *arranging, const TmapRowsEditor *editor)
{
  TmapXtextBuffer *buffer = arranging->buffer;
  gconstpointer top = buffer->follows_end ? NULL : buffer->top;
  int top_line = top != NULL ? find_line (buffer, top) : -1;
  float past_top = buffer->scrolled - (float) top_line;

  GHashTableIter iter;
  g_hash_table_iter_init (&iter, arranging->runs);
  for (Run *run; g_hash_table_iter_next (&iter, NULL, (gpointer *) &run);)
    for (int index = run->n_rows; index < run->wish.n_rows; index++)
      {
        g_autofree char *text = tmap_rows_dup_text (arranging->key, (TmapRow){ run->slot, index });
        editor->append (buffer, text, run->time);
      }
  int n_unwanted = place_rows (arranging);
  buffer->top = NULL;
  if (n_unwanted > 0)
    editor->remove_last (buffer, n_unwanted);

  top_line = top_line >= 0 ? find_line (buffer, top) : -1;
  if (top_line >= 0)
    buffer->scrolled = MAX ((float) top_line + past_top, 0);
}

gboolean
tmap_rows_arrange (TmapXtextBuffer *buffer, guint32 key, const TmapRowsEditor *editor, TmapRowsAsk ask, gpointer data)
{
  g_autoptr (GHashTable) runs = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Arranging arranging = { buffer, key, runs };
  find_runs (&arranging);

  GHashTableIter iter;
  g_hash_table_iter_init (&iter, runs);
  for (Run *run; g_hash_table_iter_next (&iter, NULL, (gpointer *) &run);)
    {
      run->wish = ask (run->slot, run->n_rows, data);
      run->wish.n_rows = MIN (run->wish.n_rows, run->first_index > 0 ? run->n_rows : TMAP_ROWS_MOST);
      if (run->wish.n_rows < 0 || (run->wish.n_rows == run->n_rows && run->wish.label == NULL))
        g_hash_table_iter_remove (&iter);
    }
  if (g_hash_table_size (runs) == 0)
    return FALSE;
  change (&arranging, editor);
  return TRUE;
}
