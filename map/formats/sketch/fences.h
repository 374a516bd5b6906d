/* The marks that set a drawing apart in a forum, a game's level file or a program. */
#pragma once

#include "map/formats/sketch/lines.h"

/* The lines within such marks, which it cuts from them; or all of @passage. Adds a sentence to @warnings if there is a
 * second drawing. */
TmapPassage tmap_fences_strip (TmapPassage passage, GPtrArray *warnings);
