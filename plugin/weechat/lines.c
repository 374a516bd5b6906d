/* Chat lines as WeeChat is about to add them to a buffer. */
#include "plugin/weechat/adapter.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  time_t time;
  gboolean highlight;
  char *tags, *prefix;
  char *message; /* with WeeChat's colour codes */
  char *plain;   /* without them */
  gsize n_lead;  /* the bytes of .plain before the sender's words, such as "Notice(ann): " */
} Event;

/* A line being put together, and the tags that say where its labels are. */
typedef struct
{
  GString *message, *tags;
  gsize n_plain;
} Draft;

static void
draft_clear (Draft *draft)
{
  g_string_free (draft->message, TRUE);
  g_string_free (draft->tags, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Draft, draft_clear)

static const char *
skip_plain_bytes (const char *message, gsize n_bytes)
{
  while (n_bytes > 0 && *message != '\0')
    {
      int n_code = weechat_string_color_code_size (message);
      message += MAX (n_code, 1);
      n_bytes -= n_code == 0;
    }
  return message;
}

/* Copies a part of the event's plain text, in the colours that it came in. */
static void
append_original (Draft *draft, const Event *event, gsize start, gsize length)
{
  const char *from = skip_plain_bytes (event->message, start);
  g_string_append_len (draft->message, from, skip_plain_bytes (from, length) - from);
  draft->n_plain += length;
}

static void
append_span (Draft *draft, const TmapSpan *span)
{
  g_autofree char *text = tmap_adapter_dup_span_text (span);
  gsize length = strlen (text);
  if (span->kind == TMAP_SPAN_LABEL)
    {
      g_string_append_printf (draft->tags, "," TMAP_WEECHAT_LINK "%s_%zu_%zu", span->id, draft->n_plain,
                              draft->n_plain + length - 1);
      g_string_append (draft->message, weechat_color ("_lightcyan"));
    }
  else if (span->kind == TMAP_SPAN_NOTE)
    g_string_append (draft->message, weechat_color ("chat_host"));
  g_string_append (draft->message, text);
  if (span->kind != TMAP_SPAN_TALK)
    g_string_append (draft->message, weechat_color ("reset"));
  draft->n_plain += length;
}

static Draft
draft_event (const Event *event, TmapShown line)
{
  Draft draft = { g_string_new (NULL), g_string_new (event->tags) };
  append_original (&draft, event, 0, event->n_lead);
  const char *rest = event->plain + event->n_lead;
  for (guint i = 0; i < line.n_spans; i++)
    {
      const TmapSpan *span = &line.spans[i];
      const char *found = span->kind == TMAP_SPAN_TALK ? strstr (rest, span->text) : NULL;
      if (found == NULL)
        {
          append_span (&draft, span);
          continue;
        }
      append_original (&draft, event, found - event->plain, strlen (span->text));
      rest = found + strlen (span->text);
    }
  return draft;
}

/* What follows @start in the first tag that begins with it, or NULL. */
static const char *
find_tag (GStrv tags, const char *start)
{
  for (char **tag = tags; *tag != NULL; tag++)
    if (g_str_has_prefix (*tag, start))
      return *tag + strlen (start);
  return NULL;
}

/* An action starts with its nick, and a line with no nick in its prefix with a heading that ends in a colon. */
static gsize
measure_lead (const char *plain, GStrv tags)
{
  const char *end = find_tag (tags, "irc_action") != NULL ? " " : find_tag (tags, "prefix_nick_") == NULL ? ": " : "";
  const char *found = strstr (plain, end);
  return found != NULL ? found - plain + strlen (end) : 0;
}

static struct t_hashtable *
new_changes (void)
{
  return weechat_hashtable_new (8, WEECHAT_HASHTABLE_STRING, WEECHAT_HASHTABLE_STRING, NULL, NULL);
}

static struct t_hashtable *
rewrite (struct t_hashtable *fields, const Event *event, TmapShown line)
{
  g_auto (Draft) draft = draft_event (event, line);
  struct t_hashtable *changes = new_changes ();
  weechat_hashtable_set (changes, "message", draft.message->str);
  weechat_hashtable_set (changes, "tags", draft.tags->str);
  /* Or WeeChat would decide these again, from the label. */
  weechat_hashtable_set (changes, "highlight", weechat_hashtable_get (fields, "highlight"));
  weechat_hashtable_set (changes, "notify_level", weechat_hashtable_get (fields, "notify_level"));
  return changes;
}

static struct t_hashtable *
offer (TmapWeechat *self, struct t_hashtable *fields, GStrv tags, const Event *event)
{
  struct t_gui_buffer *buffer = weechat_buffer_search ("==", weechat_hashtable_get (fields, "buffer_name"));
  gboolean own = find_tag (tags, "self_msg") != NULL;
  const char *sender = own ? weechat_buffer_get_string (buffer, "localvar_nick") : find_tag (tags, "nick_");
  if (buffer == NULL || sender == NULL)
    return NULL;
  TmapLine line = {
    tmap_weechat_get_place (buffer), sender, event->plain + event->n_lead, own, event, !event->highlight
  };
  line.time_s = g_ascii_strtoll (weechat_hashtable_get (fields, "date"), NULL, 10);
  if (line.place.channel[0] == '\0')
    line.place.channel = sender;

  TmapShown shown;
  TmapVerdict verdict = tmap_core_receive (self->core, &line, &shown);
  if (verdict != TMAP_VERDICT_HIDE)
    return verdict == TMAP_VERDICT_REWRITE ? rewrite (fields, event, shown) : NULL;
  struct t_hashtable *changes = new_changes ();
  weechat_hashtable_set (changes, "buffer", "");
  return changes;
}

static struct t_hashtable *
on_line (const void *pointer, void *data, struct t_hashtable *fields)
{
  TmapWeechat *self = (TmapWeechat *) pointer;
  /* A line that the user has filtered out must not come back as a picture. */
  if (self->printing || g_strcmp0 (weechat_hashtable_get (fields, "displayed"), "0") == 0)
    return NULL;

  Event event = {
    .time = g_ascii_strtoll (weechat_hashtable_get (fields, "date"), NULL, 10),
    .highlight = g_strcmp0 (weechat_hashtable_get (fields, "highlight"), "1") == 0,
    .tags = weechat_hashtable_get (fields, "tags"),
    .prefix = weechat_hashtable_get (fields, "prefix"),
    .message = weechat_hashtable_get (fields, "message"),
  };
  g_auto (GStrv) tags = g_strsplit (event.tags, ",", -1);
  if (find_tag (tags, "irc_ctcp") != NULL && find_tag (tags, "irc_action") == NULL)
    return NULL;
  event.plain = weechat_string_remove_color (event.message, NULL);
  if (event.plain == NULL)
    return NULL;
  event.n_lead = measure_lead (event.plain, tags);
  struct t_hashtable *changes = offer (self, fields, tags, &event);
  free (event.plain);
  return changes;
}

void
tmap_weechat_hook_lines (TmapWeechat *self)
{
  /* The user's own notices have no irc_notice. */
  weechat_hook_line ("formatted", "irc.*", "irc_privmsg,irc_notice,self_msg", on_line, self, NULL);
}

void
tmap_weechat_print (gpointer client, TmapPlace place, TmapShown line)
{
  g_auto (Draft) draft = { g_string_new (NULL), g_string_new (TMAP_WEECHAT_QUIET) };
  for (guint i = 0; i < line.n_spans; i++)
    append_span (&draft, &line.spans[i]);
  weechat_printf_date_tags (tmap_weechat_choose_buffer (place), 0, draft.tags->str, "%s%s", weechat_prefix ("network"),
                            draft.message->str);
}

gpointer
tmap_weechat_keep_event (gpointer client, gconstpointer event)
{
  Event *kept = g_memdup2 (event, sizeof (Event));
  kept->tags = g_strdup (kept->tags);
  kept->prefix = g_strdup (kept->prefix);
  kept->message = g_strdup (kept->message);
  kept->plain = g_strdup (kept->plain);
  return kept;
}

void
tmap_weechat_free_event (gpointer kept)
{
  Event *event = kept;
  g_free (event->tags);
  g_free (event->prefix);
  g_free (event->message);
  g_free (event->plain);
  g_free (event);
}

void
tmap_weechat_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line)
{
  TmapWeechat *self = client;
  const Event *event = kept;
  g_auto (Draft) draft = draft_event (event, line);
  g_string_append (draft.tags, event->highlight ? ",notify_highlight" : ",no_highlight");
  self->printing = TRUE;
  weechat_printf_date_tags (tmap_weechat_choose_buffer (place), event->time, draft.tags->str, "%s\t%s",
                            event->prefix != NULL && event->prefix[0] != '\0' ? event->prefix : " ",
                            draft.message->str);
  self->printing = FALSE;
}
