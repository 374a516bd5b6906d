/* Something that listens to a canvas or draws on it: a brush, the walking figure, the grid lines. */
#pragma once

#include "base/shapes.h"

#include <gtk/gtk.h>

/* A place on the map. */
typedef struct
{
  TmapPoint point; /* in the picture */
  TmapCell cell;
  gboolean inside; /* .cell is in the map's range */
} TmapSpot;

typedef struct
{
  TmapSpot spot;
  guint button; /* that is pressed, dragged or released */
  GdkModifierType modifiers;
  gboolean twice; /* a double click, which comes after both of its presses */
} TmapPointer;

/* What an overlay needs to know of the frame that it draws on. */
typedef struct
{
  TmapBox box;    /* the part of the picture that is being drawn. Skip what lies far outside it */
  TmapRect cells; /* the map's cells that meet .box */
  double pixel;   /* the length in the picture of one logical pixel of the screen, for line widths */
  double cell_px; /* the shorter side of a cell, in logical pixels */
  GdkRGBA accent; /* the theme's colour for selections */
} TmapPen;

/* Any function may be NULL. Input goes to the tool that was added last, then to the one before, and what no tool takes
 * pans, zooms or marks a cell. The wheel, the middle button and dragging with Space held are always the canvas's. There
 * is neither input nor drawing while the canvas has no scene. */
typedef struct
{
  /* Returning TRUE takes the drag, which ends in one release() or, on Escape, cancel(). Without cancel(), Escape
   * releases. drag() follows the pointer rather than the cells, so it can skip cells or repeat one. */
  gboolean (*press) (const TmapPointer *pointer, gpointer data);
  void (*drag) (const TmapPointer *pointer, gpointer data);
  void (*release) (const TmapPointer *pointer, gpointer data);
  void (*cancel) (gpointer data);
  /* A key pressed while the canvas has the focus. Keys that merely run a command belong in actions.h. */
  gboolean (*key) (const GdkEventKey *event, gpointer data);

  /* What tmap_canvas_get_spot() gives has moved; NULL if there is none now. */
  void (*spot_changed) (const TmapSpot *spot, gpointer data);
  /* The zoom, the position or the canvas's size has changed. */
  void (*view_changed) (gpointer data);
  /* The scene was replaced, or a sheet, a layer or some cells changed. */
  void (*map_changed) (gpointer data);

  /* Both get @cr in picture coordinates. draw() is above the map, and above the tools that were added earlier.
   * draw_figures() is within the map, beneath its `over` layers: redraw it with tmap_canvas_redraw_map(). */
  void (*draw) (cairo_t *cr, const TmapPen *pen, gpointer data);
  void (*draw_figures) (cairo_t *cr, gpointer data);
} TmapTool;
