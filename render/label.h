/* Words on a map. */
#pragma once

#include "map/overlay.h"
#include "render/pixels.h"

/* Draws the part that lies on @pixels of @label, over the middle of the box of its @cell but within that of the whole
 * @picture. Both are in whole pixels. Returns how many pixels it covered. */
gint64 tmap_label_draw (TmapPixels pixels, TmapBox cell, TmapBox picture, const TmapLabel *label);
