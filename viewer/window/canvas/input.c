#include "viewer/window/canvas/input.h"

#include "viewer/window/canvas/pen.h"
#include "viewer/window/canvas/state.h"

#include <math.h>

#define CLICK_SLACK_PX 4
#define ARROW_STEP_PX 64
#define PAGE_SHARE 0.8

static void
show_cursor (TmapCanvas *canvas)
{
  GdkWindow *window = gtk_widget_get_window (canvas->widget);
  const char *name = canvas->drag.kind == TMAP_DRAG_PAN ? "grabbing" : canvas->cursor;
  if (window == NULL)
    return;
  GdkCursor *cursor = name != NULL ? gdk_cursor_new_from_name (gdk_window_get_display (window), name) : NULL;
  gdk_window_set_cursor (window, cursor);
  g_clear_object (&cursor);
}

void
tmap_canvas_set_cursor (TmapCanvas *canvas, const char *name)
{
  if (g_strcmp0 (name, canvas->cursor) == 0)
    return;
  canvas->cursor = name;
  show_cursor (canvas);
}

void
tmap_canvas_trace_drag (TmapCanvas *canvas)
{
  gdk_window_set_event_compression (gtk_widget_get_window (canvas->widget), FALSE);
}

static TmapPointer
track_pointer (TmapCanvas *canvas, const GdkEvent *event)
{
  TmapPointer pointer = { .twice = event->type == GDK_2BUTTON_PRESS };
  double x = 0, y = 0;
  gdk_event_get_coords (event, &x, &y);
  gdk_event_get_state (event, &pointer.modifiers);
  if (!gdk_event_get_button (event, &pointer.button))
    pointer.button = canvas->drag.pointer.button;
  int factor = gtk_widget_get_scale_factor (canvas->widget);
  /* The middle of the pixel, which unlike its corner lies clearly in one cell. */
  canvas->pointer = (TmapPoint){ floor (x * factor) + 0.5, floor (y * factor) + 0.5 };
  canvas->has_pointer = TRUE;
  canvas->mark_is_newer = FALSE;
  pointer.spot = tmap_canvas_make_spot (canvas, tmap_viewport_to_picture (&canvas->viewport, canvas->pointer));
  return pointer;
}

static gboolean
offer_press (TmapCanvas *canvas, const TmapPointer *pointer)
{
  for (guint i = canvas->tools->len; i-- > 0;)
    {
      TmapCanvasTool each = g_array_index (canvas->tools, TmapCanvasTool, i);
      if (each.tool->press != NULL && each.tool->press (pointer, each.data))
        {
          canvas->drag = (TmapDrag){ .kind = TMAP_DRAG_TOOL, .pointer = *pointer, .owner = each };
          return TRUE;
        }
    }
  return FALSE;
}

static gboolean
on_press (GtkWidget *widget, GdkEvent *event, TmapCanvas *canvas)
{
  gtk_widget_grab_focus (widget);
  if (canvas->scene == NULL)
    return FALSE;
  TmapPointer pointer = track_pointer (canvas, event);
  gboolean is_free = canvas->drag.kind == TMAP_DRAG_NONE || (pointer.twice && canvas->drag.kind == TMAP_DRAG_CLICK);
  gboolean must_pan = pointer.button == GDK_BUTTON_MIDDLE || canvas->space_is_held;
  if (!is_free || (!must_pan && offer_press (canvas, &pointer)))
    return TRUE;
  if (!must_pan && pointer.button != GDK_BUTTON_PRIMARY)
    return FALSE;
  canvas->drag = (TmapDrag){ .kind = must_pan ? TMAP_DRAG_PAN : TMAP_DRAG_CLICK,
                             .pointer = pointer,
                             .start = canvas->pointer,
                             .held = pointer.spot.point };
  show_cursor (canvas);
  return TRUE;
}

