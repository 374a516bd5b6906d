/* The status bar's line about the cell under the pointer, and the button that lists the map's warnings. */
#include "base/text.h"
#include "viewer/window/parts/inspector.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

#define MAX_SPOKEN_CHARS 200
#define WARNINGS_WIDTH_PX 420
#define WARNINGS_MAX_HEIGHT_PX 260

typedef struct
{
  TmapWindow *window;
  TmapCanvas *canvas;
  GtkWidget *line;
  GtkWidget *button, *popover; /* made when first needed */
} Status;

static char *
dup_line (const Status *status, const TmapSpot *spot)
{
  TmapScene *scene = tmap_canvas_get_scene (status->canvas);
  const TmapMap *map = tmap_scene_get_map (scene);
  TmapProbe place = spot != NULL ? tmap_inspector_find_place (scene, spot->point) : (TmapProbe){ 0 };
  g_autofree char *summary = spot != NULL ? tmap_inspect_dup_summary (map, &place) : g_strdup ("");
  if (*summary != '\0' || tmap_rect_is_empty (map->grid.cells))
    return g_steal_pointer (&summary);
  return g_strdup_printf ("%d × %d cells", map->grid.cells.width, map->grid.cells.height);
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  Status *status = data;
  g_autofree char *line = dup_line (status, spot);
  g_autofree char *clean = tmap_text_clean (line, MAX_SPOKEN_CHARS);
  if (g_str_equal (clean, gtk_label_get_text (GTK_LABEL (status->line))))
    return;
  tmap_label_set (status->line, clean);
  /* A screen reader speaks the changes of the widget that has the focus. */
  atk_object_set_description (gtk_widget_get_accessible (tmap_canvas_get_widget (status->canvas)), clean);
}

static void
show_warnings (gpointer data)
{
  Status *status = data;
  const GPtrArray *warnings = tmap_canvas_get_map (status->canvas)->warnings;
  GtkWidget *column =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "margin", 12, NULL);
  for (guint i = 0; i < warnings->len; i++)
    gtk_container_add (GTK_CONTAINER (column), tmap_paragraph_new (g_ptr_array_index (warnings, i)));
  gtk_widget_show (column);
  int height_px;
  gtk_widget_get_preferred_height_for_width (column, WARNINGS_WIDTH_PX, &height_px, NULL);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "width-request", WARNINGS_WIDTH_PX,
                    "height-request", MIN (height_px, WARNINGS_MAX_HEIGHT_PX), NULL);
  gtk_container_add (GTK_CONTAINER (scroller), column);
  gtk_widget_show_all (scroller);

  if (status->popover == NULL)
    status->popover = tmap_widget_set_name (gtk_popover_new (status->button), "Warnings");
  tmap_container_clear (status->popover);
  gtk_container_add (GTK_CONTAINER (status->popover), scroller);
  gtk_popover_popup (GTK_POPOVER (status->popover));
}

static void
count_warnings (gpointer data)
{
  Status *status = data;
  TmapActions *actions = tmap_window_get_actions (status->window);
  const TmapMap *map = tmap_canvas_get_map (status->canvas);
  guint n_warnings = map != NULL ? map->warnings->len : 0;
  tmap_actions_set_enabled (actions, "warnings", n_warnings > 0);
  if (status->button == NULL && n_warnings == 0)
    return;
  if (status->button == NULL)
    {
      status->button = tmap_actions_new_button (actions, "warnings", NULL);
      tmap_window_add_widget (status->window, TMAP_SLOT_STATUS_END, status->button);
    }
  g_autofree char *label = g_strdup_printf ("%u warning%s", n_warnings, n_warnings == 1 ? "" : "s");
  g_object_set (status->button, "label", label, "relief", GTK_RELIEF_NONE, "visible", n_warnings > 0, NULL);
}

static const TmapAction actions[] = {
  { .name = "warnings", .label = "War_nings", .keys = "F8", .in_menu = TRUE, .activate = show_warnings },
};

static const TmapTool tool = { .spot_changed = on_spot_changed };
static const TmapPart part = { .load_changed = count_warnings, .free = g_free };

void
tmap_status_attach (TmapWindow *window)
{
  Status *status = g_new (Status, 1);
  *status = (Status){ .window = window, .canvas = tmap_window_get_canvas (window), .line = tmap_line_new (NULL) };
  tmap_window_add_widget (window, TMAP_SLOT_STATUS, status->line);
  tmap_window_add_part (window, &part, status);
  tmap_canvas_add_tool (status->canvas, &tool, status);
  tmap_actions_add (tmap_window_get_actions (window), "Inspect", actions, G_N_ELEMENTS (actions), status);
  count_warnings (status);
}
