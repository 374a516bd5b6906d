#include "map/formats/tag-secrets.h"

void
tmap_tag_restore_secrets (TmapTag *tag, const TmapMap *map)
{
  for (guint i = 0; map->secrets != NULL && i < map->secrets->tiles->len; i++)
    {
      const TmapSecretTile *tile = &g_array_index (map->secrets->tiles, TmapSecretTile, i);
      tmap_tag_grow_layers (tag, tile->layer + 1);
      tmap_tag_get_layer (tag, tile->layer)[tile->cell.y * tag->size.width + tile->cell.x] = tile->value;
    }
}
