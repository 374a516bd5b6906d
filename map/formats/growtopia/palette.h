/* The colours and names of Growtopia's items and paints. None of them comes from the game's files. */
#pragma once

#include "base/shapes.h"

typedef struct
{
  const char *name;
  TmapColor color;
} TmapSwatch;

/* Only a few items have a name. */
TmapSwatch tmap_palette_get_item (guint item);

/* The paint in the top three bits of a tile's flags. 0 has neither name nor colour. */
TmapSwatch tmap_palette_get_paint (guint paint);
