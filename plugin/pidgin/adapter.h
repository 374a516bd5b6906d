/* The parts of the Pidgin plugin. */
#pragma once

#include "plugin/core/adapter.h"
#include "plugin/core/glib-loop.h"
#include "plugin/core/shelf.h"
#include "plugin/gtk/panes.h"
#include "plugin/pidgin/html.h"

#include <gtkconv.h>
#include <gtkimhtml.h>
#include <purple.h>

#pragma GCC visibility push(hidden)

typedef struct
{
  TmapGlibLoop loop; /* first, for its callbacks */
  PurpleCmdId command;
  gboolean writing;
  gboolean greeted;
  TmapPanes panes;
  TmapShelf shelf;
  guint last_slot;
} TmapPidgin;

/* conversations.c */

/* Pidgin lends the names. */
TmapPlace tmap_pidgin_get_place (PurpleConversation *conversation);
/* The conversation of @place, or failing that any other, or NULL. */
PurpleConversation *tmap_pidgin_choose_conversation (TmapPlace place);
/* The widget with the conversation's text, or NULL. */
GtkIMHtml *tmap_pidgin_get_view (PurpleConversation *conversation);
/* The conversation whose text is in @view. */
TmapPlace tmap_pidgin_find_place (const GtkIMHtml *view);
char *tmap_pidgin_dup_proxy (gpointer client, TmapPlace place);
char *tmap_pidgin_dup_nick (gpointer client, TmapPlace place);
gboolean tmap_pidgin_send (gpointer client, TmapPlace place, const char *text);
gboolean tmap_pidgin_notify (gpointer client, TmapPlace place, const char *nick, const char *text);

/* labels.c */

/* The end of the last line that holds the label of @id, or of the text. */
GtkTextIter tmap_pidgin_find_label_end (GtkIMHtml *view, const char *id);
/* Every few hundred labels, frees what Pidgin keeps of those that have left the scrollback. */
void tmap_pidgin_sweep_labels (GtkIMHtml *view);

/* lines.c */

void tmap_pidgin_hook_lines (TmapPidgin *self, PurplePlugin *handle);
void tmap_pidgin_print (gpointer client, TmapPlace place, TmapShown line);
gpointer tmap_pidgin_keep_event (gpointer client, gconstpointer event);
void tmap_pidgin_free_event (gpointer kept);
void tmap_pidgin_show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line);

/* pictures.c */

/* Starts or stops looking after the pictures already shown, which outlast the plugin. */
void tmap_pidgin_hook_pictures (TmapPidgin *self, gboolean listen);
TmapDisplay tmap_pidgin_get_display (gpointer client, TmapPlace place);
void tmap_pidgin_show_picture (gpointer client, TmapPlace place, const TmapPicture *picture);
void tmap_pidgin_show_pin (gpointer client, TmapPlace place, const char *title, const TmapPicture *picture);

#pragma GCC visibility pop
