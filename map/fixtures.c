#include "map/fixtures.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/cell-name.h"
#include "map/directions.h"

#include <string.h>

#define NO_LAYER (-1)

/* A cell's value in every layer that a tag can have. */
typedef struct
{
  guint16 values[TMAP_MAX_TAG_LAYERS];
} Stack;

static Stack
get_stack (const TmapTag *tag, TmapCell cell)
{
  Stack stack = { 0 };
  for (int layer = 0; layer < tag->n_layers; layer++)
    stack.values[layer] = tmap_tag_get_layer (tag, layer)[cell.y * tag->size.width + cell.x];
  return stack;
}

static int
count_layers (const Stack *stack)
{
  int n_layers = TMAP_MAX_TAG_LAYERS;
  while (n_layers > 1 && stack->values[n_layers - 1] == 0)
    n_layers--;
  return n_layers;
}

static void
set_stack (TmapTag *tag, TmapCell cell, const Stack *stack)
{
  tmap_tag_grow_layers (tag, count_layers (stack));
  for (int layer = 0; layer < tag->n_layers; layer++)
    tmap_tag_get_layer (tag, layer)[cell.y * tag->size.width + cell.x] = stack->values[layer];
}

static TmapTileRole
get_role (const TmapDataSet *set, const Stack *stack, int layer)
{
  return layer > 0 && stack->values[layer] == 0 ? TMAP_TILE_NONE : tmap_role_of_builtin (set, stack->values[layer]);
}

/* The highest layer with a tile of @role. */
static int
find_layer (const TmapDataSet *set, const Stack *stack, TmapTileRole role)
{
  int layer = TMAP_MAX_TAG_LAYERS - 1;
  while (layer >= 0 && get_role (set, stack, layer) != role)
    layer--;
  return layer;
}

TmapTileRole
tmap_fixtures_get_role (const TmapTag *tag, TmapCell cell)
{
  if (!tmap_rect_contains (tmap_tag_get_bounds (tag), cell))
    return TMAP_TILE_VOID;
  Stack stack = get_stack (tag, cell);
  TmapTileRole role = TMAP_TILE_NONE;
  for (int layer = 0; layer < tag->n_layers; layer++)
    role = tmap_role_stack (role, get_role (tmap_role_find_set (tag->tiles), &stack, layer));
  return role;
}

/* The cell nearby whose plain tile of @role is the most common, counting those that share a side first. Sets @found to
 * its layers up to that tile, and returns that tile's layer. */
static int
find_plain_beside (const TmapTag *tag, TmapCell cell, TmapTileRole role, Stack *found)
{
  const TmapDataSet *set = tmap_role_find_set (tag->tiles);
  int votes[G_MAXUINT8 + 1] = { 0 }, most = 0, found_layer = NO_LAYER;
  for (int direction = 0; direction < TMAP_N_DIRECTIONS; direction++)
    {
      TmapCell step = tmap_direction_get_step (direction), beside = { cell.x + step.x, cell.y + step.y };
      if (!tmap_rect_contains (tmap_tag_get_bounds (tag), beside))
        continue;
      Stack stack = get_stack (tag, beside);
      int layer = find_layer (set, &stack, role);
      if (layer == NO_LAYER || !set->tiles[stack.values[layer]].is_plain)
        continue;
      int count = votes[stack.values[layer]] += direction % 2 == 0 ? 5 : 1;
      if (count <= most)
        continue;
      most = count;
      found_layer = layer;
      *found = stack;
    }
  return found_layer;
}

/* Gives @stack the lower layers of its neighbours' plain tile of @role, or else the first such tile of the set. */
static void
lay_plain (const TmapTag *tag, TmapCell cell, TmapTileRole role, Stack *stack)
{
  const TmapDataSet *set = tmap_role_find_set (tag->tiles);
  Stack beside = { 0 };
  int layer = find_plain_beside (tag, cell, role, &beside);
  while (layer == NO_LAYER && beside.values[0] + 1u < set->n_tiles && get_role (set, &beside, 0) != role)
    beside.values[0]++;
  memcpy (stack->values, beside.values, (MAX (layer, 0) + 1) * sizeof (guint16));
}

/* Doors */

