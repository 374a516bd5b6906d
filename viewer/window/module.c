/* The window module's entry points, and the list of parts that make up a window. */
#include "base/error.h"
#include "viewer/window/editor/pieces.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/table/table.h"
#include "viewer/window/widgets.h"

/* The order is that of the menu and of the overlays. */
static void (*const parts[]) (TmapWindow *window) = {
  tmap_menu_attach,   tmap_bar_attach,       tmap_picture_attach,   tmap_zoom_attach,   tmap_grid_lines_attach,
  tmap_rulers_attach, tmap_animation_attach, tmap_panel_attach,     tmap_search_attach, tmap_status_attach,
  tmap_walker_attach, tmap_obstacles_attach, tmap_highlight_attach,
};

static TmapWindow *
new_window (const TmapWindowContent *content, const TmapWindowOwner *owner, gpointer data, gboolean is_editor)
{
  TmapWindow *window = tmap_window_new (content, owner, data);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    parts[i](window);
  if (content->chat != NULL && !is_editor)
    tmap_table_attach (window);
  if (!is_editor)
    tmap_grid_fit_attach (window);
  tmap_window_start (window, &content->source);
  return window;
}

/* Nothing here uses OpenGL, and GDK would otherwise load its driver to choose a visual. */
static void
refuse_gl (void)
{
  g_setenv ("GDK_GL", "disable", FALSE);
}

static gboolean
init (GError **error)
{
  static gboolean is_ready;
  if (is_ready)
    return TRUE;
  refuse_gl ();
  /* Pango reads the fonts' configuration in a thread, which this starts while GTK still has its theme to parse. */
  pango_cairo_font_map_get_default ();
  if (!gtk_init_check (NULL, NULL))
    return tmap_fail (error, TMAP_ERROR_IO, "there is no display to open a window on");
  tmap_widgets_init ();
  is_ready = TRUE;
  return TRUE;
}

static void
prepare (void)
{
  refuse_gl ();
  /* A display on another host may take long to answer, and previews would wait. */
  const char *display = g_getenv ("DISPLAY");
  if (display == NULL || *display == ':')
    init (NULL);
  else
    gtk_parse_args (NULL, NULL);
  const GType types[] = { GTK_TYPE_WINDOW,      GTK_TYPE_HEADER_BAR, GTK_TYPE_LABEL,
                          GTK_TYPE_MENU_BUTTON, GTK_TYPE_GRID,       GTK_TYPE_IMAGE };
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    g_type_class_ref (types[i]);
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  g_autoptr (PangoLayout) layout = pango_layout_new (context);
  g_object_unref (context);
  pango_layout_set_markup (layout, "<span font='Sans 10'>Map <b>Map</b></span>", -1);
  pango_layout_get_size (layout, NULL, NULL);
}

static void
edit_copy (gpointer data)
{
  tmap_window_edit_copy (data);
}

static void
offer_editing (TmapWindow *window)
{
  static const TmapAction row = {
    .name = "edit", .label = "_Edit a copy", .keys = "<Control>e", .in_menu = TRUE, .activate = edit_copy
  };
  TmapActions *actions = tmap_window_get_actions (window);
  tmap_actions_add (actions, "Picture", &row, 1, window);
  GtkWidget *button = tmap_actions_new_button (actions, "edit", NULL);
  gtk_button_set_label (GTK_BUTTON (button), "Edit");
  tmap_window_add_widget (window, TMAP_SLOT_HEADER_START, button);
}

static TmapWindow *
open_window (const TmapWindowContent *content, const TmapWindowOwner *owner, gpointer data)
{
  TmapWindow *window = new_window (content, owner, data, FALSE);
  if (owner->edit != NULL)
    offer_editing (window);
  tmap_window_present (window);
  return window;
}

static void
add_pieces (TmapEditor *editor)
{
  tmap_prepare_attach (editor, tmap_side_attach (editor));
  tmap_clipboard_attach (editor);
  tmap_post_attach (editor);
  tmap_saving_attach (editor);
  tmap_recovery_attach (editor);
}

static TmapWindow *
open_editor (const TmapWindowContent *content, const TmapWindowOwner *owner, gpointer data)
{
  TmapWindowContent empty = { .source.policy = content->source.policy, .name = content->name, .chat = content->chat };
  TmapWindow *window = new_window (&empty, owner, data, TRUE);
  tmap_editor_attach (window, content, add_pieces);
  tmap_window_present (window);
  return window;
}

const TmapWindowModule tmap_module_window = {
  .prepare = prepare,
  .init = init,
  .open = open_window,
  .edit = open_editor,
  .update = tmap_window_update,
  .present = tmap_window_present,
  .reply = tmap_window_reply,
  .close = tmap_window_close,
};
