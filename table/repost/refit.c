#include "table/repost/refit.h"

#include "map/cell-name.h"
#include "table/repost/likeness.h"
#include "table/values.h"

#include <string.h>

static guint8 *
shift_fog (const TmapTable *table, TmapSize size, TmapCell shift)
{
  guint8 *covered = g_malloc ((gsize) size.width * size.height);
  for (int i = 0; i < size.width * size.height; i++)
    {
      TmapCell from = { i % size.width - shift.x, i / size.width - shift.y };
      covered[i] = !tmap_rect_contains (tmap_tag_get_bounds (table->tag), from) || tmap_table_is_covered (table, from);
    }
  return covered;
}

static TmapTag *
shift_cells (const TmapTag *tag, const TmapTag *map, TmapCell shift)
{
  TmapTag *shifted = tmap_tag_new_like (map, map->size, tag->n_layers);
  for (int i = 0; i < map->size.width * map->size.height; i++)
    {
      TmapCell from = { i % map->size.width - shift.x, i / map->size.width - shift.y };
      for (int layer = 0; tmap_rect_contains (tmap_tag_get_bounds (tag), from) && layer < tag->n_layers; layer++)
        tmap_tag_get_layer (shifted, layer)[i] = tmap_tag_get_layer (tag, layer)[from.y * tag->size.width + from.x];
    }
  return shifted;
}

/* FALSE if it leaves the map by the top or the left, where it has no name. */
static gboolean
shift_cell (TmapCell *cell, TmapCell shift)
{
  *cell = (TmapCell){ cell->x + shift.x, cell->y + shift.y };
  return cell->x >= 0 && cell->y >= 0;
}

static void
shift_tokens (GArray *tokens, TmapCell shift)
{
  for (guint i = tokens->len; i-- > 0;)
    if (!shift_cell (&g_array_index (tokens, TmapToken, i).cell, shift))
      g_array_remove_index (tokens, i);
}

static gboolean
shift_detail (TmapDetail *detail, TmapCell shift)
{
  TmapShape shape;
  TmapCell cell;
  if (g_str_equal (detail->verb, TMAP_DETAIL_AREA) && tmap_shape_parse (detail->value, &shape))
    {
      if (!shift_cell (&shape.from, shift) || !shift_cell (&shape.to, shift))
        return FALSE;
      g_autofree char *color = g_strdup_printf ("#%06x", shape.color & 0xffffff),
                      *value = tmap_shape_write (&shape, color);
      g_strlcpy (detail->value, value, sizeof detail->value);
    }
  else if (g_strv_contains ((const char *const[]){ TMAP_DETAIL_LABEL, TMAP_DETAIL_DOOR, TMAP_DETAIL_WAITING, NULL },
                            detail->verb)
           && tmap_cell_parse (detail->subject, &cell))
    {
      if (!shift_cell (&cell, shift))
        return FALSE;
      g_autofree char *name = tmap_cell_dup_name (cell);
      g_strlcpy (detail->subject, name, sizeof detail->subject);
    }
  return TRUE;
}

static void
shift_details (GArray *details, TmapCell shift)
{
  g_autoptr (GArray) before = g_array_copy (details);
  g_array_set_size (details, 0);
  for (guint i = 0; i < before->len; i++)
    if ((shift.x == 0 && shift.y == 0) || shift_detail (tmap_details_get (before, i), shift))
      tmap_details_put (details, tmap_details_get (before, i));
}

TmapCell
tmap_table_refit (TmapTable *table, const TmapTag *old, const TmapTag *map)
{
  TmapCell shift = { 0 };
  if (map->src != NULL || !tmap_likeness_find (old, map, &shift))
    return shift;
  if (tmap_table_count_covered (table) > 0)
    {
      guint8 *covered = shift_fog (table, map->size, shift);
      g_free (table->covered);
      table->covered = covered;
    }
  else
    g_clear_pointer (&table->covered, g_free);
  /* The players' cells tell which secrets they have been shown. */
  TmapTag *known = shift_cells (table->tag, map, shift);
  tmap_tag_free (table->tag);
  table->tag = known;
  shift_tokens (table->tokens, shift);
  shift_tokens (table->hidden_tokens, shift);
  shift_details (table->details, shift);
  shift_details (table->hidden_details, shift);
  if (shift.x != 0 || shift.y != 0)
    g_ptr_array_set_size (table->history, 0);
  return shift;
}
