#include "viewer/compose.h"

#include "base/error.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/tag-map.h"

static TmapTag *
find_link (GBytes *bytes)
{
  gsize length = 0, tag_length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  const char *start = tmap_tag_find (text, length, &tag_length);
  g_autoptr (TmapTag) tag = start != NULL ? tmap_tag_parse (start, tag_length, NULL, NULL, NULL) : NULL;
  return tag != NULL && tmap_location_is_url (tag->src) ? g_steal_pointer (&tag) : NULL;
}

TmapTag *
tmap_compose_tag (const TmapLoad *load, GError **error)
{
  TmapTag *link = find_link (tmap_load_get_source (load)->bytes);
  g_autoptr (GError) misfit = NULL;
  TmapTag *tag = link != NULL ? link : tmap_tag_from_map (tmap_scene_get_map (tmap_load_get_scene (load)), &misfit);
  return tag != NULL
             ? tag
             : tmap_fail_null (error, misfit->code, "%s%s", misfit->message,
                               misfit->code == TMAP_ERROR_INVALID
                                   ? "; put the map on the web and use \\tilemap post URL, which sends a src= tag"
                                   : "");
}
