#include "map/formats/tiled/from-json.h"

#include "base/error.h"
#include "base/text.h"
#include "map/formats/tiled/loose-json.h"

#include <float.h>
#include <string.h>

typedef struct
{
  GBytes *bytes;
  GString *fields; /* of the node that is made next */
  gsize *n_elements;
  GError **error;
} Parser;

typedef gboolean (*AddFunc) (Parser *parser, TmapNode *parent, const TmapJson *item);

/* Whether @value is a number that is written as it would be printed. */
static gboolean
is_plain_number (const TmapJson *value)
{
  return tmap_json_is (value, TMAP_JSON_INTEGER)
         || (tmap_json_is (value, TMAP_JSON_REAL) && value->size <= DBL_DIG && value->text[value->size - 1] != '0'
             && strspn (value->text, "-.0123456789") >= value->size);
}

/* The text of a string, a number or a boolean, which may be in @buffer; NULL for anything else. */
static const char *
format_scalar (const TmapJson *value, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (is_plain_number (value))
    {
      *(char *) mempcpy (buffer, value->text, value->size) = '\0';
      return buffer;
    }
  if (tmap_json_is_number (value))
    return g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.15g", tmap_json_to_real (value));
  if (tmap_json_is_boolean (value))
    return tmap_json_is (value, TMAP_JSON_TRUE) ? "true" : "false";
  return tmap_json_to_text (value);
}

static void
pack (Parser *parser, const char *name, const TmapJson *value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = format_scalar (value, buffer);
  /* Where a number is expected, these get the same error as any other wrong text. */
  if (text == NULL && value != NULL && !tmap_json_is (value, TMAP_JSON_NULL))
    text = tmap_json_is (value, TMAP_JSON_ARRAY) ? "[...]" : "{...}";
  if (text != NULL)
    tmap_node_pack_field (parser->fields, name, text);
}

/* A node with the fields packed so far and the members of @object, which may be NULL. */
static TmapNode *
add_node (Parser *parser, TmapNode *parent, TmapNodeKind kind, const TmapJson *object)
{
  if (!tmap_node_count (parser->n_elements, 1, parser->error))
    return NULL;
  const char *name = NULL;
  const TmapJson *value = NULL;
  TMAP_JSON_FOREACH (object, name, value)
    if (!g_str_equal (name, "data"))
      pack (parser, name, value);
  return tmap_node_new (parent, kind, parser->fields);
}

static const TmapJson *
get_member (const TmapJson *object, const char *name)
{
  const TmapJson *member = tmap_json_get (object, name);
  return tmap_json_is (member, TMAP_JSON_NULL) ? NULL : member;
}

static gboolean
refuse_member (Parser *parser, const TmapNode *owner, const char *name, const char *expected)
{
  tmap_fail (parser->error, TMAP_ERROR_INVALID, "\"%s\" is not %s", name, expected);
  return tmap_node_blame (owner, parser->error);
}

static gboolean
add_each (Parser *parser, TmapNode *parent, const TmapJson *object, const char *name, AddFunc add)
{
  const TmapJson *list = get_member (object, name);
  if (list != NULL && !tmap_json_is (list, TMAP_JSON_ARRAY))
    return refuse_member (parser, parent, name, "an array of objects");
  for (gsize i = 0; i < tmap_json_count_items (list); i++)
    {
      if (!tmap_json_is (tmap_json_get_item (list, i), TMAP_JSON_OBJECT))
        return refuse_member (parser, parent, name, "an array of objects");
      if (!add (parser, parent, tmap_json_get_item (list, i)))
        return FALSE;
    }
  return TRUE;
}

static GBytes *
dup_string (const TmapJson *string)
{
  return g_bytes_new (tmap_json_to_text (string), tmap_json_count_bytes (string));
}

static gboolean add_property_list (Parser *parser, TmapNode *parent, const TmapJson *list);

