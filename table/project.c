#include "table/project.h"

TmapTable *
tmap_table_project (const TmapTable *table, const TmapTag *map, const guint8 *covered)
{
  TmapTable *seen = tmap_table_new (map);
  seen->covered = g_memdup2 (covered, tmap_table_count_cells (seen));
  tmap_table_erase_covered (seen);
  /* Nobody here knows what an unknown attribute tells. */
  if (covered != NULL)
    g_clear_pointer (&seen->tag->extra, g_hash_table_unref);
  for (guint i = 0; i < table->tokens->len; i++)
    {
      TmapToken token = *tmap_table_get_token (table, i);
      token.move = 0;
      token.by_owner = FALSE;
      if (tmap_table_shows (seen, &token))
        g_array_append_val (seen->tokens, token);
    }
  return seen;
}
