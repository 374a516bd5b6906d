/* The formulas are those of the W3C's "Compositing and Blending", with three more at the end. */
#include "render/images/decoder/blend.h"

#include <math.h>

typedef enum
{
  NORMAL,
  MULTIPLY,
  SCREEN,
  OVERLAY,
  DARKEN,
  LIGHTEN,
  COLOR_DODGE,
  COLOR_BURN,
  HARD_LIGHT,
  SOFT_LIGHT,
  DIFFERENCE,
  EXCLUSION,
  HUE,
  SATURATION,
  COLOR,
  LUMINOSITY,
  ADDITION,
  SUBTRACT,
  DIVIDE,
} Mode;

typedef struct
{
  double rgb[3]; /* from 0 to 1 */
} Color;

static double
light_hard (double below, double above)
{
  return above < 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

static double
light_softly (double below, double above)
{
  double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt (below);
  return above <= 0.5 ? below - (1 - 2 * above) * below * (1 - below) : below + (2 * above - 1) * (lifted - below);
}

static double
divide (double dividend, double divisor)
{
  return dividend <= 0 ? 0 : dividend >= divisor ? 1 : dividend / divisor;
}

static double
mix_channel (Mode mode, double below, double above)
{
  switch (mode)
    {
    case MULTIPLY:
      return below * above;
    case SCREEN:
      return below + above - below * above;
    case OVERLAY:
      return light_hard (above, below);
    case DARKEN:
      return fmin (below, above);
    case LIGHTEN:
      return fmax (below, above);
    case COLOR_DODGE:
      return divide (below, 1 - above);
    case COLOR_BURN:
      return 1 - divide (1 - below, above);
    case HARD_LIGHT:
      return light_hard (below, above);
    case SOFT_LIGHT:
      return light_softly (below, above);
    case DIFFERENCE:
      return fabs (below - above);
    case EXCLUSION:
      return below + above - 2 * below * above;
    case ADDITION:
      return fmin (below + above, 1);
    case SUBTRACT:
      return fmax (below - above, 0);
    case DIVIDE:
      return divide (below, above);
    case NORMAL:
    case HUE:
    case SATURATION:
    case COLOR:
    case LUMINOSITY:
      break;
    }
  return above;
}

static double
get_least (Color color)
{
  return fmin (color.rgb[0], fmin (color.rgb[1], color.rgb[2]));
}

static double
get_most (Color color)
{
  return fmax (color.rgb[0], fmax (color.rgb[1], color.rgb[2]));
}

static double
get_luminosity (Color color)
{
  return 0.3 * color.rgb[0] + 0.59 * color.rgb[1] + 0.11 * color.rgb[2];
}

static Color
take_luminosity (Color color, Color from)
{
  double wanted = get_luminosity (from), own = get_luminosity (color), share = 1;
  if (wanted < own - get_least (color))
    share = divide (wanted, own - get_least (color));
  if (1 - wanted < get_most (color) - own)
    share = fmin (share, divide (1 - wanted, get_most (color) - own));
  for (int i = 0; i < 3; i++)
    color.rgb[i] = wanted + (color.rgb[i] - own) * share;
  return color;
}

static Color
take_saturation (Color color, Color from)
{
  double least = get_least (color), range = get_most (color) - least;
  for (int i = 0; i < 3; i++)
    color.rgb[i] = divide (color.rgb[i] - least, range) * (get_most (from) - get_least (from));
  return color;
}

static Color
mix (Mode mode, Color below, Color above)
{
  if (mode == HUE)
    return take_luminosity (take_saturation (above, below), below);
  if (mode == SATURATION)
    return take_luminosity (take_saturation (below, above), below);
  if (mode == COLOR || mode == LUMINOSITY)
    return mode == COLOR ? take_luminosity (above, below) : take_luminosity (below, above);
  for (int i = 0; i < 3; i++)
    above.rgb[i] = mix_channel (mode, below.rgb[i], above.rgb[i]);
  return above;
}

static Color
to_color (TmapRgba pixel)
{
  return (Color){ { pixel.rgb[0] / 255.0, pixel.rgb[1] / 255.0, pixel.rgb[2] / 255.0 } };
}

TmapRgba
tmap_blend_pixel (TmapRgba below, TmapRgba above, guint mode, guint opacity)
{
  above.alpha = tmap_blend_multiply (above.alpha, opacity);
  if (below.alpha == 0 || above.alpha == 0)
    return above.alpha == 0 ? below : above;
  if (mode != NORMAL && mode <= DIVIDE)
    {
      Color mixed = mix (mode, to_color (below), to_color (above));
      for (int i = 0; i < 3; i++)
        above.rgb[i] = (guint8) lround (above.rgb[i] * (1 - below.alpha / 255.0) + mixed.rgb[i] * below.alpha);
    }
  int alpha = above.alpha + below.alpha - (int) tmap_blend_multiply (above.alpha, below.alpha);
  for (int i = 0; i < 3; i++)
    below.rgb[i] += (above.rgb[i] - below.rgb[i]) * above.alpha / alpha;
  below.alpha = alpha;
  return below;
}
