/* What each format's reader offers. formats.c lists them. */
#pragma once

#include "map/reader.h"

typedef struct
{
  /* Whether @bytes looks like this format, even if damaged. It is quick and allocates little. */
  gboolean (*recognises) (GBytes *bytes, const TmapReader *reader);
  TmapMap *(*read) (const TmapFile *file, const TmapReader *reader, GError **error);
  gboolean holds_picture; /* so its files have the higher limit */
} TmapFormat;
