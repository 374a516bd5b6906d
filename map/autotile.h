/* Tilemap Town's autotile layouts: where in a block of the sheet each neighbourhood is drawn. */
#pragma once

#include "map/tileset.h"

#define TMAP_N_LAYOUTS 16

/* A part of a look: a tile of the sheet, counted in tiles from the look's pic. */
typedef struct
{
  int dx, dy;
  guint8 from_i, from_j; /* for a quarter: which quarter of that tile is copied */
} TmapLookPart;

/* Whether @layout is one of those that look at the neighbours. */
gboolean tmap_autotile_joins (int layout);

/* Fills in the four quarters (top left, top right, bottom left, bottom right) for the neighbours @mask. Returns FALSE
 * if together they are simply one whole tile. */
gboolean tmap_autotile_get_parts (int layout, guint8 mask, TmapLookPart parts[4]);

/* How many tiles lie from one frame of @layout to the next. */
int tmap_autotile_get_stride (int layout);

/* The animation of @tile where no rule applies. An unknown layout has none. */
TmapStrip tmap_autotile_get_strip (const TmapTile *tile);
