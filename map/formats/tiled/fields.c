#include "map/formats/tiled/fields.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define LARGEST_NUMBER ((double) TMAP_MAX_COORDINATE * TMAP_MAX_IMAGE_SIDE_PX)

const char *
tmap_fields_get (const TmapFields *fields, const char *name)
{
  const char *value = tmap_node_get (fields->node, name);
  return value != NULL ? value : tmap_node_get (fields->defaults, name);
}

const char *
tmap_fields_get_class (const TmapFields *fields)
{
  const char *names[] = { tmap_node_get (fields->node, "class"), tmap_node_get (fields->node, "type"),
                          tmap_node_get (fields->defaults, "class"), tmap_node_get (fields->defaults, "type") };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i] != NULL && *names[i] != '\0')
      return names[i];
  return NULL;
}

static void
reject (TmapFields *fields, const char *name, const char *expected)
{
  if (fields->bad_name != NULL)
    return;
  fields->bad_name = name;
  fields->expected = expected;
}

gboolean
tmap_fields_scan_number (const char **text, double *number)
{
  char *end = NULL;
  double value = g_ascii_strtod (*text, &end);
  if (end == *text || !isfinite (value))
    return FALSE;
  *number = CLAMP (value, -LARGEST_NUMBER, LARGEST_NUMBER);
  *text = end;
  return TRUE;
}

double
tmap_fields_get_number (TmapFields *fields, const char *name, double fallback)
{
  const char *text = tmap_fields_get (fields, name);
  double number = fallback;
  if (text == NULL || *text == '\0' || (tmap_fields_scan_number (&text, &number) && text[strspn (text, " ")] == '\0'))
    return number;
  reject (fields, name, "a number");
  return fallback;
}

gboolean
tmap_fields_get_flag (TmapFields *fields, const char *name, gboolean fallback)
{
  const char *text = tmap_fields_get (fields, name);
  if (g_strcmp0 (text, "true") == 0 || g_strcmp0 (text, "false") == 0)
    return *text == 't';
  return tmap_fields_get_number (fields, name, fallback) != 0;
}

double
tmap_fields_get_opacity (TmapFields *fields)
{
  double opacity = tmap_fields_get_number (fields, "opacity", 1);
  return CLAMP (opacity, 0, 1);
}

int
tmap_fields_get_int (TmapFields *fields, const char *name, int fallback)
{
  double number = tmap_fields_get_number (fields, name, fallback);
  if (number == floor (number) && fabs (number) <= TMAP_MAX_COORDINATE)
    return (int) number;
  reject (fields, name, number == floor (number) ? NULL : "a whole number");
  return fallback;
}

int
tmap_fields_get_size (TmapFields *fields, const char *name, int fallback)
{
  int size = tmap_fields_get_int (fields, name, fallback);
  if (size >= 0)
    return size;
  reject (fields, name, "0 or more");
  return fallback;
}

guint32
tmap_fields_get_id (TmapFields *fields, const char *name, guint32 fallback)
{
  double number = tmap_fields_get_number (fields, name, fallback);
  if (number == floor (number) && number >= 0 && number <= G_MAXUINT32)
    return (guint32) number;
  reject (fields, name, "a whole number from 0 to 4294967295");
  return fallback;
}

TmapColor
tmap_fields_get_color (const TmapFields *fields, const char *name, TmapColor fallback)
{
  const char *text = tmap_fields_get (fields, name);
  if (text == NULL)
    return fallback;
  text += *text == '#';
  gsize n_digits = strlen (text);
  guint64 color = 0;
  if ((n_digits != 6 && n_digits != 8) || !g_ascii_string_to_unsigned (text, 16, 0, G_MAXUINT32, &color, NULL))
    return fallback;
  return (TmapColor) color | (n_digits == 6 ? 0xff000000 : 0);
}

int
tmap_fields_get_choice (const TmapFields *fields, const char *name, const char *const *words)
{
  const char *text = tmap_fields_get (fields, name);
  for (int i = 0; text != NULL && words[i] != NULL; i++)
    if (g_str_equal (text, words[i]))
      return i;
  return 0;
}

gboolean
tmap_fields_check (const TmapFields *fields, GError **error)
{
  if (fields->bad_name == NULL)
    return TRUE;
  g_autofree char *value = tmap_text_quote (tmap_fields_get (fields, fields->bad_name));
  if (fields->expected == NULL)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "%s is %s, past the limit of %d", fields->bad_name, value,
                      TMAP_MAX_COORDINATE);
  return tmap_fail (error, TMAP_ERROR_INVALID, "%s is '%s'; expected %s", fields->bad_name, value, fields->expected);
}
