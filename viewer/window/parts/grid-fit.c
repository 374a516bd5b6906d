/* Fits a grid to a picture by dragging. The first drag measures one square. Later ones move the grid from its anchor,
 * or stretch it from further away, where a small error in the size has added up and shows. */
#include "base/limits.h"
#include "map/picture-grid.h"
#include "map/tag/tag.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

#include <math.h>
#include <string.h>

#define ACTION "fit-grid"
#define LEAST_CELL_PX 4
/* These are on the screen. */
#define SLACK_PX 2
#define LEAST_DRAG_PX 6
#define LEAST_DRAWN_CELL_PX 3
#define ANCHOR_RADIUS_PX 6

typedef enum
{
  DRAG_MEASURES,
  DRAG_MOVES,
  DRAG_STRETCHES,
} Drag;

typedef struct
{
  TmapPictureGrid grid; /* with no .cell_px until it is measured */
  TmapPoint anchor;     /* a corner of it that stays in place as it is stretched */
} Fit;

typedef struct
{
  TmapWindow *window;
  TmapCanvas *canvas;
  gboolean is_offered, is_on;
  GtkWidget *bar, *hint, *fields, *use;
  GtkSpinButton *side, *left, *top;
  gboolean is_showing; /* the fields are being set */

  Fit fit, before; /* the latter as the drag found it */
  Drag drag;
  TmapPoint start;
  TmapCell held; /* the corner that is being pulled, counted from the anchor */
} Fitter;

static const GdkRGBA line_color = { 1, 0.2, 0.6, 1 };

static TmapSize
get_picture_px (const Fitter *fitter)
{
  TmapBox box = tmap_grid_get_picture (&tmap_canvas_get_map (fitter->canvas)->grid);
  return (TmapSize){ (int) box.width, (int) box.height };
}

/* The length in the picture of a pixel of the screen. */
static double
get_pixel (const Fitter *fitter)
{
  return gtk_widget_get_scale_factor (tmap_canvas_get_widget (fitter->canvas))
         / tmap_canvas_get_viewport (fitter->canvas)->scale;
}

static void
show_fit (Fitter *fitter)
{
  const TmapPictureGrid *grid = &fitter->fit.grid;
  gboolean is_measured = grid->cell_px > 0;
  tmap_label_set (fitter->hint,
                  is_measured ? "Where the lines drift, drag a corner onto the picture's own. The dot moves them all."
                              : "Drag across one square of the picture, from corner to corner.");
  gtk_widget_set_sensitive (fitter->use, is_measured);
  fitter->is_showing = TRUE;
  gtk_spin_button_set_value (fitter->side, grid->cell_px);
  gtk_spin_button_set_value (fitter->left, grid->offset_px.x);
  gtk_spin_button_set_value (fitter->top, grid->offset_px.y);
  fitter->is_showing = FALSE;
  tmap_canvas_redraw_overlays (fitter->canvas);
}

/* Dragging */

/* The pointer is taken to be in the middle of a pixel of the screen, but a line of the grid starts at its corner. */
static TmapPoint
get_point (const Fitter *fitter, const TmapPointer *pointer)
{
  double half = 0.5 / tmap_canvas_get_viewport (fitter->canvas)->scale;
  return (TmapPoint){ pointer->spot.point.x - half, pointer->spot.point.y - half };
}

static gboolean
on_press (const TmapPointer *pointer, gpointer data)
{
  Fitter *fitter = data;
  if (!fitter->is_on || pointer->button != GDK_BUTTON_PRIMARY)
    return FALSE;
  Fit fit = fitter->before = fitter->fit;
  TmapPoint at = fitter->start = get_point (fitter, pointer);
  fitter->drag = DRAG_MEASURES;
  if (fit.grid.cell_px == 0)
    return TRUE;
  fitter->held = (TmapCell){ (int) round ((at.x - fit.anchor.x) / fit.grid.cell_px),
                             (int) round ((at.y - fit.anchor.y) / fit.grid.cell_px) };
  fitter->drag = fitter->held.x == 0 && fitter->held.y == 0 ? DRAG_MOVES : DRAG_STRETCHES;
  return TRUE;
}

