#include "map/formats/formats.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"

#include <string.h>

/* The first that recognises the bytes reads them: Growtopia, Tiled, Town, GMCP, tag, sketch. */
static const TmapFormat *const formats[] = {
  /* growtopia */

  /* tiled */

  /* town */

  /* gmcp, tag, sketch */

  NULL,
};

static char *
dup_default_name (const char *location)
{
  if (location == NULL)
    return g_strdup ("Map");
  char *name = tmap_location_dup_name (location);
  char *dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

TmapMap *
tmap_formats_read (const TmapFile *file, const TmapReader *reader, GError **error)
{
  gsize size = g_bytes_get_size (file->bytes);
  if (size > TMAP_MAX_FILE_BYTES)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the file is larger than the limit of %d MiB",
                           TMAP_MAX_FILE_BYTES / TMAP_MEBI);
  const TmapFormat *const *format = formats;
  while (*format != NULL && !(*format)->recognises (file->bytes, reader))
    format++;
  if (*format == NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "%s; expected a <tilemap> tag, a Tiled or Tilemap Town map, a Growtopia world or a sketch",
                           size == 0 ? "the input is empty" : "no map was found");

  g_autoptr (TmapMap) map = (*format)->read (file, reader, error);
  if (map == NULL)
    return NULL;
  if (map->name == NULL)
    map->name = dup_default_name (file->location);
  return g_steal_pointer (&map);
}
