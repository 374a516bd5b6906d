#include "map/tag/tag.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/tag/cells.h"
#include "map/tag/markup.h"

#include <string.h>

#define QUOTED_CHARS 40
#define DEFAULT_NAME "Map"

static void
replace_string (char **field, const char *value)
{
  char *copy = g_strdup (value);
  g_free (*field);
  *field = copy;
}

TmapTag *
tmap_tag_new (const char *name, const char *tiles, TmapSize tile_px, TmapSize size, int n_layers)
{
  TmapTag *tag = g_new (TmapTag, 1);
  *tag = (TmapTag){ .tiles = g_strdup (tiles), .tile_px = tile_px, .size = size, .n_layers = n_layers };
  tag->cells = g_new0 (guint16, tmap_tag_count_cells (tag));
  tmap_tag_set_name (tag, name);
  return tag;
}

gboolean
tmap_tag_has_same_tiles (const TmapTag *a, const TmapTag *b)
{
  return g_strcmp0 (a->tiles, b->tiles) == 0 && g_strcmp0 (a->defs, b->defs) == 0
         && a->tile_px.width == b->tile_px.width && a->tile_px.height == b->tile_px.height;
}

void
tmap_tag_set_name (TmapTag *tag, const char *name)
{
  g_autofree char *clean = tmap_text_clean (name != NULL ? name : "", TMAP_MAX_NAME_CHARS);
  replace_string (&tag->name, clean[strspn (clean, " ")] != '\0' ? clean : DEFAULT_NAME);
}

void
tmap_tag_set_extra (TmapTag *tag, const char *name, const char *value)
{
  if (tag->extra == NULL)
    tag->extra = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (tag->extra, g_strdup (name), g_strdup (value));
}

static void
add_extra (gpointer name, gpointer value, gpointer tag)
{
  tmap_tag_set_extra (tag, name, value);
}

TmapTag *
tmap_tag_copy (const TmapTag *tag)
{
  TmapTag *copy = g_memdup2 (tag, sizeof *tag);
  copy->name = g_strdup (tag->name);
  copy->tiles = g_strdup (tag->tiles);
  copy->defs = g_strdup (tag->defs);
  copy->src = g_strdup (tag->src);
  copy->encoding = g_strdup (tag->encoding);
  copy->cells = g_memdup2 (tag->cells, tmap_tag_count_cells (tag) * sizeof (guint16));
  copy->extra = NULL;
  if (tag->extra != NULL)
    g_hash_table_foreach (tag->extra, add_extra, copy);
  return copy;
}

void
tmap_tag_free (TmapTag *tag)
{
  if (tag == NULL)
    return;
  g_free (tag->name);
  g_free (tag->tiles);
  g_free (tag->defs);
  g_free (tag->src);
  g_free (tag->encoding);
  g_free (tag->cells);
  g_clear_pointer (&tag->extra, g_hash_table_unref);
  g_free (tag);
}

/* Reads a number from 1 to @most, with any spaces round it. One that is too large sets *@code to say so. */
static gboolean
read_number (const char **text, int most, int *number, TmapErrorCode *code)
{
  const char *p = *text + strspn (*text, " ");
  int value = 0;
  for (; g_ascii_isdigit (*p); p++)
    value = MIN (value * 10 + (*p - '0'), most + 1);
  *text = p + strspn (p, " ");
  *number = value;
  *code = value > most ? TMAP_ERROR_LIMIT : TMAP_ERROR_INVALID;
  return value >= 1 && value <= most;
}

gboolean
tmap_tag_parse_size (const char *attribute, const char *text, int most, TmapSize *size, GError **error)
{
  TmapErrorCode code = TMAP_ERROR_INVALID;
  TmapSize found = { 0 };
  const char *p = text;
  if (read_number (&p, most, &found.width, &code) && *p != '\0' && strchr (",xX", *p++) != NULL
      && read_number (&p, most, &found.height, &code) && *p == '\0')
    {
      *size = found;
      return TRUE;
    }
  g_autofree char *quoted = tmap_text_clean (text, QUOTED_CHARS);
  return tmap_fail (error, code, "%s is '%s'; expected width,height, each from 1 to %d", attribute, quoted, most);
}

static char *
take_attribute (GHashTable *attributes, const char *name)
{
  char *value = g_strdup (g_hash_table_lookup (attributes, name));
  g_hash_table_remove (attributes, name);
  return value;
}

static void
take_location (GHashTable *attributes, const char *name, char **location)
{
  g_autofree char *value = take_attribute (attributes, name);
  if (value != NULL)
    replace_string (location, *g_strstrip (value) != '\0' ? value : NULL);
}

static gboolean
take_size (GHashTable *attributes, const char *name, int most, TmapSize *size, GError **error)
{
  g_autofree char *key = g_ascii_strdown (name, -1);
  g_autofree char *value = take_attribute (attributes, key);
  return value == NULL || tmap_tag_parse_size (name, value, most, size, error);
}

