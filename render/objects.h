/* Places and draws the objects of a layer. */
#pragma once

#include "render/target.h"

/* All of the picture that @object of @layer may draw on. */
TmapBox tmap_object_get_box (const TmapStage *stage, const TmapLayer *layer, const TmapObject *object);

/* Whether @point of the picture is on @object. */
gboolean tmap_object_holds (const TmapStage *stage, const TmapLayer *layer, const TmapObject *object, TmapPoint point);

void tmap_objects_draw (const TmapTarget *target, guint index);
