/* Loading and unloading, and what the user types and clicks. */
#include "config.h"

#include "plugin/hexchat/adapter.h"

#define KEY_TAB "65289"

static void
look_up (gpointer client, TmapPlace place, const char *nick, char **account, char **address)
{
  TmapHexchat *self = client;
  hexchat_context *former = tmap_hexchat_enter (self, place);
  hexchat_list *users = hexchat_list_get (self->ph, "users");
  gboolean is_found = FALSE;
  while (!is_found && users != NULL && hexchat_list_next (self->ph, users))
    is_found = hexchat_nickcmp (self->ph, hexchat_list_str (self->ph, users, "nick"), nick) == 0;
  *account = is_found ? g_strdup (hexchat_list_str (self->ph, users, "account")) : NULL;
  *address = is_found ? g_strdup (hexchat_list_str (self->ph, users, "host")) : NULL;
  if (users != NULL)
    hexchat_list_free (self->ph, users);
  hexchat_set_context (self->ph, former);
}

static const TmapHost host = {
  .print = tmap_hexchat_print,
  .keep_event = tmap_hexchat_keep_event,
  .free_event = tmap_hexchat_free_event,
  .show_held = tmap_hexchat_show_held,
  .get_display = tmap_hexchat_get_display,
  .show_picture = tmap_hexchat_show_picture,
  .show_pin = tmap_hexchat_show_pin,
  .dup_proxy = tmap_hexchat_dup_proxy,
  .dup_nick = tmap_hexchat_dup_nick,
  .send = tmap_hexchat_send,
  .notify = tmap_hexchat_notify,
  .look_up = look_up,
  .set_timer = tmap_glib_loop_set_timer,
  .watch_fd = tmap_glib_loop_watch_fd,
};

static TmapHexchat plugin;

static int
on_say (char *word[], char *word_eol[], void *data)
{
  TmapHexchat *self = data;
  gboolean ours = tmap_core_input (self->loop.core, tmap_hexchat_get_place (self), word_eol[1]);
  return ours ? HEXCHAT_EAT_ALL : HEXCHAT_EAT_NONE;
}

static int
on_command (char *word[], char *word_eol[], void *data)
{
  TmapHexchat *self = data;
  tmap_core_command (self->loop.core, tmap_hexchat_get_place (self), word_eol[2]);
  return HEXCHAT_EAT_ALL;
}

static int
on_key (char *word[], void *data)
{
  TmapHexchat *self = data;
  const char *input = g_str_equal (word[1], KEY_TAB) ? hexchat_get_info (self->ph, "inputbox") : NULL;
  if (input == NULL)
    return HEXCHAT_EAT_NONE;
  TmapPlace place = tmap_hexchat_get_place (self);
  g_autofree char *choices = NULL;
  g_autofree char *completed = tmap_adapter_complete (self->loop.core, place, input, &choices);
  if (completed == NULL)
    return HEXCHAT_EAT_NONE;
  if (choices != NULL)
    tmap_hexchat_print (self, place, (TmapShown){ &(TmapSpan){ TMAP_SPAN_NOTE, choices }, 1 });
  hexchat_commandf (self->ph, "settext %s", completed);
  hexchat_commandf (self->ph, "setcursor %ld", g_utf8_strlen (completed, -1));
  return HEXCHAT_EAT_ALL;
}

static int
on_server_line (char *word[], char *word_eol[], void *data)
{
  TmapHexchat *self = data;
  tmap_adapter_follow_nick (self->loop.core, tmap_hexchat_get_place (self).network, word_eol[1]);
  return HEXCHAT_EAT_NONE;
}

static gboolean
on_click (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  TmapHexchat *self = data;
  const GdkEventButton *event = g_value_peek_pointer (&values[2]);
  if (event == NULL || event->button != 1)
    return TRUE;
  const TmapChatView *view = tmap_chat_view_get (g_value_peek_pointer (&values[0]));
  const TmapImage *image = view != NULL ? tmap_chat_view_find_image (view, (int) event->x, (int) event->y) : NULL;
  g_autofree char *id =
      image != NULL ? g_strdup (image->id) : tmap_adapter_dup_id (g_value_peek_pointer (&values[1]), TMAP_HEXCHAT_LINK);
  if (id != NULL)
    {
      hexchat_set_context (self->ph, hexchat_find_context (self->ph, NULL, NULL));
      tmap_core_click (self->loop.core, tmap_hexchat_get_place (self), id);
    }
  return TRUE;
}

/* The plugin interface has no clicks, so this listens to the text widget. Without it, labels name a command. */
static void
hook_clicks (TmapHexchat *self)
{
  GType widget = g_type_from_name ("GtkXText");
  self->click_signal = widget != 0 ? g_signal_lookup ("word_click", widget) : 0;
  if (self->click_signal != 0)
    self->click_hook = g_signal_add_emission_hook (self->click_signal, 0, on_click, self, NULL);
}

int
hexchat_plugin_init (hexchat_plugin *handle, char **name, char **description, char **version, char *argument)
{
  TmapHexchat *self = &plugin;
  /* Loading the same file twice gives this same copy, whose state must not start again. */
  if (self->ph != NULL)
    {
      hexchat_print (handle, "tilemap is already loaded.");
      return FALSE;
    }
  *name = "tilemap";
  *description = TMAP_PLUGIN_DESCRIPTION;
  *version = PACKAGE_VERSION;
  self->ph = handle;
  self->loop.core = self->panes.core = tmap_core_new (&host, self);
  tmap_images_init (&self->images);

  g_autofree char *help = tmap_core_dup_help ();
  hexchat_hook_command (handle, "tilemap", HEXCHAT_PRI_NORM, on_command, help, self);
  hexchat_hook_command (handle, "", HEXCHAT_PRI_HIGH, on_say, NULL, self);
  hexchat_hook_print (handle, "Key Press", HEXCHAT_PRI_NORM, on_key, self);
  for (const char *const *verb = tmap_adapter_server_verbs; *verb != NULL; verb++)
    hexchat_hook_server (handle, *verb, HEXCHAT_PRI_NORM, on_server_line, self);
  tmap_hexchat_hook_lines (self);
  tmap_hexchat_hook_tabs (self);
  hook_clicks (self);
  tmap_core_greet (self->loop.core, tmap_hexchat_get_place (self));
  return TRUE;
}

/* HexChat removes the hooks that it gave out. */
int
hexchat_plugin_deinit (hexchat_plugin *handle)
{
  TmapHexchat *self = &plugin;
  if (handle != self->ph)
    return TRUE;
  if (self->click_hook != 0)
    g_signal_remove_emission_hook (self->click_signal, self->click_hook);
  tmap_core_free (self->loop.core);
  tmap_chat_view_free_all (&self->images);
  tmap_images_clear (&self->images);
  g_free (self->stray_nick);
  *self = (TmapHexchat){ 0 };
  return TRUE;
}
