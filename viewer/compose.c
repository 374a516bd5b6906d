#include "viewer/compose.h"

#include "base/error.h"
#include "base/location.h"
#include "base/text.h"
#include "map/formats/tag-map.h"
#include "table/project.h"
#include "table/rules/prepared.h"

static TmapTag *
find_tag (GBytes *bytes)
{
  gsize length = 0, tag_length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  const char *start = tmap_tag_find (text, length, &tag_length);
  return start != NULL ? tmap_tag_parse (start, tag_length, NULL, NULL, NULL) : NULL;
}

void
tmap_compose_add_prepared (const TmapLoad *load, TmapTag *tag)
{
  g_autoptr (TmapTag) source = find_tag (tmap_load_get_source (load)->bytes);
  const TmapMap *map = tmap_scene_get_map (tmap_load_get_scene (load));
  tmap_tag_set_extra (tag, TMAP_TAG_PREPARED, source != NULL ? tmap_tag_get_extra (source, TMAP_TAG_PREPARED) : NULL);
  if (map->secrets != NULL)
    tmap_prepared_add_notes (tag, map->secrets->labels);
}

TmapTag *
tmap_compose_tag (const TmapLoad *load, gboolean for_fog, GError **error)
{
  g_autoptr (TmapTag) source = find_tag (tmap_load_get_source (load)->bytes);
  if (!for_fog && source != NULL && tmap_location_is_url (source->src))
    {
      tmap_tag_set_extra (source, TMAP_TAG_PREPARED, NULL);
      return g_steal_pointer (&source);
    }
  const TmapMap *map = tmap_scene_get_map (tmap_load_get_scene (load));
  g_autoptr (GError) misfit = NULL;
  TmapTag *tag = for_fog ? tmap_tag_from_whole_map (map, &misfit) : tmap_tag_from_map (map, &misfit);
  if (tag != NULL)
    return tag;
  if (misfit->code != TMAP_ERROR_INVALID)
    return tmap_fail_null (error, misfit->code, "%s", misfit->message);
  return tmap_fail_null (error, misfit->code, "%s; put %s on the web and use \\tilemap post URL%s", misfit->message,
                         map->traits->misfit != NULL ? "it" : "the map",
                         map->traits->link_advice != NULL ? map->traits->link_advice : ", which sends a src= tag");
}
