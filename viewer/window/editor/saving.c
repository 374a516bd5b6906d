/* Save, export to Tiled, and the question on closing. */
#include "base/error.h"
#include "base/files.h"
#include "base/location.h"
#include "base/text.h"
#include "render/export/output.h"
#include "render/export/tiled.h"
#include "table/project.h"
#include "viewer/window/editor/pieces.h"
#include "viewer/window/widgets.h"

#define EXTENSION ".tilemap"
#define NAME_CHARS 40

typedef struct Saving Saving;
struct Saving
{
  TmapEditor *editor;
  GtkFileChooserNative *chooser;
  void (*use_path) (Saving *saving, const char *path);
  gboolean closes; /* once it is saved */
  guint closer;
};

static gboolean
close_window (gpointer data)
{
  Saving *saving = data;
  saving->closer = 0;
  tmap_window_close (saving->editor->window);
  return G_SOURCE_REMOVE;
}

/* Not from within the dialog that asked for it. */
static void
close_soon (Saving *saving)
{
  if (saving->closer == 0)
    saving->closer = g_idle_add_full (G_PRIORITY_HIGH, close_window, saving, NULL);
}

static gboolean
check_spares_input (const TmapEditor *editor, const char *path, GError **error)
{
  return tmap_feed_check_spares (tmap_window_get_feed (editor->window), path, error);
}

/* A file that is one tag and nothing else loses nothing by being saved over. */
static gboolean
is_own_file (const TmapEditor *editor, const char *path)
{
  return (editor->original_path != NULL && tmap_files_are_same (editor->original_path, path))
         || (editor->path != NULL && tmap_files_are_same (editor->path, path));
}

static void
make_relative (char **location, const char *path)
{
  g_autofree char *absolute = *location;
  *location = absolute != NULL ? tmap_location_dup_reference (path, absolute) : NULL;
}

static gboolean
write_tag (const TmapEditor *editor, const char *path, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_copy (tmap_editor_get_tag (editor));
  make_relative (&tag->tiles, path);
  make_relative (&tag->defs, path);
  if (tag->extra == NULL)
    {
      /* A prepared game that has been cleared away stays so. */
      g_autoptr (TmapTag) original = tmap_tag_copy (editor->original);
      tmap_tag_set_extra (original, TMAP_TAG_PREPARED, NULL);
      tag->extra = g_steal_pointer (&original->extra);
    }
  g_autofree char *line = tmap_tag_write (tag, NULL, error);
  g_autofree char *text = line != NULL ? g_strconcat (line, "\n", NULL) : NULL;
  g_autoptr (TmapOutput) output = text != NULL ? tmap_output_open (path, error) : NULL;
  return output != NULL && tmap_output_write (tmap_output_get_fd (output), (const guint8 *) text, strlen (text), error)
         && tmap_output_finish (output, error);
}

static void
announce_file (const TmapEditor *editor, const char *verb, const char *path)
{
  g_autofree char *name = tmap_location_dup_name (path);
  g_autofree char *text = g_strdup_printf ("%s %s", verb, name);
  tmap_window_notify (editor->window, text);
}

static void
save_to (Saving *saving, const char *path)
{
  TmapEditor *editor = saving->editor;
  g_autoptr (GError) error = NULL;
  if ((!is_own_file (editor, path) && !check_spares_input (editor, path, &error)) || !write_tag (editor, path, &error))
    {
      tmap_window_show_error (editor->window, "The map was not saved", error);
      return;
    }
  announce_file (editor, "Saved", path);
  tmap_editor_mark_kept (editor, path);
  if (saving->closes)
    close_soon (saving);
}

static void
export_to (Saving *saving, const char *path)
{
  const TmapEditor *editor = saving->editor;
  g_autoptr (GError) error = NULL;
  if (check_spares_input (editor, path, &error)
      && tmap_export_tiled (tmap_canvas_get_scene (editor->canvas), path, &error))
    announce_file (editor, "Exported, with its tiles beside it:", path);
  else
    tmap_window_show_error (editor->window, "The map was not exported", error);
}

static void
on_file_chosen (GtkFileChooser *chooser, int response, Saving *saving)
{
  g_autofree char *path = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_filename (chooser) : NULL;
  if (path != NULL)
    saving->use_path (saving, path);
}

