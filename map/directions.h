/* The eight directions, clockwise from 0, east, to 7, north-east. A mask holds 1 << direction for each of a set. */
#pragma once

#include "base/shapes.h"

typedef enum
{
  TMAP_EAST,
  TMAP_SOUTH_EAST,
  TMAP_SOUTH,
  TMAP_SOUTH_WEST,
  TMAP_WEST,
  TMAP_NORTH_WEST,
  TMAP_NORTH,
  TMAP_NORTH_EAST,
} TmapDirection;

#define TMAP_N_DIRECTIONS 8
#define TMAP_N_MASKS 256

/* The way from a cell to its neighbour in @direction. */
static inline TmapCell
tmap_direction_get_step (int direction)
{
  static const TmapCell steps[] = {
    { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 }
  };
  return steps[direction];
}

/* The bit of the neighbour at @dx, @dy, each from -1 to 1; 0 for the cell itself. */
static inline guint8
tmap_direction_get_bit (int dx, int dy)
{
  static const guint8 bits[3][3] = { { 32, 64, 128 }, { 16, 0, 1 }, { 8, 4, 2 } };
  return bits[dy + 1][dx + 1];
}
