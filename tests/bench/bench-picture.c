/* Frames of a 10240x7680 battle map, each at a new place or scale, beside cairo's own scaling of the same pixels. */
#include "map/formats/picture.h"
#include "render/scene.h"
#include "tests/bench/bench.h"

#define WIDTH_PX 10240
#define HEIGHT_PX 7680
#define FRAME_WIDTH_PX 1920
#define FRAME_HEIGHT_PX 1080

typedef struct
{
  TmapScene *scene;
  cairo_surface_t *image, *frame;
  double scale;
  guint step;
} Journey;

/* No frame finds the last one's pixels in the processor's cache. */
static TmapView
take_step (Journey *journey)
{
  guint step = journey->step++;
  double scale = journey->scale * (1 + step % 7 / 1000.0);
  return (TmapView){ scale, (gint64) (MAX (WIDTH_PX * scale - FRAME_WIDTH_PX, 0) * (step * 3 % 8) / 8),
                     (gint64) (MAX (HEIGHT_PX * scale - FRAME_HEIGHT_PX, 0) * (step * 2 % 5) / 5), .average = TRUE };
}

static void
draw_ours (gpointer data)
{
  Journey *journey = data;
  TmapView view = take_step (journey);
  tmap_scene_draw (journey->scene, &view, journey->frame, (TmapRect){ 0, 0, FRAME_WIDTH_PX, FRAME_HEIGHT_PX });
}

static void
draw_with_cairo (gpointer data)
{
  Journey *journey = data;
  TmapView view = take_step (journey);
  g_autoptr (cairo_t) cr = cairo_create (journey->frame);
  cairo_translate (cr, (double) -view.x_px, (double) -view.y_px);
  cairo_scale (cr, view.scale, view.scale);
  cairo_set_source_surface (cr, journey->image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), view.scale < 1 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
}

TMAP_BENCH (picture)
{
  g_autoptr (cairo_surface_t) image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH_PX, HEIGHT_PX);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (image);
  for (guint32 i = 0; i < WIDTH_PX * HEIGHT_PX; i++)
    pixels[i] = i * 0x9e3779b1 >> 8 | 0xff000000;
  cairo_surface_mark_dirty (image);
  g_autoptr (TmapPyramid) picture = tmap_pyramid_new ((TmapSize){ WIDTH_PX, HEIGHT_PX }, 1);
  tmap_pyramid_add_rows (picture, (TmapPixels){ pixels, WIDTH_PX, WIDTH_PX, HEIGHT_PX });

  g_autoptr (TmapMap) map = tmap_map_new ("picture");
  map->grid.tile_px = (TmapSize){ 256, 256 };
  map->grid.cells = (TmapRect){ 0, 0, WIDTH_PX / 256, HEIGHT_PX / 256 };
  tmap_picture_add_layer (map);
  g_autoptr (TmapScene) scene = tmap_scene_new (map);
  tmap_scene_set_picture (scene, 0, picture);
  g_autoptr (cairo_surface_t) frame = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, FRAME_WIDTH_PX, FRAME_HEIGHT_PX);

  /* The dearest scales lie just above a half and a quarter. */
  static const double scales[] = { 0.26, 0.51, 0.9, 2 };
  for (gsize i = 0; i < G_N_ELEMENTS (scales); i++)
    {
      Journey ours = { scene, image, frame, scales[i] }, peer = ours;
      g_autofree char *name = g_strdup_printf ("a frame of a 10240x7680 picture at %g", scales[i]);
      tmap_bench_compare ((TmapBenchWork){ name, draw_ours, &ours }, (TmapBenchWork){ "cairo", draw_with_cairo, &peer },
                          "under 8 ms");
    }
}
