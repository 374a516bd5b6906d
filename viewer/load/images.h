/* Decoded images, remembered by the content of their files, so that a map that updates or reloads has its pictures at
 * once. Only the main thread uses them. */
#pragma once

#include "render/cairo-auto.h"

/* Lends the image of @file, or gives NULL. */
cairo_surface_t *tmap_images_find (GBytes *file);

/* Keeps references to both, and forgets the least recently used past a budget. */
void tmap_images_remember (GBytes *file, cairo_surface_t *image);
