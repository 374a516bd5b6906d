/* The cells of a Town map while its messages are applied: in each, one turf and a list of objects. */
#pragma once

#include "map/map.h"

typedef struct TmapTownBoard TmapTownBoard;

/* The caller has checked the area of @size against the limit. */
TmapTownBoard *tmap_town_board_new (TmapSize size);
void tmap_town_board_free (TmapTownBoard *board);

/* Each of these takes only cells that are on the board. Filling clears the objects too. */
void tmap_town_board_fill (TmapTownBoard *board, TmapRect cells, guint32 turf);
void tmap_town_board_set_turf (TmapTownBoard *board, TmapCell cell, guint32 turf);
void tmap_town_board_set_objects (TmapTownBoard *board, TmapCell cell, const guint32 *ids, guint32 n_ids);

/* Called for the ids that are left on the board, perhaps many times for each. Returns whether it is an `over` object.
 */
typedef gboolean (*TmapTownUseFunc) (guint32 id, gpointer data);

/* Moves the cells into layers of @map: the turf, then the first, second, ... object of each cell, then those that are
 * drawn over a figure. Fails past the limit on cells. */
gboolean tmap_town_board_make_layers (TmapTownBoard *board, TmapMap *map, TmapTownUseFunc use, gpointer data,
                                      GError **error);
