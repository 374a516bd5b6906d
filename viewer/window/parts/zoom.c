/* The zoom's keys and buttons. */
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

typedef struct
{
  TmapCanvas *canvas;
  GtkWidget *level;
} Zoom;

/* About the mark if that is in view, so that someone using the keyboard can close in on a cell. */
static void
zoom_to (Zoom *zoom, double scale)
{
  TmapViewport viewport = *tmap_canvas_get_viewport (zoom->canvas);
  TmapPoint about = { viewport.size_px.width / 2.0, viewport.size_px.height / 2.0 };
  TmapSpot mark;
  if (tmap_canvas_get_mark (zoom->canvas, &mark)
      && !tmap_rect_is_empty (tmap_viewport_cover (&viewport, (TmapBox){ mark.point.x, mark.point.y, 0, 0 }, 1)))
    about = tmap_viewport_to_screen (&viewport, mark.point);
  tmap_viewport_zoom (&viewport, scale, about);
  tmap_canvas_set_viewport (zoom->canvas, &viewport);
}

static void
zoom_in (gpointer data)
{
  Zoom *zoom = data;
  zoom_to (zoom, tmap_viewport_step (tmap_canvas_get_viewport (zoom->canvas), 1));
}

static void
zoom_out (gpointer data)
{
  Zoom *zoom = data;
  zoom_to (zoom, tmap_viewport_step (tmap_canvas_get_viewport (zoom->canvas), -1));
}

static void
zoom_to_own_size (gpointer data)
{
  Zoom *zoom = data;
  zoom_to (zoom, gtk_widget_get_scale_factor (zoom->level));
}

static void
zoom_to_fit (gpointer data)
{
  Zoom *zoom = data;
  tmap_canvas_fit (zoom->canvas);
}

static void
show_level (gpointer data)
{
  Zoom *zoom = data;
  double percent = 100 * tmap_canvas_get_viewport (zoom->canvas)->scale / gtk_widget_get_scale_factor (zoom->level);
  g_autofree char *text = percent < 1 ? g_strdup ("<1%") : g_strdup_printf ("%.0f%%", percent);
  tmap_label_set (zoom->level, text);
}

static const TmapAction actions[] = {
  { .name = "zoom-in",
    .label = "Zoom in",
    .keys = "plus equal KP_Add <Control>plus <Control>equal <Control>KP_Add",
    .activate = zoom_in },
  { .name = "zoom-out",
    .label = "Zoom out",
    .keys = "minus KP_Subtract <Control>minus <Control>KP_Subtract",
    .activate = zoom_out },
  { .name = "zoom-fit", .label = "Fi_t to window", .keys = "0 <Control>0", .in_menu = TRUE, .activate = zoom_to_fit },
  { .name = "zoom-own",
    .label = "_Actual size",
    .keys = "1 <Control>1",
    .in_menu = TRUE,
    .activate = zoom_to_own_size },
  { .label = "Zoom about the pointer", .keys = "Wheel" },
  { .label = "Pan", .keys = "Arrows, or drag" },
  { .label = "Pan by a screen", .keys = "Ctrl+Arrows" },
};

static const TmapTool tool = { .view_changed = show_level };
static const TmapPart part = { .free = g_free };

static GtkWidget *
add_button (GtkWidget *box, TmapWindow *window, const char *name, const char *label)
{
  GtkWidget *button = tmap_actions_new_button (tmap_window_get_actions (window), name, NULL);
  g_object_set (button, "label", label, "relief", GTK_RELIEF_NONE, "parent", box, NULL);
  return button;
}

void
tmap_zoom_attach (TmapWindow *window)
{
  Zoom *zoom = g_new0 (Zoom, 1);
  zoom->canvas = tmap_window_get_canvas (window);
  tmap_window_add_part (window, &part, zoom);
  tmap_canvas_add_tool (zoom->canvas, &tool, zoom);
  tmap_actions_add (tmap_window_get_actions (window), "View", actions, G_N_ELEMENTS (actions), zoom);

  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "visible", TRUE, NULL);
  add_button (box, window, "zoom-out", "−");
  zoom->level = gtk_bin_get_child (GTK_BIN (add_button (box, window, "zoom-fit", "100%")));
  gtk_label_set_width_chars (GTK_LABEL (zoom->level), 6);
  add_button (box, window, "zoom-in", "+");
  tmap_window_add_widget (window, TMAP_SLOT_STATUS_END, box);
}
