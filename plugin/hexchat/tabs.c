/* Conversations as HexChat's tabs, and the connections behind them. */
#include "plugin/hexchat/adapter.h"

enum
{
  TAB_CHANNEL = 2,
  TAB_DIALOG = 3,
};

enum
{
  PROXY_OFF = 0,
  PROXY_SOCKS4 = 2,
  PROXY_SOCKS5 = 3,
  PROXY_HTTP = 4,
};

TmapPlace
tmap_hexchat_get_place (TmapHexchat *self)
{
  const char *network = hexchat_get_info (self->ph, "network");
  if (network == NULL)
    network = hexchat_get_info (self->ph, "host");
  int type = hexchat_list_int (self->ph, NULL, "type");
  return (TmapPlace){
    .network = network != NULL ? network : "",
    .channel = type == TAB_CHANNEL || type == TAB_DIALOG ? hexchat_get_info (self->ph, "channel") : "",
  };
}

static gboolean
is_current (TmapHexchat *self, TmapPlace place)
{
  TmapPlace current = tmap_hexchat_get_place (self);
  return g_ascii_strcasecmp (current.network, place.network) == 0
         && hexchat_nickcmp (self->ph, current.channel, place.channel) == 0;
}

/* The tab of @place itself, or NULL. */
static hexchat_context *
find_tab (TmapHexchat *self, TmapPlace place)
{
  /* hexchat_find_context() knows a server by other names than ours, and only while it is connected. */
  hexchat_context *former = hexchat_get_context (self->ph), *found = NULL;
  hexchat_list *tabs = hexchat_list_get (self->ph, "channels");
  while (found == NULL && hexchat_list_next (self->ph, tabs))
    {
      hexchat_context *tab = (hexchat_context *) hexchat_list_str (self->ph, tabs, "context");
      if (hexchat_set_context (self->ph, tab) && is_current (self, place))
        found = tab;
    }
  hexchat_list_free (self->ph, tabs);
  hexchat_set_context (self->ph, former);
  return found;
}

hexchat_context *
tmap_hexchat_enter (TmapHexchat *self, TmapPlace place)
{
  hexchat_context *former = hexchat_get_context (self->ph);
  gboolean stray = self->stray_nick != NULL && g_ascii_strcasecmp (self->stray_nick, place.channel) == 0;
  if (!hexchat_set_context (self->ph, find_tab (self, place))
      && !(stray && hexchat_set_context (self->ph, self->stray_tab))
      && !hexchat_set_context (self->ph, find_tab (self, (TmapPlace){ place.network, "" })))
    hexchat_set_context (self->ph, hexchat_find_context (self->ph, NULL, NULL));
  return former;
}

static int
get_number (TmapHexchat *self, const char *setting)
{
  const char *text = NULL;
  int number = -1;
  hexchat_get_prefs (self->ph, setting, &text, &number);
  return number;
}

static const char *
get_text (TmapHexchat *self, const char *setting)
{
  const char *text = NULL;
  int number = 0;
  hexchat_get_prefs (self->ph, setting, &text, &number);
  return text;
}

/* A proxy that is set for chat alone, or for DCC alone, still shows that the user wants their address kept private. */
char *
tmap_hexchat_dup_proxy (gpointer client, TmapPlace place)
{
  TmapHexchat *self = client;
  int type = get_number (self, "net_proxy_type");
  gboolean authenticates = get_number (self, "net_proxy_auth") == 1;
  return tmap_adapter_dup_proxy_url ((TmapProxy){
      .kind = type == PROXY_OFF      ? TMAP_PROXY_NONE
              : type == PROXY_SOCKS4 ? TMAP_PROXY_SOCKS4
              : type == PROXY_SOCKS5 ? TMAP_PROXY_SOCKS5
              : type == PROXY_HTTP   ? TMAP_PROXY_HTTP
                                     : TMAP_PROXY_OTHER,
      .host = get_text (self, "net_proxy_host"),
      .port = get_number (self, "net_proxy_port"),
      .user = authenticates ? get_text (self, "net_proxy_user") : NULL,
      .password = get_text (self, "net_proxy_pass"),
  });
}

static gboolean
is_connected (TmapHexchat *self)
{
  return hexchat_get_info (self->ph, "server") != NULL;
}

char *
tmap_hexchat_dup_nick (gpointer client, TmapPlace place)
{
  TmapHexchat *self = client;
  hexchat_context *former = tmap_hexchat_enter (self, place);
  char *nick = is_connected (self) ? g_strdup (hexchat_get_info (self->ph, "nick")) : NULL;
  hexchat_set_context (self->ph, former);
  return nick;
}

static gboolean
send_to (TmapHexchat *self, TmapPlace place, const char *command, const char *target, const char *text)
{
  hexchat_context *former = hexchat_get_context (self->ph);
  gboolean open =
      place.channel[0] != '\0' && hexchat_set_context (self->ph, find_tab (self, place)) && is_connected (self);
  /* "say" would complete nicks in the text, and expand its % codes. */
  if (open)
    hexchat_commandf (self->ph, "%s %s %s", command, target, text);
  hexchat_set_context (self->ph, former);
  return open;
}

gboolean
tmap_hexchat_send (gpointer client, TmapPlace place, const char *text)
{
  return send_to (client, place, "msg", place.channel, text);
}

gboolean
tmap_hexchat_notify (gpointer client, TmapPlace place, const char *nick, const char *text)
{
  return send_to (client, place, "notice", nick, text);
}
