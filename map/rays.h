/* Sight from centre to centre past thin walls, on any grid. */
#pragma once

#include "map/geometry.h"
#include "map/wall.h"

/* Walls often run exactly through cells' centres, or end on the line between two. Moving every centre by this hair
 * settles each such tie, and in the same way from both ends. */
static inline TmapPoint
tmap_rays_nudge (TmapPoint center)
{
  return (TmapPoint){ center.x + 1.4142135e-4, center.y + 2.7182818e-4 };
}

/* Sets to 1 in @seen, which has a byte for each cell of @grid, the cells whose centres none of the TmapWalls in
 * @screens hides from that of @eye. The walls lie on the ground of map/geometry.h. */
void tmap_rays_cast (const TmapGrid *grid, const GArray *screens, TmapCell eye, guint8 *seen);
