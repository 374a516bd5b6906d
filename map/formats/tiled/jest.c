#include "map/formats/tiled/jest.h"

#include "base/text.h"
#include "map/formats/tiled/from-json.h"
#include "map/formats/tiled/loose-json.h"

#define QUOTED_CHARS 60
#define MAPDATA "mapdata"

static const char *const map_keys[] = { "width",  "height",   "tilewidth", "tileheight",
                                        "layers", "tilesets", "version",   NULL };
static const char *const tileset_keys[] = { "name",      "image",      "imagewidth", "imageheight",
                                            "tilewidth", "tileheight", "properties", NULL };
static const char *const layer_keys[] = { "name", "width", "height", "visible", "data", "type", NULL };

/* By tile number. */
static const char *const mappings[] = { "path-NE",     "path-NS",    "path-NW",   "path-EN",     "path-ES",
                                        "path-EW",     "path-SN",    "path-SE",   "path-SW",     "path-WN",
                                        "path-WE",     "path-WS",    "color-red", "color-green", "color-blue",
                                        "color-white", "color-black" };

static char *
dup_label (const char *noun, const TmapJson *object, gsize index)
{
  const char *name = tmap_json_to_text (tmap_json_get (object, "name"));
  if (name == NULL || *name == '\0')
    return g_strdup_printf ("%s %zu", noun, index + 1);
  g_autofree char *clean = tmap_text_clean (name, QUOTED_CHARS);
  return g_strdup_printf ("%s '%s'", noun, clean);
}

static void
check_keys (GPtrArray *misses, const char *label, const TmapJson *object, const char *const *keys)
{
  for (; *keys != NULL; keys++)
    if (tmap_json_get (object, *keys) == NULL || tmap_json_is (tmap_json_get (object, *keys), TMAP_JSON_NULL))
      g_ptr_array_add (misses, g_strdup_printf ("%s has no \"%s\"", label, *keys));
}

static void
check_word (GPtrArray *misses, const char *label, const char *key, const TmapJson *value, const char *expected)
{
  if (g_strcmp0 (tmap_json_to_text (value), expected) == 0)
    return;
  g_autofree char *found =
      tmap_json_is (value, TMAP_JSON_STRING) ? tmap_text_clean (tmap_json_to_text (value), QUOTED_CHARS) : NULL;
  if (found != NULL)
    g_ptr_array_add (misses, g_strdup_printf ("%s has \"%s\": \"%s\"; expected \"%s\"", label, key, found, expected));
  else
    g_ptr_array_add (misses, g_strdup_printf ("%s lacks \"%s\": \"%s\"", label, key, expected));
}

static void
check_mappings (GPtrArray *misses, const char *label, const TmapJson *properties)
{
  if (tmap_json_is (properties, TMAP_JSON_ARRAY))
    {
      g_ptr_array_add (misses, g_strdup_printf ("%s has its properties in an array; expected an object of the %zu "
                                                "mappings, such as \"0\": \"%s\"",
                                                label, G_N_ELEMENTS (mappings), mappings[0]));
      return;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (mappings); i++)
    {
      g_autofree char *key = g_strdup_printf ("%zu", i);
      check_word (misses, label, key, tmap_json_get (properties, key), mappings[i]);
    }
}

static void
check_tilesets (GPtrArray *misses, const TmapJson *tilesets)
{
  gboolean has_mapdata = FALSE;
  for (gsize i = 0; i < tmap_json_count_items (tilesets); i++)
    {
      const TmapJson *tileset = tmap_json_get_item (tilesets, i);
      g_autofree char *label = dup_label ("tileset", tileset, i);
      check_keys (misses, label, tileset, tileset_keys);
      if (has_mapdata || g_strcmp0 (tmap_json_to_text (tmap_json_get (tileset, "name")), MAPDATA) != 0)
        continue;
      has_mapdata = TRUE;
      check_mappings (misses, label, tmap_json_get (tileset, "properties"));
    }
  if (!has_mapdata)
    g_ptr_array_add (misses, g_strdup ("no tileset is called '" MAPDATA "'"));
}

static void
check_layers (GPtrArray *misses, const TmapJson *layers)
{
  for (gsize i = 0; i < tmap_json_count_items (layers); i++)
    {
      const TmapJson *layer = tmap_json_get_item (layers, i), *type = tmap_json_get (layer, "type");
      g_autofree char *label = dup_label ("layer", layer, i);
      check_keys (misses, label, layer, layer_keys);
      if (type != NULL && !tmap_json_is (type, TMAP_JSON_NULL))
        check_word (misses, label, "type", type, "tilelayer");
    }
}

GPtrArray *
tmap_jest_check (const TmapFile *file, GError **error)
{
  g_autoptr (GPtrArray) misses = g_ptr_array_new_with_free_func (g_free);
  if (!tmap_tiled_json_starts (file->bytes))
    {
      g_ptr_array_add (misses, g_strdup ("the level is not JSON; expected a Tiled map saved as JSON"));
      return g_steal_pointer (&misses);
    }
  g_autofree char *repair = NULL;
  g_autoptr (TmapJson) root = tmap_loose_json_parse (file->bytes, &repair, error);
  const TmapJson *tilesets = tmap_json_get (root, "tilesets"), *layers = tmap_json_get (root, "layers");
  /* Each of these may cost a line for every key. */
  gsize n_lines = 0;
  if (root == NULL
      || !tmap_node_count (
          &n_lines, (tmap_json_count_items (tilesets) + tmap_json_count_items (layers)) * G_N_ELEMENTS (layer_keys),
          error))
    return NULL;
  check_keys (misses, "the map", root, map_keys);
  check_tilesets (misses, tilesets);
  check_layers (misses, layers);
  return g_steal_pointer (&misses);
}

static gboolean
get_label_number (const GPtrArray *properties, guint index, guint64 *number)
{
  const TmapFact *fact = g_ptr_array_index (properties, index);
  return g_ascii_isdigit (*fact->name) && g_ascii_string_to_unsigned (fact->name, 10, 0, TMAP_ID_MASK, number, NULL);
}

/* Some levels count their labels from 1, which shows in their running from 1 with no gap. */
static guint
find_first_label (const TmapTileset *tileset)
{
  guint64 number = 0, lowest = G_MAXUINT64, highest = 0, n_labels = 0;
  for (guint i = 0; i < tileset->properties->len; i++)
    if (get_label_number (tileset->properties, i, &number))
      {
        lowest = MIN (lowest, number);
        highest = MAX (highest, number);
        n_labels++;
      }
  return lowest == 1 && n_labels > 1 && highest == n_labels && g_strcmp0 (tileset->name, MAPDATA) != 0;
}

gboolean
tmap_jest_name_tiles (TmapTileset *tileset, gsize *n_elements, GError **error)
{
  if (tileset->properties == NULL || tileset->sheet == TMAP_NO_SHEET)
    return TRUE;
  guint first = find_first_label (tileset);
  g_autoptr (GPtrArray) properties = g_steal_pointer (&tileset->properties);
  for (guint i = 0; i < properties->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (properties, i);
      guint64 number = 0;
      if (!get_label_number (properties, i, &number))
        {
          tmap_facts_add (&tileset->properties, fact->name, "%s", fact->value);
          continue;
        }
      if (!tmap_node_count (n_elements, 1, error))
        return FALSE;
      TmapTile *tile = tmap_tileset_ensure_tile (tileset, (guint32) number - first);
      if (tile->name == NULL)
        tile->name = g_strdup (fact->value);
      else
        tmap_facts_add (&tile->properties, "label", "%s", fact->value);
    }
  return TRUE;
}
