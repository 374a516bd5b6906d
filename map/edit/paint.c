#include "map/edit/paint.h"

TmapRect
tmap_paint_span (TmapCell a, TmapCell b)
{
  return (TmapRect){ MIN (a.x, b.x), MIN (a.y, b.y), ABS (a.x - b.x) + 1, ABS (a.y - b.y) + 1 };
}

void
tmap_paint_line (TmapEdit *edit, TmapInk ink, TmapCell from, TmapCell to)
{
  gint64 dx = ABS (to.x - from.x), dy = ABS (to.y - from.y);
  TmapCell cell = from;
  tmap_edit_put (edit, ink.layer, cell, ink.value);
  for (gint64 n_across = 0, n_down = 0; n_across < dx || n_down < dy;)
    {
      /* Step over whichever edge of the cell the true line meets first. */
      if ((2 * n_across + 1) * dy < (2 * n_down + 1) * dx)
        {
          cell.x += to.x > from.x ? 1 : -1;
          n_across++;
        }
      else
        {
          cell.y += to.y > from.y ? 1 : -1;
          n_down++;
        }
      tmap_edit_put (edit, ink.layer, cell, ink.value);
    }
}

void
tmap_paint_rectangle (TmapEdit *edit, TmapInk ink, TmapRect cells)
{
  cells = tmap_rect_intersect (cells, tmap_tag_get_bounds (tmap_edit_get_tag (edit)));
  for (int y = cells.y; y < cells.y + cells.height; y++)
    for (int x = cells.x; x < cells.x + cells.width; x++)
      tmap_edit_put (edit, ink.layer, (TmapCell){ x, y }, ink.value);
}

void
tmap_paint_frame (TmapEdit *edit, TmapInk ink, TmapRect cells)
{
  tmap_paint_rectangle (edit, ink, (TmapRect){ cells.x, cells.y, cells.width, 1 });
  tmap_paint_rectangle (edit, ink, (TmapRect){ cells.x, cells.y + cells.height - 1, cells.width, 1 });
  tmap_paint_rectangle (edit, ink, (TmapRect){ cells.x, cells.y, 1, cells.height });
  tmap_paint_rectangle (edit, ink, (TmapRect){ cells.x + cells.width - 1, cells.y, 1, cells.height });
}

void
tmap_paint_fill (TmapEdit *edit, TmapInk ink, int guide, TmapCell start)
{
  static const TmapCell sides[] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
  const TmapTag *tag = tmap_edit_get_tag (edit);
  TmapRect bounds = tmap_tag_get_bounds (tag);
  guint16 old_value = tmap_edit_get (edit, ink.layer, start), guide_value = tmap_edit_get (edit, guide, start);
  if (!tmap_rect_contains (bounds, start) || MAX (ink.layer, guide) >= tag->n_layers || old_value == ink.value)
    return;

  /* A cell is painted as it is pushed, so none is pushed twice. */
  const guint16 *values = tmap_tag_get_layer (tag, ink.layer), *guides = tmap_tag_get_layer (tag, guide);
  g_autofree TmapCell *stack = g_new (TmapCell, (gsize) bounds.width * bounds.height);
  gsize depth = 0;
  tmap_edit_put (edit, ink.layer, start, ink.value);
  stack[depth++] = start;
  while (depth > 0)
    {
      TmapCell cell = stack[--depth];
      for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
        {
          TmapCell next = { cell.x + sides[i].x, cell.y + sides[i].y };
          int index = next.y * bounds.width + next.x;
          if (!tmap_rect_contains (bounds, next) || values[index] != old_value || guides[index] != guide_value)
            continue;
          tmap_edit_put (edit, ink.layer, next, ink.value);
          stack[depth++] = next;
        }
    }
}
