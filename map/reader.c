#include "map/reader.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "map/builtin.h"

char *
tmap_reader_resolve (const TmapReader *reader, const char *base, const char *reference, GError **error)
{
  g_autofree char *location = tmap_location_resolve (base, reference, error);
  const char *const *pair = reader->stand_ins;
  for (; location != NULL && pair != NULL && pair[0] != NULL && pair[1] != NULL; pair += 2)
    if (g_str_equal (pair[0], location))
      return g_strdup (pair[1]);
  return g_steal_pointer (&location);
}

gboolean
tmap_reader_need (const TmapReader *reader, TmapMap *map, const char *location, TmapFile *file, GError **error)
{
  if (tmap_location_is_builtin (location))
    {
      *file = (TmapFile){ tmap_builtin_read (location, error), TMAP_BUILTIN_PREFIX };
      return file->bytes != NULL;
    }
  g_autoptr (GError) failure = NULL;
  if (reader->supply == NULL)
    tmap_fail (&failure, TMAP_ERROR_PENDING, "it has not been loaded");
  else if (reader->supply (location, file, reader->supply_data, &failure))
    return TRUE;

  if (g_error_matches (failure, TMAP_ERROR, TMAP_ERROR_PENDING)
      && !g_ptr_array_find_with_equal_func (map->needs, location, g_str_equal, NULL))
    {
      if (map->needs->len == TMAP_MAX_REFERENCED_FILES)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "the map names more files than the limit of %d",
                          TMAP_MAX_REFERENCED_FILES);
      g_ptr_array_add (map->needs, g_strdup (location));
    }
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
