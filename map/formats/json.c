#include "map/formats/json.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>

#define MESSAGE_CHARS 160

/* jansson spends about 50 bytes on a number, 90 on a string, 130 on an array and 230 on an object, so a small file
 * could fill the memory. */
#define VALUES_PER_CONTAINER 4

gboolean
tmap_json_check_limits (const char *text, const char *end, GError **error)
{
  int line = 1, depth = 0, n_values = 0;
  int n_members[TMAP_MAX_NESTING + 1] = { 0 }; /* of the open object at each depth */
  gboolean in_string = FALSE;
  for (const char *p = text; p < end; p++)
    {
      if (*p == '\n')
        line++;
      else if (*p == '"')
        {
          in_string = !in_string;
          n_values += in_string;
        }
      else if (in_string)
        p += *p == '\\' && p + 1 < end;
      else if (*p == ']' || *p == '}')
        depth -= depth > 0;
      else if (*p == ':' && ++n_members[depth] > TMAP_MAX_JSON_MEMBERS)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "line %d: a JSON object has more members than the limit of %d", line,
                          TMAP_MAX_JSON_MEMBERS);
      else if (*p == ',')
        n_values++;
      else if (*p == '[' || *p == '{')
        {
          n_values += VALUES_PER_CONTAINER;
          if (++depth > TMAP_MAX_NESTING)
            return tmap_fail (error, TMAP_ERROR_LIMIT, "line %d: the JSON is nested deeper than the limit of %d", line,
                              TMAP_MAX_NESTING);
          n_members[depth] = 0;
        }
    }
  if (n_values > TMAP_MAX_JSON_VALUES)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the JSON holds more values than the limit of %d", TMAP_MAX_JSON_VALUES);
  return TRUE;
}

static gboolean
starts_comment (const char *p, const char *end)
{
  return p < end && (*p == '#' || (*p == '/' && p + 1 < end && (p[1] == '/' || p[1] == '*')));
}

json_t *
tmap_json_parse (const char *text, gsize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (length > 0 ? text : "", length);
  text = tmap_text_skip_bom (bytes, &length);
  if (!tmap_json_check_limits (text, text + length, error))
    return NULL;
  json_error_t failure;
  json_t *root = json_loadb (text, length, JSON_ALLOW_NUL, &failure);
  /* JSON sets no bound on integers. One that is too large is left for the caller to judge. */
  if (root == NULL && json_error_code (&failure) == json_error_numeric_overflow)
    root = json_loadb (text, length, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &failure);
  if (root != NULL)
    return root;
  const char *stop = text + CLAMP (failure.position - 1, 0, (gssize) length);
  if (starts_comment (stop, text + length))
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "line %d: bad JSON: found a comment, which JSON cannot have; delete it", failure.line);
  g_autofree char *reason = tmap_text_clean (failure.text, MESSAGE_CHARS);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "line %d: bad JSON: %s", failure.line, reason);
}

const char *
tmap_json_skip_string (const char *text, const char *end)
{
  for (const char *quote = text + 1; (quote = memchr (quote, '"', end - quote)) != NULL; quote++)
    {
      gsize n_backslashes = 0;
      while (*(quote - 1 - n_backslashes) == '\\')
        n_backslashes++;
      if (n_backslashes % 2 == 0)
        return quote + 1;
    }
  return NULL;
}

static const char *
skip_space (const char *text, const char *end)
{
  while (text < end && g_ascii_isspace (*text))
    text++;
  return text;
}

const char *
tmap_json_find_member (GBytes *bytes, const char *name)
{
  gsize length = 0, name_length = strlen (name);
  const char *text = tmap_text_skip_bom (bytes, &length), *end = text + length, *p = skip_space (text, end);
  if (p == end || *p != '{' || memmem (p, end - p, name, name_length) == NULL)
    return NULL;
  for (int depth = 0; p != NULL && p < end;)
    {
      if (*p != '"')
        {
          depth += (*p == '{' || *p == '[') - (*p == '}' || *p == ']');
          p++;
          continue;
        }
      const char *key = p + 1;
      p = tmap_json_skip_string (p, end);
      if (p == NULL || depth != 1 || (gsize) (p - 1 - key) != name_length || memcmp (key, name, name_length) != 0)
        continue;
      const char *colon = skip_space (p, end);
      if (colon < end && *colon == ':' && skip_space (colon + 1, end) < end)
        return skip_space (colon + 1, end);
    }
  return NULL;
}

double
tmap_json_to_number (const json_t *value, double otherwise)
{
  return json_is_number (value) ? CLAMP (json_number_value (value), -TMAP_MAX_COORDINATE, TMAP_MAX_COORDINATE)
                                : otherwise;
}

double
tmap_json_get_number (const json_t *object, const char *name, double otherwise)
{
  return tmap_json_to_number (json_object_get (object, name), otherwise);
}

const char *
tmap_json_get_text (const json_t *object, const char *name, const char *otherwise)
{
  const char *text = json_string_value (json_object_get (object, name));
  return text != NULL ? text : otherwise;
}

gboolean
tmap_json_looks_like (GBytes *bytes)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length), *end = text + length, *p = text;
  for (const char *expected = "{\""; *expected != '\0'; expected++, p++)
    {
      while (starts_comment (p = skip_space (p, end), end))
        {
          const char *close = *p == '/' && p[1] == '*' ? "*/" : "\n";
          if ((p = memmem (p + 1, end - p - 1, close, strlen (close))) == NULL)
            return FALSE;
          p += strlen (close);
        }
      if (p == end || *p != *expected)
        return FALSE;
    }
  p = tmap_json_skip_string (p - 1, end);
  return p != NULL && (p = skip_space (p, end)) < end && *p == ':';
}
