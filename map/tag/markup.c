#include "map/tag/markup.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "chat/markup.h"
#include "chat/scanner.h"

#include <string.h>

#define QUOTED_CHARS 16
#define NAME_CHARS 64
#define SHORT_VALUE_BYTES 100
/* How far a cut moves back to find a good place. A line much shorter than the next is taken to have lost a space. */
#define CUT_REACH_BYTES 15

typedef struct
{
  const char *next, *end;
  GHashTable *attributes; /* NULL when only the tag's extent is wanted */
  GString *text;          /* the latest value, or the content; NULL likewise */
  guint n_attributes;
} Scan;

/* The next byte that is not formatting, without taking it; NUL at the end. */
static char
peek (Scan *scan)
{
  for (gsize length; scan->next < scan->end; scan->next += length)
    if ((length = tmap_markup_measure_code (scan->next, scan->end)) == 0)
      return *scan->next;
  return '\0';
}

static gboolean
take (Scan *scan, const char *word)
{
  const char *start = scan->next;
  for (; *word != '\0' && g_ascii_tolower (peek (scan)) == *word; word++)
    scan->next++;
  if (*word != '\0')
    scan->next = start;
  return *word == '\0';
}

static void
skip_space (Scan *scan)
{
  while (g_ascii_isspace (peek (scan)))
    scan->next++;
}

static gboolean
refuse (Scan *scan, const char *expected, GError **error)
{
  if (error == NULL)
    return FALSE;
  if (scan->next == scan->end)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag stops short; expected %s", expected);
  g_autofree char *rest = g_strndup (scan->next, MIN (scan->end - scan->next, 4 * QUOTED_CHARS + 4));
  g_autofree char *quoted = tmap_text_clean (rest, QUOTED_CHARS);
  return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has \"%s\"; expected %s", quoted, expected);
}

/* Takes one of XML's references and gives its character; or gives 0, if the '&' at the scan stands for itself. */
static guint32
take_reference (Scan *scan)
{
  static const char *const entities[] = { "&&amp;", "<&lt;", ">&gt;", "\"&quot;", "'&apos;" };
  for (guint i = 0; i < G_N_ELEMENTS (entities); i++)
    if ((gsize) (scan->end - scan->next) >= strlen (entities[i] + 1)
        && memcmp (scan->next, entities[i] + 1, strlen (entities[i] + 1)) == 0 && take (scan, entities[i] + 1))
      return (guchar) entities[i][0];
  Scan ahead = *scan;
  guint32 base = take (&ahead, "&#x") ? 16 : take (&ahead, "&#") ? 10 : 0, code = 0;
  const char *digits = ahead.next;
  for (guint32 digit; (digit = (guint32) g_ascii_xdigit_value (peek (&ahead))) < base; ahead.next++)
    code = MIN (code * base + digit, G_MAXUINT32 / 32);
  if (ahead.next == digits || !take (&ahead, ";"))
    return 0;
  *scan = ahead;
  return MAX (code, 1);
}

/* Reads a value or the content, up to @stop. */
static gboolean
scan_text (Scan *scan, char stop, GError **error)
{
  if (scan->text != NULL)
    g_string_truncate (scan->text, 0);
  for (char c; (c = peek (scan)) != '\0' && c != stop;)
    {
      Scan before = *scan;
      guint32 code = c == '&' && scan->text != NULL ? take_reference (scan) : 0;
      if (code != 0 && (!g_unichar_validate (code) || (code < ' ' && strchr ("\t\n\r", (int) code) == NULL)))
        return refuse (&before, "a reference to a character", error);
      if (code != 0)
        g_string_append_unichar (scan->text, code);
      else if (scan->next++, scan->text != NULL)
        g_string_append_c (scan->text, g_ascii_isspace (c) ? ' ' : c);
    }
  return TRUE;
}

/* Whether a name and '=' come next. No space is needed between two attributes. */
static gboolean
starts_attribute (Scan scan)
{
  while (peek (&scan) != '\0' && (g_ascii_isalnum (*scan.next) || strchr ("_-.:", *scan.next) != NULL))
    scan.next++;
  skip_space (&scan);
  return peek (&scan) == '=' || peek (&scan) == '\0';
}

static gboolean
scan_attribute (Scan *scan, GError **error)
{
  char name[NAME_CHARS + 1] = "";
  if (!g_ascii_isalpha (peek (scan)) && peek (scan) != '_')
    return refuse (scan, "an attribute or '>'", error);
  for (gsize n = 0; n < NAME_CHARS && peek (scan) != '\0'; n++, scan->next++)
    if (g_ascii_isalnum (*scan->next) || strchr ("_-.:", *scan->next) != NULL)
      name[n] = (char) (*scan->next == ':' ? '-' : g_ascii_tolower (*scan->next));
    else
      break;
  skip_space (scan);
  if (!take (scan, "="))
    return refuse (scan, "'=' after an attribute's name", error);
  scan->n_attributes++;
  skip_space (scan);
  const char quote[] = { peek (scan), '\0' };
  if (*quote != '\'' && *quote != '"')
    return refuse (scan, "an attribute's value in quotes", error);
  scan->next++;
  if (!scan_text (scan, *quote, error))
    return FALSE;
  if (scan->attributes != NULL
      && !g_hash_table_insert (scan->attributes, g_strdup (name), g_utf8_make_valid (scan->text->str, -1)))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has %s twice; expected each attribute once", name);
  if (!take (scan, quote))
    return refuse (scan, "a closing quote, and then " TMAP_TAG_END, error);
  return *quote != '\'' || starts_attribute (*scan) || !g_ascii_isalnum (peek (scan))
         || tmap_fail (error, TMAP_ERROR_INVALID,
                       "the value of %s holds an apostrophe, which ends it; write it as &apos;, or put the value in "
                       "double quotes",
                       name);
}

