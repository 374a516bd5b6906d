/* The canvas's fields, for this folder alone. */
#pragma once

#include "render/scene.h"
#include "viewer/window/canvas/tool.h"
#include "viewer/window/canvas/viewport.h"

typedef struct
{
  const TmapTool *tool;
  gpointer data;
} TmapCanvasTool;

typedef enum
{
  TMAP_DRAG_NONE,
  TMAP_DRAG_CLICK, /* becomes a pan once the pointer has moved far enough */
  TMAP_DRAG_PAN,
  TMAP_DRAG_TOOL,
} TmapDragKind;

typedef struct
{
  TmapDragKind kind;
  TmapPointer pointer;
  TmapPoint start;      /* on the screen */
  TmapPoint held;       /* the point of the picture that a pan keeps under the pointer */
  TmapCanvasTool owner; /* for TMAP_DRAG_TOOL */
} TmapDrag;

/* "On the screen" means in device pixels from the widget's corner. */
struct TmapCanvas
{
  GtkWidget *widget;
  TmapScene *scene;
  GArray *tools; /* of TmapCanvasTool */
  TmapViewport viewport;
  TmapPoint origin; /* where cell 0,0 lay in the picture when the viewport was last set */
  gboolean fitted;
  int window_height_px; /* when the canvas was last resized */
  gint64 time_ms;

  cairo_surface_t *frame; /* the map alone, as it is on the screen */
  cairo_region_t *stale;  /* the part of .frame that must be drawn again */

  TmapPoint pointer; /* on the screen */
  TmapPoint mark;    /* in the picture */
  gboolean has_pointer, has_mark, mark_is_newer;

  TmapDrag drag;
  double wheel; /* turned, but by less than a step */
  gboolean space_is_held;
  const char *cursor;
};

/* Calls the function @member, which takes only its data, of each tool that has one. */
#define TMAP_CANVAS_TELL_TOOLS(canvas, member)                                                                         \
  for (guint i_ = 0; i_ < (canvas)->tools->len; i_++)                                                                  \
    {                                                                                                                  \
      TmapCanvasTool each_ = g_array_index ((canvas)->tools, TmapCanvasTool, i_);                                      \
      if (each_.tool->member != NULL)                                                                                  \
        each_.tool->member (each_.data);                                                                               \
    }
