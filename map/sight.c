#include "map/sight.h"

#include "map/geometry.h"
#include "map/rays.h"
#include "map/shadows.h"

#include <math.h>

/* A walk may take this many steps, none of them diagonal, for each cell of the straight way, and this many more. */
#define DETOUR_FACTOR 3
#define DETOUR_STEPS 4

/* What a flood knows of a cell. The fences are thin walls between it and its neighbours. */
enum
{
  CLOSED = 1 << 0,
  REACHED = 1 << 1,
  FENCE_EAST = 1 << 2,
  FENCE_SOUTH = 1 << 3,
};

typedef enum
{
  FOR_SIGHT,
  FOR_MOVES,
  FOR_ROOM,
} Purpose;

static gboolean
is_in_the_way (const TmapWall *wall, Purpose purpose)
{
  return purpose == FOR_ROOM || (!wall->is_open && (purpose == FOR_MOVES || wall->kind != TMAP_WALL_WINDOW));
}

static TmapPoint
transpose (TmapPoint point, gboolean is_wanted)
{
  return is_wanted ? (TmapPoint){ point.y, point.x } : point;
}

/* Marks where @wall crosses the lines that join the cells' centres along rows, or with FENCE_SOUTH along columns. */
static void
add_fences (const TmapSite *site, const TmapWall *wall, guint8 fence, guint8 *marks)
{
  gboolean turned = fence == FENCE_SOUTH;
  TmapPoint a = transpose (wall->from, turned), b = transpose (wall->to, turned);
  TmapPoint center = transpose (tmap_rays_nudge ((TmapPoint){ 0.5, 0.5 }), turned);
  TmapPoint size = transpose ((TmapPoint){ site->grid.cells.width, site->grid.cells.height }, turned);
  int first = (int) CLAMP (ceil (MIN (a.y, b.y) - center.y), 0, size.y);
  int end = (int) CLAMP (ceil (MAX (a.y, b.y) - center.y), 0, size.y);
  for (int row = first; row < end; row++)
    {
      double column = floor (a.x + (b.x - a.x) * (row + center.y - a.y) / (b.y - a.y) - center.x);
      if (column >= 0 && column < size.x)
        marks[tmap_site_get_index (site, turned ? (TmapCell){ row, (int) column } : (TmapCell){ (int) column, row })] |=
            fence;
    }
}

static guint8 *
dup_marks (const TmapSite *site, Purpose purpose)
{
  guint8 by_role[TMAP_N_TILE_ROLES];
  for (int role = 0; role < TMAP_N_TILE_ROLES; role++)
    by_role[role] = CLOSED
                    * (purpose == FOR_SIGHT   ? tmap_role_stops_sight (role)
                       : purpose == FOR_MOVES ? tmap_role_stops_moves (role)
                                              : tmap_role_ends_room (role));
  gsize n_cells = tmap_site_count_cells (site);
  guint8 *marks = g_malloc (n_cells);
  for (gsize i = 0; i < n_cells; i++)
    marks[i] = by_role[site->roles[i]];
  for (guint i = 0; i < site->walls->len; i++)
    {
      const TmapWall *wall = &g_array_index (site->walls, TmapWall, i);
      if (!is_in_the_way (wall, purpose))
        continue;
      add_fences (site, wall, FENCE_EAST, marks);
      add_fences (site, wall, FENCE_SOUTH, marks);
    }
  return marks;
}

static gboolean
has_square_cells (const TmapSite *site)
{
  return site->grid.kind != TMAP_GRID_HEXAGONAL && site->grid.kind != TMAP_GRID_STAGGERED;
}

typedef struct
{
  guint8 *marks;
  TmapCell *queue;
  gsize length;
} Flood;

static inline void
reach (Flood *flood, TmapCell cell, gsize index, guint8 barred_by)
{
  if (flood->marks[index] & (CLOSED | REACHED | barred_by))
    return;
  flood->marks[index] |= REACHED;
  flood->queue[flood->length++] = cell;
}

