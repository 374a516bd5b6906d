/* The objects that are drawn as lines: rectangles, ellipses, capsules, polygons, pins and dots. */
#pragma once

#include "map/layer.h"
#include "render/box.h"

/* How far lines, their shadows and the mark on a first point reach beyond a shape. */
#define TMAP_OUTLINE_MARGIN_PX 6

/* The box round @object's shape, from its position. */
TmapBox tmap_outline_get_box (const TmapObject *object);

/* Each takes @to_device from the object's own space to that of @cr, which has no transform of its own, and copes with
 * points that land far outside what cairo can hold. Lines are as wide as at @line_scale. */
void tmap_outline_add_box (cairo_t *cr, const cairo_matrix_t *to_device, TmapBox box);
void tmap_outline_draw (cairo_t *cr, const cairo_matrix_t *to_device, const TmapObject *object, double opacity,
                        double line_scale);

/* Whether the point that @to_device takes to 0,0 is on @object. */
gboolean tmap_outline_holds_origin (const cairo_matrix_t *to_device, const TmapObject *object);
