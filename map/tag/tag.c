#include "map/tag/tag.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "map/builtin.h"
#include "map/tag/cells.h"

#include <string.h>

#define DEFAULT_NAME "Map"
#define FINGERPRINT_CHARS 16

typedef enum
{
  TEXT,   /* a char *, which is NULL if it is blank */
  SIZE,   /* a TmapSize, which is 0,0 if it is absent */
  NUMBER, /* an int from 1 up, which is 1 if it is absent */
} Kind;

typedef enum
{
  WITH_CELLS = 1 << 0,
  WITH_SRC = 1 << 1,
  WITH_BOTH = WITH_CELLS | WITH_SRC,
  NAMES_TILES = 1 << 2, /* it bears on what a cell value means */
} Use;

typedef struct
{
  const char *name;
  Kind kind;
  gsize offset; /* in TmapTag */
  Use use;      /* in the other kind of tag, it is one of the unknown ones */
  int most;
} Attribute;

/* In the order in which they are written. The name comes before them, and the encoding last. */
static const Attribute attributes[] = {
  { "src", TEXT, offsetof (TmapTag, src), WITH_BOTH },
  { "tiles", TEXT, offsetof (TmapTag, tiles), WITH_BOTH | NAMES_TILES },
  { "defs", TEXT, offsetof (TmapTag, defs), WITH_BOTH | NAMES_TILES },
  { "tileSize", SIZE, offsetof (TmapTag, tile_px), WITH_CELLS | NAMES_TILES, TMAP_MAX_TAG_TILE_PX },
  { "mapSize", SIZE, offsetof (TmapTag, size), WITH_CELLS, TMAP_MAX_TAG_SIDE_CELLS },
  /* The size is that of the other file, so a tag's own limit does not apply. */
  { "mapSize", SIZE, offsetof (TmapTag, size), WITH_SRC, TMAP_MAX_MAP_CELLS },
  { "layers", NUMBER, offsetof (TmapTag, n_layers), WITH_CELLS, TMAP_MAX_TAG_LAYERS },
  { "empty", TEXT, offsetof (TmapTag, empty), WITH_CELLS },
  { "needs", TEXT, offsetof (TmapTag, needs), WITH_BOTH },
};

#define FOR_EACH_ATTRIBUTE(row)                                                                                        \
  for (const Attribute *row = attributes; row < attributes + G_N_ELEMENTS (attributes); row++)
#define FIELD(type, tag, row) G_STRUCT_MEMBER (type, tag, (row)->offset)

static Use
get_use (const TmapTag *tag)
{
  return tag->src != NULL ? WITH_SRC : WITH_CELLS;
}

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

void
tmap_tag_set_name (TmapTag *tag, const char *name)
{
  g_autofree char *clean = tmap_text_clean (name != NULL ? name : "", TMAP_MAX_NAME_CHARS);
  replace_string (&tag->name, clean[strspn (clean, " ")] != '\0' ? clean : DEFAULT_NAME);
}

const char *
tmap_tag_get_extra (const TmapTag *tag, const char *name)
{
  return tag->extra != NULL ? g_hash_table_lookup (tag->extra, name) : NULL;
}

void
tmap_tag_set_extra (TmapTag *tag, const char *name, const char *value)
{
  if (tag->extra == NULL)
    tag->extra = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (value != NULL)
    g_hash_table_insert (tag->extra, g_strdup (name), g_strdup (value));
  else if (g_hash_table_remove (tag->extra, name), g_hash_table_size (tag->extra) == 0)
    g_clear_pointer (&tag->extra, g_hash_table_unref);
}

char *
tmap_tag_dup_option (const TmapTag *tag, const TmapOption *option)
{
  FOR_EACH_ATTRIBUTE (row)
    if (g_str_equal (row->name, option->attribute) && row->kind == TEXT)
      return g_strdup (FIELD (char *, tag, row));
    else if (g_str_equal (row->name, option->attribute) && row->kind == SIZE && FIELD (TmapSize, tag, row).width > 0)
      return g_strdup_printf ("%d", FIELD (TmapSize, tag, row).width);
  return g_strdup (tmap_options_get ((const char *const *) tag->options, option->name));
}

