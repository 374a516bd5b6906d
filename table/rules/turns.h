/* The rules for the order of turns. The players' order lacks those in it who have never been shown. */
#pragma once

#include "table/rules/draft.h"

TmapRuling tmap_rule_turn, tmap_rule_turn_off, tmap_rule_next;

/* Gives the turn of a token that was called @old_name, if it has one of its own, to its @name. */
gboolean tmap_turns_rename (TmapDraft *draft, const char *old_name, const char *name, GError **error);

/* After the owner's plays: tells the players of those in the order who have been shown, and starts a new order. */
gboolean tmap_turns_settle (TmapDraft *draft, GError **error);
