#include "map/formats/tiled/world.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/json.h"
#include "map/formats/tiled/tiled.h"

#include <math.h>

#define DEFAULT_TILE_PX 16
/* Keeps a pattern from backtracking for long. */
#define MATCH_LIMIT "(*LIMIT_MATCH=10000)"

typedef struct
{
  const TmapFile *file;
  const TmapReader *reader;
  TmapMap *map;
  TmapPoint low, high; /* the corners of all that is placed */
  gint64 n_cells;
  double n_bytes; /* of the maps and their pictures */
  int n_members;
} World;

/* The map at @location, for its size. NULL with no error if it is missing, or has not arrived. Unless
 * it @is_listed, it may also be some other file, such as a map's picture, whose name matches a pattern too. */
static TmapMap *
read_member (World *world, const char *location, gboolean is_listed, GError **error)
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
  if (!is_listed && !tmap_format_tiled.recognises (bytes, world->reader))
    return NULL;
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
  world->n_cells += (gint64) tmap_layers_count_cells (member->layers);
  world->n_bytes += picture.width * picture.height * sizeof (guint32) + (double) tmap_map_estimate_bytes (member);
  world->low = (TmapPoint){ fmin (world->low.x, layer->offset_px.x), fmin (world->low.y, layer->offset_px.y) };
  world->high = (TmapPoint){ fmax (world->high.x, layer->offset_px.x + picture.width),
                             fmax (world->high.y, layer->offset_px.y + picture.height) };
}

/* The loader draws the maps in turn, and would find these only at the end. */
static gboolean
check_total (const World *world, GError **error)
{
  if (world->n_cells > TMAP_MAX_MAP_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the world's maps together have more cells than the limit of %d",
                      TMAP_MAX_MAP_CELLS);
  if (world->n_bytes > TMAP_MAX_LOADED_BYTES)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the world's maps together need more memory than the limit of %d MiB",
                      TMAP_MAX_LOADED_BYTES / TMAP_MEBI);
  return world->n_members <= TMAP_MAX_INNER_MAPS
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the world has more maps than the limit of %d", TMAP_MAX_INNER_MAPS);
}

static gboolean
add_member (World *world, const char *reference, TmapPoint position, gboolean is_listed, GError **error)
{
  g_autofree char *location = tmap_reader_resolve (world->reader, world->file->location, reference, error);
  if (location == NULL)
    return FALSE;
  g_autoptr (GError) failure = NULL;
  g_autoptr (TmapMap) member = read_member (world, location, is_listed, &failure);
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  world->n_members++;
  if (member != NULL)
    place_member (world, member, location, position);
  return check_total (world, error);
}

static gboolean
read_list (World *world, const TmapJson *list, GError **error)
{
  for (gsize i = 0; i < tmap_json_count_items (list); i++)
    {
      const TmapJson *item = tmap_json_get_item (list, i);
      const char *reference = tmap_json_get_text (item, "fileName", NULL);
      TmapPoint position = { tmap_json_get_number (item, "x", 0), tmap_json_get_number (item, "y", 0) };
      if (reference == NULL)
        return tmap_fail (error, TMAP_ERROR_INVALID, "item %zu of \"maps\" has no fileName", i + 1);
      if (!add_member (world, reference, position, TRUE, error))
        return FALSE;
    }
  return TRUE;
}

static double
find_coordinate (const TmapJson *pattern, const GMatchInfo *match, int group, const char *factor, const char *offset)
{
  g_autofree char *digits = g_match_info_fetch (match, group);
  double number = digits != NULL ? (double) g_ascii_strtoll (digits, NULL, 10) : 0;
  return number * tmap_json_get_number (pattern, factor, 1) + tmap_json_get_number (pattern, offset, 0);
}

/* The two groups of its expression take a column and a row from each of the @names that it matches. */
static gboolean
read_pattern (World *world, const TmapJson *pattern, GStrv names, GError **error)
{
  g_autofree char *bounded = g_strconcat (MATCH_LIMIT, tmap_json_get_text (pattern, "regexp", ""), NULL);
  g_autoptr (GRegex) regex = g_regex_new (bounded, G_REGEX_RAW, 0, NULL);
  if (regex == NULL || g_regex_get_capture_count (regex) != 2)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "a pattern's regexp is not a regular expression with two groups, for x and y");
  for (; *names != NULL; names++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      if (!g_regex_match (regex, *names, 0, &match))
        continue;
      g_autofree char *reference = g_strconcat ("./", *names, NULL);
      TmapPoint position = { find_coordinate (pattern, match, 1, "multiplierX", "offsetX"),
                             find_coordinate (pattern, match, 2, "multiplierY", "offsetY") };
      if (!add_member (world, reference, position, FALSE, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_patterns (World *world, const TmapJson *patterns, GError **error)
{
  gsize n_patterns = tmap_json_count_items (patterns);
  if (n_patterns > TMAP_MAX_INNER_MAPS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the world has more patterns than the limit of %d", TMAP_MAX_INNER_MAPS);
  if (n_patterns == 0)
    return TRUE;
  g_auto (GStrv) names = world->reader->list_beside != NULL ? world->reader->list_beside (world->file->location) : NULL;
  if (names == NULL)
    tmap_map_warn (world->map, "the world finds maps by a pattern of file names, and only a folder on disk can be "
                               "searched; list them under \"maps\", each with its fileName, x and y");
  for (gsize i = 0; names != NULL && i < n_patterns; i++)
    if (!read_pattern (world, tmap_json_get_item (patterns, i), names, error))
      return FALSE;
  return TRUE;
}

static gboolean
check_found (const TmapMap *map, gboolean has_patterns, GError **error)
{
  if (map->layers->len > 0 || map->needs->len > 0)
    return TRUE;
  return tmap_fail (error, TMAP_ERROR_INVALID, "none of the world's maps was found: %s",
                    map->warnings->len > 0 ? (const char *) g_ptr_array_index (map->warnings, 0)
                    : has_patterns         ? "no file beside it matches its patterns"
                                           : "it lists no maps");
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
  g_autoptr (TmapJson) root =
      tmap_json_parse (g_bytes_get_data (file->bytes, NULL), g_bytes_get_size (file->bytes), error);
  if (root == NULL)
    return NULL;
  g_autoptr (TmapMap) map = tmap_map_new ("tiled");
  map->traits = &traits;
  map->grid.tile_px = (TmapSize){ DEFAULT_TILE_PX, DEFAULT_TILE_PX };
  World world = { file, reader, map, { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
  const TmapJson *patterns = tmap_json_get (root, "patterns");
  if (!read_list (&world, tmap_json_get (root, "maps"), error) || !read_patterns (&world, patterns, error)
      || !check_found (map, tmap_json_count_items (patterns) > 0, error))
    return NULL;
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
