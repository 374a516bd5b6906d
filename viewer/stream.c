#include "viewer/stream.h"

#include "base/limits.h"
#include "chat/joiner.h"
#include "chat/scanner.h"
#include "map/formats/gmcp.h"

#include <string.h>

/* How clients log what someone says. Each form captures the nick. */
#define USUAL_SPEECH "[\\w :./\\[\\]-]{0,32}<[ @+%~&]?(?!(?i)/?tilemap)([^\\s<>]+)>[ \\t]" /* 12:34 <@nick> text */
#define ACTION_SPEECH "[\\w :./\\[\\]-]{0,28}\\d\\]?\\s+\\*\\s([^\\s<>]+) "                /* 12:34  * nick text */
#define WEECHAT_SPEECH "[\\d :-]{8,}\\t[@+%~&]?([^\\t]+)\\t"
#define PIDGIN_SPEECH "\\([\\dAPM :./-]{5,32}\\) (?|\\*{3}([^\\s<>]+)|([^\\s<>]+):) "
#define SPEECH_PATTERN "^(?|" USUAL_SPEECH "|" ACTION_SPEECH "|" WEECHAT_SPEECH "|" PIDGIN_SPEECH ")"
#define ESCAPE_PATTERN "\\x1b\\[[0-9;?]*[A-Za-z]"

struct TmapStream
{
  TmapStreamHandlers handlers;
  gpointer data;
  GRegex *speech, *escapes;
  GString *line;
  gboolean skipping; /* the rest of a line that is too long */

  TmapGmcp *gmcp;
  TmapJoiner *joiner;
  gboolean muted;
  /* The text since the latest "<tilemap". A MUD may wrap a tag in ways that IRC never does and the joiner calls talk.
   */
  GString *wrapped;

  const char *sender;
  GHashTable *latest; /* "sender name" to its TmapTag */
  GQueue keys;        /* oldest first */
};

static const TmapTag *
find_earlier (const char *name, gpointer data)
{
  TmapStream *stream = data;
  g_autofree char *key = g_strjoin (" ", stream->sender, name, NULL);
  return g_hash_table_lookup (stream->latest, key);
}

static void
announce (const TmapTag *tag, gpointer data)
{
  TmapStream *stream = data;
  char *key = g_strjoin (" ", stream->sender, tag->name, NULL);
  if (g_hash_table_insert (stream->latest, key, tmap_tag_copy (tag)))
    g_queue_push_tail (&stream->keys, key);
  if (stream->keys.length > TMAP_MAX_STREAM_MAPS)
    g_hash_table_remove (stream->latest, g_queue_pop_head (&stream->keys));
  stream->handlers.found (tag, stream->sender, stream->data);
}

static gboolean
take_tag (gpointer data, const TmapLine *line, const char *text, gsize length, TmapSpans *shown, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, length, find_earlier, data, error);
  if (tag != NULL)
    announce (tag, data);
  return tag != NULL;
}

static void
report_notes (gpointer data, TmapPlace place, gconstpointer kept, TmapShown line)
{
  TmapStream *stream = data;
  for (guint i = 0; i < line.n_spans && !stream->muted; i++)
    if (line.spans[i].problem != NULL)
      stream->handlers.broken (line.spans[i].problem, stream->data);
}

/* Returns what follows a wrapped tag that ends in @text, or else all of @text. */
static const char *
read_wrapped (TmapStream *stream, const char *text)
{
  const char *end = stream->wrapped->len > 0 ? strcasestr (text, "</tilemap>") : NULL;
  if (end != NULL)
    {
      end += strlen ("</tilemap>");
      g_string_append_len (stream->wrapped, text, end - text);
      if (take_tag (stream, NULL, stream->wrapped->str, stream->wrapped->len, NULL, NULL))
        {
          stream->muted = TRUE;
          tmap_joiner_expire (stream->joiner, TMAP_NEVER);
          stream->muted = FALSE;
          text = end;
        }
      g_string_truncate (stream->wrapped, 0);
    }
  const char *rest = text, *limit = text + strlen (text);
  for (const char *start = rest; (start = tmap_scanner_find_start (start, limit - start)) != NULL; rest = start++)
    g_string_truncate (stream->wrapped, 0);
  gboolean starts = tmap_scanner_find_start (rest, limit - rest) == rest && strcasestr (rest, "</tilemap") == NULL;
  if (starts || stream->wrapped->len > 0)
    g_string_append_c (g_string_append (stream->wrapped, rest), '\n');
  if (stream->wrapped->len > TMAP_MAX_TAG_BYTES)
    g_string_truncate (stream->wrapped, 0);
  return text;
}

