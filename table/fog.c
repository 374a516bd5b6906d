/* The data is a run of planes, each with a byte for every cell of the area: first 1 for the cells that are meant, and
 * then, in a reveal, the low and the high bytes of each layer. */
#include "table/fog.h"

#include "base/error.h"
#include "table/pack.h"

#include <string.h>

#define MOST_PLANES (1 + 2 * TMAP_MAX_TAG_LAYERS)

void
tmap_fog_pack (TmapUpdate *update, const TmapTag *map, const guint32 *indexes, guint n_cells)
{
  int width = tmap_fog_get_size (map).width, n_planes = 1;
  TmapRect area = { 0 };
  for (guint i = 0; i < n_cells; i++)
    area = tmap_rect_union (area, (TmapRect){ (int) indexes[i] % width, (int) indexes[i] / width, 1, 1 });
  gsize plane_size = (gsize) area.width * area.height;
  int n_layers = update->kind == TMAP_UPDATE_REVEAL ? map->n_layers : 0;
  g_autofree guint8 *planes = g_malloc0 (plane_size * (1 + 2 * n_layers));
  for (guint i = 0; i < n_cells; i++)
    {
      gsize at = (indexes[i] / width - area.y) * area.width + indexes[i] % width - area.x;
      planes[at] = 1;
      for (int plane = 1; plane <= 2 * n_layers; plane++)
        {
          guint8 byte = tmap_tag_get_layer (map, (plane - 1) / 2)[indexes[i]] >> (plane % 2 == 0 ? 8 : 0);
          planes[plane * plane_size + at] = byte;
          /* Planes that are empty here are left off the end, or their number would tell of covered cells. */
          n_planes = byte != 0 ? MAX (n_planes, plane + 1) : n_planes;
        }
    }
  update->area = area;
  g_free (update->data);
  update->data =
      update->kind == TMAP_UPDATE_HIDE && n_cells == plane_size ? NULL : tmap_pack (planes, plane_size * n_planes);
}

gboolean
tmap_fog_apply (TmapTable *table, const TmapUpdate *update, GError **error)
{
  TmapTag *tag = table->tag;
  TmapRect area = update->area;
  if (!tmap_area_check (area, tmap_table_get_fog_bounds (table), error))
    return FALSE;
  gsize plane_size = (gsize) area.width * area.height, size = plane_size;
  g_autofree guint8 *planes = update->data != NULL ? tmap_unpack (update->data, plane_size * MOST_PLANES, &size, error)
                                                   : memset (g_malloc (size), 1, size);
  if (planes == NULL)
    return FALSE;
  if (size == 0 || size % plane_size != 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the line holds %zu bytes; expected a multiple of its %zu cells", size,
                      plane_size);

  tmap_table_ensure_fog (table);
  if (tag->src == NULL)
    tmap_tag_grow_layers (tag, (int) (size / plane_size / 2));
  for (gsize at = 0; at < plane_size; at++)
    {
      gsize index =
          tmap_table_get_index (table, (TmapCell){ area.x + (int) at % area.width, area.y + (int) at / area.width });
      if (planes[at] == 0)
        continue;
      table->covered[index] = update->kind == TMAP_UPDATE_HIDE;
      for (int layer = 0; layer < tag->n_layers; layer++)
        {
          gsize low = (1 + 2 * layer) * plane_size + at, high = low + plane_size;
          tmap_tag_get_layer (tag, layer)[index] =
              (low < size ? planes[low] : 0) | (high < size ? planes[high] : 0) << 8;
        }
    }
  tmap_table_erase_covered (table);
  return TRUE;
}
