#include "render/rulers.h"

#include "map/cell-name.h"
#include "render/box.h"
#include "render/dots.h"

#define PAPER 0xff1c1e26u
/* Every second column and row, so that the eye can follow it. */
#define STRIPE 0xff2e313eu
#define INK 0xffe6e8f0u
/* In dots. */
#define PADDING 2
/* A dot grows by a pixel for each so many in a cell. */
#define CELL_PX_A_DOT 16
#define MAX_DOT_PX 4
#define LEAST_STRIPE_PX 4

typedef enum
{
  COLUMNS,
  ROWS,
} Axis;

typedef struct
{
  const TmapGrid *grid;
  double scale;
  int dot_px;
  TmapBox shown, whole; /* without and with the margins */
  TmapPixels pixels;
  TmapPoint corner;
} Rulers;

static int
choose_dot (const TmapGrid *grid, double scale)
{
  return (int) CLAMP (MIN (grid->tile_px.width, grid->tile_px.height) * scale / CELL_PX_A_DOT, 1, MAX_DOT_PX);
}

static char *
dup_name (Axis axis, int index)
{
  return axis == COLUMNS ? tmap_column_dup_name (index) : g_strdup_printf ("%d", index + 1);
}

static TmapSize
measure_plate (const char *name, int dot_px)
{
  TmapSize size = tmap_dots_measure ((int) strlen (name), dot_px);
  return (TmapSize){ size.width + 2 * PADDING * dot_px, size.height + 2 * PADDING * dot_px };
}

static TmapSize
measure_longest (const TmapGrid *grid, Axis axis, int dot_px)
{
  g_autofree char *name = dup_name (axis, MAX (axis == COLUMNS ? grid->cells.width : grid->cells.height, 1) - 1);
  return measure_plate (name, dot_px);
}

TmapSize
tmap_rulers_measure (const TmapGrid *grid, double scale)
{
  return measure_longest (grid, ROWS, choose_dot (grid, scale));
}

static gboolean
is_slanted (const TmapGrid *grid)
{
  return grid->kind == TMAP_GRID_ISOMETRIC || grid->kind == TMAP_GRID_OBLIQUE;
}

