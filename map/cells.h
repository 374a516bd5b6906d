/* A grid of 32-bit cell values: a tile id with flips in its top bits. 0 is an empty cell. */
#pragma once

#include "base/shapes.h"

#define TMAP_FLIP_X 0x80000000u
#define TMAP_FLIP_Y 0x40000000u
#define TMAP_FLIP_DIAGONAL 0x20000000u /* applied first; on a hexagonal grid, a turn of 60 degrees instead */
#define TMAP_FLIP_HEX_120 0x10000000u
#define TMAP_FLIP_MASK 0xf0000000u
#define TMAP_ID_MASK 0x0fffffffu

#define TMAP_CHUNK_SIDE 16

typedef struct TmapCells TmapCells;

/* One array for all of @size, at 0,0. The caller has checked its area against the limit. */
TmapCells *tmap_cells_new (TmapSize size);

/* Unbounded, in chunks that are made when first written. Coordinates stay within TMAP_MAX_COORDINATE. */
TmapCells *tmap_cells_new_sparse (void);

TmapCells *tmap_cells_copy (const TmapCells *cells);
void tmap_cells_free (TmapCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapCells, tmap_cells_free)

/* Outside the grid, reading gives 0 and writing does nothing. */
guint32 tmap_cells_get (const TmapCells *cells, int x, int y);
void tmap_cells_set (TmapCells *cells, int x, int y, guint32 value);

/* The array of a grid made by tmap_cells_new(), row by row; NULL for a sparse one. */
guint32 *tmap_cells_get_array (const TmapCells *cells);

/* The values from x,y rightwards, or NULL where they are all empty. Either way *@n_cells, which comes in as the most
 * that is wanted, is lowered to the number that the answer covers (at least 1). */
const guint32 *tmap_cells_get_run (const TmapCells *cells, int x, int y, int *n_cells);

/* How many cells have memory, for checking TMAP_MAX_MAP_CELLS. */
gsize tmap_cells_count_stored (const TmapCells *cells);

/* The TmapRect of each stored block (the whole grid, or each chunk), by row and then by column. */
GArray *tmap_cells_list_blocks (const TmapCells *cells);
