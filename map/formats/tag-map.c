/* Makes the map of a tag. */
#include "map/formats/tag-map.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/formats/defs.h"

static const TmapTraits traits = { .has_tag_cells = TRUE, .names_itself = TRUE };
static const TmapSize builtin_tile_px = { TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX };

static gboolean
is_code (const GError *error, TmapErrorCode code)
{
  return g_error_matches (error, TMAP_ERROR, (int) code);
}

static gboolean
blame (const char *location, GError *failure, GError **error)
{
  g_autofree char *name = tmap_location_dup_name (location);
  g_propagate_prefixed_error (error, g_error_copy (failure), "%s: ", name);
  return FALSE;
}

/* Definitions that cannot be had leave plain tiles. */
static gboolean
read_defs (const char *location, const TmapReader *reader, TmapMap *map, TmapTileset *tileset, GError **error)
{
  g_autoptr (GError) failure = NULL;
  TmapFile file = { 0 };
  if (tmap_reader_need (reader, map, location, &file, &failure))
    {
      g_autoptr (GBytes) bytes = file.bytes;
      return tmap_defs_read (&file, reader, map, tileset, &failure) || blame (location, failure, error);
    }
  if (is_code (failure, TMAP_ERROR_LIMIT))
    return blame (location, failure, error);
  if (!is_code (failure, TMAP_ERROR_PENDING))
    tmap_map_warn (map, "the tiles are drawn without their definitions: %s", failure->message);
  return TRUE;
}

static gboolean
add_tileset (TmapMap *map, const TmapTag *tag, const char *base, const TmapReader *reader, GError **error)
{
  const char *own = tmap_reader_get_option (reader, "tiles");
  g_autofree char *sheet = own != NULL ? g_strdup (own) : tmap_reader_resolve (reader, base, tag->tiles, error);
  if (sheet == NULL)
    return FALSE;
  gboolean is_builtin = tmap_location_is_builtin (sheet);
  TmapTileset *tileset = tmap_tileset_new ();
  g_ptr_array_add (map->tilesets, tileset);
  tileset->name = is_builtin ? g_strdup (sheet) : tmap_location_dup_name (sheet);
  tileset->first_id = 1;
  tileset->tile_px = map->grid.tile_px = is_builtin ? builtin_tile_px : tag->tile_px;
  tileset->sheet = tmap_map_add_sheet (map, sheet);
  tmap_map_get_sheet (map, tileset->sheet)->required = TRUE;

  if (is_builtin)
    {
      g_autoptr (GBytes) image = tmap_builtin_read (sheet, error);
      g_autofree char *defs = g_strconcat (sheet, TMAP_BUILTIN_DEFS_SUFFIX, NULL);
      if (image == NULL || !read_defs (defs, reader, map, tileset, error))
        return FALSE;
    }
  if (tag->defs == NULL)
    return TRUE;
  map->defs_location = tmap_reader_resolve (reader, base, tag->defs, error);
  return map->defs_location != NULL && read_defs (map->defs_location, reader, map, tileset, error);
}

static guint32
read_empty_id (const TmapTag *tag)
{
  guint64 number = 0;
  gboolean is_given = tag->empty != NULL && g_ascii_string_to_unsigned (tag->empty, 10, 0, G_MAXUINT16, &number, NULL);
  return is_given ? tmap_tag_value_to_id ((guint16) number, 0) : 0;
}

char *
tmap_tag_dup_layer_name (int index)
{
  return index == 0 ? g_strdup ("Ground") : g_strdup_printf ("Layer %d", index + 1);
}

TmapLayer *
tmap_tag_make_layer (const TmapTag *tag, int index)
{
  g_autofree char *name = tmap_tag_dup_layer_name (index);
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, name);
  layer->cells = tmap_cells_new (tag->size);
  guint32 *ids = tmap_cells_get_array (layer->cells);
  const guint16 *values = tmap_tag_get_layer (tag, index);
  for (int i = 0; i < tag->size.width * tag->size.height; i++)
    ids[i] = tmap_tag_value_to_id (values[i], index);
  return layer;
}

/* Tags with `src`. */

static gboolean
check_parents (const char *const *parents, const char *location, GError **error)
{
  g_autofree char *name = tmap_location_dup_name (location);
  if (parents != NULL && g_strv_contains (parents, location))
    return tmap_fail (error, TMAP_ERROR_INVALID, "src leads back to %s in a circle; expected a map", name);
  if (parents != NULL && g_strv_length ((GStrv) parents) >= TMAP_MAX_NESTING)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "src leads through more tags than the limit of %d", TMAP_MAX_NESTING);
  return TRUE;
}

