#include "render/census.h"

#include "render/art.h"
#include "render/box.h"
#include "render/objects.h"

#define N_RECENT 4096

typedef struct
{
  const TmapStage *stage;
  TmapCensus *census;
  guint32 recent[N_RECENT]; /* values that are counted already: a filter that takes no more room for hostile maps */
} Count;

static void
add_reach (Count *count, const TmapArt *art, guint32 flips)
{
  const TmapGrid *grid = &count->stage->map->grid;
  TmapCensus *census = count->census;
  TmapBox box = tmap_art_place (art, grid, flips);
  if (tmap_art_get_turn (grid, flips) != 0)
    box = tmap_box_grow (box, MAX (box.width, box.height) / 2);
  census->reach = tmap_box_union (census->reach, box);
  census->irregular |= box.x != 0 || box.y != -grid->tile_px.height || box.width != grid->tile_px.width
                       || box.height != grid->tile_px.height;
}

static void
add_unknown (TmapCensus *census, guint32 id)
{
  census->more_unknown |= census->unknown_id != 0 && census->unknown_id != id;
  census->unknown_id = census->unknown_id != 0 ? MIN (census->unknown_id, id) : id;
}

static void
add_frames (Count *count, const TmapArt *art, guint32 flips)
{
  const GArray *frames = art->tile->frames;
  for (guint i = 0; i < frames->len; i++)
    {
      guint64 id = (guint64) art->tileset->first_id + g_array_index (frames, TmapFrame, i).number;
      TmapArt frame = tmap_art_for_id (count->stage, (guint32) MIN (id, TMAP_ID_MASK));
      add_reach (count, &frame, flips);
      if (frame.unknown)
        add_unknown (count->census, frame.id);
    }
}

static void
add_value (Count *count, guint32 value)
{
  TmapCensus *census = count->census;
  TmapArt art = tmap_art_for_id (count->stage, value);
  add_reach (count, &art, value);
  gboolean has_frames = art.tile != NULL && art.tile->frames != NULL && art.tile->frames->len > 0;
  if (art.unknown && art.id != count->stage->map->empty_id && !has_frames
      && (art.tile == NULL || art.tile->rules == NULL))
    add_unknown (census, art.id);
  if (art.tile == NULL || (!has_frames && tmap_tile_get_next_change (art.tile, 0) < 0))
    return;
  if (census->animated == NULL)
    census->animated = g_hash_table_new (NULL, NULL);
  /* The table keeps a bit for each way of placing the tile that has been seen, so that long lists are read once. */
  guint seen = GPOINTER_TO_UINT (g_hash_table_lookup (census->animated, art.tile));
  guint way = 1u << ((value & (TMAP_FLIP_DIAGONAL | TMAP_FLIP_HEX_120)) / TMAP_FLIP_HEX_120);
  g_hash_table_insert (census->animated, (gpointer) art.tile, GUINT_TO_POINTER (seen | way));
  if (has_frames && !(seen & way))
    add_frames (count, &art, value);
}

static gboolean
add_run (TmapCell first, const guint32 *values, int n_cells, gpointer data)
{
  Count *count = data;
  for (int i = 0; i < n_cells; i++)
    {
      guint32 *recent = &count->recent[(values[i] + (values[i] >> 28) * 1021) % N_RECENT];
      if (G_UNLIKELY (*recent != values[i]) && values[i] != 0)
        {
          *recent = values[i];
          add_value (count, values[i]);
        }
    }
  return TRUE;
}

static void
add_objects (const TmapStage *stage, guint index)
{
  const TmapLayer *layer = tmap_map_get_layer (stage->map, index);
  Count count = { stage, tmap_stage_get_census (stage, index) };
  count.census->boxes = g_array_sized_new (FALSE, FALSE, sizeof (TmapBox), layer->objects->len);
  for (guint i = 0; i < layer->objects->len; i++)
    {
      const TmapObject *object = g_ptr_array_index (layer->objects, i);
      TmapBox box = object->visible ? tmap_object_get_box (stage, layer, object) : (TmapBox){ 0 };
      g_array_append_val (count.census->boxes, box);
      count.census->has_text |= object->visible && object->kind == TMAP_OBJECT_TEXT;
      if (object->kind == TMAP_OBJECT_TILE)
        add_run ((TmapCell){ 0 }, &object->tile, 1, &count);
    }
}