static gboolean
on_motion (GtkWidget *widget, GdkEvent *event, TmapCanvas *canvas)
{
  if (canvas->scene == NULL)
    return FALSE;
  TmapDrag *drag = &canvas->drag;
  drag->pointer = track_pointer (canvas, event);
  double moved_px = hypot (canvas->pointer.x - drag->start.x, canvas->pointer.y - drag->start.y);
  if (drag->kind == TMAP_DRAG_CLICK && moved_px > CLICK_SLACK_PX * gtk_widget_get_scale_factor (widget))
    {
      drag->kind = TMAP_DRAG_PAN;
      show_cursor (canvas);
    }

  if (drag->kind == TMAP_DRAG_PAN)
    {
      TmapViewport viewport = canvas->viewport;
      TmapPoint held = tmap_viewport_to_screen (&viewport, drag->held);
      tmap_viewport_pan (&viewport, held.x - canvas->pointer.x, held.y - canvas->pointer.y);
      tmap_canvas_set_viewport (canvas, &viewport);
      return TRUE;
    }
  if (drag->kind == TMAP_DRAG_TOOL && drag->owner.tool->drag != NULL)
    drag->owner.tool->drag (&drag->pointer, drag->owner.data);
  tmap_canvas_tell_spot (canvas);
  return TRUE;
}

static void
end_drag (TmapCanvas *canvas, gboolean cancel)
{
  TmapDrag drag = canvas->drag;
  canvas->drag.kind = TMAP_DRAG_NONE;
  if (gtk_widget_get_realized (canvas->widget))
    gdk_window_set_event_compression (gtk_widget_get_window (canvas->widget), TRUE);
  show_cursor (canvas);
  if (drag.kind == TMAP_DRAG_CLICK && !cancel)
    tmap_canvas_set_mark (canvas, drag.pointer.spot.inside ? &drag.pointer.spot.point : NULL);
  if (drag.kind != TMAP_DRAG_TOOL)
    return;
  if (cancel && drag.owner.tool->cancel != NULL)
    drag.owner.tool->cancel (drag.owner.data);
  else if (drag.owner.tool->release != NULL)
    drag.owner.tool->release (&drag.pointer, drag.owner.data);
}

static gboolean
on_release (GtkWidget *widget, GdkEvent *event, TmapCanvas *canvas)
{
  if (canvas->drag.kind == TMAP_DRAG_NONE || event->button.button != canvas->drag.pointer.button)
    return FALSE;
  canvas->drag.pointer = track_pointer (canvas, event);
  end_drag (canvas, FALSE);
  return TRUE;
}

/* A menu or a dialog has taken the pointer, so no release will come. */
static void
on_grab_notify (GtkWidget *widget, gboolean is_free, TmapCanvas *canvas)
{
  if (!is_free)
    end_drag (canvas, canvas->drag.kind != TMAP_DRAG_TOOL);
}

static gboolean
on_leave (GtkWidget *widget, GdkEvent *event, TmapCanvas *canvas)
{
  canvas->has_pointer = FALSE;
  tmap_canvas_tell_spot (canvas);
  return FALSE;
}

static gboolean
on_scroll (GtkWidget *widget, GdkEvent *event, TmapCanvas *canvas)
{
  if (canvas->scene == NULL)
    return FALSE;
  track_pointer (canvas, event);
  GdkScrollDirection direction = event->scroll.direction;
  double dx = (direction == GDK_SCROLL_RIGHT) - (direction == GDK_SCROLL_LEFT);
  double dy = (direction == GDK_SCROLL_DOWN) - (direction == GDK_SCROLL_UP);
  if (direction == GDK_SCROLL_SMOOTH)
    gdk_event_get_scroll_deltas (event, &dx, &dy);

  TmapViewport viewport = canvas->viewport;
  if (fabs (dx) > fabs (dy))
    tmap_viewport_pan (&viewport, dx * ARROW_STEP_PX * gtk_widget_get_scale_factor (widget), 0);
  else
    {
      double n_steps;
      canvas->wheel = modf (canvas->wheel - dy, &n_steps);
      tmap_viewport_zoom (&viewport, tmap_viewport_step (&viewport, (int) n_steps), canvas->pointer);
    }
  tmap_canvas_set_viewport (canvas, &viewport);
  return TRUE;
}

