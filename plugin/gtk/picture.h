/* A picture as a widget. This folder is built into each plugin whose client has GTK, against that client's version. */
#pragma once

#include "plugin/core/host/host.h"

#include <gtk/gtk.h>

#pragma GCC visibility push(hidden)

/* What a widget shows: pixels, or the markup of a picture made of text. */
typedef struct
{
  GdkPixbuf *pixels;
  char *markup;
} TmapGtkPicture;

/* Colours of text are numbers in @palette, or 0xRRGGBB if that is NULL. FALSE if there is nothing to show. */
gboolean tmap_gtk_picture_init (TmapGtkPicture *self, const TmapPicture *picture, const guint32 *palette);
void tmap_gtk_picture_clear (TmapGtkPicture *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapGtkPicture, tmap_gtk_picture_clear)

/* Makes it the child of @bin, in place of any other. */
void tmap_gtk_picture_show (const TmapGtkPicture *self, GtkWidget *bin);

#pragma GCC visibility pop
