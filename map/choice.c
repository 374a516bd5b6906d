#include "map/choice.h"

#include "base/limits.h"
#include "map/choice-table.h"
#include "map/joining.h"

/* Tiles are found by id in an array, for speed. No format that has joining gives a cell a higher id than this. */
#define MAX_JOINING_ID TMAP_MAX_DEFINITIONS

/* If no tile looks round, .joining is NULL and the arrays are empty. */
struct TmapChooser
{
  const TmapMap *map;
  TmapJoining *joining;
  GPtrArray *tiles;       /* by id: TmapTile, or NULL */
  GPtrArray *rule_tables; /* by id: TmapChoiceTable, or NULL */
  TmapChoiceTable *layout_tables[TMAP_N_LAYOUTS];
};

/* A tile and its tables. Any may be NULL. */
typedef struct
{
  const TmapTile *tile;
  const TmapChoiceTable *rules, *layout;
} Entry;

/* What a variant holds. For a tile that lists its frames, it is instead the number of the tile to show. */
typedef union
{
  guint64 packed;
  struct
  {
    guint frame : 31;
    guint by_rule : 1;
    guint choice : 8; /* in the tile's table of rules, or in its layout's */
    guint pic : 24;   /* in the rule's list, which a file of the largest size cannot make longer than this */
  };
} Variant;

G_STATIC_ASSERT (sizeof (Variant) == sizeof (guint64));

/* The neighbours that join, as rules and as layouts count them: they differ at the edge of the map. */
typedef struct
{
  guint8 for_rules, for_layout;
} Neighbours;

static gboolean
lists_frames (const TmapTile *tile)
{
  return tile->frames != NULL && tile->frames->len > 0;
}

static gboolean
any_tile_looks_round (const TmapMap *map)
{
  for (guint i = 0; i < map->tilesets->len; i++)
    {
      const TmapTileset *tileset = g_ptr_array_index (map->tilesets, i);
      GHashTableIter iter;
      gpointer tile;
      g_hash_table_iter_init (&iter, tileset->tiles);
      while (g_hash_table_iter_next (&iter, NULL, &tile))
        if (tmap_tile_looks_round (tile))
          return TRUE;
    }
  return FALSE;
}

static void
add_tile (TmapChooser *chooser, guint id, TmapTile *tile)
{
  if (id >= chooser->tiles->len)
    {
      g_ptr_array_set_size (chooser->tiles, (int) id + 1);
      g_ptr_array_set_size (chooser->rule_tables, (int) id + 1);
    }
  chooser->tiles->pdata[id] = tile;
  if (tile->rules != NULL && tile->rules->len > 0)
    chooser->rule_tables->pdata[id] = tmap_choice_table_new_for_rules (tile->rules);
  if (tmap_autotile_joins (tile->autotile_layout) && chooser->layout_tables[tile->autotile_layout] == NULL)
    chooser->layout_tables[tile->autotile_layout] = tmap_choice_table_new_for_layout (tile->autotile_layout);
}

static void
add_tileset (TmapChooser *chooser, const TmapTileset *tileset)
{
  GHashTableIter iter;
  gpointer number, tile;
  g_hash_table_iter_init (&iter, tileset->tiles);
  while (g_hash_table_iter_next (&iter, &number, &tile))
    {
      guint32 id = tileset->first_id + GPOINTER_TO_UINT (number);
      if (id <= MAX_JOINING_ID && tmap_map_find_tile (chooser->map, id) == tile)
        add_tile (chooser, id, tile);
    }
}

TmapChooser *
tmap_chooser_new (const TmapMap *map)
{
  TmapChooser *chooser = g_new0 (TmapChooser, 1);
  chooser->map = map;
  chooser->tiles = g_ptr_array_new ();
  chooser->rule_tables = g_ptr_array_new_with_free_func (g_free);
  if (!any_tile_looks_round (map))
    return chooser;
  for (guint i = 0; i < map->tilesets->len; i++)
    add_tileset (chooser, g_ptr_array_index (map->tilesets, i));
  chooser->joining = tmap_joining_new (map, chooser->tiles);
  return chooser;
}