/* The middle of column or row @index, where it crosses the row or column @across. */
static TmapPoint
locate (const Rulers *rulers, Axis axis, int index, int across)
{
  TmapRect all = rulers->grid->cells;
  TmapRect cell = { all.x + (axis == COLUMNS ? index : across), all.y + (axis == COLUMNS ? across : index), 1, 1 };
  TmapBox box = tmap_box_scale (tmap_grid_get_box (rulers->grid, cell), rulers->scale);
  return (TmapPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

static void
fill (const Rulers *rulers, TmapBox box, TmapColor color)
{
  box = tmap_box_move (tmap_box_snap (box, 1), (TmapPoint){ -rulers->corner.x, -rulers->corner.y });
  tmap_pixels_fill (tmap_pixels_crop (rulers->pixels, tmap_box_clip (box, tmap_pixels_get_rect (rulers->pixels))),
                    color);
}

static void
draw_name (const Rulers *rulers, Axis axis, int index, TmapPoint middle)
{
  g_autofree char *name = dup_name (axis, index);
  TmapSize size = measure_plate (name, rulers->dot_px);
  TmapBox whole = rulers->whole;
  TmapBox plate = { MAX (MIN (floor (middle.x - size.width / 2.0), whole.x + whole.width - size.width), whole.x),
                    MAX (MIN (floor (middle.y - size.height / 2.0), whole.y + whole.height - size.height), whole.y),
                    size.width, size.height };
  if (is_slanted (rulers->grid))
    fill (rulers, tmap_box_grow (plate, -rulers->dot_px), PAPER);
  int padding_px = PADDING * rulers->dot_px;
  tmap_dots_draw (rulers->pixels,
                  (TmapPoint){ plate.x + padding_px - rulers->corner.x, plate.y + padding_px - rulers->corner.y },
                  rulers->dot_px, name, INK);
}

int
tmap_rulers_round_step (double n_cells)
{
  double decade = pow (10, floor (log10 (CLAMP (n_cells, 1, G_MAXINT / 10))));
  return (int) (decade * (n_cells <= decade ? 1 : n_cells <= 2 * decade ? 2 : n_cells <= 5 * decade ? 5 : 10));
}

/* The part of the margin beside column or row @index, or an empty box if its middle is not shown. */
static TmapBox
find_strip (const Rulers *rulers, Axis axis, int index, double pitch_px)
{
  TmapBox shown = rulers->shown, whole = rulers->whole;
  TmapPoint at = locate (rulers, axis, index, 0);
  if (axis == COLUMNS && at.x > shown.x && at.x < shown.x + shown.width)
    return (TmapBox){ at.x - pitch_px / 2, whole.y, pitch_px, shown.y - whole.y };
  if (axis == ROWS && at.y > shown.y && at.y < shown.y + shown.height)
    return (TmapBox){ whole.x, at.y - pitch_px / 2, shown.x - whole.x, pitch_px };
  return (TmapBox){ 0 };
}

/* Where a slanted column or row comes into view. FALSE if it does not. */
static gboolean
find_start (const Rulers *rulers, Axis axis, int index, TmapRect cells, TmapPoint *start)
{
  int first = axis == COLUMNS ? cells.y : cells.x, end = first + (axis == COLUMNS ? cells.height : cells.width);
  for (int across = first; across < end; across++)
    {
      TmapPoint at = locate (rulers, axis, index, across);
      if (tmap_box_meets ((TmapBox){ at.x, at.y, 1, 1 }, rulers->shown))
        {
          *start = locate (rulers, axis, index, across - 1);
          return TRUE;
        }
    }
  return FALSE;
}

static void
draw_axis (const Rulers *rulers, Axis axis, TmapBox part)
{
  TmapRect cells = tmap_grid_find_cells (rulers->grid, tmap_box_scale (part, 1 / rulers->scale));
  if (tmap_rect_is_empty (cells))
    return;
  cells.x -= rulers->grid->cells.x;
  cells.y -= rulers->grid->cells.y;
  /* Measured over two cells, which evens out a stagger. */
  TmapPoint from = locate (rulers, axis, 0, 0), to = locate (rulers, axis, 2, 0);
  TmapPoint pitch = { fabs (to.x - from.x) / 2, fabs (to.y - from.y) / 2 };
  double pitch_px = MAX (pitch.x, pitch.y);
  TmapSize plate = measure_longest (rulers->grid, axis, rulers->dot_px);
  int step = tmap_rulers_round_step (
      1 / MAX (pitch.x / (plate.width - rulers->dot_px), pitch.y / (plate.height - 2 * rulers->dot_px)));
  int first = axis == COLUMNS ? cells.x : cells.y, end = first + (axis == COLUMNS ? cells.width : cells.height);

  for (int i = first | 1; i < end && pitch_px >= LEAST_STRIPE_PX && !is_slanted (rulers->grid); i += 2)
    fill (rulers, find_strip (rulers, axis, i, pitch_px), STRIPE);
  /* Columns are named from a, and rows at round numbers. */
  for (gint64 i = (gint64) first / step * step + (axis == ROWS ? step - 1 : 0); i < end; i += step)
    {
      TmapBox strip = find_strip (rulers, axis, (int) i, pitch_px);
      TmapPoint middle = { strip.x + strip.width / 2, strip.y + strip.height / 2 };
      if (is_slanted (rulers->grid) ? find_start (rulers, axis, (int) i, cells, &middle) : !tmap_box_is_empty (strip))
        draw_name (rulers, axis, (int) i, middle);
    }
}

void
tmap_rulers_draw (const TmapGrid *grid, double scale, TmapBox shown, TmapPixels pixels, TmapPoint corner)
{
  TmapSize margin = tmap_rulers_measure (grid, scale);
  TmapBox whole = { shown.x - margin.width, shown.y - margin.height, shown.width + margin.width,
                    shown.height + margin.height };
  const Rulers rulers = { grid, scale, choose_dot (grid, scale), shown, whole, pixels, corner };
  fill (&rulers, (TmapBox){ whole.x, whole.y, whole.width, margin.height }, PAPER);
  fill (&rulers, (TmapBox){ whole.x, whole.y, margin.width, whole.height }, PAPER);

  /* Along straight edges, only the names near @pixels matter. */
  TmapBox near = tmap_box_grow ((TmapBox){ corner.x, corner.y, pixels.width, pixels.height }, margin.height);
  if (corner.y < shown.y || is_slanted (grid))
    draw_axis (&rulers, COLUMNS, shown);
  draw_axis (&rulers, ROWS, is_slanted (grid) ? shown : (TmapBox){ shown.x, near.y, shown.width, near.height });
}
