/* Far zoomed out, each tile adds its mean colour to the pixels that it covers, weighed by how much of them it does. */
#include "render/census.h"
#include "render/tiles.h"

/* The sums are kept for this many pixels at a time. */
#define PIECE_PIXELS (1 << 18)

/* Few enough that a float holds their total to a small fraction of a level. */
#define MAX_RUN_CELLS 256

#define CELL_WORK_PX 4

typedef struct
{
  TmapTarget target;
  guint index;
  const TmapLayer *layer;
  TmapColor tint;
  TmapBox first_cell; /* on the target, in a layer whose tiles are just their cells */
  TmapChannels *sums; /* one for each pixel; NULL until a tile is found */
} Specks;

static inline const TmapSprite *
get_sprite (const Specks *specks, TmapCell cell, guint32 value)
{
  TmapSprites *sprites = specks->target.sprites;
  TmapSprite *sprite = tmap_sprites_choose (sprites, specks->index, cell, value, specks->tint, specks->target.time_ms);
  if (G_UNLIKELY (!sprite->has_mean))
    tmap_sprites_find_mean (sprites, sprite);
  return sprite;
}

/* Adds @color to the pixels of @row from @start to @end. */
static inline void
add_span (TmapChannels *row, int width, double start, double end, TmapChannels color)
{
  start = MAX (start, 0);
  end = MIN (end, width);
  for (int x = (int) MIN (start, width); x < end && start < end; x++)
    row[x] += color * (float) (MIN (end, x + 1) - MAX (start, x));
}

static inline float
weigh_row (TmapBox box, int y)
{
  return (float) (MIN (box.y + box.height, y + 1) - MAX (box.y, y));
}

/* The sum of the colours of a run up to @position, which is in cells and within it. */
static inline TmapChannels
sum_up_to (const TmapChannels *totals, int n_cells, double position)
{
  int cell = MIN ((int) position, n_cells - 1);
  return totals[cell] + (totals[cell + 1] - totals[cell]) * (float) (position - cell);
}

/* With running totals, a cell costs one addition however it lies across the pixels. */
static void
add_regular_run (Specks *specks, TmapCell first, const guint32 *values, int n_cells)
{
  TmapRect range = specks->target.stage->map->grid.cells;
  TmapBox cell = specks->first_cell;
  TmapBox box = { cell.x + (first.x - range.x) * cell.width, cell.y + (first.y - range.y) * cell.height,
                  n_cells * cell.width, cell.height };
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (specks->target.pixels));
  if (tmap_rect_is_empty (part))
    return;
  TmapChannels totals[MAX_RUN_CELLS + 1], total = { 0 };
  totals[0] = total;
  for (int i = 0; i < n_cells; i++)
    {
      if (values[i] != 0)
        total += get_sprite (specks, (TmapCell){ first.x + i, first.y }, values[i])->mean;
      totals[i + 1] = total;
    }
  double cells_per_px = 1 / cell.width;
  for (int y = part.y; y < part.y + part.height; y++)
    {
      float weight = weigh_row (box, y) * (float) cell.width;
      TmapChannels *row = specks->sums + y * specks->target.pixels.width;
      TmapChannels before = sum_up_to (totals, n_cells, MAX ((part.x - box.x) * cells_per_px, 0));
      for (int x = part.x; x < part.x + part.width; x++)
        {
          TmapChannels after = sum_up_to (totals, n_cells, MIN ((x + 1 - box.x) * cells_per_px, n_cells));
          row[x] += (after - before) * weight;
          before = after;
        }
    }
}

static void
add_tile (Specks *specks, TmapCell cell, guint32 value)
{
  const TmapTarget *target = &specks->target;
  const TmapSprite *sprite = get_sprite (specks, cell, value);
  TmapBox box = tmap_box_move (sprite->box, tmap_grid_get_anchor (&target->stage->map->grid, cell));
  box = tmap_box_scale (tmap_box_move (box, specks->layer->offset_px), target->scale);
  box = tmap_box_move (box, (TmapPoint){ -target->corner.x, -target->corner.y });
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (target->pixels));
  for (int y = part.y; y < part.y + part.height; y++)
    add_span (specks->sums + y * target->pixels.width, target->pixels.width, box.x, box.x + box.width,
              sprite->mean * weigh_row (box, y));
}

