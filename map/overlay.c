#include "map/overlay.h"

#include <string.h>

static void
free_layer (gpointer layer)
{
  tmap_layer_free (layer);
}

TmapOverlay *
tmap_overlay_new (void)
{
  TmapOverlay *overlay = g_atomic_rc_box_new0 (TmapOverlay);
  overlay->ground = g_ptr_array_new_with_free_func (free_layer);
  overlay->pieces = g_array_new (FALSE, TRUE, sizeof (TmapPiece));
  overlay->shapes = g_array_new (FALSE, TRUE, sizeof (TmapShape));
  overlay->labels = g_array_new (FALSE, TRUE, sizeof (TmapLabel));
  overlay->secrets = g_array_new (FALSE, TRUE, sizeof (TmapCell));
  overlay->open_doors = g_array_new (FALSE, TRUE, sizeof (TmapCell));
  overlay->turns = g_array_new (FALSE, TRUE, sizeof (TmapTurn));
  return overlay;
}

TmapOverlay *
tmap_overlay_ref (TmapOverlay *overlay)
{
  return g_atomic_rc_box_acquire (overlay);
}

static void
clear_overlay (gpointer data)
{
  TmapOverlay *overlay = data;
  g_ptr_array_unref (overlay->ground);
  g_free (overlay->covered);
  g_array_unref (overlay->pieces);
  g_array_unref (overlay->shapes);
  g_array_unref (overlay->labels);
  g_array_unref (overlay->secrets);
  g_array_unref (overlay->open_doors);
  g_array_unref (overlay->turns);
  g_clear_pointer (&overlay->players, tmap_overlay_unref);
}

void
tmap_overlay_unref (TmapOverlay *overlay)
{
  g_atomic_rc_box_release_full (overlay, clear_overlay);
}

gboolean
tmap_overlay_is_open (const TmapOverlay *overlay, const TmapGrid *grid, const TmapWall *door)
{
  TmapCell own = tmap_wall_get_cell (door, (TmapSize){ grid->cells.width, grid->cells.height });
  for (guint i = 0; door->kind == TMAP_WALL_DOOR && i < overlay->open_doors->len; i++)
    if (memcmp (&g_array_index (overlay->open_doors, TmapCell, i), &own, sizeof own) == 0)
      return TRUE;
  return FALSE;
}

TmapRect
tmap_overlay_find_crop (const TmapOverlay *overlay)
{
  TmapRect crop = { 0 };
  int width = overlay->size.width, n_cells = width * overlay->size.height, n_revealed = 0;
  for (int i = 0; overlay->covered != NULL && i < n_cells; i++)
    if (!overlay->covered[i] && ++n_revealed)
      crop = tmap_rect_union (crop, (TmapRect){ i % width, i / width, 1, 1 });
  return 2 * n_revealed < n_cells ? crop : (TmapRect){ 0 };
}

/* The fog's fringe reaches into the cells beside it. */
static TmapRect
find_mask_change (const TmapOverlay *before, const TmapOverlay *after)
{
  TmapRect changed = { 0 };
  TmapSize size = after->covered != NULL ? after->size : before->size;
  gboolean is_redimmed = before->shows_covered != after->shows_covered;
  gboolean is_alike = !is_redimmed && before->covered != NULL && after->covered != NULL
                      && memcmp (&before->size, &size, sizeof size) == 0;
  for (int y = 0; y < size.height; y++)
    {
      gsize row = (gsize) y * size.width;
      if (is_alike && memcmp (before->covered + row, after->covered + row, size.width) == 0)
        continue;
      for (TmapCell cell = { 0, y }; cell.x < size.width; cell.x++)
        if (tmap_overlay_is_covered (after, cell) != (tmap_overlay_is_covered (before, cell) && !is_redimmed)
            || (is_redimmed && tmap_overlay_is_covered (before, cell)))
          changed = tmap_rect_union (changed, (TmapRect){ cell.x - 1, y - 1, 3, 3 });
    }
  return changed;
}

