/* The fast path: a stack of layers whose tiles are just their cells. It takes a stretch of a row of cells, finds the
 * topmost opaque tile of each, copies those a scanline at a time, and blends in what lies above them. */
#include "render/census.h"
#include "render/tiles.h"

#define MAX_LAYERS 16
#define MAX_STRETCH_CELLS 128
#define MAX_STRETCH_PX 4096
#define MAX_CELL_PX 512

typedef struct
{
  int x, width;      /* the visible part, on the target */
  int skipped, full; /* how much of the cell lies before that part, and its whole size */
} Slot;

typedef struct
{
  const guint32 *data; /* the first visible pixel */
  gssize stride;
  int index; /* of its cell in the stretch */
} Piece;

typedef struct
{
  TmapTarget target;
  guint layers[MAX_LAYERS], n_layers;
  TmapColor tints[MAX_LAYERS];
  guint32 background[MAX_CELL_PX + 2];

  /* The stretch that is being drawn. */
  TmapCell first;
  int n_cells;
  Slot row;
  const Slot *columns;
  Piece bases[MAX_STRETCH_CELLS];
  Piece above[MAX_STRETCH_CELLS * MAX_LAYERS]; /* topmost first */
  int n_above;
} Floor;

static gboolean
suits (const TmapTarget *target, guint index)
{
  const TmapLayer *layer = tmap_map_get_layer (target->stage->map, index);
  return layer->kind == TMAP_LAYER_TILES && !tmap_stage_get_census (target->stage, index)->irregular
         && layer->blend == TMAP_BLEND_NORMAL && layer->offset_px.x == 0 && layer->offset_px.y == 0
         && !tmap_specks_suit (target, index);
}

static guint
choose_layers (Floor *floor, guint n_layers)
{
  const TmapMap *map = floor->target.stage->map;
  double width = map->grid.tile_px.width * floor->target.scale, height = map->grid.tile_px.height * floor->target.scale;
  floor->n_layers = 0;
  if (MIN (width, height) < 1 || MAX (width, height) > MAX_CELL_PX)
    return 0;
  guint index = 0;
  for (; index < n_layers && floor->n_layers < MAX_LAYERS; index++)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, index);
      if (!tmap_layer_is_shown (layer))
        continue;
      if (!suits (&floor->target, index))
        break;
      floor->tints[floor->n_layers] = tmap_layer_get_tint (layer);
      floor->layers[floor->n_layers++] = index;
    }
  return index;
}

/* Where the cell that starts at @start_px of the picture lies along one axis of the target. */
static Slot
find_slot (double start_px, int tile_px, double scale, double corner, int target_px)
{
  int low = (int) (tmap_snap (start_px * scale) - corner);
  int high = (int) (tmap_snap ((start_px + tile_px) * scale) - corner);
  int first = CLAMP (low, 0, target_px);
  return (Slot){ first, CLAMP (high, first, target_px) - first, first - low, high - low };
}

static void
gather_layer (Floor *floor, guint level)
{
  TmapSprites *sprites = floor->target.sprites;
  guint layer = floor->layers[level];
  const TmapCells *cells = tmap_map_get_layer (floor->target.stage->map, layer)->cells;
  for (int start = 0, n_cells; start < floor->n_cells; start += n_cells)
    {
      n_cells = floor->n_cells - start;
      const guint32 *values = tmap_cells_get_run (cells, floor->first.x + start, floor->first.y, &n_cells);
      for (int i = start; values != NULL && i < start + n_cells; i++)
        {
          if (values[i - start] == 0 || floor->bases[i].data != floor->background || floor->columns[i].width == 0)
            continue;
          TmapSprite *sprite = tmap_sprites_choose (sprites, layer, (TmapCell){ floor->first.x + i, floor->first.y },
                                                    values[i - start], floor->tints[level], floor->target.time_ms);
          const TmapSpriteImage *image =
              tmap_sprites_get_image (sprites, sprite, (TmapSize){ floor->columns[i].full, floor->row.full });
          Piece piece = { tmap_pixels_get_row (image->pixels, floor->row.skipped) + floor->columns[i].skipped,
                          image->pixels.stride, i };
          if (image->cover == TMAP_COVER_FULL)
            floor->bases[i] = piece;
          else if (image->cover == TMAP_COVER_SOME)
            floor->above[floor->n_above++] = piece;
        }
    }
}

