/* Cells as the rulers name them: columns a, b, ... z, aa, ...; rows 1, 2, ... The top-left cell is 0,0 and "a1". */
#pragma once

#include "base/shapes.h"

/* "a" for column 0. */
char *tmap_column_dup_name (int column);
char *tmap_cell_dup_name (TmapCell cell);

/* "b2" in either letter case. Sets no error, because only the caller knows the map's size. */
gboolean tmap_cell_parse (const char *text, TmapCell *cell);
