#include "map/formats/sketch/floors.h"

/* The sides come first. */
static const TmapCell steps[] = {
  { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 }, { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 }
};
#define N_SIDES 4
#define N_ROUND 8

static int
count_cells (TmapFloors floors)
{
  return floors.size.width * floors.size.height;
}

/* The index of a neighbour of the cell @at, or -1 outside the sketch. */
static int
step (TmapFloors floors, int at, int direction)
{
  int x = at % floors.size.width + steps[direction].x, y = at / floors.size.width + steps[direction].y;
  return x >= 0 && y >= 0 && x < floors.size.width && y < floors.size.height ? y * floors.size.width + x : -1;
}

/* Spaces */

static gboolean
shows_walls (TmapFooting footing)
{
  return footing != TMAP_FOOTING_SPACE && footing != TMAP_FOOTING_WALL && footing != TMAP_FOOTING_SECRET;
}

static gboolean
is_seen (TmapFloors floors, int at)
{
  for (int i = 0; i < N_ROUND; i++)
    if (step (floors, at, i) >= 0 && shows_walls (floors.footings[step (floors, at, i)]))
      return TRUE;
  return FALSE;
}

/* Moves the cells of @left that join the cell @start into @region. */
static void
take_region (TmapFloors floors, guint8 *left, int start, int n_directions, GArray *region)
{
  g_array_set_size (region, 0);
  g_array_append_val (region, start);
  left[start] = FALSE;
  for (guint done = 0; done < region->len; done++)
    for (int i = 0; i < n_directions; i++)
      {
        int next = step (floors, g_array_index (region, int, done), i);
        if (next < 0 || !left[next])
          continue;
        left[next] = FALSE;
        g_array_append_val (region, next);
      }
}

/* What lies along the sides of a region of spaces. */
typedef struct
{
  int n_edges, n_seen_walls, n_unseen_walls, n_others;
} Border;

static Border
survey (TmapFloors floors, const GArray *region)
{
  Border border = { 0 };
  for (guint i = 0; i < N_SIDES * region->len; i++)
    {
      int next = step (floors, g_array_index (region, int, i / N_SIDES), (int) (i % N_SIDES));
      if (next < 0)
        border.n_edges++;
      else if (floors.footings[next] == TMAP_FOOTING_WALL)
        *(is_seen (floors, next) ? &border.n_seen_walls : &border.n_unseen_walls) += 1;
      else
        border.n_others += shows_walls (floors.footings[next]);
    }
  return border;
}

static void
lay (TmapFloors floors, int at, guint16 floor)
{
  floors.tiles[at] = floor;
  floors.footings[at] = TMAP_FOOTING_FLOOR;
}

static guint8 *
select_all (TmapFloors floors, TmapFooting footing)
{
  guint8 *selected = g_new (guint8, count_cells (floors));
  for (int at = 0; at < count_cells (floors); at++)
    selected[at] = floors.footings[at] == footing;
  return selected;
}

static int
count_selected (TmapFloors floors, const guint8 *selected)
{
  int count = 0;
  for (int at = 0; at < count_cells (floors); at++)
    count += selected[at];
  return count;
}

/* Lays @floor on each region of the cells in @left whose border @is_room accepts. Returns how many cells that was. */
static int
fill_regions (TmapFloors floors, guint8 *left, gboolean (*is_room) (Border border), guint16 floor)
{
  g_autoptr (GArray) region = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) rooms = g_array_new (FALSE, FALSE, sizeof (int));
  for (int at = 0; at < count_cells (floors); at++)
    if (left[at])
      {
        take_region (floors, left, at, N_SIDES, region);
        if (is_room (survey (floors, region)))
          g_array_append_vals (rooms, region->data, region->len);
      }
  for (guint i = 0; i < rooms->len; i++)
    lay (floors, g_array_index (rooms, int, i), floor);
  return (int) rooms->len;
}

static gboolean
is_enclosed (Border border)
{
  return border.n_edges == 0;
}

/* Where floors are drawn, the spaces between the backs of rooms' walls are rock, and those that no wall touches are
 * holes. */
static gboolean
is_enclosed_room (Border border)
{
  return is_enclosed (border) && border.n_seen_walls + border.n_unseen_walls > 0
         && (border.n_others > 0 || border.n_unseen_walls > border.n_seen_walls);
}

/* A notch in the outline has the backs of rooms' walls round it. */
static gboolean
is_open_room (Border border)
{
  return 4 * border.n_unseen_walls > border.n_seen_walls;
}

static gboolean
is_gap (Border border)
{
  return border.n_others > 0;
}

