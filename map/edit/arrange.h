/* Changes to whole areas and layers. Each adds to the open stroke. */
#pragma once

#include "map/edit/edit.h"

/* A tag of @cells of @tag, through all its layers. What lies outside @tag is 0. @cells fits a tag. */
TmapTag *tmap_arrange_copy (const TmapTag *tag, TmapRect cells);

/* A copy of @tag without the empty layers above the lowest, which would only make it longer. */
TmapTag *tmap_arrange_trim (const TmapTag *tag);

/* Sets @cells to 0 in every layer. */
void tmap_arrange_clear (TmapEdit *edit, TmapRect cells);

/* Replaces the cells that @clip covers when its top-left cell is at @corner, adding layers if it has more. */
void tmap_arrange_paste (TmapEdit *edit, const TmapTag *clip, TmapCell corner);

/* Moves @cells, which are within the map, so that their top-left cell is at @corner. */
void tmap_arrange_move (TmapEdit *edit, TmapRect cells, TmapCell corner);

/* Makes @cells, which may reach outside the map, the whole map. */
void tmap_arrange_resize (TmapEdit *edit, TmapRect cells);

/* Each does nothing where it would leave no layer or too many. Cells keep their values, so a 0 is the first tile in
 * whichever layer comes lowest, and empty in the others. */
void tmap_arrange_add_layer (TmapEdit *edit, int index);
void tmap_arrange_remove_layer (TmapEdit *edit, int index);
void tmap_arrange_swap_layers (TmapEdit *edit, int a, int b);
