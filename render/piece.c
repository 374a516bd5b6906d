#include "render/piece.h"

#include "map/figure.h"
#include "render/dots.h"
#include "render/ink.h"

/* A disc this wide holds two letters at one pixel a dot. A smaller one holds one, or none. */
#define PAIR_PX 15
#define LETTER_PX 11
/* A piece that is smaller than this is only its colour. */
#define FIGURE_PX 8
/* Marks have a pixel a dot for each of these in a cell. */
#define BADGE_CELL_PX 20
#define ICON_CELL_PX 24
#define ICON_DOTS 9
#define DIGIT_DOTS ((TmapSize){ 3, 5 })

#define TURN 0xffffd83cu
#define CROSS 0xffe83030u
#define WELL 0xff48d058u
#define HURT 0xfff4c030u
#define DYING 0xfff04038u

static const guint8 digits[10][5] = {
  { 7, 5, 5, 5, 7 }, { 2, 6, 2, 2, 7 }, { 6, 1, 2, 4, 7 }, { 6, 1, 2, 1, 6 }, { 5, 5, 7, 1, 1 },
  { 7, 4, 6, 1, 6 }, { 3, 4, 7, 5, 7 }, { 7, 1, 2, 2, 2 }, { 7, 5, 7, 5, 7 }, { 7, 5, 7, 1, 6 },
};

static const TmapDataFigure *
find_figure (const TmapPiece *piece)
{
  return *piece->figure != '\0' ? tmap_figure_find (piece->figure) : NULL;
}

static int
get_dot_px (double width_px, int px_a_dot)
{
  return (int) CLAMP (tmap_snap (width_px / px_a_dot), 1, 1 << 16);
}

static TmapBox
center_square (TmapBox box, double side)
{
  return (TmapBox){ box.x + floor ((box.width - side) / 2), box.y + floor ((box.height - side) / 2), side, side };
}

/* A long number goes on a badge. */
static gboolean
has_badge (const TmapPiece *piece)
{
  return *piece->badge != '\0' && (find_figure (piece) != NULL || g_utf8_strlen (piece->initials, -1) > 2);
}

static void
draw_initials (TmapPixels pixels, TmapBox box, const TmapPiece *piece)
{
  TmapColor ink = tmap_ink_contrast (piece->color);
  char initials[sizeof piece->initials];
  g_utf8_strncpy (initials, piece->initials, has_badge (piece) ? 1 : 2);
  g_autofree char *latin = g_str_is_ascii (initials) ? g_strdup (initials) : g_str_to_ascii (initials, "C");
  int n_letters = (int) strlen (latin);
  if (n_letters == 0 || n_letters > 2 || !g_ascii_isalnum (latin[0]) || !g_ascii_isalnum (latin[n_letters - 1]))
    {
      tmap_ink_text (pixels, box, initials, (int) (box.width * (g_utf8_strlen (initials, -1) > 1 ? 0.42 : 0.6)), ink);
      return;
    }
  n_letters = box.width < PAIR_PX ? 1 : n_letters;
  latin[n_letters] = '\0';
  int dot_px = (int) CLAMP (box.width / (n_letters == 1 ? PAIR_PX - 1 : PAIR_PX + 1), 1, 1 << 16);
  TmapSize size = tmap_dots_measure (n_letters, dot_px);
  tmap_dots_draw (
      pixels,
      (TmapPoint){ box.x + floor ((box.width - size.width) / 2), box.y + floor ((box.width - size.height) / 2) },
      dot_px, latin, ink);
}

static void
draw_figure (TmapPixels pixels, TmapBox box, const TmapPiece *piece, const TmapDataFigure *figure)
{
  gboolean is_large = figure->large != NULL && piece->side > 1 && box.width > figure->side_px;
  int source_px = is_large ? 2 * figure->side_px : figure->side_px;
  /* By a whole factor where one comes close, and within the ring where there is room. */
  double factor = floor (box.width / source_px), side = (factor >= 5 ? tmap_snap (0.85 * factor) : factor) * source_px;
  double cell_px = box.width / piece->side;
  TmapColor shade = 0xff000000u | ((piece->color >> 2 & 0x3f3f3f) + (piece->color >> 3 & 0x1f1f1f));
  tmap_ink_disc (pixels, tmap_box_grow (box, -MAX (cell_px / 9, 2)), shade, 0);
  tmap_ink_picture (pixels, side < 0.7 * box.width ? box : center_square (box, side),
                    is_large ? figure->large : figure->pixels, source_px);
}