/* The user's options, and for the rest the link's. */
static gboolean
add_link_options (GStrv *options, const TmapTag *tag, const char *base, const TmapReader *reader, GError **error)
{
  for (const TmapOption *option = tmap_options; option->name != NULL; option++)
    {
      g_autofree char *given = tmap_tag_dup_option (tag, option);
      if (given == NULL || tmap_reader_get_option (reader, option->name) != NULL)
        continue;
      g_autofree char *value =
          tmap_option_is_location (option) ? tmap_reader_resolve (reader, base, given, error) : g_strdup (given);
      if (value == NULL)
        return FALSE;
      tmap_options_add (options, option, value);
    }
  return TRUE;
}

static TmapMap *
read_linked_file (const TmapFile *file, const char *location, const TmapTag *tag, const char *base,
                  const TmapReader *reader, GError **error)
{
  g_auto (GStrv) options = g_strdupv ((GStrv) reader->options);
  if (!add_link_options (&options, tag, base, reader, error))
    return NULL;

  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  if (reader->parents != NULL)
    g_strv_builder_addv (builder, (const char **) reader->parents);
  g_strv_builder_add (builder, location);
  g_auto (GStrv) parents = g_strv_builder_end (builder);
  TmapReader inner = *reader;
  inner.parents = (const char *const *) parents;
  inner.options = (const char *const *) options;

  g_autoptr (GError) failure = NULL;
  TmapMap *map = reader->read_any (file, &inner, &failure);
  /* The whole chain of names would bury the cause. */
  if (map == NULL && reader->parents != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (map == NULL)
    blame (location, failure, error);
  return map;
}

static TmapMap *
follow_link (const TmapTag *tag, const char *base, const TmapReader *reader, GError **error)
{
  g_autofree char *location = tmap_reader_resolve (reader, base, tag->src, error);
  if (location == NULL || !check_parents (reader->parents, location, error))
    return NULL;
  g_autoptr (TmapMap) waiting = tmap_map_new ("tag");
  waiting->traits = &traits;
  waiting->name = g_strdup (tag->name);
  waiting->grid.tile_px = builtin_tile_px;

  g_autoptr (GError) failure = NULL;
  TmapFile file = { 0 };
  if (!tmap_reader_need (reader, waiting, location, &file, &failure))
    {
      if (is_code (failure, TMAP_ERROR_PENDING))
        return g_steal_pointer (&waiting);
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  g_autoptr (GBytes) bytes = file.bytes;
  TmapMap *map = read_linked_file (&file, location, tag, base, reader, error);
  g_autofree char *default_name = tmap_tag_dup_link_name (tag->src);
  if (map != NULL && !g_str_equal (tag->name, default_name))
    {
      g_free (map->name);
      map->name = g_strdup (tag->name);
    }
  return map;
}

TmapMap *
tmap_tag_to_map (const TmapTag *tag, const char *base, const TmapReader *reader, GError **error)
{
  if (tag->src != NULL)
    return follow_link (tag, base, reader, error);
  g_autoptr (TmapMap) map = tmap_map_new ("tag");
  map->traits = &traits;
  map->name = g_strdup (tag->name);
  map->grid.cells = (TmapRect){ 0, 0, tag->size.width, tag->size.height };
  if (!add_tileset (map, tag, base, reader, error))
    return NULL;
  map->empty_id = read_empty_id (tag);
  for (int i = 0; i < tag->n_layers; i++)
    g_ptr_array_add (map->layers, tmap_tag_make_layer (tag, i));
  return g_steal_pointer (&map);
}

/* The format. */

static const char *
find_tag (GBytes *bytes, gsize *tag_length)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  return tmap_tag_find (text, length, tag_length);
}

static gboolean
recognise_tag (GBytes *bytes, G_GNUC_UNUSED const TmapReader *reader)
{
  gsize length = 0;
  return find_tag (bytes, &length) != NULL;
}

static TmapMap *
read_tag (const TmapFile *file, const TmapReader *reader, GError **error)
{
  gsize length = 0;
  const char *text = find_tag (file->bytes, &length);
  g_autoptr (TmapTag) tag = tmap_tag_parse (text != NULL ? text : "", length, NULL, NULL, error);
  g_autoptr (TmapMap) map = tag != NULL ? tmap_tag_to_map (tag, file->location, reader, error) : NULL;
  return map != NULL && (reader->lay == NULL || reader->lay (tag, map, error)) ? g_steal_pointer (&map) : NULL;
}

const TmapFormat tmap_format_tag = { .recognises = recognise_tag, .read = read_tag };
