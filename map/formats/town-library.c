#include "map/formats/town-library.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/defs-tile.h"
#include "map/text-tree.h"

#include <string.h>

/* The sheet that the user's own stands in for. */
#define OWN_SHEET_ID "0"

/* Definitions wait as JSON text, which takes a small part of the memory that parsed JSON does. */
typedef struct
{
  GTree *definitions; /* key to text */
  const char *base;
} Tileset;

/* A tile that cells use. */
typedef struct
{
  const char *text; /* its name, or its definition */
  gboolean is_name;
} Use;

struct TmapTownLibrary
{
  TmapMap *map;
  const TmapReader *reader;
  TmapSheetIndex *sheets;
  GTree *tilesets;        /* prefix to Tileset */
  GTree *names, *inlined; /* the text of a Use to its id */
  GString *scratch;
  GArray *uses;      /* of Use, by id from 1 */
  char *default_pic; /* as text, or NULL */
  const char *default_pic_base;
  TmapPic unknown_pic; /* what that means, once a tile has needed it */
  int n_entries;
};

static void
free_tileset (gpointer data)
{
  Tileset *tileset = data;
  g_tree_unref (tileset->definitions);
  g_free (tileset);
}

TmapTownLibrary *
tmap_town_library_new (TmapMap *map, const TmapReader *reader)
{
  TmapTownLibrary *library = g_new (TmapTownLibrary, 1);
  *library = (TmapTownLibrary){
    .map = map,
    .reader = reader,
    .sheets = tmap_sheet_index_new (map, reader),
    .tilesets = tmap_text_tree_new (free_tileset),
    .names = tmap_text_tree_new (NULL),
    .inlined = tmap_text_tree_new (NULL),
    .scratch = g_string_new (NULL),
    .uses = g_array_new (FALSE, FALSE, sizeof (Use)),
  };
  const char *own = tmap_reader_get_option (reader, "tiles");
  if (own != NULL)
    tmap_sheet_index_bind (library->sheets, OWN_SHEET_ID, tmap_map_add_sheet (map, own));
  return library;
}

void
tmap_town_library_free (TmapTownLibrary *library)
{
  tmap_sheet_index_free (library->sheets);
  g_tree_unref (library->tilesets);
  g_tree_unref (library->names);
  g_tree_unref (library->inlined);
  g_array_unref (library->uses);
  g_string_free (library->scratch, TRUE);
  g_free (library->default_pic);
  g_free (library);
}

static gboolean
count_entries (TmapTownLibrary *library, gsize n_more, GError **error)
{
  if (n_more > (gsize) (TMAP_MAX_DEFINITIONS - library->n_entries))
    return tmap_fail (error, TMAP_ERROR_LIMIT, "there are more tiles, tilesets and sheets than the limit of %d",
                      TMAP_MAX_DEFINITIONS);
  library->n_entries += (int) n_more;
  return TRUE;
}

static char *
dup_text (const TmapJson *value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  tmap_json_append (text, value, FALSE);
  return g_strdup (text->str);
}

static gboolean
add_image (TmapTownLibrary *library, const char *id, const TmapJson *url, const char *base, GError **error)
{
  if (id == NULL || !tmap_json_is (url, TMAP_JSON_STRING))
    tmap_map_warn (library->map, "sheet '%.80s' is skipped: expected an id and a location", id != NULL ? id : "");
  else if (tmap_reader_get_option (library->reader, "tiles") == NULL || !g_str_equal (id, OWN_SHEET_ID))
    tmap_sheet_index_announce (library->sheets, id, tmap_json_to_text (url), base);
  return count_entries (library, 1, error);
}

static gboolean
add_tileset (TmapTownLibrary *library, const char *prefix, const TmapJson *definitions, const char *base,
             GError **error)
{
  if (!count_entries (library, 1 + tmap_json_count_members (definitions), error))
    return FALSE;
  if (prefix == NULL || !tmap_json_is (definitions, TMAP_JSON_OBJECT))
    {
      tmap_map_warn (library->map, "tileset '%.80s' is skipped: expected an id and an object from key to definition",
                     prefix != NULL ? prefix : "");
      return TRUE;
    }
  Tileset *tileset = g_new (Tileset, 1);
  *tileset = (Tileset){ tmap_text_tree_new (g_free), base };
  const char *key = NULL;
  const TmapJson *definition = NULL;
  TMAP_JSON_FOREACH (definitions, key, definition)
    g_tree_replace (tileset->definitions, g_strdup (key), dup_text (definition));
  g_tree_replace (library->tilesets, g_strdup (prefix), tileset);
  return TRUE;
}

static void
set_default_pic (TmapTownLibrary *library, const TmapJson *pic, const char *base)
{
  if (pic == NULL)
    return;
  g_free (library->default_pic);
  library->default_pic = dup_text (pic);
  library->default_pic_base = base;
}

gboolean
tmap_town_library_add_resources (TmapTownLibrary *library, const TmapJson *body, const char *base, GError **error)
{
  const char *id = NULL;
  const TmapJson *value = NULL;
  const TmapJson *images = tmap_json_get (body, "images"), *tilesets = tmap_json_get (body, "tilesets");
  TMAP_JSON_FOREACH (images, id, value)
    if (!add_image (library, id, value, base, error))
      return FALSE;
  TMAP_JSON_FOREACH (tilesets, id, value)
    if (!add_tileset (library, id, value, base, error))
      return FALSE;
  set_default_pic (library, tmap_json_get (tmap_json_get (body, "default_pics"), "default"), base);
  return TRUE;
}

gboolean
tmap_town_library_add_image (TmapTownLibrary *library, const TmapJson *body, const char *base, GError **error)
{
  g_autofree char *id = tmap_defs_dup_id (tmap_json_get (body, "id"));
  return add_image (library, id, tmap_json_get (body, "url"), base, error);
}

