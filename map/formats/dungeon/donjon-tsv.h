/* donjon's tab-separated text, which has the plan alone: a code in each cell that is not rock. */
#pragma once

#include "map/formats/format.h"

extern const TmapFormat tmap_format_donjon_tsv;
