/* The overlay of what blocks a walking figure: dense cells, and walls on the sides and corners of cells. */
#include "map/walk.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/parts/parts.h"

#define SMALLEST_CELL_PX 4
#define WALL_REACH 0.44 /* from a cell's middle, in cells */
#define CORNER_HALF_LENGTH 0.12

/* The point @dx columns and @dy rows from the middle of @cell. Measuring over two cells evens out a stagger. */
static TmapPoint
locate (const TmapGrid *grid, TmapCell cell, double dx, double dy)
{
  TmapPoint center = tmap_pen_get_cell_center (grid, cell);
  TmapPoint east = tmap_pen_get_cell_center (grid, (TmapCell){ cell.x + 2, cell.y });
  TmapPoint south = tmap_pen_get_cell_center (grid, (TmapCell){ cell.x, cell.y + 2 });
  return (TmapPoint){ center.x + (dx * (east.x - center.x) + dy * (south.x - center.x)) / 2,
                      center.y + (dx * (east.y - center.y) + dy * (south.y - center.y)) / 2 };
}

/* A wall lies across the way that it blocks: along a side, or cutting off a corner. */
static void
trace_wall (cairo_t *cr, const TmapGrid *grid, TmapCell cell, int direction)
{
  TmapCell way = tmap_direction_get_step (direction);
  gboolean is_corner = way.x != 0 && way.y != 0;
  double half = is_corner ? CORNER_HALF_LENGTH : WALL_REACH, reach = is_corner ? WALL_REACH - half : WALL_REACH;
  TmapPoint from = locate (grid, cell, way.x * reach - way.y * half, way.y * reach + way.x * half);
  TmapPoint to = locate (grid, cell, way.x * reach + way.y * half, way.y * reach - way.x * half);
  cairo_move_to (cr, from.x, from.y);
  cairo_line_to (cr, to.x, to.y);
}

static void
trace (cairo_t *cr, const TmapMap *map, TmapRect cells, gboolean walls)
{
  for (int y = cells.y; y < cells.y + cells.height; y++)
    for (int x = cells.x; x < cells.x + cells.width; x++)
      {
        TmapCell cell = { x, y };
        TmapObstacles obstacles = tmap_walk_get_obstacles (map, cell);
        if (!walls && obstacles.dense)
          tmap_pen_trace_cell (cr, &map->grid, cell);
        for (int direction = 0; walls && obstacles.walls >> direction != 0; direction++)
          if (obstacles.walls & 1 << direction)
            trace_wall (cr, &map->grid, cell, direction);
      }
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const TmapMap *map = tmap_canvas_get_map (tmap_window_get_canvas (data));
  if (!tmap_actions_is_on (tmap_window_get_actions (data), "obstacles") || pen->cell_px < SMALLEST_CELL_PX)
    return;
  trace (cr, map, pen->cells, FALSE);
  cairo_set_source_rgba (cr, 0.95, 0.1, 0.15, 0.45);
  cairo_fill (cr);
  trace (cr, map, pen->cells, TRUE);
  tmap_pen_stroke (cr, pen, &(GdkRGBA){ 1, 0.3, 0.3, 1 });
}

static void
set_shown (gboolean on, gpointer data)
{
  tmap_canvas_redraw_overlays (tmap_window_get_canvas (data));
}

static const TmapAction actions[] = {
  { .name = "obstacles", .label = "Show what _blocks", .keys = "b <Shift>b", .in_menu = TRUE, .toggle = set_shown },
};

static const TmapTool tool = { .draw = draw };

void
tmap_obstacles_attach (TmapWindow *window)
{
  tmap_canvas_add_tool (tmap_window_get_canvas (window), &tool, window);
  tmap_actions_add (tmap_window_get_actions (window), "Walk", actions, G_N_ELEMENTS (actions), window);
}
