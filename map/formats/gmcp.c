#include "map/formats/gmcp.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/formats/json.h"
#include "map/formats/tag-map.h"
#include "map/tag/cells.h"

#include <string.h>

#define PACKAGE_PREFIX "beip.tilemap."
#define INFO PACKAGE_PREFIX "info"
#define DATA PACKAGE_PREFIX "data"

typedef struct
{
  char *name, *tiles;
  TmapSize tile_px, size;
  const TmapEncoding *encoding;         /* of the next data */
  char *content;                        /* NULL while the cells are all 0 */
  const TmapEncoding *content_encoding; /* of .content */
} Entry;

struct TmapGmcp
{
  GPtrArray *entries; /* the one that was named longest ago comes first */
};

/* Without @found, only the first map is followed and no cells are decoded on the way. */
typedef struct
{
  TmapGmcp *gmcp;
  TmapGmcpFunc found;
  gpointer data;
} Reading;

static void
free_entry (gpointer data)
{
  Entry *entry = data;
  g_free (entry->name);
  g_free (entry->tiles);
  g_free (entry->content);
  g_free (entry);
}

TmapGmcp *
tmap_gmcp_new (void)
{
  TmapGmcp *gmcp = g_new (TmapGmcp, 1);
  gmcp->entries = g_ptr_array_new_with_free_func (free_entry);
  return gmcp;
}

void
tmap_gmcp_free (TmapGmcp *gmcp)
{
  if (gmcp == NULL)
    return;
  g_ptr_array_unref (gmcp->entries);
  g_free (gmcp);
}

static Entry *
find_entry (TmapGmcp *gmcp, const char *name)
{
  for (guint i = 0; i < gmcp->entries->len; i++)
    {
      Entry *entry = g_ptr_array_index (gmcp->entries, i);
      if (g_str_equal (entry->name, name))
        {
          g_ptr_array_add (gmcp->entries, g_ptr_array_steal_index (gmcp->entries, i));
          return entry;
        }
    }
  return NULL;
}

static Entry *
add_entry (TmapGmcp *gmcp, const char *name)
{
  if (gmcp->entries->len == TMAP_MAX_STREAM_MAPS)
    g_ptr_array_remove_index (gmcp->entries, 0);
  Entry *entry = g_new0 (Entry, 1);
  entry->name = g_strdup (name);
  entry->encoding = tmap_encoding_find (TMAP_DEFAULT_ENCODING, NULL);
  g_ptr_array_add (gmcp->entries, entry);
  return entry;
}

static TmapTag *
make_tag (const Entry *entry, GError **error)
{
  TmapSize tile_px = entry->tile_px;
  if (tmap_location_is_builtin (entry->tiles))
    tile_px = (TmapSize){ TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX };
  const char *absent = entry->size.width == 0 ? "map-size"
                       : entry->tiles == NULL ? "tile-url"
                       : tile_px.width == 0   ? "tile-size"
                                              : NULL;
  if (absent != NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "it has no %s; expected one in " INFO, absent);
  g_autoptr (TmapTag) tag = tmap_tag_new (entry->name, entry->tiles, tile_px, entry->size, 1);
  if (entry->content == NULL)
    return g_steal_pointer (&tag);
  tag->encoding = g_strdup (entry->content_encoding->name);
  g_free (tag->cells);
  tag->cells = tmap_encoding_decode (entry->content_encoding, entry->content, tmap_tag_count_cells (tag), error);
  return tag->cells != NULL ? g_steal_pointer (&tag) : NULL;
}

static gboolean
announce (const Reading *reading, const Entry *entry, GError **error)
{
  if (reading->found == NULL)
    return TRUE;
  g_autoptr (TmapTag) tag = make_tag (entry, error);
  if (tag != NULL)
    reading->found (tag, reading->data);
  return tag != NULL;
}

/* Leaves *@text alone if there is no such field. */
static gboolean
get_field (const TmapJson *info, const char *key, const char **text, GError **error)
{
  const TmapJson *value = tmap_json_get (info, key);
  if (value != NULL && !tmap_json_is (value, TMAP_JSON_STRING))
    return tmap_fail (error, TMAP_ERROR_INVALID, "%s is not text; expected a string", key);
  *text = value != NULL ? tmap_json_to_text (value) : *text;
  return TRUE;
}

