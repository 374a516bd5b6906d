#include "table/project.h"

#include "map/cell-name.h"
#include "map/fixtures.h"

void
tmap_table_swing_doors (const TmapTable *table, TmapTag *tag)
{
  g_autoptr (GPtrArray) doors = tmap_details_list (table->details, TMAP_DETAIL_DOOR);
  for (guint i = 0; tag->src == NULL && i < doors->len; i++)
    {
      const TmapDetail *door = doors->pdata[i];
      TmapCell cell;
      if (tmap_cell_parse (door->subject, &cell))
        tmap_fixtures_swing_door (tag, cell, g_str_equal (door->value, TMAP_DOOR_OPEN), NULL, NULL);
    }
}

/* A secret that the players have on their map is no longer one. They may have it as the door that it has become. */
static void
disguise_secrets (const TmapTable *table, TmapTag *tag)
{
  g_autofree guint8 *shown = g_malloc0 ((gsize) tag->size.width * tag->size.height);
  g_autoptr (GArray) secrets = tmap_table_list_secrets (NULL, tag);
  for (guint i = 0; i < secrets->len; i++)
    {
      TmapCell cell = g_array_index (secrets, TmapCell, i);
      shown[cell.y * tag->size.width + cell.x] = tmap_table_shows_secret (table, tag, cell);
    }
  tmap_fixtures_disguise (tag, shown);
}

gboolean
tmap_table_shows_secret (const TmapTable *table, const TmapTag *map, TmapCell cell)
{
  TmapTileRole role = tmap_fixtures_get_role (table->tag, cell);
  return table->tag->src == NULL && table->tag->size.width == map->size.width
         && table->tag->size.height == map->size.height && tmap_table_is_used (table)
         && !tmap_table_is_covered (table, cell)
         && (tmap_fixtures_is_secret (table->tag, cell) || role == TMAP_TILE_OPEN_DOOR || role == TMAP_TILE_DOOR);
}

GArray *
tmap_table_list_secrets (const TmapTable *table, const TmapTag *map)
{
  GArray *cells = g_array_new (FALSE, TRUE, sizeof (TmapCell));
  const TmapDataSet *set = map->src == NULL ? tmap_role_find_set (map->tiles) : NULL;
  gboolean is_secret[G_MAXUINT8 + 1];
  for (guint number = 0; number <= G_MAXUINT8; number++)
    is_secret[number] = tmap_role_of_builtin (set, number) == TMAP_TILE_SECRET_DOOR
                        || tmap_role_of_builtin (set, number) == TMAP_TILE_TRAP;
  int n_cells = map->size.width * map->size.height;
  for (int i = 0; set != NULL && i < n_cells; i++)
    {
      TmapCell cell = { i % map->size.width, i / map->size.width };
      gboolean has_one = FALSE;
      for (int layer = 0; layer < map->n_layers; layer++)
        has_one |= is_secret[MIN (tmap_tag_get_layer (map, layer)[i], G_MAXUINT8)];
      if (has_one && (table == NULL || !tmap_table_shows_secret (table, map, cell)))
        g_array_append_val (cells, cell);
    }
  return cells;
}

TmapTable *
tmap_table_project (const TmapTable *table, const TmapTag *map, const guint8 *covered)
{
  TmapTable *seen = tmap_table_new (map);
  tmap_tag_set_extra (seen->tag, TMAP_TAG_PREPARED, NULL);
  if (covered != NULL)
    {
      /* Nobody here knows what an unknown attribute tells. */
      g_clear_pointer (&seen->tag->extra, g_hash_table_unref);
      if (map->src == NULL)
        disguise_secrets (table, seen->tag);
    }
  tmap_table_swing_doors (table, seen->tag);
  seen->covered = g_memdup2 (covered, tmap_table_count_cells (seen));
  tmap_table_erase_covered (seen);

  for (guint i = 0; i < table->tokens->len; i++)
    {
      TmapToken token = *tmap_table_get_token (table, i);
      token.move = 0;
      token.by_owner = FALSE;
      if (tmap_table_shows (seen, &token))
        g_array_append_val (seen->tokens, token);
    }
  for (guint i = 0; i < table->details->len; i++)
    {
      TmapDetail detail = *tmap_details_get (table->details, i);
      detail.change = 0;
      detail.by_owner = FALSE;
      if (*detail.value != '\0'
          && (!tmap_detail_is_of_token (&detail) || tmap_table_find_subject (seen, &detail) != NULL))
        g_array_append_val (seen->details, detail);
    }
  return seen;
}
