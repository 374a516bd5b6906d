/* tilemap render */
#include "base/error.h"
#include "base/files.h"
#include "render/export/export.h"
#include "viewer/cli/input.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define QUIET_US (400 * G_TIME_SPAN_MILLISECOND)

static char *output, *scale, *time_ms, *crop, *duration_ms;
static gboolean rulers;
static volatile sig_atomic_t interrupted;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "A .png, an animated .webp, or - for a PNG on standard output",
    "FILE" },
  { "scale", 0, 0, G_OPTION_ARG_FILENAME, &scale, "Enlarge or shrink by this factor", "S" },
  { "crop", 0, 0, G_OPTION_ARG_FILENAME, &crop, "Only these cells, counted from 0", "X,Y,W,H" },
  { "rulers", 0, 0, G_OPTION_ARG_NONE, &rulers, "Name the columns and rows, above and to the left", NULL },
  { "time", 0, 0, G_OPTION_ARG_FILENAME, &time_ms, "The moment of the animation to draw", "MS" },
  { "duration", 0, 0, G_OPTION_ARG_FILENAME, &duration_ms, "The length of a .webp, in place of one loop", "MS" },
  G_OPTION_ENTRY_NULL,
};

typedef struct
{
  gint64 start_us;
  int percent; /* as last shown, or -1 */
} Progress;

static void
interrupt (int signal_number)
{
  interrupted = signal_number;
}

static gboolean
show_progress (double fraction, gpointer data)
{
  Progress *progress = data;
  int percent = (int) (fraction * 100);
  if (percent != progress->percent && g_get_monotonic_time () - progress->start_us > QUIET_US && isatty (STDERR_FILENO))
    {
      fprintf (stderr, "\rExporting: %d%%", percent);
      progress->percent = percent;
    }
  return !interrupted;
}

static gboolean
parse_export (TmapExport *export, GError **error)
{
  if (output == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "the output is missing; expected: tilemap render INPUT -o OUT.png");
  g_autofree char *lower = g_ascii_strdown (output, -1);
  export->format = g_str_has_suffix (lower, ".webp") ? TMAP_EXPORT_WEBP : TMAP_EXPORT_PNG;
  if (g_regex_match_simple ("\\.(jpe?g|gif|bmp|svg)$", lower, G_REGEX_RAW, 0))
    return tmap_fail (error, TMAP_ERROR_USAGE, "the output ends in %s; expected .png or .webp", strrchr (lower, '.'));
  if (duration_ms != NULL && export->format != TMAP_EXPORT_WEBP)
    return tmap_fail (error, TMAP_ERROR_USAGE, "--duration is for an animation; expected an output that ends in .webp");
  if (g_str_equal (output, "-") && isatty (STDOUT_FILENO))
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "a PNG is not written to a terminal; redirect it, or use `tilemap show`");
  return tmap_option_parse_scale (scale, &export->scale, error) && tmap_option_parse_crop (crop, &export->crop, error)
         && tmap_option_parse_integer ("--time", time_ms, 0, TMAP_OPTION_MAX_TIME_MS, &export->time_ms, error)
         && tmap_option_parse_integer ("--duration", duration_ms, 1, G_MAXINT, &export->duration_ms, error);
}

static gboolean
check_output (const TmapLoad *load, const char *operand, GError **error)
{
  /* The shell may have opened either stream on a file. */
  const char *path = g_str_equal (output, "-") ? "/dev/stdout" : output;
  g_auto (GStrv) read = tmap_load_list_paths (load);
  return tmap_files_check_spares (path, (const char *const *) read, error)
         && (!g_str_equal (operand, "-")
             || tmap_files_check_spares (path, (const char *[]){ "/dev/stdin", NULL }, error));
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  Progress progress = { .percent = -1 };
  TmapExport export = { .rulers = rulers, .progress = show_progress, .data = &progress };
  if (!parse_export (&export, error))
    return FALSE;
  TmapFineness fineness = { .scale = export.scale > 0 ? export.scale : 1 };
  g_autoptr (TmapLoad) load = tmap_input_load (operand, options, fineness, error);
  if (load == NULL || !check_output (load, operand, error))
    return FALSE;

  /* From here on a signal stops the export in good order, so that no partial file is left. */
  static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
  gboolean to_stdout = g_str_equal (output, "-");
  for (gsize i = 0; i < G_N_ELEMENTS (signals) && !to_stdout; i++)
    if (signal (signals[i], interrupt) == SIG_IGN && signals[i] == SIGHUP)
      signal (SIGHUP, SIG_IGN);

  TmapScene *scene = tmap_load_get_scene (load);
  guint n_warnings = tmap_scene_get_map (scene)->warnings->len;
  progress.start_us = g_get_monotonic_time ();
  gboolean done = to_stdout ? tmap_export_to_fd (scene, &export, STDOUT_FILENO, error)
                            : tmap_export_to_file (scene, &export, output, error);
  if (progress.percent >= 0)
    fputs ("\r\033[K", stderr);
  return done && tmap_input_warn (tmap_scene_get_map (scene), n_warnings, &(TmapMapOptions){ 0 }, error);
}

const TmapCliCommand tmap_cli_render = {
  .name = "render",
  .usage = "INPUT -o OUT.png",
  .summary = "Write the map as a PNG or an animated WebP",
  .min_operands = 1,
  .max_operands = 1,
  .takes_map = TRUE,
  .entries = entries,
  .run = run,
};
