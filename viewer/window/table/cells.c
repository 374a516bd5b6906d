/* What is done to a cell: a click on a door, and the menu that the right button opens. */
#include "map/cell-name.h"
#include "viewer/window/table/looks.h"
#include "viewer/window/table/menus.h"
#include "viewer/window/table/modes.h"
#include "viewer/window/table/token-menu.h"
#include "viewer/window/table/tools.h"

#include <string.h>

typedef enum
{
  DOOR_NONE,
  DOOR_SHUT,
  DOOR_OPEN,
  DOOR_SECRET, /* which a stray click must not open */
} Door;

typedef struct
{
  TmapTablePart *part;
  TmapCell cell; /* that was pressed, or that the menu is for */
  gboolean is_on_door;
} Cells;

static gboolean
is_disguised (const TmapTablePart *part, TmapCell cell)
{
  for (guint i = 0; i < part->overlay->secrets->len; i++)
    if (memcmp (&g_array_index (part->overlay->secrets, TmapCell, i), &cell, sizeof cell) == 0)
      return TRUE;
  return FALSE;
}

static Door
find_door (TmapTablePart *part, TmapCell cell)
{
  const TmapSite *site = tmap_table_part_has (part, TMAP_NEEDS_GAME) ? tmap_table_part_get_site (part) : NULL;
  if (site == NULL || (tmap_overlay_is_covered (part->overlay, cell) && !is_disguised (part, cell)))
    return DOOR_NONE;
  const TmapWall *thin = tmap_site_find_door (site, cell);
  TmapTileRole role = tmap_site_get_role (site, cell);
  g_autofree char *name = thin != NULL ? tmap_cell_dup_name (tmap_site_get_door_cell (site, thin)) : NULL;
  const char *state = name != NULL && part->table != NULL
                          ? tmap_details_get_value (part->table->details, TMAP_DETAIL_DOOR, name, TMAP_ORIGIN_ANYONE)
                          : "";
  if (thin != NULL)
    return (*state != '\0' ? g_str_equal (state, TMAP_DOOR_OPEN) : thin->is_open) ? DOOR_OPEN : DOOR_SHUT;
  if (tmap_role_is_shut_door (role))
    return is_disguised (part, cell) ? DOOR_SECRET : DOOR_SHUT;
  return role == TMAP_TILE_OPEN_DOOR ? DOOR_OPEN : DOOR_NONE;
}

static gboolean
is_plain_door (TmapTablePart *part, const TmapSpot *spot)
{
  if (spot == NULL || !spot->inside || !part->is_active || part->mode != NULL
      || tmap_table_part_find_piece (part, spot) != NULL)
    return FALSE;
  Door door = find_door (part, tmap_table_part_get_cell (part, spot));
  return door == DOOR_SHUT || door == DOOR_OPEN;
}

static TmapPlay
make_swing (TmapTablePart *part, TmapCell cell)
{
  return (TmapPlay){ find_door (part, cell) == DOOR_OPEN ? TMAP_PLAY_CLOSE : TMAP_PLAY_OPEN,
                     .area = tmap_rect_from_cell (cell) };
}

/* Labels */

static const TmapLabel *
find_label (const Cells *cells, gboolean is_hidden)
{
  for (guint i = 0; i < cells->part->overlay->labels->len; i++)
    {
      const TmapLabel *label = &g_array_index (cells->part->overlay->labels, TmapLabel, i);
      if (label->cell.x == cells->cell.x && label->cell.y == cells->cell.y && label->is_hidden == is_hidden)
        return label;
    }
  return NULL;
}

static void
write_label (const Cells *cells, const char *text, gboolean is_hidden)
{
  if (*text != '\0' || find_label (cells, is_hidden) != NULL)
    tmap_table_part_play (cells->part,
                          (TmapPlay){ TMAP_PLAY_LABEL, .area = tmap_rect_from_cell (cells->cell),
                                      .text = *text != '\0' ? text : NULL,
                                      .secrecy = is_hidden ? TMAP_SECRECY_HIDDEN : TMAP_SECRECY_AS_IT_IS });
}

static void
take_label (TmapTablePart *part, const char *text, gpointer cells)
{
  write_label (cells, text, FALSE);
}

static void
take_note (TmapTablePart *part, const char *text, gpointer cells)
{
  write_label (cells, text, TRUE);
}

