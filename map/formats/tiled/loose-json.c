/* The text is rewritten for jansson, line for line. An array of numbers becomes [offset, length] of its own text. */
#include "map/formats/tiled/loose-json.h"

#include "base/text.h"

#include <string.h>

typedef struct
{
  const char *start, *end; /* of all the bytes */
  const char *copied;      /* the text before this is in @out */
  GString *out;
  int line;
  int n_missing, first_missing_line;
} Rewrite;

static void
copy_up_to (Rewrite *rewrite, const char *p)
{
  g_string_append_len (rewrite->out, rewrite->copied, p - rewrite->copied);
  rewrite->copied = p;
}

static const char *
skip_string (const char *p, const char *end)
{
  for (p++; p < end && *p != '"' && *p != '\n'; p++)
    p += *p == '\\' && p + 1 < end;
  return p + (p < end && *p == '"');
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '-' || c == '+' || c == '.';
}

/* Replaces the array at @open and returns what follows it, or returns NULL if it holds more than numbers. */
static const char *
lift_numbers (Rewrite *rewrite, const char *open)
{
  static const gboolean allowed[256] = {
    ['0'] = 1, ['1'] = 1, ['2'] = 1,  ['3'] = 1,  ['4'] = 1,  ['5'] = 1, ['6'] = 1, ['7'] = 1, ['8'] = 1, ['9'] = 1,
    [','] = 1, [' '] = 1, ['\t'] = 1, ['\r'] = 1, ['\n'] = 1, ['-'] = 1, ['+'] = 1, ['.'] = 1, ['e'] = 1, ['E'] = 1,
  };
  const char *p = open + 1;
  while (p < rewrite->end && g_ascii_isspace (*p))
    p++;
  if (p == rewrite->end || (!g_ascii_isdigit (*p) && *p != '-'))
    return NULL;
  int n_lines = 0;
  for (p = open + 1; p < rewrite->end && allowed[(guchar) *p]; p++)
    n_lines += *p == '\n';
  if (p == rewrite->end || *p != ']')
    return NULL;

  copy_up_to (rewrite, open + 1);
  char place[48];
  g_snprintf (place, sizeof place, "%td,%td", open + 1 - rewrite->start, p - open - 1);
  g_string_append (rewrite->out, place);
  g_string_set_size (rewrite->out, rewrite->out->len + n_lines);
  memset (rewrite->out->str + rewrite->out->len - n_lines, '\n', n_lines);
  rewrite->line += n_lines;
  rewrite->copied = p;
  return p + 1;
}

/* Returns what follows the token at @p, and says whether a value ends there. */
static const char *
pass_token (Rewrite *rewrite, const char *p, gboolean *ends_value)
{
  const char *next = *p == '[' ? lift_numbers (rewrite, p) : *p == '"' ? skip_string (p, rewrite->end) : NULL;
  *ends_value = next != NULL || is_in_word (*p) || *p == ']' || *p == '}';
  if (next != NULL)
    return next;
  next = p + 1;
  while (is_in_word (*p) && next < rewrite->end && is_in_word (*next))
    next++;
  return next;
}

static void
rewrite_text (Rewrite *rewrite)
{
  int depth = 0, value_line = 0;
  gboolean after_value = FALSE;
  for (const char *p = rewrite->copied; p < rewrite->end;)
    {
      if (g_ascii_isspace (*p))
        {
          rewrite->line += *p++ == '\n';
          continue;
        }
      if (after_value && depth > 0 && (*p == '"' || *p == '{' || *p == '[' || is_in_word (*p)))
        {
          copy_up_to (rewrite, p);
          g_string_append_c (rewrite->out, ',');
          if (rewrite->n_missing++ == 0)
            rewrite->first_missing_line = value_line;
        }
      char first = *p;
      p = pass_token (rewrite, p, &after_value);
      depth += ((first == '{' || first == '[') && !after_value) - (first == '}' || first == ']');
      value_line = rewrite->line;
    }
  copy_up_to (rewrite, rewrite->end);
}

TmapJson *
tmap_loose_json_parse (GBytes *bytes, char **repair, GError **error)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  g_autoptr (GString) out = g_string_new (NULL);
  Rewrite rewrite = {
    .start = g_bytes_get_data (bytes, NULL), .end = text + length, .copied = text, .out = out, .line = 1
  };
  rewrite_text (&rewrite);
  TmapJson *root = tmap_json_parse (out->str, out->len, error);
  if (root != NULL && rewrite.n_missing == 1)
    *repair = g_strdup_printf ("line %d: a missing comma was supplied", rewrite.first_missing_line);
  else if (root != NULL && rewrite.n_missing > 1)
    *repair = g_strdup_printf ("line %d: a missing comma was supplied, and %d more further on",
                               rewrite.first_missing_line, rewrite.n_missing - 1);
  return root;
}

GBytes *
tmap_loose_json_dup_numbers (GBytes *bytes, const TmapJson *array)
{
  const TmapJson *first = tmap_json_get_item (array, 0), *second = tmap_json_get_item (array, 1);
  if (tmap_json_count_items (array) != 2 || !tmap_json_is_number (first) || !tmap_json_is_number (second))
    return NULL;
  double offset = tmap_json_to_real (first), length = tmap_json_to_real (second);
  if (offset < 0 || length < 0 || offset + length > (double) g_bytes_get_size (bytes))
    return NULL;
  return g_bytes_new_from_bytes (bytes, (gsize) offset, (gsize) length);
}
