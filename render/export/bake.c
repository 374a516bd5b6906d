#include "render/export/bake.h"

#include "base/error.h"
#include "base/limits.h"

#include <math.h>

/* A longer animation is cut here. */
#define MOST_FRAMES 256

/* Where and when a tile of the new sheet can be seen. */
typedef struct
{
  guint layer;
  TmapCell cell;
  gint64 time_ms;
} Sighting;

typedef struct
{
  TmapScene *scene;
  TmapMap *map;
  TmapTileset *tileset;   /* the new one */
  GArray *sightings;      /* by new tile number */
  GHashTable *stills;     /* a cell value and a variant, as GBytes, to a tile number */
  GHashTable *animations; /* TmapFrames, as GBytes, to a tile number */
  guint most_tiles;
} Baker;

/* The number of the tile that @key stands for in @table. A new one is drawn as @sighting shows it. */
static guint32
find_number (Baker *baker, GHashTable *table, GBytes *key, Sighting sighting, const TmapTile *tile)
{
  gpointer known = NULL;
  if (g_hash_table_lookup_extended (table, key, NULL, &known))
    return GPOINTER_TO_UINT (known);
  guint32 number = baker->sightings->len;
  g_array_append_val (baker->sightings, sighting);
  g_hash_table_insert (table, g_bytes_ref (key), GUINT_TO_POINTER (number));
  if (tile != NULL && tile->name != NULL)
    tmap_tileset_ensure_tile (baker->tileset, number)->name = g_strdup (tile->name);
  return number;
}

static guint32
bake_still (Baker *baker, Sighting sighting, guint32 value, const TmapTile *tile)
{
  guint64 look[2] = { value, 0 };
  if (tmap_tile_varies (tile))
    look[1] = tmap_chooser_get_variant (tmap_scene_get_chooser (baker->scene), sighting.layer, sighting.cell,
                                        value & TMAP_ID_MASK, sighting.time_ms);
  g_autoptr (GBytes) key = g_bytes_new (look, sizeof look);
  return find_number (baker, baker->stills, key, sighting, tile);
}

static GArray *
list_frames (Baker *baker, Sighting sighting, guint32 value, const TmapTile *tile)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (TmapFrame));
  gint64 period_ms = tmap_tile_get_period (tile);
  for (int step = 0; step < MOST_FRAMES && sighting.time_ms >= 0 && sighting.time_ms < period_ms; step++)
    {
      gint64 next_ms = tmap_tile_get_next_change (tile, sighting.time_ms);
      gint64 duration_ms = next_ms < 0 ? 0 : MIN (next_ms, period_ms) - sighting.time_ms;
      TmapFrame frame = { bake_still (baker, sighting, value, tile), MIN (duration_ms, G_MAXINT / MOST_FRAMES) };
      TmapFrame *last = frames->len > 0 ? &g_array_index (frames, TmapFrame, frames->len - 1) : NULL;
      if (last != NULL && last->number == frame.number)
        last->duration_ms = duration_ms > 0 ? last->duration_ms + frame.duration_ms : 0;
      else
        g_array_append_val (frames, frame);
      sighting.time_ms = next_ms;
    }
  return frames;
}

static guint32
bake_cell (Baker *baker, Sighting sighting, guint32 value)
{
  const TmapTile *tile = tmap_map_find_tile (baker->map, value);
  g_autoptr (GArray) frames = tmap_tile_varies (tile) ? list_frames (baker, sighting, value, tile) : NULL;
  if (frames == NULL || frames->len < 2)
    return bake_still (baker, sighting, value, tile);
  /* Tiled hangs an animation on a tile, and several may start with the same frame, so each gets a tile of its own. */
  g_autoptr (GBytes) key = g_bytes_new (frames->data, frames->len * sizeof (TmapFrame));
  guint32 number = find_number (baker, baker->animations, key, sighting, tile);
  TmapTile *baked = tmap_tileset_ensure_tile (baker->tileset, number);
  if (baked->frames == NULL)
    baked->frames = g_steal_pointer (&frames);
  return number;
}

static TmapLayer *
bake_layer (Baker *baker, guint index, GError **error)
{
  const TmapLayer *source = tmap_map_get_layer (baker->map, index);
  TmapRect cells = baker->map->grid.cells;
  g_autoptr (TmapLayer) layer = tmap_layer_new (TMAP_LAYER_TILES, source->name);
  layer->visible = source->visible;
  layer->opacity = source->opacity;
  layer->cells = tmap_cells_new ((TmapSize){ cells.width, cells.height });
  for (int y = 0; y < cells.height; y++)
    for (int x = 0; x < cells.width; x++)
      {
        guint32 value = tmap_cells_get (source->cells, x, y);
        if (value != 0)
          tmap_cells_set (layer->cells, x, y, 1 + bake_cell (baker, (Sighting){ index, { x, y }, 0 }, value));
        if (baker->sightings->len > baker->most_tiles)
          return tmap_fail_null (error, TMAP_ERROR_LIMIT,
                                 "the map's tiles need a sheet larger than the limit of %dM pixels",
                                 TMAP_MAX_IMAGE_PIXELS / TMAP_MEBI);
      }
  return g_steal_pointer (&layer);
}

