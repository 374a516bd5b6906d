/* Aseprite's ways of laying one pixel on another. */
#pragma once

#include <glib.h>

/* Not premultiplied. */
typedef struct
{
  guint8 rgb[3], alpha;
} TmapRgba;

/* @mode is the number in a layer's chunk; one that is not known is the normal one. */
TmapRgba tmap_blend_pixel (TmapRgba below, TmapRgba above, guint mode, guint opacity);

/* The product of two shares of 255. */
static inline guint
tmap_blend_multiply (guint a, guint b)
{
  return (a * b + 127) / 255;
}
