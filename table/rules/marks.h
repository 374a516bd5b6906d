/* The rules for what points at the map: areas, labels and pings. */
#pragma once

#include "table/rules/draft.h"

TmapRuling tmap_rule_area, tmap_rule_area_off, tmap_rule_label, tmap_rule_ping;

/* Keeps @label as a note until its cell is revealed; and tells those whose cells the draft has revealed. */
gboolean tmap_marks_add_waiting_label (TmapDraft *draft, const TmapDetail *label, GError **error);
void tmap_marks_show_uncovered (TmapDraft *draft);