static void
copy_bases (const Floor *floor)
{
  const Slot *columns = floor->columns;
  int n_cells = floor->n_cells;
  for (int y = 0; y < floor->row.width; y++)
    {
      guint32 *row = tmap_pixels_get_row (floor->target.pixels, floor->row.x + y);
      for (int i = 0; i < n_cells; i++)
        tmap_pixels_copy_row (row + columns[i].x, floor->bases[i].data + y * floor->bases[i].stride, columns[i].width);
    }
}

static void
draw_stretch (Floor *floor)
{
  tmap_sprites_trim (floor->target.sprites);
  for (int i = 0; i < floor->n_cells; i++)
    floor->bases[i] = (Piece){ floor->background };
  floor->n_above = 0;
  for (guint level = floor->n_layers; level-- > 0 && tmap_target_spend (&floor->target, floor->n_cells);)
    gather_layer (floor, level);
  copy_bases (floor);
  for (int i = floor->n_above; i-- > 0;)
    {
      Piece piece = floor->above[i];
      Slot column = floor->columns[piece.index];
      TmapRect part = { column.x, floor->row.x, column.width, floor->row.width };
      tmap_pixels_blend (tmap_pixels_crop (floor->target.pixels, part),
                         (TmapPixels){ (guint32 *) piece.data, piece.stride, part.width, part.height });
    }
}

static void
draw_cells (Floor *floor)
{
  const TmapTarget *target = &floor->target;
  const TmapGrid *grid = &target->stage->map->grid;
  TmapRect cells = tmap_grid_find_cells (grid, tmap_target_get_box (target));
  TmapBox box = tmap_grid_get_box (grid, cells);
  g_autofree Slot *columns = g_new (Slot, cells.width);
  for (int i = 0; i < cells.width; i++)
    columns[i] = find_slot (box.x + (double) i * grid->tile_px.width, grid->tile_px.width, target->scale,
                            target->corner.x, target->pixels.width);
  int step = (int) MIN (MAX_STRETCH_PX / (grid->tile_px.width * target->scale), MAX_STRETCH_CELLS);
  for (int j = 0; j < cells.height; j++)
    {
      floor->row = find_slot (box.y + (double) j * grid->tile_px.height, grid->tile_px.height, target->scale,
                              target->corner.y, target->pixels.height);
      for (int i = 0; i < cells.width && floor->row.width > 0; i += step)
        {
          floor->first = (TmapCell){ cells.x + i, cells.y + j };
          floor->n_cells = MIN (step, cells.width - i);
          floor->columns = columns + i;
          draw_stretch (floor);
        }
    }
}

guint
tmap_floor_draw (const TmapTarget *target, guint n_layers)
{
  const TmapMap *map = target->stage->map;
  guint32 background = tmap_pixel_from_color (map->background);
  g_autofree Floor *floor = g_new (Floor, 1);
  floor->target = *target;
  guint n_drawn = choose_layers (floor, n_layers);
  TmapRect part = { 0 };
  if (floor->n_layers > 0)
    part = tmap_target_clip (target, tmap_box_snap (tmap_grid_get_box (&map->grid, map->grid.cells), target->scale));
  tmap_pixels_fill_around (target->pixels, part, background);
  if (tmap_rect_is_empty (part))
    return n_drawn;
  for (gsize i = 0; i < G_N_ELEMENTS (floor->background); i++)
    floor->background[i] = background;
  floor->target = tmap_target_crop (target, part);
  draw_cells (floor);
  return n_drawn;
}
