/* Says what of a canvas must be drawn again. */
#pragma once

#include "base/shapes.h"

typedef struct TmapCanvas TmapCanvas;

void tmap_canvas_connect_drawing (TmapCanvas *canvas);

/* The moment of the animation that is shown. Only what has moved is drawn again. */
void tmap_canvas_set_time (TmapCanvas *canvas, gint64 time_ms);
gint64 tmap_canvas_get_time (const TmapCanvas *canvas);

/* Has the whole frame drawn again from the scene. */
void tmap_canvas_redraw_all (TmapCanvas *canvas);

/* Draws @box of the picture again from the scene. */
void tmap_canvas_redraw_map (TmapCanvas *canvas, TmapBox box);

/* Draws only the overlays again: in @box and a few pixels round it for outlines, or everywhere. */
void tmap_canvas_redraw_overlay (TmapCanvas *canvas, TmapBox box);
void tmap_canvas_redraw_overlays (TmapCanvas *canvas);
