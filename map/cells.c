#include "map/cells.h"

#define CHUNK_CELLS (TMAP_CHUNK_SIDE * TMAP_CHUNK_SIDE)
#define WITHIN_CHUNK(coordinate) ((coordinate) & (TMAP_CHUNK_SIDE - 1))

typedef struct
{
  TmapCell corner;
  guint32 values[CHUNK_CELLS];
} Chunk;

struct TmapCells
{
  TmapSize size;
  guint32 *array;
  GHashTable *chunks; /* a set of Chunk, found by corner */
};

static guint
hash_corner (gconstpointer key)
{
  const TmapCell *corner = key;
  guint64 both = (guint64) (guint32) corner->x << 32 | (guint32) corner->y;
  both = (both ^ both >> 31) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return (guint) (both >> 32);
}

static gboolean
equal_corners (gconstpointer a, gconstpointer b)
{
  const TmapCell *first = a, *second = b;
  return first->x == second->x && first->y == second->y;
}

static TmapCell
chunk_corner (int x, int y)
{
  return (TmapCell){ x - WITHIN_CHUNK (x), y - WITHIN_CHUNK (y) };
}

static guint32 *
find_value (const TmapCells *cells, int x, int y)
{
  if (cells->chunks == NULL)
    {
      gboolean inside = x >= 0 && y >= 0 && x < cells->size.width && y < cells->size.height;
      return inside ? cells->array + (gsize) y * cells->size.width + x : NULL;
    }
  TmapCell corner = chunk_corner (x, y);
  Chunk *chunk = g_hash_table_lookup (cells->chunks, &corner);
  return chunk != NULL ? chunk->values + WITHIN_CHUNK (y) * TMAP_CHUNK_SIDE + WITHIN_CHUNK (x) : NULL;
}

TmapCells *
tmap_cells_new (TmapSize size)
{
  TmapCells *cells = g_new0 (TmapCells, 1);
  cells->size = size;
  cells->array = g_new0 (guint32, (gsize) size.width * size.height);
  return cells;
}

TmapCells *
tmap_cells_new_sparse (void)
{
  TmapCells *cells = g_new0 (TmapCells, 1);
  cells->chunks = g_hash_table_new_full (hash_corner, equal_corners, g_free, NULL);
  return cells;
}

TmapCells *
tmap_cells_copy (const TmapCells *cells)
{
  if (cells->chunks == NULL)
    {
      TmapCells *copy = g_memdup2 (cells, sizeof *cells);
      copy->array = g_memdup2 (cells->array, tmap_cells_count_stored (cells) * sizeof (guint32));
      return copy;
    }
  TmapCells *copy = tmap_cells_new_sparse ();
  GHashTableIter iter;
  gpointer chunk;
  g_hash_table_iter_init (&iter, cells->chunks);
  while (g_hash_table_iter_next (&iter, &chunk, NULL))
    g_hash_table_add (copy->chunks, g_memdup2 (chunk, sizeof (Chunk)));
  return copy;
}

void
tmap_cells_free (TmapCells *cells)
{
  if (cells == NULL)
    return;
  g_clear_pointer (&cells->chunks, g_hash_table_unref);
  g_free (cells->array);
  g_free (cells);
}

guint32
tmap_cells_get (const TmapCells *cells, int x, int y)
{
  const guint32 *value = find_value (cells, x, y);
  return value != NULL ? *value : 0;
}

void
tmap_cells_set (TmapCells *cells, int x, int y, guint32 value)
{
  guint32 *place = find_value (cells, x, y);
  if (place == NULL && cells->chunks != NULL && value != 0)
    {
      Chunk *chunk = g_new0 (Chunk, 1);
      chunk->corner = chunk_corner (x, y);
      g_hash_table_add (cells->chunks, chunk);
      place = find_value (cells, x, y);
    }
  if (place != NULL)
    *place = value;
}

guint32 *
tmap_cells_get_array (const TmapCells *cells)
{
  return cells->array;
}

const guint32 *
tmap_cells_get_run (const TmapCells *cells, int x, int y, int *n_cells)
{
  const guint32 *values = find_value (cells, x, y);
  if (cells->chunks != NULL)
    *n_cells = MIN (*n_cells, TMAP_CHUNK_SIDE - WITHIN_CHUNK (x));
  else if (values != NULL)
    *n_cells = MIN (*n_cells, cells->size.width - x);
  else if (x < 0)
    *n_cells = MIN (*n_cells, -x);
  return values;
}

gsize
tmap_cells_count_stored (const TmapCells *cells)
{
  if (cells->chunks != NULL)
    return (gsize) g_hash_table_size (cells->chunks) * CHUNK_CELLS;
  return (gsize) cells->size.width * cells->size.height;
}

static int
compare_blocks (gconstpointer a, gconstpointer b)
{
  const TmapRect *first = a, *second = b;
  if (first->y != second->y)
    return first->y < second->y ? -1 : 1;
  return (first->x > second->x) - (first->x < second->x);
}

GArray *
tmap_cells_list_blocks (const TmapCells *cells)
{
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (TmapRect));
  if (cells->chunks == NULL)
    return g_array_append_vals (blocks, &(TmapRect){ 0, 0, cells->size.width, cells->size.height }, 1);
  GHashTableIter iter;
  gpointer key;
  g_hash_table_iter_init (&iter, cells->chunks);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    {
      const Chunk *chunk = key;
      TmapRect block = { chunk->corner.x, chunk->corner.y, TMAP_CHUNK_SIDE, TMAP_CHUNK_SIDE };
      g_array_append_val (blocks, block);
    }
  g_array_sort (blocks, compare_blocks);
  return blocks;
}
