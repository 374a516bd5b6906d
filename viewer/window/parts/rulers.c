/* The names of columns and rows: in strips beside the canvas, or along the map's own edges where those are slanted. */
#include "render/rulers.h"
#include "map/cell-name.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/parts/parts.h"
#include "viewer/window/widgets.h"

#include <math.h>

#define PADDING_PX 4
#define TICK_PX 4
#define SMALLEST_TICKED_CELL_PX 8

typedef enum
{
  COLUMNS,
  ROWS,
  N_AXES
} Axis;

typedef struct
{
  TmapCanvas *canvas;
  GtkWidget *strips[N_AXES];
  gboolean is_on;
  TmapSpot spot; /* .inside says whether there is one to light up */
} Rulers;

/* The columns or rows in view, counted from the map's first. */
typedef struct
{
  Axis axis;
  PangoLayout *layout;
  int first, last;
  int step; /* between those that have a label */
  TmapSize label_px;
} Scale;

static const TmapGrid *
get_grid (const Rulers *rulers)
{
  return &tmap_canvas_get_map (rulers->canvas)->grid;
}

static gboolean
is_slanted (const TmapGrid *grid)
{
  return grid->kind == TMAP_GRID_ISOMETRIC || grid->kind == TMAP_GRID_OBLIQUE;
}

static TmapSize
set_label (PangoLayout *layout, Axis axis, int index)
{
  g_autofree char *text = axis == COLUMNS ? tmap_column_dup_name (index) : g_strdup_printf ("%d", index + 1);
  TmapSize size_px;
  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &size_px.width, &size_px.height);
  return size_px;
}

/* The middle of column or row @index, where it crosses the row or column @across. */
static TmapPoint
locate (const TmapGrid *grid, Axis axis, int index, int across)
{
  TmapCell cell = axis == COLUMNS ? (TmapCell){ index, across } : (TmapCell){ across, index };
  return tmap_pen_get_cell_center (grid, (TmapCell){ grid->cells.x + cell.x, grid->cells.y + cell.y });
}

/* Measured over two cells, which evens out a stagger. */
static double
get_pitch (const TmapGrid *grid, Axis axis)
{
  TmapPoint from = locate (grid, axis, 0, 0), to = locate (grid, axis, 2, 0);
  return hypot (to.x - from.x, to.y - from.y) / 2;
}

static void
scale_clear (Scale *scale)
{
  g_object_unref (scale->layout);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scale, scale_clear)

static Scale
make_scale (const Rulers *rulers, Axis axis, TmapRect cells, double pixel)
{
  const TmapGrid *grid = get_grid (rulers);
  Scale scale = { .axis = axis, .layout = gtk_widget_create_pango_layout (rulers->strips[axis], NULL) };
  scale.first = axis == COLUMNS ? cells.x - grid->cells.x : cells.y - grid->cells.y;
  scale.last = scale.first + (axis == COLUMNS ? cells.width : cells.height) - 1;
  /* The step must not change as the view pans, so room is left for the widest label of all. */
  int n_all = axis == COLUMNS ? grid->cells.width : grid->cells.height;
  scale.label_px = set_label (scale.layout, axis, MAX (n_all - 1, 0));
  scale.label_px.width = pango_layout_get_character_count (scale.layout) * scale.label_px.height * 3 / 5;
  int room_px = axis == ROWS && !is_slanted (grid) ? scale.label_px.height : scale.label_px.width + PADDING_PX;
  scale.step = tmap_rulers_round_step (room_px * pixel / get_pitch (grid, axis));
  return scale;
}

/* Columns are labelled from a, and rows at round numbers. */
static gint64
get_first_label (const Scale *scale)
{
  return (gint64) scale->first / scale->step * scale->step + (scale->axis == ROWS ? scale->step - 1 : 0);
}

static void
show_label (cairo_t *cr, const Scale *scale, int index, TmapPoint middle)
{
  TmapSize size_px = set_label (scale->layout, scale->axis, index);
  cairo_move_to (cr, round (middle.x - size_px.width / 2.0), round (middle.y - size_px.height / 2.0));
  pango_cairo_show_layout (cr, scale->layout);
}

static void
set_text_color (cairo_t *cr, GtkWidget *widget, double alpha)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  GdkRGBA color;
  gtk_style_context_get_color (style, gtk_style_context_get_state (style), &color);
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, alpha);
}

/* The strips */

typedef struct
{
  const Rulers *rulers;
  cairo_t *cr;
  Scale *scale;
  double pixel, pitch_px;
  int thickness_px;
} Strip;

