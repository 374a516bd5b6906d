#include "viewer/window/shell/layout.h"

#include "base/text.h"
#include "viewer/window/canvas/viewport.h"
#include "viewer/window/widgets.h"

#include <math.h>

#define N_SLOTS (TMAP_SLOT_STATUS_END + 1)
#define MAX_TITLE_CHARS 80
#define HEADER_SPACING_PX 6

#define LEAST_WIDTH_PX 420
#define LEAST_CANVAS_HEIGHT_PX 120
#define SMALL_CANVAS_PX ((TmapSize){ 640, 400 })
#define ROOMY_CANVAS_PX ((TmapSize){ 1100, 760 })
#define SCREEN_SHARE 0.92
#define PADDING_PX 16
#define LARGEST_FIRST_ZOOM 4

#define NOTICE_WIDTH_CHARS 50
#define NOTICE_MAX_LINES 8
#define NOTICE_MS 2500
#define NOTICE_MS_PER_CHAR 50

struct TmapLayout
{
  GtkWidget *toplevel, *header, *column, *canvas, *overlay;
  GtkWidget *boxes[N_SLOTS];
  GtkWidget *notice; /* made when first needed */
  guint notice_timer, finisher;
};

static GtkWidget *
add_box (GtkWidget *parent, GtkOrientation orientation)
{
  GtkWidget *box = gtk_box_new (orientation, 0);
  gtk_widget_show (box);
  gtk_container_add (GTK_CONTAINER (parent), box);
  return box;
}

/* A panel keeps its own width, though the labels in it expand. */
static GtkWidget *
add_side (GtkWidget *parent)
{
  GtkWidget *box = add_box (parent, GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_set_hexpand (box, FALSE);
  return box;
}

static void
build_middle (TmapLayout *layout)
{
  GtkWidget *row = add_box (layout->column, GTK_ORIENTATION_HORIZONTAL);
  layout->boxes[TMAP_SLOT_LEFT] = add_side (row);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "parent", row, "visible", TRUE, NULL);
  layout->boxes[TMAP_SLOT_RIGHT] = add_side (row);

  layout->overlay = g_object_new (GTK_TYPE_OVERLAY, "child", layout->canvas, "visible", TRUE, NULL);
  gtk_widget_set_size_request (layout->canvas, -1, LEAST_CANVAS_HEIGHT_PX);
  gtk_grid_attach (GTK_GRID (grid), layout->overlay, 1, 1, 1, 1);
  layout->boxes[TMAP_SLOT_TOP_RULER] = layout->boxes[TMAP_SLOT_LEFT_RULER] = grid;
}

static gboolean
finish_header (gpointer data)
{
  TmapLayout *layout = data;
  layout->finisher = 0;
  gtk_widget_show (layout->boxes[TMAP_SLOT_HEADER_START]);
  gtk_widget_show (layout->boxes[TMAP_SLOT_HEADER_END]);
  gtk_header_bar_set_show_close_button (GTK_HEADER_BAR (layout->header), TRUE);
  gtk_window_set_icon_name (GTK_WINDOW (layout->toplevel), "chat-tilemap");
  return G_SOURCE_REMOVE;
}

static gboolean
on_first_draw (GtkWidget *header, cairo_t *cr, TmapLayout *layout)
{
  g_signal_handlers_disconnect_by_data (header, layout);
  layout->finisher = g_idle_add (finish_header, layout);
  return FALSE;
}

/* The first icon makes GTK read the whole icon theme, which takes a third as long as starting. So the map is drawn
 * first, and the header's buttons a frame later. */
static void
build_header (TmapLayout *layout)
{
  layout->header = g_object_new (GTK_TYPE_HEADER_BAR, "visible", TRUE, NULL);
  layout->boxes[TMAP_SLOT_HEADER_START] = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, HEADER_SPACING_PX);
  layout->boxes[TMAP_SLOT_HEADER_END] = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, HEADER_SPACING_PX);
  gtk_header_bar_pack_start (GTK_HEADER_BAR (layout->header), layout->boxes[TMAP_SLOT_HEADER_START]);
  gtk_header_bar_pack_end (GTK_HEADER_BAR (layout->header), layout->boxes[TMAP_SLOT_HEADER_END]);
  gtk_window_set_titlebar (GTK_WINDOW (layout->toplevel), layout->header);
  g_signal_connect (layout->header, "draw", G_CALLBACK (on_first_draw), layout);
}

