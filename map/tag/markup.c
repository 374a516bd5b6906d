#include "map/tag/markup.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "chat/markup.h"
#include "chat/scanner.h"
#include "map/tag/tag.h"

#include <libxml/parser.h>
#include <string.h>

#define QUOTED_CHARS 16
#define NAME_CHARS 64
#define SHORT_VALUE_BYTES 100

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlChar, xmlFree)

typedef struct
{
  const char *next, *end;
  GString *xml; /* NULL when only the tag's extent is wanted */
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

/* Scanning. */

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

static void
emit (Scan *scan, const char *text)
{
  if (scan->xml != NULL)
    g_string_append (scan->xml, text);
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

/* Whether the '&' at the scan starts one of XML's references, rather than standing for itself. */
static gboolean
is_reference (Scan scan)
{
  static const char *const entities[] = { "&amp;", "&lt;", "&gt;", "&quot;", "&apos;" };
  for (guint i = 0; i < G_N_ELEMENTS (entities); i++)
    if ((gsize) (scan.end - scan.next) >= strlen (entities[i])
        && memcmp (scan.next, entities[i], strlen (entities[i])) == 0)
      return TRUE;
  gboolean is_hex = take (&scan, "&#x");
  if (!is_hex && !take (&scan, "&#"))
    return FALSE;
  const char *digits = scan.next;
  while (is_hex ? g_ascii_isxdigit (peek (&scan)) : g_ascii_isdigit (peek (&scan)))
    scan.next++;
  return scan.next > digits && peek (&scan) == ';';
}

/* Copies a value or the content, up to @stop. */
static void
copy_text (Scan *scan, char stop)
{
  for (char c; (c = peek (scan)) != '\0' && c != stop; scan->next++)
    {
      if (scan->xml == NULL)
        continue;
      if (c == '<' || c == '>' || c == '"' || (c == '&' && !is_reference (*scan)))
        g_string_append_printf (scan->xml, "&#%d;", c);
      else if ((guchar) c >= ' ' || g_ascii_isspace (c))
        g_string_append_c (scan->xml, g_ascii_isspace (c) ? ' ' : c);
    }
}

static gboolean
scan_attribute (Scan *scan, GError **error)
{
  char name[NAME_CHARS + 1] = "";
  if (!g_ascii_isalpha (peek (scan)) && peek (scan) != '_')
    return refuse (scan, "an attribute or '>'", error);
  /* A colon would make libxml2 look for a namespace. */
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
  emit (scan, " ");
  emit (scan, name);
  emit (scan, "=\"");
  copy_text (scan, *quote);
  emit (scan, "\"");
  return take (scan, quote) || refuse (scan, "a closing quote, and then " TMAP_TAG_END, error);
}

static gboolean
scan_tag (Scan *scan, GError **error)
{
  if (!take (scan, TMAP_TAG_START))
    return refuse (scan, TMAP_TAG_START, error);
  emit (scan, TMAP_TAG_START);
  for (skip_space (scan); !take (scan, ">"); skip_space (scan))
    {
      if (take (scan, "/>"))
        {
          emit (scan, "/>");
          return TRUE;
        }
      /* libxml2 compares every attribute with every other. */
      if (scan->n_attributes == TMAP_MAX_TAG_ATTRIBUTES)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "the tag has more attributes than the limit of %d",
                          TMAP_MAX_TAG_ATTRIBUTES);
      if (!scan_attribute (scan, error))
        return FALSE;
    }
  emit (scan, ">");
  copy_text (scan, '<');
  emit (scan, TMAP_TAG_END);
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
      Scan scan = { start + strlen (TMAP_TAG_START), end, NULL, 0 };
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

/* Reading. */

static xmlDoc *
parse_xml (const GString *xml, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (xml->str, (gssize) xml->len);
  g_autoptr (xmlParserCtxt) parser = xmlNewParserCtxt ();
  xmlDoc *document = xmlCtxtReadMemory (parser, valid, (int) strlen (valid), NULL, "UTF-8",
                                        XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  if (document != NULL)
    return document;
  const xmlError *failure = xmlCtxtGetLastError (parser);
  g_autofree char *reason = tmap_text_clean (failure != NULL && failure->message != NULL ? failure->message : "", 100);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "the tag has a fault (%s); expected well-formed XML",
                         g_strchomp (reason));
}

static char *
dup_text (const xmlNode *node)
{
  g_autoptr (xmlChar) text = node != NULL ? xmlNodeGetContent (node) : NULL;
  return g_strdup (text != NULL ? (const char *) text : "");
}

GHashTable *
tmap_tag_markup_read (const char *text, gsize length, char **content, GError **error)
{
  if (length > TMAP_MAX_TAG_BYTES)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the tag is longer than the limit of %d MiB (%d bytes)",
                           TMAP_MAX_TAG_BYTES / TMAP_MEBI, TMAP_MAX_TAG_BYTES);
  g_autoptr (GString) xml = g_string_sized_new (length + 1);
  Scan scan = { text, text + length, xml, 0 };
  if (!scan_tag (&scan, error))
    return NULL;
  g_autoptr (xmlDoc) document = parse_xml (xml, error);
  if (document == NULL)
    return NULL;

  const xmlNode *root = xmlDocGetRootElement (document);
  GHashTable *attributes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (const xmlAttr *attribute = root->properties; attribute != NULL; attribute = attribute->next)
    g_hash_table_insert (attributes, g_strdup ((const char *) attribute->name), dup_text (attribute->children));
  *content = dup_text (root);
  return attributes;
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
