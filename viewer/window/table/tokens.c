/* Names the token under the pointer, and moves one by dragging or with the keyboard. */
#include "map/cell-name.h"
#include "render/pixels.h"
#include "table/token.h"
#include "viewer/window/canvas/pen.h"
#include "viewer/window/table/table.h"

#define GHOST_OPACITY 0.65

typedef enum
{
  HOLD_NONE,
  HOLD_BY_POINTER,
  HOLD_BY_KEYS,
  HOLD_SENT, /* dropped, and waiting for its line to go out */
} Hold;

typedef struct
{
  TmapTablePart *part;
  char *names; /* of the tokens at the spot, or NULL */
  TmapBox named;

  Hold hold;
  TmapToken token; /* as it was picked up */
  TmapCell grip;   /* the cell of it that is held */
  TmapCell target;
} Tokens;

static const GdkRGBA white = { 1, 1, 1, 1 };

static const TmapGrid *
get_grid (const Tokens *tokens)
{
  return &tmap_canvas_get_map (tokens->part->canvas)->grid;
}

/* The topmost token at @spot. Adds the names of all that are there to @names, unless it is NULL. */
static const TmapToken *
find_at (const Tokens *tokens, const TmapSpot *spot, GString *names)
{
  const TmapTable *table = tokens->part->table;
  const TmapToken *top = NULL;
  for (guint i = 0; table != NULL && spot != NULL && spot->inside && i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      if (token->is_off
          || !tmap_rect_contains (tmap_token_get_cells (token), tmap_table_part_get_cell (tokens->part, spot)))
        continue;
      if (names != NULL)
        g_string_append_printf (names, "%s%s", top != NULL ? ", " : "", token->name);
      if (top == NULL || token->side <= top->side)
        top = token;
    }
  return top;
}

static void
show_names (Tokens *tokens, const TmapSpot *spot)
{
  g_autoptr (GString) names = g_string_new (NULL);
  const TmapToken *token = find_at (tokens, spot, names);
  TmapBox box =
      token != NULL ? tmap_overlay_get_disc (get_grid (tokens), tmap_token_get_cells (token)) : (TmapBox){ 0 };
  if (g_strcmp0 (tokens->names, token != NULL ? names->str : NULL) == 0 && box.x == tokens->named.x
      && box.y == tokens->named.y)
    return;
  g_free (tokens->names);
  tokens->names = token != NULL ? g_strdup (names->str) : NULL;
  tokens->named = box;
  tmap_canvas_redraw_overlays (tokens->part->canvas);
}

/* Moving */

static void
set_hold (Tokens *tokens, Hold hold)
{
  tokens->hold = hold;
  tmap_canvas_redraw_overlays (tokens->part->canvas);
}

static gboolean
pick_up (Tokens *tokens, const TmapSpot *spot, Hold hold)
{
  const TmapToken *token = find_at (tokens, spot, NULL);
  if (token == NULL)
    return FALSE;
  TmapCell cell = tmap_table_part_get_cell (tokens->part, spot);
  tokens->token = *token;
  tokens->target = token->cell;
  tokens->grip = (TmapCell){ cell.x - token->cell.x, cell.y - token->cell.y };
  set_hold (tokens, hold);
  return TRUE;
}

static void
carry (Tokens *tokens, const TmapSpot *spot)
{
  TmapRect range = get_grid (tokens)->cells;
  TmapCell cell = tmap_table_part_get_cell (tokens->part, spot);
  cell = (TmapCell){ MAX (MIN (cell.x - tokens->grip.x, range.width - tokens->token.side), 0),
                     MAX (MIN (cell.y - tokens->grip.y, range.height - tokens->token.side), 0) };
  if (cell.x != tokens->target.x || cell.y != tokens->target.y)
    tmap_canvas_redraw_overlays (tokens->part->canvas);
  tokens->target = cell;
}

/* A diagonal step counts as one. */
static int
measure_distance (const Tokens *tokens)
{
  return MAX (ABS (tokens->target.x - tokens->token.cell.x), ABS (tokens->target.y - tokens->token.cell.y));
}

static void
drop (Tokens *tokens)
{
  set_hold (tokens, measure_distance (tokens) > 0 ? HOLD_SENT : HOLD_NONE);
  if (tokens->hold == HOLD_SENT)
    tmap_table_part_play (tokens->part, (TmapPlay){ .kind = TMAP_PLAY_MOVE,
                                                    .name = tokens->token.name,
                                                    .origin = tokens->token.origin.text,
                                                    .area = { tokens->target.x, tokens->target.y, 1, 1 } });
}

static void
on_cancel (gpointer data)
{
  set_hold (data, HOLD_NONE);
}

static gboolean
on_press (const TmapPointer *pointer, gpointer data)
{
  return pointer->button == GDK_BUTTON_PRIMARY && pick_up (data, &pointer->spot, HOLD_BY_POINTER);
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
  carry (tokens, &pointer->spot);
  if (measure_distance (tokens) == 0 && pointer->spot.inside)
    tmap_canvas_set_mark (tokens->part->canvas, &pointer->spot.point);
  /* Letting go beside the map is a change of mind. */
  if (pointer->spot.inside)
    drop (tokens);
  else
    on_cancel (tokens);
}

