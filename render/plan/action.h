/* Which part of a map to show when not all of it fits. */
#pragma once

#include "map/overlay.h"

/* The cells of @all, no more than @size, that hold whoever is up, the last move, and as many of the other pieces as
 * fit, nearest first. With no pieces they lie round the revealed cells, or in the middle. */
TmapRect tmap_action_frame (const TmapOverlay *overlay, TmapRect all, TmapSize size);
