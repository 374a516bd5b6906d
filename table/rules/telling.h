/* The plays that change nothing, and only tell the player something. */
#pragma once

#include "table/rules/draft.h"

TmapRuling tmap_rule_distance, tmap_rule_list;
