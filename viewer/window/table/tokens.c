/* Names the pieces under the pointer, selects them, and moves them by dragging or with the keyboard. */
#include "map/cell-name.h"
#include "render/box.h"
#include "table/describe.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/table/modes.h"
#include "viewer/window/table/tools.h"

#include <string.h>

#define ADDING_MODIFIERS (GDK_SHIFT_MASK | GDK_CONTROL_MASK)

typedef enum
{
  HOLD_NONE,
  HOLD_BY_POINTER,
  HOLD_BY_KEYS,
  HOLD_SENT, /* dropped, and waiting for the table to show it */
} Hold;

typedef struct
{
  TmapTablePart *part;
  char *names; /* of the pieces at the spot, or NULL */
  TmapBox named;

  /* What is held is the selection. */
  Hold hold;
  TmapPiece piece; /* the one that it is held by */
  TmapCell grip, target;
} Tokens;

static void
show_names (Tokens *tokens, const TmapSpot *spot)
{
  const TmapTablePart *part = tokens->part;
  const TmapPiece *top = part->is_active ? tmap_table_part_find_piece (part, spot) : NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; top != NULL && i < part->overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (part->overlay, i);
      if (!tmap_rect_contains (tmap_piece_get_cells (piece), tmap_table_part_get_cell (part, spot)))
        continue;
      g_autofree char *summary = tmap_piece_dup_summary (piece);
      g_autofree char *line = g_strconcat (piece == top ? "" : "with ", summary, "\n", NULL);
      g_string_insert (names, piece == top ? 0 : -1, line);
    }
  g_strchomp (names->str);
  TmapBox box = top != NULL ? tmap_overlay_get_disc (tmap_table_part_get_grid (part), tmap_piece_get_cells (top))
                            : (TmapBox){ 0 };
  if (g_strcmp0 (tokens->names, top != NULL ? names->str : NULL) == 0 && box.x == tokens->named.x
      && box.y == tokens->named.y)
    return;
  g_free (tokens->names);
  tokens->names = top != NULL ? g_strdup (names->str) : NULL;
  tokens->named = box;
  tmap_canvas_redraw_overlays (part->canvas);
}

/* Moving */

static void
set_hold (Tokens *tokens, Hold hold)
{
  tokens->hold = hold;
  tmap_canvas_redraw_overlays (tokens->part->canvas);
}

static const TmapPiece *
find_free_piece (const Tokens *tokens, const TmapSpot *spot)
{
  const TmapTablePart *part = tokens->part;
  gboolean is_taken = tmap_modes_is_busy (part) || (part->mode != NULL && part->mode->starts_on_piece);
  return part->is_active && !is_taken ? tmap_table_part_find_piece (part, spot) : NULL;
}

static void
pick_up (Tokens *tokens, const TmapPiece *piece, const TmapSpot *spot, Hold hold)
{
  if (!tmap_table_part_is_selected (tokens->part, piece))
    tmap_table_part_select_none (tokens->part);
  tmap_table_part_select (tokens->part, piece, TRUE);
  tokens->piece = *piece;
  tokens->grip = tokens->target = tmap_table_part_get_cell (tokens->part, spot);
  set_hold (tokens, hold);
}

/* Where @piece would land. It goes as far across the picture as the grip has, which on shifted rows is not always as
 * many columns, and stays on the map. */
static TmapRect
find_landing (const Tokens *tokens, const TmapPiece *piece)
{
  const TmapGrid *grid = tmap_table_part_get_grid (tokens->part);
  TmapBox from = tmap_overlay_get_box (grid, tmap_rect_from_cell (tokens->grip));
  TmapBox to = tmap_overlay_get_box (grid, tmap_rect_from_cell (tokens->target));
  TmapBox box = tmap_overlay_get_box (grid, tmap_rect_from_cell (piece->cell));
  TmapCell cell = tmap_grid_find_cell (
      grid, (TmapPoint){ box.x + box.width / 2 + to.x - from.x, box.y + box.height / 2 + to.y - from.y });
  return (TmapRect){ MAX (MIN (cell.x - grid->cells.x, grid->cells.width - piece->side), 0),
                     MAX (MIN (cell.y - grid->cells.y, grid->cells.height - piece->side), 0), piece->side,
                     piece->side };
}

static int
measure_move (const Tokens *tokens, const TmapPiece *piece)
{
  TmapRect landing = find_landing (tokens, piece);
  return tmap_geometry_measure (tmap_table_part_get_grid (tokens->part), tmap_rect_from_cell (piece->cell),
                                (TmapRect){ landing.x, landing.y, 1, 1 });
}

static void
carry (Tokens *tokens, const TmapSpot *spot)
{
  TmapCell cell = tmap_table_part_get_cell (tokens->part, spot);
  if (cell.x != tokens->target.x || cell.y != tokens->target.y)
    tmap_canvas_redraw_overlays (tokens->part->canvas);
  tokens->target = cell;
}

