/* Pidgin's conversations, and the accounts behind them. An account's name, nick@server, stands for its network. */
#include "plugin/pidgin/adapter.h"

TmapPlace
tmap_pidgin_get_place (PurpleConversation *conversation)
{
  return (TmapPlace){ purple_account_get_username (purple_conversation_get_account (conversation)),
                      purple_conversation_get_name (conversation) };
}

static PurpleAccount *
find_account (TmapPlace place)
{
  for (GList *item = purple_accounts_get_all (); item != NULL; item = item->next)
    if (g_ascii_strcasecmp (purple_account_get_username (item->data), place.network) == 0)
      return item->data;
  return NULL;
}

static PurpleConversation *
find_conversation (TmapPlace place)
{
  PurpleAccount *account = find_account (place);
  return account != NULL ? purple_find_conversation_with_account (PURPLE_CONV_TYPE_ANY, place.channel, account) : NULL;
}

PurpleConversation *
tmap_pidgin_choose_conversation (TmapPlace place)
{
  PurpleConversation *conversation = find_conversation (place);
  return conversation != NULL ? conversation : g_list_nth_data (purple_get_conversations (), 0);
}

GtkIMHtml *
tmap_pidgin_get_view (PurpleConversation *conversation)
{
  const PidginConversation *window =
      conversation != NULL && PIDGIN_IS_PIDGIN_CONVERSATION (conversation) ? PIDGIN_CONVERSATION (conversation) : NULL;
  return window != NULL ? GTK_IMHTML (window->imhtml) : NULL;
}

TmapPlace
tmap_pidgin_find_place (const GtkIMHtml *view)
{
  /* The log viewer shows labels too, and has no conversation. */
  TmapPlace place = { "", "" };
  for (GList *item = purple_get_conversations (); item != NULL; item = item->next)
    if (tmap_pidgin_get_view (item->data) == view)
      place = tmap_pidgin_get_place (item->data);
  return place;
}

static TmapProxyKind
get_proxy_kind (PurpleProxyType type)
{
  switch (type)
    {
    case PURPLE_PROXY_NONE:
      return TMAP_PROXY_NONE;
    case PURPLE_PROXY_HTTP:
    case PURPLE_PROXY_USE_ENVVAR:
      return TMAP_PROXY_HTTP;
    case PURPLE_PROXY_SOCKS4:
      return TMAP_PROXY_SOCKS4;
    case PURPLE_PROXY_SOCKS5:
    case PURPLE_PROXY_TOR:
      return TMAP_PROXY_SOCKS5;
    case PURPLE_PROXY_USE_GLOBAL:
      break;
    }
  return TMAP_PROXY_OTHER;
}

char *
tmap_pidgin_dup_proxy (gpointer client, TmapPlace place)
{
  PurpleAccount *account = find_account (place);
  const PurpleProxyInfo *info = account != NULL || place.network[0] == '\0' ? purple_proxy_get_setup (account) : NULL;
  if (info == NULL)
    return NULL;
  return tmap_adapter_dup_proxy_url ((TmapProxy){
      .kind = get_proxy_kind (purple_proxy_info_get_type (info)),
      .host = purple_proxy_info_get_host (info),
      .port = purple_proxy_info_get_port (info),
      .user = purple_proxy_info_get_username (info),
      .password = purple_proxy_info_get_password (info),
  });
}

char *
tmap_pidgin_dup_nick (gpointer client, TmapPlace place)
{
  PurpleAccount *account = find_account (place);
  if (account == NULL || !purple_account_is_connected (account))
    return NULL;
  const char *nick = purple_connection_get_display_name (purple_account_get_connection (account));
  return g_strdup (nick != NULL ? nick : place.network);
}

gboolean
tmap_pidgin_send (gpointer client, TmapPlace place, const char *text)
{
  PurpleConversation *conversation = find_conversation (place);
  if (conversation == NULL || !purple_account_is_connected (purple_conversation_get_account (conversation)))
    return FALSE;
  g_autofree char *html = purple_markup_escape_text (text, -1);
  if (purple_conversation_get_type (conversation) == PURPLE_CONV_TYPE_IM)
    purple_conv_im_send_with_flags (PURPLE_CONV_IM (conversation), html, PURPLE_MESSAGE_NO_LINKIFY);
  else if (purple_conv_chat_has_left (PURPLE_CONV_CHAT (conversation)))
    return FALSE;
  else
    purple_conv_chat_send_with_flags (PURPLE_CONV_CHAT (conversation), html, PURPLE_MESSAGE_NO_LINKIFY);
  return TRUE;
}

gboolean
tmap_pidgin_notify (gpointer client, TmapPlace place, const char *nick, const char *text)
{
  PurpleConversation *conversation = find_conversation (place);
  /* Only IRC has "quote". */
  g_autofree char *command = g_strconcat ("quote NOTICE ", nick, " :", text, NULL), *error = NULL;
  return conversation != NULL && purple_cmd_do_command (conversation, command, command, &error) == PURPLE_CMD_STATUS_OK;
}
