#include "viewer/players-view.h"

#include "table/cast.h"
#include "table/keep.h"
#include "table/lay.h"

gboolean
tmap_players_view_read (TmapPlayersView *view, const char *tag, const char *table, GError **error)
{
  *view = (TmapPlayersView){ 0 };
  g_autoptr (TmapTable) game = table != NULL ? tmap_table_decode (tag, table, error) : NULL;
  if (game == NULL)
    return table == NULL;
  view->overlay = tmap_table_make_overlay (game);
  view->crop = tmap_overlay_find_crop (view->overlay);
  view->players = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) tokens = tmap_cast_list (game, FALSE);
  for (guint i = 0; i < tokens->len; i++)
    {
      const TmapToken *token = tokens->pdata[i];
      const char *nick = tmap_cast_get_player (game, token);
      if (nick != NULL)
        g_hash_table_insert (view->players, g_strdup (token->name), g_utf8_make_valid (nick, -1));
    }
  return TRUE;
}

void
tmap_players_view_clear (TmapPlayersView *view)
{
  g_clear_pointer (&view->overlay, tmap_overlay_unref);
  g_clear_pointer (&view->players, g_hash_table_unref);
}

void
tmap_players_view_lay (const TmapPlayersView *view, TmapScene *scene)
{
  if (view->overlay != NULL)
    g_array_unref (tmap_scene_set_overlay (scene, view->overlay));
}