void
tmap_chooser_free (TmapChooser *chooser)
{
  if (chooser == NULL)
    return;
  tmap_joining_free (chooser->joining);
  g_ptr_array_unref (chooser->tiles);
  g_ptr_array_unref (chooser->rule_tables);
  for (guint i = 0; i < TMAP_N_LAYOUTS; i++)
    g_free (chooser->layout_tables[i]);
  g_free (chooser);
}

TmapRect
tmap_chooser_update (TmapChooser *chooser, guint layer, TmapRect cells)
{
  TmapRect range = chooser->map->grid.cells;
  cells = tmap_rect_intersect (cells, range);
  if (chooser->joining == NULL || tmap_rect_is_empty (cells))
    return cells;
  cells = tmap_rect_intersect ((TmapRect){ cells.x - 1, cells.y - 1, cells.width + 2, cells.height + 2 }, range);
  tmap_joining_update (chooser->joining, layer, cells);
  return cells;
}

gboolean
tmap_tile_varies (const TmapTile *tile)
{
  return tile != NULL
         && (lists_frames (tile) || tmap_tile_looks_round (tile) || tmap_strip_moves (tmap_autotile_get_strip (tile)));
}

static inline Entry
get_entry (const TmapChooser *chooser, guint32 id)
{
  id &= TMAP_ID_MASK;
  if (id >= chooser->tiles->len)
    return (Entry){ tmap_map_find_tile (chooser->map, id), NULL, NULL };
  const TmapTile *tile = g_ptr_array_index (chooser->tiles, id);
  if (tile == NULL)
    return (Entry){ 0 };
  guint layout = (guint) tile->autotile_layout;
  return (Entry){ tile, g_ptr_array_index (chooser->rule_tables, id),
                  layout < TMAP_N_LAYOUTS ? chooser->layout_tables[layout] : NULL };
}

static inline Neighbours
get_neighbours (const TmapChooser *chooser, guint layer, TmapCell cell, Entry entry)
{
  if (entry.rules == NULL && entry.layout == NULL)
    return (Neighbours){ 0 };
  guint8 inside = tmap_joining_get_mask (chooser->joining, layer, cell);
  guint8 outside = tmap_joining_get_outside (chooser->joining, cell);
  gboolean joins_itself = entry.tile->name != NULL || entry.tile->autotile_class != NULL;
  return (Neighbours){ .for_rules = inside | (entry.tile->rules_outside_filled ? outside : 0),
                       .for_layout = inside | (joins_itself ? outside : 0) };
}

static inline Variant
choose (Entry entry, Neighbours neighbours, TmapCell cell, gint64 time_ms)
{
  Variant variant = { 0 };
  if (entry.tile == NULL)
    return variant;
  if (lists_frames (entry.tile))
    return (Variant){ .packed = tmap_frames_get_number (entry.tile->frames, time_ms) };
  const TmapRule *rule =
      entry.rules != NULL ? entry.rules->choices[entry.rules->index[neighbours.for_rules]].rule : NULL;
  if (rule != NULL)
    {
      variant.by_rule = TRUE;
      variant.choice = entry.rules->index[neighbours.for_rules];
      variant.pic = rule->pics->len > 1 ? tmap_mix (cell.x, cell.y, 0) % rule->pics->len : 0;
    }
  else if (entry.layout != NULL)
    variant.choice = entry.layout->index[neighbours.for_layout];
  if ((rule != NULL ? rule->strip.frames : entry.tile->strip.frames) > 1)
    variant.frame =
        tmap_strip_get_frame (rule != NULL ? rule->strip : tmap_autotile_get_strip (entry.tile), cell, time_ms);
  return variant;
}

guint64
tmap_chooser_get_variant (const TmapChooser *chooser, guint layer, TmapCell cell, guint32 id, gint64 time_ms)
{
  Entry entry = get_entry (chooser, id);
  return choose (entry, get_neighbours (chooser, layer, cell, entry), cell, time_ms).packed;
}