static double
get_position_px (const Strip *strip, int index)
{
  Axis axis = strip->scale->axis;
  const TmapViewport *viewport = tmap_canvas_get_viewport (strip->rulers->canvas);
  TmapPoint screen = tmap_viewport_to_screen (viewport, locate (get_grid (strip->rulers), axis, index, 0));
  return (axis == COLUMNS ? screen.x : screen.y) / viewport->scale / strip->pixel;
}

/* Fills @length_px along the strip, and @depth_px of it from the canvas's side. */
static void
fill_band (const Strip *strip, double from_px, double length_px, int depth_px)
{
  int edge_px = strip->thickness_px - depth_px;
  if (strip->scale->axis == COLUMNS)
    cairo_rectangle (strip->cr, round (from_px), edge_px, round (length_px), depth_px);
  else
    cairo_rectangle (strip->cr, edge_px, round (from_px), depth_px, round (length_px));
  cairo_fill (strip->cr);
}

static void
label_strip (const Strip *strip, int index)
{
  double along_px = get_position_px (strip, index), across_px = (strip->thickness_px - 1) / 2.0;
  show_label (strip->cr, strip->scale, index,
              strip->scale->axis == COLUMNS ? (TmapPoint){ along_px, across_px } : (TmapPoint){ across_px, along_px });
}

static void
light_up (const Strip *strip, GtkWidget *widget)
{
  TmapRect range = get_grid (strip->rulers)->cells;
  TmapCell cell = strip->rulers->spot.cell;
  const Scale *scale = strip->scale;
  int index = scale->axis == COLUMNS ? cell.x - range.x : cell.y - range.y;
  if (!strip->rulers->spot.inside || index < scale->first || index > scale->last)
    return;
  double length_px =
      fmax (strip->pitch_px, scale->axis == COLUMNS ? scale->label_px.width + PADDING_PX : scale->label_px.height);
  GdkRGBA accent = tmap_widget_get_accent (widget);
  gdk_cairo_set_source_rgba (strip->cr, &accent);
  fill_band (strip, get_position_px (strip, index) - length_px / 2, length_px, strip->thickness_px);
  cairo_set_source_rgb (strip->cr, 1, 1, 1);
  label_strip (strip, index);
}

/* The columns or rows that the view crosses, even where it has been panned off the map the other way. */
static TmapRect
find_cells_in_line (const Rulers *rulers, Axis axis)
{
  const TmapViewport *viewport = tmap_canvas_get_viewport (rulers->canvas);
  TmapPoint corner = tmap_viewport_to_picture (viewport, (TmapPoint){ 0, 0 });
  TmapBox box = viewport->picture;
  if (axis == COLUMNS)
    box = (TmapBox){ corner.x, 0, viewport->size_px.width / viewport->scale, box.height };
  else
    box = (TmapBox){ 0, corner.y, box.width, viewport->size_px.height / viewport->scale };
  return tmap_grid_find_cells (get_grid (rulers), box);
}

static gboolean
on_draw_strip (GtkWidget *widget, cairo_t *cr, Rulers *rulers)
{
  if (tmap_canvas_get_scene (rulers->canvas) == NULL)
    return TRUE;
  Axis axis = widget == rulers->strips[COLUMNS] ? COLUMNS : ROWS;
  TmapRect cells = find_cells_in_line (rulers, axis);
  if (tmap_rect_is_empty (cells))
    return TRUE;
  double pixel = gtk_widget_get_scale_factor (widget) / tmap_canvas_get_viewport (rulers->canvas)->scale;
  g_auto (Scale) scale = make_scale (rulers, axis, cells, pixel);
  Strip strip = { rulers,
                  cr,
                  &scale,
                  pixel,
                  get_pitch (get_grid (rulers), axis) / pixel,
                  axis == COLUMNS ? gtk_widget_get_allocated_height (widget)
                                  : gtk_widget_get_allocated_width (widget) };

  set_text_color (cr, widget, 0.25);
  for (int i = scale.first; strip.pitch_px >= SMALLEST_TICKED_CELL_PX && i <= scale.last + 1; i++)
    fill_band (&strip, get_position_px (&strip, i) - strip.pitch_px / 2 - 1, 1, TICK_PX);
  set_text_color (cr, widget, 0.75);
  for (gint64 i = get_first_label (&scale); i <= scale.last; i += scale.step)
    label_strip (&strip, (int) i);
  light_up (&strip, widget);
  return TRUE;
}

/* The edges */