static void
add_extra (gpointer name, gpointer value, gpointer tag)
{
  tmap_tag_set_extra (tag, name, value);
}

TmapTag *
tmap_tag_new_like (const TmapTag *like, TmapSize size, int n_layers)
{
  TmapTag *tag = g_memdup2 (like, sizeof *like);
  FOR_EACH_ATTRIBUTE (row)
    if (row->kind == TEXT)
      FIELD (char *, tag, row) = g_strdup (FIELD (char *, like, row));
  tag->name = g_strdup (like->name);
  tag->options = g_strdupv (like->options);
  tag->encoding = NULL;
  tag->size = size;
  tag->n_layers = n_layers;
  tag->cells = g_new0 (guint16, tmap_tag_count_cells (tag));
  tag->extra = NULL;
  if (like->extra != NULL)
    g_hash_table_foreach (like->extra, add_extra, tag);
  return tag;
}

void
tmap_tag_grow_layers (TmapTag *tag, int n_layers)
{
  if (n_layers <= tag->n_layers)
    return;
  gsize n_before = tmap_tag_count_cells (tag);
  tag->n_layers = n_layers;
  tag->cells = g_renew (guint16, tag->cells, tmap_tag_count_cells (tag));
  memset (tag->cells + n_before, 0, (tmap_tag_count_cells (tag) - n_before) * sizeof *tag->cells);
}

TmapTag *
tmap_tag_copy (const TmapTag *tag)
{
  TmapTag *copy = tmap_tag_new_like (tag, tag->size, 0);
  copy->encoding = g_strdup (tag->encoding);
  copy->n_layers = tag->n_layers;
  copy->cells = g_memdup2 (tag->cells, tmap_tag_count_cells (tag) * sizeof (guint16));
  return copy;
}

void
tmap_tag_free (TmapTag *tag)
{
  if (tag == NULL)
    return;
  FOR_EACH_ATTRIBUTE (row)
    if (row->kind == TEXT)
      g_free (FIELD (char *, tag, row));
  g_free (tag->name);
  g_strfreev (tag->options);
  g_free (tag->encoding);
  g_free (tag->cells);
  g_clear_pointer (&tag->extra, g_hash_table_unref);
  g_free (tag);
}

/* Writing and comparing */

static void
append_attributes (GString *text, const TmapTag *tag, Use use)
{
  FOR_EACH_ATTRIBUTE (row)
    {
      if ((row->use & use) == 0)
        continue;
      if (row->kind == TEXT && FIELD (char *, tag, row) != NULL)
        tmap_tag_markup_append_attribute (text, row->name, FIELD (char *, tag, row));
      else if (row->kind == SIZE && FIELD (TmapSize, tag, row).width > 0)
        g_string_append_printf (text, " %s='%d,%d'", row->name, FIELD (TmapSize, tag, row).width,
                                FIELD (TmapSize, tag, row).height);
      else if (row->kind == NUMBER && FIELD (int, tag, row) > 1)
        g_string_append_printf (text, " %s='%d'", row->name, FIELD (int, tag, row));
    }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

/* The tag up to its encoding. */
static GString *
new_head (const TmapTag *tag)
{
  GString *text = g_string_new (TMAP_TAG_START);
  tmap_tag_markup_append_attribute (text, "name", tag->name);
  append_attributes (text, tag, get_use (tag));
  for (const TmapOption *option = tmap_options; tag->options != NULL && option->name != NULL; option++)
    {
      const char *value = tmap_options_get ((const char *const *) tag->options, option->name);
      if (value != NULL)
        tmap_tag_markup_append_attribute (text, option->attribute, value);
    }
  g_autoptr (GList) names = tag->extra != NULL ? g_list_sort (g_hash_table_get_keys (tag->extra), compare_names) : NULL;
  for (const GList *name = names; name != NULL; name = name->next)
    tmap_tag_markup_append_attribute (text, name->data, tmap_tag_get_extra (tag, name->data));
  return text;
}

gboolean
tmap_tag_has_same_tiles (const TmapTag *a, const TmapTag *b)
{
  g_autoptr (GString) text_a = g_string_new (NULL), text_b = g_string_new (NULL);
  append_attributes (text_a, a, NAMES_TILES);
  append_attributes (text_b, b, NAMES_TILES);
  return g_string_equal (text_a, text_b);
}

gboolean
tmap_tag_equal (const TmapTag *a, const TmapTag *b)
{
  g_autoptr (GString) head_a = new_head (a), head_b = new_head (b);
  return g_string_equal (head_a, head_b)
         && (a->src != NULL || memcmp (a->cells, b->cells, tmap_tag_count_cells (a) * sizeof (guint16)) == 0);
}

char *
tmap_tag_dup_fingerprint (const TmapTag *tag)
{
  g_autoptr (GString) all = new_head (tag);
  g_string_append_len (all, (const char *) tag->cells, (gssize) (tmap_tag_count_cells (tag) * sizeof (guint16)));
  char *digest = g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) all->str, all->len);
  digest[FINGERPRINT_CHARS] = '\0';
  return digest;
}

