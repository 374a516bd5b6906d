/* There are two families of grid. In a lattice (orthogonal, isometric, oblique) every cell is one parallelogram. In a
 * honeycomb (staggered, hexagonal) every other line of cells is shifted by half a cell. */
#include "map/grid.h"

#include <math.h>

/* Far outside any map, and small enough that the distance between two such cells fits an int. */
#define FARTHEST_CELL ((1 << 30) - 2)

typedef struct
{
  TmapPoint origin;       /* the first corner of the range's first cell */
  TmapPoint across, down; /* one cell further in x, and in y */
} Lattice;

/* Described as if rows were shifted. Where columns are, x and y swap on the way in and out. */
typedef struct
{
  double width, height; /* of a tile */
  double slope;         /* the height of a cell's pointed end */
  double step;          /* from one row to the next */
  TmapRect cells;
} Honeycomb;

static int
floor_to_cell (double value)
{
  return isnan (value) ? -FARTHEST_CELL : (int) floor (CLAMP (value, -FARTHEST_CELL, FARTHEST_CELL));
}

TmapPoint
tmap_grid_get_pitch (const TmapGrid *grid)
{
  return grid->pitch_px.x > 0 ? grid->pitch_px
                              : (TmapPoint){ MAX (grid->tile_px.width, 1), MAX (grid->tile_px.height, 1) };
}

static Lattice
get_lattice (const TmapGrid *grid)
{
  double width = tmap_grid_get_pitch (grid).x, height = tmap_grid_get_pitch (grid).y;
  Lattice lattice = { { grid->pad_left_px, grid->pad_top_px }, { width, 0 }, { 0, height } };
  if (grid->kind == TMAP_GRID_ORTHOGONAL)
    return lattice;
  if (grid->kind == TMAP_GRID_ISOMETRIC)
    {
      lattice.across = (TmapPoint){ width / 2, height / 2 };
      lattice.down = (TmapPoint){ -width / 2, height / 2 };
    }
  else
    {
      lattice.across.y = grid->skew_y_px;
      lattice.down.x = grid->skew_x_px;
    }
  lattice.origin.x -= MIN (lattice.down.x * grid->cells.height, 0);
  lattice.origin.y -= MIN (lattice.across.y * grid->cells.width, 0);
  return lattice;
}

/* Zero for a grid that is sheared flat, and negative for one sheared inside out. */
static double
get_cell_area (Lattice lattice)
{
  return lattice.across.x * lattice.down.y - lattice.across.y * lattice.down.x;
}

/* Where the grid point @x, @y lies in the picture. */
static TmapPoint
from_lattice (const TmapGrid *grid, double x, double y)
{
  Lattice lattice = get_lattice (grid);
  x -= grid->cells.x;
  y -= grid->cells.y;
  return (TmapPoint){ lattice.origin.x + x * lattice.across.x + y * lattice.down.x,
                      lattice.origin.y + x * lattice.across.y + y * lattice.down.y };
}

static TmapPoint
to_lattice (const TmapGrid *grid, TmapPoint point)
{
  Lattice lattice = get_lattice (grid);
  double x = point.x - lattice.origin.x, y = point.y - lattice.origin.y, area = get_cell_area (lattice);
  if (area == 0 || grid->kind == TMAP_GRID_ORTHOGONAL)
    return (TmapPoint){ grid->cells.x + x / lattice.across.x, grid->cells.y + y / lattice.down.y };
  return (TmapPoint){ grid->cells.x + (x * lattice.down.y - y * lattice.down.x) / area,
                      grid->cells.y + (y * lattice.across.x - x * lattice.across.y) / area };
}

static void
get_lattice_corners (const TmapGrid *grid, TmapRect cells, TmapPoint corners[4])
{
  double right = (double) cells.x + cells.width, bottom = (double) cells.y + cells.height;
  gboolean inside_out = get_cell_area (get_lattice (grid)) < 0;
  corners[0] = from_lattice (grid, cells.x, cells.y);
  corners[inside_out ? 3 : 1] = from_lattice (grid, right, cells.y);
  corners[2] = from_lattice (grid, right, bottom);
  corners[inside_out ? 1 : 3] = from_lattice (grid, cells.x, bottom);
}

static TmapPoint
swap_point (const TmapGrid *grid, TmapPoint point)
{
  return grid->stagger_x ? (TmapPoint){ point.y, point.x } : point;
}

static TmapCell
swap_cell (const TmapGrid *grid, TmapCell cell)
{
  return grid->stagger_x ? (TmapCell){ cell.y, cell.x } : cell;
}

