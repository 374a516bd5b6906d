/* Chat lines as Pidgin is about to log and show them, which is after its ignore list. They are HTML. */
#include "plugin/pidgin/adapter.h"

#include <string.h>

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
  /* Words that joined an earlier line would lose their formatting, as they would a highlight. */
  gboolean is_quiet = (flags & PURPLE_MESSAGE_NICK) == 0 && strchr (*html, '<') == NULL;
  TmapLine line = { place, nick != NULL ? nick : who, event.text, own, &event, is_quiet };
  /* Pidgin says only that a line is old. */
  line.time_s = (flags & PURPLE_MESSAGE_DELAYED) != 0;

  TmapShown shown;
  TmapVerdict verdict = tmap_core_receive (self->loop.core, &line, &shown);
  if (verdict == TMAP_VERDICT_REWRITE)
    {
      *html = tmap_pidgin_format_line (shown, event.html, strlen (lead));
      g_free (event.html);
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
  g_autofree char *html = tmap_pidgin_format_line (line, NULL, 0);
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
  g_autofree char *html = tmap_adapter_is_unchanged (line, event->text)
                              ? g_strdup (event->html)
                              : tmap_pidgin_format_line (line, event->html, strlen (event->lead));
  self->writing = TRUE;
  write_line (conversation, event->who, html, event->flags, event->time);
  self->writing = FALSE;
}