/* The first press marks the cell under the pointer, or in the middle of the view. */
static void
move_mark (TmapCanvas *canvas, int dx, int dy)
{
  const TmapGrid *grid = &tmap_canvas_get_map (canvas)->grid;
  if (tmap_rect_is_empty (grid->cells))
    return;
  TmapSpot spot;
  if (!tmap_canvas_get_mark (canvas, &spot))
    {
      TmapPoint middle = { canvas->viewport.size_px.width / 2.0, canvas->viewport.size_px.height / 2.0 };
      if (!tmap_canvas_get_spot (canvas, &spot) || !spot.inside)
        spot = tmap_canvas_make_spot (canvas, tmap_viewport_to_picture (&canvas->viewport, middle));
      dx = dy = 0;
    }
  TmapCell cell = { CLAMP (spot.cell.x + dx, grid->cells.x, grid->cells.x + grid->cells.width - 1),
                    CLAMP (spot.cell.y + dy, grid->cells.y, grid->cells.y + grid->cells.height - 1) };
  TmapPoint center = tmap_pen_get_cell_center (grid, cell);
  tmap_canvas_set_mark (canvas, &center);
  tmap_canvas_reveal (canvas, tmap_pen_get_cell_box (grid, cell));
}

static gboolean
handle_arrow (TmapCanvas *canvas, const GdkEventKey *event)
{
  guint key = event->keyval;
  int dx = (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) - (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
  int dy = (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) - (key == GDK_KEY_Up || key == GDK_KEY_KP_Up);
  GdkModifierType modifiers = event->state & gtk_accelerator_get_default_mod_mask ();
  if ((dx == 0 && dy == 0) || (modifiers & ~(GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0)
    return FALSE;
  if (modifiers & GDK_SHIFT_MASK)
    {
      move_mark (canvas, dx, dy);
      return TRUE;
    }
  TmapViewport viewport = canvas->viewport;
  int step_px = ARROW_STEP_PX * gtk_widget_get_scale_factor (canvas->widget);
  if (modifiers & GDK_CONTROL_MASK)
    tmap_viewport_pan (&viewport, dx * PAGE_SHARE * viewport.size_px.width, dy * PAGE_SHARE * viewport.size_px.height);
  else
    tmap_viewport_pan (&viewport, dx * step_px, dy * step_px);
  tmap_canvas_set_viewport (canvas, &viewport);
  return TRUE;
}

static gboolean
on_key_press (GtkWidget *widget, GdkEventKey *event, TmapCanvas *canvas)
{
  if (canvas->scene == NULL)
    return FALSE;
  if (event->keyval == GDK_KEY_Escape && canvas->drag.kind != TMAP_DRAG_NONE)
    {
      end_drag (canvas, TRUE);
      return TRUE;
    }
  for (guint i = canvas->tools->len; i-- > 0;)
    {
      TmapCanvasTool each = g_array_index (canvas->tools, TmapCanvasTool, i);
      if (each.tool->key != NULL && each.tool->key (event, each.data))
        return TRUE;
    }
  if (event->keyval == GDK_KEY_space)
    canvas->space_is_held = TRUE;
  else if (event->keyval == GDK_KEY_Escape && canvas->has_mark)
    tmap_canvas_set_mark (canvas, NULL);
  else
    return handle_arrow (canvas, event);
  return TRUE;
}

static gboolean
on_key_release (GtkWidget *widget, GdkEvent *event, TmapCanvas *canvas)
{
  if (event->type == GDK_FOCUS_CHANGE || event->key.keyval == GDK_KEY_space)
    canvas->space_is_held = FALSE;
  return FALSE;
}

void
tmap_canvas_connect_input (TmapCanvas *canvas)
{
  GtkWidget *widget = canvas->widget;
  gtk_widget_add_events (widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_POINTER_MOTION_MASK
                                     | GDK_LEAVE_NOTIFY_MASK | GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
  g_signal_connect_swapped (widget, "map", G_CALLBACK (show_cursor), canvas);
  g_signal_connect (widget, "button-press-event", G_CALLBACK (on_press), canvas);
  g_signal_connect (widget, "motion-notify-event", G_CALLBACK (on_motion), canvas);
  g_signal_connect (widget, "button-release-event", G_CALLBACK (on_release), canvas);
  g_signal_connect (widget, "grab-notify", G_CALLBACK (on_grab_notify), canvas);
  g_signal_connect (widget, "leave-notify-event", G_CALLBACK (on_leave), canvas);
  g_signal_connect (widget, "scroll-event", G_CALLBACK (on_scroll), canvas);
  g_signal_connect (widget, "key-press-event", G_CALLBACK (on_key_press), canvas);
  g_signal_connect (widget, "key-release-event", G_CALLBACK (on_key_release), canvas);
  g_signal_connect (widget, "focus-out-event", G_CALLBACK (on_key_release), canvas);
}