static gboolean
get_size (const TmapJson *info, const char *key, int most, TmapSize *size, GError **error)
{
  const char *text = NULL;
  return get_field (info, key, &text, error) && (text == NULL || tmap_tag_parse_size (key, text, most, size, error));
}

static gboolean
is_same_size (TmapSize a, TmapSize b)
{
  return a.width == b.width && a.height == b.height;
}

static gboolean
read_info (const Reading *reading, const char *name, const TmapJson *info, GError **error)
{
  if (!tmap_json_is (info, TMAP_JSON_OBJECT))
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "its info is not an object; expected tile-url, tile-size and map-size");
  Entry *entry = find_entry (reading->gmcp, name);
  entry = entry != NULL ? entry : add_entry (reading->gmcp, name);
  TmapSize tile_px = entry->tile_px, size = entry->size;
  const char *tiles = entry->tiles, *encoding_name = entry->encoding->name;
  const TmapEncoding *encoding = NULL;
  if (!get_field (info, "tile-url", &tiles, error) || !get_field (info, "enc", &encoding_name, error)
      || !get_field (info, "encoding", &encoding_name, error)
      || !get_size (info, "tile-size", TMAP_MAX_TAG_TILE_PX, &tile_px, error)
      || !get_size (info, "map-size", TMAP_MAX_TAG_SIDE_CELLS, &size, error)
      || (encoding = tmap_encoding_find (encoding_name, error)) == NULL)
    return FALSE;

  gboolean looks_new = g_strcmp0 (tiles, entry->tiles) != 0 || !is_same_size (tile_px, entry->tile_px);
  if (!is_same_size (size, entry->size))
    g_clear_pointer (&entry->content, g_free);
  char *copy = g_strdup (tiles);
  g_free (entry->tiles);
  entry->tiles = copy;
  entry->tile_px = tile_px;
  entry->size = size;
  entry->encoding = encoding;
  return entry->content == NULL || !looks_new || announce (reading, entry, error);
}

static gboolean
read_data (const Reading *reading, const char *name, const TmapJson *content, GError **error)
{
  Entry *entry = find_entry (reading->gmcp, name);
  if (entry == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "it has data but no info; expected " INFO " first");
  if (!tmap_json_is (content, TMAP_JSON_STRING))
    return tmap_fail (error, TMAP_ERROR_INVALID, "its data is not text; expected the cells in a string");
  g_autofree char *text = g_strdup (tmap_json_to_text (content));
  Entry changed = *entry;
  changed.content = text;
  changed.content_encoding = entry->encoding;
  if (!announce (reading, &changed, error))
    return FALSE;
  g_free (entry->content);
  entry->content = g_steal_pointer (&text);
  entry->content_encoding = entry->encoding;
  return TRUE;
}

static void
name_map (GError **error, const char *name)
{
  g_autofree char *quoted = tmap_text_quote (name);
  g_prefix_error (error, "the map '%s': ", quoted);
}

static gboolean
read_maps (const Reading *reading, gboolean is_info, const TmapJson *maps, GError **error)
{
  gboolean all_read = TRUE;
  const char *name;
  const TmapJson *value;
  TMAP_JSON_FOREACH (maps, name, value)
    {
      if (reading->found == NULL && reading->gmcp->entries->len > 0 && find_entry (reading->gmcp, name) == NULL)
        continue;
      GError **first_error = all_read ? error : NULL;
      if (!(is_info ? read_info : read_data) (reading, name, value, first_error))
        {
          name_map (first_error, name);
          all_read = FALSE;
        }
    }
  return all_read;
}

/* Just past the object that starts at @text, so that the clipboard form's extra brace is left out. */
static const char *
skip_object (const char *text, const char *end)
{
  gboolean in_string = FALSE;
  gsize depth = 0;
  for (const char *p = text; p < end; p++)
    if (in_string && *p == '\\' && p + 1 < end)
      p++;
    else if (*p == '"')
      in_string = !in_string;
    else if (!in_string && *p == '{')
      depth++;
    else if (!in_string && *p == '}' && --depth == 0)
      return p + 1;
  return end;
}

static gboolean
is_at (const char *text, const char *end, const char *word)
{
  return (gsize) (end - text) >= strlen (word) && g_ascii_strncasecmp (text, word, strlen (word)) == 0;
}

