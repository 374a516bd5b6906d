/* Any format, read and then drawn: the renderer meets whatever a reader lets through. */
#include "map/formats/formats.h"
#include "render/plan/plan.h"
#include "render/preview.h"
#include "render/rulers.h"

#define SIDE_PX 48

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static cairo_surface_t *
make_sheet (void)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 70, 50);
  g_autoptr (cairo_t) cr = cairo_create (image);
  cairo_paint_with_alpha (cr, 0.5);
  cairo_rectangle (cr, 0, 0, 40, 32);
  cairo_fill (cr);
  return image;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (TmapMap) map = tmap_formats_read (&(TmapFile){ bytes, "/maps/input" }, &(TmapReader){ 0 }, NULL);
  if (map == NULL)
    return 0;
  g_autoptr (TmapScene) scene = tmap_scene_new (map);
  g_autoptr (cairo_surface_t) sheet = make_sheet ();
  for (guint i = 0; i < map->sheets->len; i++)
    tmap_scene_set_sheet (scene, i, i == 2 ? NULL : sheet);
  tmap_scene_check (scene, NULL);

  g_autoptr (cairo_surface_t) target = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SIDE_PX, SIDE_PX);
  TmapRect area = { 0, 0, SIDE_PX, SIDE_PX };
  TmapView view = { .scale = 1 + (double) (size % 4) / 2, .x_px = -3, .y_px = 5, .time_ms = 250 };
  tmap_scene_draw (scene, &view, target, area);
  cairo_region_destroy (tmap_scene_find_changes (scene, &view, area, 0));
  tmap_scene_get_period (scene);
  tmap_scene_find_object (scene, (TmapPoint){ 20, 20 }, &(guint){ 0 });
  cairo_surface_destroy (tmap_preview_draw (scene, (TmapRect){ 0 }, (TmapSize){ SIDE_PX, SIDE_PX / 2 }));
  tmap_rulers_draw (&map->grid, view.scale, (TmapBox){ 0, 0, SIDE_PX, SIDE_PX }, tmap_pixels_from_surface (target),
                    (TmapPoint){ -9, -9 });
  g_autoptr (TmapBlocks) plan = tmap_plan_draw (scene, (TmapRect){ 0 }, (TmapSize){ 1 + (int) (size % 90), 9 });
  return 0;
}