static TmapRect
swap_rect (const TmapGrid *grid, TmapRect rect)
{
  return grid->stagger_x ? (TmapRect){ rect.y, rect.x, rect.height, rect.width } : rect;
}

static Honeycomb
get_honeycomb (const TmapGrid *grid)
{
  TmapPoint tile =
      swap_point (grid, (TmapPoint){ MAX (grid->tile_px.width & ~1, 2), MAX (grid->tile_px.height & ~1, 2) });
  double side = grid->kind == TMAP_GRID_HEXAGONAL ? MAX (grid->hex_side_px, 0) : 0;
  /* Tiled keeps the half pixel between columns, but not between rows. */
  double slope = grid->stagger_x && side < tile.y ? (tile.y - side) / 2 : trunc ((tile.y - side) / 2);
  return (Honeycomb){ tile.x, tile.y, slope, slope + side, swap_rect (grid, grid->cells) };
}

static gboolean
is_shifted (const TmapGrid *grid, gint64 line)
{
  return (line & 1) == !grid->stagger_even;
}

static TmapPoint
from_honeycomb (const TmapGrid *grid, double x, double y)
{
  TmapPoint point = swap_point (grid, (TmapPoint){ x, y });
  return (TmapPoint){ point.x + grid->pad_left_px, point.y + grid->pad_top_px };
}

static TmapPoint
to_honeycomb (const TmapGrid *grid, TmapPoint point)
{
  return swap_point (grid, (TmapPoint){ point.x - grid->pad_left_px, point.y - grid->pad_top_px });
}

/* The top-left corner of the box round @cell. Both are in the honeycomb's terms. */
static TmapPoint
place_in_honeycomb (const TmapGrid *grid, const Honeycomb *comb, TmapCell cell)
{
  return (TmapPoint){ ((double) cell.x - comb->cells.x + (is_shifted (grid, cell.y) ? 0.5 : 0)) * comb->width,
                      ((double) cell.y - comb->cells.y) * comb->step };
}

TmapBox
tmap_grid_get_picture (const TmapGrid *grid)
{
  TmapPoint size;
  if (tmap_grid_is_honeycomb (grid))
    {
      Honeycomb comb = get_honeycomb (grid);
      size = swap_point (grid, (TmapPoint){ (comb.cells.width + (comb.cells.height > 1 ? 0.5 : 0)) * comb.width,
                                            comb.cells.height * floor (comb.step) + floor (comb.slope) });
    }
  else
    {
      TmapBox box = tmap_grid_get_box (grid, grid->cells);
      size = (TmapPoint){ floor (box.width), floor (box.height) };
    }
  return (TmapBox){ 0, 0, size.x + grid->pad_left_px + grid->pad_right_px,
                    size.y + grid->pad_top_px + grid->pad_bottom_px };
}

void
tmap_grid_fit_picture (TmapGrid *grid, TmapPoint pitch_px, TmapPoint offset_px, TmapSize picture_px)
{
  grid->pitch_px = pitch_px;
  grid->tile_px = (TmapSize){ (int) round (pitch_px.x), (int) round (pitch_px.y) };
  grid->pad_left_px = offset_px.x;
  grid->pad_top_px = offset_px.y;
  TmapBox picture = tmap_grid_get_picture (grid);
  grid->pad_right_px += picture_px.width - picture.width;
  grid->pad_bottom_px += picture_px.height - picture.height;
}

TmapPoint
tmap_grid_get_origin (const TmapGrid *grid)
{
  TmapPoint origin = tmap_grid_project (grid, (TmapPoint){ 0, 0 });
  if (grid->kind == TMAP_GRID_ISOMETRIC)
    origin.x -= floor ((double) grid->declared_rows * grid->tile_px.width / 2);
  return origin;
}

TmapPoint
tmap_grid_get_anchor (const TmapGrid *grid, TmapCell cell)
{
  if (tmap_grid_is_honeycomb (grid))
    {
      Honeycomb comb = get_honeycomb (grid);
      TmapPoint corner = place_in_honeycomb (grid, &comb, swap_cell (grid, cell));
      TmapPoint anchor = from_honeycomb (grid, corner.x, corner.y);
      return (TmapPoint){ anchor.x, anchor.y + (grid->stagger_x ? comb.width : comb.height) };
    }
  TmapPoint anchor = from_lattice (grid, cell.x, cell.y + 1.0);
  if (grid->kind == TMAP_GRID_ISOMETRIC)
    anchor.y += grid->tile_px.height / 2.0;
  return anchor;
}

