/* Universal VTT (.dd2vtt, .df2vtt, .uvtt): a battle map's picture, with its grid, walls and doors. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_uvtt;
