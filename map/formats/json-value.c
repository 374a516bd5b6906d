#include "map/formats/json-value.h"

#include "base/limits.h"

#include <string.h>

/* Up to so many digits are a whole number that a double holds exactly. */
#define EXACT_DIGITS 15

/* With a secret factor, so that no file can hold names that all meet. */
static guint64
hash_name (const char *name)
{
  static gsize secret;
  if (g_once_init_enter (&secret))
    g_once_init_leave (&secret, (gsize) ((guint64) g_random_int () << 32 | g_random_int () | 0x80000001));
  guint64 hash = 0;
  for (; *name != '\0'; name++)
    hash = ((hash ^ hash >> 29) + (guchar) *name) * secret;
  return hash * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
}

gsize
tmap_json_find_place (const guint32 *index, int index_bits, const TmapJson *items, const char *name)
{
  gsize place = hash_name (name) >> (64 - index_bits);
  while (index[place] != 0 && strcmp (items[2 * (gsize) index[place] - 2].text, name) != 0)
    place = (place + 1) & ((1 << index_bits) - 1);
  return place;
}

const TmapJson *
tmap_json_get (const TmapJson *object, const char *name)
{
  if (!tmap_json_is (object, TMAP_JSON_OBJECT))
    return NULL;
  const TmapJson *items = object->items;
  if (object->index_bits > 0)
    {
      gsize number = items[-1].index[tmap_json_find_place (items[-1].index, object->index_bits, items, name)];
      return number > 0 ? &items[2 * number - 1] : NULL;
    }
  for (const TmapJson *end = items + 2 * (gsize) object->size; items < end; items += 2)
    if (*items->text == *name && strcmp (items->text, name) == 0)
      return items + 1;
  return NULL;
}

double
tmap_json_to_real (const TmapJson *number)
{
  if (!tmap_json_is_number (number))
    return 0;
  if (number->size > EXACT_DIGITS)
    return g_ascii_strtod (number->text, NULL);
  /* Both are exact, so their quotient is rounded as strtod() would, in a fifth of the time. */
  gint64 digits = 0, divisor = 0;
  gboolean is_negative = *number->text == '-';
  for (const char *p = number->text + is_negative; p < number->text + number->size; p++)
    if (*p == '.')
      divisor = 1;
    else if (!g_ascii_isdigit (*p))
      return g_ascii_strtod (number->text, NULL);
    else
      {
        digits = 10 * digits + (*p - '0');
        divisor *= 10;
      }
  return (double) (is_negative ? -digits : digits) / (double) MAX (divisor, 1);
}

gint64
tmap_json_to_integer (const TmapJson *integer)
{
  return tmap_json_is (integer, TMAP_JSON_INTEGER) ? g_ascii_strtoll (integer->text, NULL, 10) : 0;
}

double
tmap_json_to_number (const TmapJson *value, double otherwise)
{
  double number = tmap_json_to_real (value);
  return tmap_json_is_number (value) ? CLAMP (number, -TMAP_MAX_COORDINATE, TMAP_MAX_COORDINATE) : otherwise;
}

double
tmap_json_get_number (const TmapJson *object, const char *name, double otherwise)
{
  return tmap_json_to_number (tmap_json_get (object, name), otherwise);
}

const char *
tmap_json_get_text (const TmapJson *object, const char *name, const char *otherwise)
{
  const char *text = tmap_json_to_text (tmap_json_get (object, name));
  return text != NULL ? text : otherwise;
}

static void
append_string (GString *text, const TmapJson *string)
{
  g_string_append_c (text, '"');
  for (const char *p = string->text; p < string->text + string->size; p++)
    if (*p == '"' || *p == '\\' || *p == '\n')
      g_string_append (text, *p == '"' ? "\\\"" : *p == '\\' ? "\\\\" : "\\n");
    else if ((guchar) *p < ' ')
      g_string_append_printf (text, "\\u%04X", (guint) *p);
    else
      g_string_append_c (text, *p);
  g_string_append_c (text, '"');
}

static void
append_items (GString *text, const TmapJson *list, gboolean is_spaced)
{
  gboolean is_object = list->kind == TMAP_JSON_OBJECT;
  g_string_append_c (text, is_object ? '{' : '[');
  for (gsize i = 0; i < (gsize) list->size << is_object; i++)
    {
      if (i > 0)
        g_string_append_c (text, is_object && i % 2 == 1 ? ':' : ',');
      if (i > 0 && is_spaced)
        g_string_append_c (text, ' ');
      tmap_json_append (text, &list->items[i], is_spaced);
    }
  g_string_append_c (text, is_object ? '}' : ']');
}

void
tmap_json_append (GString *text, const TmapJson *value, gboolean is_spaced)
{
  if (tmap_json_is (value, TMAP_JSON_STRING))
    append_string (text, value);
  else if (tmap_json_is (value, TMAP_JSON_ARRAY) || tmap_json_is (value, TMAP_JSON_OBJECT))
    append_items (text, value, is_spaced);
  else if (tmap_json_is_number (value))
    g_string_append_len (text, value->text, value->size);
  else if (value != NULL)
    g_string_append (text, value->kind == TMAP_JSON_NULL ? "null" : value->kind == TMAP_JSON_TRUE ? "true" : "false");
}
