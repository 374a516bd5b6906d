#include "render/tiles.h"

#include "render/census.h"

/* What looking at a cell counts for, and sorting one. */
#define CELL_WORK_PX 4
#define SORT_WORK_PX 16

#define MIN_PIECE_PX 256

typedef struct
{
  TmapTarget target;
  guint index;
  const TmapLayer *layer;
  TmapColor tint;
  GArray *found; /* of TmapCell */
} Pass;

static void
draw_value (const Pass *pass, TmapCell cell, guint32 value)
{
  const TmapTarget *target = &pass->target;
  const TmapGrid *grid = &target->stage->map->grid;
  tmap_sprites_trim (target->sprites);
  TmapSprite *sprite = tmap_sprites_choose (target->sprites, pass->index, cell, value, pass->tint, target->time_ms);
  TmapBox box = tmap_box_move (tmap_box_move (sprite->box, tmap_grid_get_anchor (grid, cell)), pass->layer->offset_px);
  int turn_deg = sprite->art.kind == TMAP_ART_PLACEHOLDER ? 0 : tmap_art_get_turn (grid, value);
  if (turn_deg != 0)
    tmap_target_turn (target, sprite, box, (TmapPoint){ box.x + box.width / 2, box.y + box.height / 2 }, turn_deg,
                      pass->layer->blend);
  else
    tmap_target_stamp (target, sprite, tmap_sprite_settle (sprite, box), pass->layer->blend);
}

static void
draw_cell (TmapCell cell, gpointer data)
{
  const Pass *pass = data;
  guint32 value = tmap_cells_get (pass->layer->cells, cell.x, cell.y);
  if (tmap_target_spend (&pass->target, CELL_WORK_PX) && value != 0)
    draw_value (pass, cell, value);
}

static gboolean
draw_run (TmapCell first, const guint32 *values, int n_cells, gpointer data)
{
  const Pass *pass = data;
  for (int i = 0; i < n_cells; i++)
    if (values[i] != 0)
      draw_value (pass, (TmapCell){ first.x + i, first.y }, values[i]);
  return tmap_target_spend (&pass->target, (gint64) CELL_WORK_PX * n_cells);
}

static gboolean
collect_run (TmapCell first, const guint32 *values, int n_cells, gpointer data)
{
  const Pass *pass = data;
  for (int i = 0; i < n_cells; i++)
    if (values[i] != 0)
      g_array_append_vals (pass->found, &(TmapCell){ first.x + i, first.y }, 1);
  return tmap_target_spend (&pass->target, (gint64) SORT_WORK_PX * n_cells);
}

static int
compare_cells (gconstpointer a, gconstpointer b, gpointer grid)
{
  return tmap_grid_compare (grid, *(const TmapCell *) a, *(const TmapCell *) b);
}

static void
draw_sorted (Pass *pass, TmapRect cells)
{
  const TmapStage *stage = pass->target.stage;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (TmapCell));
  pass->found = found;
  tmap_census_foreach_run (stage, pass->index, cells, collect_run, pass);
  g_array_sort_with_data (found, compare_cells, &stage->map->grid);
  for (guint i = 0; i < found->len; i++)
    draw_cell (g_array_index (found, TmapCell, i), pass);
}

static void
draw_piece (Pass *pass)
{
  const TmapStage *stage = pass->target.stage;
  TmapRect cells = tmap_census_find_cells (stage, pass->index, tmap_target_get_box (&pass->target));
  if (!tmap_stage_get_census (stage, pass->index)->irregular)
    tmap_census_foreach_run (stage, pass->index, cells, draw_run, pass); /* No two overlap, so any order will do. */
  else if ((guint64) cells.width * cells.height <= tmap_cells_count_stored (pass->layer->cells))
    tmap_grid_foreach (&stage->map->grid, cells, draw_cell, pass);
  else
    draw_sorted (pass, cells);
}

void
tmap_tiles_draw (const TmapTarget *target, guint layer)
{
  Pass pass = { .index = layer, .layer = tmap_map_get_layer (target->stage->map, layer) };
  pass.tint = tmap_layer_get_tint (pass.layer);
  /* On a slanted grid, the range of cells round a long thin band is mostly outside it. */
  TmapGridKind kind = target->stage->map->grid.kind;
  int width = target->pixels.width, height = target->pixels.height;
  int step = kind == TMAP_GRID_ISOMETRIC || kind == TMAP_GRID_OBLIQUE ? MAX (MIN_PIECE_PX, 2 * height) : width;
  for (int x = 0; x < width && tmap_target_spend (target, CELL_WORK_PX); x += step)
    {
      pass.target = tmap_target_crop (target, (TmapRect){ x, 0, MIN (step, width - x), height });
      draw_piece (&pass);
    }
}
