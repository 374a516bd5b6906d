/* Values in the generators' JSON, where a number is sometimes written as a string. */
#pragma once

#include "base/shapes.h"
#include "map/formats/json.h"

/* Whether @value is a number within TMAP_MAX_COORDINATE, and which. */
gboolean tmap_value_get_number (const TmapJson *value, double *number);

/* The same for the members @x and @y of @object. */
gboolean tmap_value_get_point (const TmapJson *object, const char *x, const char *y, TmapPoint *point);

/* The same, if both are whole. */
gboolean tmap_value_get_cell (const TmapJson *object, const char *x, const char *y, TmapCell *cell);

/* The member @name of @object if it is a string that is not empty, or NULL. */
const char *tmap_value_get_text (const TmapJson *object, const char *name);

/* Parses @bytes, after any byte-order mark. */
TmapJson *tmap_value_parse (GBytes *bytes, GError **error);
