#include "map/formats/growtopia/palette.h"

static const struct
{
  guint item;
  TmapSwatch swatch;
} items[] = {
  { 2, { "dirt", 0xff8a5a32 } },       { 4, { "lava", 0xfff0641e } },  { 6, { "main door", 0xfff4f4f4 } },
  { 8, { "bedrock", 0xff3c3c46 } },    { 10, { "rock", 0xff8c8c8c } }, { 14, { "cave wall", 0xff6e4b2d } },
  { 3760, { "bedrock", 0xff3c3c46 } },
};

/* Sources disagree on which of the bits 2 and 4 is green and which blue. This table alone decides. */
static const TmapSwatch paints[] = {
  [1] = { "red", 0xffff3c3c },      [2] = { "green", 0xff3cff3c },  [3] = { "yellow", 0xffffff3c },
  [4] = { "blue", 0xff3c3cff },     [5] = { "purple", 0xffff3cff }, [6] = { "aqua", 0xff3cffff },
  [7] = { "charcoal", 0xff3c3c3c },
};

TmapSwatch
tmap_palette_get_item (guint item)
{
  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    if (items[i].item == item)
      return items[i].swatch;

  /* A hash, kept away from black and white so that halving and painting still show. */
  guint32 hash = item * 0x9e3779b1u;
  hash = (hash ^ hash >> 15) * 0x85ebca6bu;
  TmapColor color = 0xff;
  for (int shift = 24; shift > 0; shift -= 8)
    color = color << 8 | (80 + (hash >> shift & 0xff) * 5 / 8);
  return (TmapSwatch){ NULL, color };
}

TmapSwatch
tmap_palette_get_paint (guint paint)
{
  return paints[paint % G_N_ELEMENTS (paints)];
}