gboolean
tmap_town_library_add_tileset (TmapTownLibrary *library, const TmapJson *body, const char *base, GError **error)
{
  g_autofree char *prefix = tmap_defs_dup_id (tmap_json_get (body, "id"));
  const TmapJson *data = tmap_json_get (body, "data");
  if (!tmap_json_is (data, TMAP_JSON_STRING))
    return add_tileset (library, prefix, data, base, error);

  g_autoptr (GError) failure = NULL;
  g_autoptr (TmapJson) parsed = tmap_json_parse (tmap_json_to_text (data), tmap_json_count_bytes (data), &failure);
  if (!g_error_matches (failure, TMAP_ERROR, TMAP_ERROR_LIMIT))
    return add_tileset (library, prefix, parsed, base, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
tmap_town_library_identify (TmapTownLibrary *library, const TmapJson *tile, guint32 *id, GError **error)
{
  *id = 0;
  if (!tmap_json_is (tile, TMAP_JSON_STRING) && !tmap_json_is (tile, TMAP_JSON_OBJECT))
    return TRUE;
  if (tmap_json_is (tile, TMAP_JSON_OBJECT))
    tmap_json_append (g_string_truncate (library->scratch, 0), tile, FALSE);
  const char *text = tmap_json_is (tile, TMAP_JSON_STRING) ? tmap_json_to_text (tile) : library->scratch->str;
  GTree *known = tmap_json_is (tile, TMAP_JSON_STRING) ? library->names : library->inlined;
  *id = GPOINTER_TO_UINT (g_tree_lookup (known, text));
  if (*id != 0)
    return TRUE;
  if (!count_entries (library, 1, error))
    return FALSE;
  Use use = { g_strdup (text), tmap_json_is (tile, TMAP_JSON_STRING) };
  g_array_append_val (library->uses, use);
  *id = library->uses->len;
  g_tree_insert (known, (char *) use.text, GUINT_TO_POINTER (*id));
  return TRUE;
}

static const char *
look_up (const TmapTownLibrary *library, const char *prefix, const char *key, const char **base)
{
  const Tileset *tileset = g_tree_lookup (library->tilesets, prefix);
  const char *definition = tileset != NULL ? g_tree_lookup (tileset->definitions, key) : NULL;
  if (definition != NULL)
    *base = tileset->base;
  return definition;
}

static const char *
find_definition (const TmapTownLibrary *library, const char *name, const char **base)
{
  const char *definition = look_up (library, "", name, base);
  const char *colon = strchr (name, ':');
  if (definition != NULL || colon == NULL || strchr (colon + 1, ':') != NULL)
    return definition;
  g_autofree char *prefix = g_strndup (name, colon - name);
  return look_up (library, prefix, colon + 1, base);
}

static TmapTile *
read_definition (TmapTownLibrary *library, const Use *use, const char *base, TmapTileset *tileset, guint32 number)
{
  const char *text = use->is_name ? find_definition (library, use->text, &base) : use->text;
  if (text == NULL)
    {
      tmap_map_warn (library->map, "tile '%.80s' is unknown: no tileset in the map or its resources defines it",
                     use->text);
      return NULL;
    }
  g_autoptr (TmapJson) definition = tmap_json_parse (text, strlen (text), NULL);
  const char *name = tmap_json_to_text (tmap_json_get (definition, "name"));
  TmapDefsPlace place = {
    .map = library->map,
    .sheets = library->sheets,
    .base = base,
    .label = use->is_name || name == NULL ? use->text : name,
  };
  return tmap_defs_read_tile (&place, definition, tileset, number);
}

static TmapPic
get_unknown_pic (TmapTownLibrary *library)
{
  if (library->unknown_pic.kind != TMAP_PIC_NONE)
    return library->unknown_pic;
  const char *text = library->default_pic != NULL ? library->default_pic : "";
  g_autoptr (TmapJson) given = tmap_json_parse (text, strlen (text), NULL);
  g_autoptr (TmapJson) first = tmap_json_parse ("[0,0,0]", strlen ("[0,0,0]"), NULL);
  if (!tmap_sheet_index_read_pic (library->sheets, given, library->default_pic_base, &library->unknown_pic))
    tmap_sheet_index_read_pic (library->sheets, first, NULL, &library->unknown_pic);
  return library->unknown_pic;
}

const TmapTile *
tmap_town_library_define (TmapTownLibrary *library, guint32 id, const char *base, TmapTileset *tileset)
{
  guint32 number = id - tileset->first_id;
  TmapTile *tile = tmap_tileset_get_tile (tileset, number);
  if (tile != NULL)
    return tile;
  const Use *use = &g_array_index (library->uses, Use, id - 1);
  tile = read_definition (library, use, base, tileset, number);
  gboolean is_known = tile != NULL;
  if (!is_known)
    {
      tile = tmap_tileset_ensure_tile (tileset, number);
      tile->pic = get_unknown_pic (library);
    }
  if (use->is_name)
    tmap_facts_add (&tile->properties, is_known ? "key" : "unknown key", "%s", use->text);
  return tile;
}

gboolean
tmap_town_library_finish (TmapTownLibrary *library, GError **error)
{
  const char *own = tmap_reader_get_option (library->reader, "tiles");
  if (own != NULL && library->map->sheets->len > 1 && !tmap_sheet_index_is_used (library->sheets, OWN_SHEET_ID))
    {
      TmapSheet *first = tmap_map_get_sheet (library->map, 1);
      g_free (first->location);
      first->location = g_strdup (own);
    }
  return tmap_sheet_index_check (library->sheets, error);
}
