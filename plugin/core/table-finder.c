#include "plugin/core/table-finder.h"

#include "chat/place.h"
#include "plugin/core/table-record.h"
#include "table/whole.h"

static gboolean
is_called (const TmapRecord *record, TmapPlace place, TmapTitle title)
{
  return tmap_place_equal (record->key.place, place) && g_utf8_validate (record->key.name, -1, NULL)
         && g_str_equal (tmap_title_from_name (record->key.name).text, title.text);
}

/* @fingerprint may be NULL. */
static TmapRecord *
find_renamed (TmapCore *core, TmapPlace place, TmapTitle title, TmapMark owner, const char *fingerprint)
{
  g_autoptr (GPtrArray) records = tmap_store_peek_all (core->store);
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < records->len; i++)
    if (tmap_record_may_know (records->pdata[i], owner) && is_called (records->pdata[i], place, title))
      g_ptr_array_add (ids, g_strdup (((TmapRecord *) records->pdata[i])->id));
  for (guint i = 0; i < ids->len; i++)
    {
      TmapRecord *record = tmap_store_get (core->store, ids->pdata[i], NULL);
      g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
      if (table != NULL && tmap_table_recalls (table->former, owner.text)
          && (fingerprint == NULL || (tmap_table_is_used (table) && tmap_table_recalls (table->seen, fingerprint))))
        return record;
    }
  return NULL;
}

/* Two of the user's clients may share the store, one as the owner and one as a player. Each has its own record. */
static gboolean
is_better (const TmapRecord *record, const TmapRecord *best, gboolean is_mine)
{
  if (best == NULL || !record->key.own == !best->key.own)
    return best == NULL || record->time_us > best->time_us;
  return !record->key.own == !is_mine;
}

TmapRecord *
tmap_table_finder_find (TmapCore *core, TmapPlace place, TmapTitle title, TmapMark owner)
{
  g_autofree char *nick = core->host->dup_nick (core->client, place);
  gboolean is_mine = nick != NULL && g_str_equal (tmap_mark_from_nick (nick).text, owner.text);
  tmap_store_catch_up (core->store);
  g_autoptr (GPtrArray) records = tmap_store_peek_all (core->store);
  const TmapRecord *best = NULL;
  for (guint i = 0; i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      if (is_called (record, place, title) && g_str_equal (tmap_mark_from_nick (record->key.sender).text, owner.text)
          && is_better (record, best, is_mine))
        best = record;
    }
  g_autofree char *id = best != NULL ? g_strdup (best->id) : NULL;
  return id != NULL ? tmap_store_get (core->store, id, NULL) : find_renamed (core, place, title, owner, NULL);
}

TmapRecord *
tmap_table_finder_find_replayed (TmapCore *core, const TmapLine *line, const TmapTag *tag)
{
  g_autofree char *fingerprint = tmap_whole_dup_fingerprint (tag);
  return find_renamed (core, line->place, tmap_title_from_name (tag->name), tmap_mark_from_nick (line->sender),
                       fingerprint);
}
