/* tilemap tiles */
#include "base/location.h"
#include "map/builtin.h"
#include "map/formats/tag-map.h"
#include "viewer/cli/input.h"
#include "viewer/cli/show.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A strip of tiles is drawn one pixel to half a character, which fills 80 columns. */
#define STRIP_TILES 5
#define STRIP_COLUMNS (STRIP_TILES * TMAP_BUILTIN_TILE_PX)

static gboolean as_list;

static const GOptionEntry entries[] = {
  { "list", 0, 0, G_OPTION_ARG_NONE, &as_list, "List the tiles without pictures, as when the output is no terminal",
    NULL },
  G_OPTION_ENTRY_NULL,
};

/* The set's tiles are those of any map that uses it. */
static TmapMap *
read_set (const char *name, GError **error)
{
  g_autofree char *location =
      tmap_location_is_builtin (name) ? g_strdup (name) : g_strconcat (TMAP_BUILTIN_PREFIX, name, NULL);
  TmapSize tile_px = { TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX };
  g_autoptr (TmapTag) tag = tmap_tag_new (NULL, location, tile_px, (TmapSize){ 1, 1 }, 1);
  return tmap_tag_to_map (tag, NULL, &(TmapReader){ 0 }, error);
}

static guint
count_tiles (const TmapMap *map)
{
  return g_hash_table_size (((const TmapTileset *) g_ptr_array_index (map->tilesets, 0))->tiles);
}

static const TmapTile *
get_tile (const TmapMap *map, guint number)
{
  return tmap_tileset_ensure_tile (g_ptr_array_index (map->tilesets, 0), number);
}

static char *
dup_legend (const TmapTile *tile)
{
  GString *legend = g_string_new (NULL);
  for (const char *c = tile->legend; c != NULL && *c != '\0'; c++)
    g_string_append_printf (legend, *c == ' ' ? "%s(space)" : "%s%c", legend->len > 0 ? " " : "", *c);
  return g_string_free (legend, FALSE);
}

static gboolean
list_sets (GError **error)
{
  g_auto (GStrv) names = tmap_builtin_list ();
  for (GStrv name = names; *name != NULL; name++)
    {
      g_autoptr (TmapMap) map = read_set (*name, error);
      if (map == NULL)
        return FALSE;
      printf (TMAP_BUILTIN_PREFIX "%-8s %u tiles:", *name, count_tiles (map));
      for (guint number = 0; number < STRIP_TILES; number++)
        printf (" %s,", get_tile (map, number)->name);
      puts (" ...");
    }
  puts ("\n`tilemap tiles NAME` shows a set's numbers, names and sketch characters.");
  return TRUE;
}

static void
list_tiles (const TmapMap *map)
{
  puts ("Number  Hex  Name                  In a sketch  Notes");
  for (guint number = 0; number < count_tiles (map); number++)
    {
      const TmapTile *tile = get_tile (map, number);
      g_autofree char *legend = dup_legend (tile);
      g_autofree char *row =
          g_strdup_printf ("%6u  %3x  %-21s %-12s %s%s%s%s", number, number, tile->name, legend,
                           tile->is_object ? "upper-layer " : "", tile->autotile_layout != 0 ? "joins " : "",
                           tmap_tile_get_period (tile) != 0 ? "moves " : "", tile->density ? "blocks" : "");
      puts (g_strchomp (row));
    }
}

/* A plain map of tiles from the set's sheet, where each has its stand-alone look. */
static TmapScene *
make_strip (TmapScene *set, guint first, guint n_tiles)
{
  const TmapMap *whole = tmap_scene_get_map (set);
  g_autoptr (TmapMap) map = tmap_map_new (whole->format);
  map->grid = whole->grid;
  map->grid.cells.width = STRIP_TILES;
  TmapTileset *tileset = tmap_tileset_new ();
  tileset->sheet = tmap_map_add_sheet (map, NULL);
  tileset->tile_px = whole->grid.tile_px;
  g_ptr_array_add (map->tilesets, tileset);
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, "");
  layer->cells = tmap_cells_new ((TmapSize){ STRIP_TILES, 1 });
  for (guint i = 0; i < n_tiles; i++)
    tmap_cells_set (layer->cells, (int) i, 0, tileset->first_id + first + i);
  g_ptr_array_add (map->layers, layer);
  TmapScene *strip = tmap_scene_new (map);
  tmap_scene_set_sheet (strip, 0, tmap_scene_get_sheet (set, 0));
  return strip;
}

static gboolean
show_tiles (const TmapMap *map, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_from_map (map, error);
  g_autofree char *text = tag != NULL ? tmap_tag_write (tag, NULL, error) : NULL;
  if (text == NULL)
    return FALSE;
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TmapLoad) load = tmap_load_new (&(TmapSource){ .bytes = bytes }, NULL, NULL);
  if (!tmap_input_finish (load, NULL, error))
    return FALSE;

  /* Symbols, because only they are sure to line up with the text beneath. */
  TmapTerminalOptions terminal = { TMAP_TERMINAL_SYMBOLS, .room = { STRIP_COLUMNS, TMAP_BUILTIN_TILE_PX / 2 } };
  for (guint first = 0; first < count_tiles (map); first += STRIP_TILES)
    {
      guint n_tiles = MIN (STRIP_TILES, count_tiles (map) - first);
      g_autoptr (TmapScene) strip = make_strip (tmap_load_get_scene (load), first, n_tiles);
      if (!tmap_show_scene (strip, &terminal, error))
        return FALSE;
      for (guint number = first; number < first + n_tiles; number++)
        printf ("%-*.*s", TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX - 1, get_tile (map, number)->name);
      putchar ('\n');
      for (guint number = first; number < first + n_tiles; number++)
        {
          g_autofree char *legend = dup_legend (get_tile (map, number));
          printf ("%-3u%-*s", number, TMAP_BUILTIN_TILE_PX - 3, legend);
        }
      puts ("\n");
    }
  puts ("After each number: the characters that stand for the tile in a sketch.");
  return TRUE;
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  if (operand == NULL)
    return list_sets (error);
  g_autoptr (TmapMap) map = read_set (operand, error);
  if (map == NULL)
    return FALSE;
  if (!as_list && isatty (STDOUT_FILENO))
    return show_tiles (map, error);
  list_tiles (map);
  return TRUE;
}

const TmapCliCommand tmap_cli_tiles = {
  .name = "tiles",
  .usage = "[NAME]",
  .summary = "List the built-in tilesets, or show one",
  .max_operands = 1,
  .entries = entries,
  .run = run,
};
