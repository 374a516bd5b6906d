/* Turns a map whose tiles join, follow rules or move into a plain one, whose sheet holds each look that it uses. */
#pragma once

#include "render/scene.h"

/* @scene's map is orthogonal, starts at 0,0, and has only tile layers whose tiles fill their cells, as a tag's map
 * does. The result has one sheet, with no location; its pixels are put in *@sheet. Fails if one of @scene's sheets is
 * not ready, or if the looks do not fit in one image. */
TmapMap *tmap_bake_map (TmapScene *scene, cairo_surface_t **sheet, GError **error);
