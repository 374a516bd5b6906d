/* Shapes of one tile. Each adds to the open stroke, and leaves out what lies outside the map. */
#pragma once

#include "map/edit/edit.h"

typedef struct
{
  int layer;
  guint16 value;
} TmapInk;

/* The cells with @a and @b at opposite corners. */
TmapRect tmap_paint_span (TmapCell a, TmapCell b);

/* Each cell of a line shares a side with the next, so that walls and roads drawn with it join. */
void tmap_paint_line (TmapEdit *edit, TmapInk ink, TmapCell from, TmapCell to);

void tmap_paint_rectangle (TmapEdit *edit, TmapInk ink, TmapRect cells);
void tmap_paint_frame (TmapEdit *edit, TmapInk ink, TmapRect cells);

/* Paints the cells joined to @start by their sides that are like it, both in the ink's layer and in layer @guide. */
void tmap_paint_fill (TmapEdit *edit, TmapInk ink, int guide, TmapCell start);
