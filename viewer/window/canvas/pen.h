/* Drawing that overlays share. @cr is in picture coordinates. */
#pragma once

#include "map/grid.h"
#include "viewer/window/canvas/tool.h"

/* The box round one cell, and its middle. */
TmapBox tmap_pen_get_cell_box (const TmapGrid *grid, TmapCell cell);
TmapPoint tmap_pen_get_cell_center (const TmapGrid *grid, TmapCell cell);

/* Adds the outline of @cell to the path. */
void tmap_pen_trace_cell (cairo_t *cr, const TmapGrid *grid, TmapCell cell);

/* Strokes the path in @color with a dark edge, so that it shows on any map, and clears it. */
void tmap_pen_stroke (cairo_t *cr, const TmapPen *pen, const GdkRGBA *color);

/* Adds @box to the path, cut off just outside the frame, because cairo's coordinates wrap round far from it. */
void tmap_pen_trace_box (cairo_t *cr, const TmapPen *pen, TmapBox box);
