/* The JSON of donjon's random dungeon generator: a grid of flags, and the prose of each room, door and trap. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_donjon;
