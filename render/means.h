/* The lowest layers of a large map as a picture with one pixel for each cell, so that a frame far zoomed out reads
 * about as many pixels as it shows, at any scale, rather than millions of cells. */
#pragma once

#include "render/target.h"

typedef struct TmapMeans TmapMeans;

/* Of @sprites' stage at time 0. NULL for a map that is small, or whose lowest tiles are not just their cells. */
TmapMeans *tmap_means_new (TmapSprites *sprites);
void tmap_means_free (TmapMeans *means);

/* As tmap_floor_draw(), for all the layers that it holds. */
guint tmap_means_draw (const TmapMeans *means, const TmapTarget *target);
