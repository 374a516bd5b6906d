#include "viewer/players-view.h"

#include "table/cast.h"
#include "table/keep.h"
#include "table/lay.h"

TmapScene *
tmap_players_view_new (TmapScene *scene, const char *tag, const char *table, GHashTable *players, GError **error)
{
  if (table != NULL)
    {
      g_autoptr (TmapTable) game = tmap_table_decode (tag, table, error);
      if (game == NULL)
        return NULL;
      g_autoptr (TmapOverlay) overlay = tmap_table_make_overlay (game);
      g_array_unref (tmap_scene_set_overlay (scene, overlay));
      g_autoptr (GPtrArray) tokens = tmap_cast_list (game, FALSE);
      for (guint i = 0; players != NULL && i < tokens->len; i++)
        {
          const TmapToken *token = tokens->pdata[i];
          const char *nick = tmap_cast_get_player (game, token);
          if (nick != NULL)
            g_hash_table_insert (players, g_strdup (token->name), g_utf8_make_valid (nick, -1));
        }
    }
  return tmap_scene_snapshot (scene);
}
