/* Builds the table's menus. An item's play is kept with it, so nothing that it points to need last. */
#pragma once

#include "viewer/window/table/part.h"

/* One that is destroyed once it has been used. */
GtkWidget *tmap_table_menu_new (TmapTablePart *part);

/* Shows @menu at the pointer, or if a key has opened it beside @cells. */
void tmap_table_menu_show (TmapTablePart *part, GtkWidget *menu, TmapRect cells);

/* Each adds a shown item and returns it. Labels are plain text. */

GtkWidget *tmap_table_menu_add_heading (GtkWidget *menu, const char *label);
void tmap_table_menu_add_line (GtkWidget *menu);

/* Returns the submenu, whose items fill rows of @n_columns. */
GtkWidget *tmap_table_menu_add_submenu (GtkWidget *menu, const char *label, int n_columns);

typedef struct
{
  const char *label;
  GtkWidget *image;    /* or NULL */
  gboolean is_picture; /* the label is only its tooltip */
  gboolean is_check, is_checked;
  gboolean is_wide; /* it has a row to itself */
} TmapItemLook;

/* If @play acts on a token and names none, it is made on the selection. */
GtkWidget *tmap_table_menu_add_play (GtkWidget *menu, TmapItemLook look, TmapPlay play);

GtkWidget *tmap_table_menu_add_call (GtkWidget *menu, TmapItemLook look, void (*call) (gpointer data), gpointer data);
