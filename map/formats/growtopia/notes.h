/* What `info`, the inspector and Find learn of a Growtopia world. The notes are a TmapWorld. */
#pragma once

#include "map/map.h"

extern const TmapNotesClass tmap_world_notes_class;
