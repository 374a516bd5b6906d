/* The button that shows the map's size, and the dialog that changes it. */
#include "map/edit/arrange.h"
#include "viewer/window/editor/forms.h"
#include "viewer/window/editor/pieces.h"

#define N_PLACES 3

typedef struct
{
  TmapEditor *editor;
  GtkButton *button;
  GtkSpinButton *width, *height;
  GtkComboBox *anchor;
} Resize;

static const char *const anchors[N_PLACES * N_PLACES] = {
  "Top left", "Top", "Top right", "Left", "Centre", "Right", "Bottom left", "Bottom", "Bottom right",
};

static void
resize_to (TmapEditor *editor, TmapRect cells)
{
  tmap_editor_settle (editor);
  tmap_editor_select (editor, (TmapRect){ 0 });
  tmap_arrange_resize (editor->edit, cells);
  tmap_editor_commit (editor);
}

static void
on_response (GtkWidget *form, int response, Resize *resize)
{
  TmapSize old = tmap_editor_get_tag (resize->editor)->size;
  int width = tmap_form_read_number (resize->width), height = tmap_form_read_number (resize->height);
  int column = gtk_combo_box_get_active (resize->anchor) % N_PLACES;
  int row = gtk_combo_box_get_active (resize->anchor) / N_PLACES;
  gtk_widget_destroy (form);
  if (response == GTK_RESPONSE_ACCEPT)
    resize_to (resize->editor,
               (TmapRect){ (old.width - width) * column / 2, (old.height - height) * row / 2, width, height });
}

static void
ask (gpointer data)
{
  Resize *resize = data;
  TmapSize size = tmap_editor_get_tag (resize->editor)->size;
  GtkDialog *form = tmap_form_new (resize->editor->window, "Resize the map", "_Resize");
  resize->width = tmap_form_add_number (form, "_Width", size.width, TMAP_MAX_TAG_SIDE_CELLS);
  resize->height = tmap_form_add_number (form, "_Height", size.height, TMAP_MAX_TAG_SIDE_CELLS);
  resize->anchor = GTK_COMBO_BOX (tmap_form_add_row (form, "_Keep it at", gtk_combo_box_text_new ()));
  for (guint i = 0; i < G_N_ELEMENTS (anchors); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (resize->anchor), anchors[i]);
  gtk_combo_box_set_active (resize->anchor, 0);
  g_signal_connect (form, "response", G_CALLBACK (on_response), resize);
  gtk_widget_show (GTK_WIDGET (form));
}

static void
crop (gpointer data)
{
  TmapEditor *editor = ((Resize *) data)->editor;
  tmap_editor_settle (editor);
  if (tmap_rect_is_empty (editor->selection))
    tmap_window_notify (editor->window, "Select the cells to keep first: press R and drag.");
  else
    resize_to (editor, editor->selection);
}

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  Resize *resize = data;
  TmapSize size = tmap_editor_get_tag (resize->editor)->size;
  g_autofree char *label = g_strdup_printf ("%d × %d", size.width, size.height);
  if (g_strcmp0 (label, gtk_button_get_label (resize->button)) != 0)
    gtk_button_set_label (resize->button, label);
}

static const TmapPart part = { .free = g_free };

static const TmapAction actions[] = {
  { .name = "resize", .label = "Resi_ze the map…", .keys = "<Control>r", .in_menu = TRUE, .activate = ask },
  { .name = "crop", .label = "Crop to the selection", .keys = "<Control><Shift>x", .in_menu = TRUE, .activate = crop },
};

GtkWidget *
tmap_resize_button_new (TmapEditor *editor)
{
  Resize *resize = g_new0 (Resize, 1);
  resize->editor = editor;
  tmap_window_add_part (editor->window, &part, resize);
  tmap_editor_watch (editor, on_editor_event, resize);
  tmap_actions_add (editor->actions, "Edit", actions, G_N_ELEMENTS (actions), resize);
  resize->button = GTK_BUTTON (tmap_actions_new_button (editor->actions, "resize", NULL));
  return GTK_WIDGET (resize->button);
}
