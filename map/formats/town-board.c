#include "map/formats/town-board.h"

#include "base/error.h"
#include "base/limits.h"

#include <string.h>

struct TmapTownBoard
{
  TmapSize size;
  TmapCells *turf;
  GArray *lists;   /* of guint32: each list of objects is its length and then its ids. The first list is empty */
  guint32 *starts; /* for each cell, where its list starts; NULL until there is an object */
};

/* The layers of one role. Most cells have no object, so they are sparse. */
typedef struct
{
  TmapLayerRole role;
  const char *name;
  GPtrArray *layers;
} Stack;

TmapTownBoard *
tmap_town_board_new (TmapSize size)
{
  TmapTownBoard *board = g_new (TmapTownBoard, 1);
  *board = (TmapTownBoard){ size, tmap_cells_new (size), g_array_new (FALSE, TRUE, sizeof (guint32)), NULL };
  g_array_set_size (board->lists, 1);
  return board;
}

void
tmap_town_board_free (TmapTownBoard *board)
{
  tmap_cells_free (board->turf);
  g_array_unref (board->lists);
  g_free (board->starts);
  g_free (board);
}

static gsize
get_index (const TmapTownBoard *board, int x, int y)
{
  return (gsize) y * board->size.width + x;
}

static gsize
get_area (const TmapTownBoard *board)
{
  return get_index (board, 0, board->size.height);
}

void
tmap_town_board_fill (TmapTownBoard *board, TmapRect cells, guint32 turf)
{
  for (int y = cells.y; y < cells.y + cells.height; y++)
    {
      guint32 *row = tmap_cells_get_array (board->turf) + get_index (board, cells.x, y);
      for (int x = 0; x < cells.width; x++)
        row[x] = turf;
      if (board->starts != NULL)
        memset (board->starts + get_index (board, cells.x, y), 0, cells.width * sizeof (guint32));
    }
}

void
tmap_town_board_set_turf (TmapTownBoard *board, TmapCell cell, guint32 turf)
{
  tmap_cells_set (board->turf, cell.x, cell.y, turf);
}

void
tmap_town_board_set_objects (TmapTownBoard *board, TmapCell cell, const guint32 *ids, guint32 n_ids)
{
  if (board->starts == NULL)
    board->starts = g_new0 (guint32, get_area (board));
  board->starts[get_index (board, cell.x, cell.y)] = board->lists->len;
  g_array_append_val (board->lists, n_ids);
  g_array_append_vals (board->lists, ids, n_ids);
}

static void
free_layer (gpointer layer)
{
  tmap_layer_free (layer);
}

/* Returns how many more cells have memory. */
static gsize
place_object (const Stack *stack, guint height, TmapCell cell, guint32 id)
{
  if (height == stack->layers->len)
    {
      g_autofree char *name = g_strdup_printf (height > 0 ? "%s %u" : "%s", stack->name, height + 1);
      TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, name);
      layer->cells = tmap_cells_new_sparse ();
      layer->role = stack->role;
      g_ptr_array_add (stack->layers, layer);
    }
  const TmapLayer *layer = g_ptr_array_index (stack->layers, height);
  gsize n_before = tmap_cells_count_stored (layer->cells);
  tmap_cells_set (layer->cells, cell.x, cell.y, id);
  return tmap_cells_count_stored (layer->cells) - n_before;
}

static gboolean
add_object_layers (const TmapTownBoard *board, TmapMap *map, TmapTownUseFunc use, gpointer data, GError **error)
{
  g_autoptr (GPtrArray) under = g_ptr_array_new_with_free_func (free_layer);
  g_autoptr (GPtrArray) over = g_ptr_array_new_with_free_func (free_layer);
  const Stack stacks[] = { { TMAP_ROLE_OBJECT, "Objects", under }, { TMAP_ROLE_OVER, "Over", over } };
  gsize n_stored = get_area (board);
  for (gsize i = 0; i < get_area (board); i++)
    {
      const guint32 *list = &g_array_index (board->lists, guint32, board->starts[i]);
      guint heights[G_N_ELEMENTS (stacks)] = { 0 };
      for (guint32 k = 1; k <= list[0]; k++)
        {
          int which = use (list[k], data) ? 1 : 0;
          TmapCell cell = { (int) (i % board->size.width), (int) (i / board->size.width) };
          n_stored += place_object (&stacks[which], heights[which]++, cell, list[k]);
        }
      if (n_stored > TMAP_MAX_MAP_CELLS)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "the turf and the objects take more cells than the limit of %d",
                          TMAP_MAX_MAP_CELLS);
    }
  g_ptr_array_extend_and_steal (map->layers, g_steal_pointer (&under));
  g_ptr_array_extend_and_steal (map->layers, g_steal_pointer (&over));
  return TRUE;
}

gboolean
tmap_town_board_make_layers (TmapTownBoard *board, TmapMap *map, TmapTownUseFunc use, gpointer data, GError **error)
{
  const guint32 *ids = tmap_cells_get_array (board->turf);
  for (gsize i = 0; i < get_area (board); i++)
    if (ids[i] != 0 && (i == 0 || ids[i] != ids[i - 1]))
      use (ids[i], data);
  TmapLayer *turf = tmap_layer_new (TMAP_LAYER_TILES, "Turf");
  turf->cells = g_steal_pointer (&board->turf);
  g_ptr_array_add (map->layers, turf);
  return board->starts == NULL || add_object_layers (board, map, use, data, error);
}
