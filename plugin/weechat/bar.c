/* A pinned map as a bar, which shows in each window whose buffer has one. */
#include "plugin/weechat/adapter.h"

#include <string.h>

#define NAME "tilemap"
#define VARIABLE "tilemap_pinned"
/* The title and the line under the bar. */
#define FRAME_ROWS 2
/* The stock bars: the topic, the status and the input. */
#define OTHER_ROWS 3

static const TmapWeechat *adapter;

static char *
build_item (const void *pointer, void *data, struct t_gui_bar_item *item, struct t_gui_window *window,
            struct t_gui_buffer *buffer, struct t_hashtable *extra)
{
  const GPtrArray *rows = adapter->gallery != NULL && buffer != NULL
                              ? tmap_gallery_get_pin (adapter->gallery, tmap_weechat_get_place (buffer))
                              : NULL;
  if (rows == NULL)
    return NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf (text, i > 0 ? "\n%s" : "%s", (const char *) rows->pdata[i]);
  return strdup (text->str);
}

static int
on_closing (const void *pointer, void *data, const char *signal, const char *type, void *buffer)
{
  if (weechat_buffer_get_string (buffer, "localvar_" VARIABLE) != NULL)
    tmap_core_unpin (adapter->core, tmap_weechat_get_place (buffer));
  return WEECHAT_RC_OK;
}

void
tmap_weechat_hook_bar (const TmapWeechat *self)
{
  adapter = self;
  weechat_bar_item_new (NAME, build_item, NULL, NULL);
  weechat_hook_signal ("buffer_closing", on_closing, NULL, NULL);
}

TmapSize
tmap_weechat_measure_bar (struct t_gui_window *window)
{
  TmapSize all = { weechat_window_get_integer (window, "win_width"),
                   weechat_window_get_integer (window, "win_height") - OTHER_ROWS };
  struct t_config_option *option = weechat_config_get ("weechat.bar." NAME ".position");
  const char *position = option != NULL ? weechat_config_string (option) : NULL;
  if (g_strcmp0 (position, "left") == 0 || g_strcmp0 (position, "right") == 0)
    return (TmapSize){ MAX (all.width / 2, 1), MAX (all.height - 1, 1) };
  return (TmapSize){ all.width, MAX (all.height * 2 / 3 - FRAME_ROWS, 1) };
}

/* The bar stays in WeeChat's settings, out of sight, so that it keeps the place that the user gives it. */
void
tmap_weechat_update_bar (TmapPlace place)
{
  gboolean is_pinned = tmap_gallery_get_pin (adapter->gallery, place) != NULL;
  if (is_pinned && weechat_bar_search (NAME) == NULL)
    weechat_bar_new (NAME, "off", "300", "window", "${" VARIABLE "}", "top", "vertical", "vertical", "0", "0",
                     "default", "default", "default", "default", "on", NAME);
  weechat_buffer_set (tmap_weechat_choose_buffer (place),
                      is_pinned ? "localvar_set_" VARIABLE : "localvar_del_" VARIABLE, "1");
  weechat_bar_item_update (NAME);
}
