/* Line drawings for the tools, which icon themes do not have. */
#pragma once

#include <gtk/gtk.h>

/* Draws the static @path in the theme's colour, 16 px a side. It is lines separated by ';', each a list of "x,y". */
GtkWidget *tmap_icon_new (const char *path);
