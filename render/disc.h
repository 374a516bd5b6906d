/* A piece's picture: a disc with its initials. Latin ones are in a font of its own, so they are the same everywhere and
 * no font has to be loaded. */
#pragma once

#include "map/overlay.h"
#include "render/pixels.h"

/* Draws the part that lies on @pixels of a disc that fills the square @box, which is in whole pixels. */
void tmap_disc_draw (TmapPixels pixels, TmapBox box, const TmapPiece *piece);
