#include "render/export/export.h"

#include "base/error.h"
#include "base/limits.h"
#include "render/box.h"
#include "render/export/encoders.h"
#include "render/export/output.h"
#include "render/rulers.h"

gboolean
tmap_crop_resolve (const TmapGrid *grid, TmapRect crop, TmapRect *cells, GError **error)
{
  TmapRect all = { 0, 0, grid->cells.width, grid->cells.height }, inside = tmap_rect_intersect (crop, all);
  *cells = (TmapRect){ 0 };
  if (tmap_rect_is_empty (crop))
    return TRUE;
  if (inside.width != crop.width || inside.height != crop.height)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the crop %d,%d,%d,%d reaches outside the map, which is %dx%d cells",
                      crop.x, crop.y, crop.width, crop.height, all.width, all.height);
  *cells = (TmapRect){ grid->cells.x + crop.x, grid->cells.y + crop.y, crop.width, crop.height };
  return TRUE;
}

static gboolean
check_size (TmapBox box, TmapExportFormat format, GError **error)
{
  gboolean webp = format == TMAP_EXPORT_WEBP;
  int max_pixels = webp ? TMAP_MAX_WEBP_PIXELS : TMAP_MAX_EXPORT_PIXELS;
  int max_side_px = webp ? TMAP_MAX_WEBP_SIDE_PX : TMAP_MAX_EXPORT_SIDE_PX;
  gboolean long_side = !(MAX (box.width, box.height) <= max_side_px), large = box.width * box.height > max_pixels;
  if (!long_side && !large)
    return TRUE;
  g_autofree char *limit = large && !(webp && long_side)
                               ? g_strdup_printf ("%dM pixels (%d)", max_pixels / TMAP_MEBI, max_pixels)
                               : g_strdup_printf ("%d px a side", max_side_px);
  return tmap_fail (error, TMAP_ERROR_LIMIT,
                    "the picture would be %.0fx%.0f px, and the limit%s is %s: make it smaller with --scale or --crop",
                    box.width, box.height, webp ? " for WebP" : "", limit);
}

static gboolean
frame_shot (TmapScene *scene, const TmapExport *options, TmapShot *shot, GError **error)
{
  const TmapGrid *grid = &tmap_scene_get_map (scene)->grid;
  double scale = options->scale != 0 ? options->scale : 1;
  if (!(scale > 0 && scale <= TMAP_MAX_EXPORT_SCALE))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the scale is %g, but must be above 0 and at most %d", scale,
                      TMAP_MAX_EXPORT_SCALE);
  TmapRect cells;
  if (!tmap_crop_resolve (grid, options->crop, &cells, error))
    return FALSE;
  TmapBox whole = tmap_rect_is_empty (cells) ? tmap_grid_get_picture (grid) : tmap_grid_get_box (grid, cells);
  TmapBox box = tmap_box_snap (whole, scale);
  if (MAX (box.width, box.height) < 1 && scale < 1)
    return tmap_fail (error, TMAP_ERROR_INVALID, "at a scale of %g, a picture of %.0fx%.0f px is less than one pixel",
                      scale, whole.width, whole.height);
  TmapSize margin = options->rulers ? tmap_rulers_measure (grid, scale) : (TmapSize){ 0 };
  box = (TmapBox){ box.x - margin.width, box.y - margin.height, MAX (box.width, 1) + margin.width,
                   MAX (box.height, 1) + margin.height };
  if (!check_size (box, options->format, error))
    return FALSE;
  if (fabs (box.x) + fabs (box.y) > (double) (G_MAXINT64 / 2))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the crop lies too far into the picture for a scale of %g", scale);
  *shot = (TmapShot){
    .stage = tmap_scene_get_stage (scene),
    .view = { scale, (gint64) box.x, (gint64) box.y, options->time_ms, .average = TRUE },
    .size = { (int) box.width, (int) box.height },
    .options = options,
    .margin = margin,
  };
  return TRUE;
}

static gboolean
write_shot (TmapScene *scene, const TmapShot *shot, int fd, GError **error)
{
  if (shot->options->format == TMAP_EXPORT_WEBP)
    return tmap_write_webp (scene, shot, fd, error);
  return tmap_write_png (shot, fd, error);
}

gboolean
tmap_export_to_fd (TmapScene *scene, const TmapExport *options, int fd, GError **error)
{
  TmapShot shot = { .options = options };
  return frame_shot (scene, options, &shot, error) && write_shot (scene, &shot, fd, error);
}

gboolean
tmap_export_to_file (TmapScene *scene, const TmapExport *options, const char *path, GError **error)
{
  TmapShot shot = { .options = options };
  if (!frame_shot (scene, options, &shot, error))
    return FALSE;
  g_autoptr (TmapOutput) output = tmap_output_open (path, error);
  return output != NULL && write_shot (scene, &shot, tmap_output_get_fd (output), error)
         && tmap_output_finish (output, error);
}
