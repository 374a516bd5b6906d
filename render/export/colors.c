#include "render/export/colors.h"

#include <stdlib.h>

#define SLOT_MASK ((1 << TMAP_COLORS_SLOT_BITS) - 1)

/* The slot that holds @pixel, or the empty one where it would go. */
static inline guint
find_slot (const TmapColors *colors, guint32 pixel)
{
  guint slot = pixel * 0x9e3779b1 >> (32 - TMAP_COLORS_SLOT_BITS);
  while (colors->slots[slot] != 0 && colors->palette[colors->slots[slot] - 1] != pixel)
    slot = (slot + 1) & SLOT_MASK;
  return slot;
}

static void
add_row (TmapColors *colors, const guint32 *row, int n_pixels)
{
  for (int x = 0; x < n_pixels; x++)
    {
      guint slot = find_slot (colors, row[x]);
      if (G_LIKELY (colors->slots[slot] != 0))
        continue;
      colors->many = colors->n_colors == TMAP_MAX_PALETTE;
      if (colors->many)
        return;
      colors->translucent |= row[x] >> 24 != 0xff;
      colors->palette[colors->n_colors++] = row[x];
      colors->slots[slot] = (guint16) colors->n_colors;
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
  if (!colors->many)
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
  memset (colors->slots, 0, sizeof colors->slots);
  for (int i = 0; i < colors->n_colors; i++)
    colors->slots[find_slot (colors, colors->palette[i])] = (guint16) (i + 1);
}

void
tmap_colors_index (const TmapColors *colors, const guint32 *row, int n_pixels, guint8 *indexes)
{
  for (int x = 0; x < n_pixels; x++)
    indexes[x] = (guint8) (colors->slots[find_slot (colors, row[x])] - 1);
}
