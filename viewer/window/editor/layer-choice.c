/* The choice of the layer to draw on, and the commands that add, remove and reorder layers. */
#include "map/edit/arrange.h"
#include "map/formats/tag-map.h"
#include "viewer/window/editor/forms.h"
#include "viewer/window/editor/pieces.h"
#include "viewer/window/widgets.h"

typedef struct
{
  TmapEditor *editor;
  GtkComboBoxText *choice;
  int n_listed;
  gboolean is_filling;
} Layers;

static void
finish_on (TmapEditor *editor, int layer)
{
  tmap_editor_commit (editor);
  tmap_editor_choose (editor, layer, editor->tile);
}

static void
add_layer (gpointer data)
{
  TmapEditor *editor = data;
  tmap_editor_settle (editor);
  int top = tmap_editor_get_tag (editor)->n_layers;
  tmap_arrange_add_layer (editor->edit, top);
  finish_on (editor, top);
}

static void
remove_layer (gpointer data)
{
  TmapEditor *editor = data;
  tmap_editor_settle (editor);
  tmap_arrange_remove_layer (editor->edit, editor->layer);
  finish_on (editor, editor->layer - 1);
}

static void
move_layer (TmapEditor *editor, int to)
{
  tmap_editor_settle (editor);
  tmap_arrange_swap_layers (editor->edit, editor->layer, to);
  finish_on (editor, to);
}

static void
raise_layer (gpointer data)
{
  move_layer (data, ((TmapEditor *) data)->layer + 1);
}

static void
lower_layer (gpointer data)
{
  move_layer (data, ((TmapEditor *) data)->layer - 1);
}

static void
go_up (gpointer data)
{
  TmapEditor *editor = data;
  tmap_editor_choose (editor, editor->layer + 1, editor->tile);
}

static void
go_down (gpointer data)
{
  TmapEditor *editor = data;
  tmap_editor_choose (editor, editor->layer - 1, editor->tile);
}

static const TmapAction actions[] = {
  { .name = "layer-add", .label = "Add a layer on top", .keys = "<Control><Shift>n", .activate = add_layer },
  { .name = "layer-remove", .label = "Remove the layer", .keys = "<Control><Shift>Delete", .activate = remove_layer },
  { .name = "layer-raise", .label = "Raise the layer", .keys = "<Control><Shift>Page_Up", .activate = raise_layer },
  { .name = "layer-lower", .label = "Lower the layer", .keys = "<Control><Shift>Page_Down", .activate = lower_layer },
  { .name = "layer-above", .label = "Draw on the layer above", .keys = "<Control>Page_Up", .activate = go_up },
  { .name = "layer-below", .label = "Draw on the layer below", .keys = "<Control>Page_Down", .activate = go_down },
};

static const char *const icons[] = { "list-add-symbolic", "list-remove-symbolic", "go-up-symbolic",
                                     "go-down-symbolic" };

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  Layers *layers = data;
  const TmapEditor *editor = layers->editor;
  int n_layers = tmap_editor_get_tag (editor)->n_layers;
  layers->is_filling = TRUE;
  for (; layers->n_listed > n_layers; layers->n_listed--)
    gtk_combo_box_text_remove (layers->choice, 0);
  for (; layers->n_listed < n_layers; layers->n_listed++)
    {
      g_autofree char *name = tmap_tag_dup_layer_name (layers->n_listed);
      gtk_combo_box_text_prepend_text (layers->choice, name);
    }
  gtk_combo_box_set_active (GTK_COMBO_BOX (layers->choice), n_layers - 1 - editor->layer);
  layers->is_filling = FALSE;
  tmap_actions_set_enabled (editor->actions, "layer-add", n_layers < TMAP_MAX_TAG_LAYERS);
  tmap_actions_set_enabled (editor->actions, "layer-remove", n_layers > 1);
  tmap_actions_set_enabled (editor->actions, "layer-raise", editor->layer < n_layers - 1);
  tmap_actions_set_enabled (editor->actions, "layer-lower", editor->layer > 0);
}

static void
on_chosen (GtkComboBox *choice, Layers *layers)
{
  if (!layers->is_filling && gtk_combo_box_get_active (choice) >= 0)
    tmap_editor_choose (layers->editor, layers->n_listed - 1 - gtk_combo_box_get_active (choice), layers->editor->tile);
}

static const TmapPart part = { .free = g_free };

GtkWidget *
tmap_layer_choice_new (TmapEditor *editor)
{
  Layers *layers = g_new0 (Layers, 1);
  layers->editor = editor;
  tmap_window_add_part (editor->window, &part, layers);
  tmap_editor_watch (editor, on_editor_event, layers);
  tmap_actions_add (editor->actions, "Layers", actions, G_N_ELEMENTS (actions), editor);

  GtkWidget *row = tmap_form_new_linked_row ();
  layers->choice =
      g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "parent", row, "hexpand", TRUE, "focus-on-click", FALSE, "tooltip-text",
                    "The layer to draw on. From the ground, objects go above by themselves", "visible", TRUE, NULL);
  tmap_widget_set_name (GTK_WIDGET (layers->choice), "Layer");
  g_signal_connect (layers->choice, "changed", G_CALLBACK (on_chosen), layers);
  for (guint i = 0; i < G_N_ELEMENTS (icons); i++)
    gtk_container_add (GTK_CONTAINER (row), tmap_actions_new_button (editor->actions, actions[i].name, icons[i]));
  return row;
}
