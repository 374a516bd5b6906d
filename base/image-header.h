/* What an image file says of itself, read without any image library: enough to choose its decoder and to refuse it
 * before anything is allocated. */
#pragma once

#include "base/shapes.h"

typedef struct
{
  const char *type; /* static: the decoder's name for the format */
  TmapSize size_px; /* within the limits */
  gboolean is_cut_short;
  int orientation; /* how a camera says that it is to be turned: Exif's 1 to 8, or 0. Decoding does not turn it */
} TmapImageHeader;

/* Whether @bytes starts as an image does, even a damaged one or one of a kind that cannot be read. */
gboolean tmap_image_header_recognises (GBytes *bytes);

/* Refuses what is not PNG, JPEG, GIF, BMP, WebP or Aseprite, and an image past a limit. */
gboolean tmap_image_header_read (GBytes *bytes, TmapImageHeader *header, GError **error);
