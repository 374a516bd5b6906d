#include "map/site.h"

#include "base/limits.h"
#include "map/map.h"

#include <math.h>

/* The roles of the tiles that were met last, by the low bits of their ids. */
#define N_KEPT_ROLES 1024
#define GOLDEN_SHARE 0.618

TmapSite *
tmap_site_new (const TmapGrid *grid)
{
  if (tmap_rect_is_empty (grid->cells) || (gint64) grid->cells.width * grid->cells.height > TMAP_MAX_MAP_CELLS)
    return NULL;
  TmapSite *site = g_new0 (TmapSite, 1);
  site->grid = *grid;
  site->roles = g_malloc0 (tmap_site_count_cells (site));
  site->walls = g_array_new (FALSE, FALSE, sizeof (TmapWall));
  return site;
}

void
tmap_site_free (TmapSite *site)
{
  g_free (site->roles);
  g_array_unref (site->walls);
  g_free (site);
}

static void
add_tile (TmapSite *site, gsize index, TmapTileRole role)
{
  site->roles[index] = tmap_role_stack (site->roles[index], role);
  site->knows_roles |= role > TMAP_TILE_UNKNOWN;
}

TmapSite *
tmap_site_from_tag (const TmapTag *tag)
{
  TmapSite *site = tmap_site_new (&(TmapGrid){ .cells = tmap_tag_get_bounds (tag), .tile_px = tag->tile_px });
  const TmapDataSet *set = tmap_role_find_set (tag->tiles);
  guint8 roles[G_MAXUINT8 + 1];
  for (guint number = 0; number <= G_MAXUINT8; number++)
    roles[number] = tmap_role_of_builtin (set, number);
  for (int layer = 0; site != NULL && layer < tag->n_layers; layer++)
    {
      const guint16 *values = tmap_tag_get_layer (tag, layer);
      for (gsize i = 0, n_cells = tmap_site_count_cells (site); i < n_cells; i++)
        if (layer == 0 || values[i] != 0)
          add_tile (site, i, roles[MIN (values[i], G_MAXUINT8)]);
    }
  return site;
}

static TmapTileRole
find_role (const TmapMap *map, guint32 id)
{
  guint32 number = 0;
  const TmapTileset *tileset = tmap_map_find_tileset (map, id, &number);
  if (tileset == NULL || id == map->empty_id)
    return TMAP_TILE_NONE;
  const TmapDataSet *set =
      tileset->sheet != TMAP_NO_SHEET ? tmap_role_find_set (tmap_map_get_sheet (map, tileset->sheet)->location) : NULL;
  return set != NULL ? tmap_role_of_builtin (set, number) : tmap_role_guess (tmap_tileset_get_tile (tileset, number));
}

static void
add_layer (TmapSite *site, const TmapMap *map, const TmapCells *cells)
{
  guint32 kept_ids[N_KEPT_ROLES] = { 0 };
  guint8 kept_roles[N_KEPT_ROLES] = { 0 };
  g_autoptr (GArray) blocks = tmap_cells_list_blocks (cells);
  for (guint i = 0; i < blocks->len; i++)
    {
      TmapRect block = tmap_rect_intersect (g_array_index (blocks, TmapRect, i), map->grid.cells);
      for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++)
          {
            guint32 id = tmap_cells_get (cells, x, y) & TMAP_ID_MASK, slot = id % N_KEPT_ROLES;
            if (kept_ids[slot] != id)
              kept_roles[slot] = find_role (map, kept_ids[slot] = id);
            add_tile (site, tmap_site_get_index (site, (TmapCell){ x - map->grid.cells.x, y - map->grid.cells.y }),
                      kept_roles[slot]);
          }
    }
}

