/* tilemap info */
#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/json.h"
#include "map/formats/tiled/jest.h"
#include "viewer/cli/input.h"

#include <stdio.h>

#define VALUE_CHARS 400

static gboolean as_json, with_cells, with_ids;
static char *check;

static const GOptionEntry entries[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL },
  { "cells", 0, 0, G_OPTION_ARG_NONE, &with_cells, "With --json, add the cells", NULL },
  { "user-ids", 0, 0, G_OPTION_ARG_NONE, &with_ids, "Show the user ids in a Growtopia world's summary", NULL },
  { "check", 0, 0, G_OPTION_ARG_FILENAME, &check, "List where a level misses Jest's requirements", "jest" },
  G_OPTION_ENTRY_NULL,
};

/* The files that the map names, but for those that are built in. */
static GPtrArray *
list_needs (const TmapLoad *load, const TmapMap *map)
{
  g_autoptr (GHashTable) left_out = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < map->sheets->len; i++)
    for (GStrv other = tmap_map_get_sheet (map, i)->fallbacks; other != NULL && *other != NULL; other++)
      g_hash_table_add (left_out, *other);
  for (guint i = 0; i < map->sheets->len; i++)
    if (tmap_map_get_sheet (map, i)->location != NULL)
      g_hash_table_remove (left_out, tmap_map_get_sheet (map, i)->location);

  GPtrArray *needs = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) files = tmap_load_list_files (load);
  for (GStrv file = files; *file != NULL; file++)
    if (!g_hash_table_contains (left_out, *file))
      g_ptr_array_add (needs, tmap_text_clean (*file, 0));
  return needs;
}

static json_t *
pack_strings (const GPtrArray *strings)
{
  json_t *array = json_array ();
  for (guint i = 0; i < strings->len; i++)
    json_array_append_new (array, json_string (g_ptr_array_index (strings, i)));
  return array;
}

/* A tag's cells are its tile numbers. Other formats' are the ids that their files hold. */
static void
print_layer (const TmapMap *map, const TmapLayer *layer)
{
  gboolean has_numbers = map->traits->has_tag_cells;
  TmapRect range = map->grid.cells;
  const char *separator = "";
  putchar ('[');
  for (int y = range.y; y < range.y + range.height; y++)
    for (int x = range.x; x < range.x + range.width; x++, separator = ",")
      {
        guint32 value = tmap_cells_get (layer->cells, x, y);
        printf ("%s%u", separator, has_numbers && value > 0 ? value - 1 : value);
      }
  putchar (']');
}

static void
print_cells (const TmapMap *map)
{
  if (map->notes_class != NULL && map->notes_class->dump_cells != NULL)
    {
      g_autofree char *cells = map->notes_class->dump_cells (map->notes);
      fputs (cells, stdout);
      return;
    }
  const char *separator = "";
  putchar ('[');
  for (guint i = 0; i < map->layers->len; i++)
    if (tmap_map_get_layer (map, i)->kind == TMAP_LAYER_TILES)
      {
        fputs (separator, stdout);
        print_layer (map, tmap_map_get_layer (map, i));
        separator = ",";
      }
  putchar (']');
}

static void
print_json (const TmapMap *map, const GPtrArray *needs, const GPtrArray *problems)
{
  g_autofree char *name = tmap_text_clean (map->name, 0);
  g_autoptr (json_t) object = json_pack (
      "{ss ss si si si si si so so so*}", "format", map->format, "name", name, "width", map->grid.cells.width, "height",
      map->grid.cells.height, "tile_width", map->grid.tile_px.width, "tile_height", map->grid.tile_px.height, "layers",
      (int) map->layers->len, "needs", pack_strings (needs), "warnings", pack_strings (map->warnings), "problems",
      problems != NULL ? pack_strings (problems) : NULL);
  /* The cells are printed directly: as JSON values, those of a large map would take gigabytes. */
  putchar ('{');
  json_dumpf (object, stdout, JSON_EMBED);
  if (with_cells)
    {
      fputs (", \"cells\": ", stdout);
      print_cells (map);
    }
  puts ("}");
}

