/* The one way from a map in chat to what is drawn of its table for anyone but the owner. */
#pragma once

#include "viewer/load/load.h"

/* All zero for a map on which nobody has played. */
typedef struct
{
  TmapOverlay *overlay;
  TmapRect crop;       /* the cells that are worth showing, or empty for all */
  GHashTable *players; /* the nick of each token's player, by the token's name */
} TmapPlayersView;

/* @tag and @table are as in TmapChatMap. */
gboolean tmap_players_view_read (TmapPlayersView *view, const char *tag, const char *table, GError **error);
void tmap_players_view_clear (TmapPlayersView *view);

void tmap_players_view_lay (const TmapPlayersView *view, TmapScene *scene);
