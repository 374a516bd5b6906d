/* Decides which received map goes when the store is full. */
#pragma once

#include "plugin/core/store/record.h"

/* NULL while @records are within the limits. Otherwise the oldest map of the sender who holds most, if that is more
 * than a fair share, or else the oldest of all. Never @spared, one of the user's own, or one with a window. */
TmapRecord *tmap_eviction_choose (const GPtrArray *records, const TmapRecord *spared);
