#include "chat/bridge.h"

#include "base/text.h"
#include "chat/markup.h"

#include <string.h>

/* With the bridge's nick, it must fit where a table keeps a nick. */
#define MAX_WRITER_BYTES 40

static const char *
skip_codes (const char *p, const char *end)
{
  for (gsize n; p < end && (n = tmap_markup_measure_code (p, end)) > 0;)
    p += n;
  return p;
}

/* What follows @open, anything, @close and a space at @p; or NULL. */
static const char *
skip_brackets (const char *p, const char *end, char open, char close)
{
  p = skip_codes (p, end);
  if (*p != open || (p = strchr (p, close)) == NULL)
    return NULL;
  p = skip_codes (p + 1, end);
  return *p == ' ' ? p + 1 : NULL;
}

/* Bridges colour a name, or put an invisible character in it so that it raises no highlight. */
static char *
dup_writer (const char *start, const char *end)
{
  g_autoptr (GString) plain = g_string_new (NULL);
  tmap_markup_append_plain (plain, start, end - start);
  g_string_replace (plain, "\u200c", "", 0);
  g_string_replace (plain, "\u200d", "", 0);
  g_autofree char *name = tmap_text_clean (g_string_truncate (plain, plain->len - strlen ("> "))->str + 1, 0);
  g_strdelimit (g_strstrip (name), " <", '_');
  return *name != '\0' && strlen (name) <= MAX_WRITER_BYTES ? g_steal_pointer (&name) : NULL;
}

char *
tmap_bridge_take_writer (TmapLine *line)
{
  if (line->own)
    return NULL;
  const char *start = line->text + tmap_markup_measure_timestamp (line->text), *end = start + strlen (start);
  const char *after_network = skip_brackets (start, end, '[', ']');
  start = after_network != NULL ? after_network : start;
  const char *words = skip_brackets (start, end, '<', '>');
  /* The bridge's own tag is no writer. */
  if (words == NULL || g_ascii_strncasecmp (start, "<tilemap ", strlen ("<tilemap ")) == 0)
    return NULL;
  g_autofree char *writer = dup_writer (start, words);
  if (writer == NULL)
    return NULL;
  char *sender = g_strdup_printf ("%s%c%s>", writer, TMAP_BRIDGE_MARK, line->sender);
  line->sender = sender;
  line->prefix_bytes = words - line->text;
  return sender;
}
