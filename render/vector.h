/* The art that needs no sheet: a tile's strokes, placeholders and crossed boxes. */
#pragma once

#include "render/art.h"

/* Fills @out with @art. @small says that a cell is too small for a tile's strokes to be told apart. */
void tmap_vector_draw (const TmapArt *art, const TmapGrid *grid, gboolean small, TmapPixels out);
