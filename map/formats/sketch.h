/* A map drawn in characters, each of which is in the legend of a built-in tileset. */
#pragma once

#include "map/formats/format.h"

#define TMAP_SKETCH_TILES "builtin:dungeon"

/* It takes any text that is neither prose nor markup, so it comes last. */
extern const TmapFormat tmap_format_sketch;
