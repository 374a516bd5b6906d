/* tilemap view and tilemap edit */
#include "base/error.h"
#include "base/location.h"
#include "viewer/cli/input.h"
#include "viewer/cli/prompt.h"

typedef struct
{
  const TmapWindowModule *windows;
  TmapWindowOwner owner;
  guint n_windows;
} Session;

static char *new_name;

static const GOptionEntry edit_entries[] = {
  { "name", 0, 0, G_OPTION_ARG_FILENAME, &new_name, "The name of a new map", "NAME" },
  G_OPTION_ENTRY_NULL,
};

static void
note_closed (TmapWindow *window, gpointer data)
{
  Session *session = data;
  session->n_windows--;
}

static void
open_editor (TmapWindow *window, const TmapWindowContent *content, gpointer data)
{
  Session *session = data;
  session->n_windows++;
  session->windows->edit (content, &session->owner, session);
}

/* An input that is no map at all gets its error here, where it was typed, and no window. For a map, this sets its
 * images decoding while GTK starts. */
static gboolean
check_input (const TmapSource *source, const char *operand, const TmapMapOptions *options, GError **error)
{
  if (operand == NULL || tmap_location_is_url (source->location))
    return TRUE;
  TmapSource offline = *source;
  offline.policy = (TmapPolicy){ 0 };
  g_autoptr (TmapLoad) load = tmap_load_new (&offline, NULL, NULL);
  TmapScene *scene = tmap_load_get_scene (load);
  if (scene == NULL)
    return tmap_input_finish (load, operand, error);
  if (!options->strict)
    return TRUE;
  tmap_load_wait (load);
  return tmap_input_warn (tmap_scene_get_map (tmap_load_get_scene (load)), 0, options, error);
}

static gboolean
run_window (const char *operand, const TmapMapOptions *options, gboolean editing, GError **error)
{
  g_autoptr (TmapSource) source = tmap_input_dup_source (operand, options, error);
  if (source == NULL || !check_input (source, operand, options, error))
    return FALSE;
  g_autoptr (GError) failure = NULL;
  const TmapWindowModule *windows = tmap_window_module_open (&failure);
  if (windows == NULL)
    return tmap_fail (error, TMAP_ERROR_IO, "%s; `tilemap show` draws a map in the terminal", failure->message);

  Session session = { .windows = windows,
                      .owner = { .request = tmap_prompt_take_request, .closed = note_closed, .edit = open_editor },
                      .n_windows = 1 };
  TmapWindowContent content = { .source = *source, .name = new_name };
  (editing ? windows->edit : windows->open) (&content, &session.owner, &session);
  while (session.n_windows > 0)
    g_main_context_iteration (NULL, TRUE);
  return TRUE;
}

static gboolean
run_view (const char *operand, const TmapMapOptions *options, GError **error)
{
  return run_window (operand, options, FALSE, error);
}

static gboolean
run_edit (const char *operand, const TmapMapOptions *options, GError **error)
{
  return run_window (operand, options, TRUE, error);
}

const TmapCliCommand tmap_cli_view = {
  .name = "view",
  .usage = "INPUT",
  .summary = "Open the map in a window",
  .min_operands = 1,
  .max_operands = 1,
  .takes_map = TRUE,
  .run = run_view,
};

const TmapCliCommand tmap_cli_edit = {
  .name = "edit",
  .usage = "[INPUT]",
  .summary = "Open the editor, on that map or a new one",
  .max_operands = 1,
  .takes_map = TRUE,
  .entries = edit_entries,
  .run = run_edit,
};
