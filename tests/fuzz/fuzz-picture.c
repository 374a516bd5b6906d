/* A picture and its grid. The first three lines are the file's name, --grid and --grid-offset; the rest is the file. */
#include "base/image-header.h"
#include "map/formats/picture.h"

#include <string.h>

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static char *
take_line (const guint8 **data, size_t *size)
{
  const guint8 *end = *size > 0 ? memchr (*data, '\n', *size) : NULL;
  gsize length = end != NULL ? (gsize) (end - *data) + 1 : 0;
  char *line = length > 0 ? g_strndup ((const char *) *data, length - 1) : g_strdup ("");
  *data += length;
  *size -= length;
  return line;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autofree char *name = take_line (&data, &size), *location = g_strconcat ("https://maps.test/", name, NULL);
  g_auto (GStrv) options = NULL;
  static const char *const names[] = { "grid", "grid-offset" };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *value = take_line (&data, &size);
      if (*value != '\0')
        tmap_options_add (&options, tmap_option_find (names[i]), value);
    }
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  const TmapReader reader = { .options = (const char *const *) options };
  if (!tmap_format_picture.recognises (bytes, &reader))
    return 0;
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapMap) map = tmap_format_picture.read (&(TmapFile){ bytes, location }, &reader, &error);
  g_assert ((map == NULL) == (error != NULL));
  TmapImageHeader header;
  if (map == NULL || !tmap_image_header_read (bytes, &header, NULL))
    return 0;
  TmapBox picture = tmap_grid_get_picture (&map->grid);
  g_assert (picture.width == header.size_px.width && picture.height == header.size_px.height);
  g_assert (!tmap_rect_is_empty (map->grid.cells));
  return 0;
}
