/* Keeps the draft up to date, and brings back one that was left behind. */
#include "base/text.h"
#include "viewer/draft.h"
#include "viewer/window/editor/forms.h"
#include "viewer/window/editor/pieces.h"

#define NAME_CHARS 40

typedef struct
{
  TmapEditor *editor;
  TmapDraftFile *draft;
  char *origin;
  GtkInfoBar *failure; /* says that the draft cannot be written; or NULL */
} Recovery;

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  Recovery *recovery = data;
  const TmapEditor *editor = recovery->editor;
  if (event != TMAP_EDITOR_CHANGED)
    return;
  g_autoptr (GError) error = NULL;
  if (tmap_editor_has_changes (editor))
    tmap_draft_file_write (recovery->draft, tmap_editor_get_tag (editor), recovery->origin, editor->path, &error);
  else
    tmap_draft_file_remove (recovery->draft);

  if (error == NULL && recovery->failure != NULL)
    gtk_widget_destroy (GTK_WIDGET (g_steal_pointer (&recovery->failure)));
  if (error != NULL && recovery->failure == NULL)
    {
      g_autofree char *text =
          g_strdup_printf ("No draft can be kept, so save or post your changes soon: %s.", error->message);
      recovery->failure = tmap_form_add_bar (editor->window, GTK_MESSAGE_ERROR, text);
    }
}

static char *
dup_origin (const TmapEditor *editor)
{
  const TmapChatMap *chat = tmap_window_get_chat (editor->window);
  if (tmap_editor_is_new (editor))
    return g_strconcat ("new:", editor->new_name, NULL);
  if (editor->input->location != NULL && chat == NULL)
    return g_strdup (editor->input->location);
  return g_strconcat ("map:", chat != NULL && chat->id != NULL ? chat->id : editor->original->name, NULL);
}

static gboolean
is_same_work (const Recovery *recovery, const TmapDraftContent *content)
{
  const TmapEditor *editor = recovery->editor;
  return g_strcmp0 (content->origin, recovery->origin) == 0 || g_strcmp0 (content->tag->name, editor->new_name) == 0
         || (content->path != NULL && g_strcmp0 (content->path, editor->original_path) == 0);
}

/* An editor that was opened on nothing in particular takes any draft. */
static TmapDraftFile *
take_draft (const Recovery *recovery, GPtrArray *drafts)
{
  gboolean takes_any = tmap_editor_is_new (recovery->editor) && recovery->editor->new_name == NULL;
  for (guint i = 0; i < drafts->len; i++)
    if (takes_any || is_same_work (recovery, tmap_draft_file_get_content (g_ptr_array_index (drafts, i))))
      return g_ptr_array_steal_index (drafts, i);
  return NULL;
}

static void
on_response (GtkInfoBar *bar, int response, Recovery *recovery)
{
  TmapEditor *editor = recovery->editor;
  if (response != GTK_RESPONSE_REJECT)
    return;
  g_free (recovery->origin);
  recovery->origin = dup_origin (editor);
  tmap_editor_replace (editor, editor->original);
  tmap_editor_mark_kept (editor, editor->original_path);
}

static void
bring_back (Recovery *recovery)
{
  const TmapDraftContent *content = tmap_draft_file_get_content (recovery->draft);
  g_free (recovery->origin);
  recovery->origin = g_strdup (content->origin);
  tmap_editor_restore (recovery->editor, content->tag, content->path);
  g_autofree char *name = tmap_text_clean (content->tag->name, NAME_CHARS);
  g_autofree char *text = g_strdup_printf ("Your unsaved changes to “%s” are back.", name);
  GtkInfoBar *bar = tmap_form_add_bar (recovery->editor->window, GTK_MESSAGE_INFO, text);
  gtk_widget_set_focus_on_click (gtk_info_bar_add_button (bar, "Discard _them", GTK_RESPONSE_REJECT), FALSE);
  g_signal_connect (bar, "response", G_CALLBACK (on_response), recovery);
}

static void
mention (const TmapEditor *editor, const TmapDraftFile *draft)
{
  g_autofree char *name = tmap_text_clean (tmap_draft_file_get_content (draft)->tag->name, NAME_CHARS);
  g_autofree char *text = g_strdup_printf ("Unsaved changes to “%s” are waiting. To get them back, use %s.", name,
                                           tmap_window_get_chat (editor->window) != NULL ? "\\tilemap new with no name"
                                                                                         : "tilemap edit with no file");
  tmap_form_add_bar (editor->window, GTK_MESSAGE_INFO, text);
}

static void
free_recovery (gpointer data)
{
  Recovery *recovery = data;
  tmap_draft_file_free (recovery->draft);
  g_free (recovery->origin);
  g_free (recovery);
}

static const TmapPart part = { .free = free_recovery };

void
tmap_recovery_discard (TmapEditor *editor)
{
  tmap_draft_file_remove (((Recovery *) tmap_window_find_part (editor->window, &part))->draft);
}

void
tmap_recovery_attach (TmapEditor *editor)
{
  Recovery *recovery = g_new0 (Recovery, 1);
  recovery->editor = editor;
  recovery->origin = dup_origin (editor);
  tmap_window_add_part (editor->window, &part, recovery);

  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) drafts = tmap_draft_file_list_left (problems);
  recovery->draft = take_draft (recovery, drafts);
  if (recovery->draft != NULL)
    bring_back (recovery);
  else
    recovery->draft = tmap_draft_file_new ();
  if (drafts->len > 0)
    mention (editor, g_ptr_array_index (drafts, 0));
  if (problems->len > 0)
    tmap_form_add_bar (editor->window, GTK_MESSAGE_WARNING, g_ptr_array_index (problems, 0));
  tmap_editor_watch (editor, on_editor_event, recovery);
}