/* Adds the spaces between the first and the last mark of the @n_cells from @start. */
static void
select_between (TmapFloors floors, int start, int stride, int n_cells, guint8 *selected)
{
  int first = 0, last = n_cells - 1;
  while (first < last && floors.footings[start + first * stride] == TMAP_FOOTING_SPACE)
    first++;
  while (last > first && floors.footings[start + last * stride] == TMAP_FOOTING_SPACE)
    last--;
  for (int i = first + 1; i < last; i++)
    selected[start + i * stride] |= floors.footings[start + i * stride] == TMAP_FOOTING_SPACE;
}

/* A maze has ways in and out, so nothing encloses its passages. A sketch with more floor drawn than that is no maze. */
static void
fill_open_rooms (TmapFloors floors, int n_drawn, int n_filled, guint16 floor)
{
  g_autofree guint8 *between = g_new0 (guint8, count_cells (floors));
  for (int y = 0; y < floors.size.height; y++)
    select_between (floors, y * floors.size.width, 1, floors.size.width, between);
  for (int x = 0; x < floors.size.width; x++)
    select_between (floors, x, floors.size.width, floors.size.height, between);
  g_autofree guint8 *gaps = g_memdup2 (between, count_cells (floors));
  if (count_selected (floors, between) + n_filled > n_drawn)
    n_filled += fill_regions (floors, between, is_open_room, floor);
  for (int at = 0; at < count_cells (floors); at++)
    gaps[at] &= floors.footings[at] == TMAP_FOOTING_SPACE;
  if (n_filled > n_drawn)
    fill_regions (floors, gaps, is_gap, floor);
}

/* A wall that stands alone in the void gets a floor round it. */
static void
show_lone_walls (TmapFloors floors, guint16 floor)
{
  g_autofree guint8 *left = select_all (floors, TMAP_FOOTING_WALL);
  g_autoptr (GArray) wall = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) lone = g_array_new (FALSE, FALSE, sizeof (int));
  for (int at = 0; at < count_cells (floors); at++)
    if (left[at])
      {
        take_region (floors, left, at, N_ROUND, wall);
        guint i = 0;
        while (i < wall->len && !is_seen (floors, g_array_index (wall, int, i)))
          i++;
        if (i == wall->len)
          g_array_append_vals (lone, wall->data, wall->len);
      }
  for (guint i = 0; i < N_ROUND * lone->len; i++)
    {
      int next = step (floors, g_array_index (lone, int, i / N_ROUND), (int) (i % N_ROUND));
      if (next >= 0 && floors.footings[next] == TMAP_FOOTING_SPACE)
        lay (floors, next, floor);
    }
}

void
tmap_floors_fill_spaces (TmapFloors floors, TmapSpaces spaces, guint16 floor)
{
  g_autofree guint8 *drawn = select_all (floors, TMAP_FOOTING_FLOOR);
  g_autofree guint8 *left = select_all (floors, TMAP_FOOTING_SPACE);
  int n_drawn = spaces == TMAP_SPACES_FLOOR ? 0 : count_selected (floors, drawn);
  if (spaces != TMAP_SPACES_OUTSIDE)
    {
      int n_filled = fill_regions (floors, left, n_drawn > 0 ? is_enclosed_room : is_enclosed, floor);
      if (spaces == TMAP_SPACES_GUESSED || n_filled == 0)
        fill_open_rooms (floors, n_drawn, n_filled, floor);
    }
  show_lone_walls (floors, floor);
}

/* Objects */

/* A floor needs two of the four sides. One that runs through the cell, as a road does, beats one that turns there. */
static void
choose_floor (TmapFloors floors, int at)
{
  int sides[N_SIDES], usual = floors.tiles[at], best = 0;
  for (int i = 0; i < N_SIDES; i++)
    {
      int next = step (floors, at, i);
      sides[i] = next >= 0 && floors.footings[next] == TMAP_FOOTING_FLOOR ? floors.tiles[next] : -1;
    }
  for (int i = 0; i < N_SIDES; i++)
    {
      int n_sides = 0;
      for (int j = 0; j < N_SIDES && sides[i] >= 0; j++)
        n_sides += sides[j] == sides[i];
      int score = 4 * n_sides + (sides[i] == usual ? 1 : sides[i] == sides[i ^ 1] ? 2 : 0);
      if (n_sides < 2 || score <= best)
        continue;
      best = score;
      lay (floors, at, (guint16) sides[i]);
    }
}

/* Down and then up, so that a floor spreads under a whole wood from either corner. */
void
tmap_floors_spread (TmapFloors floors)
{
  int n_cells = count_cells (floors);
  for (int i = 0; i < 2 * n_cells; i++)
    {
      int at = i < n_cells ? i : 2 * n_cells - 1 - i;
      if (floors.footings[at] == TMAP_FOOTING_OBJECT)
        choose_floor (floors, at);
    }
}
