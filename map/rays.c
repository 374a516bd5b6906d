/* The cells are sorted into narrow wedges round the eye. Each wall strikes out what it hides in the wedges that it
 * spans, so it meets few cells, and fewer as they go. */
#include "map/rays.h"

#include <math.h>

#define N_WEDGES 1024

typedef struct
{
  float x, y; /* from the eye; the nudges cancel */
  guint32 index;
} Target;

typedef struct
{
  guint first, length;
} Wedge;

static double
cross (TmapPoint a, TmapPoint b)
{
  return a.x * b.y - a.y * b.x;
}

/* Rises with the angle, as atan2() does at many times the cost. */
static guint
find_wedge (TmapPoint way)
{
  double sum = fabs (way.x) + fabs (way.y), share = sum > 0 ? way.y / sum : 0;
  double quarters = way.x < 0 ? 2 - share : share < 0 ? 4 + share : share;
  return (guint) (quarters * N_WEDGES / 4) % N_WEDGES;
}

/* The turn from @a to @b is clockwise on the screen. */
static void
strike_out (Wedge *wedge, Target *targets, TmapPoint a, TmapPoint b)
{
  TmapPoint along = { b.x - a.x, b.y - a.y };
  double reach = cross (a, along);
  targets += wedge->first;
  for (guint i = 0; i < wedge->length;)
    {
      TmapPoint way = { targets[i].x, targets[i].y };
      if (cross (way, along) > reach && cross (a, way) >= 0 && cross (way, b) >= 0)
        targets[i] = targets[--wedge->length];
      else
        i++;
    }
}

static Target *
sort_targets (const TmapGrid *grid, TmapPoint center, Wedge *wedges)
{
  gsize n_cells = (gsize) grid->cells.width * grid->cells.height;
  g_autofree Target *unsorted = g_new (Target, n_cells);
  g_autofree guint16 *numbers = g_new (guint16, n_cells);
  for (guint32 i = 0; i < n_cells; i++)
    {
      TmapPoint at =
          tmap_geometry_get_center (grid, (TmapCell){ (int) i % grid->cells.width, (int) i / grid->cells.width });
      unsorted[i] = (Target){ (float) (at.x - center.x), (float) (at.y - center.y), i };
      numbers[i] = (guint16) find_wedge ((TmapPoint){ unsorted[i].x, unsorted[i].y });
      wedges[numbers[i]].length++;
    }
  for (guint i = 0, first = 0; i < N_WEDGES; i++)
    {
      guint length = wedges[i].length;
      wedges[i] = (Wedge){ first, 0 };
      first += length;
    }
  Target *targets = g_new (Target, n_cells);
  for (gsize i = 0; i < n_cells; i++)
    targets[wedges[numbers[i]].first + wedges[numbers[i]].length++] = unsorted[i];
  return targets;
}

void
tmap_rays_cast (const TmapGrid *grid, const GArray *screens, TmapCell eye, guint8 *seen)
{
  Wedge wedges[N_WEDGES] = { 0 };
  TmapPoint center = tmap_geometry_get_center (grid, eye), origin = tmap_rays_nudge (center);
  g_autofree Target *targets = sort_targets (grid, center, wedges);
  for (guint i = 0; i < screens->len; i++)
    {
      const TmapWall *wall = &g_array_index (screens, TmapWall, i);
      TmapPoint from = { wall->from.x - origin.x, wall->from.y - origin.y };
      TmapPoint to = { wall->to.x - origin.x, wall->to.y - origin.y };
      double turn = cross (from, to);
      if (turn == 0 || !isfinite (turn))
        continue;
      TmapPoint a = turn > 0 ? from : to, b = turn > 0 ? to : from;
      for (guint number = find_wedge (a), last = find_wedge (b);; number = (number + 1) % N_WEDGES)
        {
          strike_out (&wedges[number], targets, a, b);
          if (number == last)
            break;
        }
    }
  for (guint i = 0; i < N_WEDGES; i++)
    for (guint j = 0; j < wedges[i].length; j++)
      seen[targets[wedges[i].first + j].index] = 1;
}
