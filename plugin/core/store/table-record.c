#include "plugin/core/store/table-record.h"

#include "table/keep.h"

#include <string.h>

/* Past this, the record's head says only that it may know anybody. */
#define MOST_MARKS_BYTES 700
#define ANYBODY "*"

TmapTable *
tmap_record_dup_table (const TmapRecord *record, GError **error)
{
  return tmap_table_load (record->tag, record->body, error);
}

char *
tmap_record_dup_game_text (const TmapRecord *record)
{
  g_autoptr (TmapTable) table = tmap_record_dup_table (record, NULL);
  return table != NULL && (tmap_table_is_used (table) || tmap_table_hides_something (table)) ? tmap_table_encode (table)
                                                                                             : NULL;
}

static void
add_mark (GString *marks, const char *mark)
{
  if (strstr (marks->str, mark) == NULL)
    g_string_append_printf (marks, "%s;", mark);
}

void
tmap_record_set_table (TmapRecord *record, const TmapTable *table)
{
  tmap_table_save (table, record->body);
  g_autoptr (GString) marks = g_string_new (NULL);
  for (guint i = 0; i < table->former->len; i++)
    add_mark (marks, table->former->pdata[i]);
  for (guint i = 0; i < table->tokens->len; i++)
    if (*tmap_table_get_token (table, i)->holder != '\0')
      add_mark (marks, tmap_mark_from_nick (tmap_table_get_token (table, i)->holder).text);
  g_free (record->players);
  record->players = marks->len > 0 ? g_strdup (marks->len > MOST_MARKS_BYTES ? ANYBODY : marks->str) : NULL;
}

gboolean
tmap_record_may_know (const TmapRecord *record, TmapMark mark)
{
  return record->players != NULL
         && (g_str_equal (record->players, ANYBODY) || strstr (record->players, mark.text) != NULL);
}

char *
tmap_record_dup_secret_text (const TmapRecord *record)
{
  g_autoptr (TmapTag) secret = tmap_record_dup_secret (record);
  if (secret != NULL && secret->src != NULL)
    return tmap_record_dup_tag_text (record);
  return secret != NULL ? g_key_file_get_string (record->body, TMAP_TABLE_GROUP, "secret", NULL) : NULL;
}

TmapTag *
tmap_record_dup_secret (const TmapRecord *record)
{
  /* A link's fog takes nothing out of its tag. */
  if (record->tag->src != NULL)
    return record->key.own ? tmap_tag_copy (record->tag) : NULL;
  g_autofree char *text = g_key_file_get_string (record->body, TMAP_TABLE_GROUP, "secret", NULL);
  g_autoptr (TmapTag) secret = text != NULL ? tmap_tag_parse (text, strlen (text), NULL, NULL, NULL) : NULL;
  /* The owner may since have posted another map of this name from another computer. */
  gboolean fits = secret != NULL && secret->src == NULL && secret->size.width == record->size.width
                  && secret->size.height == record->size.height && tmap_tag_has_same_tiles (secret, record->tag);
  return fits ? g_steal_pointer (&secret) : NULL;
}

void
tmap_record_set_secret (TmapRecord *record, const TmapTag *secret)
{
  g_autofree char *text = secret != NULL ? tmap_tag_write_quickly (secret, NULL, NULL) : NULL;
  if (text != NULL)
    g_key_file_set_string (record->body, TMAP_TABLE_GROUP, "secret", text);
  else
    g_key_file_remove_key (record->body, TMAP_TABLE_GROUP, "secret", NULL);
}

gboolean
tmap_record_has_source (const TmapRecord *record, TmapMark source)
{
  g_autofree char *kept = g_key_file_get_value (record->body, TMAP_TABLE_GROUP, "source", NULL);
  return g_strcmp0 (kept, source.text) == 0;
}

void
tmap_record_set_source (TmapRecord *record, TmapMark source)
{
  g_key_file_set_value (record->body, TMAP_TABLE_GROUP, "source", source.text);
}