static gboolean
on_key (const GdkEventKey *event, gpointer data)
{
  Tokens *tokens = data;
  TmapSpot spot;
  if (tokens->hold != HOLD_BY_KEYS)
    {
      if (!tmap_table_is_enter (event) || !tmap_canvas_get_spot (tokens->part->canvas, &spot)
          || !pick_up (tokens, &spot, HOLD_BY_KEYS))
        return FALSE;
      tmap_canvas_set_mark (tokens->part->canvas, &spot.point);
      tmap_window_notify (tokens->part->window, "Move it with Shift and the arrows. Enter puts it down.");
    }
  else if (tmap_table_is_enter (event))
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

static void
mark_next (gpointer data)
{
  Tokens *tokens = data;
  const TmapTable *table = tokens->part->table;
  if (table == NULL || tmap_canvas_get_map (tokens->part->canvas) == NULL)
    return;
  TmapSpot spot;
  const TmapToken *marked = tmap_canvas_get_mark (tokens->part->canvas, &spot) ? find_at (tokens, &spot, NULL) : NULL;
  guint first = marked != NULL ? (guint) (marked - tmap_table_get_token (table, 0)) + 1 : 0;
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, (first + i) % table->tokens->len);
      TmapBox box = tmap_overlay_get_box (get_grid (tokens), (TmapRect){ token->cell.x, token->cell.y, 1, 1 });
      if (!tmap_table_shows (table, token))
        continue;
      tmap_canvas_set_mark (tokens->part->canvas, &(TmapPoint){ box.x + box.width / 2, box.y + box.height / 2 });
      tmap_canvas_reveal (tokens->part->canvas, box);
      return;
    }
}

/* Drawing */

static void
draw_move (const Tokens *tokens, cairo_t *cr, const TmapPen *pen)
{
  TmapToken moved = tokens->token;
  moved.cell = tokens->target;
  TmapBox from = tmap_overlay_get_disc (get_grid (tokens), tmap_token_get_cells (&tokens->token));
  TmapBox to = tmap_overlay_get_disc (get_grid (tokens), tmap_token_get_cells (&moved));
  double radius = to.width / 2;
  cairo_move_to (cr, from.x + radius, from.y + radius);
  cairo_line_to (cr, to.x + radius, to.y + radius);
  tmap_pen_stroke (cr, pen, &white);
  cairo_arc (cr, to.x + radius, to.y + radius, radius, 0, 2 * G_PI);
  int distance = measure_distance (tokens);
  tmap_color_set_source (tmap_color_fade (tmap_token_get_color (&moved), distance > 0 ? GHOST_OPACITY : 0), cr);
  cairo_fill_preserve (cr);
  tmap_pen_stroke (cr, pen, &white);

  g_autofree char *cell = tmap_cell_dup_name (moved.cell);
  g_autofree char *text =
      g_strdup_printf ("%s to %s: %d %s", moved.name, cell, distance, distance == 1 ? "cell" : "cells");
  tmap_table_draw_bubble (tokens->part, cr, pen, to, distance > 0 ? text : moved.name);
}

static void
draw (cairo_t *cr, const TmapPen *pen, gpointer data)
{
  const Tokens *tokens = data;
  if (tokens->hold != HOLD_NONE)
    draw_move (tokens, cr, pen);
  else if (tokens->names != NULL)
    tmap_table_draw_bubble (tokens->part, cr, pen, tokens->named, tokens->names);
}

/* The part */

static gboolean
on_update (const TmapWindowContent *content, gpointer data)
{
  Tokens *tokens = data;
  TmapSpot spot;
  if (tokens->hold == HOLD_SENT)
    set_hold (tokens, HOLD_NONE);
  show_names (tokens, tmap_canvas_get_spot (tokens->part->canvas, &spot) ? &spot : NULL);
  return FALSE;
}

static void
on_reply (const TmapMessage *reply, gpointer data)
{
  Tokens *tokens = data;
  if (tokens->hold == HOLD_SENT && reply->kind == TMAP_MESSAGE_FAILED)
    set_hold (tokens, HOLD_NONE);
}

static void
free_tokens (gpointer data)
{
  g_free (((Tokens *) data)->names);
  g_free (data);
}

static const TmapAction actions[] = {
  { .name = "next-token", .label = "Go to the next token", .keys = "t", .activate = mark_next },
  { .label = "Move a token", .keys = "Drag, or Enter twice" },
};

static const TmapTool tool = { .press = on_press,
                               .drag = on_drag,
                               .release = on_release,
                               .cancel = on_cancel,
                               .key = on_key,
                               .spot_changed = on_spot_changed,
                               .draw = draw };
static const TmapPart hooks = { .update = on_update, .reply = on_reply, .free = free_tokens };

void
tmap_table_tokens_attach (TmapTablePart *part)
{
  Tokens *tokens = g_new0 (Tokens, 1);
  tokens->part = part;
  tmap_window_add_part (part->window, &hooks, tokens);
  tmap_canvas_add_tool (part->canvas, &tool, tokens);
  tmap_actions_add (part->actions, "Table", actions, G_N_ELEMENTS (actions), tokens);
}
