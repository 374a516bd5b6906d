/* Tiled walks a layer in whole pixels from the cell at the corner of the area that it draws. So the way that halves
 * round depends on that area: the 16x16 blocks that hold a tile, and a margin for tiles that overhang their cells. */
#include "map/formats/tiled/rounding.h"

#include <math.h>

typedef struct
{
  TmapRect blocks;
  int largest_px, right_px, below_px; /* of the tilesets in use: the longest side of a tile, and their offsets */
} Extent;

static void
add_tileset (Extent *extent, const TmapTileset *tileset)
{
  if (tileset == NULL)
    return;
  extent->largest_px = MAX (extent->largest_px, MAX (tileset->tile_px.width, tileset->tile_px.height));
  extent->right_px = MAX (extent->right_px, (int) fmin (fmax (tileset->offset_px.x, 0), G_MAXINT16));
  extent->below_px = MAX (extent->below_px, (int) fmin (fmax (tileset->offset_px.y, 0), G_MAXINT16));
}

static Extent
measure (const TmapMap *map, const TmapLayer *layer)
{
  Extent extent = { 0 };
  guint32 last_id = 0, number = 0;
  g_autoptr (GArray) blocks = tmap_cells_list_blocks (layer->cells);
  for (guint i = 0; i < blocks->len; i++)
    {
      TmapRect block = g_array_index (blocks, TmapRect, i);
      for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++)
          {
            guint32 id = tmap_cells_get (layer->cells, x, y);
            if (id == 0)
              continue;
            TmapRect holder = { x & -TMAP_CHUNK_SIDE, y & -TMAP_CHUNK_SIDE, TMAP_CHUNK_SIDE, TMAP_CHUNK_SIDE };
            extent.blocks = tmap_rect_union (extent.blocks, holder);
            if (id != last_id)
              add_tileset (&extent, tmap_map_find_tileset (map, id, &number));
            last_id = id;
          }
    }
  return extent;
}

static TmapPoint
add_margin (const TmapGrid *grid, const Extent *extent, TmapPoint corner)
{
  return (TmapPoint){ corner.x - ((double) extent->largest_px + extent->right_px - grid->tile_px.width),
                      corner.y - extent->below_px };
}

static TmapPoint
round_isometric (const TmapGrid *grid, const Extent *extent)
{
  double width = grid->tile_px.width, height = grid->tile_px.height;
  double half_width = floor (width / 2), half_height = floor (height / 2);
  double origin = floor (grid->declared_rows * width / 2);
  TmapRect blocks = extent->blocks;
  TmapPoint corner = { trunc (((double) blocks.x - blocks.y - blocks.height) * width / 2) + origin,
                       trunc (((double) blocks.x + blocks.y) * height / 2) };
  corner = add_margin (grid, extent, corner);

  double across = (corner.x - origin) / width, down = corner.y / height;
  double x = floor (down + across), y = floor (down - across);
  TmapPoint start = { (x - y) * width / 2 + origin - half_width, (x + y) * height / 2 + height };
  gboolean is_upper = start.y - corner.y > half_height, is_left = corner.x - start.x < half_width;
  double column = x - y, drop = 0;
  if (is_upper)
    {
      column += is_left ? -1 : 1;
      start.x += is_left ? -half_width : half_width;
      drop = height / 2 - half_height;
    }
  /* Lines of cells start in turn at this column and the next. The one that is further left decides, as a half that is
   * left over rounds up. */
  double turn = is_upper != is_left ? -1 : 1, left = (column + grid->declared_rows - 1) * width / 2;
  return (TmapPoint){ fmin (trunc (start.x) - left, trunc (start.x + turn * half_width) - left - turn * width / 2),
                      drop };
}

/* The column of the hexagon whose centre is nearest to @point. */
static double
find_column (const TmapGrid *grid, TmapPoint point, double slope)
{
  double step = slope + grid->hex_side_px, half_height = grid->tile_px.height >> 1;
  point.x -= grid->stagger_even ? grid->tile_px.width & ~1 : slope;
  double pair = floor (point.x / (2 * step)), x = point.x - pair * 2 * step - (grid->hex_side_px >> 1);
  double rise = fabs (point.y - floor (point.y / (2 * half_height)) * 2 * half_height - half_height);
  double distances[] = { hypot (x, rise), hypot (x - step, half_height - rise), hypot (x - 2 * step, rise) };
  int nearest = distances[1] < distances[0] ? 1 : 0;
  return 2 * pair + (grid->stagger_even ? 1 : 0) + (distances[2] < distances[nearest] ? 2 : nearest);
}

/* Each second column is a pixel further on than the size of the picture allows for. */
static TmapPoint
round_hexagonal (const TmapGrid *grid, const Extent *extent)
{
  double slope = trunc (((grid->tile_px.width & ~1) - grid->hex_side_px) / 2.0), step = slope + grid->hex_side_px;
  double height = grid->tile_px.height & ~1;
  TmapPoint corner = { extent->blocks.x * step, extent->blocks.y * height };
  corner = add_margin (grid, extent, corner);
  double column = find_column (grid, corner, slope);
  column -= corner.x - column * step < slope;
  gboolean is_shifted = (fmod (column, 2) != 0) != grid->stagger_even;
  return (TmapPoint){ (grid->cells.x - (column - is_shifted) - 1) / 2, 0 };
}

TmapPoint
tmap_tiled_find_rounding (const TmapMap *map, const TmapLayer *layer)
{
  const TmapGrid *grid = &map->grid;
  gboolean is_isometric = grid->kind == TMAP_GRID_ISOMETRIC && ((grid->tile_px.width | grid->tile_px.height) & 1) != 0;
  gboolean is_hexagonal = grid->kind == TMAP_GRID_HEXAGONAL && grid->stagger_x && grid->hex_side_px % 2 == 1
                          && grid->hex_side_px < grid->tile_px.width && grid->tile_px.height > 1;
  if (layer->kind != TMAP_LAYER_TILES || (!is_isometric && !is_hexagonal))
    return (TmapPoint){ 0 };
  Extent extent = measure (map, layer);
  TmapPoint rounding = is_isometric ? round_isometric (grid, &extent) : round_hexagonal (grid, &extent);
  /* A flipped tile would round a half the other way, but Tiled has no halves across. */
  return (TmapPoint){ rounding.x + 0.25, rounding.y };
}
