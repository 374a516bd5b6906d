#include "plugin/core/adapter.h"

#include "base/text.h"

#include <string.h>

#define NO_BREAK_SPACE "\u00a0"
#define COMMAND "tilemap "

char *
tmap_adapter_dup_proxy_url (TmapProxy proxy)
{
  /* These forms of SOCKS leave names to the proxy, so that no DNS query goes round it. */
  static const char *const schemes[TMAP_PROXY_OTHER + 1] = {
    [TMAP_PROXY_HTTP] = "http", [TMAP_PROXY_SOCKS4] = "socks4a", [TMAP_PROXY_SOCKS5] = "socks5h"
  };
  if (proxy.kind == TMAP_PROXY_NONE)
    return g_strdup ("");
  if (schemes[proxy.kind] == NULL || proxy.host == NULL || proxy.host[0] == '\0' || proxy.port < 1
      || proxy.port > G_MAXUINT16)
    return NULL;

  GString *url = g_string_new (schemes[proxy.kind]);
  g_string_append (url, "://");
  if (proxy.user != NULL && proxy.user[0] != '\0')
    {
      g_string_append_uri_escaped (url, proxy.user, NULL, FALSE);
      g_string_append_c (url, ':');
      g_string_append_uri_escaped (url, proxy.password != NULL ? proxy.password : "", NULL, FALSE);
      g_string_append_c (url, '@');
    }
  gboolean bare_ipv6 = strchr (proxy.host, ':') != NULL && proxy.host[0] != '[';
  g_string_append_printf (url, bare_ipv6 ? "[%s]:%d" : "%s:%d", proxy.host, proxy.port);
  return g_string_free (url, FALSE);
}

void
tmap_adapter_append_row (GString *out, const TmapPicture *picture, int row, TmapPen pen)
{
  tmap_blocks_append_row (out, picture->blocks + (gsize) row * picture->size.width, picture->size.width, pen,
                          NO_BREAK_SPACE);
}

char *
tmap_adapter_dup_span_text (const TmapSpan *span)
{
  return span->kind == TMAP_SPAN_TALK ? g_strdup (span->text) : tmap_text_clean (span->text, 0);
}

gboolean
tmap_adapter_is_unchanged (TmapShown line, const char *text)
{
  return line.n_spans == 1 && line.spans[0].kind == TMAP_SPAN_TALK && g_str_equal (line.spans[0].text, text);
}

char *
tmap_adapter_dup_id (const char *word, const char *prefix)
{
  const char *found = word != NULL ? strstr (word, prefix) : NULL;
  if (found == NULL)
    return NULL;
  const char *id = found + strlen (prefix);
  gsize length = strspn (id, "abcdefghijklmnopqrstuvwxyz0123456789");
  return length > 0 ? g_strndup (id, length) : NULL;
}

char *
tmap_adapter_filter_input (TmapCore *core, TmapPlace place, const char *text, const char *separator,
                           char *(*dup_plain) (const char *line))
{
  g_auto (GStrv) lines = g_strsplit (text, separator, -1);
  g_autoptr (GPtrArray) left = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  gboolean found = FALSE;
  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *plain = dup_plain != NULL ? dup_plain (*line) : g_strdup (*line);
      if (tmap_core_input (core, place, g_strchomp (plain)))
        found = TRUE;
      else if (plain[0] != '\0')
        g_ptr_array_add (left, *line);
    }
  return found ? g_strjoinv (separator, (char **) left->pdata) : NULL;
}

GStrv
tmap_adapter_list_completions (TmapCore *core, TmapPlace place, const char *input)
{
  if ((input[0] != '/' && input[0] != '\\') || g_ascii_strncasecmp (input + 1, COMMAND, strlen (COMMAND)) != 0)
    return NULL;
  return tmap_core_complete (core, place, input + 1 + strlen (COMMAND));
}

char *
tmap_adapter_complete (TmapCore *core, TmapPlace place, const char *input, char **choices)
{
  *choices = NULL;
  g_auto (GStrv) words = tmap_adapter_list_completions (core, place, input);
  if (words == NULL || words[0] == NULL)
    return NULL;

  gsize n_shared = strlen (words[0]);
  for (char **word = words + 1; *word != NULL; word++)
    while (strncmp (*word, words[0], n_shared) != 0 || !g_utf8_validate (words[0], (gssize) n_shared, NULL))
      n_shared--;

  const char *typed = strrchr (input, ' ') + 1;
  if (words[1] != NULL && n_shared <= strlen (typed))
    {
      *choices = g_strjoinv ("  ", words);
      return g_strdup (input);
    }
  gboolean whole = words[1] == NULL && !g_str_has_suffix (words[0], "/");
  return g_strdup_printf ("%.*s%.*s%s", (int) (typed - input), input, (int) n_shared, words[0], whole ? " " : "");
}

/* 404 is the usual refusal. The others say that the channel or the nick is gone, or takes no messages from the user. */
const char *const tmap_adapter_server_verbs[] = { "NICK", "JOIN", "401", "404", "477", "486", "531", "716", NULL };

/* Steps over the next word of a line, and gives a copy. */
static char *
take_word (const char **raw)
{
  *raw += strspn (*raw, " ");
  gboolean is_last = **raw == ':';
  const char *start = *raw + is_last;
  *raw = start + strcspn (start, " \r\n");
  return g_strndup (start, *raw - start);
}

void
tmap_adapter_follow_nick (TmapCore *core, const char *network, const char *raw)
{
  raw += raw[0] == '@' ? strcspn (raw, " ") : 0;
  if (raw[strspn (raw, " ")] != ':')
    return;
  g_autofree char *source = take_word (&raw), *verb = take_word (&raw);
  if (!g_strv_contains (tmap_adapter_server_verbs, verb))
    return;
  source[strcspn (source, "!@")] = '\0';
  g_autofree char *first = take_word (&raw), *second = take_word (&raw);
  g_autofree char *reason = g_strchomp (g_strdup (raw + strspn (raw, " :")));
  if (g_str_equal (verb, "NICK"))
    tmap_core_rename (core, network, source, first);
  else if (g_str_equal (verb, "JOIN"))
    tmap_core_join (core, (TmapPlace){ network, first }, source);
  else
    tmap_core_refuse (core, (TmapPlace){ network, second }, reason);
}
