/* A Tiled map's layers, with its groups flattened. */
#pragma once

#include "map/formats/tiled/build.h"

/* Adds them all, and pads the picture for their offsets. */
gboolean tmap_build_read_layers (TmapBuild *build, GError **error);
