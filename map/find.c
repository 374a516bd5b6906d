#include "map/find.h"

#include "base/limits.h"
#include "base/text.h"
#include "map/cell-name.h"

#include <string.h>

typedef struct
{
  const TmapMap *map;
  const char *query; /* folded */
  gboolean is_number;
  guint64 number;
  GHashTable *verdicts; /* tile id to whether it matches */
  GArray *matches;
} Search;

/* Matching what is shown, rather than what is stored, also makes any bytes safe to fold. */
static char *
fold (const char *text)
{
  g_autofree char *clean = tmap_text_clean (text, 0);
  g_autofree char *composed = g_utf8_normalize (clean, -1, G_NORMALIZE_DEFAULT_COMPOSE);
  return g_utf8_casefold (composed, -1);
}

static gboolean
text_matches (const Search *search, const char *text)
{
  g_autofree char *folded = text != NULL ? fold (text) : NULL;
  return folded != NULL && strstr (folded, search->query) != NULL;
}

static gboolean
properties_match (const Search *search, const GPtrArray *properties)
{
  for (guint i = 0; properties != NULL && i < properties->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (properties, i);
      if (text_matches (search, fact->name) || text_matches (search, fact->value))
        return TRUE;
    }
  return FALSE;
}

static gboolean
judge_tile (const Search *search, guint32 id)
{
  guint32 number;
  const TmapTileset *tileset = tmap_map_find_tileset (search->map, id, &number);
  if (tileset == NULL)
    return FALSE;
  if (search->is_number && search->number == number)
    return TRUE;
  const TmapTile *tile = tmap_tileset_get_tile (tileset, number);
  if (tile == NULL)
    return FALSE;

  gpointer verdict;
  if (!g_hash_table_lookup_extended (search->verdicts, GUINT_TO_POINTER (id), NULL, &verdict))
    {
      verdict = GINT_TO_POINTER (text_matches (search, tile->name) || text_matches (search, tile->sign)
                                 || properties_match (search, tile->properties));
      g_hash_table_insert (search->verdicts, GUINT_TO_POINTER (id), verdict);
    }
  return GPOINTER_TO_INT (verdict);
}

static gboolean
is_full (const Search *search)
{
  return search->matches->len >= TMAP_MAX_MATCHES;
}

static void
add_match (Search *search, TmapMatch match)
{
  if (!is_full (search))
    g_array_append_val (search->matches, match);
}

static void
search_block (Search *search, const TmapLayer *layer, TmapRect block)
{
  guint32 last_id = 0;
  gboolean last_matches = FALSE;
  for (int y = block.y; y < block.y + block.height && !is_full (search); y++)
    for (int x = block.x; x < block.x + block.width; x++)
      {
        guint32 id = tmap_cells_get (layer->cells, x, y) & TMAP_ID_MASK;
        if (id != last_id)
          last_matches = judge_tile (search, id);
        last_id = id;
        if (last_matches)
          add_match (search, (TmapMatch){ .cell = { x, y }, .offset_px = layer->offset_px });
      }
}

static void
search_tiles (Search *search, const TmapLayer *layer)
{
  g_autoptr (GArray) blocks = tmap_cells_list_blocks (layer->cells);
  for (guint i = 0; i < blocks->len; i++)
    search_block (search, layer, g_array_index (blocks, TmapRect, i));
}

static gboolean
object_matches (const Search *search, const TmapObject *object)
{
  return text_matches (search, object->name) || text_matches (search, object->type)
         || (object->text != NULL && text_matches (search, object->text->text))
         || properties_match (search, object->properties)
         || (object->kind == TMAP_OBJECT_TILE && judge_tile (search, object->tile & TMAP_ID_MASK));
}

static void
search_objects (Search *search, guint index)
{
  const TmapGrid *grid = &search->map->grid;
  const TmapLayer *layer = tmap_map_get_layer (search->map, index);
  for (guint i = 0; i < layer->objects->len && !is_full (search); i++)
    {
      const TmapObject *object = g_ptr_array_index (layer->objects, i);
      if (object_matches (search, object))
        add_match (search, (TmapMatch){ .cell = tmap_grid_find_cell (grid, tmap_grid_project (grid, object->position)),
                                        .offset_px = layer->offset_px,
                                        .object = object,
                                        .layer = index });
    }
}

static void
search_notes (Search *search)
{
  const TmapMap *map = search->map;
  TmapRect range = map->grid.cells;
  for (int y = range.y; y < range.y + range.height && !is_full (search); y++)
    for (int x = range.x; x < range.x + range.width; x++)
      if (map->notes_class->matches (map->notes, (TmapCell){ x, y }, search->query))
        add_match (search, (TmapMatch){ .cell = { x, y } });
}

static int
compare_matches (gconstpointer first, gconstpointer second)
{
  const TmapMatch *a = first, *b = second;
  if (a->cell.y != b->cell.y)
    return a->cell.y < b->cell.y ? -1 : 1;
  if (a->cell.x != b->cell.x)
    return a->cell.x < b->cell.x ? -1 : 1;
  return (a->object != NULL) - (b->object != NULL);
}

/* Copies the sorted @matches to @unique, without a cell's repeats or the cell that @unique starts with. */
static void
append_unique (GArray *unique, const GArray *matches)
{
  gboolean has_named = unique->len > 0;
  for (guint i = 0; i < matches->len && unique->len < TMAP_MAX_MATCHES; i++)
    {
      const TmapMatch *match = &g_array_index (matches, TmapMatch, i);
      gboolean is_repeat = (i > 0 && compare_matches (match, match - 1) == 0)
                           || (has_named && compare_matches (match, unique->data) == 0);
      if (match->object != NULL || !is_repeat)
        g_array_append_vals (unique, match, 1);
    }
}

GArray *
tmap_find (const TmapMap *map, const char *query)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (TmapMatch));
  g_autofree char *folded = g_strstrip (fold (query));
  if (*folded == '\0')
    return found;
  TmapCell named;
  TmapRect range = map->grid.cells;
  if (tmap_cell_parse (folded, &named) && named.x < range.width && named.y < range.height)
    g_array_append_vals (found, &(TmapMatch){ .cell = { range.x + named.x, range.y + named.y } }, 1);

  g_autoptr (GHashTable) verdicts = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (TmapMatch));
  Search search = { .map = map, .query = folded, .verdicts = verdicts, .matches = matches };
  search.is_number = g_ascii_string_to_unsigned (folded, 10, 0, TMAP_ID_MASK, &search.number, NULL);
  /* Where there are notes, a number is one of the format's own ids, and only they know where it is. */
  gboolean has_notes = map->notes_class != NULL && map->notes_class->matches != NULL;
  if (has_notes)
    search_notes (&search);
  for (guint i = 0; i < map->layers->len && !(has_notes && search.is_number); i++)
    {
      const TmapLayer *layer = tmap_map_get_layer (map, i);
      if (layer->kind == TMAP_LAYER_TILES)
        search_tiles (&search, layer);
      else if (layer->kind == TMAP_LAYER_OBJECTS)
        search_objects (&search, i);
    }
  g_array_sort (matches, compare_matches);
  append_unique (found, matches);
  return found;
}
