#include "plugin/core/posting/exploration.h"

#include "base/error.h"
#include "table/area.h"
#include "table/keep.h"
#include "table/pack.h"

#define KEY "explored"

void
tmap_exploration_keep (TmapSender *sender, TmapMapKey key, const TmapTable *table)
{
  gsize n_cells = tmap_table_count_cells (table), n_explored = n_cells - tmap_table_count_covered (table);
  g_autoptr (TmapLock) lock = tmap_store_lock (sender->store);
  TmapRecord *record = tmap_store_find (sender->store, key);
  if (record == NULL || table->covered == NULL || n_explored == 0)
    return;
  g_autofree guint8 *explored = g_malloc (n_cells);
  TmapRect box = { 0 };
  for (int i = 0, width = tmap_fog_get_size (table->tag).width; i < (int) n_cells; i++)
    if ((explored[i] = !table->covered[i]))
      box = tmap_rect_union (box, (TmapRect){ i % width, i / width, 1, 1 });
  g_autofree char *packed = tmap_pack (explored, n_cells), *area = tmap_area_dup_name (box);
  g_key_file_set_value (record->body, TMAP_TABLE_GROUP, KEY, packed);
  tmap_store_amend (sender->store, record);
  tmap_client_say (sender->client, key.place,
                   "--fog covers the %zu revealed cells of '%s' again, within %s; \\tilemap restore gets them back",
                   n_explored, key.name, area);
}

gboolean
tmap_exploration_restore (TmapSender *sender, const TmapRecord *record, GError **error)
{
  g_autofree char *packed = g_key_file_get_value (record->body, TMAP_TABLE_GROUP, KEY, NULL);
  TmapSize size = tmap_fog_get_size (record->tag);
  TmapRect all = { 0, 0, size.width, size.height };
  g_autofree guint8 *explored = packed != NULL ? tmap_unpack_mask (packed, (gsize) all.width * all.height, NULL) : NULL;
  if (explored == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "no --fog has covered '%s' again since it got its present size",
                      record->key.name);
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_REVEAL, .area = all, .mask = explored });
  return tmap_sender_play (sender, record, plays, (TmapPlaying){ 0 }, error);
}
