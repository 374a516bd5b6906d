#include "render/disc.h"

#include "base/module.h"
#include "render/box.h"
#include "render/modules/text.h"

#define GLYPH_WIDTH 5
#define GLYPH_HEIGHT 7
/* A disc this wide holds two letters at one pixel a dot. A smaller one holds one, or none. */
#define PAIR_PX 15
#define LETTER_PX 11
#define DARK 0xff14141cu
#define LIGHT 0xffffffffu

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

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
};
/* clang-format on */

static TmapChannels
mix (TmapChannels from, TmapChannels to, double share)
{
  return from + (to - from) * (float) CLAMP (share, 0, 1);
}

static void
fill_disc (TmapPixels pixels, TmapBox box, TmapColor color)
{
  TmapRect part = tmap_box_clip (box, tmap_pixels_get_rect (pixels));
  double radius = box.width / 2, rim = box.width < LETTER_PX ? 0 : box.width / 16;
  TmapChannels face = tmap_pixel_to_channels (color), edge = tmap_pixel_to_channels (DARK);
  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x++)
      {
        double dx = x + 0.5 - box.x - radius, dy = y + 0.5 - box.y - radius;
        double depth = radius + 0.5 - sqrt (dx * dx + dy * dy);
        guint32 *pixel = tmap_pixels_get_row (pixels, y) + x;
        if (depth >= rim + 1)
          *pixel = color;
        else if (depth > 0)
          *pixel = tmap_pixel_from_channels (
              mix (tmap_pixel_to_channels (*pixel), rim > 0 ? mix (edge, face, depth - rim) : face, depth));
      }
}

static void
draw_dots (TmapPixels pixels, TmapBox box, const char *initials, TmapColor ink)
{
  int n_letters = box.width < PAIR_PX ? 1 : (int) strlen (initials);
  double dot_px = MAX (floor (box.width / (n_letters == 1 ? PAIR_PX - 1 : PAIR_PX + 1)), 1);
  double left = box.x + floor ((box.width - (n_letters * (GLYPH_WIDTH + 1) - 1) * dot_px) / 2);
  double top = box.y + floor ((box.width - GLYPH_HEIGHT * dot_px) / 2);
  for (int i = 0; i < n_letters; i++)
    {
      const guint8 *rows = glyphs[strchr (letters, initials[i]) - letters];
      for (int y = 0; y < GLYPH_HEIGHT; y++)
        for (int x = 0; x < GLYPH_WIDTH; x++)
          {
            if ((rows[y] >> (GLYPH_WIDTH - 1 - x) & 1) == 0)
              continue;
            TmapBox dot = { left + (i * (GLYPH_WIDTH + 1) + x) * dot_px, top + y * dot_px, dot_px, dot_px };
            tmap_pixels_fill (tmap_pixels_crop (pixels, tmap_box_clip (dot, tmap_pixels_get_rect (pixels))), ink);
          }
    }
}

static void
draw_text (TmapPixels pixels, TmapBox box, char *initials, TmapColor ink)
{
  static gsize is_tried;
  static const TmapTextModule *module;
  if (g_once_init_enter (&is_tried))
    {
      module = tmap_module_load ("text", NULL);
      g_once_init_leave (&is_tried, 1);
    }
  if (module == NULL)
    return;
  TmapText text = { .text = initials,
                    .size_px = (int) (box.width * (g_utf8_strlen (initials, -1) > 1 ? 0.42 : 0.6)),
                    .bold = TRUE,
                    .horizontal = TMAP_TEXT_CENTER,
                    .vertical = TMAP_TEXT_CENTER };
  g_autoptr (cairo_t) cr = tmap_pixels_to_cairo (pixels);
  cairo_translate (cr, box.x, box.y);
  cairo_rectangle (cr, 0, 0, box.width, box.height);
  cairo_clip (cr);
  tmap_color_set_source (ink, cr);
  module->draw (cr, &text, box.width, box.height);
}

void
tmap_disc_draw (TmapPixels pixels, TmapBox box, const TmapPiece *piece)
{
  TmapColor color = piece->color;
  fill_disc (pixels, box, color);
  if (box.width < LETTER_PX)
    return;
  int brightness = 3 * (int) (color >> 16 & 0xff) + 6 * (int) (color >> 8 & 0xff) + (int) (color & 0xff);
  TmapColor ink = brightness > 1500 ? DARK : LIGHT;
  g_autofree char *initials = g_strdup (piece->initials);
  g_autofree char *latin = g_str_is_ascii (initials) ? g_strdup (initials) : g_str_to_ascii (initials, "C");
  if (*latin != '\0' && strlen (latin) <= 2 && latin[strspn (latin, letters)] == '\0')
    draw_dots (pixels, box, latin, ink);
  else
    draw_text (pixels, box, initials, ink);
}