/* With @slack_px, the result is rounded. */
static void
follow (Fitter *fitter, TmapPoint at, double slack_px)
{
  TmapPoint moved = { at.x - fitter->start.x, at.y - fitter->start.y }, anchor = fitter->before.anchor;
  TmapCell held = fitter->held;
  double cell_px = fitter->before.grid.cell_px;
  int n_cells = 1;
  if (fitter->drag == DRAG_MEASURES)
    {
      /* A drag along one side of the square will do as well. */
      double longer = fmax (fabs (moved.x), fabs (moved.y)), shorter = fmin (fabs (moved.x), fabs (moved.y));
      anchor = fitter->start;
      cell_px = shorter > longer / 2 ? (longer + shorter) / 2 : longer;
      cell_px = longer >= LEAST_DRAG_PX * get_pixel (fitter) ? cell_px : 0;
    }
  else if (fitter->drag == DRAG_MOVES)
    {
      anchor = at;
      n_cells = G_MAXINT;
    }
  else
    {
      cell_px = ((at.x - anchor.x) * held.x + (at.y - anchor.y) * held.y)
                / ((double) held.x * held.x + (double) held.y * held.y);
      n_cells = MAX (ABS (held.x), ABS (held.y));
    }
  fitter->fit = fitter->before;
  if (cell_px >= LEAST_CELL_PX && cell_px <= TMAP_MAX_IMAGE_SIDE_PX)
    {
      TmapPictureGrid grid = tmap_picture_grid_fit (anchor, cell_px, n_cells, slack_px, get_picture_px (fitter));
      fitter->fit = (Fit){ grid,
                           { anchor.x - remainder (anchor.x - grid.offset_px.x, grid.cell_px),
                             anchor.y - remainder (anchor.y - grid.offset_px.y, grid.cell_px) } };
    }
  show_fit (fitter);
}

static void
on_drag (const TmapPointer *pointer, gpointer data)
{
  follow (data, get_point (data, pointer), 0);
}

static void
on_release (const TmapPointer *pointer, gpointer data)
{
  follow (data, get_point (data, pointer), SLACK_PX * get_pixel (data));
}

static void
on_cancel (gpointer data)
{
  Fitter *fitter = data;
  fitter->fit = fitter->before;
  show_fit (fitter);
}

static void
trace_lines (cairo_t *cr, const TmapPictureGrid *grid, TmapBox box)
{
  double side = grid->cell_px, right = box.x + box.width, bottom = box.y + box.height;
  for (int i = (int) ceil ((box.x - grid->offset_px.x) / side); grid->offset_px.x + i * side <= right; i++)
    {
      cairo_move_to (cr, grid->offset_px.x + i * side, box.y);
      cairo_line_to (cr, grid->offset_px.x + i * side, bottom);
    }
  for (int i = (int) ceil ((box.y - grid->offset_px.y) / side); grid->offset_px.y + i * side <= bottom; i++)
    {
      cairo_move_to (cr, box.x, grid->offset_px.y + i * side);
      cairo_line_to (cr, right, grid->offset_px.y + i * side);
    }
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Fitter *fitter = data;
  if (!fitter->is_on || fitter->fit.grid.cell_px < LEAST_DRAWN_CELL_PX * pen->pixel)
    return;
  TmapSize picture_px = get_picture_px (fitter);
  TmapPoint low = { fmax (pen->box.x - pen->pixel, 0), fmax (pen->box.y - pen->pixel, 0) };
  trace_lines (cr, &fitter->fit.grid,
               (TmapBox){ low.x, low.y, fmin (pen->box.x + pen->box.width + pen->pixel, picture_px.width) - low.x,
                          fmin (pen->box.y + pen->box.height + pen->pixel, picture_px.height) - low.y });
  gdk_cairo_set_source_rgba (cr, &line_color);
  cairo_set_line_width (cr, pen->pixel);
  cairo_stroke (cr);
  cairo_arc (cr, fitter->fit.anchor.x, fitter->fit.anchor.y, ANCHOR_RADIUS_PX * pen->pixel, 0, 2 * G_PI);
  cairo_fill (cr);
}

/* The bar */

