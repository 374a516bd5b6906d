/* The owner's part in healing. When play pauses, the owner's client says what its table is. It takes up moves that it
 * missed, makes again those that a new round undid, and sends the whole table to anyone who needs it. */
#pragma once

#include "plugin/core/healing/game.h"

/* @news is of a line or a tag that has just been taken. */
void tmap_owner_follow (TmapSeat *seat, const TmapNews *news);

/* A player's client has sent its @digest and @entries in @update. */
void tmap_owner_take_check (TmapSeat *seat, const char *player, const TmapUpdate *update, TmapDigest digest,
                            GStrv entries);

/* Someone needs the whole table: a player who asked, or one who has just come. */
void tmap_owner_take_wish (TmapSeat *seat, guint32 round);
void tmap_owner_welcome (TmapSeat *seat, gboolean is_user);

/* Says what is due. */
void tmap_owner_speak (TmapSeat *seat, TmapBudget *budget);
