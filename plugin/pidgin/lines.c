/* Chat lines as Pidgin is about to log and show them, which is after its ignore list. They are HTML. */
#include "plugin/pidgin/adapter.h"

#include <string.h>

#define NOTE_COLOUR "#777777"

/* How Pidgin marks an action and a notice. */
static const char *const leads[] = { "/me ", "(notice) " };

typedef struct
{
  PurpleMessageFlags flags;
  time_t time;
  const char *lead;
  char *who, *html;
  char *text; /* the words after the lead */
} Event;

char *
tmap_pidgin_dup_plain (const char *html)
{
  /* purple_markup_strip_html() would add each link's address to the text. */
  g_autoptr (GString) escaped = g_string_new (NULL);
  for (const char *p = html; *p != '\0'; p++)
    {
      const char *end = *p == '<' ? strchr (p, '>') : NULL;
      if (end == NULL)
        g_string_append_c (escaped, *p);
      else if (g_ascii_strncasecmp (p, "<br", strlen ("<br")) == 0)
        g_string_append_c (escaped, '\n');
      if (end != NULL)
        p = end;
    }
  return purple_unescape_text (escaped->str);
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

/* A NULL @lead means a line of the core's own. */
static char *
format_line (const char *lead, TmapShown line)
{
  GString *html = g_string_new (lead);
  for (guint i = 0; i < line.n_spans; i++)
    {
      const TmapSpan *span = &line.spans[i];
      g_autofree char *text = tmap_adapter_dup_span_text (span);
      gboolean is_ours = span->kind == TMAP_SPAN_NOTE || (span->kind == TMAP_SPAN_TALK && lead == NULL);
      g_autofree char *escaped = is_ours ? tmap_pidgin_dup_html (text) : purple_markup_escape_text (text, -1);
      if (span->kind == TMAP_SPAN_LABEL)
        g_string_append_printf (html, "<a href=\"" TMAP_PIDGIN_LINK "%s\">%s</a>", span->id, escaped);
      else if (span->kind == TMAP_SPAN_NOTE)
        g_string_append_printf (html, "<font color=\"" NOTE_COLOUR "\">%s</font>", escaped);
      else
        g_string_append (html, escaped);
    }
  g_string_replace (html, "\n", "<br>", 0);
  return g_string_free (html, FALSE);
}

static const char *
find_lead (const char *plain)
{
  for (gsize i = 0; i < G_N_ELEMENTS (leads); i++)
    if (g_str_has_prefix (plain, leads[i]))
      return leads[i];
  return "";
}

static gboolean
on_writing (PurpleAccount *account, char *who, char **html, PurpleConversation *conversation, PurpleMessageFlags flags,
            TmapPidgin *self)
{
  if (self->writing || conversation == NULL || who == NULL || *html == NULL
      || (flags & (PURPLE_MESSAGE_SEND | PURPLE_MESSAGE_RECV)) == 0
      || (flags & (PURPLE_MESSAGE_SYSTEM | PURPLE_MESSAGE_ERROR)) != 0)
    return FALSE;
  GtkIMHtml *view = tmap_pidgin_get_view (conversation);
  if (view != NULL)
    tmap_pidgin_sweep_labels (view);

  g_autofree char *plain = tmap_pidgin_dup_plain (*html);
  const char *lead = find_lead (plain);
  Event event = { flags, time (NULL), lead, who, *html, plain + strlen (lead) };
  TmapPlace place = tmap_pidgin_get_place (conversation);
  gboolean own = (flags & PURPLE_MESSAGE_SEND) != 0;
  g_autofree char *nick = own ? tmap_pidgin_dup_nick (self, place) : NULL;
  TmapLine line = { place, nick != NULL ? nick : who, event.text, own, &event, (flags & PURPLE_MESSAGE_NICK) == 0 };

  TmapShown shown;
  TmapVerdict verdict = tmap_core_receive (self->loop.core, &line, &shown);
  if (verdict == TMAP_VERDICT_REWRITE)
    {
      g_free (*html);
      *html = format_line (lead, shown);
    }
  return verdict == TMAP_VERDICT_HIDE;
}

void
tmap_pidgin_hook_lines (TmapPidgin *self, PurplePlugin *handle)
{
  void *conversations = purple_conversations_get_handle ();
  purple_signal_connect (conversations, "writing-chat-msg", handle, PURPLE_CALLBACK (on_writing), self);
  purple_signal_connect (conversations, "writing-im-msg", handle, PURPLE_CALLBACK (on_writing), self);
}

/* libpurple drops what is written to a chat that the user has left, or has not quite joined. */
static void
write_line (PurpleConversation *conversation, const char *who, const char *html, PurpleMessageFlags flags, time_t when)
{
  const PurpleConnection *connection = purple_conversation_get_gc (conversation);
  const PurpleConversationUiOps *window = purple_conversation_get_ui_ops (conversation);
  if (purple_conversation_get_type (conversation) != PURPLE_CONV_TYPE_CHAT || connection == NULL
      || g_slist_find (connection->buddy_chats, conversation) != NULL)
    purple_conversation_write (conversation, who, html, flags, when);
  else if (window != NULL)
    window->write_conv (conversation, who, who, html, flags, when);
}

void
tmap_pidgin_print (gpointer client, TmapPlace place, TmapShown line)
{
  PurpleConversation *conversation = tmap_pidgin_choose_conversation (place);
  g_autofree char *html = format_line (NULL, line);
  if (conversation != NULL)
    write_line (conversation, "", html, PURPLE_MESSAGE_SYSTEM | PURPLE_MESSAGE_NO_LOG | PURPLE_MESSAGE_NO_LINKIFY,
                time (NULL));
}

gpointer
tmap_pidgin_keep_event (gpointer client, gconstpointer event)
{
  Event *kept = g_memdup2 (event, sizeof (Event));
  kept->who = g_strdup (kept->who);
  kept->html = g_strdup (kept->html);
  kept->text = g_strdup (kept->text);
  return kept;
}

void
tmap_pidgin_free_event (gpointer kept)
{
  Event *event = kept;
  g_free (event->who);
  g_free (event->html);
  g_free (event->text);
  g_free (event);
}

void
tmap_pidgin_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line)
{
  TmapPidgin *self = client;
  const Event *event = kept;
  PurpleConversation *conversation = tmap_pidgin_choose_conversation (place);
  if (conversation == NULL)
    return;
  g_autofree char *html =
      tmap_adapter_is_unchanged (line, event->text) ? g_strdup (event->html) : format_line (event->lead, line);
  self->writing = TRUE;
  write_line (conversation, event->who, html, event->flags, event->time);
  self->writing = FALSE;
}
