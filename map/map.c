#include "map/map.h"

#include "base/limits.h"
#include "base/text.h"

/* A layer, an object or a tile, with what parsing it leaves behind and what drawing it needs. */
#define THING_BYTES 448
#define WARNING_CHARS 400

static void
free_sheet (gpointer sheet)
{
  tmap_sheet_free (sheet);
}

static void
free_tileset (gpointer tileset)
{
  tmap_tileset_free (tileset);
}

static void
free_layer (gpointer layer)
{
  tmap_layer_free (layer);
}

TmapMap *
tmap_map_new (const char *format)
{
  static const TmapTraits none = { 0 };
  TmapMap *map = g_atomic_rc_box_new0 (TmapMap);
  map->format = format;
  map->traits = &none;
  map->sheets = g_ptr_array_new_with_free_func (free_sheet);
  map->tilesets = g_ptr_array_new_with_free_func (free_tileset);
  map->layers = g_ptr_array_new_with_free_func (free_layer);
  map->needs = g_ptr_array_new_with_free_func (g_free);
  map->faults = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  map->warnings = g_ptr_array_new_with_free_func (g_free);
  return map;
}

TmapMap *
tmap_map_ref (TmapMap *map)
{
  return g_atomic_rc_box_acquire (map);
}

static void
clear_map (gpointer data)
{
  TmapMap *map = data;
  g_free (map->name);
  g_clear_pointer (&map->properties, g_ptr_array_unref);
  g_ptr_array_unref (map->sheets);
  g_ptr_array_unref (map->tilesets);
  g_ptr_array_unref (map->layers);
  g_free (map->defs_location);
  g_clear_pointer (&map->walls, g_array_unref);
  g_ptr_array_unref (map->needs);
  g_hash_table_unref (map->faults);
  g_ptr_array_unref (map->warnings);
  g_clear_pointer (&map->secrets, tmap_map_secrets_free);
  g_clear_pointer (&map->overlay, tmap_overlay_unref);
  if (map->notes_class != NULL)
    map->notes_class->free (map->notes);
}

void
tmap_map_unref (TmapMap *map)
{
  g_atomic_rc_box_release_full (map, clear_map);
}

TmapMap *
tmap_map_snapshot (TmapMap *map)
{
  TmapMap *copy = tmap_map_new (map->format);
  copy->name = g_strdup (map->name);
  copy->traits = map->traits;
  copy->grid = map->grid;
  copy->lacks_grid = map->lacks_grid;
  copy->walls = map->walls != NULL ? g_array_ref (map->walls) : NULL;
  copy->background = map->background;
  copy->marks_missing = map->marks_missing;
  copy->defs_location = g_strdup (map->defs_location);
  g_ptr_array_unref (copy->sheets);
  copy->sheets = g_ptr_array_ref (map->sheets);
  g_ptr_array_unref (copy->tilesets);
  copy->tilesets = g_ptr_array_ref (map->tilesets);
  for (guint i = 0; i < map->layers->len; i++)
    g_ptr_array_add (copy->layers, tmap_layer_copy (tmap_map_get_layer (map, i)));
  if (map->overlay != NULL)
    tmap_map_lay (copy, map->overlay->players != NULL ? map->overlay->players : map->overlay,
                  (TmapRect[TMAP_MAX_TAG_LAYERS]){ 0 });
  return copy;
}

gboolean
tmap_map_can_lay (const TmapMap *map, const TmapOverlay *overlay)
{
  gboolean fits = (map->overlay == NULL || map->overlay->ground->len > 0) && map->layers->len <= TMAP_MAX_TAG_LAYERS
                  && overlay->size.width == map->grid.cells.width && overlay->size.height == map->grid.cells.height;
  for (guint i = 0; i < map->layers->len; i++)
    fits = fits && tmap_map_get_layer (map, i)->kind == TMAP_LAYER_TILES
           && tmap_cells_get_array (tmap_map_get_layer (map, i)->cells) != NULL;
  return fits || overlay->ground->len == 0;
}

void
tmap_map_lay (TmapMap *map, TmapOverlay *overlay, TmapRect changed[TMAP_MAX_TAG_LAYERS])
{
  g_autoptr (TmapOverlay) before = map->overlay;
  map->overlay = tmap_overlay_ref (overlay);
  for (guint i = 0; overlay->ground->len > 0 && i < MAX (map->layers->len, overlay->ground->len); i++)
    {
      const TmapLayer *layer = i < overlay->ground->len ? overlay->ground->pdata[i] : NULL;
      if (i == map->layers->len)
        {
          g_ptr_array_add (map->layers, tmap_layer_copy (layer));
          changed[i] = map->grid.cells;
        }
      const guint32 *from = layer != NULL ? tmap_cells_get_array (layer->cells) : NULL;
      guint32 *ids = tmap_cells_get_array (tmap_map_get_layer (map, i)->cells);
      for (int cell = 0, width = overlay->size.width; cell < width * overlay->size.height; cell++)
        if (ids[cell] != (from != NULL ? from[cell] : 0))
          {
            ids[cell] = from != NULL ? from[cell] : 0;
            changed[i] = tmap_rect_union (changed[i], (TmapRect){ cell % width, cell / width, 1, 1 });
          }
    }
}

int
tmap_map_add_sheet (TmapMap *map, const char *location)
{
  TmapSheet *sheet = g_new0 (TmapSheet, 1);
  sheet->location = g_strdup (location);
  g_ptr_array_add (map->sheets, sheet);
  return (int) map->sheets->len - 1;
}