static gboolean
put_on_top (Stack *stack, guint16 value, GError **error)
{
  int layer = count_layers (stack);
  if (layer == TMAP_MAX_TAG_LAYERS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the door's cell has its limit of %d layers", TMAP_MAX_TAG_LAYERS);
  stack->values[layer] = value;
  return TRUE;
}

/* A set that has no picture of an open door lays a threshold over the shut one. */
static gboolean
open_door (const TmapTag *tag, TmapCell cell, TmapTileRole role, Stack *stack, GError **error)
{
  const TmapDataSet *set = tmap_role_find_set (tag->tiles);
  if (tmap_role_of_builtin (set, set->open_door) != TMAP_TILE_OPEN_DOOR)
    return put_on_top (stack, set->open_door, error);
  int layer = find_layer (set, stack, role);
  stack->values[layer] = 0;
  if (layer == 0 || tmap_role_ends_room (get_role (set, stack, 0)))
    lay_plain (tag, cell, TMAP_TILE_FLOOR, stack);
  return put_on_top (stack, set->open_door, error);
}

static gboolean
is_wall (const TmapTag *tag, int x, int y)
{
  return tmap_role_ends_room (tmap_fixtures_get_role (tag, (TmapCell){ x, y }));
}

static void
shut_door (const TmapTag *tag, TmapCell cell, Stack *stack)
{
  const TmapDataSet *set = tmap_role_find_set (tag->tiles);
  int layer = find_layer (set, stack, TMAP_TILE_OPEN_DOOR);
  gboolean is_sideways = is_wall (tag, cell.x, cell.y - 1) && is_wall (tag, cell.x, cell.y + 1)
                         && !is_wall (tag, cell.x - 1, cell.y) && !is_wall (tag, cell.x + 1, cell.y);
  if (layer == NO_LAYER)
    stack->values[find_layer (set, stack, TMAP_TILE_FLOOR)] = 0;
  else
    stack->values[layer] = is_sideways ? set->side_door : set->door;
}

gboolean
tmap_fixtures_swing_door (TmapTag *tag, TmapCell cell, gboolean opens, const TmapTag *original, GError **error)
{
  g_autofree char *name = tmap_cell_dup_name (cell);
  TmapTileRole role = tmap_fixtures_get_role (tag, cell);
  if (tmap_role_find_set (tag->tiles) == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "only the doors of the built-in tilesets can be opened and closed");
  if (role != TMAP_TILE_OPEN_DOOR && !tmap_role_is_shut_door (role))
    return tmap_fail (error, TMAP_ERROR_USAGE, "there is no door at %s", name);
  if ((role == TMAP_TILE_OPEN_DOOR) == opens)
    return tmap_fail (error, TMAP_ERROR_USAGE, "the door at %s is %s already", name, opens ? "open" : "closed");
  Stack stack = get_stack (tag, cell);
  if (opens && !open_door (tag, cell, role, &stack, error))
    return FALSE;
  if (!opens && original != NULL && tmap_role_is_shut_door (tmap_fixtures_get_role (original, cell)))
    stack = get_stack (original, cell);
  else if (!opens)
    shut_door (tag, cell, &stack);
  set_stack (tag, cell, &stack);
  return TRUE;
}

/* Secrets */

static gboolean
is_secret_role (TmapTileRole role)
{
  return role == TMAP_TILE_SECRET_DOOR || role == TMAP_TILE_TRAP;
}

gboolean
tmap_fixtures_is_secret (const TmapTag *tag, TmapCell cell)
{
  Stack stack = tmap_rect_contains (tmap_tag_get_bounds (tag), cell) ? get_stack (tag, cell) : (Stack){ 0 };
  for (int layer = 0; layer < tag->n_layers; layer++)
    if (is_secret_role (get_role (tmap_role_find_set (tag->tiles), &stack, layer)))
      return TRUE;
  return FALSE;
}

static gboolean
is_ground_beside (const TmapTag *tag, TmapCell cell, guint16 ground)
{
  for (int direction = 0; direction < TMAP_N_DIRECTIONS; direction += 2)
    {
      TmapCell step = tmap_direction_get_step (direction), beside = { cell.x + step.x, cell.y + step.y };
      if (tmap_rect_contains (tmap_tag_get_bounds (tag), beside) && get_stack (tag, beside).values[0] == ground
          && !tmap_fixtures_is_secret (tag, beside))
        return TRUE;
    }
  return FALSE;
}

static Stack
disguise_cell (const TmapTag *tag, TmapCell cell)
{
  const TmapDataSet *set = tmap_role_find_set (tag->tiles);
  Stack stack = get_stack (tag, cell), beside;
  gboolean is_door = find_layer (set, &stack, TMAP_TILE_SECRET_DOOR) != NO_LAYER;
  /* A sketch puts its usual floor under a trap in a dead end, which would mark the spot in a cave. */
  gboolean needs_floor = get_role (set, &stack, 0) == TMAP_TILE_TRAP
                         || (!is_ground_beside (tag, cell, stack.values[0])
                             && find_plain_beside (tag, cell, TMAP_TILE_FLOOR, &beside) != NO_LAYER);
  for (int layer = 0; layer < tag->n_layers; layer++)
    if (is_secret_role (get_role (set, &stack, layer)))
      stack.values[layer] = 0;
  if (is_door || needs_floor)
    lay_plain (tag, cell, is_door ? TMAP_TILE_WALL : TMAP_TILE_FLOOR, &stack);
  return stack;
}

void
tmap_fixtures_disguise (TmapTag *tag, const guint8 *shown)
{
  const TmapDataSet *set = tmap_role_find_set (tag->tiles);
  gboolean is_secret[G_MAXUINT8 + 1];
  for (guint number = 0; number <= G_MAXUINT8; number++)
    is_secret[number] = is_secret_role (tmap_role_of_builtin (set, number));
  g_autoptr (TmapTag) before = NULL;
  int n_cells = tag->size.width * tag->size.height;
  for (gsize i = 0; i < tmap_tag_count_cells (tag); i++)
    {
      int at = (int) (i % n_cells);
      if (!is_secret[MIN (tag->cells[i], G_MAXUINT8)] || (shown != NULL && shown[at]))
        continue;
      if (before == NULL)
        before = tmap_tag_copy (tag);
      TmapCell cell = { at % tag->size.width, at / tag->size.width };
      Stack stack = disguise_cell (before, cell);
      set_stack (tag, cell, &stack);
    }
}

const char *
tmap_fixtures_lift_figure (TmapTag *tag, TmapCell cell)
{
  const TmapDataSet *set = tmap_role_find_set (tag->tiles);
  Stack stack = get_stack (tag, cell);
  int layer = find_layer (set, &stack, TMAP_TILE_FIGURE);
  if (layer == NO_LAYER)
    return NULL;
  const char *name = set->tiles[stack.values[layer]].name;
  stack.values[layer] = 0;
  if (layer == 0)
    lay_plain (tag, cell, TMAP_TILE_FLOOR, &stack);
  set_stack (tag, cell, &stack);
  return name;
}
