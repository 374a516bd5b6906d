/* The owner's tools that reveal and hide. A stroke is sent when it ends, so Escape takes it back unseen. */
#include "viewer/window/canvas/pen.h"
#include "viewer/window/table/table.h"

typedef struct
{
  TmapTablePart *part;
  gboolean is_on, is_brush;
  TmapPlayKind kind;

  /* The stroke. */
  gboolean is_by_keys;
  GArray *cells; /* of TmapCell: those brushed; or the rectangle's first corner and its last */
} Fog;

static TmapCell *
get_cell (const Fog *fog, guint index)
{
  return &g_array_index (fog->cells, TmapCell, index);
}

static TmapRect
get_area (const Fog *fog)
{
  TmapRect area = { 0 };
  for (guint i = 0; i < fog->cells->len; i++)
    area = tmap_rect_union (area, (TmapRect){ get_cell (fog, i)->x, get_cell (fog, i)->y, 1, 1 });
  return area;
}

static void
extend (Fog *fog, const TmapSpot *spot)
{
  TmapCell to = tmap_table_part_get_cell (fog->part, spot);
  TmapCell from = fog->cells->len > 0 ? *get_cell (fog, fog->cells->len - 1) : to;
  int n_steps = MAX (ABS (to.x - from.x), ABS (to.y - from.y));
  if (fog->cells->len > 0 && n_steps == 0)
    return;
  if (!fog->is_brush)
    g_array_set_size (fog->cells, MIN (fog->cells->len, 1));
  for (int i = 1; fog->is_brush && i < n_steps; i++)
    g_array_append_vals (
        fog->cells, &(TmapCell){ from.x + (to.x - from.x) * i / n_steps, from.y + (to.y - from.y) * i / n_steps }, 1);
  g_array_append_val (fog->cells, to);
  tmap_canvas_redraw_overlays (fog->part->canvas);
}

static void
on_cancel (gpointer data)
{
  Fog *fog = data;
  fog->is_by_keys = FALSE;
  g_array_set_size (fog->cells, 0);
  tmap_canvas_redraw_overlays (fog->part->canvas);
}

static void
finish (Fog *fog)
{
  TmapRect area = get_area (fog);
  gsize n_cells = (gsize) area.width * area.height;
  guint8 *bytes = g_malloc0 (n_cells);
  g_autoptr (GBytes) mask = g_bytes_new_take (bytes, n_cells);
  for (guint i = 0; i < fog->cells->len; i++)
    bytes[(get_cell (fog, i)->y - area.y) * area.width + get_cell (fog, i)->x - area.x] = 1;
  tmap_table_part_play (
      fog->part,
      (TmapPlay){ .kind = fog->kind, .area = area, .mask = fog->is_brush ? g_bytes_get_data (mask, NULL) : NULL });
  on_cancel (fog);
}

static gboolean
on_press (const TmapPointer *pointer, gpointer data)
{
  Fog *fog = data;
  if (!fog->is_on || pointer->button != GDK_BUTTON_PRIMARY || !pointer->spot.inside)
    return FALSE;
  on_cancel (fog);
  extend (fog, &pointer->spot);
  if (fog->is_brush)
    tmap_canvas_trace_drag (fog->part->canvas);
  return TRUE;
}

static void
on_drag (const TmapPointer *pointer, gpointer data)
{
  Fog *fog = data;
  if (fog->cells->len > 0)
    extend (fog, &pointer->spot);
}

static void
on_release (const TmapPointer *pointer, gpointer data)
{
  Fog *fog = data;
  on_drag (pointer, fog);
  if (fog->cells->len > 0)
    finish (fog);
}

static const char *
get_action_name (TmapPlayKind kind)
{
  return kind == TMAP_PLAY_REVEAL ? "reveal" : "hide";
}

