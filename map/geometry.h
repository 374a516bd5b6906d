/* Distances and neighbours on any grid. Cells are counted from the map's top-left one, as a table's are.
 *
 * The ground is the map seen from straight above, where cells are true squares or regular hexagons and neighbours'
 * centres are 1 apart. On an orthogonal grid, the centre of cell 0,0 is at 0.5,0.5. */
#pragma once

#include "map/grid.h"

#define TMAP_FEET_A_CELL 5
#define TMAP_MAX_NEIGHBORS 8

TmapPoint tmap_geometry_get_center (const TmapGrid *grid, TmapCell cell);

/* Where @ground lies in the picture. */
TmapPoint tmap_geometry_to_picture (const TmapGrid *grid, TmapPoint ground);

/* The fewest steps from a cell of @a to a cell of @b, neither of which is empty. A diagonal step counts as one. */
int tmap_geometry_measure (const TmapGrid *grid, TmapRect a, TmapRect b);

/* The cells that share a side with @cell, and with @with_corners those that share a corner too. They may lie outside
 * the map. Returns how many. */
int tmap_geometry_list_neighbors (const TmapGrid *grid, TmapCell cell, gboolean with_corners,
                                  TmapCell neighbors[TMAP_MAX_NEIGHBORS]);

/* The cell @n_steps from @cell in @direction, a TmapDirection. On a hexagonal or staggered grid a diagonal goes from
 * neighbour to neighbour in a straight line; the other four directions keep to the row or column. */
TmapCell tmap_geometry_step (const TmapGrid *grid, TmapCell cell, int direction, int n_steps);
