/* Tiled's .world files, which set maps side by side. Each map becomes an image layer whose sheet is that map. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_tiled_world;
