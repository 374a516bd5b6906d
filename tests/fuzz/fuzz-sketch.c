#include "map/formats/sketch/sketch.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const TmapReader reader = { 0 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  if (!tmap_format_sketch.recognises (bytes, &reader))
    return 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapMap) map = tmap_format_sketch.read (&(TmapFile){ bytes, NULL }, &reader, &error);
  g_assert ((map == NULL) == (error != NULL));
  return 0;
}
