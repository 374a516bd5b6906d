/* Loading and unloading, and what the user types and clicks. */
#include "config.h"

#include "plugin/pidgin/adapter.h"

#include <gtkplugin.h>

gboolean purple_init_plugin (PurplePlugin *handle);

static const TmapHost host = {
  .print = tmap_pidgin_print,
  .keep_event = tmap_pidgin_keep_event,
  .free_event = tmap_pidgin_free_event,
  .show_held = tmap_pidgin_show_held,
  .get_display = tmap_pidgin_get_display,
  .show_picture = tmap_pidgin_show_picture,
  .show_pin = tmap_pidgin_show_pin,
  .dup_proxy = tmap_pidgin_dup_proxy,
  .dup_nick = tmap_pidgin_dup_nick,
  .send = tmap_pidgin_send,
  .notify = tmap_pidgin_notify,
  .set_timer = tmap_glib_loop_set_timer,
  .watch_fd = tmap_glib_loop_watch_fd,
};

static TmapPidgin plugin;

static void
filter_input (PurpleConversation *conversation, char **html)
{
  if (conversation == NULL || *html == NULL)
    return;
  g_autofree char *left = tmap_adapter_filter_input (plugin.loop.core, tmap_pidgin_get_place (conversation), *html,
                                                     "<br>", tmap_pidgin_dup_plain);
  if (left == NULL)
    return;
  g_free (*html);
  *html = left[0] != '\0' ? g_steal_pointer (&left) : NULL;
}

static void
on_sending_chat (PurpleAccount *account, char **html, int chat)
{
  filter_input (purple_find_chat (purple_account_get_connection (account), chat), html);
}

static void
on_sending_im (PurpleAccount *account, const char *receiver, char **html)
{
  filter_input (purple_find_conversation_with_account (PURPLE_CONV_TYPE_IM, receiver, account), html);
}

static PurpleCmdRet
on_command (PurpleConversation *conversation, const char *command, char **arguments, char **error, void *data)
{
  tmap_core_command (plugin.loop.core, tmap_pidgin_get_place (conversation), arguments[0] != NULL ? arguments[0] : "");
  return PURPLE_CMD_RET_OK;
}

static gboolean
on_tab (PurpleConversation *conversation)
{
  GtkTextBuffer *entry = PIDGIN_CONVERSATION (conversation)->entry_buffer;
  TmapPlace place = tmap_pidgin_get_place (conversation);
  g_autofree char *input = NULL;
  g_object_get (entry, "text", &input, NULL);
  g_autofree char *choices = NULL;
  g_autofree char *completed = tmap_adapter_complete (plugin.loop.core, place, input, &choices);
  if (choices != NULL)
    tmap_pidgin_print (&plugin, place, (TmapShown){ &(TmapSpan){ TMAP_SPAN_NOTE, choices }, 1 });
  else if (completed != NULL)
    gtk_text_buffer_set_text (entry, completed, -1);
  return completed != NULL;
}

static void
on_irc_line (PurpleConnection *connection, char **raw)
{
  if (*raw != NULL)
    tmap_adapter_follow_nick (plugin.loop.core,
                              purple_account_get_username (purple_connection_get_account (connection)), *raw);
}

static gboolean
on_link (GtkIMHtml *view, GtkIMHtmlLink *link)
{
  g_autofree char *id = tmap_adapter_dup_id (gtk_imhtml_link_get_url (link), TMAP_PIDGIN_LINK);
  if (id != NULL)
    tmap_core_click (plugin.loop.core, tmap_pidgin_find_place (view), id);
  return TRUE;
}

/* Keeps Pidgin from offering to open a label in the browser. */
static gboolean
on_link_menu (GtkIMHtml *view, GtkIMHtmlLink *link, GtkWidget *menu)
{
  return TRUE;
}

/* At start-up there is nowhere to print yet. */
static void
greet (PurpleConversation *conversation)
{
  if (plugin.greeted || conversation == NULL)
    return;
  plugin.greeted = TRUE;
  tmap_core_greet (plugin.loop.core, tmap_pidgin_get_place (conversation));
}