static char *
write_tag (const TmapTag *tag, const char *encoding, TmapEffort effort, GError **error)
{
  const TmapEncoding *used = NULL;
  g_autofree char *content = NULL;
  if (tag->src == NULL
      && (content = tmap_encoding_encode (encoding, tag->cells, tmap_tag_count_cells (tag), effort, &used, error))
             == NULL)
    return NULL;
  g_autoptr (GString) text = new_head (tag);
  if (content != NULL)
    g_string_append_printf (text, " enc='%s'>%s" TMAP_TAG_END, used->name, content);
  else
    g_string_append (text, "/>");
  if (text->len > TMAP_MAX_TAG_BYTES)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the tag would be %zu bytes, which is past the limit of %d MiB",
                           text->len, TMAP_MAX_TAG_BYTES / TMAP_MEBI);
  return g_string_free (g_steal_pointer (&text), FALSE);
}

char *
tmap_tag_write (const TmapTag *tag, const char *encoding, GError **error)
{
  return write_tag (tag, encoding, TMAP_EFFORT_SHORTEST, error);
}

char *
tmap_tag_write_quickly (const TmapTag *tag, const char *encoding, GError **error)
{
  return write_tag (tag, encoding, TMAP_EFFORT_QUICK, error);
}

/* Reading */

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
  g_autofree char *quoted = tmap_text_quote (text);
  return tmap_fail (error, code, "%s is '%s'; expected width,height, each from 1 to %d", attribute, quoted, most);
}

static char *
take_value (GHashTable *given, const char *name)
{
  g_autofree char *key = g_ascii_strdown (name, -1);
  char *value = g_strdup (g_hash_table_lookup (given, key));
  g_hash_table_remove (given, key);
  return value;
}

static gboolean
take_attribute (TmapTag *tag, const Attribute *row, GHashTable *given, GError **error)
{
  g_autofree char *value = take_value (given, row->name);
  if (value != NULL && row->kind == TEXT)
    replace_string (&FIELD (char *, tag, row), *g_strstrip (value) != '\0' ? value : NULL);
  if (value == NULL || row->kind == TEXT)
    return TRUE;
  if (row->kind == SIZE)
    return tmap_tag_parse_size (row->name, value, row->most, &FIELD (TmapSize, tag, row), error);
  TmapErrorCode code = TMAP_ERROR_INVALID;
  const char *p = value;
  if (read_number (&p, row->most, &FIELD (int, tag, row), &code) && *p == '\0')
    return TRUE;
  g_autofree char *quoted = tmap_text_quote (value);
  return tmap_fail (error, code, "%s is '%s'; expected a number from 1 to %d", row->name, quoted, row->most);
}

static void
take_options (TmapTag *link, GHashTable *given)
{
  for (const TmapOption *option = tmap_options; option->name != NULL; option++)
    {
      g_autofree char *value = take_value (given, option->attribute);
      if (value != NULL && *g_strstrip (value) != '\0')
        tmap_options_add (&link->options, option, value);
    }
}

