/* Finds the table that a line is about. */
#pragma once

#include "plugin/core/state.h"
#include "table/update.h"

/* The map in @place called @title whose sender has, or failing that once had, the mark @owner; or NULL. */
TmapRecord *tmap_table_finder_find (TmapCore *core, TmapPlace place, TmapTitle title, TmapMark owner);

/* The table on which @tag has been seen already, when its owner was still called as the sender of @line; or NULL. */
TmapRecord *tmap_table_finder_find_replayed (TmapCore *core, const TmapLine *line, const TmapTag *tag);
