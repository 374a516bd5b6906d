#include "map/builtin.h"

#include "base/error.h"
#include "base/location.h"
#include "base/text.h"
#include "data/data.h"

#include <string.h>

GBytes *
tmap_builtin_read (const char *location, GError **error)
{
  for (const TmapDataFile *file = tmap_data_tilesets; file->name != NULL; file++)
    if (g_ascii_strcasecmp (file->name, location) == 0)
      return g_bytes_new_static (file->bytes, file->size);
  g_auto (GStrv) names = tmap_builtin_list ();
  g_autofree char *known = g_strjoinv (", ", names);
  g_autofree char *quoted = tmap_text_clean (location, 40);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "'%s' is not a built-in tileset; expected one of %s", quoted,
                         known);
}

GStrv
tmap_builtin_list (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (const TmapDataFile *file = tmap_data_tilesets; file->name != NULL; file++)
    if (strchr (file->name, '/') == NULL)
      g_strv_builder_add (names, file->name + strlen (TMAP_BUILTIN_PREFIX));
  return g_strv_builder_end (names);
}

gboolean
tmap_builtin_is_name (const char *text)
{
  g_auto (GStrv) names = tmap_builtin_list ();
  return g_strv_contains ((const char *const *) names, text);
}

char *
tmap_builtin_or_location (const char *text)
{
  if (tmap_builtin_is_name (text) && !g_file_test (text, G_FILE_TEST_IS_REGULAR))
    return g_strconcat (TMAP_BUILTIN_PREFIX, text, NULL);
  return tmap_location_from_user (text);
}
