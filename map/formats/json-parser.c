#include "map/formats/json-parser.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define QUOTED_BYTES 16
#define VALUES_PER_CONTAINER 4
#define MOST_UNINDEXED_MEMBERS 24
#define SAFE_INTEGER_DIGITS 18

typedef struct
{
  TmapJson root;
  char *text; /* strings are unescaped where they stand */
  GSList *indexes;
  TmapJson values[];
} Document;

/* The items of lists that are still open pile up from the start of the values, and those of closed ones from the end.
 */
typedef struct
{
  Document *document;
  char *p;
  TmapJson *open, *closed;
  const char *expected; /* at .p, after a failure */
} Parser;

/* Sets *@n_values to how many TmapJson the text can need. */
static gboolean
count (const char *text, const char *end, gsize *n_values, GError **error)
{
  int line = 1, depth = 0;
  int n_members[TMAP_MAX_NESTING + 1] = { 0 }; /* of the open object at each depth */
  gsize n_strings = 0, n_commas = 0, n_colons = 0, n_containers = 0;
  gboolean in_string = FALSE;
  for (const char *p = text; p < end; p++)
    {
      if (*p == '\n')
        line++;
      else if (*p == '"')
        {
          in_string = !in_string;
          n_strings += in_string;
        }
      else if (in_string)
        p += *p == '\\' && p + 1 < end;
      else if (*p == ',')
        n_commas++;
      else if (*p == ']' || *p == '}')
        depth -= depth > 0;
      else if (*p == ':')
        {
          n_colons++;
          if (++n_members[depth] > TMAP_MAX_JSON_MEMBERS)
            return tmap_fail (error, TMAP_ERROR_LIMIT, "line %d: a JSON object has more members than the limit of %d",
                              line, TMAP_MAX_JSON_MEMBERS);
        }
      else if (*p == '[' || *p == '{')
        {
          n_containers++;
          if (++depth > TMAP_MAX_NESTING)
            return tmap_fail (error, TMAP_ERROR_LIMIT, "line %d: the JSON is nested deeper than the limit of %d", line,
                              TMAP_MAX_NESTING);
          n_members[depth] = 0;
        }
    }
  if (n_strings + n_commas + VALUES_PER_CONTAINER * n_containers > (gsize) TMAP_MAX_JSON_VALUES)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the JSON holds more values than the limit of %d", TMAP_MAX_JSON_VALUES);
  /* Each value follows a comma, a bracket, or a string and its colon. An object may need one more for its index. */
  *n_values = n_commas + MIN (n_colons, n_strings) + 2 * n_containers;
  return TRUE;
}

gboolean
tmap_json_check_limits (const char *text, const char *end, GError **error)
{
  return count (text, end, &(gsize){ 0 }, error);
}

static gboolean
stop (Parser *parser, char *p, const char *expected)
{
  parser->p = p;
  parser->expected = expected;
  return FALSE;
}

static inline char
peek (Parser *parser)
{
  while (*parser->p == ' ' || *parser->p == '\n' || *parser->p == '\t' || *parser->p == '\r')
    parser->p++;
  return *parser->p;
}

/* Strings */

/* The number of the \uXXXX at @p, or -1. */
static int
read_unit (const char *p)
{
  int unit = p[0] == '\\' && p[1] == 'u' ? 0 : -1;
  for (int i = 2; i < 6 && unit >= 0; i++)
    unit = g_ascii_isxdigit (p[i]) ? unit << 4 | g_ascii_xdigit_value (p[i]) : -1;
  return unit;
}

/* Moves both past the escape at *@from. */
static gboolean
unescape (char **from, char **to)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = memchr (letters, (*from)[1], sizeof letters - 1);
  if (letter != NULL)
    {
      *(*to)++ = meanings[letter - letters];
      *from += 2;
      return TRUE;
    }
  int unit = read_unit (*from), second = unit >> 10 == 0xd800 >> 10 ? read_unit (*from + 6) : -1;
  gboolean is_pair = second >= 0xdc00 && second <= 0xdfff;
  if (unit < 0 || (unit >= 0xd800 && unit <= 0xdfff && !is_pair))
    return FALSE;
  *to += g_unichar_to_utf8 (is_pair ? 0x10000 + ((unit & 0x3ff) << 10 | (second & 0x3ff)) : unit, *to);
  *from += is_pair ? 12 : 6;
  return TRUE;
}

