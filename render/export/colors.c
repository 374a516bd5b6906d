#include "render/export/colors.h"

#include <stdlib.h>

#define FIRST_FACTOR 0x9e3779b1
#define RUN_PX 8

static inline guint
hash (guint32 pixel, guint32 factor)
{
  return pixel * factor >> (32 - TMAP_COLORS_SLOT_BITS);
}

static gboolean
fill_slots (TmapColors *colors)
{
  for (int i = 0; i < colors->n_colors; i++)
    colors->slots[hash (colors->palette[i], colors->factor)] = (guint8) i;
  for (int i = 0; i < colors->n_colors; i++)
    if (colors->slots[hash (colors->palette[i], colors->factor)] != i)
      return FALSE;
  return TRUE;
}

/* Gives each colour a slot of its own. For a full palette, about one factor in eight does. */
static void
spread (TmapColors *colors)
{
  colors->factor = colors->factor != 0 ? colors->factor : FIRST_FACTOR;
  while (!fill_slots (colors))
    colors->factor = colors->factor * 1664525 + 1013904222;
}

static void
add_color (TmapColors *colors, guint32 pixel)
{
  colors->many = colors->n_colors == TMAP_MAX_PALETTE;
  if (colors->many)
    return;
  colors->translucent |= pixel >> 24 != 0xff;
  colors->palette[colors->n_colors++] = pixel;
  spread (colors);
}

static inline guint32
compare_with_slot (const TmapColors *colors, guint32 pixel)
{
  return colors->palette[colors->slots[hash (pixel, colors->factor)]] ^ pixel;
}

/* With one branch for all, since nearly every pixel is known. */
static inline gboolean
knows_run (const TmapColors *colors, const guint32 *pixels)
{
  guint32 difference = 0;
#pragma GCC unroll 8
  for (int i = 0; i < RUN_PX; i++)
    difference |= compare_with_slot (colors, pixels[i]);
  return difference == 0;
}

static void
add_row (TmapColors *colors, const guint32 *row, int n_pixels)
{
  for (int x = 0; x < n_pixels && !colors->many;)
    {
      while (colors->factor != 0 && x + RUN_PX <= n_pixels && knows_run (colors, row + x))
        x += RUN_PX;
      while (colors->factor != 0 && x < n_pixels && compare_with_slot (colors, row[x]) == 0)
        x++;
      if (x < n_pixels)
        add_color (colors, row[x++]);
    }
}

void
tmap_colors_add (TmapColors *colors, TmapPixels pixels)
{
  for (int y = 0; y < pixels.height && !colors->many; y++)
    add_row (colors, tmap_pixels_get_row (pixels, y), pixels.width);
  if (colors->many && !colors->translucent)
    colors->translucent = tmap_pixels_find_cover (pixels) != TMAP_COVER_FULL;
}

void
tmap_colors_merge (TmapColors *colors, const TmapColors *other)
{
  colors->translucent |= other->translucent;
  colors->many |= other->many;
  add_row (colors, other->palette, other->n_colors);
}

static int
compare_pixels (const void *a, const void *b)
{
  guint32 first = *(const guint32 *) a, second = *(const guint32 *) b;
  return (first > second) - (first < second);
}

void
tmap_colors_sort (TmapColors *colors)
{
  qsort (colors->palette, colors->n_colors, sizeof *colors->palette, compare_pixels);
  spread (colors);
}

void
tmap_colors_index (const TmapColors *colors, const guint32 *row, int n_pixels, guint8 *indexes)
{
  guint32 factor = colors->factor;
#pragma GCC unroll 8
  for (int x = 0; x < n_pixels; x++)
    indexes[x] = colors->slots[hash (row[x], factor)];
}
