/* Plain marks for what lies on a map. Positions are in the pixels' own coordinates and may lie far outside them. What a
 * pixel gets depends only on where it lies in the mark, so a picture drawn in parts equals one drawn whole. */
#pragma once

#include "render/box.h"
#include "render/pixels.h"

#define TMAP_INK_DARK 0xff14141cu
#define TMAP_INK_LIGHT 0xffffffffu
/* Of all that the owner sees and the players do not. */
#define TMAP_INK_HIDDEN 0xffe0a0ffu

/* Whichever of dark and light can be read on @color. */
TmapColor tmap_ink_contrast (TmapColor color);

/* Moves the pixels of @box towards the opaque @color by @amount, in 256ths. */
#define TMAP_INK_SOLID 256
void tmap_ink_tint (TmapPixels pixels, TmapBox box, TmapColor color, guint amount);

/* Fills the convex polygon of @corners, moved by the whole pixels @shift, as tmap_ink_tint() would; but solid within
 * @rim_px of its edge. */
void tmap_ink_polygon (TmapPixels pixels, const TmapPoint *corners, int n_corners, TmapPoint shift, TmapColor color,
                       guint amount, int rim_px);

/* A smooth disc that fills the square @box. With a @width_px above 0, only a ring that wide. */
void tmap_ink_disc (TmapPixels pixels, TmapBox box, TmapColor color, double width_px);

/* The dashed line round the inside of @box that marks a hidden thing. */
void tmap_ink_mark_hidden (TmapPixels pixels, TmapBox box, int dot_px);

/* Draws the square picture of @side_px at @source over the square @box. */
void tmap_ink_picture (TmapPixels pixels, TmapBox box, const guint32 *source, int side_px);

/* Draws @text in any script, with the system's fonts, in the middle of @box and no further. */
void tmap_ink_text (TmapPixels pixels, TmapBox box, const char *text, int size_px, TmapColor color);
