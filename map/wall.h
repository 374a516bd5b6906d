/* A thin wall, which runs between cells or across them, as in a Universal VTT file. */
#pragma once

#include "base/shapes.h"

typedef enum
{
  TMAP_WALL_SOLID,
  TMAP_WALL_DOOR,
  TMAP_WALL_WINDOW, /* stops moves and not sight */
} TmapWallKind;

typedef struct
{
  TmapPoint from, to; /* in cells from the top-left corner of an orthogonal map; finite */
  TmapWallKind kind;
  gboolean is_open; /* for a door */
} TmapWall;
