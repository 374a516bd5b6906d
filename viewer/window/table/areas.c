/* The ruler, and the modes that lay an area on the map. */
#include "render/box.h"
#include "render/pixels.h"
#include "table/describe.h"
#include "table/values.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/table/modes.h"
#include "viewer/window/table/tools.h"

#define FILL_OPACITY 0.3

static const char *const colors[] = { "orange", "red", "yellow", "green", "cyan", "blue", "purple", "white", "black" };

typedef struct Areas Areas;

typedef struct
{
  Areas *areas;
  TmapShapeKind kind;
} Kind;

struct Areas
{
  TmapTablePart *part;
  Kind kinds[TMAP_SHAPE_SQUARE + 1];
  const char *color;
};

static TmapBox
get_box (const TmapTablePart *part, TmapCell cell)
{
  return tmap_overlay_get_box (tmap_table_part_get_grid (part), tmap_rect_from_cell (cell));
}

static void
go_to_ground (const TmapTablePart *part, cairo_t *cr, TmapPoint ground)
{
  TmapPoint point = tmap_geometry_to_picture (tmap_table_part_get_grid (part), ground);
  cairo_line_to (cr, point.x, point.y);
}

/* The ruler */

static char *
dup_distance (const TmapTablePart *part, const TmapModeStroke *stroke)
{
  return tmap_distance_describe (tmap_geometry_measure (
      tmap_table_part_get_grid (part), tmap_rect_from_cell (stroke->from), tmap_rect_from_cell (stroke->to)));
}

static void
draw_ruler (const TmapModeStroke *stroke, cairo_t *cr, const TmapPen *pen, gpointer part)
{
  const TmapGrid *grid = tmap_table_part_get_grid (part);
  const TmapCell ends[] = { stroke->from, stroke->to };
  for (int i = 0; i < 2; i++)
    go_to_ground (part, cr, tmap_geometry_get_center (grid, ends[i]));
  for (int i = 0; i < 2; i++)
    tmap_pen_trace_cell (cr, grid, (TmapCell){ grid->cells.x + ends[i].x, grid->cells.y + ends[i].y });
  tmap_pen_stroke (cr, pen, &tmap_table_white);
  g_autofree char *text = dup_distance (part, stroke);
  tmap_table_draw_bubble (part, cr, pen, get_box (part, stroke->to), text);
}

static void
finish_ruler (const TmapModeStroke *stroke, gpointer data)
{
  TmapTablePart *part = data;
  g_autofree char *text = dup_distance (part, stroke);
  tmap_window_notify (part->window, text);
}

/* Areas */

/* Its size is 0 while the stroke has not left its first cell. */
static TmapShape
make_shape (const Kind *kind, const TmapModeStroke *stroke)
{
  const TmapGrid *grid = tmap_table_part_get_grid (kind->areas->part);
  TmapPoint from = tmap_geometry_get_center (grid, stroke->from), to = tmap_geometry_get_center (grid, stroke->to);
  TmapShape shape = { kind->kind, tmap_snap (hypot (to.x - from.x, to.y - from.y)), stroke->from, stroke->to };
  if (kind->kind == TMAP_SHAPE_SQUARE)
    {
      int side = MAX (stroke->area.width, stroke->area.height);
      shape.size = side;
      shape.from = (TmapCell){ MAX (stroke->from.x - (stroke->to.x < stroke->from.x ? side - 1 : 0), 0),
                               MAX (stroke->from.y - (stroke->to.y < stroke->from.y ? side - 1 : 0), 0) };
    }
  shape.size = MIN (shape.size, TMAP_MAX_AREA_CELLS);
  return shape;
}

static gboolean
covers (const TmapTablePart *part, const TmapShape *shape, const TmapPiece *piece)
{
  return !tmap_piece_has_condition (piece, TMAP_CONDITION_DEAD)
         && tmap_shape_covers (shape, tmap_table_part_get_grid (part), tmap_piece_get_cells (piece));
}

