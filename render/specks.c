/* Far zoomed out, each tile adds its mean colour to the pixels that it covers, weighed by how much of them it does. */
#include "render/census.h"
#include "render/tiles.h"

/* The sums are kept for this many pixels at a time. */
#define PIECE_PIXELS (1 << 18)

#define CELL_WORK_PX 4

typedef struct
{
  TmapCanvas canvas;
  guint index;
  const TmapLayer *layer;
  TmapColor tint;
  TmapBox first_cell; /* on the canvas, in a layer whose tiles are just their cells */
  TmapChannels *sums; /* one for each pixel; NULL until a tile is found */
  TmapChannels *line; /* one more row, for a run of cells */
} Specks;

static inline const TmapSprite *
get_sprite (const Specks *specks, TmapCell cell, guint32 value)
{
  TmapSprites *sprites = specks->canvas.sprites;
  TmapSprite *sprite = tmap_sprites_choose (sprites, specks->index, cell, value, specks->tint, specks->canvas.time_ms);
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

static void
add_regular_run (Specks *specks, TmapCell first, const guint32 *values, int n_cells)
{
  TmapRect range = specks->canvas.stage->map->grid.cells;
  TmapBox cell = specks->first_cell;
  TmapBox box = { cell.x + (first.x - range.x) * cell.width, cell.y + (first.y - range.y) * cell.height,
                  n_cells * cell.width, cell.height };
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (specks->canvas.pixels));
  int width = specks->canvas.pixels.width;
  if (tmap_rect_is_empty (part))
    return;
  memset (specks->line + part.x, 0, part.width * sizeof *specks->line);
  for (int i = 0, next; i < n_cells; i = next)
    {
      next = i + 1;
      if (values[i] == 0)
        continue;
      const TmapSprite *sprite = get_sprite (specks, (TmapCell){ first.x + i, first.y }, values[i]);
      while (!sprite->varies && sprite->key.kind == TMAP_SPRITE_PLAIN && next < n_cells && values[next] == values[i])
        next++;
      add_span (specks->line, width, box.x + i * cell.width, box.x + next * cell.width, sprite->mean);
    }
  for (int y = part.y; y < part.y + part.height; y++)
    {
      float weight = weigh_row (box, y);
      for (int x = part.x; x < part.x + part.width; x++)
        specks->sums[y * width + x] += specks->line[x] * weight;
    }
}

static void
add_tile (Specks *specks, TmapCell cell, guint32 value)
{
  const TmapCanvas *canvas = &specks->canvas;
  const TmapSprite *sprite = get_sprite (specks, cell, value);
  TmapBox box = tmap_box_move (sprite->box, tmap_grid_get_anchor (&canvas->stage->map->grid, cell));
  box = tmap_box_scale (tmap_box_move (box, specks->layer->offset_px), canvas->scale);
  box = tmap_box_move (box, (TmapPoint){ -canvas->corner.x, -canvas->corner.y });
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (canvas->pixels));
  for (int y = part.y; y < part.y + part.height; y++)
    add_span (specks->sums + y * canvas->pixels.width, canvas->pixels.width, box.x, box.x + box.width,
              sprite->mean * weigh_row (box, y));
}

static gboolean
add_run (TmapCell first, const guint32 *values, int n_cells, gpointer data)
{
  Specks *specks = data;
  TmapPixels pixels = specks->canvas.pixels;
  if (specks->sums == NULL)
    {
      specks->sums = g_new0 (TmapChannels, (gsize) pixels.width * (pixels.height + 1));
      specks->line = specks->sums + (gsize) pixels.width * pixels.height;
    }
  tmap_sprites_trim (specks->canvas.sprites);
  if (!tmap_stage_get_census (specks->canvas.stage, specks->index)->irregular)
    add_regular_run (specks, first, values, n_cells);
  else
    for (int i = 0; i < n_cells; i++)
      if (values[i] != 0)
        add_tile (specks, (TmapCell){ first.x + i, first.y }, values[i]);
  return tmap_canvas_spend (&specks->canvas, (gint64) CELL_WORK_PX * n_cells);
}

/* The cells are spread over whole pixels, so that the edge of an opaque map stays opaque. */
static TmapBox
find_first_cell (const TmapCanvas *canvas, const TmapLayer *layer)
{
  const TmapGrid *grid = &canvas->stage->map->grid;
  TmapBox all = tmap_box_snap (tmap_box_move (tmap_grid_get_box (grid, grid->cells), layer->offset_px), canvas->scale);
  return (TmapBox){ all.x - canvas->corner.x, all.y - canvas->corner.y, MAX (all.width, 1) / grid->cells.width,
                    MAX (all.height, 1) / grid->cells.height };
}

static void
draw_piece (Specks specks)
{
  const TmapCanvas *canvas = &specks.canvas;
  TmapBox shown = tmap_box_grow (tmap_canvas_get_box (canvas), 1 / canvas->scale);
  specks.first_cell = find_first_cell (canvas, specks.layer);
  tmap_census_foreach_run (canvas->stage, specks.index, tmap_census_find_cells (canvas->stage, specks.index, shown),
                           add_run, &specks);
  if (specks.sums == NULL)
    return;
  TmapPixels colors = tmap_pixels_new ((TmapSize){ canvas->pixels.width, canvas->pixels.height });
  for (int i = 0; i < colors.width * colors.height; i++)
    {
      /* Tiles that overlap add up to more than opaque. */
      TmapChannels sum = specks.sums[i];
      colors.data[i] = tmap_pixel_from_channels (sum[3] > 255.25f ? sum * (255 / sum[3]) : sum);
    }
  tmap_canvas_spend (canvas, (gint64) CELL_WORK_PX * colors.width * colors.height);
  tmap_canvas_blend (canvas, tmap_pixels_get_rect (colors), colors, specks.layer->blend);
  g_free (colors.data);
  g_free (specks.sums);
}

gboolean
tmap_specks_suit (const TmapCanvas *canvas, guint layer)
{
  TmapBox reach = tmap_stage_get_census (canvas->stage, layer)->reach;
  return canvas->sprites->average && !tmap_box_is_empty (reach)
         && MAX (reach.width, reach.height) * canvas->scale < TMAP_SPECK_PX;
}

void
tmap_specks_draw (const TmapCanvas *canvas, guint layer)
{
  Specks specks = { .index = layer, .layer = tmap_map_get_layer (canvas->stage->map, layer) };
  specks.tint = tmap_layer_get_tint (specks.layer);
  int width = canvas->pixels.width, height = canvas->pixels.height, step = MAX (PIECE_PIXELS / width, 1);
  for (int y = 0; y < height; y += step)
    {
      specks.canvas = tmap_canvas_crop (canvas, (TmapRect){ 0, y, width, MIN (step, height - y) });
      draw_piece (specks);
    }
}
