/* Flashes the cells that people ping, and pings the one under the pointer. */
#include "render/box.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/table/tools.h"

#define FLASH_MS 2400
#define PULSE_MS 800
#define FRAME_MS 33
/* How far the ring spreads from the cell. */
#define REACH_PX 36
#define MOST_FLASHES 16

typedef struct
{
  TmapRect cells;
  gint64 start_ms;
} Flash;

typedef struct
{
  TmapTablePart *part;
  GArray *flashes; /* oldest first */
  guint timer;
  double pixel; /* as in the latest TmapPen */
} Pings;

static gint64
get_time_ms (void)
{
  return g_get_monotonic_time () / 1000;
}

static TmapBox
get_box (const Pings *pings, const Flash *flash)
{
  return tmap_overlay_get_box (&tmap_canvas_get_map (pings->part->canvas)->grid, flash->cells);
}

static gboolean
on_frame (gpointer data)
{
  Pings *pings = data;
  for (guint i = pings->flashes->len; i-- > 0;)
    {
      const Flash *flash = &g_array_index (pings->flashes, Flash, i);
      TmapBox box = get_box (pings, flash);
      tmap_canvas_redraw_overlay (pings->part->canvas,
                                  tmap_box_grow (box, MAX (box.width, box.height) + REACH_PX * pings->pixel));
      if (get_time_ms () - flash->start_ms > FLASH_MS)
        g_array_remove_index (pings->flashes, i);
    }
  if (pings->flashes->len == 0)
    pings->timer = 0;
  return pings->timer != 0;
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  Pings *pings = data;
  pings->pixel = pen->pixel;
  for (guint i = 0; i < pings->flashes->len; i++)
    {
      const Flash *flash = &g_array_index (pings->flashes, Flash, i);
      TmapBox box = get_box (pings, flash);
      double phase = (double) ((get_time_ms () - flash->start_ms) % PULSE_MS) / PULSE_MS;
      double radius = MAX (box.width, box.height) / 2 + phase * REACH_PX * pen->pixel;
      if (!tmap_box_meets (tmap_box_grow (box, radius), pen->box))
        continue;
      tmap_pen_trace_box (cr, pen, box);
      cairo_set_source_rgba (cr, 1, 0.85, 0, 0.6 * (1 - phase));
      cairo_fill_preserve (cr);
      tmap_pen_stroke (cr, pen, &(GdkRGBA){ 1, 0.85, 0, 1 });
      cairo_arc (cr, box.x + box.width / 2, box.y + box.height / 2, radius, 0, 2 * G_PI);
      tmap_pen_stroke (cr, pen, &(GdkRGBA){ 1, 0.85, 0, 1 - phase });
    }
}

static gboolean
on_update (const TmapWindowContent *content, gpointer data)
{
  Pings *pings = data;
  if (content->news == NULL || tmap_rect_is_empty (content->news->pinged)
      || tmap_canvas_get_map (pings->part->canvas) == NULL || pings->flashes->len == MOST_FLASHES)
    return FALSE;
  g_array_append_vals (pings->flashes, &(Flash){ content->news->pinged, get_time_ms () }, 1);
  if (pings->timer == 0)
    pings->timer = g_timeout_add (FRAME_MS, on_frame, pings);
  return FALSE;
}

static void
ping (gpointer data)
{
  Pings *pings = data;
  TmapSpot spot;
  if (!tmap_canvas_get_spot (pings->part->canvas, &spot) || !spot.inside)
    {
      tmap_window_notify (pings->part->window, "Point at a cell, or click one, and then ping it");
      return;
    }
  TmapCell cell = tmap_table_part_get_cell (pings->part, &spot);
  tmap_table_part_play (pings->part, (TmapPlay){ .kind = TMAP_PLAY_PING, .area = { cell.x, cell.y, 1, 1 } });
}

static void
free_pings (gpointer data)
{
  Pings *pings = data;
  g_clear_handle_id (&pings->timer, g_source_remove);
  g_array_unref (pings->flashes);
  g_free (pings);
}

static const TmapAction actions[] = {
  { .name = "ping", .label = "Ping the cell for everyone", .keys = "x", .in_menu = TRUE, .activate = ping },
};

static const TmapTool tool = { .draw = draw };
static const TmapPart hooks = { .update = on_update, .free = free_pings };

void
tmap_table_pings_attach (TmapTablePart *part)
{
  Pings *pings = g_new (Pings, 1);
  *pings = (Pings){ part, g_array_new (FALSE, FALSE, sizeof (Flash)), .pixel = 1 };
  tmap_window_add_part (part->window, &hooks, pings);
  tmap_canvas_add_tool (part->canvas, &tool, pings);
  tmap_table_part_offer (part, actions, G_N_ELEMENTS (actions), TMAP_NEEDS_GAME, pings);
}
