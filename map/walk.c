#include "map/walk.h"

static const TmapTile *
find_tile (const TmapMap *map, const TmapLayer *layer, TmapCell cell)
{
  if (layer->kind != TMAP_LAYER_TILES)
    return NULL;
  return tmap_map_find_tile (map, tmap_cells_get (layer->cells, cell.x, cell.y));
}

TmapObstacles
tmap_walk_get_obstacles (const TmapMap *map, TmapCell cell)
{
  TmapObstacles obstacles = { 0 };
  for (guint i = 0; i < map->layers->len; i++)
    {
      const TmapTile *tile = find_tile (map, tmap_map_get_layer (map, i), cell);
      if (tile == NULL)
        continue;
      obstacles.dense |= tile->density;
      obstacles.walls |= tile->walls;
    }
  return obstacles;
}

static void
read_signs (const TmapMap *map, TmapCell cell, gboolean of_turf, GPtrArray *messages)
{
  for (guint i = 0; i < map->layers->len; i++)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      const TmapTile *tile = find_tile (map, layer, cell);
      if (tile != NULL && tile->sign != NULL && (layer->role == TMAP_ROLE_TURF) == of_turf)
        g_ptr_array_add (messages, tile->sign);
    }
}

gboolean
tmap_walk_step (const TmapMap *map, TmapCell *cell, int direction, GPtrArray *messages)
{
  g_return_val_if_fail (direction >= 0 && direction < TMAP_N_DIRECTIONS, FALSE);
  TmapCell step = tmap_direction_get_step (direction);
  TmapCell next = { cell->x + step.x, cell->y + step.y };
  if (!tmap_rect_contains (map->grid.cells, next) || tmap_walk_get_obstacles (map, *cell).walls & 1 << direction)
    return FALSE;

  read_signs (map, next, FALSE, messages);
  read_signs (map, next, TRUE, messages);
  TmapObstacles ahead = tmap_walk_get_obstacles (map, next);
  int back = (direction + TMAP_N_DIRECTIONS / 2) % TMAP_N_DIRECTIONS;
  if (ahead.dense || ahead.walls & 1 << back)
    return FALSE;
  *cell = next;
  return TRUE;
}