static gboolean
check_needs (const char *needs, GError **error)
{
  g_auto (GStrv) names = g_strsplit_set (needs != NULL ? needs : "", " ,", -1);
  for (GStrv name = names; *name != NULL; name++)
    {
      gboolean is_known = **name == '\0';
      FOR_EACH_ATTRIBUTE (row)
        is_known |= g_ascii_strcasecmp (row->name, *name) == 0;
      for (const TmapOption *option = tmap_options; option->name != NULL; option++)
        is_known |= g_ascii_strcasecmp (option->attribute, *name) == 0;
      g_autofree char *quoted = is_known ? NULL : tmap_text_quote (*name);
      if (!is_known)
        return tmap_fail (error, TMAP_ERROR_INVALID,
                          "the map needs '%s', which this chat-tilemap lacks; a newer version shows it", quoted);
    }
  return TRUE;
}

static gboolean
read_cells (TmapTag *tag, GHashTable *given, const char *content, GError **error)
{
  if (tmap_location_is_builtin (tag->tiles))
    tag->tile_px = (TmapSize){ TMAP_BUILTIN_TILE_PX, TMAP_BUILTIN_TILE_PX };
  if (tag->size.width == 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has no mapSize; expected mapSize='width,height' in tiles");
  if (tag->tiles == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has no tiles; expected tiles='URL' or tiles='builtin:NAME'");
  if (tag->tile_px.width == 0 && tmap_builtin_is_name (tag->tiles))
    return tmap_fail (error, TMAP_ERROR_INVALID,
                      "the tag has no tileSize; for the built-in set, write tiles='" TMAP_BUILTIN_PREFIX "%s'",
                      tag->tiles);
  if (tag->tile_px.width == 0)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the tag has no tileSize; expected tileSize='width,height' in pixels");

  g_autofree char *name = take_value (given, "enc");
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
  g_autofree char *quoted = tmap_text_quote (name);
  return tmap_fail_null (error, TMAP_ERROR_INVALID,
                         "the tag has only content, and there is no earlier map '%s' with cells to update; expected "
                         "tiles, tileSize and mapSize",
                         quoted);
}

TmapTag *
tmap_tag_parse (const char *text, gsize length, TmapTagLookup lookup, gpointer lookup_data, GError **error)
{
  g_autofree char *content = NULL;
  g_autoptr (GHashTable) given = tmap_tag_markup_read (text, length, &content, error);
  if (given == NULL || !check_needs (g_hash_table_lookup (given, "needs"), error))
    return NULL;

  /* Which attributes there are depends on src, which is the first. */
  g_autoptr (TmapTag) tag = g_new0 (TmapTag, 1);
  take_attribute (tag, attributes, given, NULL);
  g_autofree char *name = take_value (given, "name");
  g_autofree char *link_name = tag->src != NULL ? tmap_tag_dup_link_name (tag->src) : NULL;
  tmap_tag_set_name (tag, name != NULL && *name != '\0' ? name : link_name);
  tag->n_layers = tag->src == NULL;
  const char *size = g_hash_table_lookup (given, "mapsize");
  if (tag->src == NULL && size == NULL && !g_hash_table_contains (given, "tiles"))
    {
      g_autoptr (TmapTag) named = g_steal_pointer (&tag);
      if ((tag = copy_earlier (named->name, lookup, lookup_data, error)) == NULL)
        return NULL;
    }
  if (tag->src != NULL && content[strspn (content, " \t\r\n")] != '\0')
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "the tag has both src and content; expected one of them");
  /* A link may give its width alone. */
  if (tag->src != NULL && size != NULL && *size != '\0' && size[strspn (size, "0123456789")] == '\0')
    g_hash_table_insert (given, g_strdup ("mapsize"), g_strconcat (size, ",1", NULL));

  FOR_EACH_ATTRIBUTE (row)
    if ((row->use & get_use (tag)) != 0 && !take_attribute (tag, row, given, error))
      return NULL;
  if (tag->src == NULL && !read_cells (tag, given, content, error))
    return NULL;
  if (tag->src != NULL)
    take_options (tag, given);
  /* A chain of updates must not gather more attributes than can be written and read again. */
  if (g_hash_table_size (given) > 0)
    g_clear_pointer (&tag->extra, g_hash_table_unref);
  g_hash_table_foreach (given, add_extra, tag);
  return g_steal_pointer (&tag);
}
