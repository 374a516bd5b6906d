#include "map/formats/growtopia/growtopia.h"
#include "map/formats/json.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
use_notes (const TmapMap *map)
{
  const TmapNotesClass *class = map->notes_class;
  g_autoptr (GPtrArray) facts = NULL;
  class->describe_map (map->notes, TRUE, &facts);
  for (int i = 0; i < 100; i++)
    {
      TmapCell cell = { i % map->grid.cells.width, i / map->grid.cells.width };
      class->describe_cell (map->notes, cell, i % 2, &facts);
      class->matches (map->notes, cell, "20");
      g_autoptr (GArray) area = class->list_area (map->notes, cell);
      g_assert (area == NULL || area->len > 0);
    }
  g_autofree char *dump = class->dump_cells (map->notes);
  g_autoptr (TmapJson) records = tmap_json_parse (dump, strlen (dump), NULL);
  g_assert (records != NULL);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  for (int width = 0; width <= 4; width += 4)
    {
      const TmapReader reader = { .options = width > 0 ? (const char *const[]){ "bare-width=4", NULL } : NULL };
      if (!tmap_format_growtopia.recognises (bytes, &reader))
        continue;
      g_autoptr (GError) error = NULL;
      g_autoptr (TmapMap) map = tmap_format_growtopia.read (&(TmapFile){ bytes, NULL }, &reader, &error);
      g_assert ((map == NULL) == (error != NULL));
      if (map != NULL)
        use_notes (map);
    }
  return 0;
}
