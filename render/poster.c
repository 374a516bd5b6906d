#include "render/poster.h"

#include "base/module.h"
#include "map/overlay.h"
#include "render/box.h"
#include "render/export/png.h"
#include "render/modules/jpeg.h"
#include "render/preview.h"
#include "render/rulers.h"

/* A token's conditions and health cannot be made out in less. */
#define LEGIBLE_CELL_PX 32
/* Every move sends the picture again, often to a phone. */
#define LIGHT_BYTES 250000

/* Pixel art stays exact, since a JPEG of it is no smaller. */
static void
pack (TmapPoster *poster, TmapPixels pixels)
{
  g_autoptr (GBytes) png = tmap_png_encode (pixels);
  const TmapJpegModule *module = g_bytes_get_size (png) > LIGHT_BYTES ? tmap_module_load ("jpeg", NULL) : NULL;
  g_autoptr (GBytes) jpeg = module != NULL ? module->encode (pixels) : NULL;
  gboolean is_painted = jpeg != NULL && 2 * g_bytes_get_size (jpeg) < g_bytes_get_size (png);
  poster->file = g_bytes_ref (is_painted ? jpeg : png);
  poster->type = is_painted ? "jpeg" : "png";
}

static TmapPoster
draw (TmapScene *scene, TmapRect cells, TmapBox box, double scale)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  g_autoptr (cairo_surface_t) image =
      tmap_preview_draw (scene, cells, (TmapSize){ (int) ceil (box.width * scale), (int) ceil (box.height * scale) });
  TmapPixels picture = tmap_pixels_from_surface (image);
  TmapPoster poster = { .scale = box.width > box.height ? picture.width / box.width : picture.height / box.height };
  TmapSize margin = poster.margin_px =
      map->lacks_grid ? (TmapSize){ 0 } : tmap_rulers_measure (&map->grid, poster.scale);
  TmapBox scaled = tmap_box_snap (box, poster.scale);
  poster.size_px = (TmapSize){ margin.width + picture.width, margin.height + picture.height };
  poster.corner = (TmapPoint){ margin.width - scaled.x, margin.height - scaled.y };

  TmapPixels pixels = tmap_pixels_new (poster.size_px);
  tmap_pixels_fill (pixels, 0);
  tmap_pixels_copy (tmap_pixels_crop (pixels, (TmapRect){ margin.width, margin.height, picture.width, picture.height }),
                    picture);
  if (!map->lacks_grid)
    tmap_rulers_draw (&map->grid, poster.scale, (TmapBox){ scaled.x, scaled.y, picture.width, picture.height }, pixels,
                      (TmapPoint){ -poster.corner.x, -poster.corner.y });
  pack (&poster, pixels);
  g_free (pixels.data);
  return poster;
}

TmapPoster
tmap_poster_draw (TmapScene *scene)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  TmapPoint pitch = tmap_grid_get_pitch (&map->grid);
  double wanted = map->lacks_grid ? 1 : ceil (LEGIBLE_CELL_PX / MAX (MAX (pitch.x, pitch.y), 1));
  TmapBox box = tmap_grid_get_picture (&map->grid);
  TmapRect cells = { 0 };
  if (MAX (box.width, box.height) * wanted > TMAP_POSTER_SIDE_PX && map->overlay != NULL)
    cells = tmap_overlay_find_crop (map->overlay);
  if (!tmap_rect_is_empty (cells))
    {
      cells = (TmapRect){ map->grid.cells.x + cells.x, map->grid.cells.y + cells.y, cells.width, cells.height };
      box = tmap_grid_get_box (&map->grid, cells);
    }
  box = tmap_box_is_empty (box) ? (TmapBox){ 0, 0, 1, 1 } : box;

  for (double most = TMAP_POSTER_SIDE_PX / MAX (box.width, box.height);;)
    {
      double scale = MIN (wanted, most > 1 ? floor (most) : most);
      TmapPoster poster = draw (scene, cells, box, scale);
      gsize n_bytes = g_bytes_get_size (poster.file);
      if (n_bytes < TMAP_MAX_POSTER_BYTES)
        return poster;
      g_bytes_unref (poster.file);
      most = scale * 0.9 * sqrt ((double) TMAP_MAX_POSTER_BYTES / (double) n_bytes);
    }
}

TmapBox
tmap_poster_place (const TmapPoster *poster, TmapBox box)
{
  return (TmapBox){ poster->corner.x + box.x * poster->scale, poster->corner.y + box.y * poster->scale,
                    box.width * poster->scale, box.height * poster->scale };
}

TmapPoint
tmap_poster_find (const TmapPoster *poster, TmapPoint point)
{
  return (TmapPoint){ (point.x - poster->corner.x) / poster->scale, (point.y - poster->corner.y) / poster->scale };
}
