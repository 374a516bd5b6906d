/* Copying and pasting, of the selection and of the whole map. Both travel as tags. */
#include "base/error.h"
#include "base/location.h"
#include "map/edit/arrange.h"
#include "map/formats/formats.h"
#include "map/formats/tag-map.h"
#include "map/formats/tag-secrets.h"
#include "viewer/window/editor/pieces.h"

typedef struct
{
  TmapEditor *editor; /* NULL once the window is gone and only a paste is still awaited */
  char *copied_text;
  TmapTag *copied;
  gboolean wants_whole;
} Clipboard;

static GtkClipboard *
get_system_clipboard (void)
{
  return gtk_clipboard_get (GDK_SELECTION_CLIPBOARD);
}

static void
put_text (const char *text)
{
  gtk_clipboard_set_text (get_system_clipboard (), text, -1);
  gtk_clipboard_set_can_store (get_system_clipboard (), NULL, 0);
}

static void
copy_tag (gpointer data)
{
  TmapEditor *editor = ((Clipboard *) data)->editor;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tmap_post_write (editor, FALSE, &error);
  if (text == NULL)
    {
      tmap_window_show_error (editor->window, "The tag was not copied", error);
      return;
    }
  put_text (text);
  tmap_window_notify (editor->window, "The tag is on the clipboard.");
}

static void
copy (gpointer data)
{
  Clipboard *clipboard = data;
  TmapEditor *editor = clipboard->editor;
  tmap_editor_settle (editor);
  if (tmap_rect_is_empty (editor->selection))
    {
      copy_tag (clipboard);
      return;
    }
  tmap_tag_free (clipboard->copied);
  clipboard->copied = tmap_arrange_copy (tmap_editor_get_tag (editor), editor->selection);
  /* The text may be pasted into a chat, so it names no folder. */
  g_autoptr (TmapTag) outside = tmap_tag_copy (clipboard->copied);
  char **locations[] = { &outside->tiles, &outside->defs };
  for (guint i = 0; i < G_N_ELEMENTS (locations); i++)
    if (tmap_location_is_path (*locations[i]))
      {
        g_autofree char *path = *locations[i];
        *locations[i] = g_path_get_basename (path);
      }
  g_free (clipboard->copied_text);
  clipboard->copied_text = tmap_tag_write (outside, NULL, NULL);
  if (clipboard->copied_text != NULL)
    put_text (clipboard->copied_text);
}

static void
clear_cells (gpointer data)
{
  TmapEditor *editor = ((Clipboard *) data)->editor;
  tmap_editor_settle (editor);
  tmap_arrange_clear (editor->edit, editor->selection);
  tmap_editor_commit (editor);
}

static void
cut (gpointer data)
{
  copy (data);
  clear_cells (data);
}

static void
select_all (gpointer data)
{
  TmapEditor *editor = ((Clipboard *) data)->editor;
  tmap_editor_settle (editor);
  tmap_actions_set_on (editor->actions, "select", TRUE);
  tmap_editor_select (editor, tmap_tag_get_bounds (tmap_editor_get_tag (editor)));
}

static void
select_none (gpointer data)
{
  TmapEditor *editor = ((Clipboard *) data)->editor;
  tmap_editor_settle (editor);
  tmap_editor_select (editor, (TmapRect){ 0 });
}

/* Pasted text is anybody's, so like a map from chat it may name no local file. */
static TmapTag *
read_pasted (const Clipboard *clipboard, const char *text, GError **error)
{
  if (text == NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the clipboard holds no text; expected a tag or a sketch");
  if (g_strcmp0 (text, clipboard->copied_text) == 0)
    return tmap_tag_copy (clipboard->copied);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TmapMap) map = tmap_formats_read (&(TmapFile){ bytes, NULL }, &(TmapReader){ 0 }, error);
  TmapTag *tag = map != NULL ? tmap_tag_from_map (map, error) : NULL;
  if (tag != NULL)
    tmap_tag_restore_secrets (tag, map);
  if (tag != NULL && map->traits->has_tag_cells && !map->traits->names_itself)
    tmap_tag_set_name (tag, tmap_editor_get_tag (clipboard->editor)->name);
  return tag;
}

static void
paste_text (Clipboard *clipboard, const char *text)
{
  TmapEditor *editor = clipboard->editor;
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapTag) tag = read_pasted (clipboard, text, &error);
  gboolean is_blank =
      tmap_editor_is_new (editor) && tmap_edit_get_state (editor->edit) == 0 && !tmap_editor_has_changes (editor);
  if (tag == NULL)
    tmap_window_show_error (editor->window, "Nothing was pasted", error);
  else if (!clipboard->wants_whole && !is_blank && tmap_tag_has_same_tiles (tag, tmap_editor_get_tag (editor)))
    tmap_tools_stamp (editor, tag);
  else
    {
      tmap_editor_replace (editor, tag);
      if (!is_blank)
        tmap_window_notify (editor->window, "The pasted map has replaced yours. Undo brings yours back.");
    }
}

static void
clear_clipboard (gpointer data)
{
  Clipboard *clipboard = data;
  g_free (clipboard->copied_text);
  tmap_tag_free (clipboard->copied);
}

static void
on_text (GtkClipboard *system, const char *text, gpointer data)
{
  Clipboard *clipboard = data;
  if (clipboard->editor != NULL)
    paste_text (clipboard, text);
  g_rc_box_release_full (clipboard, clear_clipboard);
}

static void
request_text (Clipboard *clipboard, gboolean wants_whole)
{
  clipboard->wants_whole = wants_whole;
  gtk_clipboard_request_text (get_system_clipboard (), on_text, g_rc_box_acquire (clipboard));
}

static void
paste (gpointer clipboard)
{
  request_text (clipboard, FALSE);
}

static void
paste_tag (gpointer clipboard)
{
  request_text (clipboard, TRUE);
}

static void
free_clipboard (gpointer data)
{
  ((Clipboard *) data)->editor = NULL;
  g_rc_box_release_full (data, clear_clipboard);
}

static const TmapPart part = { .free = free_clipboard };

static const TmapAction actions[] = {
  { .name = "copy-tag", .label = "Copy ta_g", .keys = "<Control><Shift>c", .in_menu = TRUE, .activate = copy_tag },
  { .name = "paste-tag", .label = "Paste t_ag", .keys = "<Control><Shift>v", .in_menu = TRUE, .activate = paste_tag },
  { .name = "cut-cells", .label = "Cut", .keys = "<Control>x", .activate = cut },
  { .name = "copy-cells", .label = "Copy", .keys = "<Control>c", .activate = copy },
  { .name = "paste-cells", .label = "Paste", .keys = "<Control>v", .activate = paste },
  { .name = "delete-cells", .label = "Clear the selection", .keys = "Delete BackSpace", .activate = clear_cells },
  { .name = "select-all", .label = "Select all", .keys = "<Control>a", .activate = select_all },
  { .name = "select-none", .label = "Select nothing", .keys = "<Control><Shift>a", .activate = select_none },
};

void
tmap_clipboard_attach (TmapEditor *editor)
{
  Clipboard *clipboard = g_rc_box_new0 (Clipboard);
  clipboard->editor = editor;
  tmap_window_add_part (editor->window, &part, clipboard);
  tmap_actions_add (editor->actions, "Edit", actions, G_N_ELEMENTS (actions), clipboard);
}
