/* The client's text widget, which is no part of its plugin interface. These are the fields that pictures among the
 * lines need, at their places in HexChat 2.16 and ZoiteChat 2.19. Touch none until tmap_xtext_is_sound(). */
#pragma once

#include "plugin/hexchat/rows.h"

#include <gtk/gtk.h>

#pragma GCC visibility push(hidden)

#ifdef TMAP_ZOITECHAT
#define TMAP_XTEXT_PAPER 102
#else
#define TMAP_XTEXT_PAPER 35
#endif

typedef struct
{
  GtkWidget widget;
  TmapXtextBuffer *buffer; /* the one on show */
  gpointer other_buffers[2];
  GtkAdjustment *scroll; /* in lines */
#ifdef TMAP_ZOITECHAT
  gpointer sideways_scroll;
  int scroll_policies[2];
  gpointer wallpaper;
  gpointer surfaces[4];
  int wallpaper_state[6];
  gpointer cursors[2];
  int cut_px; /* of the top line */
  int place[4];
  GdkRGBA pens[6], palette[TMAP_XTEXT_PAPER + 2];
#else
  gpointer wallpaper;
  gpointer canvas, cursors[2];
  int cut_px;
  int place[4];
  gpointer pens[6];
  GdkColor palette[TMAP_XTEXT_PAPER + 2];
#endif
  int timers[3];
  gulong scroll_handler;
  int drawing_state[12];
  gpointer hovered;
  int hovered_range[2];
#ifdef TMAP_ZOITECHAT
  time_t tooltip_time;
  guint has_tooltip;
#endif
  guint16 letter_widths[128];
  gpointer fonts[2];
  int font_extents[2];
  gpointer layout;
  int line_px, space_px, time_px, max_indent_px;
  char scratch[4096];
  gpointer word_checker;
  int clipping[8];
  guint flags;
} TmapXtext;

/* The text widget of the conversations in @window, or NULL. Reads no private field. */
GtkWidget *tmap_xtext_find (GtkWidget *window);

/* Whether this client's widget is the one described here. @version is the client's own. */
gboolean tmap_xtext_is_known (const char *version);

/* Whether the fields of a known widget agree with each other and with GTK, and it is large enough to draw itself. */
gboolean tmap_xtext_is_sound (const TmapXtext *text);

/* The client's own functions for adding and removing the last lines. */
extern const TmapRowsEditor tmap_xtext_editor;

/* Shows changed lines at once: left alone, HexChat waits 40 ms. */
void tmap_xtext_show_changes (TmapXtext *text);

void tmap_xtext_set_source_paper (const TmapXtext *text, cairo_t *cr);

#pragma GCC visibility pop
