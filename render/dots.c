#include "render/dots.h"

#include "render/box.h"

#define GLYPH_WIDTH 5
#define GLYPH_HEIGHT 7
#define N_ROWS (GLYPH_HEIGHT + 1)
#define SPACE_WIDTH 2

/* From '!' to '~'. Rows from the top, with the rightmost dot in the lowest bit. */
/* clang-format off */
static const guint8 glyphs['~' - ' '][N_ROWS] = {
  {  1,  1,  1,  1,  1,  0,  1 }, {  5,  5 },                     { 10, 10, 31, 10, 31, 10, 10 },
  {  4, 15, 20, 14,  5, 30,  4 }, { 25, 25,  2,  4,  8, 19, 19 }, { 12, 18, 20,  8, 21, 18, 13 },
  {  1,  1 },                     {  1,  2,  2,  2,  2,  2,  1 }, {  2,  1,  1,  1,  1,  1,  2 },
  {  0,  5,  2,  5 },             {  0,  4,  4, 31,  4,  4 },     {  0,  0,  0,  0,  0,  0,  1,  2 },
  {  0,  0,  0,  7 },             {  0,  0,  0,  0,  0,  0,  1 }, {  1,  1,  2,  2,  2,  4,  4 },
  /* 0 */
  { 14, 17, 19, 21, 25, 17, 14 }, {  2,  6,  2,  2,  2,  2,  7 }, { 14, 17,  1,  6,  8, 16, 31 },
  { 30,  1,  1, 14,  1,  1, 30 }, {  2,  6, 10, 18, 31,  2,  2 }, { 31, 16, 30,  1,  1, 17, 14 },
  { 14, 16, 16, 30, 17, 17, 14 }, { 31,  1,  2,  2,  4,  4,  4 }, { 14, 17, 17, 14, 17, 17, 14 },
  { 14, 17, 17, 15,  1,  1, 14 }, {  0,  0,  1,  0,  0,  0,  1 }, {  0,  0,  1,  0,  0,  0,  1,  2 },
  {  0,  1,  2,  4,  2,  1 },     {  0,  0, 15,  0, 15 },         {  0,  4,  2,  1,  2,  4 },
  { 14, 17,  1,  2,  4,  0,  4 }, { 14, 17, 23, 21, 23, 16, 14 },
  /* A */
  { 14, 17, 17, 31, 17, 17, 17 }, { 30, 17, 17, 30, 17, 17, 30 }, { 14, 17, 16, 16, 16, 17, 14 },
  { 30, 17, 17, 17, 17, 17, 30 }, { 31, 16, 16, 30, 16, 16, 31 }, { 31, 16, 16, 30, 16, 16, 16 },
  { 14, 17, 16, 19, 17, 17, 14 }, { 17, 17, 17, 31, 17, 17, 17 }, {  7,  2,  2,  2,  2,  2,  7 },
  {  3,  1,  1,  1, 17, 17, 14 }, { 17, 18, 20, 24, 20, 18, 17 }, { 16, 16, 16, 16, 16, 16, 31 },
  { 17, 27, 21, 21, 17, 17, 17 }, { 17, 25, 25, 21, 19, 19, 17 }, { 14, 17, 17, 17, 17, 17, 14 },
  { 30, 17, 17, 30, 16, 16, 16 }, { 14, 17, 17, 17, 21, 18, 13 }, { 30, 17, 17, 30, 18, 17, 17 },
  { 14, 17, 16, 14,  1, 17, 14 }, { 31,  4,  4,  4,  4,  4,  4 }, { 17, 17, 17, 17, 17, 17, 14 },
  { 17, 17, 17, 17, 10, 10,  4 }, { 17, 17, 17, 21, 21, 27, 17 }, { 17, 17, 10,  4, 10, 17, 17 },
  { 17, 17, 10,  4,  4,  4,  4 }, { 31,  1,  2,  4,  8, 16, 31 }, {  3,  2,  2,  2,  2,  2,  3 },
  {  4,  4,  2,  2,  2,  1,  1 }, {  3,  1,  1,  1,  1,  1,  3 }, {  2,  5 },
  {  0,  0,  0,  0,  0,  0, 15 }, {  2,  1 },
  /* a */
  {  0,  0,  6,  1,  7,  9,  7 }, {  8,  8, 14,  9,  9,  9, 14 }, {  0,  0,  7,  8,  8,  8,  7 },
  {  1,  1,  7,  9,  9,  9,  7 }, {  0,  0,  6,  9, 15,  8,  7 }, {  3,  4,  7,  4,  4,  4,  4 },
  {  0,  0,  7,  9,  9,  7,  1, 14 }, {  8,  8, 14,  9,  9,  9,  9 }, {  1,  0,  1,  1,  1,  1,  1 },
  {  1,  0,  1,  1,  1,  1,  1,  2 }, {  8,  8,  9, 10, 12, 10,  9 }, {  2,  2,  2,  2,  2,  2,  1 },
  {  0,  0, 30, 21, 21, 21, 21 }, {  0,  0, 14,  9,  9,  9,  9 }, {  0,  0,  6,  9,  9,  9,  6 },
  {  0,  0, 14,  9,  9, 14,  8,  8 }, {  0,  0,  7,  9,  9,  7,  1,  1 }, {  0,  0,  5,  6,  4,  4,  4 },
  {  0,  0,  7,  8,  6,  1, 14 }, {  0,  4,  7,  4,  4,  4,  3 }, {  0,  0,  9,  9,  9,  9,  7 },
  {  0,  0, 17, 17, 10, 10,  4 }, {  0,  0, 17, 21, 21, 21, 10 }, {  0,  0,  9,  9,  6,  9,  9 },
  {  0,  0,  9,  9,  9,  7,  1, 14 }, {  0,  0, 15,  1,  6,  8, 15 }, {  1,  2,  2,  4,  2,  2,  1 },
  {  1,  1,  1,  1,  1,  1,  1 }, {  4,  2,  2,  1,  2,  2,  4 }, {  0,  0,  8, 21,  2 },
};
/* clang-format on */