static void
draw_cross (TmapPixels pixels, TmapBox box)
{
  for (int i = 0; i < 4; i++)
    {
      double half = MAX (box.width / 12, 1) + (i < 2 ? MAX (box.width / 24, 1) : 0),
             end = box.width * (i < 2 ? 0.2 : 0.22);
      double left = i % 2 ? box.width - end : end, right = box.width - left, aside = i % 2 ? -half : half;
      TmapPoint bar[] = { { left - aside / 2, end + half / 2 + 0.01 },
                          { left + aside / 2, end - half / 2 - 0.01 },
                          { right + aside / 2, box.width - end - half / 2 - 0.01 },
                          { right - aside / 2, box.width - end + half / 2 + 0.01 } };
      tmap_ink_polygon (pixels, bar, 4, (TmapPoint){ box.x, box.y }, i < 2 ? TMAP_INK_DARK : CROSS, TMAP_INK_SOLID, 0);
    }
}

static void
draw_body (TmapPixels pixels, TmapBox box, const TmapPiece *piece)
{
  const TmapDataFigure *figure = box.width >= FIGURE_PX ? find_figure (piece) : NULL;
  double cell_px = box.width / piece->side;
  double rim = figure != NULL ? floor (cell_px / 32) : box.width < LETTER_PX ? 0 : box.width / 16;
  if (rim > 0)
    tmap_ink_disc (pixels, box, TMAP_INK_DARK, 0);
  tmap_ink_disc (pixels, tmap_box_grow (box, -rim), piece->color, 0);
  if (figure != NULL)
    draw_figure (pixels, box, piece, figure);
  else if (box.width >= LETTER_PX)
    draw_initials (pixels, box, piece);
}

void
tmap_piece_draw (TmapPixels pixels, TmapBox box, const TmapPiece *piece)
{
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (pixels));
  gboolean is_dead = tmap_piece_has_condition (piece, TMAP_CONDITION_DEAD);
  if (tmap_rect_is_empty (part))
    return;
  if (!is_dead && !piece->is_hidden)
    {
      draw_body (pixels, box, piece);
      return;
    }
  TmapPixels faint = tmap_pixels_new ((TmapSize){ part.width, part.height });
  tmap_pixels_fill (faint, 0);
  draw_body (faint, tmap_box_move (box, (TmapPoint){ -part.x, -part.y }), piece);
  tmap_pixels_recolor (faint, is_dead ? 0x80606068u : 0, 0xb0ffffffu);
  tmap_pixels_blend (tmap_pixels_crop (pixels, part), faint);
  g_free (faint.data);
  if (is_dead)
    draw_cross (pixels, box);
  if (piece->is_hidden)
    tmap_ink_mark_hidden (pixels, box, get_dot_px (box.width / piece->side, BADGE_CELL_PX));
}

void
tmap_piece_draw_turn (TmapPixels pixels, TmapBox box, const TmapPiece *piece)
{
  double width = tmap_snap (box.width / piece->side / 8);
  tmap_ink_disc (pixels, tmap_box_grow (box, 2 * width), TMAP_INK_DARK, 2.5 * width);
  tmap_ink_disc (pixels, tmap_box_grow (box, 1.5 * width), TURN, width);
}

/* Marks */

static TmapSize
measure_badge (const char *number, int dot_px)
{
  return (TmapSize){ ((int) strlen (number) * (DIGIT_DOTS.width + 1) + 1) * dot_px, (DIGIT_DOTS.height + 2) * dot_px };
}

static void
draw_badge (TmapPixels pixels, TmapPoint at, int dot_px, const char *number)
{
  TmapSize size = measure_badge (number, dot_px);
  tmap_ink_tint (pixels, (TmapBox){ at.x, at.y, size.width, size.height }, TMAP_INK_DARK, TMAP_INK_SOLID);
  for (; g_ascii_isdigit (*number); number++, at.x += (DIGIT_DOTS.width + 1) * dot_px)
    tmap_dots_draw_rows (pixels, (TmapPoint){ at.x + dot_px, at.y + dot_px }, dot_px, digits[*number - '0'], DIGIT_DOTS,
                         TMAP_INK_LIGHT);
}

