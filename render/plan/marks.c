#include "render/plan/marks.h"

#include <string.h>

#define DEAD 0x444444
#define LABEL 0x5f5f87
#define UP 0xffff00
/* Two colours that are closer than this, summed over the channels, run together. */
#define LEAST_DIFFERENCE 200

static gboolean
is_dead (const TmapPiece *piece)
{
  for (int i = 0; i < piece->n_conditions; i++)
    if (g_str_equal (piece->conditions[i], "dead"))
      return TRUE;
  return FALSE;
}

TmapChip
tmap_marks_get_chip (const TmapPiece *piece)
{
  /* "G3" for Goblin 3, and "Ar" for Aria, which is also how its name may be typed. */
  g_autofree char *name = g_utf8_normalize (piece->name, -1, G_NORMALIZE_NFC);
  const char *second = *name != '\0' ? g_utf8_next_char (name) : name;
  g_autofree char *text =
      g_strconcat (piece->initials, g_utf8_strlen (piece->initials, -1) == 1 ? second : "", "  ", NULL);
  g_autoptr (TmapBlocks) cell = tmap_blocks_new_blank ((TmapSize){ TMAP_PLAN_CELL_COLUMNS, 1 });
  tmap_blocks_write (cell, 0, 0, text, 0, 0);

  gint32 paper = is_dead (piece) ? DEAD : (gint32) (piece->color & 0xffffff);
  TmapChip chip = { "", tmap_page_choose_ink (paper), paper };
  if (is_dead (piece))
    strcpy (chip.letters, "××");
  else
    g_unichar_to_utf8 (cell->data[1].letter, chip.letters + g_unichar_to_utf8 (cell->data[0].letter, chip.letters));
  return chip;
}

static void
draw_shape (const TmapPage *page, const TmapShape *shape)
{
  gint32 color = (gint32) (shape->color & 0xffffff);
  for (int i = 0; i < page->cells.width * page->cells.height; i++)
    {
      TmapCell cell = { page->cells.x + i % page->cells.width, page->cells.y + i / page->cells.width };
      TmapTileRole role = tmap_page_is_fog (page, cell) ? TMAP_TILE_THING : tmap_site_get_role (page->site, cell);
      if (tmap_role_ends_room (role)
          || !tmap_shape_covers (shape, &page->site->grid, (TmapRect){ cell.x, cell.y, 1, 1 }))
        continue;
      TmapBlock *blocks = tmap_page_get_cell (page, cell);
      gint32 paper = tmap_page_mix (color, blocks->paper);
      for (int x = 0; x < TMAP_PLAN_CELL_COLUMNS; x++)
        {
          gboolean is_plain = role <= TMAP_TILE_FLOOR && (blocks[x].letter == ' ' || blocks[x].letter == 0xb7);
          blocks[x] = (TmapBlock){ is_plain ? (gunichar) TMAP_MARKS_AREA[x] : blocks[x].letter,
                                   tmap_page_mix (color, TMAP_PLAN_WHITE), paper };
        }
    }
}

/* An arrow in the cell that it left. */
static void
draw_trail (const TmapPage *page, const TmapPiece *piece)
{
  static const char *const arrows[3][3] = { { "↖", "↑", "↗" }, { "←", "", "→" }, { "↙", "↓", "↘" } };
  int dx = piece->cell.x - piece->from.x, dy = piece->cell.y - piece->from.y;
  int column = 2 * ABS (dx) < ABS (dy) ? 1 : 1 + (dx > 0) - (dx < 0);
  int row = 2 * ABS (dy) < ABS (dx) ? 1 : 1 + (dy > 0) - (dy < 0);
  const TmapBlock *blocks = tmap_page_get_cell (page, piece->from);
  if (blocks != NULL)
    tmap_page_write (page, piece->from, arrows[row][column], tmap_page_choose_ink (blocks->paper), blocks->paper);
}

/* Words may lie over more of the same ground, but hide no piece, other label, door or wall. A note hides only floor. */
static gboolean
has_room (const TmapPage *page, const TmapLabel *label, TmapCell cell)
{
  const TmapBlock *blocks = tmap_page_get_cell (page, cell);
  if (blocks == NULL || blocks->paper == LABEL)
    return FALSE;
  for (guint i = 0; i < page->overlay->pieces->len; i++)
    if (tmap_rect_contains (tmap_piece_get_cells (tmap_overlay_get_piece (page->overlay, i)), cell))
      return FALSE;
  gboolean is_covered = tmap_page_is_fog (page, cell);
  if (is_covered || tmap_page_is_fog (page, label->cell))
    return is_covered == tmap_page_is_fog (page, label->cell);
  TmapTileRole role = tmap_site_get_role (page->site, cell);
  if (label->is_hidden)
    return role == TMAP_TILE_FLOOR;
  return tmap_role_is_free (role) || (role == tmap_site_get_role (page->site, label->cell) && role != TMAP_TILE_DOOR);
}