int
tmap_grid_get_outline (const TmapGrid *grid, TmapCell cell, TmapPoint corners[TMAP_GRID_MAX_CORNERS])
{
  if (!tmap_grid_is_honeycomb (grid))
    {
      get_lattice_corners (grid, (TmapRect){ cell.x, cell.y, 1, 1 }, corners);
      return 4;
    }
  Honeycomb comb = get_honeycomb (grid);
  TmapPoint at = place_in_honeycomb (grid, &comb, swap_cell (grid, cell));
  double middle = at.x + comb.width / 2;
  /* Swapping the axes mirrors the cell, so the way round is mirrored too. */
  double reach = grid->stagger_x ? -comb.width / 2 : comb.width / 2;
  gboolean has_sides = comb.step != comb.slope;
  int n_corners = 0;
  corners[n_corners++] = from_honeycomb (grid, middle, at.y);
  corners[n_corners++] = from_honeycomb (grid, middle + reach, at.y + comb.slope);
  if (has_sides)
    corners[n_corners++] = from_honeycomb (grid, middle + reach, at.y + comb.step);
  corners[n_corners++] = from_honeycomb (grid, middle, at.y + comb.step + comb.slope);
  corners[n_corners++] = from_honeycomb (grid, middle - reach, at.y + comb.step);
  if (has_sides)
    corners[n_corners++] = from_honeycomb (grid, middle - reach, at.y + comb.slope);
  return n_corners;
}

TmapBox
tmap_grid_get_box (const TmapGrid *grid, TmapRect cells)
{
  TmapPoint corners[4];
  if (!tmap_grid_is_honeycomb (grid))
    {
      get_lattice_corners (grid, cells, corners);
      return tmap_box_around (corners, 4);
    }
  Honeycomb comb = get_honeycomb (grid);
  cells = swap_rect (grid, cells);
  TmapPoint at = place_in_honeycomb (grid, &comb, (TmapCell){ cells.x, cells.y });
  double overhang = cells.height > 1 ? comb.width / 2 : 0;
  if (is_shifted (grid, cells.y))
    at.x -= overhang;
  corners[0] = from_honeycomb (grid, at.x, at.y);
  corners[1] =
      from_honeycomb (grid, at.x + cells.width * comb.width + overhang, at.y + cells.height * comb.step + comb.slope);
  return tmap_box_around (corners, 2);
}

TmapCell
tmap_grid_find_cell (const TmapGrid *grid, TmapPoint point)
{
  if (!tmap_grid_is_honeycomb (grid))
    {
      point = to_lattice (grid, point);
      return (TmapCell){ floor_to_cell (point.x), floor_to_cell (point.y) };
    }
  Honeycomb comb = get_honeycomb (grid);
  point = to_honeycomb (grid, point);
  int row = floor_to_cell (comb.cells.y + point.y / comb.step);
  double depth = point.y - ((double) row - comb.cells.y) * comb.step;
  double column = comb.cells.x + point.x / comb.width - (is_shifted (grid, row) ? 0.5 : 0);
  gboolean above_the_point = depth < comb.slope * fabs (2 * (column - floor (column)) - 1);
  if (above_the_point)
    {
      column += is_shifted (grid, row) ? 0.5 : -0.5;
      row--;
    }
  return swap_cell (grid, (TmapCell){ floor_to_cell (column), row });
}

/* The cells from the one that holds the grid point @low to the one that holds @high. */
static TmapRect
span_cells (TmapPoint low, TmapPoint high)
{
  int x = floor_to_cell (low.x), y = floor_to_cell (low.y);
  return (TmapRect){ x, y, floor_to_cell (high.x) - x + 1, floor_to_cell (high.y) - y + 1 };
}

TmapRect
tmap_grid_find_cells (const TmapGrid *grid, TmapBox box)
{
  /* Nothing lies outside the picture, and cutting the box to it keeps infinities out of the sums. */
  TmapBox all = tmap_grid_get_box (grid, grid->cells);
  double left = fmax (box.x, all.x), right = fmin (box.x + box.width, all.x + all.width);
  double top = fmax (box.y, all.y), bottom = fmin (box.y + box.height, all.y + all.height);
  if (left > right || top > bottom)
    return (TmapRect){ 0 };

  if (tmap_grid_is_honeycomb (grid))
    {
      Honeycomb comb = get_honeycomb (grid);
      TmapPoint low = to_honeycomb (grid, (TmapPoint){ left, top });
      TmapPoint high = to_honeycomb (grid, (TmapPoint){ right, bottom });
      low = (TmapPoint){ comb.cells.x + low.x / comb.width - 0.5, comb.cells.y + low.y / comb.step - 1 };
      high = (TmapPoint){ comb.cells.x + high.x / comb.width, comb.cells.y + high.y / comb.step };
      return tmap_rect_intersect (grid->cells, swap_rect (grid, span_cells (low, high)));
    }
  if (get_cell_area (get_lattice (grid)) == 0)
    return grid->cells;
  TmapPoint corners[4] = { { left, top }, { right, top }, { right, bottom }, { left, bottom } };
  for (int i = 0; i < 4; i++)
    corners[i] = to_lattice (grid, corners[i]);
  TmapBox span = tmap_box_around (corners, 4);
  return tmap_rect_intersect (grid->cells, span_cells ((TmapPoint){ span.x, span.y },
                                                       (TmapPoint){ span.x + span.width, span.y + span.height }));
}

