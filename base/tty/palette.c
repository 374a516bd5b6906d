#include "base/tty/palette.h"

#include <math.h>

#define XTERM_FIRST 16
#define XTERM_FIRST_GREY 232
#define XTERM_COLOURS 256
#define OPAQUE_ENOUGH 96
#define UPPER_HALF 0x2580
#define LOWER_HALF 0x2584

/* Below this chroma a colour reads as grey, and below this lightness as black. */
#define GREY_CHROMA 0.045F
#define BLACK_LIGHTNESS 0.22F
/* Stone is often drawn bluish, and must not turn into water. */
#define BLUISH_GREY_CHROMA 0.065F
/* A picture with less range of lightness than this is taken as flat. */
#define LEAST_RANGE 0.15F
#define MIDDLE_GREY 0.45F
#define GREY_CONTRAST 1.6F
/* A letter needs this much between its lightness and its paper's. */
#define LEAST_CONTRAST 0.14F

const guint32 tmap_ansi_colors[] = {
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
  0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
};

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
  float darkest, lightest; /* of a mosaic's greys */
} Choices;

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

static Choices
list_choices (TmapPalette palette)
{
  Choices choices = { .is_small = palette.kind == TMAP_PICTURE_BLOCKS_PALETTE, .darkest = 1 };
  choices.first = choices.is_small ? 0 : XTERM_FIRST;
  choices.end = choices.is_small                          ? MIN (palette.n_colors, XTERM_COLOURS)
                : palette.kind == TMAP_PICTURE_BLOCKS_256 ? XTERM_COLOURS
                                                          : 0;
  for (int i = choices.first; i < choices.end; i++)
    choices.colours[i] = to_colour (choices.is_small ? palette.colors[i] : get_xterm_rgb (i));
  return choices;
}

static gint32
find_nearest (const Choices *choices, gint32 rgb)
{
  if (choices->end == 0 || rgb == TMAP_BLOCK_CLEAR)
    return rgb;
  Colour wanted = to_colour (rgb);
  /* Floor and wall are often two middling greys, which black and white can tell apart only if they are spread out. */
  if (is_greyish (wanted) && choices->lightest - choices->darkest > LEAST_RANGE)
    {
      float rank = (wanted.lightness - choices->darkest) / (choices->lightest - choices->darkest);
      wanted = (Colour){ MIDDLE_GREY + (rank - MIDDLE_GREY) * GREY_CONTRAST };
    }
  gint32 nearest = choices->first;
  float least = G_MAXFLOAT;
  for (int i = choices->first; i < choices->end; i++)
    {
      float distance = (choices->is_small ? measure_far : measure_near) (wanted, choices->colours[i]);
      if (distance < least)
        {
          least = distance;
          nearest = i;
        }
    }
  return nearest;
}

static gint32
fit_pixel (const Choices *choices, const guint8 *pixel)
{
  return pixel[3] >= OPAQUE_ENOUGH ? find_nearest (choices, (gint32) get_rgb (pixel)) : TMAP_BLOCK_CLEAR;
}

TmapBlocks *
tmap_palette_make_mosaic (TmapPalette palette, const guint8 *rgba, TmapSize size_px)
{
  Choices choices = list_choices (palette);
  gsize row_size = (gsize) 4 * size_px.width;
  for (const guint8 *pixel = rgba; choices.is_small && pixel < rgba + row_size * size_px.height; pixel += 4)
    {
      Colour colour = to_colour (get_rgb (pixel));
      if (pixel[3] < OPAQUE_ENOUGH || !is_greyish (colour))
        continue;
      choices.darkest = MIN (choices.darkest, colour.lightness);
      choices.lightest = MAX (choices.lightest, colour.lightness);
    }

  TmapBlocks *mosaic = tmap_blocks_new_blank ((TmapSize){ size_px.width, (size_px.height + 1) / 2 });
  for (int y = 0; y < size_px.height; y += 2)
    for (int x = 0; x < size_px.width; x++)
      {
        const guint8 *pixel = rgba + y * row_size + (gsize) 4 * x;
        gint32 top = fit_pixel (&choices, pixel);
        gint32 bottom = y + 1 < size_px.height ? fit_pixel (&choices, pixel + row_size) : TMAP_BLOCK_CLEAR;
        /* Only paper can be clear, so a clear top needs the other half block. */
        if (top != TMAP_BLOCK_CLEAR)
          *tmap_blocks_get (mosaic, x, y / 2) = (TmapBlock){ UPPER_HALF, top, bottom };
        else if (bottom != TMAP_BLOCK_CLEAR)
          *tmap_blocks_get (mosaic, x, y / 2) = (TmapBlock){ LOWER_HALF, bottom, top };
      }
  return mosaic;
}

static float
measure_contrast (const Choices *choices, gint32 a, gint32 b)
{
  return fabsf (choices->colours[a].lightness - choices->colours[b].lightness);
}

static TmapBlock
fit_block (const Choices *choices, TmapBlock block)
{
  TmapBlock fitted = { block.letter, find_nearest (choices, block.ink), find_nearest (choices, block.paper) };
  if (!choices->is_small || block.ink == block.paper || MIN (block.ink, block.paper) == TMAP_BLOCK_CLEAR
      || measure_contrast (choices, fitted.ink, fitted.paper) >= LEAST_CONTRAST)
    return fitted;
  gint32 black = find_nearest (choices, 0), white = find_nearest (choices, 0xffffff);
  fitted.ink =
      measure_contrast (choices, black, fitted.paper) > measure_contrast (choices, white, fitted.paper) ? black : white;
  return fitted;
}

void
tmap_palette_fit_plan (TmapPalette palette, TmapBlocks *plan)
{
  Choices choices = list_choices (palette);
  TmapBlock last = { 0, TMAP_BLOCK_CLEAR, TMAP_BLOCK_CLEAR }, fitted = last;
  for (TmapBlock *block = plan->data; block < tmap_blocks_get (plan, 0, plan->size.height); block++)
    {
      if (block->ink != last.ink || block->paper != last.paper)
        fitted = fit_block (&choices, last = *block);
      *block = (TmapBlock){ block->letter, fitted.ink, fitted.paper };
    }
}