static inline void
spread_on_squares (Flood *flood, TmapRect bounds, TmapCell cell)
{
  gsize index = (gsize) cell.y * bounds.width + cell.x;
  guint8 here = flood->marks[index];
  if (cell.x + 1 < bounds.width && !(here & FENCE_EAST))
    reach (flood, (TmapCell){ cell.x + 1, cell.y }, index + 1, 0);
  if (cell.y + 1 < bounds.height && !(here & FENCE_SOUTH))
    reach (flood, (TmapCell){ cell.x, cell.y + 1 }, index + bounds.width, 0);
  if (cell.x > 0)
    reach (flood, (TmapCell){ cell.x - 1, cell.y }, index - 1, FENCE_EAST);
  if (cell.y > 0)
    reach (flood, (TmapCell){ cell.x, cell.y - 1 }, index - bounds.width, FENCE_SOUTH);
}

static void
spread_on_honeycomb (Flood *flood, const TmapSite *site, TmapCell cell)
{
  TmapCell beside[TMAP_MAX_NEIGHBORS];
  for (int i = tmap_geometry_list_neighbors (&site->grid, cell, FALSE, beside) - 1; i >= 0; i--)
    if (tmap_rect_contains (tmap_site_get_bounds (site), beside[i]))
      reach (flood, beside[i], tmap_site_get_index (site, beside[i]), 0);
}

/* Marks as REACHED what is within @most_steps of @start, from side to side. */
static void
flood_from (const TmapSite *site, guint8 *marks, TmapCell start, gint64 most_steps)
{
  g_autofree TmapCell *queue = g_new (TmapCell, tmap_site_count_cells (site));
  Flood flood = { marks, queue, 0 };
  TmapRect bounds = tmap_site_get_bounds (site);
  gboolean is_square = has_square_cells (site);
  reach (&flood, start, tmap_site_get_index (site, start), 0);
  for (gsize next = 0; next < flood.length && most_steps-- > 0;)
    for (gsize end = flood.length; next < end; next++)
      if (is_square)
        spread_on_squares (&flood, bounds, queue[next]);
      else
        spread_on_honeycomb (&flood, site, queue[next]);
}

static gboolean
touches (const TmapSite *site, TmapCell cell, const guint8 *marks)
{
  TmapCell beside[TMAP_MAX_NEIGHBORS];
  for (int i = tmap_geometry_list_neighbors (&site->grid, cell, TRUE, beside) - 1; i >= 0; i--)
    if (tmap_rect_contains (tmap_site_get_bounds (site), beside[i])
        && marks[tmap_site_get_index (site, beside[i])] & REACHED)
      return TRUE;
  return FALSE;
}

/* Adds the cells that were reached, and the closed ones that touch them and are in @seen, if that is given. */
static void
add_reached (const TmapSite *site, const guint8 *marks, const guint8 *seen, guint8 *mask)
{
  TmapRect bounds = tmap_site_get_bounds (site);
  for (int y = 0, i = 0; y < bounds.height; y++)
    for (int x = 0; x < bounds.width; x++, i++)
      if (marks[i] & REACHED
          || ((seen == NULL || seen[i]) && marks[i] & CLOSED && touches (site, (TmapCell){ x, y }, marks)))
        mask[i] = 1;
}

