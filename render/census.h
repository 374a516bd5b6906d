/* Sums up each layer once, so that drawing need not look at cells that it does not show. */
#pragma once

#include "render/stage.h"

/* Makes @stage's censuses if it has none. Everything below needs them. */
void tmap_census_take (TmapStage *stage);

/* Adds what @cells of layer @index hold now. */
void tmap_census_update (TmapStage *stage, guint index, TmapRect cells);

/* Whether @layer puts anything in the picture. */
gboolean tmap_layer_is_shown (const TmapLayer *layer);

/* The cells of @layer whose tiles may touch @box of the picture, and the reverse. */
TmapRect tmap_census_find_cells (const TmapStage *stage, guint layer, TmapBox box);
TmapBox tmap_census_get_box (const TmapStage *stage, guint layer, TmapRect cells);

/* Calls @visit for each stretch of a row that is stored within @cells of @layer, until it returns FALSE. It costs what
 * the layer holds there, however large @cells is. */
typedef gboolean (*TmapRunFunc) (TmapCell first, const guint32 *values, int n_cells, gpointer data);
void tmap_census_foreach_run (const TmapStage *stage, guint layer, TmapRect cells, TmapRunFunc visit, gpointer data);
