/* tilemap watch */
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "viewer/cli/input.h"
#include "viewer/cli/prompt.h"
#include "viewer/cli/show.h"
#include "viewer/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define NAME_CHARS 60

static gboolean in_windows;

static const GOptionEntry entries[] = {
  { "window", 0, 0, G_OPTION_ARG_NONE, &in_windows, "Open a window for each map, which follows its updates", NULL },
  G_OPTION_ENTRY_NULL,
};

typedef struct
{
  const TmapMapOptions *options;
  const TmapSource *source; /* all but the map */
  TmapTerminalOptions terminal;
  const TmapWindowModule *module;
  GHashTable *windows; /* by title */
  guint n_problems;
} Watch;

static void
report (const char *problem, gpointer data)
{
  Watch *watch = data;
  watch->n_problems++;
  tmap_cli_say ("%s", problem);
}

static gboolean
is_same (gpointer title, gpointer window, gpointer closed)
{
  return window == closed;
}

static void
forget_window (TmapWindow *window, gpointer data)
{
  Watch *watch = data;
  g_hash_table_foreach_remove (watch->windows, is_same, window);
}

static gboolean
show_in_window (Watch *watch, const TmapSource *source, const char *title, GError **error)
{
  static const TmapWindowOwner owner = { .request = tmap_prompt_take_request, .closed = forget_window };
  TmapWindowContent content = { .source = *source };
  TmapWindow *window = g_hash_table_lookup (watch->windows, title);
  if (window != NULL)
    watch->module->update (window, &content);
  else if (g_hash_table_size (watch->windows) < TMAP_MAX_WINDOWS)
    g_hash_table_insert (watch->windows, g_strdup (title), watch->module->open (&content, &owner, watch));
  else
    return tmap_fail (error, TMAP_ERROR_LIMIT, "close a map window first: the limit is %d", TMAP_MAX_WINDOWS);
  return TRUE;
}

static gboolean
show_in_terminal (Watch *watch, const TmapSource *source, GError **error)
{
  g_autoptr (TmapLoad) load = tmap_load_new (source, NULL, NULL);
  return tmap_input_finish (load, NULL, error)
         && tmap_input_warn (tmap_scene_get_map (tmap_load_get_scene (load)), 0, watch->options, error)
         && tmap_show_map (tmap_load_get_scene (load), &watch->terminal, error);
}

static void
show_map (const TmapTag *tag, const char *sender, gpointer data)
{
  Watch *watch = data;
  g_autofree char *clean_sender = tmap_text_clean (sender, NAME_CHARS);
  g_autofree char *title = *sender != '\0' ? g_strjoin (" from ", tag->name, clean_sender, NULL) : g_strdup (tag->name);
  if (tag->src != NULL)
    printf ("%s\n", title);
  else
    printf ("%s (%dx%d)\n", title, tag->size.width, tag->size.height);
  fflush (stdout);

  /* With no location it counts as a map from chat, which can name no local file. */
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tmap_tag_write_quickly (tag, NULL, &error);
  g_autoptr (GBytes) bytes = text != NULL ? g_bytes_new (text, strlen (text)) : NULL;
  TmapSource source = *watch->source;
  source.bytes = bytes;
  source.fresh_after_us = tag->src != NULL ? g_get_real_time () : source.fresh_after_us;
  if (bytes == NULL
      || !(in_windows ? show_in_window (watch, &source, title, &error) : show_in_terminal (watch, &source, &error)))
    report (error->message, watch);
}

static gboolean
note_readable (int fd, GIOCondition condition, gpointer data)
{
  *(gboolean *) data = TRUE;
  return G_SOURCE_REMOVE;
}

static gboolean
read_to_end (int fd, TmapStream *stream, GError **error)
{
  static char buffer[65536];
  for (ssize_t n_read = 1; n_read != 0 && !ferror (stdout);)
    {
      gboolean readable = FALSE;
      g_unix_fd_add_full (G_PRIORITY_DEFAULT_IDLE, fd, G_IO_IN | G_IO_HUP | G_IO_ERR | G_IO_NVAL, note_readable,
                          &readable, NULL);
      while (!readable)
        g_main_context_iteration (NULL, TRUE);
      n_read = read (fd, buffer, sizeof buffer);
      if (n_read < 0 && errno != EINTR && errno != EAGAIN)
        return tmap_fail (error, TMAP_ERROR_IO, "cannot read the stream: %s", g_strerror (errno));
      tmap_stream_feed (stream, buffer, MAX (n_read, 0));
    }
  tmap_stream_end (stream);
  return TRUE;
}

static gboolean
run (const char *operand, const TmapMapOptions *options, GError **error)
{
  g_autoptr (TmapSource) source = tmap_input_dup_source (NULL, options, error);
  g_autoptr (GHashTable) windows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Watch watch = { .options = options, .source = source, .windows = windows };
  if (source == NULL || !tmap_show_parse_options (&watch.terminal, error)
      || (in_windows && (watch.module = tmap_window_module_open (error)) == NULL))
    return FALSE;
  if (!in_windows)
    source->fineness = TMAP_FINENESS_SCREEN (watch.terminal.crop);
  int fd = operand == NULL || g_str_equal (operand, "-") ? STDIN_FILENO : open (operand, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return tmap_fail (error, TMAP_ERROR_IO, "cannot read %s: %s", operand, g_strerror (errno));

  g_autoptr (TmapStream) stream = tmap_stream_new (&(TmapStreamHandlers){ show_map, report }, &watch);
  if (!read_to_end (fd, stream, error))
    return FALSE;
  while (g_hash_table_size (windows) > 0)
    g_main_context_iteration (NULL, TRUE);
  return !options->strict || watch.n_problems == 0;
}

const TmapCliCommand tmap_cli_watch = {
  .name = "watch",
  .usage = "[LOG]",
  .summary = "Show each map in a stream, such as `tail -f` of a log",
  .max_operands = 1,
  .takes_map = TRUE,
  .entries = entries,
  .shared_entries = tmap_show_entries,
  .run = run,
};
