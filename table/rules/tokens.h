/* The rules for placing, moving, hiding and handing over tokens. */
#pragma once

#include "table/rules/draft.h"

TmapRuling tmap_rule_token, tmap_rule_move, tmap_rule_remove, tmap_rule_rename, tmap_rule_give, tmap_rule_leave,
    tmap_rule_arrive;

/* Shows the hidden tokens that stand on cells which the draft has uncovered. */
gboolean tmap_tokens_show_uncovered (TmapDraft *draft, GError **error);