static gboolean
take_layers (GHashTable *attributes, int *n_layers, GError **error)
{
  g_autofree char *value = take_attribute (attributes, "layers");
  TmapErrorCode code = TMAP_ERROR_INVALID;
  const char *p = value;
  if (value == NULL || (read_number (&p, TMAP_MAX_TAG_LAYERS, n_layers, &code) && *p == '\0'))
    return TRUE;
  g_autofree char *quoted = tmap_text_clean (value, QUOTED_CHARS);
  return tmap_fail (error, code, "layers is '%s'; expected a number from 1 to %d", quoted, TMAP_MAX_TAG_LAYERS);
}

static gboolean
read_link (TmapTag *tag, GHashTable *attributes, const char *content, GError **error)
{
  if (content[strspn (content, " \t\r\n")] != '\0')
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has both src and content; expected one of them");
  /* Only the width is used, so the height may be left out. */
  const char *size = g_hash_table_lookup (attributes, "mapsize");
  if (size != NULL && *size != '\0' && size[strspn (size, "0123456789")] == '\0')
    g_hash_table_insert (attributes, g_strdup ("mapsize"), g_strconcat (size, ",1", NULL));
  /* The size is that of the other file, so a tag's own limit does not apply. */
  return take_size (attributes, "mapSize", TMAP_MAX_MAP_CELLS, &tag->size, error);
}

static gboolean
read_grid (TmapTag *tag, GHashTable *attributes, const char *content, GError **error)
{
  if (!take_size (attributes, "mapSize", TMAP_MAX_TAG_SIDE_CELLS, &tag->size, error)
      || !take_size (attributes, "tileSize", TMAP_MAX_TAG_TILE_PX, &tag->tile_px, error)
      || !take_layers (attributes, &tag->n_layers, error))
    return FALSE;
  if (tmap_location_is_builtin (tag->tiles))
    tag->tile_px = (TmapSize){ TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX };
  if (tag->size.width == 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has no mapSize; expected mapSize='width,height' in tiles");
  if (tag->tiles == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has no tiles; expected tiles='URL' or tiles='builtin:NAME'");
  if (tag->tile_px.width == 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has no tileSize; expected tileSize='width,height' in pixels");

  g_autofree char *name = take_attribute (attributes, "enc");
  const TmapEncoding *encoding = tmap_encoding_find (name != NULL            ? g_strstrip (name)
                                                     : tag->encoding != NULL ? tag->encoding
                                                                             : TMAP_DEFAULT_ENCODING,
                                                     error);
  if (encoding == NULL)
    return FALSE;
  replace_string (&tag->encoding, encoding->name);
  g_free (tag->cells);
  tag->cells = tmap_encoding_decode (encoding, content, tmap_tag_count_cells (tag), error);
  return tag->cells != NULL;
}

char *
tmap_tag_dup_link_name (const char *src)
{
  char *name = tmap_location_dup_name (src);
  char *dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}

/* What a tag that has only content starts from. */
static TmapTag *
copy_earlier (const char *name, TmapTagLookup lookup, gpointer lookup_data, GError **error)
{
  const TmapTag *earlier = lookup != NULL ? lookup (name, lookup_data) : NULL;
  if (earlier != NULL && earlier->src == NULL)
    return tmap_tag_copy (earlier);
  g_autofree char *quoted = tmap_text_clean (name, QUOTED_CHARS);
  return tmap_fail_null (error, TMAP_ERROR_INVALID,
                         "the tag has only content, and there is no earlier map '%s' with cells to update; expected "
                         "tiles, tileSize and mapSize",
                         quoted);
}

TmapTag *
tmap_tag_parse (const char *text, gsize length, TmapTagLookup lookup, gpointer lookup_data, GError **error)
{
  g_autofree char *content = NULL;
  g_autoptr (GHashTable) attributes = tmap_tag_markup_read (text, length, &content, error);
  if (attributes == NULL)
    return NULL;

  g_autoptr (TmapTag) tag = g_new0 (TmapTag, 1);
  take_location (attributes, "src", &tag->src);
  g_autofree char *name = take_attribute (attributes, "name");
  if (tag->src != NULL && (name == NULL || *name == '\0'))
    {
      g_free (name);
      name = tmap_tag_dup_link_name (tag->src);
    }
  tmap_tag_set_name (tag, name);
  tag->n_layers = tag->src == NULL;
  if (tag->src == NULL && !g_hash_table_contains (attributes, "tiles")
      && !g_hash_table_contains (attributes, "mapsize"))
    {
      g_autoptr (TmapTag) named = g_steal_pointer (&tag);
      if ((tag = copy_earlier (named->name, lookup, lookup_data, error)) == NULL)
        return NULL;
    }
  take_location (attributes, "tiles", &tag->tiles);
  take_location (attributes, "defs", &tag->defs);
  if (!(tag->src != NULL ? read_link : read_grid) (tag, attributes, content, error))
    return NULL;
  /* A chain of updates must not gather more attributes than can be written and read again. */
  if (g_hash_table_size (attributes) > 0)
    g_clear_pointer (&tag->extra, g_hash_table_unref);
  g_hash_table_foreach (attributes, add_extra, tag);
  return g_steal_pointer (&tag);
}
