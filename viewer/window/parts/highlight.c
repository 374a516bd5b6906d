/* Outlines what the user points at: the cell, the object, and the area that the cell controls. And the mark. */
#include "viewer/window/canvas/pen.h"
#include "viewer/window/parts/parts.h"

#define SMALLEST_OUTLINED_CELL_PX 6
#define RING_PX 9

typedef struct
{
  TmapPoint from, to;
} Edge;

typedef struct
{
  TmapCanvas *canvas;
  TmapSpot spot, mark; /* .inside says whether each is shown */
  TmapBox object;      /* empty if there is none */
  GArray *edges;       /* of Edge, round the area */
} Highlight;

static const GdkRGBA white = { 1, 1, 1, 0.9 };
static const GdkRGBA amber = { 1, 0.76, 0.16, 1 };

static guint
hash_cell (gconstpointer key)
{
  const TmapCell *cell = key;
  return (guint) cell->x * 65599 + (guint) cell->y;
}

static gboolean
are_cells_equal (gconstpointer first, gconstpointer second)
{
  const TmapCell *a = first, *b = second;
  return a->x == b->x && a->y == b->y;
}

/* The cell across an edge is found by stepping over it, which works on any grid. */
static void
add_outer_edges (GArray *edges, const TmapGrid *grid, TmapCell cell, GHashTable *members)
{
  TmapPoint corners[TMAP_GRID_MAX_CORNERS], center = tmap_pen_get_cell_center (grid, cell);
  int n_corners = tmap_grid_get_outline (grid, cell, corners);
  for (int i = 0; i < n_corners; i++)
    {
      Edge edge = { corners[i], corners[(i + 1) % n_corners] };
      TmapPoint beyond = { edge.from.x + edge.to.x - center.x, edge.from.y + edge.to.y - center.y };
      TmapCell neighbour = tmap_grid_find_cell (grid, beyond);
      if (!g_hash_table_contains (members, &neighbour))
        g_array_append_val (edges, edge);
    }
}

static void
find_area (Highlight *highlight)
{
  const TmapMap *map = tmap_canvas_get_map (highlight->canvas);
  gboolean can_have = highlight->spot.inside && map->notes_class != NULL && map->notes_class->list_area != NULL;
  g_autoptr (GArray) cells = can_have ? map->notes_class->list_area (map->notes, highlight->spot.cell) : NULL;
  if (cells != NULL || highlight->edges->len > 0)
    tmap_canvas_redraw_overlays (highlight->canvas);
  g_array_set_size (highlight->edges, 0);
  if (cells == NULL)
    return;
  g_autoptr (GHashTable) members = g_hash_table_new (hash_cell, are_cells_equal);
  for (guint i = 0; i < cells->len; i++)
    g_hash_table_add (members, &g_array_index (cells, TmapCell, i));
  for (guint i = 0; i < cells->len; i++)
    add_outer_edges (highlight->edges, &map->grid, g_array_index (cells, TmapCell, i), members);
}

static void
redraw_cell (Highlight *highlight, TmapSpot spot)
{
  if (!spot.inside)
    return;
  TmapBox box = tmap_pen_get_cell_box (&tmap_canvas_get_map (highlight->canvas)->grid, spot.cell);
  double ring = RING_PX * gtk_widget_get_scale_factor (tmap_canvas_get_widget (highlight->canvas))
                / tmap_canvas_get_viewport (highlight->canvas)->scale;
  tmap_canvas_redraw_overlay (highlight->canvas,
                              (TmapBox){ box.x - ring, box.y - ring, box.width + 2 * ring, box.height + 2 * ring });
}

/* Returns whether that is another cell. */
static gboolean
move_outline (Highlight *highlight, TmapSpot *outline, TmapSpot spot)
{
  if (outline->inside == spot.inside && are_cells_equal (&outline->cell, &spot.cell))
    return FALSE;
  redraw_cell (highlight, *outline);
  redraw_cell (highlight, spot);
  *outline = spot;
  return TRUE;
}

static void
find_object (Highlight *highlight, const TmapSpot *spot)
{
  TmapScene *scene = tmap_canvas_get_scene (highlight->canvas);
  guint layer = 0;
  const TmapObject *object = spot != NULL ? tmap_scene_find_object (scene, spot->point, &layer) : NULL;
  TmapBox old = highlight->object;
  TmapBox box = highlight->object = object != NULL ? tmap_scene_get_object_box (scene, layer, object) : (TmapBox){ 0 };
  if (old.x != box.x || old.y != box.y || old.width != box.width || old.height != box.height)
    {
      tmap_canvas_redraw_overlay (highlight->canvas, old);
      tmap_canvas_redraw_overlay (highlight->canvas, box);
    }
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  Highlight *highlight = data;
  TmapSpot mark = { 0 };
  tmap_canvas_get_mark (highlight->canvas, &mark);
  move_outline (highlight, &highlight->mark, mark);
  if (move_outline (highlight, &highlight->spot, spot != NULL ? *spot : (TmapSpot){ 0 }))
    find_area (highlight);
  find_object (highlight, spot);
}

static void
on_map_changed (gpointer data)
{
  Highlight *highlight = data;
  highlight->spot.inside &=
      tmap_rect_contains (tmap_canvas_get_map (highlight->canvas)->grid.cells, highlight->spot.cell);
  find_area (highlight);
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Highlight *highlight = data;
  const TmapGrid *grid = &tmap_canvas_get_map (highlight->canvas)->grid;
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_SQUARE);
  for (guint i = 0; i < highlight->edges->len; i++)
    {
      Edge edge = g_array_index (highlight->edges, Edge, i);
      cairo_move_to (cr, edge.from.x, edge.from.y);
      cairo_line_to (cr, edge.to.x, edge.to.y);
    }
  tmap_pen_stroke (cr, pen, &amber);
  if (highlight->object.width > 0 || highlight->object.height > 0)
    tmap_pen_trace_box (cr, pen, highlight->object);
  tmap_pen_stroke (cr, pen, &amber);

  gboolean is_large = pen->cell_px >= SMALLEST_OUTLINED_CELL_PX;
  if (highlight->spot.inside && is_large && tmap_rect_contains (pen->cells, highlight->spot.cell))
    tmap_pen_trace_cell (cr, grid, highlight->spot.cell);
  tmap_pen_stroke (cr, pen, &white);

  /* The mark must be found at any zoom, so a cell too small to see gets a ring. */
  TmapPoint center = tmap_pen_get_cell_center (grid, highlight->mark.cell);
  if (highlight->mark.inside && is_large && tmap_rect_contains (pen->cells, highlight->mark.cell))
    tmap_pen_trace_cell (cr, grid, highlight->mark.cell);
  else if (highlight->mark.inside && !is_large)
    cairo_arc (cr, center.x, center.y, RING_PX * pen->pixel, 0, 2 * G_PI);
  tmap_pen_stroke (cr, pen, &pen->accent);
}

static void
highlight_free (gpointer data)
{
  Highlight *highlight = data;
  g_array_unref (highlight->edges);
  g_free (highlight);
}

static const TmapTool tool = { .spot_changed = on_spot_changed, .map_changed = on_map_changed, .draw = draw };
static const TmapPart part = { .free = highlight_free };

void
tmap_highlight_attach (TmapWindow *window)
{
  Highlight *highlight = g_new (Highlight, 1);
  *highlight =
      (Highlight){ .canvas = tmap_window_get_canvas (window), .edges = g_array_new (FALSE, FALSE, sizeof (Edge)) };
  tmap_window_add_part (window, &part, highlight);
  tmap_canvas_add_tool (highlight->canvas, &tool, highlight);
}
