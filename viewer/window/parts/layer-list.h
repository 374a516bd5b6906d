/* The list that shows and hides a canvas's layers. What the user chose holds for later revisions of the map. */
#pragma once

#include "viewer/window/canvas/canvas.h"

typedef struct TmapLayerList TmapLayerList;

/* Free it after its widget has been destroyed. */
TmapLayerList *tmap_layer_list_new (TmapCanvas *canvas);
void tmap_layer_list_free (TmapLayerList *list);

GtkWidget *tmap_layer_list_get_widget (const TmapLayerList *list);
void tmap_layer_list_focus (TmapLayerList *list);

/* Shows and hides the layers of a new scene as the user did those of the old one. */
void tmap_layer_list_restore (TmapLayerList *list);