/* @name is NULL for an item of a list. */
static gboolean
add_property (Parser *parser, TmapNode *parent, const char *name, const TmapJson *value)
{
  if (name != NULL)
    tmap_node_pack_field (parser->fields, "name", name);
  if (!tmap_json_is (value, TMAP_JSON_OBJECT) && !tmap_json_is (value, TMAP_JSON_ARRAY))
    pack (parser, "value", value);
  TmapNode *node = add_node (parser, parent, TMAP_NODE_PROPERTY, NULL);
  if (node == NULL)
    return FALSE;
  node->text = tmap_loose_json_dup_numbers (parser->bytes, value);
  return node->text != NULL || add_property_list (parser, node, value);
}

/* @list is an array of { name, value }, or a dictionary as in old files and in the value of a class. */
static gboolean
add_property_list (Parser *parser, TmapNode *parent, const TmapJson *list)
{
  const char *name = NULL;
  const TmapJson *value = NULL;
  TMAP_JSON_FOREACH (list, name, value)
    if (!add_property (parser, parent, name, value))
      return FALSE;
  for (gsize i = 0; i < tmap_json_count_items (list); i++)
    {
      const TmapJson *item = tmap_json_get_item (list, i);
      if (!add_property (parser, parent, tmap_json_to_text (tmap_json_get (item, "name")),
                         tmap_json_is (item, TMAP_JSON_OBJECT) ? tmap_json_get (item, "value") : item))
        return FALSE;
    }
  return TRUE;
}

/* A node with the properties and the image that @object may have. */
static TmapNode *
add_owner (Parser *parser, TmapNode *parent, TmapNodeKind kind, const TmapJson *object)
{
  TmapNode *node = add_node (parser, parent, kind, object);
  if (node == NULL || !add_property_list (parser, node, tmap_json_get (object, "properties")))
    return NULL;
  if (get_member (object, "image") == NULL)
    return node;
  pack (parser, "source", tmap_json_get (object, "image"));
  pack (parser, "width", tmap_json_get (object, "imagewidth"));
  pack (parser, "height", tmap_json_get (object, "imageheight"));
  pack (parser, "trans", tmap_json_get (object, "transparentcolor"));
  return add_node (parser, node, TMAP_NODE_IMAGE, NULL) != NULL ? node : NULL;
}

static gboolean
add_frame (Parser *parser, TmapNode *parent, const TmapJson *frame)
{
  return add_node (parser, parent, TMAP_NODE_FRAME, frame) != NULL;
}

static gboolean
add_tile (Parser *parser, TmapNode *parent, const TmapJson *tile)
{
  TmapNode *node = add_owner (parser, parent, TMAP_NODE_TILE, tile);
  return node != NULL && add_each (parser, node, tile, "animation", add_frame);
}

/* Before Tiled 1.2, tiles and their properties were two dictionaries, by id. */
static gboolean
add_old_tiles (Parser *parser, TmapNode *parent, const TmapJson *tileset)
{
  const char *id = NULL;
  const TmapJson *value = NULL;
  TMAP_JSON_FOREACH (tmap_json_get (tileset, "tiles"), id, value)
    {
      tmap_node_pack_field (parser->fields, "id", id);
      if (!add_tile (parser, parent, value))
        return FALSE;
    }
  TMAP_JSON_FOREACH (tmap_json_get (tileset, "tileproperties"), id, value)
    {
      tmap_node_pack_field (parser->fields, "id", id);
      TmapNode *node = add_node (parser, parent, TMAP_NODE_TILE, NULL);
      if (node == NULL || !add_property_list (parser, node, value))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_tileset (Parser *parser, TmapNode *parent, const TmapJson *tileset)
{
  TmapNode *node = add_owner (parser, parent, TMAP_NODE_TILESET, tileset);
  const TmapJson *offset = get_member (tileset, "tileoffset");
  return node != NULL && (offset == NULL || add_node (parser, node, TMAP_NODE_TILE_OFFSET, offset) != NULL)
         && add_old_tiles (parser, node, tileset)
         && (tmap_json_is (tmap_json_get (tileset, "tiles"), TMAP_JSON_OBJECT)
             || add_each (parser, node, tileset, "tiles", add_tile));
}

static void
pack_points (Parser *parser, const TmapJson *points)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (gsize i = 0; i < 2 * tmap_json_count_items (points); i++)
    {
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];
      const char *number =
          format_scalar (tmap_json_get (tmap_json_get_item (points, i / 2), i % 2 ? "y" : "x"), buffer);
      g_string_append (text, number != NULL ? number : "?");
      g_string_append_c (text, i % 2 ? ' ' : ',');
    }
  tmap_node_pack_field (parser->fields, "points", text->str);
}

