/* The rules for the map itself: fog, sight, doors and secrets. */
#pragma once

#include "table/rules/draft.h"

TmapRuling tmap_rule_fog, tmap_rule_reveal_room, tmap_rule_reveal_from, tmap_rule_reveal_secret, tmap_rule_sight,
    tmap_rule_door, tmap_rule_look;

gboolean tmap_ground_has_sight (const TmapTable *table);

/* With sight on, reveals what a player's @token sees, if it can have walked there from @from, or if that is NULL has
 * just been placed. */
void tmap_ground_follow (TmapDraft *draft, const TmapToken *token, const TmapCell *from);