static void
print_fact (const char *name, const char *value)
{
  g_autofree char *clean_name = tmap_text_clean (name, VALUE_CHARS);
  g_autofree char *label = g_strconcat (clean_name, ":", NULL);
  g_autofree char *clean_value = tmap_text_clean (value, VALUE_CHARS);
  label[0] = g_ascii_toupper (label[0]);
  printf ("%-9s %s\n", label, clean_value);
}

static void
print_summary (const TmapMap *map, const GPtrArray *needs)
{
  g_autoptr (GPtrArray) facts = NULL;
  tmap_facts_add (&facts, "Name", "%s", map->name);
  tmap_facts_add (&facts, "Format", "%s", map->format);
  if (!tmap_rect_is_empty (map->grid.cells) && !map->lacks_grid)
    tmap_facts_add (&facts, "Size", "%dx%d cells of %dx%d px", map->grid.cells.width, map->grid.cells.height,
                    map->grid.tile_px.width, map->grid.tile_px.height);
  tmap_facts_add (&facts, "Layers", "%u", map->layers->len);
  if (map->sheets->len > 0 && tmap_location_is_builtin (tmap_map_get_sheet (map, 0)->location))
    tmap_facts_add (&facts, "Tiles", "%s", tmap_map_get_sheet (map, 0)->location);
  for (guint i = 0; i < needs->len; i++)
    tmap_facts_add (&facts, "Needs", "%s", (const char *) g_ptr_array_index (needs, i));
  if (map->notes_class != NULL && map->notes_class->describe_map != NULL)
    map->notes_class->describe_map (map->notes, with_ids, &facts);
  for (guint i = 0; i < facts->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (facts, i);
      print_fact (fact->name, fact->value);
    }
}

static void
print_problems (const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    {
      g_autofree char *clean = tmap_text_clean (g_ptr_array_index (problems, i), VALUE_CHARS);
      puts (clean);
    }
  if (problems->len == 0)
    puts ("The level meets Jest's requirements.");
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  if (with_cells && !as_json)
    return tmap_fail (error, TMAP_ERROR_USAGE, "--cells needs --json");
  if (check != NULL && g_ascii_strcasecmp (check, "jest") != 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "--check is '%s'; expected jest", check);
  g_autoptr (TmapSource) source = tmap_input_fetch (operand, options, error);
  g_autoptr (GPtrArray) problems = NULL;
  if (source == NULL
      || (check != NULL
          && (problems = tmap_jest_check (&(TmapFile){ source->bytes, source->location }, error)) == NULL))
    return FALSE;
  g_autoptr (TmapLoad) load = tmap_input_load_offline (source, operand, error);
  /* What a level lacks may be the very reason why it cannot be read. */
  if (load == NULL && problems != NULL && problems->len > 0)
    print_problems (problems);
  if (load == NULL)
    return FALSE;

  const TmapMap *map = tmap_scene_get_map (tmap_load_get_scene (load));
  if (!tmap_input_warn (map, 0, options, error))
    return FALSE;
  if (with_cells && (gint64) map->grid.cells.width * map->grid.cells.height > TMAP_MAX_MAP_CELLS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the map spans more than the %dM cells that --cells can list",
                      TMAP_MAX_MAP_CELLS / TMAP_MEBI);
  g_autoptr (GPtrArray) needs = list_needs (load, map);
  if (as_json)
    print_json (map, needs, problems);
  else if (problems != NULL)
    print_problems (problems);
  else
    print_summary (map, needs);
  return problems == NULL || problems->len == 0;
}

const TmapCliCommand tmap_cli_info = {
  .name = "info",
  .usage = "INPUT",
  .summary = "Describe the map, downloading nothing that it names",
  .min_operands = 1,
  .max_operands = 1,
  .takes_map = TRUE,
  .entries = entries,
  .run = run,
};
