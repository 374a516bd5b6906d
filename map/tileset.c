#include "map/tileset.h"

static void
free_fact (gpointer data)
{
  TmapFact *fact = data;
  g_free (fact->name);
  g_free (fact->value);
  g_free (fact);
}

void
tmap_facts_add (GPtrArray **facts, const char *name, const char *format, ...)
{
  if (*facts == NULL)
    *facts = g_ptr_array_new_with_free_func (free_fact);
  TmapFact *fact = g_new (TmapFact, 1);
  va_list arguments;
  va_start (arguments, format);
  *fact = (TmapFact){ g_strdup (name), g_strdup_vprintf (format, arguments) };
  va_end (arguments);
  g_ptr_array_add (*facts, fact);
}

void
tmap_sheet_free (TmapSheet *sheet)
{
  g_free (sheet->location);
  g_strfreev (sheet->fallbacks);
  g_clear_pointer (&sheet->bytes, g_bytes_unref);
  g_free (sheet);
}

static void
clear_rule (gpointer data)
{
  TmapRule *rule = data;
  g_clear_pointer (&rule->pics, g_array_unref);
}

GArray *
tmap_rules_new (void)
{
  GArray *rules = g_array_new (FALSE, TRUE, sizeof (TmapRule));
  g_array_set_clear_func (rules, clear_rule);
  return rules;
}

static void
free_tile (gpointer data)
{
  TmapTile *tile = data;
  g_free (tile->name);
  g_clear_pointer (&tile->properties, g_ptr_array_unref);
  g_clear_pointer (&tile->frames, g_array_unref);
  g_clear_pointer (&tile->strokes, g_array_unref);
  g_free (tile->autotile_class);
  g_free (tile->autotile_class_edge);
  g_clear_pointer (&tile->rules, g_array_unref);
  g_free (tile->sign);
  g_free (tile->legend);
  g_free (tile);
}

TmapTileset *
tmap_tileset_new (void)
{
  TmapTileset *tileset = g_new0 (TmapTileset, 1);
  tileset->first_id = 1;
  tileset->sheet = TMAP_NO_SHEET;
  tileset->tiles = g_hash_table_new_full (NULL, NULL, NULL, free_tile);
  return tileset;
}

void
tmap_tileset_free (TmapTileset *tileset)
{
  if (tileset == NULL)
    return;
  g_free (tileset->name);
  g_clear_pointer (&tileset->properties, g_ptr_array_unref);
  g_hash_table_unref (tileset->tiles);
  g_free (tileset);
}

TmapTile *
tmap_tileset_get_tile (const TmapTileset *tileset, guint32 number)
{
  return g_hash_table_lookup (tileset->tiles, GUINT_TO_POINTER (number));
}

TmapTile *
tmap_tileset_ensure_tile (TmapTileset *tileset, guint32 number)
{
  TmapTile *tile = tmap_tileset_get_tile (tileset, number);
  if (tile == NULL)
    {
      tile = g_new0 (TmapTile, 1);
      tile->ground = -1;
      g_hash_table_insert (tileset->tiles, GUINT_TO_POINTER (number), tile);
    }
  return tile;
}

static int
count_along (const TmapTileset *tileset, int sheet_px, int tile_px)
{
  gint64 step_px = (gint64) tile_px + tileset->spacing_px;
  gint64 room_px = (gint64) sheet_px - tileset->margin_px + tileset->spacing_px;
  return tile_px > 0 && step_px > 0 ? (int) CLAMP (room_px / step_px, 0, sheet_px) : 0;
}

TmapSize
tmap_tileset_measure (const TmapTileset *tileset, TmapSize sheet_px)
{
  return (TmapSize){ count_along (tileset, sheet_px.width, tileset->tile_px.width),
                     count_along (tileset, sheet_px.height, tileset->tile_px.height) };
}
