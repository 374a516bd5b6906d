#include "map/formats/json.h"

#include "base/text.h"

#include <string.h>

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

const char *
tmap_json_find_member (GBytes *bytes, const char *name)
{
  gsize length = 0, name_length = strlen (name);
  const char *text = tmap_text_skip_bom (bytes, &length), *end = text + length, *p = tmap_text_skip_space (text, end);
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
      const char *colon = tmap_text_skip_space (p, end);
      if (colon < end && *colon == ':' && tmap_text_skip_space (colon + 1, end) < end)
        return tmap_text_skip_space (colon + 1, end);
    }
  return NULL;
}

gboolean
tmap_json_looks_like (GBytes *bytes)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length), *end = text + length, *p = text;
  for (const char *expected = "{\""; *expected != '\0'; expected++, p++)
    {
      while (tmap_json_starts_comment (p = tmap_text_skip_space (p, end), end))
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
  return p != NULL && (p = tmap_text_skip_space (p, end)) < end && *p == ':';
}
