#include "viewer/window/editor/gesture.h"

#include "map/edit/arrange.h"

/* A tile with a clear background stands above the ground, on a layer that is added if need be. Tile 0 is the ground's
 * alone, since it means an empty cell anywhere else. */
static TmapInk
take_ink (const TmapEditor *editor)
{
  const TmapTile *tile = tmap_map_find_tile (tmap_canvas_get_map (editor->canvas), editor->tile + 1u);
  gboolean is_clear = tile != NULL && (tile->is_object || tile->ground >= 0);
  TmapInk ink = { editor->tile == 0 ? 0 : MAX (editor->layer, is_clear), editor->tile };
  if (ink.layer == tmap_edit_get_tag (editor->edit)->n_layers)
    tmap_arrange_add_layer (editor->edit, ink.layer);
  return ink;
}

/* Shapes are drawn afresh at each step, so that their tiles join as they will when the button is let go. */
static TmapInk
start_afresh (const TmapEditor *editor)
{
  tmap_edit_revert (editor->edit);
  return take_ink (editor);
}

void
tmap_gesture_brush (const TmapGesture *gesture, TmapCell cell)
{
  tmap_paint_line (gesture->editor->edit, take_ink (gesture->editor), gesture->last, cell);
}

void
tmap_gesture_line (const TmapGesture *gesture, TmapCell cell)
{
  tmap_paint_line (gesture->editor->edit, start_afresh (gesture->editor), gesture->start, cell);
}

void
tmap_gesture_rectangle (const TmapGesture *gesture, TmapCell cell)
{
  tmap_paint_rectangle (gesture->editor->edit, start_afresh (gesture->editor), tmap_paint_span (gesture->start, cell));
}

void
tmap_gesture_frame (const TmapGesture *gesture, TmapCell cell)
{
  tmap_paint_frame (gesture->editor->edit, start_afresh (gesture->editor), tmap_paint_span (gesture->start, cell));
}

void
tmap_gesture_fill (const TmapGesture *gesture, G_GNUC_UNUSED TmapCell cell)
{
  tmap_paint_fill (gesture->editor->edit, take_ink (gesture->editor), gesture->editor->layer, gesture->start);
}

/* The highest layer that has a tile in @cell, leaving the open stroke aside; -1 outside the map. */
static int
find_top_layer (const TmapEditor *editor, TmapCell cell)
{
  const TmapTag *tag = tmap_editor_get_tag (editor);
  if (!tmap_rect_contains (tmap_tag_get_bounds (tag), cell))
    return -1;
  int layer = tag->n_layers - 1;
  while (layer > 0 && tmap_tag_get_layer (tag, layer)[cell.y * tag->size.width + cell.x] == 0)
    layer--;
  return layer;
}

/* From the ground, a stroke that starts on something standing takes only such things; any other takes everything. */
void
tmap_gesture_erase (const TmapGesture *gesture, TmapCell cell)
{
  const TmapEditor *editor = gesture->editor;
  int only = editor->layer > 0 ? editor->layer : find_top_layer (editor, gesture->start);
  for (int layer = 0; layer < tmap_editor_get_tag (editor)->n_layers; layer++)
    if (only <= 0 || layer == only)
      tmap_paint_line (editor->edit, (TmapInk){ layer, 0 }, gesture->last, cell);
}

void
tmap_gesture_pick (const TmapGesture *gesture, TmapCell cell)
{
  TmapEditor *editor = gesture->editor;
  int layer = find_top_layer (editor, cell);
  if (layer >= 0)
    tmap_editor_choose (editor, editor->layer, tmap_edit_get (editor->edit, layer, cell));
}

void
tmap_gesture_select (const TmapGesture *gesture, TmapCell cell)
{
  TmapEditor *editor = gesture->editor;
  TmapRect cells = tmap_paint_span (gesture->start, cell);
  if (tmap_rect_contains (gesture->selection, gesture->start))
    {
      cells = gesture->selection;
      cells.x += cell.x - gesture->start.x;
      cells.y += cell.y - gesture->start.y;
      tmap_edit_revert (editor->edit);
      tmap_arrange_move (editor->edit, gesture->selection, (TmapCell){ cells.x, cells.y });
    }
  tmap_editor_select (editor, tmap_rect_intersect (cells, tmap_tag_get_bounds (tmap_editor_get_tag (editor))));
}

void
tmap_gesture_stamp (const TmapGesture *gesture, TmapCell cell)
{
  TmapEditor *editor = gesture->editor;
  TmapSize size = gesture->clip->size;
  TmapRect cells = { cell.x - size.width / 2, cell.y - size.height / 2, size.width, size.height };
  tmap_edit_revert (editor->edit);
  tmap_arrange_paste (editor->edit, gesture->clip, (TmapCell){ cells.x, cells.y });
  tmap_editor_select (editor, tmap_rect_intersect (cells, tmap_tag_get_bounds (tmap_editor_get_tag (editor))));
}
