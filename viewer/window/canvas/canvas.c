/* The canvas's scene, view, tools and mark. */
#include "viewer/window/canvas/canvas.h"

#include "viewer/window/canvas/state.h"
#include "viewer/window/widgets.h"

#include <math.h>

#define REVEAL_MARGIN_PX 96
#define SMALLEST_LEGIBLE_CELL_PX 6
#define CLOSE_CELL_PX 16.0

TmapSpot
tmap_canvas_make_spot (const TmapCanvas *canvas, TmapPoint point)
{
  const TmapGrid *grid = &tmap_canvas_get_map (canvas)->grid;
  TmapCell cell = tmap_grid_find_cell (grid, point);
  return (TmapSpot){ .point = point, .cell = cell, .inside = tmap_rect_contains (grid->cells, cell) };
}

gboolean
tmap_canvas_get_mark (const TmapCanvas *canvas, TmapSpot *spot)
{
  if (canvas->has_mark)
    *spot = tmap_canvas_make_spot (canvas, canvas->mark);
  return canvas->has_mark;
}

gboolean
tmap_canvas_get_spot (const TmapCanvas *canvas, TmapSpot *spot)
{
  if (canvas->scene == NULL)
    return FALSE;
  if (!canvas->has_pointer || (canvas->has_mark && canvas->mark_is_newer))
    return tmap_canvas_get_mark (canvas, spot);
  *spot = tmap_canvas_make_spot (canvas, tmap_viewport_to_picture (&canvas->viewport, canvas->pointer));
  return TRUE;
}

void
tmap_canvas_tell_spot (TmapCanvas *canvas)
{
  TmapSpot spot;
  gboolean has_spot = tmap_canvas_get_spot (canvas, &spot);
  for (guint i = 0; canvas->scene != NULL && i < canvas->tools->len; i++)
    {
      TmapCanvasTool each = g_array_index (canvas->tools, TmapCanvasTool, i);
      if (each.tool->spot_changed != NULL)
        each.tool->spot_changed (has_spot ? &spot : NULL, each.data);
    }
}

void
tmap_canvas_set_mark (TmapCanvas *canvas, const TmapPoint *point)
{
  canvas->has_mark = canvas->mark_is_newer = point != NULL && canvas->scene != NULL;
  if (point != NULL)
    canvas->mark = *point;
  tmap_canvas_tell_spot (canvas);
}

static void
show_view (TmapCanvas *canvas)
{
  tmap_viewport_pan (&canvas->viewport, 0, 0);
  tmap_canvas_redraw_all (canvas);
  if (canvas->scene == NULL)
    return;
  TMAP_CANVAS_TELL_TOOLS (canvas, view_changed);
  tmap_canvas_tell_spot (canvas);
}

const TmapViewport *
tmap_canvas_get_viewport (const TmapCanvas *canvas)
{
  return &canvas->viewport;
}

void
tmap_canvas_set_viewport (TmapCanvas *canvas, const TmapViewport *viewport)
{
  TmapViewport *own = &canvas->viewport;
  if (viewport->scale == own->scale && viewport->x_px == own->x_px && viewport->y_px == own->y_px)
    return;
  own->scale = viewport->scale;
  own->x_px = viewport->x_px;
  own->y_px = viewport->y_px;
  canvas->fitted = FALSE;
  show_view (canvas);
}

void
tmap_canvas_fit (TmapCanvas *canvas)
{
  canvas->fitted = TRUE;
  tmap_viewport_fit (&canvas->viewport);
  show_view (canvas);
}

gboolean
tmap_canvas_is_fitted (const TmapCanvas *canvas)
{
  return canvas->fitted;
}

void
tmap_canvas_reveal (TmapCanvas *canvas, TmapBox box)
{
  TmapViewport viewport = canvas->viewport;
  tmap_viewport_reveal (&viewport, box, REVEAL_MARGIN_PX * gtk_widget_get_scale_factor (canvas->widget));
  tmap_canvas_set_viewport (canvas, &viewport);
}

void
tmap_canvas_close_in (TmapCanvas *canvas, TmapBox box)
{
  TmapSize tile_px = tmap_canvas_get_map (canvas)->grid.tile_px;
  double side = (double) MAX (MIN (tile_px.width, tile_px.height), 1) / gtk_widget_get_scale_factor (canvas->widget);
  TmapViewport viewport = canvas->viewport;
  if (side * viewport.scale < SMALLEST_LEGIBLE_CELL_PX)
    {
      viewport.scale = exp2 (ceil (log2 (CLOSE_CELL_PX / side)));
      tmap_viewport_center (&viewport, (TmapPoint){ box.x + box.width / 2, box.y + box.height / 2 });
      tmap_canvas_set_viewport (canvas, &viewport);
    }
  tmap_canvas_reveal (canvas, box);
}

