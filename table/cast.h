/* A table's tokens with their details, as the players know them or, @with_hidden, as the owner does. */
#pragma once

#include "map/overlay.h"
#include "table/table.h"

/* The TmapTokens that are on the table, lent until it changes, in the order in which people count them. */
GPtrArray *tmap_cast_list (const TmapTable *table, gboolean with_hidden);

/* Whether any player has a token on the table. */
gboolean tmap_cast_has_party (const TmapTable *table);

/* Whether the players lack @token. */
gboolean tmap_cast_is_hidden (const TmapTable *table, const TmapToken *token);

/* The value of one of its details; "" if it has none. */
const char *tmap_cast_get_detail (const TmapTable *table, const TmapToken *token, const char *verb,
                                  gboolean with_hidden);

gboolean tmap_cast_has_condition (const TmapTable *table, const TmapToken *token, const char *condition);

/* The nick of whoever plays @token, if that is known and is not the owner; or NULL. */
const char *tmap_cast_get_player (const TmapTable *table, const TmapToken *token);

/* Whether @token is one of the numbered ones that @group names: Goblin 3 is of "Goblin" and of "goblins". */
gboolean tmap_cast_is_of_group (const TmapToken *token, const char *group);

/* Whether it is @token's turn when it is that of @turn. */
gboolean tmap_cast_shares_turn (const TmapToken *token, const TmapTurn *turn);

/* The TmapTurns, first to last. Sets *@round, to 0 if there are none. */
GArray *tmap_cast_list_turns (const TmapTable *table, gboolean with_hidden, int *round);

/* "Aria at c3, blue, wizard, 40/59 health, prone (played by ann)". @owner is the owner's nick. */
char *tmap_cast_describe (const TmapTable *table, const TmapToken *token, const char *owner, gboolean with_hidden);