static gboolean
read_string (Parser *parser, TmapJson *value)
{
  char *start = parser->p + 1, *from = start, *to = start;
  while (*from != '"')
    if (*from == '\\')
      {
        if (!unescape (&from, &to))
          return stop (parser, from, "an escape such as \\\\, \\n or \\u00e9");
      }
    else if ((guchar) *from < ' ')
      return stop (parser, from, "the string's closing quote");
    else if ((guchar) *from < 0x80)
      *to++ = *from++;
    else if (g_utf8_get_char_validated (from, -1) >= (gunichar) -2)
      return stop (parser, from, "text in UTF-8");
    else
      for (const char *next = g_utf8_next_char (from); from < next;)
        *to++ = *from++;
  *to = '\0';
  parser->p = from + 1;
  *value = (TmapJson){ TMAP_JSON_STRING, .size = (guint32) (to - start), .text = start };
  return TRUE;
}

/* Numbers */

static gboolean
skip_digits (char **p)
{
  const char *start = *p;
  while (**p >= '0' && **p <= '9')
    (*p)++;
  return *p > start;
}

static gboolean
fits_integer (const char *text)
{
  errno = 0;
  g_ascii_strtoll (text, NULL, 10);
  return errno == 0;
}

static gboolean
read_number (Parser *parser, TmapJson *value)
{
  char *start = parser->p, *p = start + (*start == '-');
  gboolean is_valid = *p == '0' ? !g_ascii_isdigit (*++p) : skip_digits (&p);
  const char *whole_end = p;
  if (is_valid && *p == '.')
    {
      p++;
      is_valid = skip_digits (&p);
    }
  gboolean has_exponent = is_valid && (*p == 'e' || *p == 'E');
  if (has_exponent)
    {
      p += p[1] == '+' || p[1] == '-' ? 2 : 1;
      is_valid = skip_digits (&p);
    }
  if (!is_valid)
    return stop (parser, start, "a value");
  gboolean is_long = p - start > SAFE_INTEGER_DIGITS;
  if ((has_exponent || is_long) && isinf (g_ascii_strtod (start, NULL)))
    return stop (parser, start, "a smaller number");
  gboolean is_integer = p == whole_end && (!is_long || fits_integer (start));
  *value = (TmapJson){ is_integer ? TMAP_JSON_INTEGER : TMAP_JSON_REAL, .size = (guint32) (p - start), .text = start };
  parser->p = p;
  return TRUE;
}

/* Arrays and objects */

/* Leaves each name once among the members that are @object's @items. Returns its index, if it is large enough for one.
 */
static guint32 *
merge_members (TmapJson *object, TmapJson *items)
{
  gsize n_members = object->size;
  int index_bits = n_members > MOST_UNINDEXED_MEMBERS ? (int) g_bit_storage (n_members * 3 / 2) : 0;
  guint32 *index = index_bits > 0 ? g_new0 (guint32, (gsize) 1 << index_bits) : NULL;
  *object = (TmapJson){ TMAP_JSON_OBJECT, .items = items };
  for (TmapJson *member = items; member < items + 2 * n_members; member += 2)
    {
      gsize position = object->size;
      if (index != NULL)
        {
          guint32 *number = &index[tmap_json_find_place (index, index_bits, items, member->text)];
          *number = *number != 0 ? *number : object->size + 1;
          position = *number - 1;
        }
      else
        {
          const TmapJson *earlier = tmap_json_get (object, member->text);
          position = earlier != NULL ? (gsize) (earlier - items) / 2 : position;
        }
      memmove (&items[2 * position], member, 2 * sizeof *member);
      object->size += position == object->size;
    }
  object->index_bits = (guint8) index_bits;
  return index;
}

static void
close_list (Parser *parser, TmapJson *first, gboolean is_object, TmapJson *list)
{
  *list = (TmapJson){ TMAP_JSON_ARRAY, .size = (guint32) (parser->open - first) >> is_object };
  guint32 *index = is_object ? merge_members (list, first) : NULL;
  gsize n_items = (gsize) list->size << is_object;
  parser->open = first;
  parser->closed -= n_items;
  list->items = memmove (parser->closed, first, n_items * sizeof *first);
  if (index == NULL)
    return;
  *--parser->closed = (TmapJson){ .index = index };
  parser->document->indexes = g_slist_prepend (parser->document->indexes, index);
}

