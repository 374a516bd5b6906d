#include "map/formats/growtopia/schematic.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/growtopia/palette.h"

#define SKY 0xffa8d8f0
#define WATER 0x592878ff
#define FIRE 0x80ff7800
#define HATCH 0xff808080
#define PAINT_STRENGTH 0x80000000
#define DROP_PX 8
#define N_TILE_LAYERS 3

/* A tile's number holds all that decides its look: the item, then the paint, then the figure. */
#define PAINT_SHIFT 16
#define FIGURE_SHIFT 19

typedef enum
{
  FIGURE_BLOCK,
  FIGURE_BACKGROUND,
  FIGURE_DOOR,
  FIGURE_SIGN,
  FIGURE_PADLOCK,
  FIGURE_TREE,
  FIGURE_DOTTED,
  FIGURE_OVERLAY, /* its "item" is a record's water and fire flags, or 0 for a lost tile */
} Figure;

typedef enum
{
  SHADE_FULL,
  SHADE_HALF,
  SHADE_QUARTER,
} Shade;

/* In eighths of a cell, so that edges stay sharp down to 8 px a cell. */
typedef struct
{
  TmapStrokeKind kind;
  double x, y, width, height;
  Shade shade;
} Part;

#define MAX_PARTS 5

static const Part figures[FIGURE_OVERLAY][MAX_PARTS] = {
  [FIGURE_BLOCK] = { { TMAP_STROKE_RECT, 0, 0, 8, 8, SHADE_FULL } },
  [FIGURE_BACKGROUND] = { { TMAP_STROKE_RECT, 0, 0, 8, 8, SHADE_HALF } },
  [FIGURE_DOOR] = { { TMAP_STROKE_RECT, 1, 0, 6, 8, SHADE_QUARTER },
                    { TMAP_STROKE_RECT, 1.5, 0.5, 5, 7, SHADE_FULL },
                    { TMAP_STROKE_RECT, 5, 4, 1, 1, SHADE_QUARTER } },
  [FIGURE_SIGN] = { { TMAP_STROKE_RECT, 3, 5, 2, 3, SHADE_FULL },
                    { TMAP_STROKE_RECT, 0.5, 1, 7, 4, SHADE_FULL },
                    { TMAP_STROKE_RECT, 1.5, 2, 5, 0.5, SHADE_HALF },
                    { TMAP_STROKE_RECT, 1.5, 3.25, 3, 0.5, SHADE_HALF } },
  [FIGURE_PADLOCK] = { { TMAP_STROKE_RECT, 2, 1, 1, 3, SHADE_FULL },
                       { TMAP_STROKE_RECT, 5, 1, 1, 3, SHADE_FULL },
                       { TMAP_STROKE_RECT, 2.5, 0.5, 3, 1, SHADE_FULL },
                       { TMAP_STROKE_RECT, 1, 3.5, 6, 4.5, SHADE_FULL },
                       { TMAP_STROKE_RECT, 3.5, 5, 1, 2, SHADE_QUARTER } },
  [FIGURE_TREE] = { { TMAP_STROKE_TRIANGLE, 0.5, 0, 7, 8, SHADE_FULL } },
  [FIGURE_DOTTED] = { { TMAP_STROKE_RECT, 0, 0, 8, 8, SHADE_FULL },
                      { TMAP_STROKE_ELLIPSE, 2.75, 2.75, 2.5, 2.5, SHADE_QUARTER } },
};

typedef struct
{
  TmapTileset *tileset;
  int sheet;
} Painter;

static Figure
choose_figure (const TmapWorldRecord *record)
{
  if ((record->flags & TMAP_RECORD_EXTRA) == 0)
    return FIGURE_BLOCK;
  switch (record->extra_type)
    {
    case TMAP_EXTRA_DOOR:
      return FIGURE_DOOR;
    case TMAP_EXTRA_SIGN:
    case TMAP_EXTRA_MAILBOX:
    case TMAP_EXTRA_BULLETIN:
      return FIGURE_SIGN;
    case TMAP_EXTRA_LOCK:
      return FIGURE_PADLOCK;
    case TMAP_EXTRA_TREE:
      return FIGURE_TREE;
    default:
      return FIGURE_DOTTED;
    }
}

static TmapColor
darken (TmapColor color, Shade shade)
{
  for (Shade i = SHADE_FULL; i < shade; i++)
    color = 0xff000000 | (color >> 1 & 0x7f7f7f);
  return color;
}

static void
add_stroke (TmapTile *tile, TmapStrokeKind kind, TmapBox box, TmapColor color)
{
  if (tile->strokes == NULL)
    tile->strokes = g_array_new (FALSE, FALSE, sizeof (TmapStroke));
  g_array_append_vals (tile->strokes, &(TmapStroke){ kind, box, color }, 1);
}

static void
draw_overlay (TmapTile *tile, guint flags)
{
  const TmapBox whole = { 0, 0, 1, 1 };
  if (flags == 0)
    add_stroke (tile, TMAP_STROKE_HATCH, whole, HATCH);
  if (flags & TMAP_RECORD_WATER)
    add_stroke (tile, TMAP_STROKE_RECT, whole, WATER);
  if (flags & TMAP_RECORD_FIRE)
    add_stroke (tile, TMAP_STROKE_RECT, whole, FIRE);
}

