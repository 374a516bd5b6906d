/* Rooms that are drawn with lines, as in +---+ and |. */
#pragma once

#include "map/formats/sketch/drawing.h"

typedef enum
{
  TMAP_LINES_NONE,
  TMAP_LINES_CORNERED, /* the corners are signs of their own */
  TMAP_LINES_PLAIN,    /* they are dashes, as in NetHack */
} TmapLineStyle;

/* TMAP_LINES_NONE unless lines meet in corners, which bridges and doors do not. */
TmapLineStyle tmap_line_walls_find_style (const TmapDrawing *drawing);

/* For each cell of a drawing that has such walls, whether it is one. */
gboolean *tmap_line_walls_find (const TmapDrawing *drawing);
