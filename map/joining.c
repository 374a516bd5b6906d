#include "map/joining.h"

#include "map/autotile.h"
#include "map/directions.h"
#include "map/text-tree.h"

/* Cells are worked out a block at a time, from a window on each layer that is a cell wider all round. */
#define BLOCK_SIDE TMAP_CHUNK_SIDE
#define WINDOW_SIDE (BLOCK_SIDE + 2)
#define NO_WORD 0

/* A tile as its neighbours see it, with a number in place of each word. */
typedef struct
{
  guint name, class, edge;
  gboolean looks_round;
} Kind;

/* For one word, the neighbours of the cell at hand that have it. */
typedef struct
{
  guint8 as_name, as_class, as_edge;
} Sightings;

typedef struct
{
  guint layer;
  const Kind *kinds[WINDOW_SIDE][WINDOW_SIDE];
} Window;

struct TmapJoining
{
  const TmapMap *map;
  Kind *kinds; /* by id; the first joins nothing */
  guint n_kinds;
  GPtrArray *masks;     /* a TmapCells for each tile layer, NULL for the others */
  GArray *objects;      /* the indexes of the layers whose tiles are objects */
  Sightings *sightings; /* scratch, by word */
  Window *windows;      /* scratch, enough for .objects and at least one */
};

/* Layers whose tiles join one another: one of turf, or all those of objects. */
typedef struct
{
  const guint *layers;
  guint n_layers;
  gboolean is_turf;
} Group;

gboolean
tmap_tile_looks_round (const TmapTile *tile)
{
  return tmap_autotile_joins (tile->autotile_layout) || (tile->rules != NULL && tile->rules->len > 0);
}

static guint
number_word (GTree *words, const char *word)
{
  if (word == NULL || *word == '\0')
    return NO_WORD;
  guint number = GPOINTER_TO_UINT (g_tree_lookup (words, word));
  if (number == NO_WORD)
    {
      number = g_tree_nnodes (words) + 1;
      g_tree_insert (words, g_strdup (word), GUINT_TO_POINTER (number));
    }
  return number;
}

static void
learn_kinds (TmapJoining *joining, const GPtrArray *tiles)
{
  g_autoptr (GTree) words = tmap_text_tree_new (NULL);
  joining->n_kinds = MAX (tiles->len, 1);
  joining->kinds = g_new0 (Kind, joining->n_kinds);
  for (guint id = 1; id < tiles->len; id++)
    {
      const TmapTile *tile = g_ptr_array_index (tiles, id);
      if (tile == NULL)
        continue;
      Kind *kind = &joining->kinds[id];
      kind->name = number_word (words, tile->name);
      kind->class = number_word (words, tile->autotile_class);
      kind->edge = number_word (words, tile->autotile_class_edge);
      kind->looks_round = tmap_tile_looks_round (tile);
    }
  joining->sightings = g_new0 (Sightings, g_tree_nnodes (words) + 1);
}

static TmapRect
grow (TmapRect cells)
{
  return (TmapRect){ cells.x - 1, cells.y - 1, cells.width + 2, cells.height + 2 };
}

/* Whether @cells may have memory in @area. That is no larger than a window, so nine probes meet each of its chunks. */
static gboolean
is_stored_in (const TmapCells *cells, TmapRect area)
{
  if (tmap_cells_get_array (cells) != NULL)
    return TRUE;
  for (int j = 0; j < 3; j++)
    for (int i = 0; i < 3; i++)
      {
        int n_cells = 1;
        if (tmap_cells_get_run (cells, area.x + i * (area.width - 1) / 2, area.y + j * (area.height - 1) / 2, &n_cells))
          return TRUE;
      }
  return FALSE;
}

static void
fill_window (const TmapJoining *joining, const TmapCells *cells, TmapRect area, Window *window)
{
  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width;)
      {
        int n_cells = area.width - x;
        const guint32 *values = tmap_cells_get_run (cells, area.x + x, area.y + y, &n_cells);
        for (int i = 0; i < n_cells; i++, x++)
          {
            guint32 id = values != NULL ? values[i] & TMAP_ID_MASK : 0;
            window->kinds[y][x] = &joining->kinds[id < joining->n_kinds ? id : 0];
          }
      }
}

