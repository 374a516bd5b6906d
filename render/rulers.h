/* The names of a picture's columns and rows, in a margin above it and to its left. Where the grid is slanted they
 * follow its edges instead. */
#pragma once

#include "map/grid.h"
#include "render/pixels.h"

/* The width of the left margin and the height of the top one, for a picture at @scale. */
TmapSize tmap_rulers_measure (const TmapGrid *grid, double scale);

/* @shown is the part of the picture, at @scale and in whole pixels, that lies within the margins. Draws what falls on
 * @pixels, whose first is at @corner in the same coordinates, so a picture may be ruled in parts. */
void tmap_rulers_draw (const TmapGrid *grid, double scale, TmapBox shown, TmapPixels pixels, TmapPoint corner);

/* The least of 1, 2, 5, 10, 20, ... that is at least @n_cells: how many cells apart a crowded ruler names them. */
int tmap_rulers_round_step (double n_cells);