static void
draw_item (const Painter *painter, TmapTile *tile, Figure figure, guint item, guint paint)
{
  TmapColor color = tmap_palette_get_item (item).color;
  for (const Part *part = figures[figure]; part < figures[figure] + MAX_PARTS && part->width > 0; part++)
    add_stroke (tile, part->kind, (TmapBox){ part->x / 8, part->y / 8, part->width / 8, part->height / 8 },
                darken (color, part->shade));
  if (figure != FIGURE_BLOCK && figure != FIGURE_BACKGROUND)
    tile->small_color = color;
  if (paint != 0)
    tile->paint = PAINT_STRENGTH | (tmap_palette_get_paint (paint).color & 0xffffff);
  if (painter->sheet != TMAP_NO_SHEET)
    tile->pic = (TmapPic){ TMAP_PIC_NUMBER, painter->sheet, (int) item, 0 };
}

static guint32
get_id (const Painter *painter, Figure figure, guint item, guint paint)
{
  guint32 number = figure << FIGURE_SHIFT | paint << PAINT_SHIFT | item;
  TmapTile *tile = tmap_tileset_ensure_tile (painter->tileset, number);
  if (tile->strokes == NULL && figure == FIGURE_OVERLAY)
    draw_overlay (tile, item);
  else if (tile->strokes == NULL)
    draw_item (painter, tile, figure, item, paint);
  return painter->tileset->first_id + number;
}

static guint32 *
add_tile_layer (TmapMap *map, const char *name, TmapSize size)
{
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, name);
  layer->cells = tmap_cells_new (size);
  g_ptr_array_add (map->layers, layer);
  return tmap_cells_get_array (layer->cells);
}

static gboolean
add_tile_layers (const TmapWorld *world, const Painter *painter, TmapMap *map, GError **error)
{
  guint32 *background = add_tile_layer (map, "Background", world->size);
  guint32 *foreground = add_tile_layer (map, "Foreground", world->size);
  guint32 *overlay = add_tile_layer (map, "Water and fire", world->size);
  for (guint i = 0; i < world->records->len; i++)
    {
      const TmapWorldRecord *record = &g_array_index (world->records, TmapWorldRecord, i);
      guint paint = record->flags >> TMAP_RECORD_PAINT_SHIFT;
      guint elements = record->flags & (TMAP_RECORD_WATER | TMAP_RECORD_FIRE);
      if (record->bg != 0)
        background[i] = get_id (painter, FIGURE_BACKGROUND, record->bg, paint);
      if (record->fg != 0)
        foreground[i] = get_id (painter, choose_figure (record), record->fg, paint)
                        | (record->flags & TMAP_RECORD_FLIPPED ? TMAP_FLIP_X : 0);
      if (elements != 0)
        overlay[i] = get_id (painter, FIGURE_OVERLAY, elements, 0);
      if (g_hash_table_size (painter->tileset->tiles) > TMAP_MAX_DEFINITIONS)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "there are more different tiles than the limit of %d",
                          TMAP_MAX_DEFINITIONS);
    }
  for (int i = (int) world->records->len; world->has_lost_tiles && i < world->size.width * world->size.height; i++)
    background[i] = get_id (painter, FIGURE_OVERLAY, 0, 0);
  return TRUE;
}

static void
add_drop_layer (const TmapWorld *world, TmapMap *map)
{
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_OBJECTS, "Drops");
  for (guint i = 0; i < world->drops->len; i++)
    {
      const TmapDrop *drop = &g_array_index (world->drops, TmapDrop, i);
      TmapObject *dot = tmap_object_new (TMAP_OBJECT_DOT);
      dot->position = (TmapPoint){ drop->x_px, drop->y_px };
      dot->width = dot->height = DROP_PX;
      dot->color = tmap_palette_get_item (drop->item).color;
      g_ptr_array_add (layer->objects, dot);
    }
  g_ptr_array_add (map->layers, layer);
}

gboolean
tmap_schematic_build (const TmapWorld *world, const char *sheet, TmapMap *map, GError **error)
{
  if ((gint64) world->size.width * world->size.height * N_TILE_LAYERS > (gint64) TMAP_MAX_MAP_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "%d layers of %dx%d cells are more than the limit of %d", N_TILE_LAYERS,
                      world->size.width, world->size.height, TMAP_MAX_MAP_CELLS);
  Painter painter = { tmap_tileset_new (), TMAP_NO_SHEET };
  g_ptr_array_add (map->tilesets, painter.tileset);
  if (sheet != NULL)
    {
      painter.sheet = tmap_map_add_sheet (map, sheet);
      tmap_map_get_sheet (map, painter.sheet)->required = TRUE;
    }
  map->background = SKY;
  map->grid.cells = (TmapRect){ 0, 0, world->size.width, world->size.height };
  map->grid.tile_px = painter.tileset->tile_px = (TmapSize){ TMAP_WORLD_TILE_PX, TMAP_WORLD_TILE_PX };
  if (!add_tile_layers (world, &painter, map, error))
    return FALSE;
  if (world->drops->len > 0)
    add_drop_layer (world, map);
  return TRUE;
}
