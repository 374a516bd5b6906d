#include "plugin/core/table/finder.h"

#include "chat/place.h"
#include "plugin/core/store/table-record.h"
#include "table/whole.h"

static gboolean
is_called (const TmapRecord *record, TmapPlace place, TmapTitle title)
{
  return tmap_place_equal (record->key.place, place) && g_utf8_validate (record->key.name, -1, NULL)
         && g_str_equal (tmap_title_from_name (record->key.name).text, title.text);
}

/* @tag may be NULL. */
static TmapRecord *
find_renamed (TmapStore *store, TmapPlace place, TmapTitle title, TmapMark owner, const TmapTag *tag)
{
  g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < records->len; i++)
    if (tmap_record_may_know (records->pdata[i], owner) && is_called (records->pdata[i], place, title))
      g_ptr_array_add (ids, g_strdup (((TmapRecord *) records->pdata[i])->id));
  for (guint i = 0; i < ids->len; i++)
    {
      TmapRecord *record = tmap_store_get (store, ids->pdata[i], NULL);
      g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
      if (table != NULL && tmap_table_recalls (table->former, owner.text)
          && (tag == NULL || (tmap_table_is_used (table) && tmap_whole_was_seen (table, tag))))
        return record;
    }
  return NULL;
}

/* Two of the user's clients may share the store, one as the owner and one as a player. Each has its own record. And
 * someone across a bridge may have the owner's name, and so the owner's mark. */
static gboolean
is_better (const TmapRecord *record, const TmapRecord *best, gboolean is_mine)
{
  if (best == NULL)
    return TRUE;
  if (!record->key.own != !best->key.own)
    return !record->key.own == !is_mine;
  if (!tmap_nick_equal (record->key.sender, best->key.sender) && record->in_play_us != best->in_play_us)
    return record->in_play_us > best->in_play_us;
  return record->time_us > best->time_us;
}

TmapRecord *
tmap_finder_find (TmapStore *store, const TmapLine *line, const char *nick, const TmapUpdate *update)
{
  gboolean is_from_owner = *update->owner.text == '\0';
  TmapMark owner = is_from_owner ? tmap_mark_from_nick (line->sender) : update->owner;
  gboolean is_mine = nick != NULL && g_str_equal (tmap_mark_from_nick (nick).text, owner.text);
  tmap_store_catch_up (store);
  g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
  const TmapRecord *best = NULL;
  for (guint i = 0; i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      if (is_called (record, line->place, update->title)
          && (is_from_owner ? tmap_nick_equal (record->key.sender, line->sender)
                            : g_str_equal (tmap_mark_from_nick (record->key.sender).text, owner.text))
          && is_better (record, best, is_mine))
        best = record;
    }
  g_autofree char *id = best != NULL ? g_strdup (best->id) : NULL;
  return id != NULL ? tmap_store_get (store, id, NULL) : find_renamed (store, line->place, update->title, owner, NULL);
}

TmapRecord *
tmap_finder_find_replayed (TmapStore *store, const TmapLine *line, const TmapTag *tag)
{
  TmapTitle title = tmap_title_from_name (tag->name);
  gboolean is_played_back = tmap_line_is_replay (line) && tmap_whole_is_table (tag);
  /* The user's own table may have had another nick then, or may not have their present one yet. */
  g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
  for (guint i = 0; is_played_back && i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      if (record->key.own && is_called (record, line->place, title)
          && (line->own || tmap_nick_equal (record->key.sender, line->sender)))
        {
          g_autofree char *id = g_strdup (record->id);
          return tmap_store_get (store, id, NULL);
        }
    }
  return find_renamed (store, line->place, title, tmap_mark_from_nick (line->sender), is_played_back ? NULL : tag);
}
