/* Small pictures of a scene, for chat. */
#pragma once

#include "render/scene.h"

/* @cells of the map (empty: all of it) at time 0, in its own shape and as large as fits @room_px. Shrinking averages
 * the pixels; enlarging keeps them crisp. Never NULL, and at least 1 px a side. */
cairo_surface_t *tmap_preview_draw (TmapScene *scene, TmapRect cells, TmapSize room_px);

/* The room to give tmap_preview_draw() so that no pixel is lost or uneven: the largest whole multiple of the size of
 * @cells that fits @fill_px, or their own size, or failing that @most_px. */
TmapSize tmap_preview_fit (TmapScene *scene, TmapRect cells, TmapSize fill_px, TmapSize most_px);

/* As tmap_preview_draw(), at another time. */
cairo_surface_t *tmap_preview_draw_at (TmapScene *scene, TmapRect cells, TmapSize room_px, gint64 time_ms);

/* R, G, B, A bytes row by row, not premultiplied. */
GBytes *tmap_preview_to_rgba (cairo_surface_t *image);
GBytes *tmap_preview_to_png (cairo_surface_t *image);
