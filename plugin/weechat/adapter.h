/* The parts of the WeeChat plugin. */
#pragma once

#include "plugin/core/adapter.h"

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
  struct t_hook *timer, *watch;
  gboolean printing;
} TmapWeechat;

/* buffers.c */

/* WeeChat lends the names. */
TmapPlace tmap_weechat_get_place (struct t_gui_buffer *buffer);
/* The buffer of @place, or failing that the nearest one. */
struct t_gui_buffer *tmap_weechat_choose_buffer (TmapPlace place);
char *tmap_weechat_dup_proxy (gpointer client, TmapPlace place);
char *tmap_weechat_dup_nick (gpointer client, TmapPlace place);
gboolean tmap_weechat_send (gpointer client, TmapPlace place, const char *text);

/* lines.c */

void tmap_weechat_hook_lines (TmapWeechat *self);
void tmap_weechat_print (gpointer client, TmapPlace place, TmapShown line);
gpointer tmap_weechat_keep_event (gpointer client, gconstpointer event);
void tmap_weechat_free_event (gpointer kept);
void tmap_weechat_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line);

/* pictures.c */

TmapDisplay tmap_weechat_get_display (gpointer client, TmapPlace place);
void tmap_weechat_show_picture (gpointer client, TmapPlace place, const TmapPicture *picture);

#pragma GCC visibility pop
