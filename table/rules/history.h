/* Taking plays back. The user's history holds how things were before each; to go back is to send that as a new change.
 */
#pragma once

#include "table/rules/draft.h"

/* Adds the way back from @draft to its table's history. Returns FALSE, and adds nothing, if it has changed nothing. */
gboolean tmap_history_add (TmapDraft *draft);

TmapRuling tmap_rule_undo;
