#include "map/edit/edit.h"

#include "map/formats/tag-map.h"

#include <string.h>

typedef struct
{
  guint32 index; /* into the tag's cells */
  guint16 value;
} Swap;

/* A step holds the side of its stroke that the document does not have, so undo and redo are the same exchange. */
typedef struct
{
  guint state;
  GArray *swaps; /* of Swap; or NULL, and then */
  TmapTag *tag;  /* is the whole other document */
  gboolean renames;
} Step;

struct TmapEdit
{
  TmapTag *tag, *finished;
  TmapChange stroke; /* where the two may differ */
  TmapChange unseen;
  GArray *steps;
  guint n_done, last_state;
};

static void
clear_step (gpointer data)
{
  Step *step = data;
  g_clear_pointer (&step->swaps, g_array_unref);
  tmap_tag_free (step->tag);
}

TmapEdit *
tmap_edit_new (const TmapTag *tag)
{
  g_return_val_if_fail (tag->cells != NULL, NULL);
  TmapEdit *edit = g_new0 (TmapEdit, 1);
  edit->tag = tmap_tag_copy (tag);
  edit->finished = tmap_tag_copy (tag);
  edit->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (edit->steps, clear_step);
  return edit;
}

void
tmap_edit_free (TmapEdit *edit)
{
  if (edit == NULL)
    return;
  tmap_tag_free (edit->tag);
  tmap_tag_free (edit->finished);
  g_array_unref (edit->steps);
  g_free (edit);
}

const TmapTag *
tmap_edit_get_tag (const TmapEdit *edit)
{
  return edit->tag;
}

const TmapTag *
tmap_edit_get_finished (const TmapEdit *edit)
{
  return edit->finished;
}

void
tmap_edit_set_name (TmapEdit *edit, const char *name)
{
  tmap_tag_set_name (edit->tag, name);
  tmap_tag_set_name (edit->finished, edit->tag->name);
}

static guint16 *
find_cell (const TmapTag *tag, int layer, TmapCell cell)
{
  if (layer < 0 || layer >= tag->n_layers || !tmap_rect_contains (tmap_tag_get_bounds (tag), cell))
    return NULL;
  return tmap_tag_get_layer (tag, layer) + (gsize) cell.y * tag->size.width + cell.x;
}

static void
mark_cells (TmapChange *change, int layer, TmapRect cells)
{
  change->cells[layer] = tmap_rect_union (change->cells[layer], cells);
}

guint16
tmap_edit_get (const TmapEdit *edit, int layer, TmapCell cell)
{
  const guint16 *place = find_cell (edit->tag, layer, cell);
  return place != NULL ? *place : 0;
}

void
tmap_edit_put (TmapEdit *edit, int layer, TmapCell cell, guint16 value)
{
  guint16 *place = find_cell (edit->tag, layer, cell);
  if (place == NULL || *place == value)
    return;
  *place = value;
  mark_cells (&edit->stroke, layer, (TmapRect){ cell.x, cell.y, 1, 1 });
  mark_cells (&edit->unseen, layer, (TmapRect){ cell.x, cell.y, 1, 1 });
}

void
tmap_edit_replace (TmapEdit *edit, const TmapTag *tag)
{
  g_return_if_fail (tag->cells != NULL);
  g_autoptr (TmapTag) old = edit->tag;
  edit->tag = tmap_tag_copy (tag);
  edit->stroke.whole = edit->unseen.whole = TRUE;
}

/* Brings the finished cells up to date, and lists their old values. */
static GArray *
collect_swaps (TmapEdit *edit)
{
  GArray *swaps = g_array_new (FALSE, FALSE, sizeof (Swap));
  for (int layer = 0; layer < edit->tag->n_layers; layer++)
    {
      TmapRect cells = edit->stroke.cells[layer];
      for (int y = cells.y; y < cells.y + cells.height; y++)
        {
          guint32 start = (guint32) (find_cell (edit->tag, layer, (TmapCell){ cells.x, y }) - edit->tag->cells);
          for (guint32 i = start; i < start + cells.width; i++)
            if (edit->tag->cells[i] != edit->finished->cells[i])
              {
                g_array_append_vals (swaps, &(Swap){ i, edit->finished->cells[i] }, 1);
                edit->finished->cells[i] = edit->tag->cells[i];
              }
        }
    }
  return swaps;
}

