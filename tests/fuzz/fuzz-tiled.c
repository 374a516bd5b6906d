/* A Tiled map or world. NUL bytes divide the input: the map comes first, and then the files that it names "1", "2" and
 * so on. */
#include "base/error.h"
#include "map/formats/tiled/jest.h"
#include "map/formats/tiled/tiled.h"
#include "map/formats/tiled/world.h"

#include <string.h>

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static GBytes *
cut_part (GBytes *input, int index)
{
  gsize size = 0;
  const char *start = g_bytes_get_data (input, &size);
  for (gsize offset = 0; offset < size; index--)
    {
      gsize length = strnlen (start + offset, size - offset);
      if (index == 0)
        return g_bytes_new (start + offset, length);
      offset += length + 1;
    }
  return NULL;
}

static gboolean
supply (const char *location, TmapFile *file, gpointer input, GError **error)
{
  *file = (TmapFile){ cut_part (input, g_ascii_digit_value (location[strlen (location) - 1])), location };
  return file->bytes != NULL || tmap_fail (error, TMAP_ERROR_IO, "there is no such part");
}

static GStrv
list_beside (const char *location)
{
  return g_strsplit ("0_1 -1_2 notes", " ", -1);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);
  g_autoptr (GBytes) first = cut_part (input, 0);
  TmapReader reader = { .supply = supply, .supply_data = input, .list_beside = list_beside };
  TmapFile file = { first != NULL ? first : input, "/maps/0" };
  tmap_format_tiled.recognises (input, &reader);

  g_autoptr (GError) error = NULL;
  const TmapFormat *format =
      tmap_format_tiled_world.recognises (file.bytes, &reader) ? &tmap_format_tiled_world : &tmap_format_tiled;
  g_autoptr (TmapMap) map = format->read (&file, &reader, &error);
  g_assert ((map == NULL) == (error != NULL));
  g_autoptr (GError) jest_error = NULL;
  g_autoptr (GPtrArray) misses = tmap_jest_check (&file, &jest_error);
  g_assert ((misses == NULL) == (jest_error != NULL));
  return 0;
}
