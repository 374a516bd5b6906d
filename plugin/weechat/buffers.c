/* Conversations as the buffers of WeeChat's irc plugin, and the connections behind them. */
#include "plugin/weechat/adapter.h"

#include <stdlib.h>

static const char *
get_string (struct t_gui_buffer *buffer, const char *property)
{
  const char *value = weechat_buffer_get_string (buffer, property);
  return value != NULL ? value : "";
}

TmapPlace
tmap_weechat_get_place (struct t_gui_buffer *buffer)
{
  if (!g_str_equal (get_string (buffer, "plugin"), "irc"))
    return (TmapPlace){ "", "" };
  gboolean server = g_str_equal (get_string (buffer, "localvar_type"), "server");
  return (TmapPlace){ get_string (buffer, "localvar_server"), server ? "" : get_string (buffer, "localvar_channel") };
}

static struct t_gui_buffer *
find_buffer (TmapPlace place)
{
  g_autofree char *name = place.channel[0] != '\0' ? g_strdup_printf ("(?i)%s.%s", place.network, place.channel)
                                                   : g_strdup_printf ("(?i)server.%s", place.network);
  return weechat_buffer_search ("irc", name);
}

struct t_gui_buffer *
tmap_weechat_choose_buffer (TmapPlace place)
{
  struct t_gui_buffer *buffer = find_buffer (place);
  if (buffer == NULL)
    buffer = find_buffer ((TmapPlace){ place.network, "" });
  return buffer != NULL ? buffer : weechat_current_buffer ();
}

static struct t_config_option *
get_option (const char *section, const char *name, const char *key)
{
  g_autofree char *path = g_strjoin (".", section, name, key, NULL);
  return weechat_config_get (path);
}

/* Options may name secured data, as ${sec.data.NAME}. */
static char *
dup_evaluated (struct t_config_option *option)
{
  const char *text = option != NULL ? weechat_config_string (option) : NULL;
  char *evaluated = weechat_string_eval_expression (text != NULL ? text : "", NULL, NULL, NULL);
  char *copy = g_strdup (evaluated != NULL ? evaluated : "");
  free (evaluated);
  return copy;
}

/* The connection's proxy, or for a direct connection the one that is set for downloads. */
static char *
dup_proxy_name (const char *network)
{
  struct t_config_option *option = get_option ("irc.server", network, "proxy");
  if (option == NULL || weechat_config_option_is_null (option))
    option = weechat_config_get ("irc.server_default.proxy");
  g_autofree char *name = dup_evaluated (option);
  return name[0] != '\0' ? g_steal_pointer (&name) : dup_evaluated (weechat_config_get ("weechat.network.proxy_curl"));
}

char *
tmap_weechat_dup_proxy (gpointer client, TmapPlace place)
{
  /* A server that has been deleted since leaves no trace of how it was reached. */
  if (place.network[0] != '\0' && get_option ("irc.server", place.network, "proxy") == NULL)
    return NULL;
  g_autofree char *name = dup_proxy_name (place.network);
  if (name[0] == '\0')
    return tmap_adapter_dup_proxy_url ((TmapProxy){ TMAP_PROXY_NONE });

  g_autofree char *type = dup_evaluated (get_option ("weechat.proxy", name, "type"));
  g_autofree char *host = dup_evaluated (get_option ("weechat.proxy", name, "address"));
  g_autofree char *user = dup_evaluated (get_option ("weechat.proxy", name, "username"));
  g_autofree char *password = dup_evaluated (get_option ("weechat.proxy", name, "password"));
  TmapProxyKind kind = g_str_equal (type, "http")     ? TMAP_PROXY_HTTP
                       : g_str_equal (type, "socks4") ? TMAP_PROXY_SOCKS4
                       : g_str_equal (type, "socks5") ? TMAP_PROXY_SOCKS5
                                                      : TMAP_PROXY_OTHER;
  int port = weechat_config_integer (get_option ("weechat.proxy", name, "port"));
  return tmap_adapter_dup_proxy_url ((TmapProxy){ kind, host, port, user, password });
}

char *
tmap_weechat_dup_nick (gpointer client, TmapPlace place)
{
  struct t_hdata *hdata = weechat_hdata_get ("irc_server");
  for (void *server = weechat_hdata_get_list (hdata, "irc_servers"); server != NULL;
       server = weechat_hdata_move (hdata, server, 1))
    if (g_ascii_strcasecmp (weechat_hdata_string (hdata, server, "name"), place.network) == 0
        && weechat_hdata_integer (hdata, server, "is_connected"))
      return g_strdup (weechat_hdata_string (hdata, server, "nick"));
  return NULL;
}

gboolean
tmap_weechat_send (gpointer client, TmapPlace place, const char *text)
{
  struct t_gui_buffer *buffer = find_buffer (place);
  g_autofree char *nick = tmap_weechat_dup_nick (client, place);
  if (buffer == NULL || nick == NULL || place.channel[0] == '\0')
    return FALSE;
  /* As plain input, a piece of base64 that starts with a slash would be a command. */
  g_autofree char *command = g_strconcat ("/msg * ", text, NULL);
  return weechat_command (buffer, command) == WEECHAT_RC_OK;
}

gboolean
tmap_weechat_notify (gpointer client, TmapPlace place, const char *nick, const char *text)
{
  struct t_gui_buffer *buffer = find_buffer (place);
  g_autofree char *command = g_strconcat ("/notice ", nick, " ", text, NULL);
  return buffer != NULL && weechat_command (buffer, command) == WEECHAT_RC_OK;
}
