#include "plugin/core/posting/naming.h"

#include "chat/place.h"

#define UNNAMED "Map"

/* Adds the names of the user's maps in @place to @names, and returns that of the table that came from @path. */
static char *
dup_name_by_path (TmapSender *sender, TmapPlace place, const char *path, GHashTable *names)
{
  TmapMark source = tmap_mark_from_text (path);
  for (const GList *link = sender->secrets->head; link != NULL; link = link->next)
    {
      const TmapSecret *secret = link->data;
      if (!tmap_place_equal (secret->place, place))
        continue;
      if (g_str_equal (secret->source.text, source.text))
        return g_strdup (secret->map->name);
      g_hash_table_add (names, g_strdup (secret->map->name));
    }
  g_autoptr (GPtrArray) ids = tmap_store_list_own_ids (sender->store, place);
  for (guint i = 0; i < ids->len; i++)
    {
      const TmapRecord *record = tmap_store_get (sender->store, ids->pdata[i], NULL);
      if (record != NULL && tmap_record_has_source (record, source))
        return g_strdup (record->key.name);
      if (record != NULL)
        g_hash_table_add (names, g_strdup (record->key.name));
    }
  return NULL;
}

void
tmap_naming_choose (TmapSender *sender, TmapPlace place, TmapTag *map, const char *path, gboolean fog)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *name = dup_name_by_path (sender, place, path, names);
  if (name == NULL && fog)
    {
      name = g_strdup (UNNAMED);
      for (int number = 2; g_hash_table_contains (names, name); number++)
        {
          g_free (name);
          name = g_strdup_printf (UNNAMED " %d", number);
        }
      tmap_client_say (sender->client, place,
                       "'%s' is posted as '%s', so that its file's name tells nothing; --name gives it another",
                       map->name, name);
    }
  if (name != NULL)
    tmap_tag_set_name (map, name);
}
