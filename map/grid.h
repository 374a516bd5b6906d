/* Where cells lie in a map's picture. Picture coordinates are pixels at scale 1, from its top-left corner. */
#pragma once

#include "base/shapes.h"

typedef enum
{
  TMAP_GRID_ORTHOGONAL,
  TMAP_GRID_ISOMETRIC,
  TMAP_GRID_STAGGERED,
  TMAP_GRID_HEXAGONAL,
  TMAP_GRID_OBLIQUE,
} TmapGridKind;

typedef struct
{
  TmapGridKind kind;
  TmapRect cells; /* the range of cells; it starts at 0,0 except in an infinite map */
  TmapSize tile_px;
  TmapPoint pitch_px; /* the exact size of the cells on a picture, which .tile_px rounds; otherwise 0,0 */
  gboolean draw_leftwards, draw_upwards; /* the drawing order of orthogonal and oblique grids */
  gboolean stagger_x, stagger_even;
  int hex_side_px;
  int skew_x_px, skew_y_px;
  int declared_rows; /* the height that an isometric map's origin is measured with */
  double pad_left_px, pad_top_px, pad_right_px, pad_bottom_px; /* whole pixels of picture round the cells' own box */
} TmapGrid;

/* Whether every other row or column is shifted. */
static inline gboolean
tmap_grid_is_honeycomb (const TmapGrid *grid)
{
  return grid->kind == TMAP_GRID_STAGGERED || grid->kind == TMAP_GRID_HEXAGONAL;
}

#define TMAP_GRID_MAX_CORNERS 6

/* The size of a cell. */
TmapPoint tmap_grid_get_pitch (const TmapGrid *grid);

/* Gives the orthogonal @grid, whose range is set, cells of @pitch_px that start at the whole pixel @offset_px of a
 * picture of @picture_px. They need not end where the picture does. */
void tmap_grid_fit_picture (TmapGrid *grid, TmapPoint pitch_px, TmapPoint offset_px, TmapSize picture_px);

/* The whole picture, at 0,0. Its sides are whole numbers. */
TmapBox tmap_grid_get_picture (const TmapGrid *grid);

/* Where an image layer with no offset has its top-left corner. */
TmapPoint tmap_grid_get_origin (const TmapGrid *grid);

/* Where the bottom-left corner of a tile in @cell goes. */
TmapPoint tmap_grid_get_anchor (const TmapGrid *grid, TmapCell cell);

/* The corners of @cell, clockwise. Returns how many. */
int tmap_grid_get_outline (const TmapGrid *grid, TmapCell cell, TmapPoint corners[TMAP_GRID_MAX_CORNERS]);

/* The box round the outlines of @cells. */
TmapBox tmap_grid_get_box (const TmapGrid *grid, TmapRect cells);

/* The cell whose outline holds @point. It may lie outside the map's range. */
TmapCell tmap_grid_find_cell (const TmapGrid *grid, TmapPoint point);

/* A part of the map's range that holds every cell whose outline meets @box. */
TmapRect tmap_grid_find_cells (const TmapGrid *grid, TmapBox box);

/* Where the point @position of object space lies in the picture. */
TmapPoint tmap_grid_project (const TmapGrid *grid, TmapPoint position);

/* Negative if @a is drawn before @b, positive if after. */
int tmap_grid_compare (const TmapGrid *grid, TmapCell a, TmapCell b);

/* Calls @visit for each of @cells, in drawing order. */
void tmap_grid_foreach (const TmapGrid *grid, TmapRect cells, void (*visit) (TmapCell cell, gpointer data),
                        gpointer data);
