/* The choice of tiles: a built-in set, or a sheet from a file or a URL. */
#include "base/error.h"
#include "base/location.h"
#include "map/builtin.h"
#include "viewer/window/editor/forms.h"
#include "viewer/window/editor/pieces.h"
#include "viewer/window/widgets.h"

#define OTHER_ID "other"

typedef struct
{
  TmapEditor *editor;
  GtkComboBoxText *choice;
  char *listed; /* the tiles that the list was filled for */
  gboolean is_filling;

  GtkEntry *address;
  GtkSpinButton *width, *height;
  GtkFileChooserNative *chooser;
} SheetChoice;

static void
fill (SheetChoice *sheets)
{
  const char *tiles = tmap_editor_get_tag (sheets->editor)->tiles;
  sheets->is_filling = TRUE;
  gtk_combo_box_text_remove_all (sheets->choice);
  g_auto (GStrv) names = tmap_builtin_list ();
  for (GStrv name = names; *name != NULL; name++)
    {
      g_autofree char *id = g_strconcat (TMAP_BUILTIN_PREFIX, *name, NULL);
      g_autofree char *label = g_strdup_printf ("%c%s tiles", g_ascii_toupper (**name), *name + 1);
      gtk_combo_box_text_append (sheets->choice, id, label);
    }
  g_autofree char *name = tmap_location_dup_name (tiles);
  if (!tmap_location_is_builtin (tiles))
    gtk_combo_box_text_append (sheets->choice, tiles, name);
  gtk_combo_box_text_append (sheets->choice, OTHER_ID, "A sheet from a file or a URL…");
  gtk_combo_box_set_active_id (GTK_COMBO_BOX (sheets->choice), tiles);
  sheets->is_filling = FALSE;
  g_free (sheets->listed);
  sheets->listed = g_strdup (tiles);
}

static void
use_sheet (TmapEditor *editor, const char *location, TmapSize tile_px)
{
  tmap_editor_settle (editor);
  g_autoptr (TmapTag) tag = tmap_tag_copy (tmap_editor_get_tag (editor));
  /* Definitions go with their sheet, which is the same one when a file gives way to its address. */
  if (tmap_location_is_builtin (location))
    g_clear_pointer (&tag->defs, g_free);
  g_free (tag->tiles);
  tag->tiles = g_strdup (location);
  tag->tile_px =
      tmap_location_is_builtin (location) ? (TmapSize){ TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX } : tile_px;
  tmap_editor_replace (editor, tag);
}

static void
on_response (GtkWidget *form, int response, SheetChoice *sheets)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_entry_get_text (sheets->address)));
  TmapSize tile_px = { tmap_form_read_number (sheets->width), tmap_form_read_number (sheets->height) };
  gtk_widget_destroy (form);
  if (response != GTK_RESPONSE_ACCEPT || *typed == '\0')
    return;
  g_autofree char *location = tmap_location_from_user (typed);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) builtin = tmap_location_is_builtin (location) ? tmap_builtin_read (location, &error) : NULL;
  if (error != NULL)
    tmap_window_show_error (sheets->editor->window, "The sheet cannot be used", error);
  else
    use_sheet (sheets->editor, location, tile_px);
}

static void
on_file_chosen (GtkFileChooser *chooser, int response, SheetChoice *sheets)
{
  g_autofree char *path = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_filename (chooser) : NULL;
  g_autofree char *shown = path != NULL ? g_filename_display_name (path) : NULL;
  if (shown != NULL)
    gtk_entry_set_text (sheets->address, shown);
}

static void
browse (GtkWidget *button, SheetChoice *sheets)
{
  g_clear_object (&sheets->chooser);
  sheets->chooser = tmap_file_dialog_new (GTK_WINDOW (gtk_widget_get_toplevel (button)), "Choose a tile sheet", NULL);
  g_signal_connect (sheets->chooser, "response", G_CALLBACK (on_file_chosen), sheets);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (sheets->chooser));
}

static void
ask (gpointer data)
{
  SheetChoice *sheets = data;
  const TmapTag *tag = tmap_editor_get_tag (sheets->editor);
  GtkDialog *form = tmap_form_new (sheets->editor->window, "Use another sheet", "_Use");
  g_autofree char *present = g_utf8_make_valid (tmap_location_is_builtin (tag->tiles) ? "" : tag->tiles, -1);
  sheets->address = g_object_new (GTK_TYPE_ENTRY, "text", present, "width-chars", 36, "activates-default", TRUE, NULL);
  tmap_form_add_row (form, "URL or _file", GTK_WIDGET (sheets->address));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "parent", gtk_widget_get_parent (GTK_WIDGET (sheets->address)),
                                    "label", "_Browse…", "use-underline", TRUE, "visible", TRUE, NULL);
  sheets->width = tmap_form_add_number (form, "Tile _width", tag->tile_px.width, TMAP_MAX_TAG_TILE_PX);
  sheets->height = tmap_form_add_number (form, "Tile _height", tag->tile_px.height, TMAP_MAX_TAG_TILE_PX);
  GtkWidget *note = tmap_line_new ("A map whose sheet is a file can be saved, but posting needs the sheet's URL.");
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (form)), tmap_widget_add_class (note, "dim-label"));
  g_signal_connect (button, "clicked", G_CALLBACK (browse), sheets);
  g_signal_connect (form, "response", G_CALLBACK (on_response), sheets);
  gtk_widget_show (GTK_WIDGET (form));
}

static void
on_chosen (GtkComboBox *choice, SheetChoice *sheets)
{
  g_autofree char *id = g_strdup (gtk_combo_box_get_active_id (choice));
  if (sheets->is_filling || id == NULL || g_str_equal (id, sheets->listed))
    return;
  if (g_str_equal (id, OTHER_ID))
    {
      gtk_combo_box_set_active_id (choice, sheets->listed);
      ask (sheets);
    }
  else
    use_sheet (sheets->editor, id, tmap_editor_get_tag (sheets->editor)->tile_px);
}

static void
on_editor_event (TmapEditorEvent event, gpointer data)
{
  SheetChoice *sheets = data;
  if (g_strcmp0 (sheets->listed, tmap_editor_get_tag (sheets->editor)->tiles) != 0)
    fill (sheets);
}

static void
free_choice (gpointer data)
{
  SheetChoice *sheets = data;
  g_clear_object (&sheets->chooser);
  g_free (sheets->listed);
  g_free (sheets);
}

static const TmapPart part = { .free = free_choice };

static const TmapAction actions[] = {
  { .name = "other-sheet", .label = "Use another s_heet…", .keys = "<Control>t", .in_menu = TRUE, .activate = ask },
};

GtkWidget *
tmap_sheet_choice_new (TmapEditor *editor)
{
  SheetChoice *sheets = g_new0 (SheetChoice, 1);
  sheets->editor = editor;
  tmap_window_add_part (editor->window, &part, sheets);
  tmap_editor_watch (editor, on_editor_event, sheets);
  tmap_actions_add (editor->actions, "Edit", actions, G_N_ELEMENTS (actions), sheets);

  sheets->choice = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "focus-on-click", FALSE, "visible", TRUE, NULL);
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (sheets->choice));
  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 28, NULL);
  g_signal_connect (sheets->choice, "changed", G_CALLBACK (on_chosen), sheets);
  return tmap_widget_set_name (GTK_WIDGET (sheets->choice), "Tileset");
}
