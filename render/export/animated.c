#include "base/error.h"
#include "base/limits.h"
#include "base/module.h"
#include "render/export/encoders.h"
#include "render/export/output.h"
#include "render/modules/webp.h"

/* Unless a length is given, a loop that is longer than the first is cut to the second. */
#define MAX_WHOLE_LOOP_MS 60000
#define CUT_LOOP_MS 10000

/* The longest that WebP can show one frame. */
#define MAX_DURATION_MS ((1 << 24) - 1)

#define STILL_MS 1000

static gint64
choose_duration (TmapScene *scene, const TmapExport *options)
{
  if (options->duration_ms != 0)
    return options->duration_ms;
  gint64 period_ms = tmap_scene_get_period (scene);
  if (period_ms <= MAX_WHOLE_LOOP_MS)
    return period_ms > 0 ? period_ms : STILL_MS;
  g_autofree char *why = period_ms == G_MAXINT64
                             ? g_strdup ("never repeats")
                             : g_strdup_printf ("takes %" G_GINT64_FORMAT " s to repeat", period_ms / 1000);
  tmap_map_warn (tmap_scene_get_map (scene), "the animation %s, so only %d s are written: --duration sets the length",
                 why, CUT_LOOP_MS / 1000);
  return CUT_LOOP_MS;
}

/* When each frame starts, as an int from the first. */
static GArray *
list_frames (TmapScene *scene, gint64 start_ms, gint64 duration_ms, GError **error)
{
  if (duration_ms < 1 || duration_ms > MAX_DURATION_MS)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the duration is %" G_GINT64_FORMAT " ms, but must be from 1 to %d",
                           duration_ms, MAX_DURATION_MS);
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (int));
  for (gint64 time_ms = start_ms; (guint64) time_ms - (guint64) start_ms < (guint64) duration_ms;)
    {
      if (starts->len == TMAP_MAX_WEBP_FRAMES)
        return tmap_fail_null (error, TMAP_ERROR_LIMIT,
                               "the animation has more than the limit of %d frames: shorten it with --duration",
                               TMAP_MAX_WEBP_FRAMES);
      g_array_append_vals (starts, &(int){ (int) (time_ms - start_ms) }, 1);
      gint64 next_ms = tmap_scene_get_next_change (scene, time_ms);
      if (next_ms < 0 || next_ms <= time_ms)
        break;
      time_ms = next_ms;
    }
  return g_steal_pointer (&starts);
}

static gboolean
add_frames (const TmapWebpModule *module, TmapWebp *webp, const TmapShot *first, const GArray *starts, GError **error)
{
  g_autoptr (TmapSprites) sprites = tmap_sprites_new (first->stage);
  TmapPixels pixels = tmap_pixels_new (first->size);
  g_autofree guint32 *frame = pixels.data;
  for (guint i = 0; i < starts->len; i++)
    {
      TmapShot shot = *first;
      shot.view.time_ms += g_array_index (starts, int, i);
      if (!tmap_shot_draw (&shot, sprites, 0, pixels, error))
        return FALSE;
      for (int j = 0; j < pixels.width * pixels.height; j++)
        frame[j] = tmap_pixel_to_color (frame[j]);
      if (!module->add (webp, frame, g_array_index (starts, int, i), error)
          || !tmap_shot_report (&shot, (i + 1.0) / starts->len, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tmap_write_webp (TmapScene *scene, const TmapShot *shot, int fd, GError **error)
{
  gint64 duration_ms = choose_duration (scene, shot->options);
  g_autoptr (GArray) starts = list_frames (scene, shot->view.time_ms, duration_ms, error);
  const TmapWebpModule *module = starts != NULL ? tmap_module_load ("webp", error) : NULL;
  TmapWebp *webp = module != NULL ? module->start (shot->size, error) : NULL;
  if (webp == NULL)
    return FALSE;
  g_autoptr (GBytes) file =
      add_frames (module, webp, shot, starts, error) ? module->finish (webp, (int) duration_ms, error) : NULL;
  module->free (webp);
  return file != NULL && tmap_output_write (fd, g_bytes_get_data (file, NULL), g_bytes_get_size (file), error);
}
