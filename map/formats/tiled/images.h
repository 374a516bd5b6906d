/* The images that tilesets, tiles and image layers name or embed. */
#pragma once

#include "map/formats/tiled/build.h"

/* Sets *@sheet to the map's sheet for the image of @owner, or to TMAP_NO_SHEET if it has none. A location that may not
 * be used gives a warning and a missing sheet. */
gboolean tmap_build_read_image (TmapBuild *build, const TmapNode *owner, int *sheet, GError **error);

/* Adds a sheet at the user's own @location, with the colour key of the image of @owner, which may be NULL. */
int tmap_build_replace_image (TmapBuild *build, const TmapNode *owner, const char *location);