static void
ask_path (Saving *saving, const char *title, const char *extension, void (*use_path) (Saving *, const char *))
{
  TmapEditor *editor = saving->editor;
  tmap_editor_settle (editor);
  g_autofree char *file_name = tmap_text_to_file_name (tmap_editor_get_tag (editor)->name, extension);
  g_clear_object (&saving->chooser);
  saving->chooser = tmap_file_dialog_new (tmap_window_get_toplevel (editor->window), title, file_name);
  const char *neighbor = editor->path != NULL ? editor->path : editor->input->location;
  g_autofree char *folder = tmap_location_is_path (neighbor) ? g_path_get_dirname (neighbor) : NULL;
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (saving->chooser), folder);
  saving->use_path = use_path;
  g_signal_connect (saving->chooser, "response", G_CALLBACK (on_file_chosen), saving);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (saving->chooser));
}

static void
start_saving (Saving *saving, const char *path, gboolean closes)
{
  tmap_editor_settle (saving->editor);
  saving->closes = closes;
  if (path != NULL)
    save_to (saving, path);
  else
    ask_path (saving, "Save the map", EXTENSION, save_to);
}

static void
save (gpointer data)
{
  start_saving (data, ((Saving *) data)->editor->path, FALSE);
}

static void
save_as (gpointer data)
{
  start_saving (data, NULL, FALSE);
}

static void
export_tiled (gpointer data)
{
  ask_path (data, "Export for Tiled", ".tmj", export_to);
}

static void
on_answer (GtkWidget *dialog, int response, Saving *saving)
{
  gtk_widget_destroy (dialog);
  if (response == GTK_RESPONSE_ACCEPT)
    start_saving (saving, saving->editor->path, TRUE);
  else if (response == GTK_RESPONSE_REJECT)
    {
      tmap_recovery_discard (saving->editor);
      close_soon (saving);
    }
}

static gboolean
may_close (gpointer data)
{
  Saving *saving = data;
  TmapEditor *editor = saving->editor;
  tmap_editor_settle (editor);
  if (!tmap_editor_has_changes (editor))
    return TRUE;
  g_autofree char *name = tmap_text_clean (tmap_editor_get_tag (editor)->name, NAME_CHARS);
  GtkWidget *dialog = gtk_message_dialog_new (tmap_window_get_toplevel (editor->window),
                                              GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, GTK_MESSAGE_QUESTION,
                                              GTK_BUTTONS_NONE, "Save the changes to “%s”?", name);
  gtk_message_dialog_format_secondary_text (GTK_MESSAGE_DIALOG (dialog),
                                            "If you discard them, they are gone for good.");
  gtk_dialog_add_buttons (GTK_DIALOG (dialog), "_Discard", GTK_RESPONSE_REJECT, "_Cancel", GTK_RESPONSE_CANCEL, "_Save",
                          GTK_RESPONSE_ACCEPT, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  g_signal_connect (dialog, "response", G_CALLBACK (on_answer), saving);
  gtk_widget_show (dialog);
  return FALSE;
}

static void
free_saving (gpointer data)
{
  Saving *saving = data;
  g_clear_handle_id (&saving->closer, g_source_remove);
  g_clear_object (&saving->chooser);
  g_free (saving);
}

static const TmapPart part = { .may_close = may_close, .free = free_saving };

static const TmapAction actions[] = {
  { .name = "save", .label = "Sa_ve", .keys = "<Control>s", .in_menu = TRUE, .activate = save },
  { .name = "save-as", .label = "Save as…", .keys = "<Control><Shift>s", .in_menu = TRUE, .activate = save_as },
  { .name = "export-tiled",
    .label = "_Export for Tiled…",
    .keys = "<Control>e",
    .in_menu = TRUE,
    .activate = export_tiled },
};

void
tmap_saving_attach (TmapEditor *editor)
{
  Saving *saving = g_new0 (Saving, 1);
  saving->editor = editor;
  tmap_window_add_part (editor->window, &part, saving);
  tmap_actions_add (editor->actions, "Picture", actions, G_N_ELEMENTS (actions), saving);
  tmap_window_add_widget (editor->window, TMAP_SLOT_HEADER_START,
                          tmap_actions_new_button (editor->actions, "save", NULL));
}
