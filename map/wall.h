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

/* The cell that holds the middle of @wall on a map of @size. It is what a door is called by. */
static inline TmapCell
tmap_wall_get_cell (const TmapWall *wall, TmapSize size)
{
  return (TmapCell){ (int) CLAMP ((wall->from.x + wall->to.x) / 2, 0, size.width - 1),
                     (int) CLAMP ((wall->from.y + wall->to.y) / 2, 0, size.height - 1) };
}
