/* The three ways to draw tile layers. */
#pragma once

#include "render/target.h"

/* A tile smaller than this on the screen is drawn as its mean colour, where the view averages. */
#define TMAP_SPECK_PX 3

/* Draws any tile layer, one tile after another. */
void tmap_tiles_draw (const TmapTarget *target, guint layer);

/* Replaces all of @target with the background and the lowest layers, as far as their tiles are just their cells but no
 * further than @n_layers. Returns how many layers that was. It copies whole rows and skips what is hidden. */
guint tmap_floor_draw (const TmapTarget *target, guint n_layers);

/* Whether @layer's tiles are specks on @target, and drawing them as such. */
gboolean tmap_specks_suit (const TmapTarget *target, guint layer);
void tmap_specks_draw (const TmapTarget *target, guint layer);
