/* The panes that keep pinned maps above their conversations. A click on a title folds its pane. A tab is whatever
 * stands for a conversation in the client. */
#pragma once

#include "plugin/core/core.h"
#include "plugin/gtk/picture.h"

#pragma GCC visibility push(hidden)

/* Starts as all zeros but for .core. The core empties it before it is freed. */
typedef struct
{
  TmapCore *core;
  GSList *panes;
} TmapPanes;

/* For TmapHost.show_pin(). A new pane shows nothing until it is docked. */
void tmap_panes_show (TmapPanes *panes, TmapPlace place, gconstpointer tab, const char *title,
                      const TmapPicture *picture, const guint32 *palette);

/* The widget @text now shows @tab: puts that tab's pane above it, and takes away any other. */
void tmap_panes_dock (TmapPanes *panes, gconstpointer tab, GtkWidget *text);

/* Unpins the map of a tab that is being closed. */
void tmap_panes_close (TmapPanes *panes, gconstpointer tab);

/* How many characters of that size a picture above @text may take; 0 if there is no place for a pane. */
TmapSize tmap_panes_measure_room (GtkWidget *text, TmapSize character_px);

/* The height that @text has while there is no pane above it. */
int tmap_panes_measure_height (GtkWidget *text);

#pragma GCC visibility pop
