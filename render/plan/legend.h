/* The words that go with a plan: what is cropped, whose turn it is, who each piece is and how it fares, areas, labels.
 */
#pragma once

#include "render/plan/page.h"

/* @labels are those that the plan could not show. The legend is at most @room, of which it takes more than @n_rows only
 * for what the plan cannot be played without. It may have no rows. */
TmapBlocks *tmap_legend_draw (const TmapPage *page, const GPtrArray *labels, TmapSize room, int n_rows);
