/* The canvas keeps the map's pixels in a frame of its own size, so an overlay can move without the scene being drawn,
 * and memory follows the window rather than the map. */
#include "viewer/window/canvas/draw.h"

#include "viewer/window/canvas/state.h"
#include "viewer/window/widgets.h"

#define OUTLINE_MARGIN_PX 4
#define MOST_SEPARATE_AREAS 512

static TmapRect
get_screen (const TmapCanvas *canvas)
{
  return (TmapRect){ 0, 0, canvas->viewport.size_px.width, canvas->viewport.size_px.height };
}

static void
queue_draw (TmapCanvas *canvas, TmapRect area)
{
  if (tmap_rect_is_empty (area))
    return;
  int factor = gtk_widget_get_scale_factor (canvas->widget);
  int left = area.x / factor, top = area.y / factor;
  gtk_widget_queue_draw_area (canvas->widget, left, top, (area.x + area.width + factor - 1) / factor - left,
                              (area.y + area.height + factor - 1) / factor - top);
}

static void
make_stale (TmapCanvas *canvas, TmapRect area)
{
  cairo_region_union_rectangle (canvas->stale, &(cairo_rectangle_int_t){ area.x, area.y, area.width, area.height });
  queue_draw (canvas, area);
}

void
tmap_canvas_redraw_all (TmapCanvas *canvas)
{
  make_stale (canvas, get_screen (canvas));
}

void
tmap_canvas_redraw_map (TmapCanvas *canvas, TmapBox box)
{
  if (box.width > 0 && box.height > 0)
    make_stale (canvas, tmap_viewport_cover (&canvas->viewport, box, 1));
}

void
tmap_canvas_redraw_overlay (TmapCanvas *canvas, TmapBox box)
{
  int margin_px = OUTLINE_MARGIN_PX * gtk_widget_get_scale_factor (canvas->widget);
  queue_draw (canvas, tmap_viewport_cover (&canvas->viewport, box, margin_px));
}

void
tmap_canvas_redraw_overlays (TmapCanvas *canvas)
{
  gtk_widget_queue_draw (canvas->widget);
}

static void
draw_figures (cairo_t *cr, gpointer data)
{
  const TmapCanvas *canvas = data;
  for (guint i = 0; i < canvas->tools->len; i++)
    {
      TmapCanvasTool each = g_array_index (canvas->tools, TmapCanvasTool, i);
      if (each.tool->draw_figures == NULL)
        continue;
      cairo_save (cr);
      each.tool->draw_figures (cr, each.data);
      cairo_restore (cr);
    }
}

static TmapView
make_view (TmapCanvas *canvas)
{
  TmapView view = { .scale = canvas->viewport.scale,
                    .x_px = canvas->viewport.x_px,
                    .y_px = canvas->viewport.y_px,
                    .time_ms = canvas->time_ms,
                    .average = TRUE,
                    .data = canvas };
  for (guint i = 0; i < canvas->tools->len; i++)
    if (g_array_index (canvas->tools, TmapCanvasTool, i).tool->draw_figures != NULL)
      view.draw_figures = draw_figures;
  return view;
}

/* Past some number of small areas, one large one is cheaper. */
static GArray *
list_areas (const cairo_region_t *region)
{
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (TmapRect));
  int n_areas = cairo_region_num_rectangles (region);
  gboolean merge = n_areas > MOST_SEPARATE_AREAS;
  for (int i = 0; i < (merge ? 1 : n_areas); i++)
    {
      cairo_rectangle_int_t each;
      if (merge)
        cairo_region_get_extents (region, &each);
      else
        cairo_region_get_rectangle (region, i, &each);
      TmapRect area = { each.x, each.y, each.width, each.height };
      g_array_append_val (areas, area);
    }
  return areas;
}

void
tmap_canvas_set_time (TmapCanvas *canvas, gint64 time_ms)
{
  gint64 earlier_ms = canvas->time_ms;
  canvas->time_ms = time_ms;
  if (canvas->scene == NULL || time_ms == earlier_ms)
    return;
  TmapView view = make_view (canvas);
  g_autoptr (cairo_region_t) changes = tmap_scene_find_changes (canvas->scene, &view, get_screen (canvas), earlier_ms);
  g_autoptr (GArray) areas = list_areas (changes);
  for (guint i = 0; i < areas->len; i++)
    make_stale (canvas, g_array_index (areas, TmapRect, i));
}

