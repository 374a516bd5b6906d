/* A player's part in healing. A player's client speaks only if its table differs from the owner's, or if the owner's
 * client does not show that it has the user's moves. */
#pragma once

#include "plugin/core/healing/game.h"

/* @news is of a line or a tag that has just been taken. */
void tmap_player_follow (TmapSeat *seat, const TmapNews *news);

/* The owner's client has sent its @digest and @entries in @update. This also serves those who only watch. */
void tmap_player_take_check (TmapSeat *seat, const TmapUpdate *update, TmapDigest digest, GStrv entries);

/* The user or the owner has come back. */
void tmap_player_rejoin (TmapSeat *seat);

/* Says what is due. */
void tmap_player_speak (TmapSeat *seat, TmapBudget *budget);
