#include "render/frame.h"

#include "map/overlay.h"
#include "render/box.h"
#include "render/rulers.h"

static TmapBox
find_box (const TmapGrid *grid, TmapRect cells)
{
  cells = tmap_rect_intersect (cells, grid->cells);
  return tmap_rect_is_empty (cells) ? tmap_grid_get_picture (grid) : tmap_grid_get_box (grid, cells);
}

static gboolean
has_rulers (const TmapMap *map, TmapBox box)
{
  return map->overlay != NULL && tmap_overlay_is_in_play (map->overlay) && !tmap_box_is_empty (box);
}

TmapSize
tmap_frame_get_inside (TmapScene *scene, TmapRect cells, TmapSize room_px)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  TmapBox box = find_box (&map->grid, cells);
  if (!has_rulers (map, box))
    return room_px;
  TmapSize margin = tmap_rulers_measure (&map->grid, MIN (room_px.width / box.width, room_px.height / box.height));
  return (TmapSize){ MAX (room_px.width - margin.width, 1), MAX (room_px.height - margin.height, 1) };
}

static int
round_up (int length, int unit)
{
  return unit > 1 ? (length + unit - 1) / unit * unit : length;
}

cairo_surface_t *
tmap_frame_draw (TmapScene *scene, TmapRect cells, cairo_surface_t *image, gboolean may_rule, TmapSize unit_px)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  TmapPixels picture = tmap_pixels_from_surface (image);
  TmapBox box = find_box (&map->grid, cells);
  /* The longer side was rounded less. */
  double scale = box.width > box.height ? picture.width / box.width : picture.height / box.height;
  gboolean is_ruled = may_rule && has_rulers (map, box);
  TmapSize margin = is_ruled ? tmap_rulers_measure (&map->grid, scale) : (TmapSize){ 0 };
  TmapRect ruled = { 0, 0, margin.width + picture.width, margin.height + picture.height };
  cairo_surface_t *framed = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, round_up (ruled.width, unit_px.width),
                                                        round_up (ruled.height, unit_px.height));
  if (cairo_surface_status (framed) != CAIRO_STATUS_SUCCESS)
    return framed;
  TmapPixels pixels = tmap_pixels_from_surface (framed);
  tmap_pixels_copy (tmap_pixels_crop (pixels, (TmapRect){ margin.width, margin.height, picture.width, picture.height }),
                    picture);
  TmapBox scaled = tmap_box_snap (box, scale);
  if (is_ruled)
    tmap_rulers_draw (&map->grid, scale, (TmapBox){ scaled.x, scaled.y, picture.width, picture.height },
                      tmap_pixels_crop (pixels, ruled),
                      (TmapPoint){ scaled.x - margin.width, scaled.y - margin.height });
  cairo_surface_mark_dirty (framed);
  return framed;
}