static void
read_line (TmapStream *stream)
{
  g_autofree char *valid = g_utf8_make_valid (stream->line->str, (gssize) stream->line->len);
  g_autofree char *plain = g_strchomp (g_regex_replace_literal (stream->escapes, valid, -1, 0, "", 0, NULL));
  g_autoptr (GMatchInfo) match = NULL;
  int text_start = 0;
  gboolean is_speech =
      g_regex_match (stream->speech, plain, 0, &match) && g_match_info_fetch_pos (match, 0, NULL, &text_start);
  g_autofree char *sender = is_speech ? g_match_info_fetch (match, 1) : g_strdup ("");
  const char *text = plain + text_start;
  stream->sender = sender;

  g_autoptr (GError) error = NULL;
  if (!tmap_gmcp_read_line (stream->gmcp, text, strlen (text), announce, stream, &error))
    stream->handlers.broken (error->message, stream->data);

  /* A log is read at its own pace, so no tag times out. */
  TmapLine line = { .place = { "", "" }, .sender = sender, .text = is_speech ? text : read_wrapped (stream, text) };
  TmapShown shown = { 0 };
  if (tmap_joiner_feed (stream->joiner, &line, 0, &shown) == TMAP_VERDICT_REWRITE)
    report_notes (stream, line.place, NULL, shown);
  stream->sender = NULL;
}

TmapStream *
tmap_stream_new (const TmapStreamHandlers *handlers, gpointer data)
{
  TmapStream *stream = g_new (TmapStream, 1);
  *stream = (TmapStream){
    .handlers = *handlers,
    .data = data,
    .speech = g_regex_new (SPEECH_PATTERN, 0, 0, NULL),
    .escapes = g_regex_new (ESCAPE_PATTERN, 0, 0, NULL),
    .line = g_string_new (NULL),
    .gmcp = tmap_gmcp_new (),
    .joiner = tmap_joiner_new (&(TmapJoinerHandlers){ .take_tag = take_tag, .show_held = report_notes }, stream),
    .wrapped = g_string_new (NULL),
    .latest = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) tmap_tag_free),
  };
  return stream;
}

void
tmap_stream_free (TmapStream *stream)
{
  g_regex_unref (stream->speech);
  g_regex_unref (stream->escapes);
  g_string_free (stream->line, TRUE);
  tmap_gmcp_free (stream->gmcp);
  tmap_joiner_free (stream->joiner);
  g_string_free (stream->wrapped, TRUE);
  g_queue_clear (&stream->keys);
  g_hash_table_unref (stream->latest);
  g_free (stream);
}

void
tmap_stream_feed (TmapStream *stream, const char *bytes, gsize length)
{
  for (const char *end = bytes + length; bytes < end;)
    {
      const char *newline = memchr (bytes, '\n', end - bytes);
      const char *next = newline != NULL ? newline + 1 : end;
      if (!stream->skipping)
        g_string_append_len (stream->line, bytes, next - bytes);
      if (stream->line->len > TMAP_MAX_STREAM_LINE_BYTES)
        {
          g_autofree char *problem = g_strdup_printf ("skipped a line longer than the limit of %d MiB",
                                                      TMAP_MAX_STREAM_LINE_BYTES / TMAP_MEBI);
          stream->handlers.broken (problem, stream->data);
          stream->skipping = TRUE;
        }
      if (newline != NULL && !stream->skipping)
        read_line (stream);
      if (newline != NULL || stream->skipping)
        g_string_truncate (stream->line, 0);
      stream->skipping &= newline == NULL;
      bytes = next;
    }
}

void
tmap_stream_end (TmapStream *stream)
{
  tmap_stream_feed (stream, "\n", 1);
  tmap_joiner_expire (stream->joiner, TMAP_NEVER);
}
