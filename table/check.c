#include "table/check.h"

#include "base/error.h"
#include "table/pack.h"

#include <string.h>

#define MOST_DATA_BYTES 16384
#define MOST_ENTRIES 64

TmapDigest
tmap_check_digest (const TmapTable *table)
{
  g_autofree char *map = tmap_tag_dup_fingerprint (table->tag);
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, "%s %u %u\n", map, table->round, table->step);
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      /* A mark is the same on both sides of a bridge. */
      TmapMark holder = tmap_mark_from_nick (token->is_off ? "" : token->holder);
      tmap_token_append (token, text);
      g_string_append_printf (text, " %s\n", holder.text);
    }
  for (guint i = 0; i < table->details->len; i++)
    {
      tmap_detail_append (tmap_details_get (table->details, i), text);
      g_string_append_c (text, '\n');
    }
  if (table->covered != NULL)
    g_string_append_len (text, (const char *) table->covered, (gssize) tmap_table_count_cells (table));
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text->str, (gssize) text->len);
  TmapDigest digest;
  g_strlcpy (digest.text, checksum, sizeof digest.text);
  return digest;
}

gboolean
tmap_check_is_ahead (const TmapTable *table, const TmapUpdate *check)
{
  guint64 count = tmap_table_count_updates (table), n_changes = tmap_table_count_changes (table);
  if (table->round != check->round)
    return table->round > check->round;
  return count >= check->count && n_changes >= check->n_changes && count + n_changes > check->count + check->n_changes;
}

void
tmap_check_agree (TmapTable *table)
{
  table->expected = table->expected_changes = 0;
  table->top_step = table->step;
  table->lacks_start = table->is_behind = FALSE;
  g_ptr_array_set_size (table->early, 0);
}

char *
tmap_check_write (const TmapTable *table, TmapUpdateKind kind, const char *owner, const GPtrArray *entries,
                  gsize line_bytes, guint *n_fitting)
{
  TmapUpdate update = tmap_update_begin (table, kind, owner);
  TmapDigest digest = tmap_check_digest (table);
  update.data = digest.text;
  char *line = tmap_update_write (&update);
  g_autoptr (GString) text = g_string_new (NULL);
  for (*n_fitting = 0; *n_fitting < MIN (entries->len, MOST_ENTRIES); ++*n_fitting)
    {
      g_string_append_printf (text, "%s\n", (const char *) entries->pdata[*n_fitting]);
      g_autofree char *packed = tmap_pack (text->str, text->len);
      g_autofree char *words = g_strconcat (digest.text, " ", packed, NULL);
      update.data = words;
      g_autofree char *longer = tmap_update_write (&update);
      if (strlen (longer) > line_bytes || text->len > MOST_DATA_BYTES)
        break;
      g_free (line);
      line = g_steal_pointer (&longer);
    }
  return line;
}

GStrv
tmap_check_read (const TmapUpdate *update, TmapDigest *digest)
{
  /* A later version may add words. */
  g_auto (GStrv) words = g_strsplit (update->data != NULL ? update->data : "", " ", 3);
  if (words[0] == NULL || strlen (words[0]) != TMAP_DIGEST_CHARS)
    return NULL;
  g_strlcpy (digest->text, words[0], sizeof digest->text);
  g_autofree char *text =
      words[1] != NULL ? tmap_unpack (words[1], MOST_DATA_BYTES, &(gsize){ 0 }, NULL) : g_strdup ("");
  g_auto (GStrv) entries = text != NULL ? g_strsplit (g_strchomp (text), "\n", -1) : NULL;
  return entries != NULL && g_strv_length (entries) <= MOST_ENTRIES ? g_steal_pointer (&entries) : NULL;
}