TmapSite *
tmap_site_from_map (const TmapMap *map)
{
  TmapSite *site = tmap_site_new (&map->grid);
  for (guint i = 0; site != NULL && i < map->layers->len; i++)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      if (layer->kind == TMAP_LAYER_TILES && layer->visible)
        add_layer (site, map, layer->cells);
    }
  if (site != NULL && map->walls != NULL)
    g_array_append_vals (site->walls, map->walls->data, map->walls->len);
  return site;
}

static TmapPoint
get_middle (const TmapWall *wall)
{
  return (TmapPoint){ (wall->from.x + wall->to.x) / 2, (wall->from.y + wall->to.y) / 2 };
}

TmapWall *
tmap_site_find_door (const TmapSite *site, TmapCell cell)
{
  TmapWall *found = NULL;
  double least = 1;
  for (guint i = 0; i < site->walls->len; i++)
    {
      TmapWall *wall = &g_array_index (site->walls, TmapWall, i);
      TmapCell own = tmap_site_get_door_cell (site, wall);
      double distance = hypot (get_middle (wall).x - cell.x - 0.5, get_middle (wall).y - cell.y - 0.5)
                        - (own.x == cell.x && own.y == cell.y);
      if (wall->kind == TMAP_WALL_DOOR && distance < least)
        {
          found = wall;
          least = distance;
        }
    }
  return found;
}

TmapCell
tmap_site_get_door_cell (const TmapSite *site, const TmapWall *door)
{
  return tmap_wall_get_cell (door, (TmapSize){ site->grid.cells.width, site->grid.cells.height });
}

static gboolean
is_free (const TmapSite *site, TmapRect square, const GArray *taken)
{
  for (int i = 0; i < square.width * square.height; i++)
    {
      TmapTileRole role =
          tmap_site_get_role (site, (TmapCell){ square.x + i % square.width, square.y + i / square.width });
      /* Among known tiles, an empty cell is no floor. */
      if (!tmap_role_is_free (role) || (role == TMAP_TILE_NONE && site->knows_roles))
        return FALSE;
    }
  for (guint i = 0; taken != NULL && i < taken->len; i++)
    if (!tmap_rect_is_empty (tmap_rect_intersect (square, g_array_index (taken, TmapRect, i))))
      return FALSE;
  return TRUE;
}

/* Takes one of each @stride of @places, at an uneven point of it, so that they do not line up in columns. */
static GArray *
choose_places (const GArray *places, guint stride, int side, guint n_wanted)
{
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (TmapCell));
  for (guint next = stride / 2; next < places->len && chosen->len < n_wanted;)
    {
      TmapCell place = g_array_index (places, TmapCell, next);
      gboolean is_clear = TRUE;
      for (guint i = 0; i < chosen->len && is_clear; i++)
        is_clear = ABS (g_array_index (chosen, TmapCell, i).x - place.x) >= side
                   || ABS (g_array_index (chosen, TmapCell, i).y - place.y) >= side;
      if (is_clear)
        g_array_append_val (chosen, place);
      guint share = (guint) (fmod (0.5 + chosen->len * GOLDEN_SHARE, 1) * stride);
      next = MAX (next + 1, chosen->len * stride + share);
    }
  return chosen;
}

GArray *
tmap_site_find_free (const TmapSite *site, TmapRect area, const GArray *taken, int side, guint n_wanted)
{
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (TmapCell));
  area = tmap_rect_intersect (area, tmap_site_get_bounds (site));
  for (int y = area.y; y + side <= area.y + area.height; y++)
    for (int x = area.x; x + side <= area.x + area.width; x++)
      if (places->len < TMAP_MAX_MATCHES && is_free (site, (TmapRect){ x, y, side, side }, taken))
        g_array_append_vals (places, &(TmapCell){ x, y }, 1);
  guint stride = MAX (places->len / MAX (n_wanted, 1), 1);
  g_autoptr (GArray) spread = choose_places (places, stride, side, n_wanted);
  return spread->len == n_wanted ? g_steal_pointer (&spread) : choose_places (places, 1, side, n_wanted);
}
