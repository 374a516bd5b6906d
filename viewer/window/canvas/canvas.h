/* The widget that shows a scene, with its zoom, its position and its tools. */
#pragma once

#include "render/scene.h"
#include "viewer/window/canvas/draw.h"
#include "viewer/window/canvas/tool.h"
#include "viewer/window/canvas/viewport.h"

/* Free it after its widget has been destroyed. */
TmapCanvas *tmap_canvas_new (void);
void tmap_canvas_free (TmapCanvas *canvas);
GtkWidget *tmap_canvas_get_widget (const TmapCanvas *canvas);

/* Keeps a reference to @scene, and the zoom and position unless there was nothing to see before. */
void tmap_canvas_set_scene (TmapCanvas *canvas, TmapScene *scene);

/* Both are NULL until there is a scene. */
TmapScene *tmap_canvas_get_scene (const TmapCanvas *canvas);
TmapMap *tmap_canvas_get_map (const TmapCanvas *canvas);

/* @tool is static. */
void tmap_canvas_add_tool (TmapCanvas *canvas, const TmapTool *tool, gpointer data);
void tmap_canvas_remove_tool (TmapCanvas *canvas, const TmapTool *tool, gpointer data);

/* Call one of these after changing the map. They tell the scene and the tools, and draw what has changed. */
void tmap_canvas_cells_changed (TmapCanvas *canvas, guint layer, TmapRect cells);
void tmap_canvas_map_changed (TmapCanvas *canvas);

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

TmapSpot tmap_canvas_make_spot (const TmapCanvas *canvas, TmapPoint point);

/* Tells the tools of that place. */
void tmap_canvas_tell_spot (TmapCanvas *canvas);

/* The mark is the keyboard's pointer: Shift and the arrows move it, and a click sets it. NULL removes it. */
void tmap_canvas_set_mark (TmapCanvas *canvas, const TmapPoint *point);
gboolean tmap_canvas_get_mark (const TmapCanvas *canvas, TmapSpot *spot);