static void
on_field_changed (Fitter *fitter)
{
  if (fitter->is_showing)
    return;
  TmapPoint offset_px = { gtk_spin_button_get_value (fitter->left), gtk_spin_button_get_value (fitter->top) };
  double cell_px = gtk_spin_button_get_value (fitter->side);
  fitter->fit =
      (Fit){ { .cell_px = cell_px > 0 ? fmax (cell_px, LEAST_CELL_PX) : 0, .offset_px = offset_px }, offset_px };
  show_fit (fitter);
}

static void
start_again (Fitter *fitter)
{
  fitter->fit = (Fit){ 0 };
  show_fit (fitter);
}

static GStrv
dup_with_grid (const char *const *options, const TmapPictureGrid *grid)
{
  g_auto (GStrv) added = tmap_picture_grid_dup_options (grid);
  g_auto (GStrv) kept = g_environ_unsetenv (g_environ_unsetenv (g_strdupv ((GStrv) options), "grid"), "grid-offset");
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  if (kept != NULL)
    g_strv_builder_addv (all, (const char **) kept);
  g_strv_builder_addv (all, (const char **) added);
  return g_strv_builder_end (all);
}

/* Everyone at a table must have the same grid, so it changes only by a new post. */
static void
post_again (Fitter *fitter, const TmapChatMap *chat)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapTag) link = tmap_tag_parse (chat->tag, strlen (chat->tag), NULL, NULL, &error);
  g_auto (GStrv) old = link != NULL ? link->options : NULL;
  if (link != NULL)
    link->options = dup_with_grid ((const char *const *) old, &fitter->fit.grid);
  g_autofree char *text = link != NULL ? tmap_tag_write (link, NULL, &error) : NULL;
  if (text != NULL)
    tmap_window_request (fitter->window,
                         &(TmapMessage){ TMAP_MESSAGE_POST, .post = { chat->network, chat->channel, text } });
  else
    tmap_window_show_error (fitter->window, "The grid was not posted", error);
}

static void
load_again (Fitter *fitter)
{
  TmapFeed *feed = tmap_window_get_feed (fitter->window);
  TmapSource source = *tmap_feed_get_source (feed);
  g_auto (GStrv) options = dup_with_grid (source.options, &fitter->fit.grid);
  source.options = (const char *const *) options;
  tmap_feed_start (feed, &source);

  g_autofree char *words = tmap_picture_grid_dup_words (&fitter->fit.grid);
  gtk_clipboard_set_text (gtk_widget_get_clipboard (fitter->bar, GDK_SELECTION_CLIPBOARD), words, -1);
  g_autofree char *notice = g_strdup_printf ("Copied %s, to add when you open or post this picture.", words);
  tmap_window_notify (fitter->window, notice);
}

static void
use_grid (Fitter *fitter)
{
  const TmapChatMap *chat = tmap_window_get_chat (fitter->window);
  if (fitter->fit.grid.cell_px == 0)
    return;
  if (chat != NULL)
    post_again (fitter, chat);
  else
    load_again (fitter);
  tmap_actions_set_on (tmap_window_get_actions (fitter->window), ACTION, FALSE);
  tmap_actions_set_on (tmap_window_get_actions (fitter->window), "grid", TRUE);
}

static GtkSpinButton *
add_field (Fitter *fitter, const char *label, double step)
{
  GtkWidget *field = gtk_spin_button_new_with_range (0, TMAP_MAX_IMAGE_SIDE_PX, step);
  GtkWidget *title = gtk_label_new_with_mnemonic (label);
  gtk_spin_button_set_digits (GTK_SPIN_BUTTON (field), step < 1 ? 2 : 0);
  gtk_entry_set_width_chars (GTK_ENTRY (field), step < 1 ? 6 : 3);
  gtk_label_set_mnemonic_widget (GTK_LABEL (title), field);
  gtk_container_add (GTK_CONTAINER (fitter->fields), title);
  gtk_container_add (GTK_CONTAINER (fitter->fields), field);
  g_signal_connect_swapped (field, "value-changed", G_CALLBACK (on_field_changed), fitter);
  return GTK_SPIN_BUTTON (field);
}

static GtkWidget *
add_button (Fitter *fitter, const char *label, void (*clicked) (Fitter *fitter))
{
  GtkWidget *button = gtk_button_new_with_mnemonic (label);
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_box_pack_end (GTK_BOX (fitter->fields), button, FALSE, FALSE, 0);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), fitter);
  return button;
}

