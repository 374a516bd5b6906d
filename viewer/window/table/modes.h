/* A mode gives the left button one job, such as measuring or revealing. One is on at a time. Its stroke is a drag, or
 * Enter, Shift with the arrows, and Enter. Nothing is sent before the stroke ends, so Escape takes it back unseen. */
#pragma once

#include "viewer/window/table/part.h"

typedef struct
{
  TmapCell from, to;
  TmapRect area;  /* round all of it */
  GArray *cells;  /* of TmapCell: each one that it has passed */
  gboolean is_on; /* otherwise it is only the cell that is pointed at */
} TmapModeStroke;

typedef struct TmapMode TmapMode;
struct TmapMode
{
  TmapAction action; /* its .toggle is left out */
  TmapNeeds needs;
  gboolean is_one_click;                            /* Enter ends it as well as starts it */
  gboolean is_once;                                 /* it goes off after a stroke */
  gboolean starts_on_piece;                         /* otherwise a drag from a piece moves that */
  const char *hint;                                 /* shown when it comes on, or NULL */
  void (*switched) (gboolean is_on, gpointer data); /* may be NULL */
  void (*draw) (const TmapModeStroke *stroke, cairo_t *cr, const TmapPen *pen, gpointer data);
  void (*finish) (const TmapModeStroke *stroke, gpointer data);
};

/* Attach it before the tools that come first when both could take a press. */
void tmap_modes_attach (TmapTablePart *part);

/* Offers the static @mode as a switch. */
void tmap_modes_add (TmapTablePart *part, const TmapMode *mode, gpointer data);

/* Whether @event is Enter, with which the keyboard presses and releases at the mark. */
gboolean tmap_table_is_enter (const GdkEventKey *event);

/* Whether a stroke has begun. */
gboolean tmap_modes_is_busy (const TmapTablePart *part);
