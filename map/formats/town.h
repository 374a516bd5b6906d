/* Tilemap Town maps: the messages that a server would send, one a line. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_town;