void
tmap_piece_draw_count (TmapPixels pixels, TmapBox box, int count)
{
  char number[16];
  g_snprintf (number, sizeof number, "%d", count);
  int dot_px = get_dot_px (box.width, BADGE_CELL_PX);
  TmapSize size = measure_badge (number, dot_px);
  if (size.width <= box.width && size.height <= box.height)
    draw_badge (
        pixels,
        (TmapPoint){ box.x + floor ((box.width - size.width) / 2), box.y + floor ((box.height - size.height) / 2) },
        dot_px, number);
}

static void
draw_health (TmapPixels pixels, TmapBox bar, const TmapPiece *piece)
{
  double share = CLAMP ((double) piece->health / piece->max_health, 0, 1), edge = MAX (floor (bar.height / 5), 1);
  tmap_ink_tint (pixels, bar, TMAP_INK_DARK, TMAP_INK_SOLID);
  bar = tmap_box_grow (bar, -edge);
  tmap_ink_tint (pixels, bar, TMAP_INK_LIGHT, 48);
  /* Any health at all shows, and so does any wound. */
  bar.width = share == 0 || share == 1 ? share * bar.width : CLAMP (tmap_snap (share * bar.width), 1, bar.width - 1);
  tmap_ink_tint (pixels, bar, share > 0.5 ? WELL : share > 0.25 ? HURT : DYING, TMAP_INK_SOLID);
}

/* A word with no icon gets its first letter. */
static void
draw_condition (TmapPixels pixels, TmapBox box, const char *word)
{
  const TmapDataFigure *icon = tmap_condition_find (word);
  int dot_px = (int) box.width / ICON_DOTS;
  if (icon != NULL)
    {
      tmap_ink_picture (pixels, box, icon->pixels, icon->side_px);
      return;
    }
  char letter[8] = "";
  g_unichar_to_utf8 (g_unichar_toupper (g_utf8_get_char (word)), letter);
  tmap_ink_tint (pixels, (TmapBox){ box.x + dot_px, box.y, box.width - 2 * dot_px, box.height }, 0xfff2f0e6u,
                 TMAP_INK_SOLID);
  if (tmap_dots_can_draw (letter))
    tmap_dots_draw (pixels, (TmapPoint){ box.x + 2 * dot_px, box.y + dot_px }, dot_px, letter, TMAP_INK_DARK);
  else
    tmap_ink_text (pixels, box, letter, 7 * dot_px, TMAP_INK_DARK);
}

/* They stand on the top edge, and close up as they grow many. */
static void
draw_conditions (TmapPixels pixels, TmapBox box, const TmapPiece *piece)
{
  int dot_px = get_dot_px (box.width / piece->side, ICON_CELL_PX);
  double side = ICON_DOTS * dot_px, room = box.width + 6 * dot_px - side;
  double step = MIN (side - dot_px, room / MAX (piece->n_conditions - 1, 1));
  for (int i = 0; i < piece->n_conditions; i++)
    draw_condition (pixels, (TmapBox){ box.x - 3 * dot_px + floor (i * step), box.y - 4 * dot_px, side, side },
                    piece->conditions[i]);
}

void
tmap_piece_draw_marks (TmapPixels pixels, TmapBox box, const TmapPiece *piece)
{
  double cell_px = box.width / piece->side;
  if (cell_px < FIGURE_PX || tmap_piece_has_condition (piece, TMAP_CONDITION_DEAD))
    return;
  int dot_px = get_dot_px (cell_px, BADGE_CELL_PX);
  TmapSize badge = has_badge (piece) ? measure_badge (piece->badge, dot_px) : (TmapSize){ 0 };
  if (badge.width > box.width)
    badge.width = 0;
  if (badge.width > 0)
    draw_badge (pixels, (TmapPoint){ box.x + box.width - badge.width, box.y + box.height - badge.height }, dot_px,
                piece->badge);
  double height = MAX (tmap_snap (cell_px / 7), cell_px < PAIR_PX ? 3 : 4);
  double width = MAX (box.width - MAX (badge.width - 1, 0), FIGURE_PX);
  if (piece->max_health > 0)
    draw_health (pixels, (TmapBox){ box.x, box.y + box.height - height, width, height }, piece);
  draw_conditions (pixels, box, piece);
}