static const guint8 *
get_rows (char c)
{
  static const guint8 blank[N_ROWS];
  return g_ascii_isgraph (c) ? glyphs[c - '!'] : blank;
}

static int
get_width (char c)
{
  guint all = 0;
  for (int y = 0; y < N_ROWS; y++)
    all |= get_rows (c)[y];
  return all != 0 ? (int) g_bit_storage (all) : SPACE_WIDTH;
}

gboolean
tmap_dots_can_draw (const char *text)
{
  while (g_ascii_isprint (*text))
    text++;
  return *text == '\0';
}

void
tmap_dots_draw_rows (TmapPixels pixels, TmapPoint at, int dot_px, const guint8 *rows, TmapSize size, TmapColor ink)
{
  TmapBox box = { at.x, at.y, (double) size.width * dot_px, (double) size.height * dot_px };
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (pixels));
  for (int y = part.y; y < part.y + part.height; y++)
    {
      guint32 *row = tmap_pixels_get_row (pixels, y);
      guint bits = rows[(y - (int) at.y) / dot_px];
      for (int end = (int) at.x + size.width * dot_px; bits != 0; bits >>= 1, end -= dot_px)
        for (int x = MAX (end - dot_px, part.x); (bits & 1) != 0 && x < MIN (end, part.x + part.width); x++)
          row[x] = ink;
    }
}

TmapSize
tmap_dots_measure (int n_letters, int dot_px)
{
  return (TmapSize){ (n_letters * (GLYPH_WIDTH + 1) - 1) * dot_px, GLYPH_HEIGHT * dot_px };
}

void
tmap_dots_draw (TmapPixels pixels, TmapPoint at, int dot_px, const char *text, TmapColor ink)
{
  for (; *text != '\0'; text++, at.x += (GLYPH_WIDTH + 1) * dot_px)
    {
      int width = get_width (*text), indent_px = (GLYPH_WIDTH - width) / 2 * dot_px;
      tmap_dots_draw_rows (pixels, (TmapPoint){ at.x + indent_px, at.y }, dot_px, get_rows (*text),
                           (TmapSize){ width, N_ROWS }, ink);
    }
}

int
tmap_dots_measure_words (const char *text, int dot_px)
{
  int width = 0;
  for (; *text != '\0'; text++)
    width += get_width (*text) + 1;
  return MAX (width - 1, 0) * dot_px;
}

void
tmap_dots_draw_words (TmapPixels pixels, TmapPoint at, int dot_px, const char *text, TmapColor ink)
{
  for (; *text != '\0'; at.x += (get_width (*text++) + 1) * dot_px)
    tmap_dots_draw_rows (pixels, at, dot_px, get_rows (*text), (TmapSize){ get_width (*text), N_ROWS }, ink);
}
