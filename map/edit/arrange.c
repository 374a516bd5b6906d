#include "map/edit/arrange.h"

#include "map/edit/paint.h"

#include <string.h>

#define NEW_LAYER (-1)

TmapTag *
tmap_arrange_copy (const TmapTag *tag, TmapRect cells)
{
  TmapTag *clip = tmap_tag_new_like (tag, (TmapSize){ cells.width, cells.height }, tag->n_layers);
  TmapRect both = tmap_rect_intersect (cells, tmap_tag_get_bounds (tag));
  for (int layer = 0; layer < tag->n_layers; layer++)
    for (gsize y = both.y; y < (gsize) both.y + both.height; y++)
      memcpy (tmap_tag_get_layer (clip, layer) + (y - cells.y) * cells.width + (both.x - cells.x),
              tmap_tag_get_layer (tag, layer) + y * tag->size.width + both.x, both.width * sizeof (guint16));
  return clip;
}

/* A tag of the layers of @tag that @order names. */
static TmapTag *
pick_layers (const TmapTag *tag, const int *order, int n_layers)
{
  TmapTag *picked = tmap_tag_new_like (tag, tag->size, n_layers);
  for (int i = 0; i < n_layers; i++)
    if (order[i] != NEW_LAYER)
      memcpy (tmap_tag_get_layer (picked, i), tmap_tag_get_layer (tag, order[i]),
              sizeof (guint16) * tag->size.width * tag->size.height);
  return picked;
}

static gboolean
is_empty_layer (const TmapTag *tag, int layer)
{
  for (const guint16 *value = tmap_tag_get_layer (tag, layer); value < tmap_tag_get_layer (tag, layer + 1); value++)
    if (*value != 0)
      return FALSE;
  return TRUE;
}

TmapTag *
tmap_arrange_trim (const TmapTag *tag)
{
  int order[TMAP_MAX_TAG_LAYERS] = { 0 }, n_layers = 1;
  for (int i = 1; i < tag->n_layers; i++)
    if (!is_empty_layer (tag, i))
      order[n_layers++] = i;
  return pick_layers (tag, order, n_layers);
}

void
tmap_arrange_clear (TmapEdit *edit, TmapRect cells)
{
  for (int layer = 0; layer < tmap_edit_get_tag (edit)->n_layers; layer++)
    tmap_paint_rectangle (edit, (TmapInk){ layer, 0 }, cells);
}

void
tmap_arrange_paste (TmapEdit *edit, const TmapTag *clip, TmapCell corner)
{
  while (tmap_edit_get_tag (edit)->n_layers < clip->n_layers)
    tmap_arrange_add_layer (edit, tmap_edit_get_tag (edit)->n_layers);
  for (int layer = 0; layer < tmap_edit_get_tag (edit)->n_layers; layer++)
    for (int y = 0, i = 0; y < clip->size.height; y++)
      for (int x = 0; x < clip->size.width; x++, i++)
        tmap_edit_put (edit, layer, (TmapCell){ corner.x + x, corner.y + y },
                       layer < clip->n_layers ? tmap_tag_get_layer (clip, layer)[i] : 0);
}

void
tmap_arrange_move (TmapEdit *edit, TmapRect cells, TmapCell corner)
{
  g_autoptr (TmapTag) clip = tmap_arrange_copy (tmap_edit_get_tag (edit), cells);
  tmap_arrange_clear (edit, cells);
  tmap_arrange_paste (edit, clip, corner);
}

void
tmap_arrange_resize (TmapEdit *edit, TmapRect cells)
{
  g_return_if_fail (!tmap_rect_is_empty (cells) && MAX (cells.width, cells.height) <= TMAP_MAX_TAG_SIDE_CELLS);
  g_autoptr (TmapTag) resized = tmap_arrange_copy (tmap_edit_get_tag (edit), cells);
  tmap_edit_replace (edit, resized);
}

static void
reorder (TmapEdit *edit, const int *order, int n_layers)
{
  g_autoptr (TmapTag) tag = pick_layers (tmap_edit_get_tag (edit), order, n_layers);
  tmap_edit_replace (edit, tag);
}

void
tmap_arrange_add_layer (TmapEdit *edit, int index)
{
  int order[TMAP_MAX_TAG_LAYERS] = { 0 }, n_layers = tmap_edit_get_tag (edit)->n_layers + 1;
  if (n_layers > TMAP_MAX_TAG_LAYERS || index < 0 || index >= n_layers)
    return;
  for (int i = 0; i < n_layers; i++)
    order[i] = i == index ? NEW_LAYER : i - (i > index);
  reorder (edit, order, n_layers);
}

void
tmap_arrange_remove_layer (TmapEdit *edit, int index)
{
  int order[TMAP_MAX_TAG_LAYERS] = { 0 }, n_layers = tmap_edit_get_tag (edit)->n_layers - 1;
  if (n_layers == 0 || index < 0 || index > n_layers)
    return;
  for (int i = 0; i < n_layers; i++)
    order[i] = i + (i >= index);
  reorder (edit, order, n_layers);
}

void
tmap_arrange_swap_layers (TmapEdit *edit, int a, int b)
{
  int order[TMAP_MAX_TAG_LAYERS] = { 0 }, n_layers = tmap_edit_get_tag (edit)->n_layers;
  if (MIN (a, b) < 0 || MAX (a, b) >= n_layers)
    return;
  for (int i = 0; i < n_layers; i++)
    order[i] = i == a ? b : i == b ? a : i;
  reorder (edit, order, n_layers);
}
