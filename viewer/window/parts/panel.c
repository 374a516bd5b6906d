/* The side panel, with the layer list above the inspector. It is built when first opened. */
#include "viewer/window/parts/inspector.h"
#include "viewer/window/parts/layer-list.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

#define WIDTH_PX 300

typedef struct
{
  TmapWindow *window;
  TmapCanvas *canvas;
  GtkWidget *widget, *inspector;
  TmapLayerList *layers;
  gboolean with_ids;
  int grown_px; /* how much wider the window was made for it */
  guint refresher;
} Panel;

static gboolean
refresh (gpointer data)
{
  Panel *panel = data;
  panel->refresher = 0;
  g_autoptr (GPtrArray) sections = tmap_inspector_gather (panel->canvas, panel->with_ids);
  tmap_inspector_show (panel->inspector, tmap_canvas_get_scene (panel->canvas), sections);
  return G_SOURCE_REMOVE;
}

/* After the canvas has been drawn, so that the panel never holds up a brush or a pan. */
static void
queue_refresh (gpointer data)
{
  Panel *panel = data;
  if (panel->refresher == 0 && panel->widget != NULL && gtk_widget_get_visible (panel->widget)
      && tmap_canvas_get_scene (panel->canvas) != NULL)
    panel->refresher = g_idle_add (refresh, panel);
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  queue_refresh (data);
}

static gboolean
on_key_press (GtkWidget *widget, GdkEventKey *event, Panel *panel)
{
  if (event->keyval == GDK_KEY_Escape)
    gtk_widget_grab_focus (tmap_canvas_get_widget (panel->canvas));
  return event->keyval == GDK_KEY_Escape;
}

static void
build (Panel *panel)
{
  panel->widget = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", WIDTH_PX, NULL);
  GtkContainer *box = GTK_CONTAINER (tmap_widget_add_class (panel->widget, "tmap-panel"));
  panel->layers = tmap_layer_list_new (panel->canvas);
  panel->inspector = tmap_inspector_new ();
  GtkWidget *heading = tmap_heading_new ("Layers");
  g_object_set (heading, "margin", 12, "margin-bottom", 4, NULL);
  gtk_container_add (box, heading);
  gtk_container_add (box, tmap_layer_list_get_widget (panel->layers));
  gtk_container_add (box, g_object_new (GTK_TYPE_SEPARATOR, "margin-top", 6, "visible", TRUE, NULL));
  gtk_container_add (box, panel->inspector);
  g_signal_connect (panel->widget, "key-press-event", G_CALLBACK (on_key_press), panel);
  tmap_window_add_widget (panel->window, TMAP_SLOT_RIGHT, panel->widget);
}

static void
set_shown (gboolean on, gpointer data)
{
  Panel *panel = data;
  if (panel->widget == NULL)
    build (panel);
  tmap_toplevel_make_room (tmap_window_get_toplevel (panel->window), on ? WIDTH_PX : 0, &panel->grown_px);
  gtk_widget_set_visible (panel->widget, on);
  if (!on)
    gtk_widget_grab_focus (tmap_canvas_get_widget (panel->canvas));
  queue_refresh (panel);
}

static void
focus_layers (gpointer data)
{
  Panel *panel = data;
  tmap_actions_set_on (tmap_window_get_actions (panel->window), "panel", TRUE);
  tmap_layer_list_focus (panel->layers);
}

static void
set_with_ids (gboolean on, gpointer data)
{
  Panel *panel = data;
  panel->with_ids = on;
  queue_refresh (panel);
}

static void
copy_details (gpointer data)
{
  Panel *panel = data;
  g_autoptr (GPtrArray) sections = tmap_inspector_gather (panel->canvas, panel->with_ids);
  g_autofree char *text = tmap_sections_dup_text (sections);
  gtk_clipboard_set_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD), text, -1);
  tmap_window_notify (panel->window, "Details copied");
}

static void
on_scene_replaced (gpointer data)
{
  Panel *panel = data;
  const TmapNotesClass *notes = tmap_canvas_get_map (panel->canvas)->notes_class;
  tmap_actions_set_enabled (tmap_window_get_actions (panel->window), "user-ids",
                            notes != NULL && notes->describe_cell != NULL);
  if (panel->layers != NULL)
    tmap_layer_list_restore (panel->layers);
}

static void
on_load_changed (gpointer data)
{
  Panel *panel = data;
  if (panel->inspector != NULL)
    gtk_widget_queue_draw (panel->inspector);
}

static void
panel_free (gpointer data)
{
  Panel *panel = data;
  g_clear_handle_id (&panel->refresher, g_source_remove);
  g_clear_pointer (&panel->layers, tmap_layer_list_free);
  g_free (panel);
}

static const TmapAction actions[] = {
  { .name = "panel", .label = "Layers and _inspector", .keys = "i F9", .in_menu = TRUE, .toggle = set_shown },
  { .name = "layers", .label = "Go to the layer list", .keys = "l <Control>l", .activate = focus_layers },
  { .label = "Mark a cell", .keys = "Shift+Arrows, or click" },
  { .name = "user-ids", .label = "Show _user ids", .in_menu = TRUE, .toggle = set_with_ids },
  { .name = "copy-details",
    .label = "Copy _details",
    .keys = "<Control><Shift>c",
    .in_menu = TRUE,
    .activate = copy_details },
};

static const TmapTool tool = { .spot_changed = on_spot_changed, .map_changed = queue_refresh };
static const TmapPart part = { .scene_replaced = on_scene_replaced,
                               .load_changed = on_load_changed,
                               .free = panel_free };

void
tmap_panel_attach (TmapWindow *window)
{
  Panel *panel = g_new (Panel, 1);
  *panel = (Panel){ .window = window, .canvas = tmap_window_get_canvas (window) };
  TmapActions *all = tmap_window_get_actions (window);
  tmap_window_add_part (window, &part, panel);
  tmap_canvas_add_tool (panel->canvas, &tool, panel);
  tmap_actions_add (all, "Inspect", actions, G_N_ELEMENTS (actions), panel);
  tmap_actions_set_enabled (all, "user-ids", FALSE);
  tmap_window_add_widget (window, TMAP_SLOT_HEADER_END,
                          tmap_actions_new_button (all, "panel", "sidebar-show-right-symbolic"));
}