void
tmap_census_update (TmapStage *stage, guint index, TmapRect cells)
{
  const TmapLayer *layer = tmap_map_get_layer (stage->map, index);
  Count count = { stage, tmap_stage_get_census (stage, index) };
  TmapCensus *census = count.census;
  if (census->blocks == NULL || census->n_stored != tmap_cells_count_stored (layer->cells))
    {
      g_clear_pointer (&census->blocks, g_array_unref);
      census->blocks = tmap_cells_list_blocks (layer->cells);
      census->n_stored = tmap_cells_count_stored (layer->cells);
    }
  TmapPoint offset = layer->offset_px;
  census->irregular |=
      stage->map->grid.kind != TMAP_GRID_ORTHOGONAL || offset.x != floor (offset.x) || offset.y != floor (offset.y);
  tmap_census_foreach_run (stage, index, cells, add_run, &count);
}

static void
clear_census (gpointer data)
{
  TmapCensus *census = data;
  g_clear_pointer (&census->animated, g_hash_table_unref);
  g_clear_pointer (&census->blocks, g_array_unref);
  g_clear_pointer (&census->boxes, g_array_unref);
}

void
tmap_census_take (TmapStage *stage)
{
  if (stage->censuses != NULL)
    return;
  stage->censuses = g_array_new (FALSE, TRUE, sizeof (TmapCensus));
  g_array_set_clear_func (stage->censuses, clear_census);
  g_array_set_size (stage->censuses, stage->map->layers->len);
  for (guint i = 0; i < stage->map->layers->len; i++)
    {
      TmapLayerKind kind = tmap_map_get_layer (stage->map, i)->kind;
      if (kind == TMAP_LAYER_TILES)
        tmap_census_update (stage, i, stage->map->grid.cells);
      else if (kind == TMAP_LAYER_OBJECTS)
        add_objects (stage, i);
    }
}

gboolean
tmap_layer_is_shown (const TmapLayer *layer)
{
  return layer->visible && layer->opacity > 0;
}

TmapRect
tmap_census_find_cells (const TmapStage *stage, guint layer, TmapBox box)
{
  const TmapGrid *grid = &stage->map->grid;
  const TmapCensus *census = tmap_stage_get_census (stage, layer);
  TmapPoint offset = tmap_map_get_layer (stage->map, layer)->offset_px;
  TmapBox reach = census->reach;
  box = tmap_box_grow (tmap_box_move (box, (TmapPoint){ -offset.x, -offset.y }), 1);
  /* The anchors that can reach the box, and then the cells that lie above and to the right of those. */
  if (census->irregular)
    box = (TmapBox){ box.x - reach.x - reach.width, box.y - reach.y - reach.height - grid->tile_px.height,
                     box.width + reach.width + grid->tile_px.width, box.height + reach.height + grid->tile_px.height };
  return tmap_box_is_empty (reach) || tmap_box_is_empty (box) ? (TmapRect){ 0 } : tmap_grid_find_cells (grid, box);
}

TmapBox
tmap_census_get_box (const TmapStage *stage, guint layer, TmapRect cells)
{
  const TmapCensus *census = tmap_stage_get_census (stage, layer);
  TmapPoint offset = tmap_map_get_layer (stage->map, layer)->offset_px;
  TmapBox box = tmap_grid_get_box (&stage->map->grid, cells), reach = census->reach;
  if (!census->irregular)
    return tmap_box_move (box, offset);
  box = (TmapBox){ box.x + reach.x, box.y + reach.y, box.width + reach.width, box.height + reach.height };
  return tmap_box_grow (tmap_box_move (box, offset), 1);
}

/* The first block that reaches down to row @y. They all have one height. */
static guint
find_first_block (const GArray *blocks, int y)
{
  guint low = 0, high = blocks->len;
  while (low < high)
    {
      guint middle = low + (high - low) / 2;
      TmapRect block = g_array_index (blocks, TmapRect, middle);
      if (block.y + block.height <= y)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
tmap_census_foreach_run (const TmapStage *stage, guint layer, TmapRect cells, TmapRunFunc visit, gpointer data)
{
  const TmapCells *stored = tmap_map_get_layer (stage->map, layer)->cells;
  const GArray *blocks = tmap_stage_get_census (stage, layer)->blocks;
  for (guint i = find_first_block (blocks, cells.y); i < blocks->len; i++)
    {
      TmapRect block = g_array_index (blocks, TmapRect, i), part = tmap_rect_intersect (block, cells);
      if (block.y >= (gint64) cells.y + cells.height)
        return;
      for (int y = part.y; y < part.y + part.height; y++)
        if (!visit ((TmapCell){ part.x, y }, tmap_cells_get_run (stored, part.x, y, &part.width), part.width, data))
          return;
    }
}