static void
ask_for_words (Cells *cells, gboolean is_hidden)
{
  const TmapLabel *label = find_label (cells, is_hidden);
  tmap_table_ask (cells->part, tmap_rect_from_cell (cells->cell),
                  is_hidden ? "A note that only you see" : "Words that everyone sees", label != NULL ? label->text : "",
                  is_hidden ? take_note : take_label, cells);
}

static void
ask_for_label (gpointer cells)
{
  ask_for_words (cells, FALSE);
}

static void
ask_for_note (gpointer cells)
{
  ask_for_words (cells, TRUE);
}

/* The menu */

static void
add_play (const Cells *cells, GtkWidget *menu, const char *label, TmapPlayKind kind, TmapSecrecy secrecy)
{
  tmap_table_menu_add_play (menu, (TmapItemLook){ label },
                            (TmapPlay){ kind, .area = tmap_rect_from_cell (cells->cell), .secrecy = secrecy });
}

static void
add_words (Cells *cells, GtkWidget *menu)
{
  tmap_table_menu_add_call (menu, (TmapItemLook){ "Label…" }, ask_for_label, cells);
  if (find_label (cells, FALSE) != NULL)
    add_play (cells, menu, "Remove the label", TMAP_PLAY_LABEL, TMAP_SECRECY_AS_IT_IS);
  if (tmap_table_part_has (cells->part, TMAP_NEEDS_OWNER))
    tmap_table_menu_add_call (menu, (TmapItemLook){ "Hidden note…" }, ask_for_note, cells);
  if (find_label (cells, TRUE) == NULL)
    return;
  add_play (cells, menu, "Show the note to the players", TMAP_PLAY_LABEL, TMAP_SECRECY_SHOWN);
  add_play (cells, menu, "Remove the note", TMAP_PLAY_LABEL, TMAP_SECRECY_HIDDEN);
}

static void
add_cell_items (Cells *cells, GtkWidget *menu)
{
  TmapTablePart *part = cells->part;
  Door door = find_door (part, cells->cell);
  if (tmap_table_part_has (part, TMAP_NEEDS_FOG) && is_disguised (part, cells->cell))
    add_play (cells, menu, door == DOOR_SECRET ? "Show the secret door" : "Show the trap", TMAP_PLAY_REVEAL_SECRET,
              TMAP_SECRECY_AS_IT_IS);
  else if (door != DOOR_NONE)
    tmap_table_menu_add_play (menu, (TmapItemLook){ door == DOOR_OPEN ? "Close the door" : "Open the door" },
                              make_swing (part, cells->cell));
  gboolean is_in_area = FALSE;
  for (guint i = 0; i < part->overlay->shapes->len; i++)
    is_in_area |= tmap_shape_covers (&g_array_index (part->overlay->shapes, TmapShape, i),
                                     tmap_table_part_get_grid (part), tmap_rect_from_cell (cells->cell));
  if (is_in_area)
    add_play (cells, menu, "Remove the area", TMAP_PLAY_AREA_OFF, TMAP_SECRECY_AS_IT_IS);
  add_words (cells, menu);
  if (tmap_table_part_has (part, TMAP_NEEDS_GAME))
    add_play (cells, menu, "Ping", TMAP_PLAY_PING, TMAP_SECRECY_AS_IT_IS);
  /* What cannot be unseen lies away from the pointer. */
  if (tmap_table_part_has (part, TMAP_NEEDS_GAME | TMAP_NEEDS_OWNER))
    tmap_table_menu_add_line (menu);
  if (tmap_table_part_has (part, TMAP_NEEDS_FOG) && door == DOOR_NONE)
    add_play (cells, menu, "Reveal this room", TMAP_PLAY_REVEAL_ROOM, TMAP_SECRECY_AS_IT_IS);
  if (tmap_table_part_has (part, TMAP_NEEDS_FOG))
    add_play (cells, menu, "Reveal what is seen from here", TMAP_PLAY_REVEAL_FROM, TMAP_SECRECY_AS_IT_IS);
  if (tmap_table_part_has (part, TMAP_NEEDS_GAME | TMAP_NEEDS_OWNER))
    add_play (cells, menu, "Bring the players here from another map", TMAP_PLAY_BRING, TMAP_SECRECY_AS_IT_IS);
}

