#include "map/formats/town.h"
#include "tests/fuzz/use-choices.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const TmapReader reader = { 0 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  if (!tmap_format_town.recognises (bytes, &reader))
    return 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapMap) map = tmap_format_town.read (&(TmapFile){ bytes, "/maps/fuzz.town" }, &reader, &error);
  g_assert ((map == NULL) == (error != NULL));
  if (map != NULL && map->grid.cells.width * map->grid.cells.height <= 65536)
    tmap_fuzz_use_choices (map);
  return 0;
}