static void
show_only (Baker *baker, guint index)
{
  for (guint i = 0; i < baker->map->layers->len; i++)
    {
      tmap_map_get_layer (baker->map, i)->visible = i == index;
      tmap_map_get_layer (baker->map, i)->opacity = 1;
    }
  baker->map->background = 0;
  tmap_scene_map_changed (baker->scene);
}

/* The sheet is about square, or as near as the limit on a side lets it be. */
static cairo_surface_t *
draw_sheet (Baker *baker)
{
  TmapSize tile_px = baker->map->grid.tile_px;
  int n_tiles = (int) MAX (baker->sightings->len, 1);
  int columns = (int) ceil (sqrt ((double) n_tiles * tile_px.height / tile_px.width));
  columns = MIN (columns, n_tiles);
  cairo_surface_t *sheet = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, columns * tile_px.width,
                                                       (n_tiles + columns - 1) / columns * tile_px.height);
  for (int i = 0; i < (int) baker->sightings->len && cairo_surface_status (sheet) == CAIRO_STATUS_SUCCESS; i++)
    {
      const Sighting *sighting = &g_array_index (baker->sightings, Sighting, i);
      if (i == 0 || sighting->layer != sighting[-1].layer)
        show_only (baker, sighting->layer);
      TmapRect slot = { i % columns * tile_px.width, i / columns * tile_px.height, tile_px.width, tile_px.height };
      TmapView view = { .scale = 1,
                        .x_px = (gint64) sighting->cell.x * tile_px.width - slot.x,
                        .y_px = (gint64) sighting->cell.y * tile_px.height - slot.y,
                        .time_ms = sighting->time_ms };
      tmap_scene_draw (baker->scene, &view, sheet, slot);
    }
  return sheet;
}

static gboolean
check_scene (TmapScene *scene, GError **error)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  gboolean is_plain = map->grid.kind == TMAP_GRID_ORTHOGONAL && map->grid.cells.x == 0 && map->grid.cells.y == 0;
  for (guint i = 0; i < map->layers->len; i++)
    is_plain &= tmap_map_get_layer (map, i)->kind == TMAP_LAYER_TILES;
  if (!is_plain)
    return tmap_fail (error, TMAP_ERROR_INVALID, "only a map of tile layers on a square grid can be exported to Tiled");
  for (guint i = 0; i < map->sheets->len; i++)
    if (tmap_scene_get_sheet (scene, i) == NULL)
      return tmap_fail (error, TMAP_ERROR_PENDING, "the map's tiles have not been loaded, so they cannot be exported");
  return TRUE;
}

static GHashTable *
make_table (void)
{
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
}

TmapMap *
tmap_bake_map (TmapScene *scene, cairo_surface_t **sheet, GError **error)
{
  if (!check_scene (scene, error))
    return NULL;
  g_autoptr (TmapScene) copy = tmap_scene_snapshot (scene);
  g_autoptr (GArray) sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));
  g_autoptr (GHashTable) stills = make_table ();
  g_autoptr (GHashTable) animations = make_table ();
  TmapMap *map = tmap_scene_get_map (copy);
  TmapSize tile_px = map->grid.tile_px;
  Baker baker = { copy,
                  map,
                  tmap_tileset_new (),
                  sightings,
                  stills,
                  animations,
                  .most_tiles = TMAP_MAX_IMAGE_PIXELS / tile_px.width / tile_px.height };

  g_autoptr (TmapMap) baked = tmap_map_new (map->format);
  baked->name = g_strdup (map->name);
  baked->grid = map->grid;
  baker.tileset->name = g_strdup (map->name);
  baker.tileset->tile_px = tile_px;
  baker.tileset->sheet = tmap_map_add_sheet (baked, NULL);
  g_ptr_array_add (baked->tilesets, baker.tileset);
  for (guint i = 0; i < map->layers->len; i++)
    {
      TmapLayer *layer = bake_layer (&baker, i, error);
      if (layer == NULL)
        return NULL;
      g_ptr_array_add (baked->layers, layer);
    }
  *sheet = draw_sheet (&baker);
  tmap_map_set_sheet_size (
      baked, 0, (TmapSize){ cairo_image_surface_get_width (*sheet), cairo_image_surface_get_height (*sheet) });
  return g_steal_pointer (&baked);
}