static gboolean
draw_label (const TmapPage *page, const TmapLabel *label)
{
  g_autofree char *text = g_utf8_normalize (label->text, -1, G_NORMALIZE_NFC);
  int n_cells = (tmap_blocks_measure_text (text) + 1) / TMAP_PLAN_CELL_COLUMNS;
  int first = label->cell.x, last = first, y = label->cell.y;
  if (!has_room (page, label, label->cell))
    return FALSE;
  while (last - first + 1 < n_cells)
    {
      gboolean may_left = has_room (page, label, (TmapCell){ first - 1, y });
      gboolean may_right = has_room (page, label, (TmapCell){ last + 1, y });
      if (may_right && (!may_left || last - label->cell.x <= label->cell.x - first))
        last++;
      else if (may_left)
        first--;
      else
        {
          tmap_page_write (page, label->cell, "“”", TMAP_PLAN_WHITE, LABEL);
          return FALSE;
        }
    }
  tmap_page_write (page, (TmapCell){ first, y }, text, TMAP_PLAN_WHITE, LABEL);
  return TRUE;
}

static gboolean
is_like (gint32 a, gint32 b)
{
  int difference = 0;
  for (int shift = 0; shift < 24; shift += 8)
    difference += ABS ((a >> shift & 0xff) - (b >> shift & 0xff));
  return difference < LEAST_DIFFERENCE;
}

/* Whether a piece is drawn in @cell on paper like @paper. */
static gboolean
has_piece_like (const TmapPage *page, const TmapPiece *self, TmapCell cell, gint32 paper)
{
  const TmapBlock *blocks = tmap_page_get_cell (page, cell);
  for (guint i = 0; blocks != NULL && i < page->overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (page->overlay, i);
      if (piece != self && tmap_rect_contains (tmap_piece_get_cells (piece), cell)
          && blocks->paper == tmap_marks_get_chip (piece).paper && is_like (blocks->paper, paper))
        return TRUE;
    }
  return FALSE;
}

static void
draw_piece (const TmapPage *page, const TmapPiece *piece)
{
  TmapRect cells = tmap_rect_intersect (tmap_piece_get_cells (piece), page->cells);
  if (tmap_rect_is_empty (cells))
    return;
  TmapChip chip = tmap_marks_get_chip (piece);
  int middle = cells.y + (cells.height - 1) / 2;
  /* Neighbours of one colour would read as one word. */
  gboolean is_swapped = has_piece_like (page, piece, (TmapCell){ cells.x - 1, middle }, chip.paper)
                        || has_piece_like (page, piece, (TmapCell){ cells.x + cells.width, middle }, chip.paper);
  gint32 ink = is_swapped ? chip.paper : chip.ink, paper = is_swapped ? chip.ink : chip.paper;
  for (int i = 0; i < cells.width * cells.height; i++)
    tmap_page_write (page, (TmapCell){ cells.x + i % cells.width, cells.y + i / cells.width }, "%%", paper, paper);
  TmapCell at = tmap_page_locate (page, (TmapCell){ cells.x, middle });
  tmap_blocks_write (page->blocks, at.x + cells.width - 1, at.y, chip.letters, ink, paper);
}

/* Pointers go beside it, where no other piece will cover them. */
static void
draw_turn (const TmapPage *page, const TmapPiece *piece)
{
  int y = piece->cell.y + (piece->side - 1) / 2;
  TmapBlock *before = tmap_page_get_cell (page, (TmapCell){ piece->cell.x - 1, y });
  TmapBlock *after = tmap_page_get_cell (page, (TmapCell){ piece->cell.x + piece->side, y });
  if (before != NULL && before[1].letter == ' ')
    before[1] = (TmapBlock){ 0xbb, UP, before[1].paper };
  if (after != NULL && after[0].letter == 0xb7)
    after[0] = (TmapBlock){ 0xab, UP, after[0].paper };
}

GPtrArray *
tmap_marks_draw (const TmapPage *page)
{
  const TmapOverlay *overlay = page->overlay;
  for (guint i = 0; i < overlay->shapes->len; i++)
    draw_shape (page, &g_array_index (overlay->shapes, TmapShape, i));
  for (guint i = 0; i < overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (overlay, i);
      if (piece->has_trail)
        draw_trail (page, piece);
      if (piece->is_up)
        draw_turn (page, piece);
    }
  GPtrArray *unwritten = g_ptr_array_new ();
  for (guint i = 0; i < overlay->labels->len; i++)
    if (!draw_label (page, &g_array_index (overlay->labels, TmapLabel, i)))
      g_ptr_array_add (unwritten, &g_array_index (overlay->labels, TmapLabel, i));
  /* The living stand on the dead. */
  for (int dead = 1; dead >= 0; dead--)
    for (guint i = 0; i < overlay->pieces->len; i++)
      if (is_dead (tmap_overlay_get_piece (overlay, i)) == dead)
        draw_piece (page, tmap_overlay_get_piece (overlay, i));
  return unwritten;
}
