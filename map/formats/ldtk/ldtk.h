/* LDtk projects (.ldtk) and their level files (.ldtkl). */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_ldtk;
