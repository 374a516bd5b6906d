/* The parts of the HexChat plugin. */
#pragma once

#include "plugin/core/adapter.h"
#include "plugin/core/glib-loop.h"
#include "plugin/gtk/panes.h"
#include "plugin/hexchat/api.h"
#include "plugin/hexchat/palette.h"
#include "plugin/hexchat/view.h"

#pragma GCC visibility push(hidden)

/* A word of this shape gets the hand cursor, and HexChat itself does nothing when it is clicked. */
#define TMAP_HEXCHAT_LINK "#tilemap:"

typedef struct
{
  TmapGlibLoop loop; /* first, for its callbacks */
  hexchat_plugin *ph;
  gboolean emitting;
  guint click_signal;
  gulong click_hook;
  guint32 palette[TMAP_HEXCHAT_N_COLOURS];
  TmapImages images;
  TmapPanes panes;
  /* The last private message that had no tab of its own, and where HexChat put it. */
  char *stray_nick;
  hexchat_context *stray_tab;
} TmapHexchat;

/* tabs.c */

/* The conversation of the current context. HexChat lends the names. */
TmapPlace tmap_hexchat_get_place (TmapHexchat *self);
/* Makes the best tab for @place the current context, and returns the former one. */
hexchat_context *tmap_hexchat_enter (TmapHexchat *self, TmapPlace place);
char *tmap_hexchat_dup_proxy (gpointer client, TmapPlace place);
char *tmap_hexchat_dup_nick (gpointer client, TmapPlace place);
gboolean tmap_hexchat_send (gpointer client, TmapPlace place, const char *text);
gboolean tmap_hexchat_notify (gpointer client, TmapPlace place, const char *nick, const char *text);

/* lines.c */

void tmap_hexchat_hook_lines (TmapHexchat *self);
void tmap_hexchat_print (gpointer client, TmapPlace place, TmapShown line);
gpointer tmap_hexchat_keep_event (gpointer client, gconstpointer event);
void tmap_hexchat_free_event (gpointer kept);
void tmap_hexchat_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line);

/* pictures.c */

/* Follows the tabs as they come to the front and close. */
void tmap_hexchat_hook_tabs (TmapHexchat *self);
TmapDisplay tmap_hexchat_get_display (gpointer client, TmapPlace place);
void tmap_hexchat_show_picture (gpointer client, TmapPlace place, const TmapPicture *picture);
void tmap_hexchat_show_pin (gpointer client, TmapPlace place, const char *title, const TmapPicture *picture);

#pragma GCC visibility pop
