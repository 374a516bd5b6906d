#include "viewer/window/canvas/pen.h"

TmapBox
tmap_pen_get_cell_box (const TmapGrid *grid, TmapCell cell)
{
  return tmap_grid_get_box (grid, (TmapRect){ cell.x, cell.y, 1, 1 });
}

TmapPoint
tmap_pen_get_cell_center (const TmapGrid *grid, TmapCell cell)
{
  TmapBox box = tmap_pen_get_cell_box (grid, cell);
  return (TmapPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

void
tmap_pen_trace_cell (cairo_t *cr, const TmapGrid *grid, TmapCell cell)
{
  TmapPoint corners[TMAP_GRID_MAX_CORNERS];
  int n_corners = tmap_grid_get_outline (grid, cell, corners);
  cairo_new_sub_path (cr);
  for (int i = 0; i < n_corners; i++)
    cairo_line_to (cr, corners[i].x, corners[i].y);
  cairo_close_path (cr);
}

void
tmap_pen_stroke (cairo_t *cr, const TmapPen *pen, const GdkRGBA *color)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.55 * color->alpha);
  cairo_set_line_width (cr, 4 * pen->pixel);
  cairo_set_miter_limit (cr, 2);
  cairo_stroke_preserve (cr);
  gdk_cairo_set_source_rgba (cr, color);
  cairo_set_line_width (cr, 2 * pen->pixel);
  cairo_stroke (cr);
}

void
tmap_pen_trace_box (cairo_t *cr, const TmapPen *pen, TmapBox box)
{
  TmapBox frame = pen->box;
  double left = MAX (box.x, frame.x), right = MIN (box.x + box.width, frame.x + frame.width);
  double top = MAX (box.y, frame.y), bottom = MIN (box.y + box.height, frame.y + frame.height);
  if (left <= right && top <= bottom)
    cairo_rectangle (cr, left, top, right - left, bottom - top);
}