/* How many units of object space a cell of a lattice measures. */
static TmapPoint
get_object_cell (const TmapGrid *grid)
{
  double height = MAX (grid->tile_px.height, 1);
  return (TmapPoint){ grid->kind == TMAP_GRID_ISOMETRIC ? height : MAX (grid->tile_px.width, 1), height };
}

/* Where 0,0 of object space lies, on the grids that only move that space. */
static TmapPoint
get_object_shift (const TmapGrid *grid)
{
  if (!tmap_grid_is_honeycomb (grid))
    return from_lattice (grid, 0, 0);
  Honeycomb comb = get_honeycomb (grid);
  return from_honeycomb (grid, -comb.width * comb.cells.x, -floor (comb.step) * comb.cells.y);
}

TmapPoint
tmap_grid_project (const TmapGrid *grid, TmapPoint position)
{
  TmapPoint shift = get_object_shift (grid);
  if (grid->kind == TMAP_GRID_ORTHOGONAL || tmap_grid_is_honeycomb (grid))
    return (TmapPoint){ position.x + shift.x, position.y + shift.y };
  TmapPoint cell = get_object_cell (grid);
  Lattice lattice = get_lattice (grid);
  return (TmapPoint){ shift.x + position.x * lattice.across.x / cell.x + position.y * lattice.down.x / cell.y,
                      shift.y + position.x * lattice.across.y / cell.x + position.y * lattice.down.y / cell.y };
}

static int
compare (gint64 a, gint64 b)
{
  return (a > b) - (a < b);
}

/* Cells are drawn line by line, and along each line by x. */
static gint64
get_line (const TmapGrid *grid, TmapCell cell)
{
  if (grid->kind == TMAP_GRID_ISOMETRIC)
    return (gint64) cell.x + cell.y;
  if (tmap_grid_is_honeycomb (grid))
    return 2 * (gint64) cell.y + (grid->stagger_x && is_shifted (grid, cell.x));
  return grid->draw_upwards ? -(gint64) cell.y : cell.y;
}

static gboolean
draws_leftwards (const TmapGrid *grid)
{
  return grid->draw_leftwards && (grid->kind == TMAP_GRID_ORTHOGONAL || grid->kind == TMAP_GRID_OBLIQUE);
}

int
tmap_grid_compare (const TmapGrid *grid, TmapCell a, TmapCell b)
{
  int by_line = compare (get_line (grid, a), get_line (grid, b));
  return by_line != 0 ? by_line : draws_leftwards (grid) ? compare (b.x, a.x) : compare (a.x, b.x);
}

void
tmap_grid_foreach (const TmapGrid *grid, TmapRect cells, void (*visit) (TmapCell cell, gpointer data), gpointer data)
{
  if (tmap_rect_is_empty (cells))
    return;
  gint64 left = cells.x, right = MIN (left + cells.width - 1, G_MAXINT);
  gint64 top = cells.y, bottom = MIN (top + cells.height - 1, G_MAXINT);
  if (grid->kind == TMAP_GRID_ISOMETRIC)
    for (gint64 sum = left + top; sum <= right + bottom; sum++)
      for (gint64 x = MAX (left, sum - bottom); x <= MIN (right, sum - top); x++)
        visit ((TmapCell){ (int) x, (int) (sum - x) }, data);
  else if (tmap_grid_is_honeycomb (grid) && grid->stagger_x)
    for (gint64 y = top; y <= bottom; y++)
      for (int shifted = 0; shifted <= 1; shifted++)
        for (gint64 x = left + (is_shifted (grid, left) != shifted); x <= right; x += 2)
          visit ((TmapCell){ (int) x, (int) y }, data);
  else
    {
      gboolean upwards = grid->draw_upwards && !tmap_grid_is_honeycomb (grid), leftwards = draws_leftwards (grid);
      for (gint64 j = 0; j <= bottom - top; j++)
        for (gint64 i = 0; i <= right - left; i++)
          visit ((TmapCell){ (int) (leftwards ? right - i : left + i), (int) (upwards ? bottom - j : top + j) }, data);
    }
}
