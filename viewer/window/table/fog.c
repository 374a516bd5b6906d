/* The owner's tools that reveal and hide. */
#include "map/sight.h"
#include "table/area.h"
#include "table/rules/rules.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/table/modes.h"
#include "viewer/window/table/tools.h"

typedef struct
{
  TmapTablePart *part;
  gboolean is_brush;
  gboolean is_following; /* the switch for sight is being made to show the table */
  guint8 *room;          /* the mask of the room that was last pointed at, or NULL */
  gsize n_room_cells;
} Fog;

static gboolean
is_revealing (const Fog *fog)
{
  return tmap_actions_is_on (fog->part->actions, "reveal");
}

static void
fill_cells (cairo_t *cr, gboolean reveals)
{
  cairo_set_source_rgba (cr, reveals, reveals, reveals, 0.35);
  cairo_fill (cr);
}

static void
trace_cell (const Fog *fog, cairo_t *cr, TmapCell cell)
{
  const TmapGrid *grid = tmap_table_part_get_grid (fog->part);
  tmap_pen_trace_cell (cr, grid, (TmapCell){ grid->cells.x + cell.x, grid->cells.y + cell.y });
}

static void
draw_stroke (const TmapModeStroke *stroke, cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Fog *fog = data;
  TmapBox box = tmap_overlay_get_box (tmap_table_part_get_grid (fog->part), stroke->area);
  for (guint i = 0; fog->is_brush && i < stroke->cells->len; i++)
    trace_cell (fog, cr, g_array_index (stroke->cells, TmapCell, i));
  if (!fog->is_brush)
    tmap_pen_trace_box (cr, pen, box);
  fill_cells (cr, is_revealing (fog));
  if (fog->is_brush)
    return;
  tmap_pen_trace_box (cr, pen, box);
  tmap_pen_stroke (cr, pen, &pen->accent);
  g_autofree char *area = tmap_area_dup_name (stroke->area);
  g_autofree char *text = g_strdup_printf ("%s %s", is_revealing (fog) ? "Reveal" : "Hide", area);
  tmap_table_draw_bubble (fog->part, cr, pen, box, text);
}

static void
finish_stroke (const TmapModeStroke *stroke, gpointer data)
{
  Fog *fog = data;
  TmapRect area = stroke->area;
  for (guint i = 0; fog->is_brush && i < stroke->cells->len; i++)
    area = tmap_rect_union (area, tmap_rect_from_cell (g_array_index (stroke->cells, TmapCell, i)));
  g_autofree guint8 *mask = fog->is_brush ? g_malloc0 ((gsize) area.width * area.height) : NULL;
  for (guint i = 0; fog->is_brush && i < stroke->cells->len; i++)
    {
      TmapCell cell = g_array_index (stroke->cells, TmapCell, i);
      mask[(cell.y - area.y) * area.width + cell.x - area.x] = 1;
    }
  tmap_table_part_play (
      fog->part, (TmapPlay){ is_revealing (fog) ? TMAP_PLAY_REVEAL : TMAP_PLAY_HIDE, .area = area, .mask = mask });
}

/* A reveal cannot be taken back, so the room lights up before the click. */
static void
draw_room (const TmapModeStroke *stroke, cairo_t *cr, const TmapPen *pen, gpointer data)
{
  Fog *fog = data;
  const TmapSite *site = tmap_table_part_get_site (fog->part);
  if (site == NULL || tmap_role_ends_room (tmap_site_get_role (site, stroke->from)))
    return;
  if (fog->room == NULL || fog->n_room_cells != tmap_site_count_cells (site)
      || !fog->room[tmap_site_get_index (site, stroke->from)])
    {
      g_free (fog->room);
      fog->room = g_malloc0 (fog->n_room_cells = tmap_site_count_cells (site));
      tmap_sight_add_room (site, stroke->from, fog->room);
    }
  for (int y = 0; y < pen->cells.height; y++)
    for (int x = 0; x < pen->cells.width; x++)
      {
        TmapCell cell = { pen->cells.x - site->grid.cells.x + x, pen->cells.y - site->grid.cells.y + y };
        if (fog->room[tmap_site_get_index (site, cell)])
          trace_cell (fog, cr, cell);
      }
  fill_cells (cr, TRUE);
}

static void
finish_room (const TmapModeStroke *stroke, gpointer data)
{
  tmap_table_part_play (((Fog *) data)->part, (TmapPlay){ TMAP_PLAY_REVEAL_ROOM, .area = stroke->area });
}

static void
set_brush (gboolean on, gpointer data)
{
  ((Fog *) data)->is_brush = on;
}

static void
set_sight (gboolean on, gpointer data)
{
  Fog *fog = data;
  if (!fog->is_following && tmap_table_part_has (fog->part, TMAP_NEEDS_FOG))
    tmap_table_part_play (fog->part, (TmapPlay){ TMAP_PLAY_SIGHT, .number = on });
}

static void
on_table_event (TmapTableEvent event, gpointer data)
{
  Fog *fog = data;
  if (event == TMAP_TABLE_SELECTED)
    return;
  g_clear_pointer (&fog->room, g_free);
  fog->is_following = TRUE;
  tmap_actions_set_on (fog->part->actions, "sight",
                       fog->part->table != NULL && tmap_rules_has_sight (fog->part->table));
  fog->is_following = FALSE;
}

static void
free_fog (gpointer data)
{
  g_free (((Fog *) data)->room);
  g_free (data);
}

static const TmapMode modes[] = {
  { .action = { .name = "reveal", .label = "R_eveal", .keys = "e" },
    .needs = TMAP_NEEDS_FOG,
    .draw = draw_stroke,
    .finish = finish_stroke },
  { .action = { .name = "hide", .label = "_Hide", .keys = "h" },
    .needs = TMAP_NEEDS_FOG,
    .draw = draw_stroke,
    .finish = finish_stroke },
  { .action = { .name = "reveal-room", .label = "Reveal a room", .keys = "o" },
    .needs = TMAP_NEEDS_FOG,
    .is_one_click = TRUE,
    .is_once = TRUE,
    .draw = draw_room,
    .finish = finish_room },
};

static const TmapAction actions[] = {
  { .name = "fog-brush", .label = "With a br_ush", .keys = "u", .toggle = set_brush },
  { .name = "sight", .label = "Follow their sight", .keys = "y", .toggle = set_sight },
};

static const TmapPart hooks = { .free = free_fog };

void
tmap_table_fog_attach (TmapTablePart *part)
{
  Fog *fog = g_new0 (Fog, 1);
  fog->part = part;
  tmap_window_add_part (part->window, &hooks, fog);
  tmap_table_part_watch (part, on_table_event, fog);
  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    tmap_modes_add (part, &modes[i], fog);
  tmap_table_part_offer (part, actions, G_N_ELEMENTS (actions), TMAP_NEEDS_FOG, fog);
}
