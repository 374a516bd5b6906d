#include "map/formats/tiled/world.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/json.h"
#include "map/formats/tiled/tiled.h"

#include <math.h>

#define DEFAULT_TILE_PX 16

typedef struct
{
  const TmapFile *file;
  const TmapReader *reader;
  TmapMap *map;
  TmapPoint low, high; /* the corners of all that is placed */
  gint64 n_cells;
} World;

/* The map at @location, for its size. NULL with no error if it is missing, or has not arrived. */
static TmapMap *
read_member (World *world, const char *location, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *name = tmap_location_dup_name (location);
  TmapFile file = { 0 };
  if (!tmap_reader_need (world->reader, world->map, location, &file, &failure))
    {
      if (failure->code == TMAP_ERROR_LIMIT)
        g_propagate_error (error, g_steal_pointer (&failure));
      else if (failure->code != TMAP_ERROR_PENDING)
        tmap_map_warn (world->map, "the map '%s' is missing: %s", name, failure->message);
      return NULL;
    }
  g_autoptr (GBytes) bytes = file.bytes;
  /* Its tilesets are fetched when it is drawn. */
  TmapMap *member = tmap_format_tiled.read (&file, &(TmapReader){ 0 }, error);
  if (member == NULL)
    g_prefix_error (error, "in %s: ", name);
  return member;
}

static void
place_member (World *world, const TmapMap *member, const char *location, TmapPoint position)
{
  g_autofree char *name = tmap_location_dup_name (location);
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_IMAGE, name);
  TmapPoint origin = tmap_grid_get_origin (&member->grid);
  TmapBox picture = tmap_grid_get_picture (&member->grid);
  layer->sheet = tmap_map_add_sheet (world->map, location);
  layer->offset_px = (TmapPoint){ round (position.x - origin.x), round (position.y - origin.y) };
  if (world->map->layers->len == 0)
    world->map->grid.tile_px = member->grid.tile_px;
  g_ptr_array_add (world->map->layers, layer);
  world->low = (TmapPoint){ fmin (world->low.x, layer->offset_px.x), fmin (world->low.y, layer->offset_px.y) };
  world->high = (TmapPoint){ fmax (world->high.x, layer->offset_px.x + picture.width),
                             fmax (world->high.y, layer->offset_px.y + picture.height) };
}

static gboolean
read_item (World *world, const TmapJson *item, gsize index, GError **error)
{
  const char *reference = tmap_json_to_text (tmap_json_get (item, "fileName"));
  TmapPoint position = { tmap_json_get_number (item, "x", 0), tmap_json_get_number (item, "y", 0) };
  if (reference == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "item %zu of \"maps\" has no fileName", index + 1);
  g_autofree char *location = tmap_reader_resolve (world->reader, world->file->location, reference, error);
  if (location == NULL)
    return FALSE;
  g_autoptr (GError) failure = NULL;
  g_autoptr (TmapMap) member = read_member (world, location, &failure);
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (member == NULL)
    return TRUE;
  place_member (world, member, location, position);
  world->n_cells += (gint64) tmap_layers_count_cells (member->layers);
  return world->n_cells <= TMAP_MAX_MAP_CELLS
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the world's maps together have more cells than the limit of %d",
                       TMAP_MAX_MAP_CELLS);
}

/* The grid is that of the first map, from the world's top-left corner. What is left of a cell is a margin. */
static gboolean
fit_grid (World *world, GError **error)
{
  TmapGrid *grid = &world->map->grid;
  double width = world->high.x - world->low.x, height = world->high.y - world->low.y;
  double columns = floor (width / grid->tile_px.width), rows = floor (height / grid->tile_px.height);
  if (!(fmax (width, height) <= TMAP_MAX_COORDINATE))
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the world reaches past the limit of %d px", TMAP_MAX_COORDINATE);
  grid->cells = (TmapRect){ 0, 0, (int) fmax (columns, 1), (int) fmax (rows, 1) };
  grid->pad_right_px = fmax (width - (double) grid->cells.width * grid->tile_px.width, 0);
  grid->pad_bottom_px = fmax (height - (double) grid->cells.height * grid->tile_px.height, 0);
  for (guint i = 0; i < world->map->layers->len; i++)
    {
      TmapPoint *offset_px = &tmap_map_get_layer (world->map, i)->offset_px;
      *offset_px = (TmapPoint){ offset_px->x - world->low.x, offset_px->y - world->low.y };
    }
  return TRUE;
}

static TmapMap *
read_world (const TmapFile *file, const TmapReader *reader, GError **error)
{
  static const TmapTraits traits = { .misfit = "a Tiled world" };
  static const char patterns[] = "the world finds maps by a pattern of file names, which is not read; list them under "
                                 "\"maps\", each with its fileName, x and y";
  g_autoptr (TmapJson) root =
      tmap_json_parse (g_bytes_get_data (file->bytes, NULL), g_bytes_get_size (file->bytes), error);
  if (root == NULL)
    return NULL;
  const TmapJson *list = tmap_json_get (root, "maps");
  gboolean has_patterns = tmap_json_count_items (tmap_json_get (root, "patterns")) > 0;
  if (tmap_json_count_items (list) == 0)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "%s", has_patterns ? patterns : "the world lists no maps");
  if (tmap_json_count_items (list) > TMAP_MAX_INNER_MAPS)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the world has more maps than the limit of %d",
                           TMAP_MAX_INNER_MAPS);

  g_autoptr (TmapMap) map = tmap_map_new ("tiled");
  map->traits = &traits;
  map->grid.tile_px = (TmapSize){ DEFAULT_TILE_PX, DEFAULT_TILE_PX };
  World world = { file, reader, map, { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
  for (gsize i = 0; i < tmap_json_count_items (list); i++)
    if (!read_item (&world, tmap_json_get_item (list, i), i, error))
      return NULL;
  if (map->layers->len == 0 && map->needs->len == 0)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "none of the world's maps was found: %s",
                           (const char *) g_ptr_array_index (map->warnings, 0));
  if (has_patterns)
    tmap_map_warn (map, "%s", patterns);
  return map->layers->len == 0 || fit_grid (&world, error) ? g_steal_pointer (&map) : NULL;
}

static gboolean
recognise_world (GBytes *bytes, const TmapReader *reader)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  const char *member = tmap_json_find_member (bytes, "maps")       ? "\"fileName\""
                       : tmap_json_find_member (bytes, "patterns") ? "\"regexp\""
                                                                   : NULL;
  return member != NULL
         && (g_strstr_len (text, (gssize) length, member) != NULL
             || g_strstr_len (text, (gssize) length, "\"world\"") != NULL);
}

const TmapFormat tmap_format_tiled_world = { .recognises = recognise_world, .read = read_world };
