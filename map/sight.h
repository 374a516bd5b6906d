/* What can be seen and reached from a cell. A mask has a byte for each cell of the site, row by row. */
#pragma once

#include "map/site.h"

/* Sets to 1 in @mask what can be seen from any of @cells: the floor that is in sight and joined to them, and the walls
 * and doors beside that floor. */
void tmap_sight_add_view (const TmapSite *site, TmapRect cells, guint8 *mask);

/* Sets to 1 in @mask the room that @cell is in, with its walls and its doors, open or shut. FALSE if @cell is itself a
 * wall or a door, or is outside. */
gboolean tmap_sight_add_room (const TmapSite *site, TmapCell cell, guint8 *mask);

/* Whether a move could have been walked: round corners but with no long detour, and through no wall, shut door or cell
 * that is set in the mask @covered, which may be NULL. */
gboolean tmap_sight_can_walk (const TmapSite *site, TmapCell from, TmapCell to, const guint8 *covered);
