#include "plugin/pidgin/html.h"

#include "plugin/core/adapter.h"

#include <purple.h>
#include <string.h>

#define NOTE_COLOUR "#777777"

/* An element, an entity or a byte. */
typedef struct
{
  gsize length;
  const char *text; /* what it shows */
  gsize n_text;
} Token;

static gboolean
is_element (const char *html, const char *name)
{
  gsize length = strlen (name);
  return html[0] == '<' && g_ascii_strncasecmp (html + 1, name, length) == 0 && !g_ascii_isalpha (html[length + 1]);
}

static Token
read_token (const char *html)
{
  const char *end = *html == '<' ? strchr (html, '>') : NULL;
  if (end != NULL)
    return (Token){ end + 1 - html, "\n", is_element (html, "br") };
  int length = 0;
  const char *text = purple_markup_unescape_entity (html, &length);
  return text != NULL ? (Token){ length, text, strlen (text) } : (Token){ 1, html, 1 };
}

/* purple_markup_strip_html() would add each link's address to the text. */
char *
tmap_pidgin_dup_plain (const char *html)
{
  GString *plain = g_string_new (NULL);
  while (*html != '\0')
    {
      Token token = read_token (html);
      g_string_append_len (plain, token.text, (gssize) token.n_text);
      html += token.length;
    }
  return g_string_free (plain, FALSE);
}

char *
tmap_pidgin_dup_html (const char *text)
{
  g_autofree char *escaped = purple_markup_escape_text (text, -1);
  GString *html = g_string_new (NULL);
  for (const char *p = escaped; *p != '\0'; p++)
    {
      g_string_append_c (html, *p);
      /* An empty element keeps "HOST:PORT" and "builtin:dungeon" from holding a smiley. */
      if (*p == ':' && p[1] != ' ')
        g_string_append (html, "<u></u>");
    }
  return g_string_free (html, FALSE);
}

/* A place in a message, in both its forms. */
typedef struct
{
  const char *html, *plain;
} Cursor;

/* Copies the message up to @end, or without @keeps_text only its formatting, which may go on past there. A link ends
 * with the words that are kept: Pidgin makes links of the addresses in a tag, too. */
static void
copy_until (GString *out, Cursor *cursor, const char *end, gboolean keeps_text)
{
  gboolean is_in_link = FALSE;
  while (*cursor->html != '\0' && (cursor->plain < end || (*end == '\0' && !keeps_text)))
    {
      Token token = read_token (cursor->html);
      gboolean opens = is_element (cursor->html, "a"), closes = is_element (cursor->html, "/a");
      if (closes ? is_in_link : keeps_text || (token.n_text == 0 && !opens))
        g_string_append_len (out, cursor->html, (gssize) token.length);
      is_in_link = keeps_text && (opens || (is_in_link && !closes));
      cursor->html += token.length;
      cursor->plain += token.n_text;
    }
  if (is_in_link)
    g_string_append (out, "</a>");
}

/* Where @words stand in @plain: at its start or after a tag, and at its end or before a tag. Or NULL. */
static const char *
find_words (const char *plain, const char *words)
{
  gsize length = strlen (words);
  for (const char *found = strstr (plain, words); found != NULL && length > 0; found = strstr (found + 1, words))
    if ((found == plain || found[-1] == '>') && (found[length] == '\0' || found[length] == '<'))
      return found;
  return NULL;
}

static void
append_span (GString *out, const TmapSpan *span, gboolean is_ours)
{
  g_autofree char *text = tmap_adapter_dup_span_text (span);
  g_autofree char *escaped = span->kind == TMAP_SPAN_NOTE || (span->kind == TMAP_SPAN_TALK && is_ours)
                                 ? tmap_pidgin_dup_html (text)
                                 : purple_markup_escape_text (text, -1);
  if (span->kind == TMAP_SPAN_LABEL)
    g_string_append_printf (out, "<a href=\"" TMAP_PIDGIN_LINK "%s\">%s</a>", span->id, escaped);
  else if (span->kind == TMAP_SPAN_NOTE)
    g_string_append_printf (out, "<font color=\"" NOTE_COLOUR "\">%s</font>", escaped);
  else
    g_string_append (out, escaped);
}

char *
tmap_pidgin_format_line (TmapShown line, const char *html, gsize n_lead)
{
  g_autofree char *plain = tmap_pidgin_dup_plain (html != NULL ? html : "");
  Cursor cursor = { html != NULL ? html : "", plain };
  GString *out = g_string_new_len (plain, (gssize) n_lead);
  copy_until (out, &cursor, plain + n_lead, FALSE);
  for (const TmapSpan *span = line.spans; span < line.spans + line.n_spans; span++)
    {
      const char *found = span->kind == TMAP_SPAN_TALK ? find_words (cursor.plain, span->text) : NULL;
      if (found == NULL)
        {
          append_span (out, span, html == NULL);
          continue;
        }
      copy_until (out, &cursor, found, FALSE);
      copy_until (out, &cursor, found + strlen (span->text), TRUE);
    }
  copy_until (out, &cursor, plain + strlen (plain), FALSE);
  g_string_replace (out, "\n", "<br>", 0);
  return g_string_free (out, FALSE);
}
