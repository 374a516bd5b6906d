/* An LDtk project or level. What follows a NUL byte is every other file that it names. */
#include "map/formats/ldtk/ldtk.h"

#include <string.h>

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static gboolean
supply (const char *location, TmapFile *file, gpointer other, GError **error)
{
  *file = (TmapFile){ g_bytes_ref (other), "/maps/other" };
  return TRUE;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  gsize length = size > 0 ? strnlen ((const char *) data, size) : 0, rest = MIN (length + 1, size);
  g_autoptr (GBytes) bytes = g_bytes_new (data, length), other = g_bytes_new (data + rest, size - rest);
  static const char *const one_level[] = { "level=a", NULL };
  for (int i = 0; i < 2; i++)
    {
      const TmapReader reader = { .options = i > 0 ? one_level : NULL, .supply = supply, .supply_data = other };
      if (!tmap_format_ldtk.recognises (bytes, &reader))
        return 0;
      g_autoptr (GError) error = NULL;
      g_autoptr (TmapMap) map = tmap_format_ldtk.read (&(TmapFile){ bytes, "/maps/game/fuzz" }, &reader, &error);
      g_assert ((map == NULL) == (error != NULL));
      g_autoptr (GPtrArray) facts = NULL;
      if (map != NULL && map->notes_class != NULL)
        map->notes_class->describe_cell (map->notes, (TmapCell){ 0, 0 }, FALSE, &facts);
    }
  return 0;
}
