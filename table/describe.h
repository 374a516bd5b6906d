/* What a line means, in the words that are shown in its place. */
#pragma once

#include "map/grid.h"
#include "table/update.h"

/* "Bob is at e4, 3 cells (15 ft) from b2". Call it before @table takes @update. @grid is NULL for a plain one. */
char *tmap_update_describe (const TmapUpdate *update, const TmapTable *table, const TmapGrid *grid);

/* "3 cells (15 ft)". */
char *tmap_distance_describe (int n_cells);