gboolean
tmap_edit_finish (TmapEdit *edit)
{
  Step step = { .state = edit->last_state + 1 };
  if (!edit->stroke.whole)
    step.swaps = collect_swaps (edit);
  else if (!tmap_tag_equal (edit->tag, edit->finished))
    {
      step.tag = edit->finished;
      step.renames = !g_str_equal (edit->tag->name, edit->finished->name);
      edit->finished = tmap_tag_copy (edit->tag);
    }
  edit->stroke = (TmapChange){ 0 };
  if (step.tag == NULL && (step.swaps == NULL || step.swaps->len == 0))
    {
      clear_step (&step);
      return FALSE;
    }
  edit->last_state++;
  g_array_set_size (edit->steps, edit->n_done++);
  g_array_append_val (edit->steps, step);
  return TRUE;
}

void
tmap_edit_revert (TmapEdit *edit)
{
  if (edit->stroke.whole)
    tmap_edit_replace (edit, edit->finished);
  for (int layer = 0; !edit->stroke.whole && layer < edit->tag->n_layers; layer++)
    {
      TmapRect cells = edit->stroke.cells[layer];
      for (TmapCell row = { cells.x, cells.y }; row.y < cells.y + cells.height; row.y++)
        memcpy (find_cell (edit->tag, layer, row), find_cell (edit->finished, layer, row),
                cells.width * sizeof (guint16));
      mark_cells (&edit->unseen, layer, cells);
    }
  edit->stroke = (TmapChange){ 0 };
}

static void
exchange (TmapEdit *edit, Step *step)
{
  if (step->tag != NULL)
    {
      if (!step->renames)
        tmap_tag_set_name (step->tag, edit->tag->name);
      tmap_tag_free (edit->tag);
      edit->tag = step->tag;
      step->tag = edit->finished;
      edit->finished = tmap_tag_copy (edit->tag);
      edit->unseen.whole = TRUE;
      return;
    }
  TmapSize size = edit->tag->size;
  for (guint i = 0; i < step->swaps->len; i++)
    {
      Swap *swap = &g_array_index (step->swaps, Swap, i);
      guint16 other = edit->tag->cells[swap->index];
      edit->tag->cells[swap->index] = edit->finished->cells[swap->index] = swap->value;
      swap->value = other;
      int row = (int) swap->index / size.width;
      mark_cells (&edit->unseen, row / size.height,
                  (TmapRect){ (int) swap->index % size.width, row % size.height, 1, 1 });
    }
}

gboolean
tmap_edit_can_undo (const TmapEdit *edit)
{
  return edit->n_done > 0;
}

gboolean
tmap_edit_can_redo (const TmapEdit *edit)
{
  return edit->n_done < edit->steps->len;
}

void
tmap_edit_undo (TmapEdit *edit)
{
  tmap_edit_revert (edit);
  if (tmap_edit_can_undo (edit))
    exchange (edit, &g_array_index (edit->steps, Step, --edit->n_done));
}

void
tmap_edit_redo (TmapEdit *edit)
{
  tmap_edit_revert (edit);
  if (tmap_edit_can_redo (edit))
    exchange (edit, &g_array_index (edit->steps, Step, edit->n_done++));
}

guint
tmap_edit_get_state (const TmapEdit *edit)
{
  return edit->n_done > 0 ? g_array_index (edit->steps, Step, edit->n_done - 1).state : 0;
}

TmapChange
tmap_edit_take_change (TmapEdit *edit)
{
  TmapChange change = edit->unseen;
  edit->unseen = (TmapChange){ 0 };
  return change.whole ? (TmapChange){ .whole = TRUE } : change;
}

static void
replace_layers (const TmapTag *tag, TmapMap *map)
{
  gboolean keeps_layers = (int) map->layers->len == tag->n_layers;
  for (int i = 0; i < tag->n_layers; i++)
    {
      TmapLayer *layer = tmap_tag_make_layer (tag, i);
      layer->visible = !keeps_layers || tmap_map_get_layer (map, i)->visible;
      g_ptr_array_add (map->layers, layer);
    }
  g_ptr_array_remove_range (map->layers, 0, map->layers->len - tag->n_layers);
  map->grid.cells = tmap_tag_get_bounds (tag);
}

void
tmap_edit_apply (const TmapEdit *edit, const TmapChange *change, TmapMap *map)
{
  /* The map may have come from a table's tag, whose fog would not follow the edits. */
  g_clear_pointer (&map->overlay, tmap_overlay_unref);
  if (change->whole)
    replace_layers (edit->tag, map);
  for (int layer = 0; !change->whole && layer < edit->tag->n_layers; layer++)
    {
      TmapRect cells = change->cells[layer];
      const guint16 *values = tmap_tag_get_layer (edit->tag, layer);
      guint32 *ids = tmap_cells_get_array (tmap_map_get_layer (map, layer)->cells);
      for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int i = y * edit->tag->size.width + cells.x, end = i + cells.width; i < end; i++)
          ids[i] = tmap_tag_value_to_id (values[i], layer);
    }
}
