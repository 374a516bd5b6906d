/* A sketch. What follows a NUL byte is its legend. */
#include "base/link-advice.h"
#include "map/formats/sketch/sketch.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  gsize length = strnlen ((const char *) data, size);
  g_autofree char *legend = length < size ? g_strndup ((const char *) data + length + 1, size - length - 1) : NULL;
  g_autofree char *option = legend != NULL ? g_strconcat ("legend=", legend, NULL) : NULL;
  const TmapReader reader = { .options = (const char *const[]){ option, NULL } };
  g_autoptr (GBytes) bytes = g_bytes_new (data, length);
  tmap_link_check_not_page (bytes, legend, NULL);
  if (!tmap_format_sketch.recognises (bytes, &reader))
    return 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapMap) map = tmap_format_sketch.read (&(TmapFile){ bytes, NULL }, &reader, &error);
  g_assert ((map == NULL) == (error != NULL));
  return 0;
}
