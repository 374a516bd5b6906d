/* Searches a map of any format for what people call things. */
#pragma once

#include "map/map.h"

typedef struct
{
  TmapCell cell;
  TmapPoint offset_px;      /* of the layer that holds it */
  const TmapObject *object; /* lent by the map; NULL for a cell */
  guint layer;              /* of .object */
} TmapMatch;

/* The TmapMatches of @query, row by row, each cell once; but a cell that @query names ("b2") comes first. It matches
 * any part, in any letter case, of a tile's name, sign or properties and of an object's name, type, text or properties,
 * on hidden layers too. A whole number matches that tile. A format's notes decide for themselves.
 * It stops at TMAP_MAX_MATCHES. */
GArray *tmap_find (const TmapMap *map, const char *query);
