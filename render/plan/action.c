#include "render/plan/action.h"

static gboolean
fits (TmapRect cells, TmapSize size)
{
  return cells.width <= size.width && cells.height <= size.height;
}

/* Takes in @more if the whole still fits. */
static gboolean
extend (TmapRect *focus, TmapRect more, TmapRect all, TmapSize size)
{
  TmapRect both = tmap_rect_union (*focus, tmap_rect_intersect (more, all));
  if (!fits (both, size) && !tmap_rect_is_empty (*focus))
    return FALSE;
  *focus = both;
  return TRUE;
}

static gint64
measure_gap (TmapRect a, TmapRect b)
{
  return ABS (2 * ((gint64) a.x - b.x) + a.width - b.width) + ABS (2 * ((gint64) a.y - b.y) + a.height - b.height);
}

static int
compare_nearness (gconstpointer a, gconstpointer b, gpointer focus)
{
  gint64 order = measure_gap (*(const TmapRect *) a, *(TmapRect *) focus)
                 - measure_gap (*(const TmapRect *) b, *(TmapRect *) focus);
  return (order > 0) - (order < 0);
}

/* The piece with the most others within a view's reach, so that a stray one does not take the view with it. */
static TmapRect
find_crowd (const GArray *pieces, TmapSize size)
{
  TmapRect best = { 0 };
  guint most = 0;
  for (guint i = 0; i < pieces->len; i++)
    {
      TmapRect piece = g_array_index (pieces, TmapRect, i);
      guint n_near = 0;
      for (guint j = 0; j < pieces->len; j++)
        n_near += fits (tmap_rect_union (piece, g_array_index (pieces, TmapRect, j)),
                        (TmapSize){ size.width / 2 + 1, size.height / 2 + 1 });
      if (n_near > most || i == 0)
        best = piece;
      most = MAX (most, n_near);
    }
  return best;
}

static TmapRect
find_revealed (const TmapOverlay *overlay)
{
  TmapRect revealed = { 0 };
  for (int y = 0; overlay->covered != NULL && y < overlay->size.height; y++)
    for (int x = 0; x < overlay->size.width; x++)
      if (!tmap_overlay_is_covered (overlay, (TmapCell){ x, y }))
        revealed = tmap_rect_union (revealed, (TmapRect){ x, y, 1, 1 });
  return revealed;
}

static TmapRect
find_focus (const TmapOverlay *overlay, TmapRect all, TmapSize size)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (TmapRect));
  TmapRect focus = { 0 }, moved = { 0 };
  for (guint i = 0; i < overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (overlay, i);
      TmapRect cells = tmap_rect_intersect (tmap_piece_get_cells (piece), all);
      if (!tmap_rect_is_empty (cells))
        g_array_append_val (pieces, cells);
      focus = piece->is_up ? cells : focus;
      moved = piece->has_trail ? cells : moved;
    }
  extend (&focus, moved, all, size);
  if (tmap_rect_is_empty (focus))
    focus = find_crowd (pieces, size);
  g_array_sort_with_data (pieces, compare_nearness, &focus);
  for (guint i = 0; i < pieces->len; i++)
    extend (&focus, g_array_index (pieces, TmapRect, i), all, size);
  extend (&focus, find_revealed (overlay), all, size);
  return tmap_rect_is_empty (focus) ? all : focus;
}

TmapRect
tmap_action_frame (const TmapOverlay *overlay, TmapRect all, TmapSize size)
{
  if (fits (all, size))
    return all;
  size = (TmapSize){ MIN (size.width, all.width), MIN (size.height, all.height) };
  TmapRect focus = find_focus (overlay, all, size);
  return (TmapRect){ CLAMP (focus.x - (size.width - focus.width) / 2, all.x, all.x + all.width - size.width),
                     CLAMP (focus.y - (size.height - focus.height) / 2, all.y, all.y + all.height - size.height),
                     size.width, size.height };
}