static gboolean
scan_tag (Scan *scan, GError **error)
{
  if (!take (scan, TMAP_TAG_START))
    return refuse (scan, TMAP_TAG_START, error);
  for (skip_space (scan); !take (scan, ">"); skip_space (scan))
    {
      if (take (scan, "/>"))
        return scan_text (&(Scan){ .text = scan->text }, '<', error);
      if (scan->n_attributes == TMAP_MAX_TAG_ATTRIBUTES)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "the tag has more attributes than the limit of %d",
                          TMAP_MAX_TAG_ATTRIBUTES);
      if (!scan_attribute (scan, error))
        return FALSE;
    }
  if (!scan_text (scan, '<', error))
    return FALSE;
  if (!take (scan, "</tilemap"))
    return refuse (scan, TMAP_TAG_END, error);
  skip_space (scan);
  return take (scan, ">") || refuse (scan, "the '>' of " TMAP_TAG_END, error);
}

const char *
tmap_tag_find (const char *text, gsize length, gsize *tag_length)
{
  const char *end = text + length, *broken = NULL;
  for (const char *start = text; (start = tmap_scanner_find_start (start, end - start)) != NULL; start++)
    {
      Scan scan = { start + strlen (TMAP_TAG_START), end };
      if (g_ascii_isalnum (peek (&scan)))
        continue;
      scan.next = start;
      gboolean is_whole = scan_tag (&scan, NULL);
      if (scan.n_attributes == 0)
        continue;
      if (is_whole)
        {
          *tag_length = scan.next - start;
          return start;
        }
      broken = broken != NULL ? broken : start;
      start = scan.next - 1;
    }
  *tag_length = broken != NULL ? end - broken : 0;
  return broken;
}

GHashTable *
tmap_tag_markup_read (const char *text, gsize length, char **content, GError **error)
{
  if (length > TMAP_MAX_TAG_BYTES)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the tag is longer than the limit of %d MiB (%d bytes)",
                           TMAP_MAX_TAG_BYTES / TMAP_MEBI, TMAP_MAX_TAG_BYTES);
  g_autoptr (GHashTable) attributes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GString) latest = g_string_sized_new (length);
  if (!scan_tag (&(Scan){ text, text + length, attributes, latest }, error))
    return NULL;
  *content = g_utf8_make_valid (latest->str, (gssize) latest->len);
  return g_steal_pointer (&attributes);
}

void
tmap_tag_markup_append_attribute (GString *text, const char *name, const char *value)
{
  g_autofree char *valid = g_utf8_make_valid (value, -1);
  gboolean may_be_cut = strlen (valid) > SHORT_VALUE_BYTES;
  g_string_append_printf (text, " %s='", name);
  for (const char *p = valid; *p != '\0'; p++)
    {
      if (*p == '&' || *p == '<' || *p == '>' || *p == '\'')
        g_string_append (text, *p == '&' ? "&amp;" : *p == '<' ? "&lt;" : *p == '>' ? "&gt;" : "&apos;");
      /* A value that is cut over lines has no spaces, so that none is lost and no piece looks like talk. */
      else if (*p == '\t' || *p == '\n' || *p == '\r' || (*p == ' ' && (p[1] == ' ' || may_be_cut)))
        g_string_append_printf (text, "&#%d;", *p);
      else if ((guchar) *p >= ' ')
        g_string_append_c (text, *p);
    }
  g_string_append_c (text, '\'');
}

/* Cutting. */

static gboolean
is_inside_character (const char *cut)
{
  return (*cut & 0xc0) == 0x80;
}

/* Clients take '/' and '\' for commands, and receivers take '[' for a bouncer's time stamp. */
static gboolean
is_good_cut (const char *cut)
{
  return cut[-1] != ' ' && strchr (" /\\[", *cut) == NULL && !is_inside_character (cut);
}

/* The opening quote of the value that @cut is inside, or NULL. The writer uses single quotes and escapes '>'. */
static const char *
find_open_quote (const char *text, const char *cut)
{
  const char *quote = NULL;
  for (const char *p = text; p < cut && *p != '>'; p++)
    if (*p == '\'')
      quote = quote == NULL ? p : NULL;
  return quote;
}

static const char *
choose_cut (const char *text, const char *start, const char *end, gsize line_bytes)
{
  const char *longest = start + line_bytes, *cut = longest;
  if (end - cut < (gssize) strlen (TMAP_TAG_END) && g_str_has_suffix (start + 1, TMAP_TAG_END))
    cut = end - strlen (TMAP_TAG_END);
  while (cut > start + 1 && longest - cut < CUT_REACH_BYTES && !is_good_cut (cut))
    cut--;
  if (!is_good_cut (cut))
    for (cut = longest; cut > start + 1 && (is_inside_character (cut) || *cut == ' ' || cut[-1] == ' ');)
      cut--;

  /* A receiver may take a cut inside a value for a lost space, so a value that fits a line stays whole. */
  const char *open = find_open_quote (text, cut), *close = open != NULL ? strchr (open + 1, '\'') : NULL;
  return close != NULL && open > start && (gsize) (close - open) + 3 < line_bytes ? open : cut;
}

GStrv
tmap_tag_cut (const char *text, gsize line_bytes)
{
  g_return_val_if_fail (line_bytes > 0, NULL);
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  for (const char *start = text, *end = text + strlen (text), *cut; start < end; start = cut)
    {
      cut = (gsize) (end - start) <= line_bytes ? end : choose_cut (text, start, end, line_bytes);
      g_autofree char *line = g_strndup (start, cut - start);
      g_strv_builder_add (lines, line);
    }
  return g_strv_builder_end (lines);
}
