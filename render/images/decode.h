/* Turns an image file into pixels in a confined child process, so that no image library reads a stranger's file in
 * ours. These functions block, and any thread may call them. Images are CAIRO_FORMAT_ARGB32. */
#pragma once

#include "base/image-header.h"
#include "render/cairo-auto.h"

/* Decodes a PNG, JPEG, GIF, BMP or WebP file. Clears *@confined (which may be NULL) if the kernel could not confine the
 * child. */
cairo_surface_t *tmap_decode_image (GBytes *bytes, gboolean *confined, GError **error);

/* Reads the child's reply from @fd, trusting none of it. */
cairo_surface_t *tmap_decode_read_reply (int fd, TmapImageHeader header, gboolean *confined, GError **error);

/* Whether the child runs and has a loader for @type; sets *@confined as above. */
gboolean tmap_decode_probe (const char *type, gboolean *confined, GError **error);

/* Decodes one of the PNG files that are compiled in, which needs no child. */
cairo_surface_t *tmap_decode_builtin (GBytes *bytes);
