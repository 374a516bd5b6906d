#include "viewer/window/table/modes.h"

#include <string.h>

typedef struct Modes Modes;

typedef struct
{
  Modes *modes;
  const TmapMode *mode;
  gpointer data;
  TmapAction action;
} Switch;

struct Modes
{
  TmapTablePart *part;
  GPtrArray *switches;
  const Switch *on; /* or NULL */
  TmapModeStroke stroke;
  gboolean is_by_keys, is_pointing;
};

gboolean
tmap_table_is_enter (const GdkEventKey *event)
{
  return (event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter) && !(event->state & GDK_CONTROL_MASK);
}

static void
restart (Modes *modes, TmapCell cell)
{
  TmapModeStroke *stroke = &modes->stroke;
  *stroke = (TmapModeStroke){ cell, cell, tmap_rect_from_cell (cell), g_array_set_size (stroke->cells, 0), FALSE };
  g_array_append_val (stroke->cells, cell);
  modes->is_by_keys = FALSE;
  tmap_canvas_redraw_overlays (modes->part->canvas);
}

static void
extend (Modes *modes, const TmapSpot *spot)
{
  TmapModeStroke *stroke = &modes->stroke;
  TmapCell from = stroke->to, to = tmap_table_part_get_cell (modes->part, spot);
  int n_steps = MAX (ABS (to.x - from.x), ABS (to.y - from.y));
  for (gint64 i = 1; i <= n_steps; i++)
    g_array_append_vals (
        stroke->cells,
        &(TmapCell){ from.x + (int) ((to.x - from.x) * i / n_steps), from.y + (int) ((to.y - from.y) * i / n_steps) },
        1);
  stroke->to = to;
  stroke->area = tmap_rect_union (tmap_rect_from_cell (stroke->from), tmap_rect_from_cell (to));
  if (n_steps > 0)
    tmap_canvas_redraw_overlays (modes->part->canvas);
}

static void
on_cancel (gpointer data)
{
  Modes *modes = data;
  restart (modes, modes->stroke.to);
}

static void
finish (Modes *modes)
{
  const Switch *on = modes->on;
  on->mode->finish (&modes->stroke, on->data);
  on_cancel (modes);
  if (on->mode->is_once)
    tmap_actions_set_on (modes->part->actions, on->action.name, FALSE);
}

static gboolean
on_press (const TmapPointer *pointer, gpointer data)
{
  Modes *modes = data;
  if (modes->on == NULL || pointer->button != GDK_BUTTON_PRIMARY || !pointer->spot.inside)
    return FALSE;
  restart (modes, tmap_table_part_get_cell (modes->part, &pointer->spot));
  modes->stroke.is_on = TRUE;
  tmap_canvas_trace_drag (modes->part->canvas);
  return TRUE;
}

static void
on_drag (const TmapPointer *pointer, gpointer data)
{
  Modes *modes = data;
  if (modes->stroke.is_on)
    extend (modes, &pointer->spot);
}

static void
on_release (const TmapPointer *pointer, gpointer data)
{
  Modes *modes = data;
  on_drag (pointer, modes);
  /* A click that slides off its cell is a change of mind. */
  if (modes->stroke.is_on && modes->on->mode->is_one_click && modes->stroke.area.width * modes->stroke.area.height > 1)
    on_cancel (modes);
  else if (modes->stroke.is_on)
    finish (modes);
}

static void
start_by_keys (Modes *modes)
{
  TmapSpot spot;
  if (!tmap_canvas_get_spot (modes->part->canvas, &spot) || !spot.inside)
    return;
  tmap_canvas_set_mark (modes->part->canvas, &spot.point);
  restart (modes, tmap_table_part_get_cell (modes->part, &spot));
  modes->stroke.is_on = modes->is_by_keys = TRUE;
  if (modes->on->mode->is_one_click)
    finish (modes);
  else
    tmap_window_notify (modes->part->window, "Go on with Shift and the arrows. Enter ends it.");
}

