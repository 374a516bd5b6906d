/* Draws all the layers of a stage. Threads may share the stage if each has its own sprites. */
#pragma once

#include "render/sprites.h"

/* The part of @pixels, whose first is @view's 0,0, that is within the picture. */
TmapRect tmap_painter_find_picture (const TmapStage *stage, const TmapView *view, TmapPixels pixels);

/* How far @sprites' count of work may go while @n_pixels pixels are drawn. */
gint64 tmap_painter_get_max_work (const TmapSprites *sprites, gint64 n_pixels);

/* Replaces every pixel of @pixels, whose first is @view's 0,0. FALSE if it stopped at @max_work_px, leaving some layers
 * out. */
gboolean tmap_painter_draw (TmapSprites *sprites, const TmapView *view, TmapPixels pixels, gint64 max_work_px);

/* Only calls @view's .draw_figures. */
void tmap_painter_draw_figures (const TmapStage *stage, const TmapView *view, TmapPixels pixels);