static gboolean read_value (Parser *parser, TmapJson *value);

static gboolean
read_item (Parser *parser, gboolean is_member)
{
  TmapJson value;
  if (is_member)
    {
      if (peek (parser) != '"')
        return stop (parser, parser->p, "a name in double quotes");
      if (!read_string (parser, parser->open++))
        return FALSE;
      if (peek (parser) != ':')
        return stop (parser, parser->p, "':'");
      parser->p++;
    }
  if (!read_value (parser, &value))
    return FALSE;
  *parser->open++ = value;
  return TRUE;
}

/* The depth has been checked. */
static gboolean
read_list (Parser *parser, TmapJson *list)
{
  gboolean is_object = *parser->p++ == '{';
  char closer = is_object ? '}' : ']';
  TmapJson *first = parser->open;
  for (gboolean has_more = peek (parser) != closer; has_more; parser->p += has_more)
    {
      if (!read_item (parser, is_object))
        return FALSE;
      has_more = peek (parser) == ',';
    }
  if (*parser->p != closer)
    return stop (parser, parser->p, is_object ? "',' or '}'" : "',' or ']'");
  parser->p++;
  close_list (parser, first, is_object, list);
  return TRUE;
}

static gboolean
read_value (Parser *parser, TmapJson *value)
{
  static const char *const words[] = {
    [TMAP_JSON_NULL] = "null", [TMAP_JSON_FALSE] = "false", [TMAP_JSON_TRUE] = "true"
  };
  char first = peek (parser);
  if (first == '"')
    return read_string (parser, value);
  if (first == '{' || first == '[')
    return read_list (parser, value);
  for (gsize kind = 0; first >= 'a' && kind < G_N_ELEMENTS (words); kind++)
    if (strncmp (parser->p, words[kind], strlen (words[kind])) == 0)
      {
        parser->p += strlen (words[kind]);
        *value = (TmapJson){ (guint8) kind };
        return TRUE;
      }
  return read_number (parser, value);
}

/* The whole */

gboolean
tmap_json_starts_comment (const char *text, const char *end)
{
  return text < end && (*text == '#' || (*text == '/' && text + 1 < end && (text[1] == '/' || text[1] == '*')));
}

static gpointer
refuse (const char *text, const char *place, const char *end, const char *expected, GError **error)
{
  int line = 1;
  for (const char *p = text; p < place; p++)
    line += *p == '\n';
  if (tmap_json_starts_comment (place, end))
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "line %d: bad JSON: found a comment, which JSON cannot have; delete it", line);
  int n_bytes = 0;
  while (n_bytes < MIN (end - place, QUOTED_BYTES) && g_ascii_isgraph (place[n_bytes]))
    n_bytes++;
  g_autofree char *found = n_bytes > 0                        ? g_strdup_printf ("'%.*s'", n_bytes, place)
                           : place == end                     ? g_strdup ("the end")
                           : *place == '\n' || *place == '\r' ? g_strdup ("the end of the line")
                                                              : g_strdup_printf ("the byte 0x%02x", (guchar) *place);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "line %d: bad JSON: found %s; expected %s", line, found, expected);
}

TmapJson *
tmap_json_parse (const char *text, gsize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (length > 0 ? text : "", length);
  text = tmap_text_skip_bom (bytes, &length);
  gsize n_values = 0;
  if (!count (text, text + length, &n_values, error))
    return NULL;
  Document *document = g_malloc (sizeof (Document) + n_values * sizeof (TmapJson) + length + 1);
  g_autoptr (TmapJson) root = &document->root;
  document->indexes = NULL;
  document->text = memcpy (document->values + n_values, text, length);
  document->text[length] = '\0';
  Parser parser = { document, document->text, document->values, document->values + n_values, "'{' or '['" };
  if ((peek (&parser) == '{' || peek (&parser) == '[') && read_list (&parser, root))
    {
      peek (&parser);
      if (parser.p == document->text + length)
        return g_steal_pointer (&root);
      parser.expected = "nothing more";
    }
  return refuse (text, text + (parser.p - document->text), text + length, parser.expected, error);
}

void
tmap_json_free (TmapJson *root)
{
  Document *document = (Document *) root;
  g_slist_free_full (document->indexes, g_free);
  g_free (document);
}
