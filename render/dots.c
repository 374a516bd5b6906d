#include "render/dots.h"

#include "render/box.h"

#define GLYPH_WIDTH 5
#define GLYPH_HEIGHT 7

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789abcdefghijklmnopqrstuvwxyz";

/* Rows from the top, with the leftmost dot in the highest bit. */
/* clang-format off */
static const guint8 glyphs[sizeof letters - 1][GLYPH_HEIGHT] = {
  { 14, 17, 17, 31, 17, 17, 17 }, { 30, 17, 17, 30, 17, 17, 30 }, { 14, 17, 16, 16, 16, 17, 14 },
  { 30, 17, 17, 17, 17, 17, 30 }, { 31, 16, 16, 30, 16, 16, 31 }, { 31, 16, 16, 30, 16, 16, 16 },
  { 14, 17, 16, 19, 17, 17, 14 }, { 17, 17, 17, 31, 17, 17, 17 }, { 14,  4,  4,  4,  4,  4, 14 },
  {  3,  1,  1,  1, 17, 17, 14 }, { 17, 18, 20, 24, 20, 18, 17 }, { 16, 16, 16, 16, 16, 16, 31 },
  { 17, 27, 21, 21, 17, 17, 17 }, { 17, 25, 25, 21, 19, 19, 17 }, { 14, 17, 17, 17, 17, 17, 14 },
  { 30, 17, 17, 30, 16, 16, 16 }, { 14, 17, 17, 17, 21, 18, 13 }, { 30, 17, 17, 30, 18, 17, 17 },
  { 14, 17, 16, 14,  1, 17, 14 }, { 31,  4,  4,  4,  4,  4,  4 }, { 17, 17, 17, 17, 17, 17, 14 },
  { 17, 17, 17, 17, 10, 10,  4 }, { 17, 17, 17, 21, 21, 27, 17 }, { 17, 17, 10,  4, 10, 17, 17 },
  { 17, 17, 10,  4,  4,  4,  4 }, { 31,  1,  2,  4,  8, 16, 31 }, { 14, 17, 19, 21, 25, 17, 14 },
  {  4, 12,  4,  4,  4,  4, 14 }, { 14, 17,  1,  6,  8, 16, 31 }, { 30,  1,  1, 14,  1,  1, 30 },
  {  2,  6, 10, 18, 31,  2,  2 }, { 31, 16, 30,  1,  1, 17, 14 }, { 14, 16, 16, 30, 17, 17, 14 },
  { 31,  1,  2,  2,  4,  4,  4 }, { 14, 17, 17, 14, 17, 17, 14 }, { 14, 17, 17, 15,  1,  1, 14 },
  {  0,  0, 14,  1, 15, 17, 15 }, { 16, 16, 30, 17, 17, 17, 30 }, {  0,  0, 15, 16, 16, 16, 15 },
  {  1,  1, 15, 17, 17, 17, 15 }, {  0,  0, 14, 17, 31, 16, 14 }, {  6,  8, 28,  8,  8,  8,  8 },
  {  0, 15, 17, 17, 15,  1, 14 }, { 16, 16, 30, 17, 17, 17, 17 }, {  4,  0, 12,  4,  4,  4, 14 },
  {  2,  0,  6,  2,  2, 18, 12 }, { 16, 16, 18, 20, 24, 20, 18 }, { 12,  4,  4,  4,  4,  4,  6 },
  {  0,  0, 26, 21, 21, 21, 21 }, {  0,  0, 30, 17, 17, 17, 17 }, {  0,  0, 14, 17, 17, 17, 14 },
  {  0, 30, 17, 17, 30, 16, 16 }, {  0, 15, 17, 17, 15,  1,  1 }, {  0,  0, 22, 25, 16, 16, 16 },
  {  0,  0, 15, 16, 14,  1, 30 }, {  8,  8, 28,  8,  8,  9,  6 }, {  0,  0, 17, 17, 17, 17, 15 },
  {  0,  0, 17, 17, 17, 10,  4 }, {  0,  0, 17, 17, 21, 21, 10 }, {  0,  0, 17, 10,  4, 10, 17 },
  {  0, 17, 17, 17, 15,  1, 14 }, {  0,  0, 31,  2,  4,  8, 31 },
};
/* clang-format on */

gboolean
tmap_dots_can_draw (const char *text)
{
  return text[strspn (text, letters)] == '\0';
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
      const char *letter = strchr (letters, *text);
      for (int y = 0; letter != NULL && y < GLYPH_HEIGHT; y++)
        for (int x = 0; x < GLYPH_WIDTH; x++)
          {
            if ((glyphs[letter - letters][y] >> (GLYPH_WIDTH - 1 - x) & 1) == 0)
              continue;
            TmapBox dot = { at.x + x * dot_px, at.y + y * dot_px, dot_px, dot_px };
            tmap_pixels_fill (tmap_pixels_crop (pixels, tmap_box_clip (dot, tmap_pixels_get_rect (pixels))), ink);
          }
    }
}
