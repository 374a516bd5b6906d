#include "render/pixels.h"

typedef guint32 FourPixels __attribute__ ((vector_size (16)));
typedef guint16 EightHalves __attribute__ ((vector_size (16)));

/* a * b / 255, rounded. */
static inline guint32
multiply (guint32 a, guint32 b)
{
  guint32 product = a * b + 0x80;
  return (product + (product >> 8)) >> 8;
}

static inline guint32
multiply_channels (guint32 a, guint32 b)
{
  guint32 product = 0;
  for (int shift = 0; shift < 32; shift += 8)
    product |= multiply (a >> shift & 0xff, b >> shift & 0xff) << shift;
  return product;
}

static inline guint32
fade (guint32 pixel, guint32 alpha)
{
  return multiply_channels (pixel, alpha * 0x01010101u);
}

guint32
tmap_pixel_from_color (TmapColor color)
{
  return fade (color | 0xff000000, color >> 24);
}

TmapColor
tmap_color_fade (TmapColor color, double opacity)
{
  guint32 alpha = opacity > 0 ? (guint32) ((color >> 24) * MIN (opacity, 1) + 0.5) : 0;
  return alpha << 24 | (color & 0xffffff);
}

void
tmap_color_set_source (TmapColor color, cairo_t *cr)
{
  cairo_set_source_rgba (cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0,
                         (color >> 24) / 255.0);
}

TmapPixels
tmap_pixels_new (TmapSize size)
{
  return (TmapPixels){ g_new (guint32, (gsize) size.width * size.height), size.width, size.width, size.height };
}

TmapPixels
tmap_pixels_from_surface (cairo_surface_t *image)
{
  return (TmapPixels){ (guint32 *) cairo_image_surface_get_data (image), cairo_image_surface_get_stride (image) / 4,
                       cairo_image_surface_get_width (image), cairo_image_surface_get_height (image) };
}

cairo_surface_t *
tmap_pixels_to_surface (TmapPixels pixels)
{
  return cairo_image_surface_create_for_data ((guchar *) pixels.data, CAIRO_FORMAT_ARGB32, pixels.width, pixels.height,
                                              (int) pixels.stride * 4);
}

cairo_t *
tmap_pixels_to_cairo (TmapPixels pixels)
{
  g_autoptr (cairo_surface_t) surface = tmap_pixels_to_surface (pixels);
  return cairo_create (surface);
}

void
tmap_pixels_fill (TmapPixels pixels, guint32 pixel)
{
  if (pixels.width <= 0 || pixels.height <= 0)
    return;
  for (int x = 0; x < pixels.width; x++)
    pixels.data[x] = pixel;
  for (int y = 1; y < pixels.height; y++)
    tmap_pixels_copy_row (tmap_pixels_get_row (pixels, y), pixels.data, pixels.width);
}

void
tmap_pixels_fill_around (TmapPixels pixels, TmapRect kept, guint32 pixel)
{
  int right = kept.x + kept.width, bottom = kept.y + kept.height;
  const TmapRect sides[] = {
    { 0, 0, pixels.width, kept.y },
    { 0, kept.y, kept.x, kept.height },
    { right, kept.y, pixels.width - right, kept.height },
    { 0, bottom, pixels.width, pixels.height - bottom },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    if (!tmap_rect_is_empty (sides[i]))
      tmap_pixels_fill (tmap_pixels_crop (pixels, sides[i]), pixel);
}

void
tmap_pixels_copy (TmapPixels to, TmapPixels from)
{
  for (int y = 0; y < to.height; y++)
    tmap_pixels_copy_row (tmap_pixels_get_row (to, y), tmap_pixels_get_row (from, y), to.width);
}

static inline FourPixels
blend_four (FourPixels below, FourPixels above)
{
  FourPixels clearness = ~above >> 24;
  EightHalves factor = (EightHalves) (clearness | clearness << 16);
  EightHalves low = ((EightHalves) below & 0xff) * factor + 0x80;
  EightHalves high = ((EightHalves) below >> 8) * factor + 0x80;
  return above + (FourPixels) ((low + (low >> 8)) >> 8 | ((high + (high >> 8)) & 0xff00));
}

void
tmap_pixels_blend (TmapPixels to, TmapPixels from)
{
  for (int y = 0; y < to.height; y++)
    {
      guint32 *row = tmap_pixels_get_row (to, y);
      const guint32 *source = tmap_pixels_get_row (from, y);
      int x = 0;
      for (; x + 4 <= to.width; x += 4)
        {
          FourPixels below, above;
          memcpy (&below, row + x, sizeof below);
          memcpy (&above, source + x, sizeof above);
          below = blend_four (below, above);
          memcpy (row + x, &below, sizeof below);
        }
      for (; x < to.width; x++)
        row[x] = blend_four ((FourPixels){ row[x] }, (FourPixels){ source[x] })[0];
    }
}

static guint32
mix (guint32 pixel, TmapColor paint)
{
  guint32 target = fade (paint | 0xff000000, pixel >> 24), share = paint >> 24, mixed = 0;
  for (int shift = 0; shift < 32; shift += 8)
    mixed |= ((pixel >> shift & 0xff) * (0xff - share) + (target >> shift & 0xff) * share + 0x7f) / 0xff << shift;
  return mixed;
}

void
tmap_pixels_recolor (TmapPixels pixels, TmapColor paint, TmapColor tint)
{
  guint32 factors = tmap_pixel_from_color (tint);
  for (int y = 0; y < pixels.height; y++)
    {
      guint32 *row = tmap_pixels_get_row (pixels, y);
      for (int x = 0; paint >> 24 != 0 && x < pixels.width; x++)
        row[x] = mix (row[x], paint);
      for (int x = 0; factors != 0xffffffff && x < pixels.width; x++)
        row[x] = multiply_channels (row[x], factors);
    }
}

void
tmap_pixels_harden (TmapPixels pixels)
{
  guint32 most = 0;
  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      most = MAX (most, tmap_pixels_get_row (pixels, y)[x] >> 24);
  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      {
        guint32 *pixel = &tmap_pixels_get_row (pixels, y)[x], alpha = *pixel >> 24;
        if (alpha > 0 && alpha < most)
          *pixel = fade (tmap_pixel_to_color (*pixel) | 0xff000000, MIN (2 * alpha, most));
      }
}

TmapCover
tmap_pixels_find_cover (TmapPixels pixels)
{
  FourPixels all = ~(FourPixels){ 0 }, any = { 0 };
  for (int y = 0; y < pixels.height; y++)
    {
      const guint32 *row = tmap_pixels_get_row (pixels, y);
      int x = 0;
      for (FourPixels four; x + 4 <= pixels.width; x += 4)
        {
          memcpy (&four, row + x, sizeof four);
          all &= four;
          any |= four;
        }
      for (; x < pixels.width; x++)
        {
          all &= row[x];
          any |= row[x];
        }
    }
  if ((all[0] & all[1] & all[2] & all[3]) >> 24 == 0xff)
    return TMAP_COVER_FULL;
  return (any[0] | any[1] | any[2] | any[3]) == 0 ? TMAP_COVER_NONE : TMAP_COVER_SOME;
}