static guint64
count_tiles (const TmapMap *map, const TmapTileset *tileset)
{
  if (tileset->sheet != TMAP_NO_SHEET)
    {
      TmapSize size = tmap_tileset_measure (tileset, tmap_map_get_sheet (map, tileset->sheet)->size_px);
      return (guint64) size.width * size.height;
    }
  guint64 n_tiles = 0;
  GHashTableIter iter;
  gpointer number;
  g_hash_table_iter_init (&iter, tileset->tiles);
  while (g_hash_table_iter_next (&iter, &number, NULL))
    n_tiles = MAX (n_tiles, (guint64) GPOINTER_TO_UINT (number) + 1);
  return n_tiles;
}

void
tmap_map_set_sheet_size (TmapMap *map, guint index, TmapSize size_px)
{
  tmap_map_get_sheet (map, index)->size_px = size_px;
  for (guint i = 1; i < map->tilesets->len; i++)
    {
      const TmapTileset *previous = g_ptr_array_index (map->tilesets, i - 1);
      TmapTileset *tileset = g_ptr_array_index (map->tilesets, i);
      if (tileset->follows)
        tileset->first_id = (guint32) MIN (previous->first_id + count_tiles (map, previous), TMAP_ID_MASK);
    }
}

TmapTileset *
tmap_map_find_tileset (const TmapMap *map, guint32 id, guint32 *number)
{
  id &= TMAP_ID_MASK;
  guint n_at_or_below = 0;
  for (guint end = map->tilesets->len; id != 0 && n_at_or_below < end;)
    {
      guint middle = n_at_or_below + (end - n_at_or_below) / 2;
      if (((const TmapTileset *) g_ptr_array_index (map->tilesets, middle))->first_id <= id)
        n_at_or_below = middle + 1;
      else
        end = middle;
    }
  if (n_at_or_below == 0)
    return NULL;
  TmapTileset *tileset = g_ptr_array_index (map->tilesets, n_at_or_below - 1);
  *number = id - tileset->first_id;
  return tileset;
}

TmapTile *
tmap_map_find_tile (const TmapMap *map, guint32 id)
{
  guint32 number = 0;
  const TmapTileset *tileset = tmap_map_find_tileset (map, id, &number);
  return tileset != NULL ? tmap_tileset_get_tile (tileset, number) : NULL;
}

static gboolean
is_tile_from (const TmapMap *map, guint32 id, const TmapTileset *tileset, guint32 least)
{
  guint32 number = 0;
  return tmap_map_find_tileset (map, id, &number) == tileset && number >= least;
}

static gboolean
holds_tiles_from (const TmapMap *map, const TmapCells *cells, const TmapTileset *tileset, guint32 least)
{
  g_autoptr (GArray) blocks = tmap_cells_list_blocks (cells);
  for (guint i = 0; i < blocks->len; i++)
    {
      TmapRect block = g_array_index (blocks, TmapRect, i);
      for (int y = block.y; y < block.y + block.height; y++)
        for (int x = block.x; x < block.x + block.width; x++)
          if (is_tile_from (map, tmap_cells_get (cells, x, y), tileset, least))
            return TRUE;
    }
  return FALSE;
}

gboolean
tmap_map_uses_tiles_from (const TmapMap *map, const TmapTileset *tileset, guint32 least)
{
  for (guint i = 0; i < map->layers->len; i++)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      if (layer->cells != NULL && holds_tiles_from (map, layer->cells, tileset, least))
        return TRUE;
      for (guint j = 0; j < layer->objects->len; j++)
        if (is_tile_from (map, ((const TmapObject *) layer->objects->pdata[j])->tile, tileset, least))
          return TRUE;
    }
  return FALSE;
}

gsize
tmap_map_estimate_bytes (const TmapMap *map)
{
  gsize n_things = map->layers->len, n_bytes = 0;
  for (guint i = 0; i < map->tilesets->len; i++)
    n_things += g_hash_table_size (((const TmapTileset *) map->tilesets->pdata[i])->tiles);
  for (guint i = 0; i < map->layers->len; i++)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      n_things += layer->objects->len;
      n_bytes += layer->cells != NULL ? tmap_cells_count_stored (layer->cells) * sizeof (guint32) : 0;
      for (guint j = 0; j < layer->objects->len; j++)
        {
          const GArray *points = ((const TmapObject *) layer->objects->pdata[j])->points;
          n_bytes += points != NULL ? points->len * sizeof (TmapPoint) : 0;
        }
    }
  return n_bytes + n_things * THING_BYTES;
}

void
tmap_map_warn (TmapMap *map, const char *format, ...)
{
  if (map->warnings->len > TMAP_MAX_WARNINGS)
    return;
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *clean = tmap_text_clean (text, WARNING_CHARS);
  if (g_ptr_array_find_with_equal_func (map->warnings, clean, g_str_equal, NULL))
    return;
  if (map->warnings->len == TMAP_MAX_WARNINGS)
    g_ptr_array_add (map->warnings, g_strdup_printf ("only the first %d warnings are listed", TMAP_MAX_WARNINGS));
  else
    g_ptr_array_add (map->warnings, g_steal_pointer (&clean));
}

void
tmap_map_blame (TmapMap *map, const char *location)
{
  if (location != NULL && map->warnings->len > 0)
    g_hash_table_insert (map->faults, g_strdup (location), g_strdup (map->warnings->pdata[map->warnings->len - 1]));
}
