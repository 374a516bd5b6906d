/* The cells in a line that reveals or hides. */
#pragma once

#include "table/update.h"

/* Sets the .area and .data of @update, whose kind is set, to the @n_cells cells at @indexes of @map, which rise. What
 * it writes depends on no other cell. */
void tmap_fog_pack (TmapUpdate *update, const TmapTag *map, const guint32 *indexes, guint n_cells);

/* Reveals or hides the cells of @update, or fails and changes nothing. */
gboolean tmap_fog_apply (TmapTable *table, const TmapUpdate *update, GError **error);
