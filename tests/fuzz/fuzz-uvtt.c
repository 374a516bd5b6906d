#include "map/formats/uvtt.h"
#include "map/wall.h"

#include <math.h>

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  const TmapReader reader = { 0 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  if (!tmap_format_uvtt.recognises (bytes, &reader))
    return 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapMap) map = tmap_format_uvtt.read (&(TmapFile){ bytes, NULL }, &reader, &error);
  g_assert ((map == NULL) == (error != NULL));
  for (guint i = 0; map != NULL && i < map->walls->len; i++)
    {
      const TmapWall *wall = &g_array_index (map->walls, TmapWall, i);
      g_assert (isfinite (wall->from.x + wall->from.y + wall->to.x + wall->to.y));
    }
  return 0;
}