static guint8
read_mask (const Sightings *sightings, const Kind *kind, gboolean is_turf)
{
  const Sightings *class = &sightings[kind->class], *name = &sightings[kind->name];
  guint8 mask = 0;
  if (kind->class != NO_WORD)
    mask |= class->as_class | (is_turf ? class->as_edge : 0);
  if (kind->name != NO_WORD)
    mask |= (kind->class == NO_WORD ? name->as_name : 0) | (is_turf ? name->as_edge : 0);
  return mask;
}

/* Noting each neighbour under its words, rather than comparing every pair of tiles, keeps tall stacks of objects
 * linear. Only the words that will be read need clearing. */
static void
join_cell (TmapJoining *joining, guint n_windows, gboolean is_turf, TmapCell at, TmapCell cell)
{
  const Window *first = joining->windows, *end = first + n_windows;
  Sightings *sightings = joining->sightings;
  gboolean is_wanted = FALSE;
  for (const Window *window = first; window < end; window++)
    {
      const Kind *kind = window->kinds[at.y][at.x];
      sightings[kind->name] = sightings[kind->class] = (Sightings){ 0 };
      is_wanted |= kind->looks_round;
    }
  if (!is_wanted)
    return;

  for (const Window *window = first; window < end; window++)
#pragma GCC unroll 8
    for (int direction = 0; direction < TMAP_N_DIRECTIONS; direction++)
      {
        TmapCell step = tmap_direction_get_step (direction);
        const Kind *other = window->kinds[at.y + step.y][at.x + step.x];
        sightings[other->name].as_name |= 1 << direction;
        sightings[other->class].as_class |= 1 << direction;
        sightings[other->edge].as_edge |= 1 << direction;
      }
  for (const Window *window = first; window < end; window++)
    if (window->kinds[at.y][at.x]->looks_round)
      tmap_cells_set (g_ptr_array_index (joining->masks, window->layer), cell.x, cell.y,
                      read_mask (sightings, window->kinds[at.y][at.x], is_turf));
}

static void
join_block (TmapJoining *joining, Group group, TmapRect block)
{
  guint n_windows = 0;
  for (guint i = 0; i < group.n_layers; i++)
    {
      const TmapCells *cells = tmap_map_get_layer (joining->map, group.layers[i])->cells;
      if (!is_stored_in (cells, grow (block)))
        continue;
      Window *window = &joining->windows[n_windows++];
      window->layer = group.layers[i];
      fill_window (joining, cells, grow (block), window);
    }
  for (int y = 0; y < block.height; y++)
    for (int x = 0; x < block.width; x++)
      join_cell (joining, n_windows, group.is_turf, (TmapCell){ x + 1, y + 1 }, (TmapCell){ block.x + x, block.y + y });
}

static void
join_area (TmapJoining *joining, Group group, TmapRect area)
{
  for (int y = 0; y < area.height; y += BLOCK_SIDE)
    for (int x = 0; x < area.width; x += BLOCK_SIDE)
      join_block (joining, group,
                  tmap_rect_intersect (area, (TmapRect){ area.x + x, area.y + y, BLOCK_SIDE, BLOCK_SIDE }));
}

/* Works out each stored block of the group's layers, once however many of them have it. */
static void
join_group (TmapJoining *joining, Group group)
{
  g_autoptr (GHashTable) done =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  for (guint i = 0; i < group.n_layers; i++)
    {
      g_autoptr (GArray) blocks = tmap_cells_list_blocks (tmap_map_get_layer (joining->map, group.layers[i])->cells);
      for (guint k = 0; k < blocks->len; k++)
        {
          const TmapRect *block = &g_array_index (blocks, TmapRect, k);
          if (g_hash_table_add (done, g_bytes_new (block, sizeof *block)))
            join_area (joining, group, *block);
        }
    }
}

