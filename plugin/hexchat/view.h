/* Paints the pictures over their rows in one text widget. Tabs share a widget, and a detached tab has its own. */
#pragma once

#include "plugin/hexchat/images.h"
#include "plugin/hexchat/xtext.h"

#pragma GCC visibility push(hidden)

typedef struct TmapView TmapView;

/* Called when @image is in sight and has been dropped, or was drawn for another room. */
typedef void (*TmapViewRedraw) (const TmapImage *image, gpointer data);

/* The view of a known widget, or NULL. */
TmapView *tmap_view_get (GtkWidget *widget);

/* It lasts until the widget is destroyed or tmap_view_free_all() is called. */
TmapView *tmap_view_new (GtkWidget *widget, TmapImages *images, TmapViewRedraw redraw, gpointer data);

/* Takes the rows out of every tab that has been on show. */
void tmap_view_free_all (TmapImages *images);

/* The size of a character, and the room for pictures. FALSE if none can be shown just now. */
gboolean tmap_view_measure (const TmapView *view, TmapSize *character_px, TmapSize *room_px);

/* A picture has come, changed or gone in a tab of this widget. @buffer is that tab's, or NULL for the one on show. */
void tmap_view_update (TmapView *view, TmapXtextBuffer *buffer);

/* The picture at that point of the widget, or NULL. */
const TmapImage *tmap_view_find_image (const TmapView *view, int x, int y);

#pragma GCC visibility pop