/* Adds the pieces of @overlay that @other lacks. Most are at the same index in both. */
static void
add_lone_pieces (const TmapOverlay *overlay, const TmapOverlay *other, GArray *changes)
{
  for (guint i = 0, n = other->pieces->len; i < overlay->pieces->len; i++)
    {
      const TmapPiece *piece = tmap_overlay_get_piece (overlay, i);
      guint n_tried = 0;
      while (n_tried < n && memcmp (piece, tmap_overlay_get_piece (other, (i + n_tried) % n), sizeof *piece) != 0)
        n_tried++;
      TmapRect trail = { piece->from.x, piece->from.y, piece->has_trail ? piece->side : 0, piece->side };
      TmapRect cells = tmap_rect_union (tmap_piece_get_cells (piece), trail);
      /* The turn's ring and the icons of conditions reach over the edge. */
      if (piece->is_up || piece->n_conditions > 0)
        cells = (TmapRect){ cells.x - 1, cells.y - 1, cells.width + 2, cells.height + 2 };
      if (n_tried == n)
        g_array_append_val (changes, cells);
    }
}

static gboolean
is_same (GArray *a, GArray *b)
{
  return a->len == b->len && (a->len == 0 || memcmp (a->data, b->data, a->len * g_array_get_element_size (a)) == 0);
}

GArray *
tmap_overlay_list_changes (const TmapOverlay *before, const TmapOverlay *after, TmapRect all)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (TmapRect));
  if (before == NULL || !is_same (before->shapes, after->shapes) || !is_same (before->labels, after->labels)
      || !is_same (before->secrets, after->secrets) || !is_same (before->open_doors, after->open_doors))
    return g_array_append_val (changes, all);
  TmapRect mask = find_mask_change (before, after);
  if (!tmap_rect_is_empty (mask))
    g_array_append_val (changes, mask);
  add_lone_pieces (before, after, changes);
  add_lone_pieces (after, before, changes);
  return changes;
}

TmapBox
tmap_overlay_get_box (const TmapGrid *grid, TmapRect cells)
{
  return tmap_grid_get_box (grid,
                            (TmapRect){ grid->cells.x + cells.x, grid->cells.y + cells.y, cells.width, cells.height });
}

TmapBox
tmap_overlay_get_disc (const TmapGrid *grid, TmapRect cells)
{
  TmapBox box = tmap_overlay_get_box (grid, cells);
  double side = MIN (box.width, box.height);
  return (TmapBox){ box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side, side };
}

gboolean
tmap_piece_has_condition (const TmapPiece *piece, const char *condition)
{
  for (int i = 0; i < piece->n_conditions; i++)
    if (g_str_equal (piece->conditions[i], condition))
      return TRUE;
  return FALSE;
}

TmapPlacing
tmap_overlay_place_piece (const TmapOverlay *overlay, const TmapGrid *grid, guint index)
{
  static const TmapPoint corners[] = { { 0, 0 }, { 1, 1 }, { 1, 0 }, { 0, 1 } };
  const TmapPiece *piece = tmap_overlay_get_piece (overlay, index);
  TmapPlacing placing = { .box = tmap_overlay_get_disc (grid, tmap_piece_get_cells (piece)) };
  gboolean is_dead = tmap_piece_has_condition (piece, TMAP_CONDITION_DEAD);
  for (guint i = 0; i < overlay->pieces->len; i++)
    {
      const TmapPiece *other = tmap_overlay_get_piece (overlay, i);
      if (other->cell.x != piece->cell.x || other->cell.y != piece->cell.y || other->side != piece->side
          || tmap_piece_has_condition (other, TMAP_CONDITION_DEAD) != is_dead)
        continue;
      placing.n_sharing++;
      placing.rank += i < index;
    }
  if (placing.n_sharing == 1)
    return placing;
  TmapPoint corner = corners[placing.rank % G_N_ELEMENTS (corners)];
  double side = placing.box.width * (placing.n_sharing == 2 ? 0.75 : 0.5625), spare = placing.box.width - side;
  placing.box = (TmapBox){ placing.box.x + corner.x * spare, placing.box.y + corner.y * spare, side, side };
  return placing;
}
