#include "plugin/core/maps/choice.h"

#include "base/error.h"
#include "chat/place.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/store/ids.h"

#include <string.h>

/* The latest map in @place that is called @name, or with NULL the latest of all. A game goes before other maps of its
 * name, which a stranger can post. */
static char *
dup_latest_id (TmapStore *store, TmapPlace place, const char *name)
{
  g_autofree char *folded = name != NULL ? g_utf8_casefold (name, -1) : NULL;
  g_autoptr (GPtrArray) records = tmap_store_list (store);
  const TmapRecord *best = NULL;
  for (guint i = 0; i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      if (!tmap_place_equal (record->key.place, place) || (best != NULL && record->in_play_us <= best->in_play_us))
        continue;
      if (folded == NULL && tmap_store_is_for_other_client (store, record))
        continue;
      if (folded == NULL)
        return g_strdup (record->id);
      g_autofree char *clean = g_utf8_make_valid (record->key.name, -1);
      g_autofree char *candidate = g_utf8_casefold (clean, -1);
      if (g_str_equal (folded, candidate) && !tmap_store_is_for_other_client (store, record))
        best = record;
    }
  return best != NULL ? g_strdup (best->id) : NULL;
}

TmapRecord *
tmap_choice_find (TmapStore *store, TmapPlace place, const char *typed, GError **error)
{
  if (typed == NULL)
    {
      g_autofree char *latest = dup_latest_id (store, place, NULL);
      if (latest == NULL)
        return tmap_fail_null (error, TMAP_ERROR_USAGE,
                               "there is no map in this conversation yet; \\tilemap list shows the others");
      return tmap_store_get (store, latest, error);
    }

  /* An id may be pasted as some clients show it. It comes before a name, which a stranger can choose to look like one.
   */
  const char *colon = strstr (typed, "tilemap:");
  g_autofree char *id = g_ascii_strdown (colon != NULL ? colon + strlen ("tilemap:") : typed, -1);
  g_autofree char *valid = g_utf8_make_valid (typed, -1);
  g_autofree char *named = tmap_id_is_valid (id) ? NULL : dup_latest_id (store, place, valid);
  return tmap_store_get (store, named != NULL ? named : id, error);
}

TmapRecord *
tmap_choice_find_table (TmapStore *store, TmapPlace place, const char *typed, GError **error)
{
  g_ptr_array_unref (tmap_store_list (store));
  const TmapRecord *game = typed == NULL ? tmap_in_play_peek (store, place) : NULL;
  g_autofree char *id = game != NULL ? g_strdup (game->id) : NULL;
  return id != NULL ? tmap_store_get (store, id, error) : tmap_choice_find (store, place, typed, error);
}
