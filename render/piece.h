/* A piece's picture: a figure in a ring, or a disc with its initials; and the marks on it. Latin letters are in a font
 * of dots, so they are the same everywhere and no font has to be loaded. Each function draws the part that lies on
 * @pixels of a piece that fills the square @box, which is in whole pixels. */
#pragma once

#include "map/overlay.h"
#include "render/pixels.h"

/* Crossed out if it is dead, and faint if it is hidden. */
void tmap_piece_draw (TmapPixels pixels, TmapBox box, const TmapPiece *piece);

/* Its number, health and conditions, which go over all pieces and reach less than a cell beyond @box. */
void tmap_piece_draw_marks (TmapPixels pixels, TmapBox box, const TmapPiece *piece);

/* The ring that says that it is up, which goes beneath it and reaches as far. */
void tmap_piece_draw_turn (TmapPixels pixels, TmapBox box, const TmapPiece *piece);

/* The number of pieces in a cell that has too many to show, in the middle of its @box. */
void tmap_piece_draw_count (TmapPixels pixels, TmapBox box, int count);