static gboolean
on_key (const GdkEventKey *event, gpointer data)
{
  Fog *fog = data;
  TmapSpot spot;
  if (!fog->is_on || (event->keyval != GDK_KEY_Escape && !tmap_table_is_enter (event)))
    return FALSE;
  if (event->keyval == GDK_KEY_Escape && fog->is_by_keys)
    on_cancel (fog);
  else if (event->keyval == GDK_KEY_Escape)
    tmap_actions_set_on (fog->part->actions, get_action_name (fog->kind), FALSE);
  else if (fog->is_by_keys)
    finish (fog);
  else if (tmap_canvas_get_spot (fog->part->canvas, &spot) && spot.inside)
    {
      tmap_canvas_set_mark (fog->part->canvas, &spot.point);
      fog->is_by_keys = TRUE;
      extend (fog, &spot);
      tmap_window_notify (fog->part->window, "Go on with Shift and the arrows. Enter sends it.");
    }
  return TRUE;
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  Fog *fog = data;
  TmapSpot mark;
  if (fog->is_by_keys && tmap_canvas_get_mark (fog->part->canvas, &mark))
    extend (fog, &mark);
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Fog *fog = data;
  if (fog->cells->len == 0)
    return;
  const TmapGrid *grid = &tmap_canvas_get_map (fog->part->canvas)->grid;
  TmapBox box = tmap_overlay_get_box (grid, get_area (fog));
  for (guint i = 0; fog->is_brush && i < fog->cells->len; i++)
    tmap_pen_trace_box (cr, pen, tmap_pen_get_cell_box (grid, *get_cell (fog, i)));
  if (!fog->is_brush)
    tmap_pen_trace_box (cr, pen, box);
  double shade = fog->kind == TMAP_PLAY_REVEAL ? 1 : 0;
  cairo_set_source_rgba (cr, shade, shade, shade, 0.35);
  cairo_fill (cr);
  if (fog->is_brush)
    return;
  tmap_pen_trace_box (cr, pen, box);
  tmap_pen_stroke (cr, pen, &pen->accent);
  g_autofree char *area = tmap_area_dup_name (get_area (fog));
  g_autofree char *text = g_strdup_printf ("%s %s", fog->kind == TMAP_PLAY_REVEAL ? "Reveal" : "Hide", area);
  tmap_table_draw_bubble (fog->part, cr, pen, box, text);
}

static void
set_tool (Fog *fog, TmapPlayKind kind, gboolean on)
{
  if (on && fog->is_on)
    tmap_actions_set_on (fog->part->actions, get_action_name (fog->kind), FALSE);
  fog->is_on = on;
  fog->kind = kind;
  on_cancel (fog);
  tmap_canvas_set_cursor (fog->part->canvas, on ? "crosshair" : NULL);
}

static void
set_revealing (gboolean on, gpointer data)
{
  set_tool (data, TMAP_PLAY_REVEAL, on);
}

static void
set_hiding (gboolean on, gpointer data)
{
  set_tool (data, TMAP_PLAY_HIDE, on);
}

static void
set_brush (gboolean on, gpointer data)
{
  Fog *fog = data;
  fog->is_brush = on;
  on_cancel (fog);
}

static void
free_fog (gpointer data)
{
  g_array_unref (((Fog *) data)->cells);
  g_free (data);
}

static const TmapAction actions[] = {
  { .name = "reveal", .label = "R_eveal", .keys = "e", .in_menu = TRUE, .toggle = set_revealing },
  { .name = "hide", .label = "_Hide", .keys = "h", .in_menu = TRUE, .toggle = set_hiding },
  { .name = "fog-brush", .label = "With a br_ush", .keys = "u", .in_menu = TRUE, .toggle = set_brush },
};

static const TmapTool tool = { .press = on_press,
                               .drag = on_drag,
                               .release = on_release,
                               .cancel = on_cancel,
                               .key = on_key,
                               .spot_changed = on_spot_changed,
                               .draw = draw };
static const TmapPart hooks = { .free = free_fog };

void
tmap_table_fog_attach (TmapTablePart *part)
{
  Fog *fog = g_new (Fog, 1);
  *fog = (Fog){ .part = part, .cells = g_array_new (FALSE, FALSE, sizeof (TmapCell)) };
  tmap_window_add_part (part->window, &hooks, fog);
  tmap_canvas_add_tool (part->canvas, &tool, fog);
  tmap_actions_add (part->actions, "Table", actions, G_N_ELEMENTS (actions), fog);
}
