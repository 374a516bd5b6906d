/* Offers the pointer and the keys to the canvas's tools, and pans, zooms or marks with what they leave. */
#pragma once

#include "viewer/window/canvas/canvas.h"

void tmap_canvas_connect_input (TmapCanvas *canvas);

/* The pointer's shape, by its static CSS name ("crosshair"); NULL for the usual one. */
void tmap_canvas_set_cursor (TmapCanvas *canvas, const char *name);

/* From the press() of a freehand tool: its drag gets every motion. Otherwise GDK keeps only the last one of each frame,
 * which spares a shape some work but would cut a stroke's corners. */
void tmap_canvas_trace_drag (TmapCanvas *canvas);