TmapLayout *
tmap_layout_new (GtkWidget *canvas)
{
  TmapLayout *layout = g_new0 (TmapLayout, 1);
  layout->canvas = canvas;
  layout->toplevel = gtk_window_new (GTK_WINDOW_TOPLEVEL);
  /* A group of its own keeps this window's dialogs from blocking the other maps. */
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();
  gtk_window_group_add_window (group, GTK_WINDOW (layout->toplevel));
  build_header (layout);

  layout->column = add_box (layout->toplevel, GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_size_request (layout->column, LEAST_WIDTH_PX, -1);
  layout->boxes[TMAP_SLOT_TOP] = add_box (layout->column, GTK_ORIENTATION_VERTICAL);
  build_middle (layout);
  GtkWidget *status = tmap_widget_add_class (add_box (layout->column, GTK_ORIENTATION_HORIZONTAL), "tmap-status");
  gtk_box_set_spacing (GTK_BOX (status), 8);
  layout->boxes[TMAP_SLOT_STATUS] = layout->boxes[TMAP_SLOT_STATUS_END] = status;
  gtk_widget_grab_focus (canvas);
  return layout;
}

void
tmap_layout_free (TmapLayout *layout)
{
  gtk_widget_destroy (layout->toplevel);
  g_clear_handle_id (&layout->notice_timer, g_source_remove);
  g_clear_handle_id (&layout->finisher, g_source_remove);
  g_free (layout);
}

GtkWindow *
tmap_layout_get_toplevel (const TmapLayout *layout)
{
  return GTK_WINDOW (layout->toplevel);
}

void
tmap_layout_add (TmapLayout *layout, TmapSlot slot, GtkWidget *widget)
{
  switch (slot)
    {
    case TMAP_SLOT_TOP_RULER:
      gtk_grid_attach (GTK_GRID (layout->boxes[slot]), widget, 1, 0, 1, 1);
      break;
    case TMAP_SLOT_LEFT_RULER:
      gtk_grid_attach (GTK_GRID (layout->boxes[slot]), widget, 0, 1, 1, 1);
      break;
    case TMAP_SLOT_HEADER_END:
    case TMAP_SLOT_STATUS_END:
      gtk_box_pack_end (GTK_BOX (layout->boxes[slot]), widget, FALSE, TRUE, 0);
      break;
    case TMAP_SLOT_HEADER_START:
    case TMAP_SLOT_TOP:
    case TMAP_SLOT_LEFT:
    case TMAP_SLOT_RIGHT:
    case TMAP_SLOT_STATUS:
      gtk_container_add (GTK_CONTAINER (layout->boxes[slot]), widget);
      break;
    }
}

void
tmap_layout_set_title (TmapLayout *layout, const char *title, const char *subtitle)
{
  g_autofree char *clean_title = tmap_text_clean (title, MAX_TITLE_CHARS);
  g_autofree char *clean_subtitle = tmap_text_clean (subtitle, MAX_TITLE_CHARS);
  GtkHeaderBar *header = GTK_HEADER_BAR (layout->header);
  if (g_strcmp0 (clean_title, gtk_header_bar_get_title (header)) != 0)
    gtk_window_set_title (GTK_WINDOW (layout->toplevel), clean_title);
  if (g_strcmp0 (clean_subtitle, gtk_header_bar_get_subtitle (header)) != 0)
    gtk_header_bar_set_subtitle (header, clean_subtitle);
}

static TmapSize
measure_screen (GtkWidget *widget)
{
  GdkDisplay *display = gtk_widget_get_display (widget);
  GdkMonitor *monitor = gdk_display_get_primary_monitor (display);
  if (monitor == NULL)
    monitor = gdk_display_get_monitor (display, 0);
  GdkRectangle area = { 0, 0, ROOMY_CANVAS_PX.width, ROOMY_CANVAS_PX.height };
  if (monitor != NULL)
    gdk_monitor_get_workarea (monitor, &area);
  return (TmapSize){ (int) (area.width * SCREEN_SHARE), (int) (area.height * SCREEN_SHARE) };
}

static int
get_least_width (GtkWidget *widget)
{
  int width_px;
  gtk_widget_get_preferred_width (widget, &width_px, NULL);
  return width_px;
}

static int
get_least_height (GtkWidget *widget, int width_px)
{
  int height_px;
  gtk_widget_get_preferred_height_for_width (widget, MAX (width_px, get_least_width (widget)), &height_px, NULL);
  return height_px;
}

/* What the slots take from the canvas. The bars are measured where they wrap most. */
static TmapSize
measure_slots (const TmapLayout *layout)
{
  GtkWidget *grid = layout->boxes[TMAP_SLOT_TOP_RULER];
  int sides_px = get_least_width (layout->boxes[TMAP_SLOT_LEFT]) + get_least_width (layout->boxes[TMAP_SLOT_RIGHT]);
  int height_px = get_least_height (layout->boxes[TMAP_SLOT_TOP], SMALL_CANVAS_PX.width + sides_px)
                  + get_least_height (grid, 0) - LEAST_CANVAS_HEIGHT_PX
                  + get_least_height (layout->boxes[TMAP_SLOT_STATUS], 0);
  return (TmapSize){ sides_px + get_least_width (grid) + 2 * PADDING_PX, height_px + 2 * PADDING_PX };
}

void
tmap_layout_choose_size (TmapLayout *layout, TmapBox picture)
{
  TmapSize screen = measure_screen (layout->toplevel), slots = measure_slots (layout);
  screen.height -= get_least_height (layout->header, 0);
  TmapSize most = { screen.width - slots.width, screen.height - slots.height };
  TmapSize roomy = { MIN (most.width, ROOMY_CANVAS_PX.width), MIN (most.height, ROOMY_CANVAS_PX.height) };

  /* The window grows past a roomy size only to spare the map from being reduced. */
  double zoom = fmin (tmap_viewport_find_fit (picture, roomy), LARGEST_FIRST_ZOOM);
  if (zoom < 1 && tmap_viewport_find_fit (picture, most) >= 1)
    zoom = 1;
  TmapSize canvas =
      picture.width > 0 ? (TmapSize){ (int) (picture.width * zoom), (int) (picture.height * zoom) } : roomy;
  gtk_window_set_default_size (GTK_WINDOW (layout->toplevel),
                               MIN (MAX (canvas.width, SMALL_CANVAS_PX.width) + slots.width, screen.width),
                               MIN (MAX (canvas.height, SMALL_CANVAS_PX.height) + slots.height, screen.height));
}

static gboolean
on_notice_read (gpointer data)
{
  TmapLayout *layout = data;
  layout->notice_timer = 0;
  gtk_widget_hide (layout->notice);
  return G_SOURCE_REMOVE;
}

void
tmap_layout_notify (TmapLayout *layout, const char *text)
{
  g_clear_handle_id (&layout->notice_timer, g_source_remove);
  if (layout->notice == NULL)
    {
      layout->notice = tmap_widget_add_class (tmap_paragraph_new (NULL), "tmap-notice");
      g_object_set (layout->notice, "max-width-chars", NOTICE_WIDTH_CHARS, "lines", NOTICE_MAX_LINES, "ellipsize",
                    PANGO_ELLIPSIZE_END, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, "margin", 16, NULL);
      atk_object_set_role (gtk_widget_get_accessible (layout->notice), ATK_ROLE_NOTIFICATION);
      gtk_overlay_add_overlay (GTK_OVERLAY (layout->overlay), layout->notice);
      gtk_overlay_set_overlay_pass_through (GTK_OVERLAY (layout->overlay), layout->notice, TRUE);
    }
  tmap_label_set (layout->notice, text);
  gtk_widget_set_visible (layout->notice, text != NULL);
  guint n_chars = g_utf8_strlen (gtk_label_get_text (GTK_LABEL (layout->notice)), -1);
  if (text != NULL)
    layout->notice_timer = g_timeout_add (NOTICE_MS + n_chars * NOTICE_MS_PER_CHAR, on_notice_read, layout);
}
