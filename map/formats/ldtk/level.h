/* One level of an LDtk project, as layers of the map. An LDtk layer is a list, in which tiles lie on one another and
 * off the grid, so each becomes a layer of objects. */
#pragma once

#include "map/formats/ldtk/project.h"

/* Adds the level @json, which lies over @box of the picture. The map's grid is set. With @is_grouped, the layers' names
 * start with the level's. */
void tmap_level_add (TmapProject *project, const TmapJson *json, TmapBox box, gboolean is_grouped);
