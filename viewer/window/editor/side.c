/* The editor's side panel, with the map's name at its top. */
#include "viewer/window/editor/pieces.h"
#include "viewer/window/widgets.h"

typedef struct
{
  TmapEditor *editor;
  GtkEntry *name;
  gboolean is_busy; /* the field and the document are being brought into step */
} Panel;

static void
on_name_typed (GtkEntry *entry, Panel *panel)
{
  if (panel->is_busy)
    return;
  panel->is_busy = TRUE;
  tmap_editor_rename (panel->editor, gtk_entry_get_text (entry));
  panel->is_busy = FALSE;
}

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  Panel *panel = data;
  if (event != TMAP_EDITOR_CHANGED || panel->is_busy)
    return;
  panel->is_busy = TRUE;
  gtk_entry_set_text (panel->name, tmap_editor_get_tag (panel->editor)->name);
  panel->is_busy = FALSE;
}

static void
focus_name (gpointer data)
{
  gtk_widget_grab_focus (GTK_WIDGET (((Panel *) data)->name));
}

static const TmapPart part = { .free = g_free };

static const TmapAction actions[] = {
  { .name = "rename", .label = "Rename the map", .keys = "F2", .activate = focus_name },
};

GtkWidget *
tmap_side_attach (TmapEditor *editor)
{
  Panel *panel = g_new0 (Panel, 1);
  panel->editor = editor;
  tmap_window_add_part (editor->window, &part, panel);
  tmap_editor_watch (editor, on_editor_event, panel);
  tmap_actions_add (editor->actions, "Edit", actions, G_N_ELEMENTS (actions), panel);

  GtkContainer *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "margin", 8,
                                       "visible", TRUE, NULL);
  GtkContainer *top = g_object_new (GTK_TYPE_BOX, "parent", column, "spacing", 6, "visible", TRUE, NULL);
  panel->name =
      g_object_new (GTK_TYPE_ENTRY, "parent", top, "placeholder-text", "Name", "tooltip-text", "The map's name (F2)",
                    "max-length", TMAP_MAX_NAME_CHARS, "width-chars", 8, "hexpand", TRUE, "visible", TRUE, NULL);
  tmap_widget_set_name (GTK_WIDGET (panel->name), "Name");
  g_signal_connect (panel->name, "changed", G_CALLBACK (on_name_typed), panel);
  g_signal_connect_swapped (panel->name, "activate", G_CALLBACK (gtk_widget_grab_focus),
                            tmap_canvas_get_widget (editor->canvas));
  gtk_container_add (top, tmap_resize_button_new (editor));
  gtk_container_add (column, tmap_tools_new (editor));
  gtk_container_add (column, tmap_sheet_choice_new (editor));
  gtk_container_add (column, tmap_palette_new (editor));
  gtk_container_add (column, tmap_layer_choice_new (editor));
  tmap_window_add_widget (editor->window, TMAP_SLOT_LEFT, GTK_WIDGET (column));
  tmap_window_add_widget (
      editor->window, TMAP_SLOT_LEFT,
      g_object_new (GTK_TYPE_SEPARATOR, "orientation", GTK_ORIENTATION_VERTICAL, "visible", TRUE, NULL));
  return GTK_WIDGET (column);
}
