/* A sketch as a rectangle of characters, one for each cell. */
#pragma once

#include "base/shapes.h"
#include "map/formats/sketch/margins.h"

typedef struct
{
  TmapSize size;
  gunichar *chars;   /* row by row; short rows are filled out with spaces */
  int *line_numbers; /* of each row in the file */
} TmapDrawing;

/* Takes out what only separates the cells or the rows of @passage. Adds a sentence to @warnings for each guess. */
TmapDrawing *tmap_drawing_new (TmapPassage passage, GPtrArray *warnings, GError **error);
void tmap_drawing_free (TmapDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapDrawing, tmap_drawing_free)

static inline int
tmap_drawing_count_cells (const TmapDrawing *drawing)
{
  return drawing->size.width * drawing->size.height;
}

/* A space outside the drawing. */
static inline gunichar
tmap_drawing_get (const TmapDrawing *drawing, int x, int y)
{
  gboolean is_inside = x >= 0 && y >= 0 && x < drawing->size.width && y < drawing->size.height;
  return is_inside ? drawing->chars[y * drawing->size.width + x] : ' ';
}

/* How many cells hold one of the UTF-8 @characters. */
int tmap_drawing_count (const TmapDrawing *drawing, const char *characters);
