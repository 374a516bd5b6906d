/* The orientations in which a rule's pattern is tried. */
#pragma once

#include "map/tileset.h"

#define TMAP_MAX_ORIENTATIONS 8

typedef struct
{
  const char *words; /* "turned 90°"; empty for the pattern as written */
  guint32 flips;     /* the TMAP_FLIP_ bits that move a sprite in the same way */
} TmapOrientation;

/* Finds the transform that a definition calls @name. */
gboolean tmap_transform_parse (const char *name, TmapTransform *transform);

/* The orientations of @transform in the order in which they are tried, ending in NULL. */
const TmapOrientation *const *tmap_transform_get_orientations (TmapTransform transform);

/* Where the neighbours @mask of a pattern end up. */
guint8 tmap_orientation_apply (const TmapOrientation *orientation, guint8 mask);
