/* Paints the pictures over their rows in one text widget. Tabs share a widget, and a detached tab has its own. */
#pragma once

#include "plugin/hexchat/images.h"
#include "plugin/hexchat/xtext.h"

#pragma GCC visibility push(hidden)

typedef struct TmapChatView TmapChatView;

/* Called when @image is in sight and has been dropped, or was drawn for another room. */
typedef void (*TmapChatViewRedraw) (const TmapImage *image, gpointer data);

/* The view of a known widget, or NULL. */
TmapChatView *tmap_chat_view_get (GtkWidget *widget);

/* It lasts until the widget is destroyed or tmap_chat_view_free_all() is called. */
TmapChatView *tmap_chat_view_new (GtkWidget *widget, TmapImages *images, TmapChatViewRedraw redraw, gpointer data);

/* Takes the rows out of every tab that has been on show. */
void tmap_chat_view_free_all (TmapImages *images);

/* The size of a character, and the room for pictures. FALSE if none can be shown just now. */
gboolean tmap_chat_view_measure (const TmapChatView *view, TmapSize *character_px, TmapSize *room_px);

/* A picture has come, changed or gone in a tab of this widget. @buffer is that tab's, or NULL for the one on show. */
void tmap_chat_view_update (TmapChatView *view, TmapXtextBuffer *buffer);

/* The picture at that point of the widget, or NULL. */
const TmapImage *tmap_chat_view_find_image (const TmapChatView *view, int x, int y);

#pragma GCC visibility pop
