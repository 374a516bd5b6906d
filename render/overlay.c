#include "render/overlay.h"

#include "render/fog.h"
#include "render/ink.h"
#include "render/label.h"
#include "render/piece.h"

#define SHAPE_AMOUNT 84
#define ARROW_AMOUNT 220
#define OPEN_DOOR_COLOR 0xff58e07c
#define OPEN_DOOR_CELLS 0.3
/* What a pixel of a piece counts for: see tmap_target_spend(). */
#define PIECE_WORK 4
/* More than this many in a cell hide one another. */
#define MOST_SEEN_SHARING 4

static const TmapGrid *
get_grid (const TmapTarget *target)
{
  return &target->stage->map->grid;
}

static TmapBox
place_cell (const TmapTarget *target, TmapCell cell)
{
  return tmap_target_place (target, tmap_overlay_get_disc (get_grid (target), (TmapRect){ cell.x, cell.y, 1, 1 }));
}

/* FALSE if nothing of @box is to be drawn. */
static gboolean
spend_on (const TmapTarget *target, TmapBox box, int work)
{
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (target->pixels));
  return !tmap_rect_is_empty (part) && tmap_target_spend (target, (gint64) part.width * part.height * work);
}

static int
get_line_px (const TmapTarget *target)
{
  return (int) CLAMP (place_cell (target, (TmapCell){ 0, 0 }).width / 20, 1, 16);
}

/* @corners are in the scaled picture. */
static void
fill (const TmapTarget *target, const TmapPoint *corners, int n_corners, TmapColor color, guint amount, int rim_px)
{
  TmapPoint shift = { -target->corner.x, -target->corner.y };
  if (spend_on (target, tmap_box_move (tmap_box_around (corners, n_corners), shift), 1))
    tmap_ink_polygon (target->pixels, corners, n_corners, shift, color, amount, rim_px);
}

static void
draw_shapes (const TmapTarget *target, const GArray *shapes)
{
  /* Three points tell where all the others go. */
  TmapPoint origin = tmap_geometry_to_picture (get_grid (target), (TmapPoint){ 0, 0 });
  TmapPoint east = tmap_geometry_to_picture (get_grid (target), (TmapPoint){ 1, 0 });
  TmapPoint south = tmap_geometry_to_picture (get_grid (target), (TmapPoint){ 0, 1 });
  cairo_matrix_t matrix = { east.x - origin.x,  east.y - origin.y, south.x - origin.x,
                            south.y - origin.y, origin.x,          origin.y };
  for (guint i = 0; i < shapes->len; i++)
    {
      const TmapShape *shape = &g_array_index (shapes, TmapShape, i);
      TmapPoint corners[TMAP_SHAPE_MAX_CORNERS];
      int n_corners = tmap_shape_get_outline (shape, get_grid (target), corners);
      for (int j = 0; j < n_corners; j++)
        {
          cairo_matrix_transform_point (&matrix, &corners[j].x, &corners[j].y);
          corners[j] = (TmapPoint){ corners[j].x * target->scale, corners[j].y * target->scale };
        }
      fill (target, corners, n_corners, shape->color, SHAPE_AMOUNT, get_line_px (target));
    }
}

/* A picture shows its doors shut for good, so an open one is marked. */
static void
draw_open_doors (const TmapTarget *target, const TmapOverlay *overlay)
{
  const GArray *walls = target->stage->map->walls;
  TmapPoint origin = tmap_grid_get_origin (get_grid (target)), pitch = tmap_grid_get_pitch (get_grid (target));
  for (guint i = 0; walls != NULL && overlay->open_doors->len > 0 && i < walls->len; i++)
    {
      const TmapWall *door = &g_array_index (walls, TmapWall, i);
      if (door->kind != TMAP_WALL_DOOR || !tmap_target_spend (target, overlay->open_doors->len)
          || !tmap_overlay_is_open (overlay, get_grid (target), door))
        continue;
      TmapPoint a = door->from, b = door->to;
      double share = OPEN_DOOR_CELLS / 2 / hypot (b.x - a.x, b.y - a.y);
      TmapPoint side = { (a.y - b.y) * share, (b.x - a.x) * share };
      TmapPoint corners[] = { { a.x - side.x, a.y - side.y },
                              { b.x - side.x, b.y - side.y },
                              { b.x + side.x, b.y + side.y },
                              { a.x + side.x, a.y + side.y } };
      for (gsize j = 0; j < G_N_ELEMENTS (corners); j++)
        corners[j] = (TmapPoint){ (origin.x + corners[j].x * pitch.x) * target->scale,
                                  (origin.y + corners[j].y * pitch.y) * target->scale };
      fill (target, corners, G_N_ELEMENTS (corners), OPEN_DOOR_COLOR, ARROW_AMOUNT, get_line_px (target));
    }
}

