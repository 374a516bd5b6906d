#include "map/formats/tag-secrets.h"

#include <string.h>

void
tmap_tag_restore_secrets (TmapTag *tag, const TmapMap *map)
{
  for (guint i = 0; map->secrets != NULL && i < map->secrets->tiles->len; i++)
    {
      const TmapSecretTile *tile = &g_array_index (map->secrets->tiles, TmapSecretTile, i);
      if (tile->layer >= tag->n_layers)
        {
          gsize n_before = tmap_tag_count_cells (tag);
          tag->n_layers = tile->layer + 1;
          tag->cells = g_renew (guint16, tag->cells, tmap_tag_count_cells (tag));
          memset (tag->cells + n_before, 0, (tmap_tag_count_cells (tag) - n_before) * sizeof *tag->cells);
        }
      tmap_tag_get_layer (tag, tile->layer)[tile->cell.y * tag->size.width + tile->cell.x] = tile->value;
    }
}
