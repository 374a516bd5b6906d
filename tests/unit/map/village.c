#include "tests/unit/map/village.h"

static const TmapSize size = { 4, 3 };

static TmapTileset *
new_tileset (void)
{
  TmapTileset *tileset = tmap_tileset_new ();
  tileset->name = g_strdup ("village");
  tileset->first_id = VILLAGE_GRASS;
  tmap_tileset_ensure_tile (tileset, 0)->name = g_strdup ("grass");
  TmapTile *water = tmap_tileset_ensure_tile (tileset, 1);
  water->name = g_strdup ("water");
  tmap_facts_add (&water->properties, "depth", "shallow");
  TmapTile *sign = tmap_tileset_ensure_tile (tileset, 2);
  sign->name = g_strdup ("signpost");
  sign->sign = g_strdup ("To the CAFÉ");
  sign->density = TRUE;
  return tileset;
}

static TmapCells *
add_tile_layer (TmapMap *map, const char *name)
{
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, name);
  g_ptr_array_add (map->layers, layer);
  return layer->cells = tmap_cells_new (size);
}

TmapMap *
tmap_village_new (void)
{
  TmapMap *map = tmap_map_new ("tiled");
  map->grid = (TmapGrid){ .cells = { 0, 0, size.width, size.height }, .tile_px = { 16, 16 } };
  g_ptr_array_add (map->tilesets, new_tileset ());

  TmapCells *ground = add_tile_layer (map, "ground"), *things = add_tile_layer (map, "things");
  for (int y = 0; y < size.height; y++)
    for (int x = 0; x < size.width; x++)
      tmap_cells_set (ground, x, y, x == 3 && y != 1 ? VILLAGE_WATER : VILLAGE_GRASS);
  tmap_cells_set (things, 1, 1, VILLAGE_SIGN | TMAP_FLIP_X);
  tmap_cells_set (things, 3, 0, VILLAGE_WATER);

  TmapObject *chest = tmap_object_new (TMAP_OBJECT_RECTANGLE);
  chest->name = g_strdup ("Old chest");
  chest->position = (TmapPoint){ 40, 40 };
  tmap_facts_add (&chest->properties, "holds", "gold");
  TmapLayer *loot = tmap_layer_new (TMAP_LAYER_OBJECTS, "loot");
  g_ptr_array_add (loot->objects, chest);
  g_ptr_array_add (map->layers, loot);
  return map;
}

static void
describe_cell (gconstpointer notes, TmapCell cell, gboolean with_ids, GPtrArray **facts)
{
  if (cell.x != 0 || cell.y != 0)
    return;
  tmap_facts_add (facts, "lock", "small");
  if (with_ids)
    tmap_facts_add (facts, "owner", "4711");
}

static gboolean
matches (gconstpointer notes, TmapCell cell, const char *query)
{
  return cell.x == 0 && cell.y == 0 && (g_str_equal (query, "lock") || g_str_equal (query, "202"));
}

void
tmap_village_add_notes (TmapMap *map)
{
  static const TmapNotesClass notes_class = { .describe_cell = describe_cell, .matches = matches, .free = g_free };
  map->notes_class = &notes_class;
}
