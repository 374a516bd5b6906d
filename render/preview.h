/* Small pictures of a scene, for chat. */
#pragma once

#include "render/scene.h"

/* @cells of the map (empty: all of it) at time 0, in its own shape and as large as fits @room_px. Shrinking averages
 * the pixels; enlarging keeps them crisp. Never NULL, and at least 1 px a side. */
cairo_surface_t *tmap_preview_draw (TmapScene *scene, TmapRect cells, TmapSize room_px);

/* The same at another time. */
cairo_surface_t *tmap_preview_draw_at (TmapScene *scene, TmapRect cells, TmapSize room_px, gint64 time_ms);

/* R, G, B, A bytes row by row, not premultiplied. */
GBytes *tmap_preview_to_rgba (cairo_surface_t *image);
GBytes *tmap_preview_to_png (cairo_surface_t *image);
