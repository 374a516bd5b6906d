/* The grid that is laid over a picture: how people give it, and where its cells then lie. */
#pragma once

#include "map/grid.h"

/* With neither .cell_px nor .cells there is no grid. */
typedef struct
{
  double cell_px;      /* the side of a cell, or 0 */
  TmapSize cells;      /* across and down, or 0,0 */
  TmapPoint offset_px; /* of the first cell's corner */
} TmapPictureGrid;

static inline gboolean
tmap_picture_grid_is_given (const TmapPictureGrid *given)
{
  return given->cell_px > 0 || given->cells.width > 0;
}

/* These read "70" or "20x14", and "10,5", into their part of @given. The error says only what was expected. */
gboolean tmap_picture_grid_parse (const char *text, TmapPictureGrid *given, GError **error);
gboolean tmap_picture_grid_parse_offset (const char *text, TmapPictureGrid *given, GError **error);

/* Takes the grid from a file's @name, such as "Crypt [20x14].jpg" or "crypt-70ppi.png", if it has one that suits a
 * picture of @picture_px. Where that size is unknown (0,0), any that might will do. */
gboolean tmap_picture_grid_find_in_name (const char *name, TmapSize picture_px, TmapPictureGrid *given);

/* Makes @grid's picture exactly @picture_px. A cell at the far edges counts if half of it is there. With no grid, the
 * picture is one cell. */
gboolean tmap_picture_grid_lay (const TmapPictureGrid *given, TmapSize picture_px, TmapGrid *grid, GError **error);

/* The grid that has a corner at @corner, from a drag across @n_cells cells of @cell_px whose ends may each be wrong by
 * @slack_px. Within that slack, one that fills the picture exactly is preferred, and then one of whole pixels. */
TmapPictureGrid tmap_picture_grid_fit (TmapPoint corner, double cell_px, int n_cells, double slack_px,
                                       TmapSize picture_px);

/* @given, which has a .cell_px, as a list of options as in map/options.h; and the same as it is typed. */
GStrv tmap_picture_grid_dup_options (const TmapPictureGrid *given);
char *tmap_picture_grid_dup_words (const TmapPictureGrid *given);