/* From the middle of where it was to its edge. */
static void
draw_arrow (const TmapTarget *target, const TmapPiece *piece)
{
  TmapRect before = { piece->from.x, piece->from.y, piece->side, piece->side };
  TmapBox from = tmap_box_scale (tmap_overlay_get_disc (get_grid (target), before), target->scale);
  TmapBox to = tmap_box_scale (tmap_overlay_get_disc (get_grid (target), tmap_piece_get_cells (piece)), target->scale);
  double distance = hypot (to.x - from.x, to.y - from.y), cell_px = to.width / piece->side;
  double length = distance - to.width / 2, head = MIN (cell_px * 0.45, length);
  TmapPoint start = { from.x + from.width / 2, from.y + from.width / 2 };
  TmapPoint ahead = { (to.x - from.x) / distance, (to.y - from.y) / distance };
  for (int is_edge = 1; length > 0 && is_edge >= 0; is_edge--)
    {
      double edge = is_edge * cell_px / 16, half = cell_px / 16 + edge, wing = head * 0.55 + 2 * edge;
      TmapPoint corners[] = { { -edge, -half },
                              { length - head, -half },
                              { length - head, half },
                              { -edge, half },
                              { length - head - edge, -wing },
                              { length + 2 * edge, 0 },
                              { length - head - edge, wing } };
      for (gsize i = 0; i < G_N_ELEMENTS (corners); i++)
        corners[i] = (TmapPoint){ start.x + corners[i].x * ahead.x - corners[i].y * ahead.y,
                                  start.y + corners[i].x * ahead.y + corners[i].y * ahead.x };
      fill (target, corners, 4, is_edge ? TMAP_INK_DARK : TMAP_INK_LIGHT, ARROW_AMOUNT, 0);
      fill (target, corners + 4, 3, is_edge ? TMAP_INK_DARK : TMAP_INK_LIGHT, ARROW_AMOUNT, 0);
    }
}

static void
draw_notes (const TmapTarget *target, const TmapOverlay *overlay)
{
  for (guint i = 0; i < overlay->secrets->len; i++)
    {
      TmapBox box = place_cell (target, g_array_index (overlay->secrets, TmapCell, i));
      if (spend_on (target, box, 1))
        tmap_ink_mark_hidden (target->pixels, box, get_line_px (target));
    }
  TmapBox picture = tmap_target_place (target, tmap_grid_get_picture (get_grid (target)));
  for (guint i = 0; i < overlay->labels->len; i++)
    {
      const TmapLabel *label = &g_array_index (overlay->labels, TmapLabel, i);
      if (tmap_rect_contains ((TmapRect){ 0, 0, get_grid (target)->cells.width, get_grid (target)->cells.height },
                              label->cell)
          && !tmap_target_spend (target,
                                 tmap_label_draw (target->pixels, place_cell (target, label->cell), picture, label)))
        return;
    }
}

/* A piece that is in sight. Its placing's box is in the target's pixels. */
typedef struct
{
  const TmapPiece *piece;
  TmapPlacing placing;
  TmapBox cells;
} Seen;

static GArray *
list_seen (const TmapTarget *target, const TmapOverlay *overlay)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (Seen));
  const TmapGrid *grid = get_grid (target);
  for (guint i = 0, n_dead = 0; i < overlay->pieces->len; i++)
    {
      Seen seen = { .piece = tmap_overlay_get_piece (overlay, i) };
      if (seen.piece->cell.x >= grid->cells.width || seen.piece->cell.y >= grid->cells.height)
        continue;
      seen.cells = tmap_target_place (target, tmap_overlay_get_disc (grid, tmap_piece_get_cells (seen.piece)));
      if (!spend_on (target, tmap_box_grow (seen.cells, seen.cells.width / seen.piece->side / 2 + 1), PIECE_WORK))
        continue;
      seen.placing = tmap_overlay_place_piece (overlay, grid, i);
      TmapBox *box = &seen.placing.box;
      *box = tmap_target_place (target, *box);
      box->width = box->height = MAX (MIN (box->width, box->height), 1);
      g_array_insert_val (list, tmap_piece_has_condition (seen.piece, TMAP_CONDITION_DEAD) ? n_dead++ : list->len,
                          seen);
    }
  return list;
}

static void
draw_pieces (const TmapTarget *target, const TmapOverlay *overlay)
{
  g_autoptr (GArray) list = list_seen (target, overlay);
  const Seen *seen = (const Seen *) (gconstpointer) list->data;
  for (guint i = 0; i < list->len; i++)
    if (seen[i].piece->is_up)
      tmap_piece_draw_turn (target->pixels, seen[i].placing.box, seen[i].piece);
  for (guint i = 0; i < list->len; i++)
    tmap_piece_draw (target->pixels, seen[i].placing.box, seen[i].piece);
  for (guint i = 0; i < list->len; i++)
    {
      TmapPlacing placing = seen[i].placing;
      if (placing.rank >= placing.n_sharing - MOST_SEEN_SHARING)
        tmap_piece_draw_marks (target->pixels, placing.box, seen[i].piece);
      if (placing.n_sharing > MOST_SEEN_SHARING && placing.rank == placing.n_sharing - 1)
        tmap_piece_draw_count (target->pixels, seen[i].cells, placing.n_sharing);
    }
}

void
tmap_overlay_draw (const TmapTarget *target)
{
  const TmapOverlay *overlay = target->stage->map->overlay;
  draw_open_doors (target, overlay);
  if (overlay->covered != NULL)
    tmap_fog_draw (target);
  draw_shapes (target, overlay->shapes);
  for (guint i = 0; i < overlay->pieces->len; i++)
    if (tmap_overlay_get_piece (overlay, i)->has_trail)
      draw_arrow (target, tmap_overlay_get_piece (overlay, i));
  draw_notes (target, overlay);
  draw_pieces (target, overlay);
}