static void
open_menu (Cells *cells, const TmapSpot *spot)
{
  TmapTablePart *part = cells->part;
  const TmapPiece *piece = tmap_table_part_find_piece (part, spot);
  GtkWidget *menu = tmap_table_menu_new (part);
  cells->cell = tmap_table_part_get_cell (part, spot);
  g_autofree char *name = tmap_cell_dup_name (cells->cell), *heading = g_strconcat ("Cell ", name, NULL);
  if (piece == NULL || !tmap_table_part_is_selected (part, piece))
    tmap_table_part_select_none (part);
  if (piece != NULL)
    {
      tmap_table_part_select (part, piece, TRUE);
      tmap_token_menu_fill (part, menu);
      tmap_table_menu_add_line (menu);
    }
  else
    tmap_table_menu_add_heading (menu, heading);
  add_cell_items (cells, piece != NULL ? tmap_table_menu_add_submenu (menu, heading, 1) : menu);
  tmap_table_menu_show (part, menu, tmap_rect_from_cell (cells->cell));
}

static void
open_menu_by_keys (gpointer data)
{
  Cells *cells = data;
  TmapSpot spot;
  if (tmap_canvas_get_spot (cells->part->canvas, &spot) && spot.inside)
    open_menu (cells, &spot);
  else
    tmap_window_notify (cells->part->window, "Point at a token or a cell, or mark one with Shift and the arrows");
}

/* Input */

static gboolean
on_press (const TmapPointer *pointer, gpointer data)
{
  Cells *cells = data;
  /* A map that is only being looked at keeps the window's own menu. */
  if (pointer->button == GDK_BUTTON_SECONDARY)
    return cells->part->shows_bars && pointer->spot.inside;
  if (pointer->button != GDK_BUTTON_PRIMARY || !is_plain_door (cells->part, &pointer->spot))
    return FALSE;
  cells->cell = tmap_table_part_get_cell (cells->part, &pointer->spot);
  return TRUE;
}

static void
on_release (const TmapPointer *pointer, gpointer data)
{
  Cells *cells = data;
  TmapCell cell = tmap_table_part_get_cell (cells->part, &pointer->spot);
  if (pointer->spot.inside && pointer->button == GDK_BUTTON_SECONDARY)
    open_menu (cells, &pointer->spot);
  else if (pointer->spot.inside && memcmp (&cell, &cells->cell, sizeof cell) == 0)
    tmap_table_part_play (cells->part, make_swing (cells->part, cell));
}

static void
on_cancel (gpointer data)
{
}

static gboolean
on_key (const GdkEventKey *event, gpointer data)
{
  TmapTablePart *part = ((Cells *) data)->part;
  TmapSpot spot;
  if (!tmap_table_is_enter (event) || !tmap_canvas_get_spot (part->canvas, &spot) || !is_plain_door (part, &spot))
    return FALSE;
  tmap_table_part_play (part, make_swing (part, tmap_table_part_get_cell (part, &spot)));
  return TRUE;
}

static void
on_spot_changed (const TmapSpot *spot, gpointer data)
{
  Cells *cells = data;
  gboolean is_on_door = is_plain_door (cells->part, spot);
  if (is_on_door != cells->is_on_door && cells->part->mode == NULL)
    tmap_canvas_set_cursor (cells->part->canvas, is_on_door ? "pointer" : NULL);
  cells->is_on_door = is_on_door;
}

static const TmapAction actions[] = {
  { .name = "table-menu",
    .label = "Open the menu of a token or a cell",
    .keys = "k <Shift>F10",
    .activate = open_menu_by_keys },
  { .label = "Open or close a door", .keys = "Click, or Enter" },
};

static const TmapTool tool = {
  .press = on_press, .release = on_release, .cancel = on_cancel, .key = on_key, .spot_changed = on_spot_changed
};
static const TmapPart hooks = { .free = g_free };

void
tmap_table_cells_attach (TmapTablePart *part)
{
  Cells *cells = g_new0 (Cells, 1);
  cells->part = part;
  tmap_window_add_part (part->window, &hooks, cells);
  tmap_canvas_add_tool (part->canvas, &tool, cells);
  tmap_table_part_offer (part, actions, G_N_ELEMENTS (actions), TMAP_NEEDS_NOTHING, cells);
}
