/* A thin wall, which runs between cells or across them, as in a Universal VTT file. */
#pragma once

#include "base/shapes.h"

#include <math.h>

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

/* The cell that lies half a cell from the middle of @wall, on the @side 1 or -1. It may be off the map. */
static inline TmapCell
tmap_wall_get_cell_beside (const TmapWall *wall, int side)
{
  TmapPoint along = { wall->to.x - wall->from.x, wall->to.y - wall->from.y };
  double factor = side / (2 * fmax (hypot (along.x, along.y), 1e-9));
  return (TmapCell){ (int) floor (wall->from.x + along.x / 2 - along.y * factor),
                     (int) floor (wall->from.y + along.y / 2 + along.x * factor) };
}

/* The cell that holds the middle of @wall on a map of @size. It is what a door is called by. */
static inline TmapCell
tmap_wall_get_cell (const TmapWall *wall, TmapSize size)
{
  return (TmapCell){ (int) CLAMP ((wall->from.x + wall->to.x) / 2, 0, size.width - 1),
                     (int) CLAMP ((wall->from.y + wall->to.y) / 2, 0, size.height - 1) };
}
