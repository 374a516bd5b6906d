/* The colours of a picture, as far as a PNG cares: whether they are all opaque, and which they are if they are few. */
#pragma once

#include "render/pixels.h"

#define TMAP_MAX_PALETTE 256
#define TMAP_COLORS_SLOT_BITS 14

/* Starts as all zeros. */
typedef struct
{
  gboolean translucent; /* some pixel is not opaque */
  gboolean many;        /* there are more than a palette holds, so the rest is of no use */
  int n_colors;
  guint32 palette[TMAP_MAX_PALETTE];        /* pixels */
  guint32 factor;                           /* of a hash under which no two of them meet; 0 while there are none */
  guint8 slots[1 << TMAP_COLORS_SLOT_BITS]; /* by that hash, an index into the palette */
} TmapColors;

void tmap_colors_add (TmapColors *colors, TmapPixels pixels);
void tmap_colors_merge (TmapColors *colors, const TmapColors *other);

/* Puts the palette in an order that depends only on the picture, with the translucent colours first. */
void tmap_colors_sort (TmapColors *colors);

/* The index of each pixel of @row, all of which have been added. */
void tmap_colors_index (const TmapColors *colors, const guint32 *row, int n_pixels, guint8 *indexes);
