#include "viewer/cli/command.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>

gboolean
tmap_option_parse_integer (const char *option, const char *text, gint64 min, gint64 max, gint64 *value, GError **error)
{
  return text == NULL || g_ascii_string_to_signed (text, 10, min, max, value, NULL)
         || tmap_fail (error, TMAP_ERROR_USAGE,
                       "%s is '%s'; expected a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, option,
                       text, min, max);
}

gboolean
tmap_option_parse_scale (const char *text, double *scale, GError **error)
{
  if (text == NULL)
    return TRUE;
  char *end = NULL;
  *scale = g_ascii_strtod (text, &end);
  return (end != text && *end == '\0' && isfinite (*scale) && *scale > 0)
         || tmap_fail (error, TMAP_ERROR_USAGE, "--scale is '%s'; expected a number above 0, such as 2 or 0.5", text);
}

gboolean
tmap_option_parse_crop (const char *text, TmapRect *crop, GError **error)
{
  if (text == NULL)
    return TRUE;
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  gint64 values[4] = { 0 };
  gboolean valid = g_strv_length (parts) == G_N_ELEMENTS (values);
  for (gsize i = 0; valid && i < G_N_ELEMENTS (values); i++)
    valid = g_ascii_string_to_signed (g_strstrip (parts[i]), 10, i < 2 ? 0 : 1, TMAP_MAX_COORDINATE, &values[i], NULL);
  *crop = (TmapRect){ (int) values[0], (int) values[1], (int) values[2], (int) values[3] };
  return valid
         || tmap_fail (error, TMAP_ERROR_USAGE, "--crop is '%s'; expected X,Y,WIDTH,HEIGHT in cells, such as 0,0,8,6",
                       text);
}

void
tmap_cli_say (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *clean = tmap_text_clean (text, 0);
  fprintf (stderr, "tilemap: %s\n", clean);
}
