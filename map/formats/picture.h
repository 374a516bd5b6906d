/* A picture as a map: one image, with a grid laid over it. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_picture;

/* Gives @map, whose grid is set, the layer that shows a picture at its own size. Returns its sheet, for the caller to
 * give bytes or a location. */
TmapSheet *tmap_picture_add_layer (TmapMap *map);
