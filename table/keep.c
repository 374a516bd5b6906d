#include "table/keep.h"

#include "base/error.h"
#include "table/pack.h"

#include <string.h>

#define FORMAT_VERSION 1
#define GROUP TMAP_TABLE_GROUP
#define MOST_LIST_BYTES ((gsize) TMAP_MAX_EARLY_LINES * 2048)

/* Takes over @value. NULL removes the key. */
static void
set_word (GKeyFile *file, const char *key, char *value)
{
  if (value != NULL)
    g_key_file_set_value (file, GROUP, key, value);
  else
    g_key_file_remove_key (file, GROUP, key, NULL);
  g_free (value);
}

/* Packed, because a nick need not be UTF-8. */
static char *
pack_list (const GPtrArray *list)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < list->len; i++)
    g_string_append_printf (text, "%s\n", (const char *) list->pdata[i]);
  return list->len > 0 ? tmap_pack (text->str, text->len) : NULL;
}

static gboolean
load_list (GKeyFile *file, const char *key, GPtrArray *list, GError **error)
{
  gsize size = 0;
  g_autofree char *word = g_key_file_get_value (file, GROUP, key, NULL);
  g_autofree char *text = word != NULL ? tmap_unpack (word, MOST_LIST_BYTES, &size, error) : g_strdup ("");
  for (const char *row = text, *end = NULL; row != NULL && (end = strchr (row, '\n')) != NULL; row = end + 1)
    g_ptr_array_add (list, g_strndup (row, end - row));
  return text != NULL;
}

static gboolean
load_packed (GKeyFile *file, const char *key, GArray *list, gboolean (*unpack) (GArray *, const char *, GError **),
             GError **error)
{
  g_autofree char *word = g_key_file_get_value (file, GROUP, key, NULL);
  return unpack (list, word, error);
}

void
tmap_table_save (const TmapTable *table, GKeyFile *file)
{
  g_key_file_set_integer (file, GROUP, "version", FORMAT_VERSION);
  g_key_file_set_uint64 (file, GROUP, "round", table->round);
  g_key_file_set_uint64 (file, GROUP, "step", table->step);
  g_key_file_set_uint64 (file, GROUP, "top-step", table->top_step);
  g_key_file_set_uint64 (file, GROUP, "expected", table->expected);
  g_key_file_set_uint64 (file, GROUP, "expected-changes", table->expected_changes);
  g_key_file_set_boolean (file, GROUP, "lacks-start", table->lacks_start);
  g_key_file_set_boolean (file, GROUP, "behind", table->is_behind);
  set_word (file, table->tag->src == NULL ? "veil" : "fog", NULL);
  set_word (file, table->tag->src == NULL ? "fog" : "veil",
            table->covered != NULL ? tmap_pack (table->covered, tmap_table_count_cells (table)) : NULL);
  set_word (file, "tokens", tmap_tokens_pack (table->tokens));
  set_word (file, "details", tmap_details_pack (table->details));
  set_word (file, "hidden-tokens", tmap_tokens_pack (table->hidden_tokens));
  set_word (file, "hidden-details", tmap_details_pack (table->hidden_details));
  set_word (file, "history", pack_list (table->history));
  g_autoptr (GArray) trail = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  set_word (file, "trail", tmap_tokens_pack (g_array_append_vals (trail, &table->trail, *table->trail.name != '\0')));
  set_word (file, "early", pack_list (table->early));
  set_word (file, "past", pack_list (table->past));
  g_key_file_set_uint64 (file, GROUP, "past-rounds", table->n_past_rounds);
  set_word (file, "seen", pack_list (table->seen));
  set_word (file, "former", pack_list (table->former));
}

TmapTable *
tmap_table_load (const TmapTag *tag, GKeyFile *file, GError **error)
{
  g_autoptr (TmapTable) table = tmap_table_new (tag);
  if (!g_key_file_has_group (file, GROUP))
    return g_steal_pointer (&table);
  int version = g_key_file_get_integer (file, GROUP, "version", NULL);
  if (version != FORMAT_VERSION)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the table is kept in format %d; this chat-tilemap reads %d",
                           version, FORMAT_VERSION);
  table->round = g_key_file_get_uint64 (file, GROUP, "round", NULL);
  table->step = g_key_file_get_uint64 (file, GROUP, "step", NULL);
  table->top_step = g_key_file_get_uint64 (file, GROUP, "top-step", NULL);
  table->expected = g_key_file_get_uint64 (file, GROUP, "expected", NULL);
  table->expected_changes = g_key_file_get_uint64 (file, GROUP, "expected-changes", NULL);
  table->n_past_rounds = g_key_file_get_uint64 (file, GROUP, "past-rounds", NULL);
  table->lacks_start = g_key_file_get_boolean (file, GROUP, "lacks-start", NULL);
  table->is_behind = g_key_file_get_boolean (file, GROUP, "behind", NULL);
  g_autofree char *fog = g_key_file_get_value (file, GROUP, tag->src == NULL ? "fog" : "veil", NULL);
  g_autoptr (GArray) trail = g_array_new (FALSE, FALSE, sizeof (TmapToken));
  if ((fog != NULL && (table->covered = tmap_unpack_mask (fog, tmap_table_count_cells (table), error)) == NULL)
      || !load_packed (file, "tokens", table->tokens, tmap_tokens_unpack, error)
      || !load_packed (file, "details", table->details, tmap_details_unpack, error)
      || !load_packed (file, "hidden-tokens", table->hidden_tokens, tmap_tokens_unpack, error)
      || !load_packed (file, "hidden-details", table->hidden_details, tmap_details_unpack, error)
      || !load_packed (file, "trail", trail, tmap_tokens_unpack, error)
      || !load_list (file, "history", table->history, error) || !load_list (file, "early", table->early, error)
      || !load_list (file, "past", table->past, error) || !load_list (file, "seen", table->seen, error)
      || !load_list (file, "former", table->former, error))
    return NULL;
  if (trail->len > 0)
    table->trail = g_array_index (trail, TmapToken, 0);
  return g_steal_pointer (&table);
}

char *
tmap_table_encode (const TmapTable *table)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  tmap_table_save (table, file);
  return g_key_file_to_data (file, NULL, NULL);
}

TmapTable *
tmap_table_decode (const char *tag_text, const char *text, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_parse (tag_text, strlen (tag_text), NULL, NULL, error);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  if (tag == NULL || !g_key_file_load_from_data (file, text, strlen (text), 0, error))
    return NULL;
  return tmap_table_load (tag, file, error);
}
