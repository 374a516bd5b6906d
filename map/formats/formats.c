#include "map/formats/formats.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "map/formats/gmcp.h"
#include "map/formats/growtopia/growtopia.h"
#include "map/formats/sketch.h"
#include "map/formats/tag-map.h"
#include "map/formats/tiled/tiled.h"
#include "map/formats/town.h"

/* The first that recognises the bytes reads them: Growtopia, Tiled, Town, GMCP, tag, sketch. */
static const TmapFormat *const formats[] = {
  /* growtopia */
  &tmap_format_growtopia,

  /* tiled */
  &tmap_format_tiled,

  /* town */
  &tmap_format_town,

  /* gmcp, tag, sketch */
  &tmap_format_gmcp,
  &tmap_format_tag,
  &tmap_format_sketch,

  NULL,
};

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
    map->name = file->location != NULL ? tmap_tag_dup_link_name (file->location) : g_strdup ("Map");
  return g_steal_pointer (&map);
}