/* The picture can grow on any side, so it is the cells that are kept in place. */
static void
follow_map (TmapCanvas *canvas)
{
  TmapViewport *viewport = &canvas->viewport;
  const TmapGrid *grid = &tmap_canvas_get_map (canvas)->grid;
  TmapBox old = viewport->picture;
  TmapPoint origin = tmap_grid_project (grid, (TmapPoint){ 0, 0 });
  TmapPoint shift = { origin.x - canvas->origin.x, origin.y - canvas->origin.y };
  canvas->origin = origin;
  canvas->mark = (TmapPoint){ canvas->mark.x + shift.x, canvas->mark.y + shift.y };
  viewport->picture = tmap_rect_is_empty (grid->cells) ? (TmapBox){ 0 } : tmap_grid_get_picture (grid);
  tmap_viewport_pan (viewport, shift.x * viewport->scale, shift.y * viewport->scale);

  if (old.width <= 0 || old.height <= 0)
    {
      canvas->fitted = TRUE;
      tmap_viewport_fit (viewport);
    }
  else if (old.width != viewport->picture.width || old.height != viewport->picture.height)
    canvas->fitted = FALSE;
  TMAP_CANVAS_TELL_TOOLS (canvas, map_changed);
  show_view (canvas);
}

void
tmap_canvas_set_scene (TmapCanvas *canvas, TmapScene *scene)
{
  g_autoptr (TmapScene) old = canvas->scene;
  canvas->scene = tmap_scene_ref (scene);
  follow_map (canvas);
}

void
tmap_canvas_map_changed (TmapCanvas *canvas)
{
  tmap_scene_map_changed (canvas->scene);
  follow_map (canvas);
}

void
tmap_canvas_cells_changed (TmapCanvas *canvas, guint layer, TmapRect cells)
{
  tmap_canvas_redraw_map (canvas, tmap_scene_cells_changed (canvas->scene, layer, cells));
  TMAP_CANVAS_TELL_TOOLS (canvas, map_changed);
}

TmapScene *
tmap_canvas_get_scene (const TmapCanvas *canvas)
{
  return canvas->scene;
}

TmapMap *
tmap_canvas_get_map (const TmapCanvas *canvas)
{
  return canvas->scene != NULL ? tmap_scene_get_map (canvas->scene) : NULL;
}

void
tmap_canvas_add_tool (TmapCanvas *canvas, const TmapTool *tool, gpointer data)
{
  TmapCanvasTool added = { .tool = tool, .data = data };
  g_array_append_val (canvas->tools, added);
  tmap_canvas_redraw_all (canvas);
}

void
tmap_canvas_remove_tool (TmapCanvas *canvas, const TmapTool *tool, gpointer data)
{
  if (canvas->drag.kind == TMAP_DRAG_TOOL && canvas->drag.owner.tool == tool && canvas->drag.owner.data == data)
    canvas->drag.kind = TMAP_DRAG_NONE;
  for (guint i = canvas->tools->len; i-- > 0;)
    {
      TmapCanvasTool each = g_array_index (canvas->tools, TmapCanvasTool, i);
      if (each.tool == tool && each.data == data)
        g_array_remove_index (canvas->tools, i);
    }
  tmap_canvas_redraw_all (canvas);
}

static void
measure (TmapCanvas *canvas)
{
  TmapViewport *viewport = &canvas->viewport;
  int factor = gtk_widget_get_scale_factor (canvas->widget);
  TmapSize size_px = { gtk_widget_get_allocated_width (canvas->widget) * factor,
                       gtk_widget_get_allocated_height (canvas->widget) * factor };
  if (size_px.width == viewport->size_px.width && size_px.height == viewport->size_px.height)
    return;
  /* A bar that comes or goes moves the map a little, but must not change its zoom. */
  int window_height_px = gtk_widget_get_allocated_height (gtk_widget_get_toplevel (canvas->widget));
  gboolean is_for_bar = size_px.width == viewport->size_px.width && window_height_px == canvas->window_height_px;
  canvas->window_height_px = window_height_px;
  viewport->size_px = size_px;
  if (canvas->fitted && is_for_bar)
    tmap_viewport_center (viewport, (TmapPoint){ viewport->picture.width / 2, viewport->picture.height / 2 });
  else if (canvas->fitted)
    tmap_viewport_fit (viewport);
  g_clear_pointer (&canvas->frame, cairo_surface_destroy);
  show_view (canvas);
}

TmapCanvas *
tmap_canvas_new (void)
{
  TmapCanvas *canvas = g_new0 (TmapCanvas, 1);
  canvas->widget = g_object_ref_sink (tmap_widget_set_name (gtk_drawing_area_new (), "Map"));
  canvas->tools = g_array_new (FALSE, FALSE, sizeof (TmapCanvasTool));
  canvas->stale = cairo_region_create ();
  canvas->viewport.scale = 1;
  canvas->fitted = TRUE;

  atk_object_set_role (gtk_widget_get_accessible (canvas->widget), ATK_ROLE_CANVAS);
  g_object_set (canvas->widget, "can-focus", TRUE, "expand", TRUE, "visible", TRUE, NULL);
  g_signal_connect_swapped (canvas->widget, "size-allocate", G_CALLBACK (measure), canvas);
  g_signal_connect_swapped (canvas->widget, "notify::scale-factor", G_CALLBACK (measure), canvas);
  tmap_canvas_connect_drawing (canvas);
  return canvas;
}

void
tmap_canvas_free (TmapCanvas *canvas)
{
  g_object_unref (canvas->widget);
  g_clear_pointer (&canvas->scene, tmap_scene_unref);
  g_clear_pointer (&canvas->frame, cairo_surface_destroy);
  cairo_region_destroy (canvas->stale);
  g_array_unref (canvas->tools);
  g_free (canvas);
}

GtkWidget *
tmap_canvas_get_widget (const TmapCanvas *canvas)
{
  return canvas->widget;
}
