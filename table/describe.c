#include "table/describe.h"

#include "map/cell-name.h"
#include "map/geometry.h"

char *
tmap_distance_describe (int n_cells)
{
  return g_strdup_printf ("%d %s (%d ft)", n_cells, n_cells == 1 ? "cell" : "cells", n_cells * TMAP_FEET_A_CELL);
}

/* Whether someone else has a token of the same name in the place of @token, as happens while it is handed over. */
static gboolean
has_twin (const TmapTable *table, const TmapToken *token)
{
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *other = tmap_table_get_token (table, i);
      if (!other->is_off && other->cell.x == token->cell.x && other->cell.y == token->cell.y
          && tmap_token_compare_names (other->name, token->name) == 0 && tmap_token_compare (other, token) != 0)
        return TRUE;
    }
  return FALSE;
}

static char *
describe_token (const TmapUpdate *update, const TmapTable *table, const TmapGrid *grid)
{
  const TmapToken *token = &update->token, *known = tmap_table_find_token (table, token);
  if (token->is_off)
    return g_strdup_printf (known != NULL && has_twin (table, known) ? "%s has changed hands" : "%s is off the table",
                            token->name);
  g_autofree char *cell = tmap_cell_dup_name (token->cell);
  gboolean is_next = update->round == table->round && token->move == (known != NULL ? known->move : 0) + 1;
  if (is_next && (known == NULL || known->is_off))
    return g_strdup_printf ("%s is at %s%s", token->name, cell, has_twin (table, token) ? "" : " (a new token)");
  int n_cells = !is_next ? 0
                         : tmap_geometry_measure (grid != NULL ? grid : &(TmapGrid){ 0 },
                                                  (TmapRect){ known->cell.x, known->cell.y, 1, 1 },
                                                  (TmapRect){ token->cell.x, token->cell.y, 1, 1 });
  if (n_cells == 0)
    return g_strdup_printf ("%s is at %s", token->name, cell);
  g_autofree char *from = tmap_cell_dup_name (known->cell), *distance = tmap_distance_describe (n_cells);
  return g_strdup_printf ("%s is at %s, %s from %s", token->name, cell, distance, from);
}

char *
tmap_update_describe (const TmapUpdate *update, const TmapTable *table, const TmapGrid *grid)
{
  static const char *const verbs[TMAP_UPDATE_UNKNOWN + 1] = {
    [TMAP_UPDATE_PING] = "pings", [TMAP_UPDATE_REVEAL] = "reveals", [TMAP_UPDATE_HIDE] = "hides"
  };
  if (update->kind == TMAP_UPDATE_TOKEN)
    return describe_token (update, table, grid);
  if (update->kind == TMAP_UPDATE_DETAIL)
    return tmap_detail_describe (&update->detail);
  if (verbs[update->kind] == NULL)
    return g_strdup (update->data);
  g_autofree char *area = tmap_area_dup_name (update->area);
  return g_strconcat (verbs[update->kind], " ", area, NULL);
}