static Group
get_object_group (const TmapJoining *joining)
{
  return (Group){ (const guint *) joining->objects->data, joining->objects->len, FALSE };
}

static TmapCells *
make_masks (const TmapLayer *layer)
{
  if (layer->kind != TMAP_LAYER_TILES)
    return NULL;
  if (tmap_cells_get_array (layer->cells) == NULL)
    return tmap_cells_new_sparse ();
  g_autoptr (GArray) blocks = tmap_cells_list_blocks (layer->cells);
  TmapRect whole = g_array_index (blocks, TmapRect, 0);
  return tmap_cells_new ((TmapSize){ whole.width, whole.height });
}

static void
free_masks (gpointer masks)
{
  tmap_cells_free (masks);
}

TmapJoining *
tmap_joining_new (const TmapMap *map, const GPtrArray *tiles)
{
  TmapJoining *joining = g_new0 (TmapJoining, 1);
  joining->map = map;
  joining->masks = g_ptr_array_new_with_free_func (free_masks);
  joining->objects = g_array_new (FALSE, FALSE, sizeof (guint));
  learn_kinds (joining, tiles);
  for (guint i = 0; i < map->layers->len; i++)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      g_ptr_array_add (joining->masks, make_masks (layer));
      if (layer->kind == TMAP_LAYER_TILES && layer->role != TMAP_ROLE_TURF)
        g_array_append_val (joining->objects, i);
    }
  joining->windows = g_new (Window, MAX (joining->objects->len, 1));

  for (guint i = 0; i < map->layers->len; i++)
    if (tmap_map_get_layer (map, i)->kind == TMAP_LAYER_TILES && tmap_map_get_layer (map, i)->role == TMAP_ROLE_TURF)
      join_group (joining, (Group){ &i, 1, TRUE });
  join_group (joining, get_object_group (joining));
  return joining;
}

void
tmap_joining_free (TmapJoining *joining)
{
  if (joining == NULL)
    return;
  g_free (joining->kinds);
  g_ptr_array_unref (joining->masks);
  g_array_unref (joining->objects);
  g_free (joining->sightings);
  g_free (joining->windows);
  g_free (joining);
}

void
tmap_joining_update (TmapJoining *joining, guint layer, TmapRect cells)
{
  g_return_if_fail (layer < joining->masks->len && g_ptr_array_index (joining->masks, layer) != NULL);
  gboolean is_turf = tmap_map_get_layer (joining->map, layer)->role == TMAP_ROLE_TURF;
  join_area (joining, is_turf ? (Group){ &layer, 1, TRUE } : get_object_group (joining), cells);
}

guint8
tmap_joining_get_mask (const TmapJoining *joining, guint layer, TmapCell cell)
{
  const TmapCells *masks = layer < joining->masks->len ? g_ptr_array_index (joining->masks, layer) : NULL;
  return masks != NULL ? tmap_cells_get (masks, cell.x, cell.y) : 0;
}

guint8
tmap_joining_get_outside (const TmapJoining *joining, TmapCell cell)
{
  const guint8 east = 1 << TMAP_NORTH_EAST | 1 << TMAP_EAST | 1 << TMAP_SOUTH_EAST;
  const guint8 south = 1 << TMAP_SOUTH_EAST | 1 << TMAP_SOUTH | 1 << TMAP_SOUTH_WEST;
  const guint8 west = 1 << TMAP_SOUTH_WEST | 1 << TMAP_WEST | 1 << TMAP_NORTH_WEST;
  const guint8 north = 1 << TMAP_NORTH_WEST | 1 << TMAP_NORTH | 1 << TMAP_NORTH_EAST;
  TmapRect range = joining->map->grid.cells;
  return (cell.x == range.x ? west : 0) | (cell.x == range.x + range.width - 1 ? east : 0)
         | (cell.y == range.y ? north : 0) | (cell.y == range.y + range.height - 1 ? south : 0);
}