/* The first message in @length bytes of @text, or NULL. */
static const char *
find_message (const char *text, gsize length)
{
  for (const char *p = text, *end = text + length; p < end; p++)
    if ((*p == 'b' || *p == 'B') && (is_at (p, end, INFO) || is_at (p, end, DATA)))
      {
        const char *object = p + strlen (INFO);
        while (object < end && g_ascii_isspace (*object))
          object++;
        if (object < end && *object == '{')
          return p;
      }
  return NULL;
}

static gboolean
read_messages (const Reading *reading, const char *text, gsize length, GError **error)
{
  for (const char *end = text + length, *message; (message = find_message (text, end - text)) != NULL;)
    {
      gboolean is_info = is_at (message, end, INFO);
      const char *object = memchr (message, '{', end - message);
      text = skip_object (object, end);
      if (text - object > TMAP_MAX_TAG_BYTES)
        return tmap_fail (error, TMAP_ERROR_LIMIT, "%s is longer than the limit of %d MiB", is_info ? INFO : DATA,
                          TMAP_MAX_TAG_BYTES / TMAP_MEBI);
      g_autoptr (TmapJson) maps = tmap_json_parse (object, text - object, error);
      if (maps == NULL)
        g_prefix_error (error, "%s: ", is_info ? INFO : DATA);
      if (maps == NULL || !read_maps (reading, is_info, maps, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tmap_gmcp_read_line (TmapGmcp *gmcp, const char *line, gsize length, TmapGmcpFunc found, gpointer data, GError **error)
{
  g_return_val_if_fail (found != NULL, FALSE);
  return read_messages (&(Reading){ gmcp, found, data }, line, length, error);
}

/* The format. */

static gboolean
recognise_gmcp (GBytes *bytes, G_GNUC_UNUSED const TmapReader *reader)
{
  gsize length = 0, tag_length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  const char *tag = tmap_tag_find (text, length, &tag_length);
  return find_message (text, tag != NULL ? (gsize) (tag - text) : length) != NULL;
}

static TmapMap *
read_gmcp (const TmapFile *file, const TmapReader *reader, GError **error)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (file->bytes, &length);
  g_autoptr (TmapGmcp) gmcp = tmap_gmcp_new ();
  if (!read_messages (&(Reading){ .gmcp = gmcp }, text, length, error))
    return NULL;
  if (gmcp->entries->len == 0)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, INFO " names no map; expected at least one");
  const Entry *entry = g_ptr_array_index (gmcp->entries, 0);
  g_autoptr (TmapTag) tag = make_tag (entry, error);
  if (tag == NULL)
    name_map (error, entry->name);
  return tag != NULL ? tmap_tag_to_map (tag, file->location, reader, error) : NULL;
}

const TmapFormat tmap_format_gmcp = { .recognises = recognise_gmcp, .read = read_gmcp };

/* Writing. */

static char *
quote (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (json_t) string = json_string (valid);
  gsize length = json_dumpb (string, NULL, 0, JSON_ENCODE_ANY);
  char *quoted = g_malloc0 (length + 1);
  json_dumpb (string, quoted, length, JSON_ENCODE_ANY);
  return quoted;
}

char *
tmap_gmcp_write (const TmapTag *tag, const char *encoding, GError **error)
{
  const char *misfit = tag->src != NULL ? "src" : tag->defs != NULL ? "defs" : tag->n_layers > 1 ? "layers" : NULL;
  if (misfit != NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID,
                           "the map has %s, which BeipMU's two-line form cannot hold; write it as a tag instead",
                           misfit);
  const TmapEncoding *used = NULL;
  g_autofree char *content =
      tmap_encoding_encode (encoding, tag->cells, tmap_tag_count_cells (tag), TMAP_EFFORT_SHORTEST, &used, error);
  if (content == NULL)
    return NULL;
  /* BeipMU spells them Hex_4 and ZBase64_8. */
  g_autofree char *spelling = g_strdup (used->name);
  for (int i = 0; i <= (*used->name == 'z'); i++)
    spelling[i] = g_ascii_toupper (spelling[i]);
  g_autofree char *name = quote (tag->name), *tiles = quote (tag->tiles);
  return g_strdup_printf (INFO " {%s: {\"tile-url\": %s, \"tile-size\": \"%d,%d\", \"map-size\": \"%d,%d\", "
                               "\"encoding\": \"%s\"}}\n" DATA " {%s: \"%s\"}",
                          name, tiles, tag->tile_px.width, tag->tile_px.height, tag->size.width, tag->size.height,
                          spelling, name, content);
}
