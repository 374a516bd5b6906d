#include "map/choice.h"

#include "base/limits.h"
#include "map/choice-table.h"
#include "map/joining.h"

struct TmapChooser
{
  const TmapMap *map;
  TmapJoining *joining;    /* NULL if no tile looks round */
  GHashTable *rule_tables; /* TmapTile to TmapChoiceTable */
  TmapChoiceTable *layout_tables[TMAP_N_LAYOUTS];
};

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
has_rules (const TmapTile *tile)
{
  return tile->rules != NULL && tile->rules->len > 0;
}

static gboolean
lists_frames (const TmapTile *tile)
{
  return tile->frames != NULL && tile->frames->len > 0;
}

/* Returns whether any tile of @tileset looks round. */
static gboolean
make_tables (TmapChooser *chooser, const TmapTileset *tileset)
{
  gboolean any = FALSE;
  GHashTableIter iter;
  gpointer value;
  g_hash_table_iter_init (&iter, tileset->tiles);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      const TmapTile *tile = value;
      any |= tmap_tile_looks_round (tile);
      if (has_rules (tile))
        g_hash_table_insert (chooser->rule_tables, value, tmap_choice_table_new_for_rules (tile->rules));
      if (tmap_autotile_joins (tile->autotile_layout) && chooser->layout_tables[tile->autotile_layout] == NULL)
        chooser->layout_tables[tile->autotile_layout] = tmap_choice_table_new_for_layout (tile->autotile_layout);
    }
  return any;
}

TmapChooser *
tmap_chooser_new (const TmapMap *map)
{
  TmapChooser *chooser = g_new0 (TmapChooser, 1);
  chooser->map = map;
  chooser->rule_tables = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  gboolean any = FALSE;
  for (guint i = 0; i < map->tilesets->len; i++)
    any |= make_tables (chooser, g_ptr_array_index (map->tilesets, i));
  if (any)
    chooser->joining = tmap_joining_new (map);
  return chooser;
}

void
tmap_chooser_free (TmapChooser *chooser)
{
  if (chooser == NULL)
    return;
  tmap_joining_free (chooser->joining);
  g_hash_table_unref (chooser->rule_tables);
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

static Neighbours
get_neighbours (const TmapChooser *chooser, guint layer, TmapCell cell, const TmapTile *tile)
{
  guint8 inside = tmap_joining_get_mask (chooser->joining, layer, cell);
  guint8 outside = tmap_joining_get_outside (chooser->joining, cell);
  gboolean joins_itself = tile->name != NULL || tile->autotile_class != NULL;
  return (Neighbours){ .for_rules = inside | (tile->rules_outside_filled ? outside : 0),
                       .for_layout = inside | (joins_itself ? outside : 0) };
}

static Variant
choose (const TmapChooser *chooser, const TmapTile *tile, Neighbours neighbours, TmapCell cell, gint64 time_ms)
{
  Variant variant = { 0 };
  if (has_rules (tile))
    {
      const TmapChoiceTable *table = g_hash_table_lookup (chooser->rule_tables, tile);
      const TmapRule *rule = table->choices[table->index[neighbours.for_rules]].rule;
      if (rule != NULL)
        {
          variant.by_rule = TRUE;
          variant.choice = table->index[neighbours.for_rules];
          variant.pic = rule->pics->len > 1 ? tmap_mix (cell.x, cell.y, 0) % rule->pics->len : 0;
          variant.frame = tmap_strip_get_frame (rule->strip, cell, time_ms);
          return variant;
        }
    }
  if (tmap_autotile_joins (tile->autotile_layout))
    variant.choice = chooser->layout_tables[tile->autotile_layout]->index[neighbours.for_layout];
  variant.frame = tmap_strip_get_frame (tmap_autotile_get_strip (tile), cell, time_ms);
  return variant;
}

guint64
tmap_chooser_get_variant (const TmapChooser *chooser, guint layer, TmapCell cell, guint32 id, gint64 time_ms)
{
  const TmapTile *tile = tmap_map_find_tile (chooser->map, id);
  if (tile == NULL)
    return 0;
  if (lists_frames (tile))
    return tmap_frames_get_number (tile->frames, time_ms);
  Neighbours neighbours =
      tmap_tile_looks_round (tile) ? get_neighbours (chooser, layer, cell, tile) : (Neighbours){ 0 };
  return choose (chooser, tile, neighbours, cell, time_ms).packed;
}

guint64
tmap_chooser_get_lone_variant (const TmapChooser *chooser, guint32 id)
{
  const TmapTile *tile = tmap_map_find_tile (chooser->map, id);
  if (tile == NULL)
    return 0;
  if (lists_frames (tile))
    return tmap_frames_get_number (tile->frames, 0);
  return choose (chooser, tile, (Neighbours){ 0 }, (TmapCell){ 0 }, 0).packed;
}

static const TmapChoice *
get_rule_choice (const TmapChooser *chooser, const TmapTile *tile, Variant variant)
{
  const TmapChoiceTable *table = g_hash_table_lookup (chooser->rule_tables, tile);
  return &table->choices[variant.choice];
}

TmapLook
tmap_chooser_get_look (const TmapChooser *chooser, guint32 id, guint64 variant)
{
  TmapLook look = { .id = id & TMAP_ID_MASK };
  guint32 number = 0;
  const TmapTileset *tileset = tmap_map_find_tileset (chooser->map, id, &number);
  const TmapTile *tile = tileset != NULL ? tmap_tileset_get_tile (tileset, number) : NULL;
  if (tile == NULL)
    return look;
  if (lists_frames (tile))
    {
      look.id = (guint32) MIN (tileset->first_id + variant, TMAP_ID_MASK);
      return look;
    }

  Variant chosen = { .packed = variant };
  gint64 frame_dx = chosen.frame;
  if (chosen.by_rule)
    {
      const TmapChoice *choice = get_rule_choice (chooser, tile, chosen);
      look.pic = g_array_index (choice->rule->pics, TmapPic, chosen.pic);
      look.flips = choice->orientation->flips;
    }
  else if (tmap_autotile_joins (tile->autotile_layout))
    {
      guint8 mask = chooser->layout_tables[tile->autotile_layout]->choices[chosen.choice].mask;
      look.quartered = tmap_autotile_get_parts (tile->autotile_layout, mask, look.parts);
      frame_dx *= tmap_autotile_get_stride (tile->autotile_layout);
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
  const TmapTile *tile =
      cells != NULL ? tmap_map_find_tile (chooser->map, tmap_cells_get (cells, cell.x, cell.y)) : NULL;
  if (tile == NULL || !tmap_tile_looks_round (tile))
    return NULL;

  Neighbours neighbours = get_neighbours (chooser, layer, cell, tile);
  Variant variant = choose (chooser, tile, neighbours, cell, 0);
  gboolean by_layout = !variant.by_rule && tmap_autotile_joins (tile->autotile_layout);
  GString *words = g_string_new (has_rules (tile) && !variant.by_rule ? "no rule fits, so " : "");
  if (variant.by_rule)
    explain_rule (words, get_rule_choice (chooser, tile, variant), variant);
  else if (by_layout)
    g_string_append_printf (words, "layout %d", tile->autotile_layout);
  else
    g_string_append (words, "the default picture");
  explain_neighbours (words, tile, by_layout ? neighbours.for_layout : neighbours.for_rules);
  return g_string_free (words, FALSE);
}
