#include "map/formats/formats.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/link-advice.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/dungeon/donjon-tsv.h"
#include "map/formats/dungeon/donjon.h"
#include "map/formats/dungeon/watabou.h"
#include "map/formats/gmcp.h"
#include "map/formats/growtopia/growtopia.h"
#include "map/formats/json.h"
#include "map/formats/ldtk/ldtk.h"
#include "map/formats/picture.h"
#include "map/formats/sketch/sketch.h"
#include "map/formats/tag-map.h"
#include "map/formats/tiled/tiled.h"
#include "map/formats/tiled/world.h"
#include "map/formats/town.h"
#include "map/formats/uvtt.h"

#include <string.h>

#define SVG_START_BYTES 1024

/* The first that recognises the bytes reads them, so those with the surest signs come first. */
static const TmapFormat *const formats[] = {
  /* Binary */
  &tmap_format_picture,
  &tmap_format_growtopia,

  /* JSON, and Tiled's XML */
  &tmap_format_ldtk,
  &tmap_format_uvtt,
  &tmap_format_watabou,
  &tmap_format_donjon,
  &tmap_format_tiled_world,
  &tmap_format_tiled,

  /* Lines of text */
  &tmap_format_town,
  &tmap_format_gmcp,
  &tmap_format_tag,
  &tmap_format_donjon_tsv,
  &tmap_format_sketch,

  NULL,
};

/* A sketch is the last guess, and for these its complaint would hide the real cause. */
static gboolean
check_plain_text (const TmapFile *file, GError **error)
{
  GBytes *bytes = file->bytes;
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length), *end = text + length, *first = text;
  if (length >= 2 && (memcmp (text, "\xff\xfe", 2) == 0 || memcmp (text, "\xfe\xff", 2) == 0))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the text is saved as UTF-16; expected UTF-8");
  if (length >= 4 && (memcmp (text, "PK\3\4", 4) == 0 || memcmp (text, "\x1f\x8b", 2) == 0))
    return tmap_fail (error, TMAP_ERROR_INVALID, "found a ZIP or gzip archive; unpack it, and give the map inside");
  if (!tmap_link_check_not_page (bytes, file->location, error))
    return FALSE;
  if (length > 0 && *text == '<' && g_strstr_len (text, (gssize) MIN (length, SVG_START_BYTES), "<svg") != NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "found an SVG drawing, which is not read; export it as a PNG");
  if (tmap_json_looks_like (bytes))
    {
      g_autoptr (TmapJson) root = tmap_json_parse (text, length, error);
      return root != NULL;
    }
  while (first < end && g_ascii_isspace (*first))
    first++;
  return first == end || (*first != '{' && *first != '[') || tmap_json_check_limits (text, end, error);
}

static void
warn_of_idle_options (TmapMap *map, const TmapReader *reader)
{
  const char *const *used = map->traits->options;
  for (const TmapOption *option = tmap_options; option->name != NULL && map->needs->len == 0; option++)
    if (option->only_for != NULL && tmap_reader_get_option (reader, option->name) != NULL
        && (used == NULL || !g_strv_contains (used, option->name)))
      tmap_map_warn (map, "--%s is only for %s, so it does nothing here", option->name, option->only_for);
}

gboolean
tmap_formats_check_size (GBytes *bytes, GError **error)
{
  gsize size = g_bytes_get_size (bytes);
  gboolean fits = size <= TMAP_MAX_FILE_BYTES;
  for (const TmapFormat *const *format = formats; !fits && *format != NULL; format++)
    fits = (*format)->holds_picture && size <= TMAP_MAX_PICTURE_FILE_BYTES
           && (*format)->recognises (bytes, &(TmapReader){ 0 });
  return fits
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the file is larger than the limit of %d MiB, or %d MiB for a picture",
                       TMAP_MAX_FILE_BYTES / TMAP_MEBI, TMAP_MAX_PICTURE_FILE_BYTES / TMAP_MEBI);
}

TmapMap *
tmap_formats_read (const TmapFile *file, const TmapReader *reader, GError **error)
{
  gsize size = g_bytes_get_size (file->bytes);
  if (!tmap_formats_check_size (file->bytes, error))
    return NULL;
  const TmapFormat *const *format = formats;
  while (*format != NULL && !(*format)->recognises (file->bytes, reader))
    format++;
  if ((*format == NULL || *format == &tmap_format_sketch) && !check_plain_text (file, error))
    return NULL;
  if (*format == NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "%s; expected a <tilemap> tag, a picture, a sketch (try --legend), or a map in a format "
                           "that `man tilemap` lists",
                           size == 0 ? "the input is empty" : "no map was found");

  TmapReader nesting = *reader;
  nesting.read_any = tmap_formats_read;
  g_autoptr (TmapMap) map = (*format)->read (file, &nesting, error);
  if (map == NULL)
    return NULL;
  warn_of_idle_options (map, reader);
  if (map->name == NULL)
    map->name = file->location != NULL ? tmap_tag_dup_link_name (file->location) : g_strdup ("Map");
  return g_steal_pointer (&map);
}