static void
draw_area (const TmapModeStroke *stroke, cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Kind *kind = data;
  const TmapTablePart *part = kind->areas->part;
  TmapShape shape = make_shape (kind, stroke);
  if (shape.size == 0)
    return;
  TmapPoint corners[TMAP_SHAPE_MAX_CORNERS];
  for (int i = 0, n_corners = tmap_shape_get_outline (&shape, tmap_table_part_get_grid (part), corners); i < n_corners;
       i++)
    go_to_ground (part, cr, corners[i]);
  cairo_close_path (cr);
  TmapToken paint = { 0 };
  tmap_token_set_color (&paint, kind->areas->color, NULL);
  tmap_color_set_source (tmap_color_fade (tmap_token_get_color (&paint), FILL_OPACITY), cr);
  cairo_fill_preserve (cr);
  int n_covered = 0;
  for (guint i = 0; i < part->overlay->pieces->len; i++)
    if (covers (part, &shape, tmap_overlay_get_piece (part->overlay, i)) && ++n_covered)
      tmap_pen_trace_box (cr, pen, tmap_overlay_place_piece (part->overlay, tmap_table_part_get_grid (part), i).box);
  tmap_pen_stroke (cr, pen, &tmap_table_white);
  g_autofree char *size = tmap_distance_describe ((int) shape.size);
  g_autofree char *text = g_strdup_printf ("A %s of %s, on %d token%s", tmap_shape_get_noun (shape.kind), size,
                                           n_covered, n_covered == 1 ? "" : "s");
  tmap_table_draw_bubble (part, cr, pen, get_box (part, stroke->to), text);
}

/* Those who are caught in it are selected, ready for their damage. */
static void
finish_area (const TmapModeStroke *stroke, gpointer data)
{
  const Kind *kind = data;
  TmapTablePart *part = kind->areas->part;
  TmapShape shape = make_shape (kind, stroke);
  if (shape.size == 0)
    {
      tmap_window_notify (part->window, "Hold the button and drag, to give the area its size");
      return;
    }
  for (guint i = 0; i < part->overlay->pieces->len; i++)
    tmap_table_part_select (part, tmap_overlay_get_piece (part->overlay, i),
                            covers (part, &shape, tmap_overlay_get_piece (part->overlay, i)));
  tmap_table_part_play (part, (TmapPlay){ TMAP_PLAY_AREA, .color = kind->areas->color, .shape = shape });
}

static void
clear_areas (gpointer part)
{
  tmap_table_part_play (part, (TmapPlay){ TMAP_PLAY_AREA_OFF });
}

static const TmapMode ruler = { .action = { .name = "ruler", .label = "Ruler", .keys = "m" },
                                .is_once = TRUE,
                                .starts_on_piece = TRUE,
                                .hint = "Drag from one cell to another. Nobody else sees it.",
                                .draw = draw_ruler,
                                .finish = finish_ruler };

#define AREA_MODE(NAME, LABEL, KEYS, HINT)                                                                             \
  {                                                                                                                    \
    .action = { .name = (NAME), .label = (LABEL), .keys = (KEYS) }, .is_once = TRUE, .starts_on_piece = TRUE,          \
    .hint = (HINT), .draw = draw_area, .finish = finish_area                                                           \
  }

static const TmapMode area_modes[] = {
  [TMAP_SHAPE_CIRCLE] = AREA_MODE ("area-circle", "Circle", "c", "Drag from its middle to its edge"),
  [TMAP_SHAPE_CONE] = AREA_MODE ("area-cone", "Cone", "d", "Drag from the caster to its far end"),
  [TMAP_SHAPE_LINE] = AREA_MODE ("area-line", "Line", "j", "Drag from the caster to its far end"),
  [TMAP_SHAPE_SQUARE] = AREA_MODE ("area-square", "Square", "q", "Drag from corner to corner"),
};

static const TmapAction actions[] = {
  { .name = "clear-areas", .label = "Clear the areas", .keys = "z", .activate = clear_areas },
};

static const TmapPart hooks = { .free = g_free };

static void
on_color_chosen (GtkComboBox *box, Areas *areas)
{
  areas->color = colors[MAX (gtk_combo_box_get_active (box), 0)];
}

GtkWidget *
tmap_table_area_colors_new (TmapTablePart *part)
{
  GtkWidget *box = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "tooltip-text", "The colour of the next area",
                                 "focus-on-click", FALSE, "visible", TRUE, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (box), colors[i]);
  gtk_combo_box_set_active (GTK_COMBO_BOX (box), 0);
  g_signal_connect (box, "changed", G_CALLBACK (on_color_chosen), tmap_window_find_part (part->window, &hooks));
  return box;
}

void
tmap_table_areas_attach (TmapTablePart *part)
{
  Areas *areas = g_new (Areas, 1);
  *areas = (Areas){ .part = part, .color = colors[0] };
  tmap_window_add_part (part->window, &hooks, areas);
  tmap_modes_add (part, &ruler, part);
  for (TmapShapeKind kind = TMAP_SHAPE_CIRCLE; kind <= TMAP_SHAPE_SQUARE; kind++)
    {
      areas->kinds[kind] = (Kind){ areas, kind };
      tmap_modes_add (part, &area_modes[kind], &areas->kinds[kind]);
    }
  tmap_table_part_offer (part, actions, G_N_ELEMENTS (actions), TMAP_NEEDS_NOTHING, part);
}