static void
on_closing (PurpleConversation *conversation)
{
  tmap_panes_close (&plugin.panes, conversation);
}

static void
register_command (void)
{
  g_autofree char *help = tmap_core_dup_help ();
  g_autofree char *escaped = tmap_pidgin_dup_html (help);
  g_autofree char *html = purple_strdup_withhtml (escaped);
  plugin.command = purple_cmd_register ("tilemap", "s", PURPLE_CMD_P_PLUGIN,
                                        PURPLE_CMD_FLAG_IM | PURPLE_CMD_FLAG_CHAT | PURPLE_CMD_FLAG_ALLOW_WRONG_ARGS,
                                        NULL, on_command, html, NULL);
}

static gboolean
load (PurplePlugin *handle)
{
  plugin = (TmapPidgin){ .loop.core = tmap_core_new (&host, &plugin) };
  plugin.panes.core = plugin.loop.core;
  void *conversations = purple_conversations_get_handle ();
  purple_signal_connect (conversations, "sending-chat-msg", handle, PURPLE_CALLBACK (on_sending_chat), NULL);
  purple_signal_connect (conversations, "sending-im-msg", handle, PURPLE_CALLBACK (on_sending_im), NULL);
  purple_signal_connect (conversations, "conversation-created", handle, PURPLE_CALLBACK (greet), NULL);
  purple_signal_connect (conversations, "deleting-conversation", handle, PURPLE_CALLBACK (on_closing), NULL);
  purple_signal_connect (pidgin_conversations_get_handle (), "chat-nick-autocomplete", handle, PURPLE_CALLBACK (on_tab),
                         NULL);
  PurplePlugin *irc = purple_find_prpl ("prpl-irc");
  if (irc != NULL)
    purple_signal_connect (irc, "irc-receiving-text", handle, PURPLE_CALLBACK (on_irc_line), NULL);
  gtk_imhtml_class_register_protocol (TMAP_PIDGIN_LINK, on_link, on_link_menu);
  register_command ();
  tmap_pidgin_hook_lines (&plugin, handle);
  tmap_pidgin_hook_pictures (&plugin, TRUE);
  greet (g_list_nth_data (purple_get_conversations (), 0));
  return TRUE;
}

static gboolean
unload (PurplePlugin *handle)
{
  purple_signals_disconnect_by_handle (handle);
  purple_cmd_unregister (plugin.command);
  gtk_imhtml_class_register_protocol (TMAP_PIDGIN_LINK, NULL, NULL);
  g_clear_pointer (&plugin.loop.core, tmap_core_free);
  tmap_pidgin_hook_pictures (&plugin, FALSE);
  return TRUE;
}

/* `tilemap doctor` reads this from the file. Pidgin's numbers come in parentheses. */
#define TEXT_OF(number) G_STRINGIFY_ARG number
__attribute__ ((used)) static const char built_for[] =
    "built for Pidgin " TEXT_OF (PURPLE_MAJOR_VERSION) "." TEXT_OF (PURPLE_MINOR_VERSION);

gboolean
purple_init_plugin (PurplePlugin *handle)
{
  static PurplePluginInfo info = {
    .magic = PURPLE_PLUGIN_MAGIC,
    .major_version = PURPLE_MAJOR_VERSION,
    .minor_version = PURPLE_MINOR_VERSION,
    .type = PURPLE_PLUGIN_STANDARD,
    .ui_requirement = PIDGIN_PLUGIN_TYPE,
    .id = "gtk-tilemap",
    .name = "Tilemap",
    .version = PACKAGE_VERSION,
    .summary = "Shows tile maps in chat.",
    .description = TMAP_PLUGIN_DESCRIPTION ". Type \\tilemap on to start, and \\tilemap help for the commands.",
    .author = PACKAGE_NAME,
    .load = load,
    .unload = unload,
  };
  handle->info = &info;
  return purple_plugin_register (handle);
}
