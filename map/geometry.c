#include "map/geometry.h"

#include "map/directions.h"

#include <math.h>

#define HEX_ROW_STEP 0.8660254037844386

/* A cell of a honeycomb, as if rows were shifted: how many half cells across, and its row. */
typedef struct
{
  gint64 halves, row;
} Place;

static int
get_shift (const TmapGrid *grid, gint64 row)
{
  return ((row + (grid->stagger_x ? grid->cells.x : grid->cells.y)) & 1) == !grid->stagger_even;
}

static Place
to_place (const TmapGrid *grid, TmapCell cell)
{
  gint64 across = grid->stagger_x ? cell.y : cell.x, row = grid->stagger_x ? cell.x : cell.y;
  return (Place){ 2 * across + get_shift (grid, row), row };
}

static TmapCell
from_place (const TmapGrid *grid, Place place)
{
  int across = (int) ((place.halves - get_shift (grid, place.row)) / 2);
  return grid->stagger_x ? (TmapCell){ (int) place.row, across } : (TmapCell){ across, (int) place.row };
}

TmapPoint
tmap_geometry_get_center (const TmapGrid *grid, TmapCell cell)
{
  if (!tmap_grid_is_honeycomb (grid))
    return (TmapPoint){ cell.x + 0.5, cell.y + 0.5 };
  Place place = to_place (grid, cell);
  double across = (double) place.halves / 2, row = (double) place.row;
  TmapPoint center = grid->kind == TMAP_GRID_HEXAGONAL ? (TmapPoint){ across, row * HEX_ROW_STEP }
                                                       : (TmapPoint){ row / 2 + across, row / 2 - across };
  return grid->stagger_x ? (TmapPoint){ center.y, center.x } : center;
}

static TmapPoint
subtract (TmapPoint a, TmapPoint b)
{
  return (TmapPoint){ a.x - b.x, a.y - b.y };
}

/* The picture is the ground stretched and sheared, so three cells tell where everything goes. */
TmapPoint
tmap_geometry_to_picture (const TmapGrid *grid, TmapPoint ground)
{
  static const TmapCell samples[] = { { 0, 0 }, { 1, 0 }, { 0, 1 } };
  TmapPoint from[3], to[3];
  for (int i = 0; i < 3; i++)
    {
      TmapBox box =
          tmap_grid_get_box (grid, (TmapRect){ grid->cells.x + samples[i].x, grid->cells.y + samples[i].y, 1, 1 });
      from[i] = tmap_geometry_get_center (grid, samples[i]);
      to[i] = (TmapPoint){ box.x + box.width / 2, box.y + box.height / 2 };
    }
  TmapPoint a = subtract (from[1], from[0]), b = subtract (from[2], from[0]), p = subtract (ground, from[0]);
  double area = a.x * b.y - a.y * b.x, u = (p.x * b.y - p.y * b.x) / area, v = (a.x * p.y - a.y * p.x) / area;
  a = subtract (to[1], to[0]);
  b = subtract (to[2], to[0]);
  return (TmapPoint){ to[0].x + u * a.x + v * b.x, to[0].y + u * a.y + v * b.y };
}

static gint64
measure_cells (const TmapGrid *grid, TmapCell a, TmapCell b)
{
  if (!tmap_grid_is_honeycomb (grid))
    return MAX (ABS ((gint64) a.x - b.x), ABS ((gint64) a.y - b.y));
  Place from = to_place (grid, a), to = to_place (grid, b);
  gint64 halves = ABS (from.halves - to.halves), rows = ABS (from.row - to.row);
  return grid->kind == TMAP_GRID_HEXAGONAL ? MAX (rows, (halves + rows) / 2) : (halves + rows) / 2;
}

static TmapCell
find_nearest (TmapRect cells, TmapCell cell)
{
  return (TmapCell){ CLAMP (cell.x, cells.x, cells.x + cells.width - 1),
                     CLAMP (cell.y, cells.y, cells.y + cells.height - 1) };
}

int
tmap_geometry_measure (const TmapGrid *grid, TmapRect a, TmapRect b)
{
  /* Where rows are shifted, the nearest pair may lie one cell from the pair that is nearest by its numbers. */
  TmapCell from = find_nearest (a, (TmapCell){ b.x, b.y }), to = find_nearest (b, from);
  gint64 least = G_MAXINT;
  for (int i = 0; i < 9 * 9; i++)
    {
      gint64 steps = measure_cells (grid, find_nearest (a, (TmapCell){ from.x + i % 3 - 1, from.y + i / 3 % 3 - 1 }),
                                    find_nearest (b, (TmapCell){ to.x + i / 9 % 3 - 1, to.y + i / 27 - 1 }));
      least = MIN (least, steps);
    }
  return (int) least;
}

int
tmap_geometry_list_neighbors (const TmapGrid *grid, TmapCell cell, gboolean with_corners,
                              TmapCell neighbors[TMAP_MAX_NEIGHBORS])
{
  static const Place round_place[] = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 },
                                       { 2, 0 }, { -2, 0 }, { 0, 2 },   { 0, -2 } };
  int n_neighbors = grid->kind == TMAP_GRID_HEXAGONAL ? 6 : with_corners ? 8 : 4;
  Place place = to_place (grid, cell);
  for (int i = 0; i < n_neighbors; i++)
    {
      TmapCell step = tmap_direction_get_step (i % 4 * 2 + i / 4);
      neighbors[i] =
          tmap_grid_is_honeycomb (grid)
              ? from_place (grid, (Place){ place.halves + round_place[i].halves, place.row + round_place[i].row })
              : (TmapCell){ cell.x + step.x, cell.y + step.y };
    }
  return n_neighbors;
}

TmapCell
tmap_geometry_step (const TmapGrid *grid, TmapCell cell, int direction, int n_steps)
{
  TmapCell step = tmap_direction_get_step (direction);
  step = (TmapCell){ step.x * n_steps, step.y * n_steps };
  if (!tmap_grid_is_honeycomb (grid) || step.x == 0 || step.y == 0)
    return (TmapCell){ cell.x + step.x, cell.y + step.y };
  Place place = to_place (grid, cell);
  return from_place (grid, (Place){ place.halves + (grid->stagger_x ? step.y : step.x),
                                    place.row + (grid->stagger_x ? step.x : step.y) });
}
