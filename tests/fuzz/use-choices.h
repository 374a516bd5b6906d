/* Chooses sprites and walks in a corner of a map, as a window would. */
#pragma once

#include "map/choice.h"
#include "map/walk.h"

static inline void
tmap_fuzz_use_choices (const TmapMap *map)
{
  g_autoptr (TmapChooser) chooser = tmap_chooser_new (map);
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();
  for (guint layer = 0; layer < map->layers->len; layer++)
    for (int i = 0; i < 16; i++)
      {
        TmapCell cell = { i % 4, i / 4 };
        guint32 id = tmap_cells_get (tmap_map_get_layer (map, layer)->cells, cell.x, cell.y);
        tmap_chooser_get_look (chooser, id, tmap_chooser_get_variant (chooser, layer, cell, id, 12345));
        tmap_tile_get_next_change (tmap_map_find_tile (map, id), 12345);
        tmap_tile_get_period (tmap_map_find_tile (map, id));
        g_free (tmap_chooser_explain (chooser, layer, cell));
        tmap_walk_step (map, &cell, i % TMAP_N_DIRECTIONS, messages);
      }
}
