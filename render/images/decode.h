/* Turns an image file into pixels in a confined child process, so that no image library reads a stranger's file in
 * ours. These functions block, and any thread may call them. Images are CAIRO_FORMAT_ARGB32. */
#pragma once

#include "base/image-header.h"
#include "render/images/pyramid.h"

/* Decodes a PNG, JPEG, GIF, BMP or WebP file. Clears *@confined (which may be NULL) if the kernel could not confine the
 * child. */
cairo_surface_t *tmap_decode_image (GBytes *bytes, gboolean *confined, GError **error);

/* The same for a large image, reduced by @shrink, a power of two up to TMAP_DECODER_MAX_SHRINK. It is never held at its
 * full size on the way, unless its format demands that. */
TmapPyramid *tmap_decode_picture (GBytes *bytes, int shrink, gboolean *confined, GError **error);

/* Reads the child's reply from @fd, trusting none of it. */
cairo_surface_t *tmap_decode_read_reply (int fd, TmapImageHeader header, gboolean *confined, GError **error);

/* Decodes one of the PNG files that are compiled in, which needs no child. */
cairo_surface_t *tmap_decode_builtin (GBytes *bytes);
