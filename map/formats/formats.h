/* The table of formats: bytes in, a map out. */
#pragma once

#include "map/formats/format.h"

/* Refuses a file past the limit for its format. */
gboolean tmap_formats_check_size (GBytes *bytes, GError **error);

/* Reads @file in the format that its content shows. A map without a name gets the file's. Errors do not name @file
 * itself, which the caller knows better; they do name any file that it refers to. */
TmapMap *tmap_formats_read (const TmapFile *file, const TmapReader *reader, GError **error);
