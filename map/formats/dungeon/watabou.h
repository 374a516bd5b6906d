/* The JSON of Watabou's One Page Dungeon: rectangles of floor, with doors, water, columns and notes. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_watabou;
