#include "map/formats/dungeon/values.h"

#include "base/limits.h"

#include <math.h>

gboolean
tmap_value_get_number (const TmapJson *value, double *number)
{
  const char *text = tmap_json_to_text (value);
  char *end = NULL;
  double found = text != NULL ? g_ascii_strtod (text, &end) : tmap_json_to_real (value);
  if ((text != NULL ? end == text || *end != '\0' : !tmap_json_is_number (value))
      || !(fabs (found) <= TMAP_MAX_COORDINATE))
    return FALSE;
  *number = found;
  return TRUE;
}

gboolean
tmap_value_get_point (const TmapJson *object, const char *x, const char *y, TmapPoint *point)
{
  return tmap_value_get_number (tmap_json_get (object, x), &point->x)
         && tmap_value_get_number (tmap_json_get (object, y), &point->y);
}

gboolean
tmap_value_get_cell (const TmapJson *object, const char *x, const char *y, TmapCell *cell)
{
  TmapPoint point = { 0 };
  if (!tmap_value_get_point (object, x, y, &point) || point.x != floor (point.x) || point.y != floor (point.y))
    return FALSE;
  *cell = (TmapCell){ (int) point.x, (int) point.y };
  return TRUE;
}

const char *
tmap_value_get_text (const TmapJson *object, const char *name)
{
  const char *text = tmap_json_to_text (tmap_json_get (object, name));
  return text != NULL && *text != '\0' ? text : NULL;
}

TmapJson *
tmap_value_parse (GBytes *bytes, GError **error)
{
  return tmap_json_parse (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}
