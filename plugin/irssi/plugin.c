/* Loading and unloading, the connections, and what the user types. */
#include "plugin/irssi/adapter.h"

#include <irssi/src/core/channels.h>
#include <irssi/src/core/commands.h>
#include <irssi/src/core/nicklist.h>
#include <irssi/src/core/settings.h>
#include <irssi/src/fe-common/core/window-items.h>

static TmapGlibLoop loop;
static TmapGallery *gallery;

/* Irssi sends a proxy whatever text it is told to. Only an HTTP request shows that the proxy can also download. */
static char *
dup_proxy_url (const char *host, int port, const char *request)
{
  gboolean http = request != NULL && g_str_has_prefix (request, "CONNECT ") && strstr (request, " HTTP/") != NULL;
  return tmap_adapter_dup_proxy_url ((TmapProxy){ host == NULL ? TMAP_PROXY_NONE
                                                  : http       ? TMAP_PROXY_HTTP
                                                               : TMAP_PROXY_OTHER,
                                                  host, port });
}

static char *
dup_proxy (gpointer client, TmapPlace place)
{
  const SERVER_REC *server = server_find_tag (place.network);
  if (server != NULL)
    return dup_proxy_url (server->connrec->proxy, server->connrec->proxy_port, server->connrec->proxy_string);
  return dup_proxy_url (settings_get_bool ("use_proxy") ? settings_get_str ("proxy_address") : NULL,
                        settings_get_int ("proxy_port"), settings_get_str ("proxy_string"));
}

static char *
dup_nick (gpointer client, TmapPlace place)
{
  const SERVER_REC *server = server_find_tag (place.network);
  return server != NULL && server->connected ? g_strdup (server->nick) : NULL;
}

static gboolean
send_message (gpointer client, TmapPlace place, const char *text)
{
  SERVER_REC *server = server_find_tag (place.network);
  if (server == NULL || !server->connected || window_item_find (server, place.channel) == NULL)
    return FALSE;
  gboolean channel = server_ischannel (server, place.channel);
  signal_emit ("server sendmsg", 4, server, place.channel, text,
               GINT_TO_POINTER (channel ? SEND_TARGET_CHANNEL : SEND_TARGET_NICK));
  signal_emit (channel ? "message own_public" : "message own_private", 4, server, text, place.channel, place.channel);
  return TRUE;
}

static gboolean
notify (gpointer client, TmapPlace place, const char *nick, const char *text)
{
  SERVER_REC *server = server_find_tag (place.network);
  g_autofree char *arguments = g_strconcat (nick, " ", text, NULL);
  return server != NULL && server->connected && signal_emit ("command notice", 3, arguments, server, NULL);
}

/* Unless its queue is off, Irssi waits 2 s and 1 s for each 100 bytes after a line of that many. */
static int
get_gap_ms (gpointer client, TmapPlace place, gsize n_bytes)
{
  return settings_get_time ("cmd_queue_speed") > 0 && n_bytes >= 100 ? (2 + (int) n_bytes / 100) * 1000 : 0;
}

static void
look_up (gpointer client, TmapPlace place, const char *nick, char **account, char **address)
{
  SERVER_REC *server = server_find_tag (place.network);
  CHANNEL_REC *channel = server != NULL ? channel_find (server, place.channel) : NULL;
  const NICK_REC *person = channel != NULL ? nicklist_find (channel, nick) : NULL;
  *account = person != NULL ? g_strdup (person->account) : NULL;
  *address = person != NULL ? g_strdup (person->host) : NULL;
}

static TmapDisplay
get_display (gpointer client, TmapPlace place)
{
  return tmap_gallery_get_display (gallery, place);
}

static void
show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  tmap_gallery_show_picture (gallery, place, picture);
}

static void
show_pin (gpointer client, TmapPlace place, const char *title, const TmapPicture *picture)
{
  tmap_gallery_show_pin (gallery, place, title, picture);
}

static const TmapHost host = {
  .print = tmap_irssi_print,
  .keep_event = tmap_irssi_keep_event,
  .free_event = tmap_irssi_free_event,
  .show_held = tmap_irssi_show_held,
  .get_display = get_display,
  .show_picture = show_picture,
  .show_pin = show_pin,
  .dup_proxy = dup_proxy,
  .dup_nick = dup_nick,
  .send = send_message,
  .notify = notify,
  .get_gap_ms = get_gap_ms,
  .look_up = look_up,
  .set_timer = tmap_glib_loop_set_timer,
  .watch_fd = tmap_glib_loop_watch_fd,
};

static void
on_text (const char *text, SERVER_REC *server, WI_ITEM_REC *item)
{
  if (tmap_core_input (loop.core, tmap_irssi_get_place (server, item), text))
    signal_stop ();
}

static void
on_command (const char *arguments, SERVER_REC *server, WI_ITEM_REC *item)
{
  tmap_core_command (loop.core, tmap_irssi_get_place (server, item), arguments);
}

static void
on_help (const char *arguments)
{
  g_autofree char *topic = g_strstrip (g_strdup (arguments));
  if (g_ascii_strcasecmp (topic, "tilemap") != 0)
    return;
  g_autofree char *help = tmap_core_dup_help ();
  g_auto (GStrv) rows = g_strsplit (help, "\n", -1);
  for (char **row = rows; *row != NULL; row++)
    printtext_window (active_win, MSGLEVEL_CLIENTCRAP, "%s", *row);
  signal_stop ();
}

static void
on_complete (GList **list, WINDOW_REC *window, const char *word, const char *before)
{
  g_autofree char *input = g_strconcat (before, " ", word, NULL);
  g_auto (GStrv) words =
      tmap_adapter_list_completions (loop.core, tmap_irssi_get_place (window->active_server, window->active), input);
  for (char **found = words; found != NULL && *found != NULL; found++)
    *list = g_list_append (*list, g_strdup (*found));
  if (words != NULL && words[0] != NULL)
    signal_stop ();
}

static void
on_server_line (SERVER_REC *server, const char *raw)
{
  tmap_adapter_follow_nick (loop.core, server->tag, raw);
}

void
tilemap_init (void)
{
  loop.core = tmap_core_new (&host, &loop);
  gallery = tmap_irssi_open_gallery ();
  tmap_gallery_set_core (gallery, loop.core);
  command_bind ("tilemap", NULL, TMAP_IRSSI_HANDLER (on_command));
  command_bind_first ("help", NULL, TMAP_IRSSI_HANDLER (on_help));
  signal_add_first ("send text", TMAP_IRSSI_HANDLER (on_text));
  signal_add_first ("complete word", TMAP_IRSSI_HANDLER (on_complete));
  signal_add_first ("server incoming", TMAP_IRSSI_HANDLER (on_server_line));
  tmap_irssi_hook_lines (loop.core);
  tmap_irssi_hook_split (loop.core, gallery);
  module_register (MODULE_NAME, "core");
  tmap_core_greet (loop.core, (TmapPlace){ "", "" });
}

void
tilemap_deinit (void)
{
  commands_remove_module (MODULE_NAME);
  signals_remove_module (MODULE_NAME);
  g_clear_pointer (&loop.core, tmap_core_free);
  tmap_irssi_close_gallery ();
}

/* `tilemap doctor` reads this from the file. */
__attribute__ ((used)) static const char built_for[] = "built for Irssi ABI " G_STRINGIFY (IRSSI_ABI_VERSION);

void
tilemap_abicheck (int *version)
{
  *version = IRSSI_ABI_VERSION;
}