guint64
tmap_chooser_get_lone_variant (const TmapChooser *chooser, guint32 id)
{
  return choose (get_entry (chooser, id), (Neighbours){ 0 }, (TmapCell){ 0 }, 0).packed;
}

TmapLook
tmap_chooser_get_look (const TmapChooser *chooser, guint32 id, guint64 variant)
{
  TmapLook look = { .id = id & TMAP_ID_MASK };
  Entry entry = get_entry (chooser, id);
  if (entry.tile != NULL && lists_frames (entry.tile))
    {
      guint32 number = 0;
      look.id = (guint32) MIN (tmap_map_find_tileset (chooser->map, id, &number)->first_id + variant, TMAP_ID_MASK);
      return look;
    }

  Variant chosen = { .packed = variant };
  gint64 frame_dx = chosen.frame;
  if (entry.rules != NULL && chosen.by_rule)
    {
      const TmapChoice *choice = &entry.rules->choices[chosen.choice];
      look.pic = g_array_index (choice->rule->pics, TmapPic, chosen.pic);
      look.flips = choice->orientation->flips;
    }
  else if (entry.layout != NULL)
    {
      int layout = entry.tile->autotile_layout;
      look.quartered = tmap_autotile_get_parts (layout, entry.layout->choices[chosen.choice].mask, look.parts);
      frame_dx *= tmap_autotile_get_stride (layout);
    }
  for (int k = 0; k < 4; k++)
    look.parts[k].dx += (int) MIN (frame_dx, TMAP_MAX_COORDINATE);
  return look;
}

static void
explain_rule (GString *words, const TmapChoice *choice, Variant variant)
{
  g_string_append_printf (words, "rule %u", choice->rule->position);
  if (choice->orientation->flips != 0)
    g_string_append_printf (words, ", %s", choice->orientation->words);
  if (choice->rule->pics->len > 1)
    g_string_append_printf (words, ", picture %u of %u", variant.pic + 1u, choice->rule->pics->len);
}

/* The neighbours in the notation of a rule's pattern, to be held against it. */
static void
explain_neighbours (GString *words, const TmapTile *tile, guint8 mask)
{
  g_string_append (words, ": neighbours");
  for (int dy = -1; dy <= 1; dy++)
    {
      g_string_append (words, dy == -1 ? " " : " / ");
      for (int dx = -1; dx <= 1; dx++)
        g_string_append_c (words, dx == 0 && dy == 0 ? 'o' : mask & tmap_direction_get_bit (dx, dy) ? '#' : '.');
    }
  if (tile->autotile_class != NULL)
    g_string_append_printf (words, ", joined by class “%s”", tile->autotile_class);
  else if (tile->name != NULL)
    g_string_append_printf (words, ", joined by name “%s”", tile->name);
  else
    g_string_append (words, ", as it has no name or class to join by");
}

char *
tmap_chooser_explain (const TmapChooser *chooser, guint layer, TmapCell cell)
{
  const TmapCells *cells = layer < chooser->map->layers->len ? tmap_map_get_layer (chooser->map, layer)->cells : NULL;
  Entry entry = get_entry (chooser, cells != NULL ? tmap_cells_get (cells, cell.x, cell.y) : 0);
  if (entry.rules == NULL && entry.layout == NULL)
    return NULL;

  Neighbours neighbours = get_neighbours (chooser, layer, cell, entry);
  Variant variant = choose (entry, neighbours, cell, 0);
  gboolean by_layout = !variant.by_rule && entry.layout != NULL;
  GString *words = g_string_new (entry.rules != NULL && !variant.by_rule ? "no rule fits, so " : "");
  if (entry.rules != NULL && variant.by_rule)
    explain_rule (words, &entry.rules->choices[variant.choice], variant);
  else if (by_layout)
    g_string_append_printf (words, "layout %d", entry.tile->autotile_layout);
  else
    g_string_append (words, "the default picture");
  explain_neighbours (words, entry.tile, by_layout ? neighbours.for_layout : neighbours.for_rules);
  return g_string_free (words, FALSE);
}
