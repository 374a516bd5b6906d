/* Rectangles of premultiplied ARGB pixels, as in cairo, and the plain things done to them. */
#pragma once

#include "base/shapes.h"
#include "render/cairo-auto.h"

#include <string.h>

/* Pixels that belong to someone else. */
typedef struct
{
  guint32 *data;
  gssize stride; /* in pixels */
  int width, height;
} TmapPixels;

/* The channels of a pixel, from the lowest byte (blue) to the highest (alpha), for weighted sums. */
typedef float TmapChannels __attribute__ ((vector_size (16)));

typedef enum
{
  TMAP_COVER_NONE, /* every pixel is clear */
  TMAP_COVER_SOME,
  TMAP_COVER_FULL, /* every pixel is opaque */
} TmapCover;

static inline guint32 *
tmap_pixels_get_row (TmapPixels pixels, int y)
{
  return pixels.data + y * pixels.stride;
}

static inline TmapRect
tmap_pixels_get_rect (TmapPixels pixels)
{
  return (TmapRect){ 0, 0, pixels.width, pixels.height };
}

/* @part lies within @pixels. */
static inline TmapPixels
tmap_pixels_crop (TmapPixels pixels, TmapRect part)
{
  return (TmapPixels){ tmap_pixels_get_row (pixels, part.y) + part.x, pixels.stride, part.width, part.height };
}

/* A tile's row is so short that calling memcpy() costs more than the copy. */
static inline void
tmap_pixels_copy_row (guint32 *to, const guint32 *from, int n_pixels)
{
  if (n_pixels == 16)
    memcpy (to, from, 16 * sizeof *to);
  else if (n_pixels > 64)
    memcpy (to, from, n_pixels * sizeof *to);
  else if (n_pixels >= 4)
    {
      for (int x = 0; x < n_pixels - 4; x += 4)
        memcpy (to + x, from + x, 4 * sizeof *to);
      memcpy (to + n_pixels - 4, from + n_pixels - 4, 4 * sizeof *to);
    }
  else if (n_pixels > 0)
    {
      to[0] = from[0];
      to[n_pixels / 2] = from[n_pixels / 2];
      to[n_pixels - 1] = from[n_pixels - 1];
    }
}

static inline TmapChannels
tmap_pixel_to_channels (guint32 pixel)
{
  typedef int Whole __attribute__ ((vector_size (16)));
  Whole halves = { (int) pixel, (int) pixel, (int) (pixel >> 16), (int) (pixel >> 16) };
  return __builtin_convertvector(halves & (Whole){ 0xff, 0xff00, 0xff, 0xff00 }, TmapChannels)
         * (TmapChannels){ 1, 1 / 256.0f, 1, 1 / 256.0f };
}

/* Each channel is from 0 to 255. */
static inline guint32
tmap_pixel_from_channels (TmapChannels channels)
{
  typedef int Whole __attribute__ ((vector_size (16)));
  Whole whole = __builtin_convertvector(channels + 0.5f, Whole);
  return (guint32) whole[0] | (guint32) whole[1] << 8 | (guint32) whole[2] << 16 | (guint32) whole[3] << 24;
}

static inline TmapColor
tmap_pixel_to_color (guint32 pixel)
{
  guint32 alpha = pixel >> 24;
  if (alpha == 0xff || alpha == 0)
    return pixel;
  TmapColor color = alpha << 24;
  for (int shift = 0; shift < 24; shift += 8)
    color |= MIN (((pixel >> shift & 0xff) * 0xff + alpha / 2) / alpha, 0xff) << shift;
  return color;
}

guint32 tmap_pixel_from_color (TmapColor color);

/* @color with its alpha multiplied by @opacity. */
TmapColor tmap_color_fade (TmapColor color, double opacity);
void tmap_color_set_source (TmapColor color, cairo_t *cr);

/* Not cleared. Free .data with g_free(). */
TmapPixels tmap_pixels_new (TmapSize size);

/* The same memory, seen the other way. Neither keeps the other alive. */
TmapPixels tmap_pixels_from_surface (cairo_surface_t *image);
cairo_surface_t *tmap_pixels_to_surface (TmapPixels pixels);
cairo_t *tmap_pixels_to_cairo (TmapPixels pixels);

void tmap_pixels_fill (TmapPixels pixels, guint32 pixel);

/* Fills all but @kept, which is empty or lies within @pixels. */
void tmap_pixels_fill_around (TmapPixels pixels, TmapRect kept, guint32 pixel);

/* @from is at least as large as @to. Blending gives exactly what CAIRO_OPERATOR_OVER does. */
void tmap_pixels_copy (TmapPixels to, TmapPixels from);
void tmap_pixels_blend (TmapPixels to, TmapPixels from);

/* Moves the colours towards @paint, as far as its alpha says, and then multiplies them by @tint. */
void tmap_pixels_recolor (TmapPixels pixels, TmapColor paint, TmapColor tint);

/* Doubles the alpha of each pixel, as far as that of the most opaque one. */
void tmap_pixels_harden (TmapPixels pixels);

TmapCover tmap_pixels_find_cover (TmapPixels pixels);
