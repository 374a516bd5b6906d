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
dup_label (const char *noun, const json_t *object, gsize index)
{
  const char *name = json_string_value (json_object_get (object, "name"));
  if (name == NULL || *name == '\0')
    return g_strdup_printf ("%s %zu", noun, index + 1);
  g_autofree char *clean = tmap_text_clean (name, QUOTED_CHARS);
  return g_strdup_printf ("%s '%s'", noun, clean);
}

static void
check_keys (GPtrArray *misses, const char *label, const json_t *object, const char *const *keys)
{
  for (; *keys != NULL; keys++)
    if (json_object_get (object, *keys) == NULL || json_is_null (json_object_get (object, *keys)))
      g_ptr_array_add (misses, g_strdup_printf ("%s has no \"%s\"", label, *keys));
}

static void
check_word (GPtrArray *misses, const char *label, const char *key, const json_t *value, const char *expected)
{
  if (g_strcmp0 (json_string_value (value), expected) == 0)
    return;
  g_autofree char *found = json_is_string (value) ? tmap_text_clean (json_string_value (value), QUOTED_CHARS) : NULL;
  if (found != NULL)
    g_ptr_array_add (misses, g_strdup_printf ("%s has \"%s\": \"%s\"; expected \"%s\"", label, key, found, expected));
  else
    g_ptr_array_add (misses, g_strdup_printf ("%s lacks \"%s\": \"%s\"", label, key, expected));
}

static void
check_mappings (GPtrArray *misses, const char *label, const json_t *properties)
{
  if (json_is_array (properties))
    {
      g_ptr_array_add (misses, g_strdup_printf ("%s has its properties in an array; expected an object of the %zu "
                                                "mappings, such as \"0\": \"%s\"",
                                                label, G_N_ELEMENTS (mappings), mappings[0]));
      return;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (mappings); i++)
    {
      g_autofree char *key = g_strdup_printf ("%zu", i);
      check_word (misses, label, key, json_object_get (properties, key), mappings[i]);
    }
}

static void
check_tilesets (GPtrArray *misses, const json_t *tilesets)
{
  gboolean has_mapdata = FALSE;
  for (gsize i = 0; i < json_array_size (tilesets); i++)
    {
      const json_t *tileset = json_array_get (tilesets, i);
      g_autofree char *label = dup_label ("tileset", tileset, i);
      check_keys (misses, label, tileset, tileset_keys);
      if (has_mapdata || g_strcmp0 (json_string_value (json_object_get (tileset, "name")), MAPDATA) != 0)
        continue;
      has_mapdata = TRUE;
      check_mappings (misses, label, json_object_get (tileset, "properties"));
    }
  if (!has_mapdata)
    g_ptr_array_add (misses, g_strdup ("no tileset is called '" MAPDATA "'"));
}

static void
check_layers (GPtrArray *misses, const json_t *layers)
{
  for (gsize i = 0; i < json_array_size (layers); i++)
    {
      const json_t *layer = json_array_get (layers, i), *type = json_object_get (layer, "type");
      g_autofree char *label = dup_label ("layer", layer, i);
      check_keys (misses, label, layer, layer_keys);
      if (type != NULL && !json_is_null (type))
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
  g_autoptr (json_t) root = tmap_loose_json_parse (file->bytes, &repair, error);
  const json_t *tilesets = json_object_get (root, "tilesets"), *layers = json_object_get (root, "layers");
  /* Each of these may cost a line for every key. */
  gsize n_lines = 0;
  if (root == NULL
      || !tmap_node_count (&n_lines,
                           (json_array_size (tilesets) + json_array_size (layers)) * G_N_ELEMENTS (layer_keys), error))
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
