/* The picture of a Growtopia world, as tiles made of flat figures. */
#pragma once

#include "map/formats/growtopia/world.h"
#include "map/map.h"

/* Gives @map the grid, tiles and layers of @world. @sheet is the location of the user's own pictures of the items, or
 * NULL. Fails only past a limit, which only a bare stream can reach. */
gboolean tmap_schematic_build (const TmapWorld *world, const char *sheet, TmapMap *map, GError **error);
