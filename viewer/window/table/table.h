/* The window's part for a shared table. It only shows and asks: the table changes when the plugin says so. */
#pragma once

#include "table/lay.h"
#include "table/play.h"
#include "table/update.h"
#include "viewer/window/shell/shell.h"

typedef struct
{
  TmapWindow *window;
  TmapCanvas *canvas;
  TmapActions *actions;
  TmapTable *table; /* NULL until someone has played */
  TmapTag *secret;  /* for the owner of a map with fog */
  gboolean shows_players_view;
  guint32 serial;
  GtkWidget *bar, *warning; /* made when first needed */
} TmapTablePart;

/* Asks the plugin to carry out @play. */
void tmap_table_part_play (TmapTablePart *part, TmapPlay play);

/* The cell of the table at @spot, or the nearest one. */
TmapCell tmap_table_part_get_cell (const TmapTablePart *part, const TmapSpot *spot);

/* Whether @event is Enter, with which the keyboard presses and releases at the mark. */
gboolean tmap_table_is_enter (const GdkEventKey *event);

/* Draws anybody's @text in a bubble above @box of the picture, or beneath it where there is no room. */
void tmap_table_draw_bubble (const TmapTablePart *part, cairo_t *cr, const TmapPen *pen, TmapBox box, const char *text);

/* Each adds a part of its own to the window. */
void tmap_table_tokens_attach (TmapTablePart *part);
void tmap_table_fog_attach (TmapTablePart *part);
void tmap_table_pings_attach (TmapTablePart *part);

/* Adds the part that shows a table and plays on it. */
void tmap_table_attach (TmapWindow *window);