static void
drop (Tokens *tokens)
{
  g_autoptr (GPtrArray) pieces = tmap_table_part_list_selected (tokens->part);
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  for (guint i = 0; i < pieces->len; i++)
    {
      const TmapPiece *piece = pieces->pdata[i];
      TmapRect landing = find_landing (tokens, piece);
      TmapPlay play = { TMAP_PLAY_MOVE, .area = { landing.x, landing.y, 1, 1 }, .name = piece->name,
                        .origin = tmap_table_part_get_origin (tokens->part, piece) };
      if (measure_move (tokens, piece) > 0)
        tmap_plays_add (plays, play);
    }
  set_hold (tokens, plays->list->len > 0 ? HOLD_SENT : HOLD_NONE);
  tmap_table_part_play_all (tokens->part, plays);
}

static void
on_cancel (gpointer data)
{
  set_hold (data, HOLD_NONE);
}

static gboolean
on_press (const TmapPointer *pointer, gpointer data)
{
  Tokens *tokens = data;
  const TmapPiece *piece = find_free_piece (tokens, &pointer->spot);
  if (pointer->button != GDK_BUTTON_PRIMARY)
    return FALSE;
  set_hold (tokens, HOLD_NONE);
  if (piece != NULL && pointer->modifiers & ADDING_MODIFIERS)
    tmap_table_part_select (tokens->part, piece, !tmap_table_part_is_selected (tokens->part, piece));
  else if (piece != NULL)
    pick_up (tokens, piece, &pointer->spot, HOLD_BY_POINTER);
  else if (!(pointer->modifiers & ADDING_MODIFIERS))
    tmap_table_part_select_none (tokens->part);
  return piece != NULL;
}

static void
on_drag (const TmapPointer *pointer, gpointer data)
{
  carry (data, &pointer->spot);
}

static void
on_release (const TmapPointer *pointer, gpointer data)
{
  Tokens *tokens = data;
  if (tokens->hold != HOLD_BY_POINTER)
    return;
  carry (tokens, &pointer->spot);
  if (measure_move (tokens, &tokens->piece) == 0 && pointer->spot.inside)
    {
      tmap_table_part_select_none (tokens->part);
      tmap_table_part_select (tokens->part, &tokens->piece, TRUE);
      tmap_canvas_set_mark (tokens->part->canvas, &pointer->spot.point);
    }
  /* Letting go beside the map is a change of mind. */
  if (pointer->spot.inside)
    drop (tokens);
  else
    on_cancel (tokens);
}

static gboolean
pick_up_by_keys (Tokens *tokens)
{
  TmapSpot spot;
  const TmapPiece *piece = tmap_canvas_get_spot (tokens->part->canvas, &spot) ? find_free_piece (tokens, &spot) : NULL;
  if (piece == NULL)
    return FALSE;
  pick_up (tokens, piece, &spot, HOLD_BY_KEYS);
  tmap_canvas_set_mark (tokens->part->canvas, &spot.point);
  tmap_window_notify (tokens->part->window, "Move it with Shift and the arrows. Enter puts it down.");
  return TRUE;
}

static gboolean
on_key (const GdkEventKey *event, gpointer data)
{
  Tokens *tokens = data;
  if (tokens->hold != HOLD_BY_KEYS && event->keyval == GDK_KEY_Escape)
    tmap_table_part_select_none (tokens->part);
  if (tokens->hold != HOLD_BY_KEYS)
    return tmap_table_is_enter (event) && pick_up_by_keys (tokens);
  if (tmap_table_is_enter (event))
    drop (tokens);
  else if (event->keyval == GDK_KEY_Escape)
    on_cancel (tokens);
  else
    return FALSE;
  return TRUE;
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  Tokens *tokens = data;
  if (tokens->hold == HOLD_BY_KEYS && spot != NULL)
    carry (tokens, spot);
  show_names (tokens, spot);
}

/* Selecting */

static void
mark_next (gpointer data)
{
  TmapTablePart *part = ((Tokens *) data)->part;
  guint n_pieces = part->overlay->pieces->len, next = 0;
  if (n_pieces == 0 || tmap_canvas_get_map (part->canvas) == NULL)
    return;
  for (guint i = 0; i < n_pieces; i++)
    if (tmap_table_part_is_selected (part, tmap_overlay_get_piece (part->overlay, i)))
      next = (i + 1) % n_pieces;
  tmap_table_part_select_none (part);
  tmap_table_part_select (part, tmap_overlay_get_piece (part->overlay, next), TRUE);
  TmapBox box = tmap_overlay_place_piece (part->overlay, tmap_table_part_get_grid (part), next).box;
  double inset = box.width / tmap_overlay_get_piece (part->overlay, next)->side / 2;
  tmap_canvas_set_mark (part->canvas, &(TmapPoint){ box.x + inset, box.y + inset });
  tmap_canvas_reveal (part->canvas, box);
}

static void
draw_band (const TmapModeStroke *stroke, cairo_t *cr, const TmapPen *pen, gpointer data)
{
  tmap_pen_trace_box (cr, pen, tmap_overlay_get_box (tmap_table_part_get_grid (data), stroke->area));
  cairo_set_source_rgba (cr, pen->accent.red, pen->accent.green, pen->accent.blue, 0.2);
  cairo_fill_preserve (cr);
  tmap_pen_stroke (cr, pen, &tmap_table_white);
}

