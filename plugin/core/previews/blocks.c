#include "plugin/core/previews/blocks.h"

#include <math.h>

#define XTERM_FIRST 16
#define XTERM_FIRST_GREY 232
#define XTERM_COLOURS 256
#define OPAQUE_ENOUGH 96

/* Below this chroma a colour reads as grey, and below this lightness as black. */
#define GREY_CHROMA 0.045F
#define BLACK_LIGHTNESS 0.22F
/* Stone is often drawn bluish, and must not turn into water. */
#define BLUISH_GREY_CHROMA 0.065F
/* A picture with less range of lightness than this is taken as flat. */
#define LEAST_RANGE 0.15F
#define MIDDLE_GREY 0.45F
#define GREY_CONTRAST 1.6F

/* A colour in Oklab, where distance matches what the eye sees. */
typedef struct
{
  float lightness, a, b;
} Colour;

typedef struct
{
  Colour colours[XTERM_COLOURS];
  int first, end;
  gboolean is_small;
  float darkest, lightest; /* of the picture */
} Palette;

static float
to_linear (guint value)
{
  float encoded = (float) (value & 0xff) / 255;
  return encoded <= 0.04045F ? encoded / 12.92F : powf ((encoded + 0.055F) / 1.055F, 2.4F);
}

static Colour
to_colour (guint32 rgb)
{
  float r = to_linear (rgb >> 16), g = to_linear (rgb >> 8), b = to_linear (rgb);
  float l = cbrtf (0.4122214708F * r + 0.5363325363F * g + 0.0514459929F * b);
  float m = cbrtf (0.2119034982F * r + 0.6806995451F * g + 0.1073969566F * b);
  float s = cbrtf (0.0883024619F * r + 0.2817188376F * g + 0.6299787005F * b);
  return (Colour){ 0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s,
                   1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
                   0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s };
}

static guint32
get_xterm_rgb (int index)
{
  static const guint32 levels[] = { 0, 95, 135, 175, 215, 255 };
  if (index >= XTERM_FIRST_GREY)
    return (8 + 10 * (index - XTERM_FIRST_GREY)) * 0x010101;
  index -= XTERM_FIRST;
  return levels[index / 36] << 16 | levels[index / 6 % 6] << 8 | levels[index % 6];
}

static guint32
get_rgb (const guint8 *pixel)
{
  return (guint32) pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static float
get_chroma (Colour colour)
{
  return sqrtf (colour.a * colour.a + colour.b * colour.b);
}

static gboolean
is_greyish (Colour colour)
{
  return get_chroma (colour) < (colour.b < 0 ? BLUISH_GREY_CHROMA : GREY_CHROMA) || colour.lightness < BLACK_LIGHTNESS;
}

static float
square (float x)
{
  return x * x;
}

/* Hue counts for more than lightness, because the cube's coarse steps would otherwise turn dark greens and browns grey.
 */
static float
measure_near (Colour wanted, Colour offered)
{
  return square (wanted.lightness - offered.lightness)
         + 3 * (square (wanted.a - offered.a) + square (wanted.b - offered.b));
}

/* With a handful of colours none is near, and the nearest to grass, water and stone alike is some grey. So a grey stays
 * grey, and a colour keeps its hue at the cost of its shade. */
static float
measure_far (Colour wanted, Colour offered)
{
  float wanted_chroma = get_chroma (wanted), offered_chroma = get_chroma (offered);
  gboolean wants_grey = is_greyish (wanted);
  float shade = square (wanted.lightness - offered.lightness);
  if (wants_grey != (offered_chroma < GREY_CHROMA))
    return 100 + shade;
  if (wants_grey)
    return shade;
  float hue = 1 - (wanted.a * offered.a + wanted.b * offered.b) / (wanted_chroma * offered_chroma);
  return hue + 2 * shade + 2 * square (wanted_chroma - offered_chroma);
}

static gint32
find_nearest (const Palette *palette, guint32 rgb)
{
  Colour wanted = to_colour (rgb);
  /* Floor and wall are often two middling greys, which black and white can tell apart only if they are spread out. */
  if (palette->is_small && is_greyish (wanted) && palette->lightest - palette->darkest > LEAST_RANGE)
    {
      float rank = (wanted.lightness - palette->darkest) / (palette->lightest - palette->darkest);
      wanted = (Colour){ MIDDLE_GREY + (rank - MIDDLE_GREY) * GREY_CONTRAST };
    }
  gint32 nearest = palette->first;
  float least = G_MAXFLOAT;
  for (int i = palette->first; i < palette->end; i++)
    {
      float distance = (palette->is_small ? measure_far : measure_near) (wanted, palette->colours[i]);
      if (distance < least)
        {
          least = distance;
          nearest = i;
        }
    }
  return nearest;
}

static void
fill_palette (Palette *palette, const TmapDisplay *display, const guint8 *rgba, gsize n_pixels)
{
  palette->is_small = display->kind == TMAP_PICTURE_BLOCKS_PALETTE;
  palette->first = palette->is_small ? 0 : XTERM_FIRST;
  palette->end = palette->is_small ? MIN (display->n_palette, XTERM_COLOURS) : XTERM_COLOURS;
  for (int i = palette->first; i < palette->end; i++)
    palette->colours[i] = to_colour (palette->is_small ? display->palette[i] : get_xterm_rgb (i));

  palette->darkest = 1;
  palette->lightest = 0;
  for (const guint8 *pixel = rgba; palette->is_small && pixel < rgba + 4 * n_pixels; pixel += 4)
    {
      Colour colour = to_colour (get_rgb (pixel));
      if (pixel[3] < OPAQUE_ENOUGH || !is_greyish (colour))
        continue;
      palette->darkest = MIN (palette->darkest, colour.lightness);
      palette->lightest = MAX (palette->lightest, colour.lightness);
    }
}

TmapBlock *
tmap_blocks_new (const guint8 *rgba, TmapSize size_px, const TmapDisplay *display)
{
  Palette palette = { 0 };
  gboolean is_rgb = display->kind == TMAP_PICTURE_BLOCKS_RGB;
  if (!is_rgb)
    fill_palette (&palette, display, rgba, (gsize) size_px.width * size_px.height);

  int n_rows = (size_px.height + 1) / 2;
  TmapBlock *blocks = g_new (TmapBlock, (gsize) size_px.width * n_rows);
  for (int y = 0; y < 2 * n_rows; y++)
    for (int x = 0; x < size_px.width; x++)
      {
        const guint8 *pixel = y < size_px.height ? rgba + 4 * ((gsize) y * size_px.width + x) : NULL;
        gint32 colour = TMAP_BLOCK_CLEAR;
        if (pixel != NULL && pixel[3] >= OPAQUE_ENOUGH)
          colour = is_rgb ? (gint32) get_rgb (pixel) : find_nearest (&palette, get_rgb (pixel));
        TmapBlock *block = &blocks[(gsize) (y / 2) * size_px.width + x];
        *(y % 2 == 0 ? &block->top : &block->bottom) = colour;
      }
  return blocks;
}
