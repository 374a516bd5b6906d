/* The parts of the WeeChat plugin. */
#pragma once

#include "plugin/core/adapter.h"
#include "plugin/tty/gallery.h"

#include <weechat-plugin.h>

#pragma GCC visibility push(hidden)

/* Every macro of WeeChat's interface reads this. */
extern struct t_weechat_plugin *weechat_plugin;

/* A line's tag for each part that opens a map: this, the id, and the part's first and last byte without colours. */
#define TMAP_WEECHAT_LINK "tilemap_link_"
#define TMAP_WEECHAT_QUIET "no_log,notify_none,no_highlight"

typedef struct
{
  TmapCore *core;
  TmapGallery *gallery;
  struct t_hook *timer, *watch;
  gboolean printing;
} TmapWeechat;

/* bar.c */

void tmap_weechat_hook_bar (const TmapWeechat *self);
/* The characters that a pinned map may take in @window. */
TmapSize tmap_weechat_measure_bar (struct t_gui_window *window);
void tmap_weechat_update_bar (TmapPlace place);

/* buffers.c */

/* WeeChat lends the names. */
TmapPlace tmap_weechat_get_place (struct t_gui_buffer *buffer);
/* The buffer of @place, or failing that the nearest one. */
struct t_gui_buffer *tmap_weechat_choose_buffer (TmapPlace place);
char *tmap_weechat_dup_proxy (gpointer client, TmapPlace place);
char *tmap_weechat_dup_nick (gpointer client, TmapPlace place);
gboolean tmap_weechat_send (gpointer client, TmapPlace place, const char *text);
gboolean tmap_weechat_notify (gpointer client, TmapPlace place, const char *nick, const char *text);

/* lines.c */

void tmap_weechat_hook_lines (TmapWeechat *self);
void tmap_weechat_print (gpointer client, TmapPlace place, TmapShown line);
gpointer tmap_weechat_keep_event (gpointer client, gconstpointer event);
void tmap_weechat_free_event (gpointer kept);
void tmap_weechat_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line);

/* loop.c */

typedef int (*TmapWeechatCallback) (const void *pointer, void *data, int number);
/* A negative @delay_ms or @fd only cancels. The timer's callback must set *@hook to NULL. */
void tmap_weechat_set_timer (struct t_hook **hook, int delay_ms, TmapWeechatCallback callback);
void tmap_weechat_watch_fd (struct t_hook **hook, int fd, TmapWeechatCallback callback);

/* pictures.c */

/* The one gallery, with its hooks. */
TmapGallery *tmap_weechat_open_gallery (void);

#pragma GCC visibility pop