/* The dead stay where they fell. */
static void
select_band (const TmapModeStroke *stroke, gpointer data)
{
  TmapTablePart *part = data;
  for (guint i = 0; i < part->overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (part->overlay, i);
      if (!tmap_rect_is_empty (tmap_rect_intersect (tmap_piece_get_cells (piece), stroke->area))
          && !tmap_piece_has_condition (piece, TMAP_CONDITION_DEAD))
        tmap_table_part_select (part, piece, TRUE);
    }
}

static void
remove_selected (gpointer data)
{
  tmap_table_part_play_on_selection (((Tokens *) data)->part, (TmapPlay){ TMAP_PLAY_REMOVE });
}

/* Drawing */

static void
draw_move (const Tokens *tokens, const TmapPiece *piece, cairo_t *cr, const TmapPen *pen)
{
  const TmapGrid *grid = tmap_table_part_get_grid (tokens->part);
  TmapBox from = tmap_overlay_get_disc (grid, tmap_piece_get_cells (piece));
  TmapBox to = tmap_overlay_get_disc (grid, find_landing (tokens, piece));
  cairo_move_to (cr, from.x + from.width / 2, from.y + from.width / 2);
  cairo_line_to (cr, to.x + to.width / 2, to.y + to.width / 2);
  tmap_pen_stroke (cr, pen, &tmap_table_white);
  tmap_table_draw_ghost (cr, pen, to, piece);
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Tokens *tokens = data;
  const TmapTablePart *part = tokens->part;
  const TmapGrid *grid = tmap_table_part_get_grid (part);
  int distance = tokens->hold != HOLD_NONE ? measure_move (tokens, &tokens->piece) : 0;
  for (guint i = 0; i < part->overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (part->overlay, i);
      if (!tmap_table_part_is_selected (part, piece))
        continue;
      tmap_pen_trace_box (cr, pen,
                          tmap_box_grow (tmap_overlay_place_piece (part->overlay, grid, i).box, 2 * pen->pixel));
      tmap_pen_stroke (cr, pen, &tmap_table_white);
      if (distance > 0)
        draw_move (tokens, piece, cr, pen);
    }
  if (distance > 0)
    {
      TmapRect landing = find_landing (tokens, &tokens->piece);
      g_autofree char *cell = tmap_cell_dup_name ((TmapCell){ landing.x, landing.y });
      g_autofree char *length = tmap_distance_describe (distance);
      g_autofree char *text = g_strdup_printf ("%s to %s: %s", tokens->piece.name, cell, length);
      tmap_table_draw_bubble (part, cr, pen, tmap_overlay_get_disc (grid, landing), text);
    }
  else if (tokens->names != NULL && !tmap_modes_is_busy (part))
    tmap_table_draw_bubble (part, cr, pen, tokens->named, tokens->names);
}

/* The part */

static void
on_table_event (TmapTableEvent event, gpointer data)
{
  Tokens *tokens = data;
  TmapSpot spot;
  if (event == TMAP_TABLE_SELECTED || tmap_canvas_get_map (tokens->part->canvas) == NULL)
    return;
  if (tokens->hold == HOLD_SENT || !tokens->part->is_active)
    set_hold (tokens, HOLD_NONE);
  show_names (tokens, tmap_canvas_get_spot (tokens->part->canvas, &spot) ? &spot : NULL);
}

static void
free_tokens (gpointer data)
{
  g_free (((Tokens *) data)->names);
  g_free (data);
}

static const TmapAction actions[] = {
  { .name = "next-token", .label = "Go to the next token", .keys = "t", .activate = mark_next },
  { .label = "Move the selected tokens", .keys = "Drag, or Enter twice" },
  { .label = "Select one more", .keys = "Shift+click" },
  { .name = "remove-tokens", .label = "Remove the selected tokens", .keys = "Delete", .activate = remove_selected },
};

static const TmapMode selecting = { .action = { .name = "select-tokens", .label = "Select", .keys = "s" },
                                    .is_once = TRUE,
                                    .starts_on_piece = TRUE,
                                    .hint = "Drag a box round the tokens",
                                    .draw = draw_band,
                                    .finish = select_band };

static const TmapTool tool = { .press = on_press,
                               .drag = on_drag,
                               .release = on_release,
                               .cancel = on_cancel,
                               .key = on_key,
                               .spot_changed = on_spot_changed,
                               .draw = draw };
static const TmapPart hooks = { .free = free_tokens };

void
tmap_table_tokens_attach (TmapTablePart *part)
{
  Tokens *tokens = g_new0 (Tokens, 1);
  tokens->part = part;
  tmap_window_add_part (part->window, &hooks, tokens);
  tmap_canvas_add_tool (part->canvas, &tool, tokens);
  tmap_table_part_watch (part, on_table_event, tokens);
  tmap_table_part_offer (part, actions, G_N_ELEMENTS (actions), TMAP_NEEDS_NOTHING, tokens);
  tmap_modes_add (part, &selecting, part);
}
