#include "render/preview.h"

#include "render/box.h"
#include "render/export/png.h"
#include "render/painter.h"

/* A small preview is drawn with up to this many pixels and then reduced, so that each pixel is a true average. */
#define FINE_PIXELS (1 << 18)
#define MAX_SIDE_PX 8192

static TmapBox
find_box (const TmapGrid *grid, TmapRect cells)
{
  cells = tmap_rect_intersect (cells, grid->cells);
  TmapBox box = tmap_rect_is_empty (cells) ? tmap_grid_get_picture (grid) : tmap_grid_get_box (grid, cells);
  return tmap_box_is_empty (box) ? (TmapBox){ 0, 0, 1, 1 } : box;
}

static TmapSize
round_size (double width, double height, TmapSize most)
{
  return (TmapSize){ (int) CLAMP (tmap_snap (width), 1, most.width), (int) CLAMP (tmap_snap (height), 1, most.height) };
}

static void
draw_box (TmapScene *scene, TmapBox box, double scale, gint64 time_ms, TmapPixels out)
{
  TmapSprites *sprites = tmap_scene_get_sprites (scene);
  TmapBox scaled = tmap_box_snap (box, scale);
  TmapView view = { scale, (gint64) scaled.x, (gint64) scaled.y, time_ms, TRUE };
  TmapPixels drawn = tmap_pixels_new (round_size (scaled.width, scaled.height, (TmapSize){ G_MAXINT, G_MAXINT }));
  tmap_painter_draw (sprites, &view, drawn, tmap_painter_get_max_work (sprites, (gint64) drawn.width * drawn.height));
  if (drawn.width == out.width && drawn.height == out.height)
    tmap_pixels_copy (out, drawn);
  else if (scale > 1)
    tmap_resample_nearest (tmap_raster_from_pixels (drawn), tmap_box_from_rect (tmap_pixels_get_rect (out)), out);
  else
    tmap_resample_average (tmap_raster_from_pixels (drawn), tmap_box_from_rect (tmap_pixels_get_rect (out)), out);
  g_free (drawn.data);
}

/* A power of two, at which tiles of the usual sizes keep whole pixels; or @scale itself if there is none above it. */
static double
choose_fine_scale (TmapBox box, double scale)
{
  double most = MIN (sqrt (FINE_PIXELS / (box.width * box.height)), MAX_SIDE_PX / MAX (box.width, box.height));
  return MAX (scale, MIN (exp2 (floor (log2 (most))), 1));
}

cairo_surface_t *
tmap_preview_draw_at (TmapScene *scene, TmapRect cells, TmapSize room_px, gint64 time_ms)
{
  TmapBox box = find_box (&tmap_scene_get_map (scene)->grid, cells);
  room_px = (TmapSize){ CLAMP (room_px.width, 1, MAX_SIDE_PX), CLAMP (room_px.height, 1, MAX_SIDE_PX) };
  double scale = MIN (room_px.width / box.width, room_px.height / box.height);
  TmapSize size = round_size (box.width * scale, box.height * scale, room_px);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size.width, size.height);
  if (cairo_surface_status (image) == CAIRO_STATUS_SUCCESS)
    draw_box (scene, box, choose_fine_scale (box, scale), time_ms, tmap_pixels_from_surface (image));
  cairo_surface_mark_dirty (image);
  return image;
}

TmapSize
tmap_preview_fit (TmapScene *scene, TmapRect cells, TmapSize fill_px, TmapSize most_px)
{
  TmapBox box = find_box (&tmap_scene_get_map (scene)->grid, cells);
  if (box.width > most_px.width || box.height > most_px.height)
    return most_px;
  double factor = MAX (
      floor (MIN (MIN (fill_px.width, most_px.width) / box.width, MIN (fill_px.height, most_px.height) / box.height)),
      1);
  return (TmapSize){ (int) ceil (box.width * factor), (int) ceil (box.height * factor) };
}

cairo_surface_t *
tmap_preview_draw (TmapScene *scene, TmapRect cells, TmapSize room_px)
{
  return tmap_preview_draw_at (scene, cells, room_px, 0);
}

GBytes *
tmap_preview_to_rgba (cairo_surface_t *image)
{
  cairo_surface_flush (image);
  TmapPixels pixels = tmap_pixels_from_surface (image);
  gsize row_size = (gsize) pixels.width * 4;
  guint8 *bytes = g_malloc (row_size * pixels.height);
  for (int y = 0; y < pixels.height; y++)
    tmap_png_pack_rgba (tmap_pixels_get_row (pixels, y), pixels.width, bytes + y * row_size);
  return g_bytes_new_take (bytes, row_size * pixels.height);
}

GBytes *
tmap_preview_to_png (cairo_surface_t *image)
{
  cairo_surface_flush (image);
  return tmap_png_encode (tmap_pixels_from_surface (image));
}
