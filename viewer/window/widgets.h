/* Small pieces of interface that the window's parts share. */
#pragma once

#include <gtk/gtk.h>

/* Installs the window's style classes, such as tmap-toolbar and tmap-panel. Call it once GTK has started. */
void tmap_widgets_init (void);

/* Labels for anybody's text: it is cleaned and never markup, and its length does not change the width that the label
 * asks for. A line ends in an ellipsis; a paragraph wraps. Both are shown, and take what room they are given. */
GtkWidget *tmap_line_new (const char *text);
GtkWidget *tmap_paragraph_new (const char *text);
void tmap_label_set (GtkWidget *label, const char *text);

/* A small title for a section of a panel. */
GtkWidget *tmap_heading_new (const char *text);

/* Both return @widget. The name is what a screen reader says. */
GtkWidget *tmap_widget_add_class (GtkWidget *widget, const char *style_class);
GtkWidget *tmap_widget_set_name (GtkWidget *widget, const char *name);

/* The theme's colour for selections. */
GdkRGBA tmap_widget_get_accent (GtkWidget *widget);

/* Destroys the children of @container. */
void tmap_container_clear (GtkWidget *container);

/* @label without the underscore of its mnemonic or an ellipsis at its end. */
char *tmap_label_dup_plain (const char *label);

/* A modal chooser of a local file, not yet shown: one to open, or with a @suggested_name one to save as, in which case
 * it asks before overwriting. Dropping the reference closes it. */
GtkFileChooserNative *tmap_file_dialog_new (GtkWindow *parent, const char *title, const char *suggested_name);

/* Where the screen has room, widens @toplevel for a panel of @width_px, so that the map keeps its zoom. A width of 0
 * gives back what *@grown_px says was added. */
void tmap_toplevel_make_room (GtkWindow *toplevel, int width_px, int *grown_px);
