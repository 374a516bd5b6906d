/* Whether two maps are drawings of one place, though one has been edited, cut, enlarged or given other tiles. */
#pragma once

#include "map/tag/tag.h"

/* If so, *@shift is where the top-left cell of @old lies in @new. Links are alike if they name the same file. It takes
 * time in proportion to the cells. */
gboolean tmap_likeness_find (const TmapTag *old, const TmapTag *new, TmapCell *shift);
