/* The widget that shows a scene, with its zoom, its position and its tools. */
#pragma once

#include "render/scene.h"
#include "viewer/window/canvas/tool.h"
#include "viewer/window/canvas/viewport.h"

typedef struct TmapCanvas TmapCanvas;

/* Free it after its widget has been destroyed. */
TmapCanvas *tmap_canvas_new (void);
void tmap_canvas_free (TmapCanvas *canvas);
GtkWidget *tmap_canvas_get_widget (const TmapCanvas *canvas);

/* Keeps a reference to @scene, and the zoom and position unless there was nothing to see before. */
void tmap_canvas_set_scene (TmapCanvas *canvas, TmapScene *scene);

/* Both are NULL until there is a scene. */
TmapScene *tmap_canvas_get_scene (const TmapCanvas *canvas);
TmapMap *tmap_canvas_get_map (const TmapCanvas *canvas);

/* The moment of the animation that is shown. Only what has moved is drawn again. */
void tmap_canvas_set_time (TmapCanvas *canvas, gint64 time_ms);
gint64 tmap_canvas_get_time (const TmapCanvas *canvas);

/* @tool is static. */
void tmap_canvas_add_tool (TmapCanvas *canvas, const TmapTool *tool, gpointer data);
void tmap_canvas_remove_tool (TmapCanvas *canvas, const TmapTool *tool, gpointer data);

/* The pointer's shape, by its static CSS name ("crosshair"); NULL for the usual one. */
void tmap_canvas_set_cursor (TmapCanvas *canvas, const char *name);

/* From the press() of a freehand tool: its drag gets every motion. Otherwise GDK keeps only the last one of each frame,
 * which spares a shape some work but would cut a stroke's corners. */
void tmap_canvas_trace_drag (TmapCanvas *canvas);

/* Call one of these after changing the map. They tell the scene and the tools, and draw what has changed. */
void tmap_canvas_cells_changed (TmapCanvas *canvas, guint layer, TmapRect cells);
void tmap_canvas_map_changed (TmapCanvas *canvas);

/* Draws @box of the picture again from the scene. */
void tmap_canvas_redraw_map (TmapCanvas *canvas, TmapBox box);

/* Draws only the overlays again: in @box and a few pixels round it for outlines, or everywhere. */
void tmap_canvas_redraw_overlay (TmapCanvas *canvas, TmapBox box);
void tmap_canvas_redraw_overlays (TmapCanvas *canvas);

const TmapViewport *tmap_canvas_get_viewport (const TmapCanvas *canvas);

/* Shows the whole map, and goes on doing so as the canvas is resized, until the user zooms or pans. */
void tmap_canvas_fit (TmapCanvas *canvas);
gboolean tmap_canvas_is_fitted (const TmapCanvas *canvas);

/* Takes the scale and position of @viewport, a changed copy of the canvas's own. */
void tmap_canvas_set_viewport (TmapCanvas *canvas, const TmapViewport *viewport);

/* Pans as little as brings @box of the picture well into view. */
void tmap_canvas_reveal (TmapCanvas *canvas, TmapBox box);

/* The same, but if the cells are too small to make out, it first zooms in on @box. */
void tmap_canvas_close_in (TmapCanvas *canvas, TmapBox box);

/* The place that the user means: under the pointer, or the mark if that moved later or the pointer is elsewhere. */
gboolean tmap_canvas_get_spot (const TmapCanvas *canvas, TmapSpot *spot);

/* The mark is the keyboard's pointer: Shift and the arrows move it, and a click sets it. NULL removes it. */
void tmap_canvas_set_mark (TmapCanvas *canvas, const TmapPoint *point);
gboolean tmap_canvas_get_mark (const TmapCanvas *canvas, TmapSpot *spot);
