#include "render/means.h"

#include "base/limits.h"
#include "render/census.h"

/* Up to so many cells are quick enough to visit in every frame. */
#define FEW_CELLS (TMAP_MAX_TAG_SIDE_CELLS * TMAP_MAX_TAG_SIDE_CELLS)
#define MAX_LAYERS 16
#define N_RECENT 1024

struct TmapMeans
{
  TmapPyramid *picture;
  guint n_layers;
};

typedef struct
{
  guint index;
  struct
  {
    guint32 value, pixel;
  } recent[N_RECENT]; /* tiles that look the same in every cell */
} Level;

static gboolean
suits (const TmapStage *stage, guint index)
{
  const TmapLayer *layer = tmap_map_get_layer (stage->map, index);
  return layer->kind == TMAP_LAYER_TILES && !tmap_stage_get_census (stage, index)->irregular
         && layer->blend == TMAP_BLEND_NORMAL && layer->offset_px.x == 0 && layer->offset_px.y == 0
         && tmap_box_is_empty (layer->clip_px);
}

static guint32
find_mean (TmapSprites *sprites, Level *level, TmapCell cell, guint32 value)
{
  if (value == 0)
    return 0;
  tmap_sprites_trim (sprites);
  TmapColor tint = tmap_layer_get_tint (tmap_map_get_layer (sprites->stage->map, level->index));
  TmapSprite *sprite = tmap_sprites_choose (sprites, level->index, cell, value, tint, 0);
  if (!sprite->has_mean)
    tmap_sprites_find_mean (sprites, sprite);
  guint32 pixel = tmap_pixel_from_channels (sprite->mean);
  if (sprite->key.kind == TMAP_SPRITE_PLAIN)
    {
      level->recent[value % N_RECENT].value = value;
      level->recent[value % N_RECENT].pixel = pixel;
    }
  return pixel;
}

/* Lays @level's cells from @first rightwards on @row. @means is as large, for scratch. */
static void
add_level (TmapSprites *sprites, Level *level, TmapCell first, TmapPixels row, guint32 *means)
{
  const TmapCells *cells = tmap_map_get_layer (sprites->stage->map, level->index)->cells;
  for (int start = 0, n_cells; start < row.width; start += n_cells)
    {
      n_cells = row.width - start;
      const guint32 *values = tmap_cells_get_run (cells, first.x + start, first.y, &n_cells);
      if (values == NULL)
        continue;
      for (int i = 0; i < n_cells; i++)
        means[i] = G_LIKELY (level->recent[values[i] % N_RECENT].value == values[i])
                       ? level->recent[values[i] % N_RECENT].pixel
                       : find_mean (sprites, level, (TmapCell){ first.x + start + i, first.y }, values[i]);
      tmap_pixels_blend (tmap_pixels_crop (row, (TmapRect){ start, 0, n_cells, 1 }),
                         (TmapPixels){ means, n_cells, n_cells, 1 });
    }
}

static TmapPyramid *
paint (TmapSprites *sprites, Level *levels, int n_levels)
{
  const TmapMap *map = sprites->stage->map;
  TmapRect cells = map->grid.cells;
  g_autoptr (TmapPyramid) picture = tmap_pyramid_new ((TmapSize){ cells.width, cells.height }, 1);
  g_autofree guint32 *room = g_new (guint32, 2 * (gsize) cells.width);
  TmapPixels row = { room, cells.width, cells.width, 1 };
  for (int y = 0; picture != NULL && y < cells.height; y++)
    {
      tmap_pixels_fill (row, tmap_pixel_from_color (map->background));
      for (int i = 0; i < n_levels; i++)
        add_level (sprites, &levels[i], (TmapCell){ cells.x, cells.y + y }, row, room + cells.width);
      if (!tmap_pyramid_add_rows (picture, row))
        return NULL;
    }
  return g_steal_pointer (&picture);
}

TmapMeans *
tmap_means_new (TmapSprites *sprites)
{
  const TmapMap *map = sprites->stage->map;
  TmapRect cells = map->grid.cells;
  gint64 n_cells = (gint64) cells.width * cells.height;
  if (n_cells <= FEW_CELLS || n_cells > (gint64) TMAP_MAX_MAP_CELLS
      || MAX (cells.width, cells.height) > TMAP_MAX_IMAGE_SIDE_PX)
    return NULL;
  g_autofree Level *levels = g_new0 (Level, MAX_LAYERS);
  int n_levels = 0;
  TmapMeans means = { 0 };
  for (; means.n_layers < map->layers->len && n_levels < MAX_LAYERS; means.n_layers++)
    {
      if (!tmap_layer_is_shown (tmap_map_get_layer (map, means.n_layers)))
        continue;
      if (!suits (sprites->stage, means.n_layers))
        break;
      levels[n_levels++].index = means.n_layers;
    }
  means.picture = n_levels > 0 ? paint (sprites, levels, n_levels) : NULL;
  return means.picture != NULL ? g_memdup2 (&means, sizeof means) : NULL;
}

void
tmap_means_free (TmapMeans *means)
{
  tmap_pyramid_unref (means->picture);
  g_free (means);
}

guint
tmap_means_draw (const TmapMeans *means, const TmapTarget *target)
{
  const TmapMap *map = target->stage->map;
  TmapBox place = tmap_box_snap (tmap_grid_get_box (&map->grid, map->grid.cells), target->scale);
  place = (TmapBox){ place.x, place.y, MAX (place.width, 1), MAX (place.height, 1) };
  TmapRect part = tmap_target_clip (target, place);
  tmap_pixels_fill_around (target->pixels, part, tmap_pixel_from_color (map->background));
  TmapPoint shift = { -target->corner.x - part.x, -target->corner.y - part.y };
  if (!tmap_rect_is_empty (part))
    tmap_pyramid_draw (means->picture, tmap_box_move (place, shift), TRUE, tmap_pixels_crop (target->pixels, part));
  return means->n_layers;
}
