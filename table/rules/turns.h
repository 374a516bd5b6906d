/* The rules for the order of turns. The players' order lacks those in it who have never been shown. */
#pragma once

#include "table/rules/draft.h"

TmapRuling tmap_rule_turn, tmap_rule_turn_off, tmap_rule_next;

/* After the owner's plays: tells the players of those in the order who have been shown, and starts a new order. */
gboolean tmap_turns_settle (TmapDraft *draft, GError **error);
