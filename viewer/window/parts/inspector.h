/* The facts of the place that the user points at, or of the map if there is none. */
#pragma once

#include "map/inspect.h"
#include "viewer/window/canvas/canvas.h"

/* @point, with the object that @scene draws there. */
TmapProbe tmap_inspector_find_place (TmapScene *scene, TmapPoint point);

/* The TmapSections for @canvas as it is now. */
GPtrArray *tmap_inspector_gather (TmapCanvas *canvas, gboolean with_ids);

GtkWidget *tmap_inspector_new (void);

/* Shows @sections, with their tiles from @scene. It costs little if they are the ones that it shows already. */
void tmap_inspector_show (GtkWidget *inspector, TmapScene *scene, const GPtrArray *sections);
