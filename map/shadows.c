#include "map/shadows.h"

/* Columns for each row of depth, as an exact fraction whose denominator is positive. */
typedef struct
{
  gint64 columns, rows;
} Slope;

/* The part of one row of a quadrant that is still lit. */
typedef struct
{
  int depth;
  Slope start, end;
} Row;

typedef struct
{
  const guint8 *walls; /* at the eye, as is .seen */
  guint8 *seen;
  gssize deeper, across;
  int last_depth, first_column, last_column;
} Quadrant;

static gint64
divide_down (gint64 a, gint64 b)
{
  return a / b - (a % b < 0);
}

static void
scan_row (const Quadrant *quadrant, Row row, GArray *rows)
{
  gint64 depth = row.depth;
  gint64 first = divide_down (2 * depth * row.start.columns + row.start.rows, 2 * row.start.rows);
  gint64 last = -divide_down (row.end.rows - 2 * depth * row.end.columns, 2 * row.end.rows);
  first = MAX (first, quadrant->first_column);
  last = MIN (last, quadrant->last_column);
  gboolean was_wall = FALSE;
  for (gint64 column = first; column <= last; column++)
    {
      gssize at = depth * quadrant->deeper + column * quadrant->across;
      gboolean is_wall = quadrant->walls[at] != 0;
      if (is_wall
          || (column * row.start.rows >= depth * row.start.columns && column * row.end.rows <= depth * row.end.columns))
        quadrant->seen[at] = 1;
      Slope edge = { 2 * column - 1, 2 * depth };
      if (was_wall && !is_wall)
        row.start = edge;
      else if (column > first && is_wall && !was_wall)
        g_array_append_vals (rows, &(Row){ row.depth + 1, row.start, edge }, 1);
      was_wall = is_wall;
    }
  if (first <= last && !was_wall)
    g_array_append_vals (rows, &(Row){ row.depth + 1, row.start, row.end }, 1);
}

void
tmap_shadows_cast (const guint8 *walls, TmapSize size, TmapCell eye, guint8 *seen)
{
  gssize at = (gssize) eye.y * size.width + eye.x;
  int right = size.width - 1 - eye.x, below = size.height - 1 - eye.y;
  const Quadrant quadrants[] = {
    { walls + at, seen + at, -size.width, 1, eye.y, -eye.x, right },
    { walls + at, seen + at, size.width, 1, below, -eye.x, right },
    { walls + at, seen + at, -1, size.width, eye.x, -eye.y, below },
    { walls + at, seen + at, 1, size.width, right, -eye.y, below },
  };
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  seen[at] = 1;
  for (gsize i = 0; i < G_N_ELEMENTS (quadrants); i++)
    {
      g_array_set_size (rows, 0);
      g_array_append_vals (rows, &(Row){ 1, { -1, 1 }, { 1, 1 } }, 1);
      for (guint next = 0; next < rows->len; next++)
        if (g_array_index (rows, Row, next).depth <= quadrants[i].last_depth)
          scan_row (&quadrants[i], g_array_index (rows, Row, next), rows);
    }
}