/* The thin walls that stop sight, and the sides of closed cells that face open ones. */
static GArray *
list_screens (const TmapSite *site, const guint8 *marks)
{
  GArray *screens = g_array_new (FALSE, FALSE, sizeof (TmapWall));
  for (guint i = 0; i < site->walls->len; i++)
    if (is_in_the_way (&g_array_index (site->walls, TmapWall, i), FOR_SIGHT))
      g_array_append_val (screens, g_array_index (site->walls, TmapWall, i));
  TmapRect bounds = tmap_site_get_bounds (site);
  /* A little more than half a side, so that no ray slips between two of them. */
  double half = (site->grid.kind == TMAP_GRID_HEXAGONAL ? 0.5 / sqrt (3) : 0.5) + 1e-6;
  for (int i = 0; i < bounds.width * bounds.height; i++)
    {
      TmapCell cell = { i % bounds.width, i / bounds.width }, beside[TMAP_MAX_NEIGHBORS];
      int n_beside = marks[i] & CLOSED ? tmap_geometry_list_neighbors (&site->grid, cell, FALSE, beside) : 0;
      for (int j = 0; j < n_beside; j++)
        {
          if (tmap_rect_contains (bounds, beside[j]) && marks[tmap_site_get_index (site, beside[j])] & CLOSED)
            continue;
          TmapPoint a = tmap_geometry_get_center (&site->grid, cell);
          TmapPoint b = tmap_geometry_get_center (&site->grid, beside[j]);
          TmapPoint middle = { (a.x + b.x) / 2, (a.y + b.y) / 2 }, along = { (a.y - b.y) * half, (b.x - a.x) * half };
          TmapWall side = { .from = { middle.x - along.x, middle.y - along.y },
                            .to = { middle.x + along.x, middle.y + along.y } };
          g_array_append_val (screens, side);
        }
    }
  return screens;
}

static void
add_view_from (const TmapSite *site, TmapCell eye, guint8 *mask)
{
  gsize n_cells = tmap_site_count_cells (site);
  g_autofree guint8 *marks = dup_marks (site, FOR_SIGHT), *seen = g_malloc0 (n_cells);
  gboolean casts_shadows = has_square_cells (site) && site->walls->len == 0;
  marks[tmap_site_get_index (site, eye)] &= ~CLOSED;
  if (casts_shadows)
    tmap_shadows_cast (marks, (TmapSize){ site->grid.cells.width, site->grid.cells.height }, eye, seen);
  else
    {
      g_autoptr (GArray) screens = list_screens (site, marks);
      tmap_rays_cast (&site->grid, screens, eye, seen);
    }
  /* Shadows alone let one see between two walls that touch at a corner. */
  flood_from (site, marks, eye, G_MAXINT64);
  for (gsize i = 0; i < n_cells; i++)
    marks[i] &= seen[i] ? ~0 : ~REACHED;
  add_reached (site, marks, casts_shadows ? seen : NULL, mask);
}

void
tmap_sight_add_view (const TmapSite *site, TmapRect cells, guint8 *mask)
{
  cells = tmap_rect_intersect (cells, tmap_site_get_bounds (site));
  for (int i = 0; i < cells.width * cells.height; i++)
    {
      /* A large piece that overlaps a wall does not look out of the far side of it. */
      TmapCell eye = { cells.x + i % cells.width, cells.y + i / cells.width };
      if (i == 0
          || (!tmap_role_stops_sight (tmap_site_get_role (site, eye))
              && tmap_sight_can_walk (site, (TmapCell){ cells.x, cells.y }, eye, NULL)))
        add_view_from (site, eye, mask);
    }
}

gboolean
tmap_sight_add_room (const TmapSite *site, TmapCell cell, guint8 *mask)
{
  if (tmap_role_ends_room (tmap_site_get_role (site, cell)))
    return FALSE;
  g_autofree guint8 *marks = dup_marks (site, FOR_ROOM);
  flood_from (site, marks, cell, G_MAXINT64);
  add_reached (site, marks, NULL, mask);
  return TRUE;
}

gboolean
tmap_sight_can_walk (const TmapSite *site, TmapCell from, TmapCell to, const guint8 *covered)
{
  if (!tmap_rect_contains (tmap_site_get_bounds (site), from) || !tmap_rect_contains (tmap_site_get_bounds (site), to))
    return FALSE;
  g_autofree guint8 *marks = dup_marks (site, FOR_MOVES);
  for (gsize i = 0, n_cells = covered != NULL ? tmap_site_count_cells (site) : 0; i < n_cells; i++)
    marks[i] |= covered[i] ? CLOSED : 0;
  int distance =
      tmap_geometry_measure (&site->grid, (TmapRect){ from.x, from.y, 1, 1 }, (TmapRect){ to.x, to.y, 1, 1 });
  flood_from (site, marks, from, (gint64) distance * DETOUR_FACTOR + DETOUR_STEPS);
  return (marks[tmap_site_get_index (site, to)] & REACHED) != 0;
}