static gboolean
add_object (Parser *parser, TmapNode *parent, const TmapJson *object)
{
  static const struct
  {
    const char *name;
    TmapNodeKind kind;
  } shapes[] = {
    { "text", TMAP_NODE_TEXT },       { "polygon", TMAP_NODE_POLYGON }, { "polyline", TMAP_NODE_POLYLINE },
    { "ellipse", TMAP_NODE_ELLIPSE }, { "capsule", TMAP_NODE_CAPSULE }, { "point", TMAP_NODE_POINT },
  };
  TmapNode *node = add_owner (parser, parent, TMAP_NODE_OBJECT, object);
  for (gsize i = 0; node != NULL && i < G_N_ELEMENTS (shapes); i++)
    {
      const TmapJson *shape = get_member (object, shapes[i].name);
      if (shape == NULL || tmap_json_is (shape, TMAP_JSON_FALSE))
        continue;
      if (tmap_json_is (shape, TMAP_JSON_ARRAY))
        pack_points (parser, shape);
      TmapNode *child = add_node (parser, node, shapes[i].kind, shape);
      if (child != NULL && tmap_json_is (tmap_json_get (shape, "text"), TMAP_JSON_STRING))
        child->text = dup_string (tmap_json_get (shape, "text"));
      return child != NULL;
    }
  return node != NULL;
}

/* Gives @node the "data" of @object, and returns whether that is a string or an array of numbers. */
static gboolean
take_cells (Parser *parser, TmapNode *node, const TmapJson *object)
{
  const TmapJson *data = get_member (object, "data");
  node->text =
      tmap_json_is (data, TMAP_JSON_STRING) ? dup_string (data) : tmap_loose_json_dup_numbers (parser->bytes, data);
  return node->text != NULL || data == NULL
         || (tmap_json_is (data, TMAP_JSON_ARRAY) && tmap_json_count_items (data) == 0);
}

static gboolean
add_chunk (Parser *parser, TmapNode *layer, const TmapJson *chunk)
{
  TmapNode *node = add_node (parser, layer->last_child, TMAP_NODE_CHUNK, chunk);
  return node != NULL
         && (take_cells (parser, node, chunk) || refuse_member (parser, layer, "data", "an array of numbers"));
}

static gboolean
add_data (Parser *parser, TmapNode *parent, const TmapJson *layer)
{
  const TmapJson *encoding = get_member (layer, "encoding");
  if (encoding == NULL || g_strcmp0 (tmap_json_to_text (encoding), "csv") == 0)
    tmap_node_pack_field (parser->fields, "encoding", TMAP_NODE_ARRAY_ENCODING);
  else
    pack (parser, "encoding", encoding);
  pack (parser, "compression", tmap_json_get (layer, "compression"));
  TmapNode *node = add_node (parser, parent, TMAP_NODE_DATA, NULL);
  return node != NULL
         && (take_cells (parser, node, layer) || refuse_member (parser, parent, "data", "an array of numbers"))
         && add_each (parser, parent, layer, "chunks", add_chunk);
}