static void
build_bar (Fitter *fitter)
{
  fitter->bar = tmap_widget_add_class (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6), "tmap-toolbar");
  fitter->hint = tmap_line_new ("");
  fitter->fields = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_container_add (GTK_CONTAINER (fitter->bar), fitter->hint);
  gtk_container_add (GTK_CONTAINER (fitter->bar), fitter->fields);
  fitter->side = add_field (fitter, "_Cell", 0.1);
  fitter->left = add_field (fitter, "_Left", 1);
  fitter->top = add_field (fitter, "_Top", 1);
  fitter->use = add_button (fitter, tmap_window_get_chat (fitter->window) != NULL ? "_Post" : "_Use", use_grid);
  tmap_widget_add_class (fitter->use, GTK_STYLE_CLASS_SUGGESTED_ACTION);
  add_button (fitter, "_Start again", start_again);
  tmap_window_add_widget (fitter->window, TMAP_SLOT_TOP, fitter->bar);
  gtk_widget_show_all (fitter->bar);
}

static void
set_on (gboolean on, gpointer data)
{
  Fitter *fitter = data;
  const TmapMap *map = tmap_canvas_get_map (fitter->canvas);
  TmapPoint offset_px = { map->grid.pad_left_px, map->grid.pad_top_px };
  if (fitter->bar == NULL)
    build_bar (fitter);
  fitter->is_on = on;
  fitter->fit =
      map->lacks_grid ? (Fit){ 0 } : (Fit){ { .cell_px = map->grid.pitch_px.x, .offset_px = offset_px }, offset_px };
  gtk_widget_set_visible (fitter->bar, on);
  gtk_widget_grab_focus (tmap_canvas_get_widget (fitter->canvas));
  tmap_canvas_set_cursor (fitter->canvas, on ? "crosshair" : NULL);
  if (on)
    tmap_actions_set_on (tmap_window_get_actions (fitter->window), "grid", FALSE);
  show_fit (fitter);
}

static gboolean
on_key (const GdkEventKey *event, gpointer data)
{
  Fitter *fitter = data;
  gboolean is_enter = event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter;
  if (!fitter->is_on || (!is_enter && event->keyval != GDK_KEY_Escape))
    return FALSE;
  if (is_enter)
    use_grid (fitter);
  else
    tmap_actions_set_on (tmap_window_get_actions (fitter->window), ACTION, FALSE);
  return TRUE;
}

static const TmapAction action = {
  .name = ACTION, .label = "Fit the gri_d", .keys = "<Shift>g", .in_menu = TRUE, .toggle = set_on
};

/* It is offered for a picture that is the user's to change. */
static void
on_scene_replaced (gpointer data)
{
  Fitter *fitter = data;
  const TmapMap *map = tmap_canvas_get_map (fitter->canvas);
  const TmapChatMap *chat = tmap_window_get_chat (fitter->window);
  TmapActions *actions = tmap_window_get_actions (fitter->window);
  gboolean suits =
      map->traits->options != NULL && g_strv_contains (map->traits->options, "grid") && (chat == NULL || chat->own);
  if (suits && !fitter->is_offered)
    {
      fitter->is_offered = TRUE;
      tmap_actions_add (actions, "View", &action, 1, fitter);
      GtkWidget *button = tmap_actions_new_button (actions, ACTION, NULL);
      gtk_button_set_label (GTK_BUTTON (button), "Fit grid");
      tmap_window_add_widget (fitter->window, TMAP_SLOT_HEADER_START, button);
    }
  if (!fitter->is_offered)
    return;
  if (!suits)
    tmap_actions_set_on (actions, ACTION, FALSE);
  tmap_actions_set_enabled (actions, ACTION, suits);
}

static const TmapTool tool = {
  .press = on_press, .drag = on_drag, .release = on_release, .cancel = on_cancel, .key = on_key, .draw = draw
};
static const TmapPart part = { .scene_replaced = on_scene_replaced, .free = g_free };

void
tmap_grid_fit_attach (TmapWindow *window)
{
  Fitter *fitter = g_new (Fitter, 1);
  *fitter = (Fitter){ .window = window, .canvas = tmap_window_get_canvas (window) };
  tmap_window_add_part (window, &part, fitter);
  tmap_canvas_add_tool (fitter->canvas, &tool, fitter);
}
