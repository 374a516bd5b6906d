/* Finds a drawing among what people put round it: fences, titles, keys and numbered rows. */
#pragma once

#include "map/formats/sketch/lines.h"

/* The lines of the drawing in @all, which it changes. The first and the last are not blank; there may be none. Adds a
 * sentence to @warnings for each guess. */
TmapPassage tmap_margins_strip (TmapSketchText *all, GPtrArray *warnings);

/* Whether @length letters read like a word, rather than like a row of tiles. */
gboolean tmap_margins_is_word (const gunichar *letters, int length);
