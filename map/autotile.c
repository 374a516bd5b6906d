#include "map/autotile.h"

#include "map/directions.h"

/* One quarter of a cell, and what joins round it. */
typedef struct
{
  int i, j;
  int end_x, end_y;              /* of the whole cell: -1 at the start of a run, 1 at its end, else 0 */
  gboolean across, down;         /* whether the whole cell joins on either side, and above or below */
  gboolean beside, over, corner; /* the three neighbours that the quarter touches */
} Quarter;

static TmapLookPart
same_quarter_of (const Quarter *quarter, int dx, int dy)
{
  return (TmapLookPart){ dx, dy, quarter->i, quarter->j };
}

static int
get_column (const Quarter *quarter)
{
  return quarter->across ? quarter->end_x : 2;
}

static int
get_row (const Quarter *quarter)
{
  return quarter->down ? quarter->end_y : -2;
}

static TmapLookPart
pick_single (const Quarter *quarter)
{
  return same_quarter_of (quarter, 0, 0);
}

static TmapLookPart
pick_three_by_three (const Quarter *quarter)
{
  if (quarter->across && quarter->down)
    return same_quarter_of (quarter, quarter->end_x, quarter->end_y);
  return pick_single (quarter);
}

static TmapLookPart
pick_four_by_four (const Quarter *quarter)
{
  return same_quarter_of (quarter, get_column (quarter), get_row (quarter));
}

static TmapLookPart
pick_row_of_three (const Quarter *quarter)
{
  return same_quarter_of (quarter, quarter->end_x, 0);
}

static TmapLookPart
pick_row_of_four (const Quarter *quarter)
{
  return same_quarter_of (quarter, get_column (quarter), 0);
}

static TmapLookPart
pick_column_of_three (const Quarter *quarter)
{
  return same_quarter_of (quarter, 0, quarter->end_y);
}

static TmapLookPart
pick_column_of_four (const Quarter *quarter)
{
  return same_quarter_of (quarter, 0, get_row (quarter));
}

static TmapLookPart
pick_quartered_block (const Quarter *quarter)
{
  if (!quarter->across && !quarter->down)
    return same_quarter_of (quarter, -1, -2);
  if (quarter->beside && quarter->over && !quarter->corner)
    return same_quarter_of (quarter, 1, -2);
  return same_quarter_of (quarter, quarter->across ? quarter->end_x : 2 * quarter->i - 1,
                          quarter->down ? quarter->end_y : 2 * quarter->j - 1);
}

static TmapLookPart
pick_quartered_five (const Quarter *quarter)
{
  if (quarter->beside && quarter->over)
    return same_quarter_of (quarter, 0, quarter->corner ? 0 : 2);
  if (quarter->beside || quarter->over)
    return same_quarter_of (quarter, 0, quarter->over ? 3 : 4);
  return same_quarter_of (quarter, 0, 1);
}

/* As the column of five, with all four straight borders packed into one tile. */
static TmapLookPart
pick_quartered_four (const Quarter *quarter)
{
  if (quarter->beside == quarter->over)
    return pick_quartered_five (quarter);
  if (quarter->over)
    return (TmapLookPart){ 0, 3, 1 - quarter->i, 1 - quarter->i };
  return (TmapLookPart){ 0, 3, quarter->j, 1 - quarter->j };
}

typedef struct
{
  TmapLookPart (*pick) (const Quarter *quarter);
  int stride;
  TmapCell shift; /* where the pic names the lone tile: the way from there to the fully joined one */
} Layout;

static const Layout layouts[TMAP_N_LAYOUTS] = {
  [0] = { .pick = pick_single, .stride = 1 },
  [1] = { .pick = pick_three_by_three, .stride = 3 },
  [2] = { .pick = pick_four_by_four, .stride = 4 },
  [3] = { .pick = pick_four_by_four, .stride = 4, .shift = { -2, 2 } },
  [4] = { .pick = pick_quartered_block, .stride = 3 },
  [5] = { .pick = pick_quartered_block, .stride = 3, .shift = { 1, 2 } },
  [6] = { .pick = pick_row_of_three, .stride = 3 },
  [7] = { .pick = pick_row_of_four, .stride = 4 },
  [8] = { .pick = pick_row_of_four, .stride = 4, .shift = { -2, 0 } },
  [9] = { .pick = pick_column_of_three, .stride = 1 },
  [10] = { .pick = pick_column_of_four, .stride = 1 },
  [11] = { .pick = pick_column_of_four, .stride = 1, .shift = { 0, 2 } },
  [12] = { .pick = pick_quartered_four, .stride = 1 },
  [13] = { .pick = pick_quartered_four, .stride = 1, .shift = { 0, -1 } },
  [14] = { .pick = pick_quartered_five, .stride = 1 },
  [15] = { .pick = pick_quartered_five, .stride = 1, .shift = { 0, -1 } },
};

gboolean
tmap_autotile_joins (int layout)
{
  return layout > 0 && layout < TMAP_N_LAYOUTS;
}

static const Layout *
get_layout (int layout)
{
  return &layouts[tmap_autotile_joins (layout) ? layout : 0];
}

static gboolean
has (guint8 mask, int dx, int dy)
{
  return (mask & tmap_direction_get_bit (dx, dy)) != 0;
}

gboolean
tmap_autotile_get_parts (int layout, guint8 mask, TmapLookPart parts[4])
{
  const Layout *row = get_layout (layout);
  gboolean quartered = FALSE;
  for (int k = 0; k < 4; k++)
    {
      int i = k % 2, j = k / 2;
      Quarter quarter = {
        .i = i,
        .j = j,
        .end_x = has (mask, -1, 0) - has (mask, 1, 0),
        .end_y = has (mask, 0, -1) - has (mask, 0, 1),
        .across = has (mask, -1, 0) || has (mask, 1, 0),
        .down = has (mask, 0, -1) || has (mask, 0, 1),
        .beside = has (mask, 2 * i - 1, 0),
        .over = has (mask, 0, 2 * j - 1),
        .corner = has (mask, 2 * i - 1, 2 * j - 1),
      };
      parts[k] = row->pick (&quarter);
      parts[k].dx += row->shift.x;
      parts[k].dy += row->shift.y;
      if (parts[k].dx != parts[0].dx || parts[k].dy != parts[0].dy || parts[k].from_i != i || parts[k].from_j != j)
        quartered = TRUE;
    }
  return quartered;
}

int
tmap_autotile_get_stride (int layout)
{
  return get_layout (layout)->stride;
}

TmapStrip
tmap_autotile_get_strip (const TmapTile *tile)
{
  return tile->autotile_layout == 0 || tmap_autotile_joins (tile->autotile_layout) ? tile->strip : (TmapStrip){ 0 };
}
