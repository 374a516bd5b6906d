/* What goes round a preview: rulers if the map has tokens or fog, and padding. */
#pragma once

#include "render/scene.h"

/* What is left of @room_px for the map itself. @cells are as for tmap_preview_draw(). */
TmapSize tmap_frame_get_inside (TmapScene *scene, TmapRect cells, TmapSize room_px);

/* @image, a preview of @cells, in its frame, which has no rulers unless it @may_rule. Clear pixels make its sides
 * multiples of those of @unit_px, so that a terminal which fits it to whole characters does not scale it. */
cairo_surface_t *tmap_frame_draw (TmapScene *scene, TmapRect cells, cairo_surface_t *image, gboolean may_rule,
                                  TmapSize unit_px);
