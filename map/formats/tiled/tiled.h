/* Maps from the Tiled editor, in XML or JSON, and Jest levels. See docs/tiled.md. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_tiled;
