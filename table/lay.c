#include "table/lay.h"

#include "map/formats/tag-map.h"
#include "table/token.h"

#include <string.h>

void
tmap_laid_clear (TmapLaid *laid)
{
  g_clear_pointer (&laid->looks, g_array_unref);
}

gboolean
tmap_table_fits (const TmapTable *table, const TmapMap *map)
{
  if (table->tag->src != NULL)
    return TRUE;
  gboolean fits = (map->table == NULL || map->table->tag->src == NULL)
                  && table->tag->size.width == map->grid.cells.width
                  && table->tag->size.height == map->grid.cells.height;
  for (guint i = 0; i < map->layers->len; i++)
    fits = fits && tmap_map_get_layer (map, i)->kind == TMAP_LAYER_TILES
           && tmap_cells_get_array (tmap_map_get_layer (map, i)->cells) != NULL;
  return fits && map->layers->len <= TMAP_MAX_TAG_LAYERS;
}

static TmapRect
lay_layer (const TmapTable *table, const TmapTag *secret, int index, guint32 *ids)
{
  TmapRect changed = { 0 };
  TmapSize size = table->tag->size;
  for (int y = 0, i = 0; y < size.height; y++)
    for (int x = 0; x < size.width; x++, i++)
      {
        const TmapTag *from = table->covered != NULL && table->covered[i] ? secret : table->tag;
        guint32 id = 0;
        if (from != NULL && index < from->n_layers)
          id = tmap_tag_value_to_id (tmap_tag_get_layer (from, index)[i], index);
        if (id != ids[i])
          changed = tmap_rect_union (changed, (TmapRect){ x, y, 1, 1 });
        ids[i] = id;
      }
  return changed;
}

static void
lay_cells (const TmapTable *table, const TmapTag *secret, TmapMap *map, TmapLaid *laid)
{
  const TmapTag *tallest = secret != NULL && secret->n_layers > table->tag->n_layers ? secret : table->tag;
  laid->has_new_layers = (int) map->layers->len < tallest->n_layers;
  while ((int) map->layers->len < tallest->n_layers)
    g_ptr_array_add (map->layers, tmap_tag_make_layer (tallest, (int) map->layers->len));
  for (guint i = 0; i < map->layers->len; i++)
    laid->cells[i] = lay_layer (table, secret, (int) i, tmap_cells_get_array (tmap_map_get_layer (map, i)->cells));
}

static const guint8 *
get_fog_row (const TmapTable *table, int y)
{
  static const guint8 clear[TMAP_MAX_TAG_SIDE_CELLS];
  return table != NULL && table->covered != NULL ? table->covered + (gsize) y * table->tag->size.width : clear;
}

static void
add_fog_looks (const TmapTable *before, const TmapTable *after, gboolean is_redimmed, GArray *looks)
{
  TmapRect changed = { 0 };
  TmapSize size = after->tag->size;
  for (int y = 0; y < size.height; y++)
    {
      const guint8 *was = get_fog_row (before, y), *is = get_fog_row (after, y);
      if (!is_redimmed && memcmp (was, is, size.width) == 0)
        continue;
      for (int x = 0; x < size.width; x++)
        if (is[x] != was[x] || (is[x] && is_redimmed))
          changed = tmap_rect_union (changed, (TmapRect){ x - 1, y - 1, 3, 3 });
    }
  if (!tmap_rect_is_empty (changed))
    g_array_append_val (looks, changed);
}

/* Adds the tokens of @table that @other does not show in the same way. */
static void
add_token_looks (const TmapTable *table, const TmapTable *other, GArray *looks)
{
  for (guint i = 0; table != NULL && i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      const TmapToken *twin = other != NULL ? tmap_table_find_token (other, token) : NULL;
      TmapRect cells = tmap_token_get_cells (token);
      gboolean is_same = twin != NULL && !twin->is_off && twin->cell.x == cells.x && twin->cell.y == cells.y
                         && twin->side == token->side && g_str_equal (twin->color, token->color)
                         && g_str_equal (twin->name, token->name);
      if (!token->is_off && !is_same)
        g_array_append_val (looks, cells);
    }
}

TmapLaid
tmap_table_lay (TmapTable *table, const TmapTag *secret, TmapMap *map)
{
  TmapLaid laid = { .looks = g_array_new (FALSE, FALSE, sizeof (TmapRect)) };
  g_autoptr (TmapTable) before = map->table;
  if (table->tag->src == NULL)
    {
      lay_cells (table, secret, map, &laid);
      add_fog_looks (before, table, map->shows_covered != (secret != NULL), laid.looks);
    }
  add_token_looks (before, table, laid.looks);
  add_token_looks (table, before, laid.looks);
  map->table = tmap_table_ref (table);
  map->shows_covered = secret != NULL;
  return laid;
}

TmapBox
tmap_table_get_box (const TmapGrid *grid, TmapRect cells)
{
  return tmap_grid_get_box (grid,
                            (TmapRect){ grid->cells.x + cells.x, grid->cells.y + cells.y, cells.width, cells.height });
}

TmapBox
tmap_table_get_disc (const TmapGrid *grid, const TmapToken *token)
{
  TmapBox box = tmap_table_get_box (grid, tmap_token_get_cells (token));
  double side = MIN (box.width, box.height);
  return (TmapBox){ box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side, side };
}