static gboolean
on_key (const GdkEventKey *event, gpointer data)
{
  Modes *modes = data;
  if (modes->on == NULL || (event->keyval != GDK_KEY_Escape && !tmap_table_is_enter (event)))
    return FALSE;
  if (event->keyval == GDK_KEY_Escape && modes->is_by_keys)
    on_cancel (modes);
  else if (event->keyval == GDK_KEY_Escape)
    tmap_actions_set_on (modes->part->actions, modes->on->action.name, FALSE);
  else if (modes->is_by_keys)
    finish (modes);
  else if (!modes->stroke.is_on)
    start_by_keys (modes);
  return TRUE;
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  Modes *modes = data;
  TmapSpot mark;
  if (modes->is_by_keys && tmap_canvas_get_mark (modes->part->canvas, &mark))
    extend (modes, &mark);
  if (modes->on == NULL || modes->stroke.is_on)
    return;
  gboolean was_pointing = modes->is_pointing;
  modes->is_pointing = spot != NULL && spot->inside
                       && (modes->on->mode->starts_on_piece || tmap_table_part_find_piece (modes->part, spot) == NULL);
  TmapCell cell = modes->is_pointing ? tmap_table_part_get_cell (modes->part, spot) : modes->stroke.to;
  if (modes->is_pointing != was_pointing || memcmp (&cell, &modes->stroke.to, sizeof cell) != 0)
    restart (modes, cell);
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Modes *modes = data;
  if (modes->on != NULL && (modes->stroke.is_on || (modes->is_pointing && modes->on->mode->is_one_click)))
    modes->on->mode->draw (&modes->stroke, cr, pen, modes->on->data);
}

static void
on_switch (gboolean is_on, gpointer data)
{
  const Switch *turned = data;
  Modes *modes = turned->modes;
  TmapTablePart *part = modes->part;
  if (is_on && modes->on != NULL)
    tmap_actions_set_on (part->actions, modes->on->action.name, FALSE);
  modes->on = is_on ? turned : NULL;
  modes->is_pointing = FALSE;
  part->mode = is_on ? turned->mode : NULL;
  on_cancel (modes);
  tmap_canvas_set_cursor (part->canvas, is_on ? "crosshair" : NULL);
  if (turned->mode->switched != NULL)
    turned->mode->switched (is_on, turned->data);
  if (!is_on)
    return;
  tmap_window_notify (part->window, turned->mode->hint);
  gtk_widget_grab_focus (tmap_canvas_get_widget (part->canvas));
}

static void
free_modes (gpointer data)
{
  Modes *modes = data;
  g_ptr_array_unref (modes->switches);
  g_array_unref (modes->stroke.cells);
  g_free (modes);
}

static const TmapTool tool = { .press = on_press,
                               .drag = on_drag,
                               .release = on_release,
                               .cancel = on_cancel,
                               .key = on_key,
                               .spot_changed = on_spot_changed,
                               .draw = draw };
static const TmapPart hooks = { .free = free_modes };

void
tmap_modes_attach (TmapTablePart *part)
{
  Modes *modes = g_new (Modes, 1);
  *modes = (Modes){ .part = part,
                    .switches = g_ptr_array_new_with_free_func (g_free),
                    .stroke.cells = g_array_new (FALSE, FALSE, sizeof (TmapCell)) };
  tmap_window_add_part (part->window, &hooks, modes);
  tmap_canvas_add_tool (part->canvas, &tool, modes);
}

void
tmap_modes_add (TmapTablePart *part, const TmapMode *mode, gpointer data)
{
  Switch *added = g_new (Switch, 1);
  *added = (Switch){ tmap_window_find_part (part->window, &hooks), mode, data, mode->action };
  added->action.toggle = on_switch;
  g_ptr_array_add (added->modes->switches, added);
  tmap_table_part_offer (part, &added->action, 1, mode->needs, added);
}

gboolean
tmap_modes_is_busy (const TmapTablePart *part)
{
  return ((const Modes *) tmap_window_find_part (part->window, &hooks))->stroke.is_on;
}
