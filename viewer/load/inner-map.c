#include "viewer/load/inner-map.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/tiled/tiled.h"

typedef struct
{
  TmapFetcher *fetcher;
  const TmapFetch *awaited;
} Supply;

gboolean
tmap_inner_map_recognises (GBytes *bytes)
{
  return tmap_format_tiled.recognises (bytes, &(TmapReader){ 0 });
}

static gboolean
supply_file (const char *location, TmapFile *file, gpointer data, GError **error)
{
  Supply *supply = data;
  const TmapFetch *fetch = tmap_fetcher_get (supply->fetcher, location, 0);
  if (fetch->state == TMAP_FETCH_FAILED)
    return tmap_fail (error, fetch->error->code, "%s", fetch->error->message);
  if (fetch->state != TMAP_FETCH_READY)
    {
      supply->awaited = supply->awaited == NULL || fetch->state == TMAP_FETCH_BUSY ? fetch : supply->awaited;
      return tmap_fail (error, TMAP_ERROR_PENDING, "it has not been downloaded");
    }
  *file = (TmapFile){ g_bytes_ref (fetch->bytes), fetch->final_location };
  return TRUE;
}

TmapMap *
tmap_inner_map_read (const TmapFetch *file, TmapFetcher *fetcher, const TmapFetch **awaited, GError **error)
{
  Supply supply = { .fetcher = fetcher };
  TmapReader reader = { .supply = supply_file, .supply_data = &supply };
  g_autoptr (TmapMap) map = tmap_format_tiled.read (&(TmapFile){ file->bytes, file->final_location }, &reader, error);
  *awaited = map != NULL ? supply.awaited : NULL;
  return *awaited == NULL ? g_steal_pointer (&map) : NULL;
}

gboolean
tmap_inner_map_measure (const TmapMap *map, TmapSize *size_px, GError **error)
{
  TmapBox picture = tmap_grid_get_picture (&map->grid);
  if (MAX (picture.width, picture.height) > TMAP_MAX_IMAGE_SIDE_PX
      || picture.width * picture.height > TMAP_MAX_IMAGE_PIXELS)
    return tmap_fail (error, TMAP_ERROR_LIMIT,
                      "as an image, the map is %.0fx%.0f px; the limit is %d a side and %dM (%d) pixels", picture.width,
                      picture.height, TMAP_MAX_IMAGE_SIDE_PX, TMAP_MAX_IMAGE_PIXELS / TMAP_MEBI, TMAP_MAX_IMAGE_PIXELS);
  *size_px = (TmapSize){ MAX ((int) picture.width, 1), MAX ((int) picture.height, 1) };
  return TRUE;
}

cairo_surface_t *
tmap_inner_map_draw (TmapScene *scene, GError **error)
{
  TmapSize size_px = { 0 };
  if (!tmap_inner_map_measure (tmap_scene_get_map (scene), &size_px, error))
    return NULL;
  g_autoptr (cairo_surface_t) image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size_px.width, size_px.height);
  if (cairo_surface_status (image) != CAIRO_STATUS_SUCCESS)
    return tmap_fail_null (error, TMAP_ERROR_IO, "there is not enough memory to draw the map");
  tmap_scene_draw (scene, &(TmapView){ .scale = 1 }, image, (TmapRect){ 0, 0, size_px.width, size_px.height });
  return g_steal_pointer (&image);
}