gint64
tmap_canvas_get_time (const TmapCanvas *canvas)
{
  return canvas->time_ms;
}

static void
freshen_frame (TmapCanvas *canvas)
{
  TmapRect screen = get_screen (canvas);
  if (canvas->frame == NULL)
    canvas->frame = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, screen.width, screen.height);
  if (cairo_surface_status (canvas->frame) != CAIRO_STATUS_SUCCESS)
    return;

  cairo_region_intersect_rectangle (canvas->stale, &(cairo_rectangle_int_t){ 0, 0, screen.width, screen.height });
  TmapView view = make_view (canvas);
  g_autoptr (GArray) areas = list_areas (canvas->stale);
  for (guint i = 0; i < areas->len; i++)
    tmap_scene_draw (canvas->scene, &view, canvas->frame, g_array_index (areas, TmapRect, i));
  cairo_region_subtract (canvas->stale, canvas->stale);
}

/* A neutral grey, a little darker than the theme, so that it tints no map. */
static void
draw_backdrop (GtkWidget *widget, cairo_t *cr)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  GdkRGBA text;
  gtk_style_context_get_color (style, gtk_style_context_get_state (style), &text);
  gboolean is_dark = text.red + text.green + text.blue > 1.5;
  double grey = is_dark ? 0.13 : 0.86;
  cairo_set_source_rgb (cr, grey, grey, grey);
  cairo_paint (cr);
}

static TmapPen
describe_pen (TmapCanvas *canvas, cairo_t *cr)
{
  const TmapGrid *grid = &tmap_scene_get_map (canvas->scene)->grid;
  double left, top, right, bottom;
  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  TmapPen pen = { .pixel = gtk_widget_get_scale_factor (canvas->widget) / canvas->viewport.scale };
  /* An outline reaches a little way out of its cell. */
  double margin = OUTLINE_MARGIN_PX * pen.pixel;
  pen.box = (TmapBox){ left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin };
  pen.cells = tmap_grid_find_cells (grid, pen.box);
  pen.cell_px = MIN (grid->tile_px.width, grid->tile_px.height) / pen.pixel;
  pen.accent = tmap_widget_get_accent (canvas->widget);
  return pen;
}

static gboolean
on_draw (GtkWidget *widget, cairo_t *cr, TmapCanvas *canvas)
{
  const TmapViewport *viewport = &canvas->viewport;
  draw_backdrop (widget, cr);
  if (canvas->scene == NULL || viewport->picture.width <= 0)
    return TRUE;

  freshen_frame (canvas);
  double logical = 1.0 / gtk_widget_get_scale_factor (widget);
  cairo_scale (cr, logical, logical);
  TmapRect shown = tmap_viewport_cover (viewport, viewport->picture, 0);
  cairo_rectangle (cr, shown.x, shown.y, shown.width, shown.height);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.18);
  cairo_fill_preserve (cr);
  cairo_set_source_surface (cr, canvas->frame, 0, 0);
  cairo_fill (cr);

  cairo_translate (cr, (double) -viewport->x_px, (double) -viewport->y_px);
  cairo_scale (cr, viewport->scale, viewport->scale);
  TmapPen pen = describe_pen (canvas, cr);
  for (guint i = 0; i < canvas->tools->len; i++)
    {
      TmapCanvasTool each = g_array_index (canvas->tools, TmapCanvasTool, i);
      if (each.tool->draw == NULL)
        continue;
      cairo_save (cr);
      cairo_new_path (cr);
      each.tool->draw (cr, &pen, each.data);
      cairo_restore (cr);
    }
  return TRUE;
}

void
tmap_canvas_connect_drawing (TmapCanvas *canvas)
{
  g_signal_connect (canvas->widget, "draw", G_CALLBACK (on_draw), canvas);
}
