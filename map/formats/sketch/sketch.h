/* A map drawn in characters, which a legend turns into the tiles of a built-in set. */
#pragma once

#include "map/formats/format.h"

#define TMAP_SKETCH_TILES "builtin:dungeon"

/* It takes any text that is neither prose nor markup, so it comes last. */
extern const TmapFormat tmap_format_sketch;
