/* Each conversation has a map in play, on which the table's commands act. It is the one that the user has chosen, or
 * else the game that they last played in or saw opened. Other people's maps and replays do not displace it. */
#pragma once

#include "plugin/core/store/store.h"

/* The game in @place, perhaps without its body; or NULL if there is none. */
const TmapRecord *tmap_in_play_peek (const TmapStore *store, TmapPlace place);

/* The user has done @reason with the map @id. Playing on it does not displace a map that they have chosen. */
void tmap_in_play_set (TmapStore *store, const char *id, TmapPlayReason reason);

/* Takes back the user's choice in @place. That map stays in play until they play on another. */
void tmap_in_play_release (TmapStore *store, TmapPlace place);

/* @line has changed the game on @record, which is about to be saved. If it opens that game, it may put it in play. */
void tmap_in_play_follow (const TmapStore *store, TmapRecord *record, const TmapLine *line);

/* The same for a table that the players have been brought to, which may have been in play before. */
void tmap_in_play_follow_party (const TmapStore *store, TmapRecord *record, const TmapLine *line);
