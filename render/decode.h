/* Turns an image file into pixels in a confined child process, so that no image library runs in ours. */
#pragma once

#include "render/cairo-auto.h"

/* A CAIRO_FORMAT_ARGB32 image of a PNG, JPEG, GIF, BMP or WebP file. It blocks, and any thread may call it. */
cairo_surface_t *tmap_decode_image (GBytes *bytes, GError **error);
