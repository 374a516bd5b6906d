/* Loading and unloading, the event loop, and what the user types and clicks. */
#include "config.h"

#include "plugin/weechat/adapter.h"

#include <string.h>

WEECHAT_PLUGIN_NAME ("tilemap")
WEECHAT_PLUGIN_DESCRIPTION (TMAP_PLUGIN_DESCRIPTION)
WEECHAT_PLUGIN_AUTHOR (PACKAGE_NAME)
WEECHAT_PLUGIN_VERSION (PACKAGE_VERSION)
WEECHAT_PLUGIN_LICENSE ("MIT")

struct t_weechat_plugin *weechat_plugin;
static TmapWeechat self;

static int
on_timer (const void *pointer, void *data, int n_remaining)
{
  self.timer = NULL;
  tmap_core_on_timer (self.core);
  return WEECHAT_RC_OK;
}

static int
on_readable (const void *pointer, void *data, int fd)
{
  tmap_core_on_readable (self.core);
  return WEECHAT_RC_OK;
}

static void
set_timer (gpointer client, int delay_ms)
{
  tmap_weechat_set_timer (&self.timer, delay_ms, on_timer);
}

static void
watch_fd (gpointer client, int fd)
{
  tmap_weechat_watch_fd (&self.watch, fd, on_readable);
}

/* The option is in milliseconds from WeeChat 4.2, and in seconds under another name before that. */
static int
get_gap_ms (gpointer client, TmapPlace place, gsize n_bytes)
{
  gboolean is_in_ms = weechat_config_get ("irc.server_default.anti_flood") != NULL;
  const char *key = is_in_ms ? "anti_flood" : "anti_flood_prio_high";
  g_autofree char *own = g_strjoin (".", "irc.server", place.network, key, NULL),
                  *usual = g_strconcat ("irc.server_default.", key, NULL);
  struct t_config_option *option = weechat_config_get (own);
  return weechat_config_integer (weechat_config_option_is_null (option) ? weechat_config_get (usual) : option)
         * (is_in_ms ? 1 : 1000);
}

static void
look_up (gpointer client, TmapPlace place, const char *nick, char **account, char **address)
{
  g_autofree char *which = g_strjoin (",", place.network, place.channel, nick, NULL);
  struct t_infolist *list = weechat_infolist_get ("irc_nick", NULL, which);
  if (list != NULL && weechat_infolist_next (list))
    {
      *account = g_strdup (weechat_infolist_string (list, "account"));
      *address = g_strdup (weechat_infolist_string (list, "host"));
    }
  if (list != NULL)
    weechat_infolist_free (list);
}

static TmapDisplay
get_display (gpointer client, TmapPlace place)
{
  return tmap_gallery_get_display (self.gallery, place);
}

static void
show_picture (gpointer client, TmapPlace place, const TmapPicture *picture)
{
  tmap_gallery_show_picture (self.gallery, place, picture);
}

static void
show_pin (gpointer client, TmapPlace place, const char *title, const TmapPicture *picture)
{
  tmap_gallery_show_pin (self.gallery, place, title, picture);
}

static const TmapHost host = {
  .print = tmap_weechat_print,
  .keep_event = tmap_weechat_keep_event,
  .free_event = tmap_weechat_free_event,
  .show_held = tmap_weechat_show_held,
  .get_display = get_display,
  .show_picture = show_picture,
  .show_pin = show_pin,
  .dup_proxy = tmap_weechat_dup_proxy,
  .dup_nick = tmap_weechat_dup_nick,
  .send = tmap_weechat_send,
  .notify = tmap_weechat_notify,
  .get_gap_ms = get_gap_ms,
  .look_up = look_up,
  .set_timer = set_timer,
  .watch_fd = watch_fd,
};

/* WeeChat writes a pointer as text where it can pass only strings. */
static struct t_gui_buffer *
read_buffer (const char *text)
{
  void *buffer = text != NULL ? GSIZE_TO_POINTER (g_ascii_strtoull (text, NULL, 16)) : NULL;
  struct t_hdata *hdata = weechat_hdata_get ("buffer");
  gboolean exists = weechat_hdata_check_pointer (hdata, weechat_hdata_get_list (hdata, "gui_buffers"), buffer);
  return exists ? buffer : weechat_current_buffer ();
}

static char *
on_input (const void *pointer, void *data, const char *modifier, const char *buffer, const char *text)
{
  g_autofree char *left =
      tmap_adapter_filter_input (self.core, tmap_weechat_get_place (read_buffer (buffer)), text, "\n", NULL);
  return left != NULL ? strdup (left) : NULL;
}

static int
on_command (const void *pointer, void *data, struct t_gui_buffer *buffer, int argc, char **argv, char **argv_eol)
{
  tmap_core_command (self.core, tmap_weechat_get_place (buffer), argc > 1 ? argv_eol[1] : "");
  return WEECHAT_RC_OK;
}

static int
on_completion (const void *pointer, void *data, const char *item, struct t_gui_buffer *buffer,
               struct t_gui_completion *completion)
{
  const char *input = weechat_buffer_get_string (buffer, "input");
  g_autofree char *typed = g_utf8_substring (input, 0, weechat_buffer_get_integer (buffer, "input_pos"));
  g_auto (GStrv) words = tmap_adapter_list_completions (self.core, tmap_weechat_get_place (buffer), typed);
  for (char **word = words; word != NULL && *word != NULL; word++)
    weechat_completion_list_add (completion, *word, 0, WEECHAT_LIST_POS_END);
  return WEECHAT_RC_OK;
}

