#include "map/tag/postable.h"

#include "base/error.h"
#include "base/location.h"
#include "map/builtin.h"

static gboolean
is_local (const char *location)
{
  g_autofree char *trimmed = location != NULL ? g_strstrip (g_strdup (location)) : NULL;
  return location != NULL && !tmap_location_is_url (trimmed) && !tmap_location_is_builtin (trimmed);
}

gboolean
tmap_tag_check_postable (const TmapTag *tag, GError **error)
{
  const char *local = is_local (tag->tiles) ? tag->tiles : is_local (tag->defs) ? tag->defs : tag->src;
  if (!is_local (local))
    return TRUE;
  g_autofree char *name = tmap_location_dup_name (local);
  if (local != tag->tiles)
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "the map uses %s, a local file that nobody else can see; put it on the web and name its URL, or "
                      "put the whole map there and use \\tilemap post URL",
                      name);
  return tmap_fail (error, TMAP_ERROR_INVALID,
                    "the map's sheet %s is a local file, which nobody else can see; give its address with --tiles URL, "
                    "use a built-in set such as builtin:terrain, or put the map on the web and use \\tilemap post URL",
                    name);
}

static gboolean
check_location (const char *reference, GError **error)
{
  if (reference == NULL)
    return TRUE;
  g_autofree char *location = tmap_location_resolve (NULL, reference, error);
  if (location == NULL)
    return FALSE;
  if (tmap_location_is_builtin (location))
    {
      g_autoptr (GBytes) bytes = tmap_builtin_read (location, error);
      return bytes != NULL;
    }
  g_autofree char *origin = tmap_location_dup_origin (location, error);
  return origin != NULL;
}

gboolean
tmap_tag_check_links (const TmapTag *tag, GError **error)
{
  return check_location (tag->src, error) && check_location (tag->tiles, error) && check_location (tag->defs, error);
}
