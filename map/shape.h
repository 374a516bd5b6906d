/* The area of a spell or a blast, and the cells that it covers. */
#pragma once

#include "map/geometry.h"

#define TMAP_SHAPE_MAX_CORNERS 64

typedef enum
{
  TMAP_SHAPE_CIRCLE, /* of radius .size, round the centre of .from */
  TMAP_SHAPE_CONE,   /* .size long and as wide at its end. It starts at the edge of .from and points at .to */
  TMAP_SHAPE_LINE,   /* likewise, one cell wide */
  TMAP_SHAPE_SQUARE, /* of side .size; .from is its top-left cell */
} TmapShapeKind;

typedef struct
{
  TmapShapeKind kind;
  double size; /* in cells */
  TmapCell from, to;
  TmapColor color; /* opaque */
} TmapShape;

/* Whether the centre of one of @cells is in @shape or on its edge. */
gboolean tmap_shape_covers (const TmapShape *shape, const TmapGrid *grid, TmapRect cells);

/* Its outline on the ground, which is convex. Returns how many corners it has. */
int tmap_shape_get_outline (const TmapShape *shape, const TmapGrid *grid, TmapPoint corners[TMAP_SHAPE_MAX_CORNERS]);