/* To WeeChat a line that starts with a backslash is talk, in which it would complete nicks. */
static int
on_tab (const void *pointer, void *data, struct t_gui_buffer *buffer, const char *command)
{
  const char *input = weechat_buffer_get_string (buffer, "input");
  TmapPlace place = tmap_weechat_get_place (buffer);
  g_autofree char *choices = NULL;
  g_autofree char *completed =
      input != NULL && input[0] == '\\' ? tmap_adapter_complete (self.core, place, input, &choices) : NULL;
  if (completed == NULL)
    return WEECHAT_RC_OK;
  if (choices != NULL)
    tmap_weechat_print (&self, place, (TmapShown){ &(TmapSpan){ TMAP_SPAN_NOTE, choices }, 1 });
  g_autofree char *end = g_strdup_printf ("%ld", g_utf8_strlen (completed, -1));
  weechat_buffer_set (buffer, "input", completed);
  weechat_buffer_set (buffer, "input_pos", end);
  return WEECHAT_RC_OK_EAT;
}

static int
on_server_line (const void *pointer, void *data, const char *signal, const char *type, void *raw)
{
  g_autofree char *network = g_strndup (signal, strcspn (signal, ","));
  tmap_adapter_follow_nick (self.core, network, raw);
  return WEECHAT_RC_OK;
}

/* The id in a line's @tag, if that is a link which covers the byte at @offset. */
static char *
dup_link_at (const char *tag, guint64 offset)
{
  if (!g_str_has_prefix (tag, TMAP_WEECHAT_LINK))
    return NULL;
  g_auto (GStrv) parts = g_strsplit (tag + strlen (TMAP_WEECHAT_LINK), "_", -1);
  gboolean covers = g_strv_length (parts) == 3 && g_ascii_strtoull (parts[1], NULL, 10) <= offset
                    && offset <= g_ascii_strtoull (parts[2], NULL, 10);
  return covers ? tmap_adapter_dup_id (tag, TMAP_WEECHAT_LINK) : NULL;
}

/* WeeChat asks for details of a click before it runs the key that is bound to it, so no key of ours is needed. */
static struct t_hashtable *
on_focus (const void *pointer, void *data, struct t_hashtable *info)
{
  const char *line_tags = weechat_hashtable_get (info, "_chat_line_tags");
  const char *before = weechat_hashtable_get (info, "_chat_bol"), *after = weechat_hashtable_get (info, "_chat_eol");
  if (g_strcmp0 (weechat_hashtable_get (info, "_key"), "button1") != 0 || line_tags == NULL || before == NULL
      || after == NULL || after[0] == '\0')
    return info;
  g_auto (GStrv) tags = g_strsplit (line_tags, ",", -1);
  for (char **tag = tags; *tag != NULL; tag++)
    {
      g_autofree char *id = dup_link_at (*tag, strlen (before));
      if (id != NULL)
        tmap_core_click (self.core, tmap_weechat_get_place (read_buffer (weechat_hashtable_get (info, "_buffer"))), id);
    }
  return info;
}

static void
end (void)
{
  g_clear_pointer (&self.core, tmap_core_free);
  g_clear_pointer (&self.gallery, tmap_gallery_free);
}

/* By the time that WeeChat unloads this plugin, the buffers and the logger have gone, and held lines would be lost. */
static int
on_quit (const void *pointer, void *data, const char *signal, const char *type, void *argument)
{
  gboolean only_saves = g_str_equal (signal, "upgrade") && g_strcmp0 (argument, "save") == 0;
  if (!only_saves)
    {
      end ();
      weechat_unhook_all (NULL);
    }
  return WEECHAT_RC_OK;
}

int
weechat_plugin_init (struct t_weechat_plugin *plugin, int argc, char *argv[])
{
  weechat_plugin = plugin;
  self = (TmapWeechat){ .core = tmap_core_new (&host, &self) };
  self.gallery = tmap_weechat_open_gallery ();
  tmap_gallery_set_core (self.gallery, self.core);

  g_autofree char *help = tmap_core_dup_help ();
  weechat_hook_command ("tilemap", TMAP_PLUGIN_DESCRIPTION, "[<command> [<argument>...]]", help, "%(tilemap_words)|%*",
                        on_command, NULL, NULL);
  weechat_hook_completion ("tilemap_words", "arguments of /tilemap", on_completion, NULL, NULL);
  weechat_hook_command_run ("/input complete_next", on_tab, NULL, NULL);
  weechat_hook_modifier ("input_text_for_buffer", on_input, NULL, NULL);
  for (const char *const *verb = tmap_adapter_server_verbs; *verb != NULL; verb++)
    {
      g_autofree char *lower = g_ascii_strdown (*verb, -1), *signal = g_strconcat ("*,irc_in2_", lower, NULL);
      weechat_hook_signal (signal, on_server_line, NULL, NULL);
    }
  weechat_hook_signal ("quit", on_quit, NULL, NULL);
  weechat_hook_signal ("upgrade", on_quit, NULL, NULL);
  weechat_hook_focus ("chat", on_focus, NULL, NULL);
  tmap_weechat_hook_lines (&self);
  tmap_weechat_hook_bar (&self);
  tmap_core_greet (self.core, tmap_weechat_get_place (weechat_current_buffer ()));
  return WEECHAT_RC_OK;
}

/* WeeChat removes the hooks that it gave out. */
int
weechat_plugin_end (struct t_weechat_plugin *plugin)
{
  end ();
  return WEECHAT_RC_OK;
}
