/* A small real image of each format, with which to prove that the decoder works on this system. */
#pragma once

#include <glib.h>

/* Decodes each and checks its pixels. Returns the formats' types as text, or fails with the first that does not work.
 * Sets *@confined as tmap_decode_image() does. */
char *tmap_image_samples_try (gboolean *confined, GError **error);
