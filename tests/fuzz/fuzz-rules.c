#include "map/formats/defs.h"
#include "tests/fuzz/use-choices.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (TmapMap) map = tmap_map_new ("tag");
  map->grid.cells = (TmapRect){ 0, 0, 4, 4 };
  TmapTileset *tileset = tmap_tileset_new ();
  tileset->sheet = tmap_map_add_sheet (map, "/maps/sheet.png");
  g_ptr_array_add (map->tilesets, tileset);
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, "Ground");
  layer->cells = tmap_cells_new ((TmapSize){ 4, 4 });
  for (int i = 0; i < 16; i++)
    tmap_cells_get_array (layer->cells)[i] = 1 + i / 5;
  g_ptr_array_add (map->layers, layer);

  /* Twice, because a tag's definitions may go on top of those of a built-in set. */
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  for (int i = 0; i < 2; i++)
    tmap_defs_read (&(TmapFile){ bytes, "/maps/defs.json" }, &(TmapReader){ 0 }, map, tileset, NULL);
  tmap_fuzz_use_choices (map);
  return 0;
}
