/* Turns what a player wants to do into the lines to send. It changes nothing: that is left to the lines. */
#pragma once

#include "table/play.h"
#include "table/rules/player.h"
#include "table/update.h"

/* All of @plays are made, or none. @played starts zeroed, and needs clearing either way. */
gboolean tmap_rules_play (const TmapTable *table, const TmapPlays *plays, const TmapPlayer *player, TmapPlayed *played,
                          GError **error);

/* Whether @plays only tell the player something, and so can be made anywhere and at any time. */
gboolean tmap_rules_only_tell (const TmapPlays *plays);

/* Whether the owner's client reveals what the players' tokens see. */
gboolean tmap_rules_has_sight (const TmapTable *table);

/* Whether the owner's client has something to @play now that @table has taken a player's @update, which lends it text.
 */
gboolean tmap_rules_answer (const TmapTable *table, const TmapUpdate *update, TmapPlay *play);