static gboolean
add_layer (Parser *parser, TmapNode *parent, const TmapJson *layer)
{
  /* A layer whose type is missing or misspelt still shows what it is by what it holds. */
  static const struct
  {
    const char *type, *content;
    TmapNodeKind kind;
  } kinds[] = {
    { "tilelayer", "data", TMAP_NODE_TILE_LAYER },
    { "objectgroup", "objects", TMAP_NODE_OBJECT_LAYER },
    { "imagelayer", "image", TMAP_NODE_IMAGE_LAYER },
    { "group", "layers", TMAP_NODE_GROUP },
  };
  const char *type = tmap_json_to_text (tmap_json_get (layer, "type"));
  gsize row = G_N_ELEMENTS (kinds);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_strcmp0 (type, kinds[i].type) == 0 || (row == G_N_ELEMENTS (kinds) && get_member (layer, kinds[i].content)))
      row = i;
  if (row == G_N_ELEMENTS (kinds))
    return TRUE;
  TmapNode *node = add_owner (parser, parent, kinds[row].kind, layer);
  return node != NULL && (node->kind != TMAP_NODE_TILE_LAYER || add_data (parser, node, layer))
         && add_each (parser, node, layer, "objects", add_object)
         && add_each (parser, node, layer, "layers", add_layer);
}

/* Old files do not say what they are. */
static gboolean
add_root (Parser *parser, TmapNode *parent, const TmapJson *root)
{
  const char *type = tmap_json_to_text (tmap_json_get (root, "type"));
  const TmapJson *object = get_member (root, "object"), *tileset = get_member (root, "tileset");
  if (g_strcmp0 (type, "map") == 0 || get_member (root, "layers") != NULL || get_member (root, "tilesets") != NULL
      || get_member (root, "width") != NULL)
    {
      TmapNode *node = add_owner (parser, parent, TMAP_NODE_MAP, root);
      return node != NULL && add_each (parser, node, root, "tilesets", add_tileset)
             && add_each (parser, node, root, "layers", add_layer);
    }
  if (object != NULL || g_strcmp0 (type, "template") == 0)
    {
      TmapNode *node = add_node (parser, parent, TMAP_NODE_TEMPLATE, NULL);
      return node != NULL && (tileset == NULL || add_tileset (parser, node, tileset))
             && (object == NULL || add_object (parser, node, object));
    }
  if (g_strcmp0 (type, "tileset") == 0 || get_member (root, "tilewidth") != NULL || get_member (root, "tiles") != NULL
      || get_member (root, "image") != NULL || get_member (root, "source") != NULL)
    return add_tileset (parser, parent, root);
  return tmap_fail (parser->error, TMAP_ERROR_INVALID, "the JSON is not a Tiled map, tileset or template");
}

TmapNode *
tmap_tiled_json_parse (GBytes *bytes, gsize *n_elements, char **repair, GError **error)
{
  g_autoptr (TmapJson) root = tmap_loose_json_parse (bytes, repair, error);
  g_autoptr (GString) fields = g_string_new (NULL);
  Parser parser = { .bytes = bytes, .fields = fields, .n_elements = n_elements, .error = error };
  g_autoptr (TmapNode) holder = tmap_node_new (NULL, TMAP_NODE_GROUP, fields);
  return root != NULL && add_root (&parser, holder, root) ? g_steal_pointer (&holder->first_child) : NULL;
}

/* The first character of the value of a member called @quoted_name, at any depth; or NUL. */
static char
peek_member (GBytes *bytes, const char *quoted_name)
{
  gsize length = 0;
  const char *p = tmap_text_skip_bom (bytes, &length), *end = p + length;
  while ((p = memmem (p, end - p, quoted_name, strlen (quoted_name))) != NULL)
    {
      p = tmap_text_skip_space (p + strlen (quoted_name), end);
      if (p < end && *p == ':' && (p = tmap_text_skip_space (p + 1, end)) < end)
        return *p;
    }
  return '\0';
}

gboolean
tmap_tiled_json_starts (GBytes *bytes)
{
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length), *start = tmap_text_skip_space (text, text + length);
  return start < text + length && *start == '{';
}

gboolean
tmap_tiled_json_recognises (GBytes *bytes)
{
  return tmap_tiled_json_starts (bytes)
         && (peek_member (bytes, "\"layers\"") == '[' || peek_member (bytes, "\"tilewidth\"") != '\0'
             || peek_member (bytes, "\"tileheight\"") != '\0' || peek_member (bytes, "\"tiledversion\"") != '\0');
}
