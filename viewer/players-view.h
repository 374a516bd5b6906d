/* The one way from a loaded map to the scene that people outside the chat client are shown. */
#pragma once

#include "render/scene.h"

/* A snapshot of @scene, for any thread, with nothing on it that the players do not see. @tag and @table are as in
 * TmapChatMap; @table may be NULL. @players, unless NULL, takes the nick of each token's player, by the token's name.
 */
TmapScene *tmap_players_view_new (TmapScene *scene, const char *tag, const char *table, GHashTable *players,
                                  GError **error);
