#include "table/repost/refit.h"

#include "table/repost/likeness.h"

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
  tmap_tag_free (table->tag);
  table->tag = tmap_tag_new_like (map, map->size, 1);
  for (guint i = 0; i < table->tokens->len; i++)
    {
      TmapCell *cell = &tmap_table_get_token (table, i)->cell;
      *cell = (TmapCell){ cell->x + shift.x, cell->y + shift.y };
    }
  return shift;
}