static void
label_edge (cairo_t *cr, const Rulers *rulers, const TmapPen *pen, Axis axis)
{
  const TmapGrid *grid = get_grid (rulers);
  const TmapViewport *viewport = tmap_canvas_get_viewport (rulers->canvas);
  TmapPoint corner = tmap_viewport_to_picture (viewport, (TmapPoint){ 0, 0 });
  TmapRect cells = tmap_grid_find_cells (grid, (TmapBox){ corner.x, corner.y, viewport->size_px.width / viewport->scale,
                                                          viewport->size_px.height / viewport->scale });
  if (tmap_rect_is_empty (cells))
    return;
  g_auto (Scale) scale = make_scale (rulers, axis, cells, pen->pixel);
  cairo_save (cr);
  cairo_translate (cr, corner.x, corner.y);
  cairo_scale (cr, pen->pixel, pen->pixel);
  set_text_color (cr, rulers->strips[axis], 0.85);
  for (gint64 i = get_first_label (&scale); i <= scale.last; i += scale.step)
    {
      TmapPoint inner = locate (grid, axis, (int) i, 0), outer = locate (grid, axis, (int) i, -1);
      double gap_px = hypot (outer.x - inner.x, outer.y - inner.y) / pen->pixel;
      double share = 0.5 + (scale.label_px.height * 0.6 + PADDING_PX) / gap_px;
      show_label (cr, &scale, (int) i,
                  (TmapPoint){ (inner.x + (outer.x - inner.x) * share - corner.x) / pen->pixel,
                               (inner.y + (outer.y - inner.y) * share - corner.y) / pen->pixel });
    }
  cairo_restore (cr);
}

static void
draw_edges (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Rulers *rulers = data;
  for (Axis axis = COLUMNS; axis < N_AXES && rulers->is_on && is_slanted (get_grid (rulers)); axis++)
    label_edge (cr, rulers, pen, axis);
}

static void
redraw_strips (gpointer data)
{
  Rulers *rulers = data;
  gtk_widget_queue_draw (rulers->strips[COLUMNS]);
  gtk_widget_queue_draw (rulers->strips[ROWS]);
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  Rulers *rulers = data;
  TmapSpot old = rulers->spot;
  rulers->spot = spot != NULL ? *spot : (TmapSpot){ 0 };
  if (old.inside != rulers->spot.inside || old.cell.x != rulers->spot.cell.x || old.cell.y != rulers->spot.cell.y)
    redraw_strips (rulers);
}

static void
arrange (gpointer data)
{
  Rulers *rulers = data;
  const TmapMap *map = tmap_canvas_get_map (rulers->canvas);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (rulers->strips[ROWS], NULL);
  TmapSize size_px = set_label (layout, ROWS, MAX (map != NULL ? map->grid.cells.height : 0, 99) - 1);
  gtk_widget_set_size_request (rulers->strips[COLUMNS], -1, size_px.height + PADDING_PX + 2);
  gtk_widget_set_size_request (rulers->strips[ROWS], size_px.width + 2 * PADDING_PX + 2, -1);
  for (Axis axis = COLUMNS; axis < N_AXES; axis++)
    gtk_widget_set_visible (rulers->strips[axis], rulers->is_on && (map == NULL || !is_slanted (&map->grid)));
}

static void
set_shown (gboolean on, gpointer data)
{
  Rulers *rulers = data;
  rulers->is_on = on;
  arrange (rulers);
  tmap_canvas_redraw_overlays (rulers->canvas);
}

static const TmapAction actions[] = {
  { .name = "rulers",
    .label = "_Rulers",
    .keys = "r <Shift>r",
    .in_menu = TRUE,
    .toggle = set_shown,
    .starts_on = TRUE },
};

static const TmapTool tool = {
  .spot_changed = on_spot_changed, .view_changed = redraw_strips, .map_changed = arrange, .draw = draw_edges
};
static const TmapPart part = { .free = g_free };

void
tmap_rulers_attach (TmapWindow *window)
{
  Rulers *rulers = g_new (Rulers, 1);
  *rulers = (Rulers){ .canvas = tmap_window_get_canvas (window), .is_on = TRUE };
  for (Axis axis = COLUMNS; axis < N_AXES; axis++)
    {
      GtkWidget *strip = rulers->strips[axis] = tmap_widget_add_class (gtk_drawing_area_new (), "tmap-ruler");
      tmap_widget_set_name (strip, axis == COLUMNS ? "Column ruler" : "Row ruler");
      g_signal_connect (strip, "draw", G_CALLBACK (on_draw_strip), rulers);
      tmap_window_add_widget (window, axis == COLUMNS ? TMAP_SLOT_TOP_RULER : TMAP_SLOT_LEFT_RULER, strip);
    }
  arrange (rulers);
  tmap_window_add_part (window, &part, rulers);
  tmap_canvas_add_tool (rulers->canvas, &tool, rulers);
  tmap_actions_add (tmap_window_get_actions (window), "View", actions, G_N_ELEMENTS (actions), rulers);
}
