/* The lines between cells. */
#include "viewer/window/canvas/pen.h"
#include "viewer/window/parts/parts.h"

#define SMALLEST_CELL_PX 6
#define SMALLEST_TRACED_CELL_PX 10

static TmapPoint
get_first_corner (const TmapGrid *grid, int x, int y)
{
  TmapPoint corners[TMAP_GRID_MAX_CORNERS];
  tmap_grid_get_outline (grid, (TmapCell){ x, y }, corners);
  return corners[0];
}

static void
trace_line (cairo_t *cr, TmapPoint from, TmapPoint to)
{
  cairo_move_to (cr, from.x, from.y);
  cairo_line_to (cr, to.x, to.y);
}

/* Where rows and columns are straight, one line serves a whole one. */
static void
trace_lattice (cairo_t *cr, const TmapGrid *grid, TmapRect cells)
{
  int right = cells.x + cells.width, bottom = cells.y + cells.height;
  for (int x = cells.x; x <= right; x++)
    trace_line (cr, get_first_corner (grid, x, cells.y), get_first_corner (grid, x, bottom));
  for (int y = cells.y; y <= bottom; y++)
    trace_line (cr, get_first_corner (grid, cells.x, y), get_first_corner (grid, right, y));
}

static void
trace_grid (cairo_t *cr, const TmapGrid *grid, const TmapPen *pen)
{
  TmapRect cells = pen->cells;
  if (grid->kind != TMAP_GRID_STAGGERED && grid->kind != TMAP_GRID_HEXAGONAL)
    trace_lattice (cr, grid, cells);
  else if (pen->cell_px >= SMALLEST_TRACED_CELL_PX)
    for (int y = cells.y; y < cells.y + cells.height; y++)
      for (int x = cells.x; x < cells.x + cells.width; x++)
        tmap_pen_trace_cell (cr, grid, (TmapCell){ x, y });
}

/* A dark line beside a light one shows on any map. */
static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const TmapGrid *grid = &tmap_canvas_get_map (tmap_window_get_canvas (data))->grid;
  if (!tmap_actions_is_on (tmap_window_get_actions (data), "grid") || pen->cell_px < SMALLEST_CELL_PX
      || tmap_rect_is_empty (pen->cells))
    return;
  if (grid->kind == TMAP_GRID_ORTHOGONAL)
    cairo_set_antialias (cr, CAIRO_ANTIALIAS_NONE);
  cairo_set_line_width (cr, pen->pixel);
  cairo_translate (cr, pen->pixel / 2, pen->pixel / 2);
  trace_grid (cr, grid, pen);
  cairo_set_source_rgba (cr, 1, 1, 1, 0.2);
  cairo_stroke (cr);
  cairo_translate (cr, -pen->pixel, -pen->pixel);
  trace_grid (cr, grid, pen);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.35);
  cairo_stroke (cr);
}

static void
set_shown (gboolean on, gpointer data)
{
  tmap_canvas_redraw_overlays (tmap_window_get_canvas (data));
}

static const TmapAction actions[] = {
  { .name = "grid", .label = "_Grid", .keys = "g <Control>g", .in_menu = TRUE, .toggle = set_shown },
};

static const TmapTool tool = { .draw = draw };

void
tmap_grid_lines_attach (TmapWindow *window)
{
  TmapActions *all = tmap_window_get_actions (window);
  tmap_canvas_add_tool (tmap_window_get_canvas (window), &tool, window);
  tmap_actions_add (all, "View", actions, G_N_ELEMENTS (actions), window);
  tmap_window_add_widget (window, TMAP_SLOT_HEADER_START, tmap_actions_new_button (all, "grid", "view-grid-symbolic"));
}