static gboolean
add_run (TmapCell first, const guint32 *values, int n_cells, gpointer data)
{
  Specks *specks = data;
  TmapPixels pixels = specks->target.pixels;
  if (specks->sums == NULL)
    specks->sums = g_new0 (TmapChannels, (gsize) pixels.width * pixels.height);
  tmap_sprites_trim (specks->target.sprites);
  if (!tmap_stage_get_census (specks->target.stage, specks->index)->irregular)
    for (int i = 0; i < n_cells; i += MAX_RUN_CELLS)
      add_regular_run (specks, (TmapCell){ first.x + i, first.y }, values + i, MIN (n_cells - i, MAX_RUN_CELLS));
  else
    for (int i = 0; i < n_cells; i++)
      if (values[i] != 0)
        add_tile (specks, (TmapCell){ first.x + i, first.y }, values[i]);
  return tmap_target_spend (&specks->target, (gint64) CELL_WORK_PX * n_cells);
}

/* The cells are spread over whole pixels, so that the edge of an opaque map stays opaque. */
static TmapBox
find_first_cell (const TmapTarget *target, const TmapLayer *layer)
{
  const TmapGrid *grid = &target->stage->map->grid;
  TmapBox all = tmap_box_snap (tmap_box_move (tmap_grid_get_box (grid, grid->cells), layer->offset_px), target->scale);
  return (TmapBox){ all.x - target->corner.x, all.y - target->corner.y, MAX (all.width, 1) / grid->cells.width,
                    MAX (all.height, 1) / grid->cells.height };
}

static void
draw_piece (Specks specks)
{
  const TmapTarget *target = &specks.target;
  TmapBox shown = tmap_box_grow (tmap_target_get_box (target), 1 / target->scale);
  specks.first_cell = find_first_cell (target, specks.layer);
  tmap_census_foreach_run (target->stage, specks.index, tmap_census_find_cells (target->stage, specks.index, shown),
                           add_run, &specks);
  if (specks.sums == NULL)
    return;
  TmapPixels colors = tmap_pixels_new ((TmapSize){ target->pixels.width, target->pixels.height });
  for (int i = 0; i < colors.width * colors.height; i++)
    {
      /* Tiles that overlap add up to more than opaque. */
      TmapChannels sum = specks.sums[i];
      colors.data[i] = tmap_pixel_from_channels (sum[3] > 255.25f ? sum * (255 / sum[3]) : sum);
    }
  tmap_target_spend (target, (gint64) CELL_WORK_PX * colors.width * colors.height);
  tmap_target_blend (target, tmap_pixels_get_rect (colors), colors, specks.layer->blend);
  g_free (colors.data);
  g_free (specks.sums);
}

gboolean
tmap_specks_suit (const TmapTarget *target, guint layer)
{
  TmapBox reach = tmap_stage_get_census (target->stage, layer)->reach;
  return target->sprites->average && !tmap_box_is_empty (reach)
         && MAX (reach.width, reach.height) * target->scale < TMAP_SPECK_PX;
}

void
tmap_specks_draw (const TmapTarget *target, guint layer)
{
  Specks specks = { .index = layer, .layer = tmap_map_get_layer (target->stage->map, layer) };
  specks.tint = tmap_layer_get_tint (specks.layer);
  int width = target->pixels.width, height = target->pixels.height, step = MAX (PIECE_PIXELS / width, 1);
  for (int y = 0; y < height; y += step)
    {
      specks.target = tmap_target_crop (target, (TmapRect){ 0, y, width, MIN (step, height - y) });
      draw_piece (specks);
    }
}
