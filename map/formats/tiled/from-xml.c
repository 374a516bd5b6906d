/* It is read by SAX and in pieces, because libxml2's tree parser refuses the text of a large CSV layer. */
#include "map/formats/tiled/from-xml.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#define PIECE_BYTES 65536
#define MESSAGE_CHARS 160

typedef struct
{
  const char *name;
  TmapNodeKind kind;
  gboolean is_root, has_text;
} Element;

static const Element elements[] = {
  { .name = "object", .kind = TMAP_NODE_OBJECT },
  { .name = "property", .kind = TMAP_NODE_PROPERTY, .has_text = TRUE },
  { .name = "item", .kind = TMAP_NODE_PROPERTY, .has_text = TRUE },
  { .name = "chunk", .kind = TMAP_NODE_CHUNK, .has_text = TRUE },
  { .name = "data", .kind = TMAP_NODE_DATA, .has_text = TRUE },
  { .name = "text", .kind = TMAP_NODE_TEXT, .has_text = TRUE },
  { .name = "map", .kind = TMAP_NODE_MAP, .is_root = TRUE },
  { .name = "template", .kind = TMAP_NODE_TEMPLATE, .is_root = TRUE },
  { .name = "tileset", .kind = TMAP_NODE_TILESET, .is_root = TRUE },
  { .name = "tileoffset", .kind = TMAP_NODE_TILE_OFFSET },
  { .name = "tile", .kind = TMAP_NODE_TILE },
  { .name = "frame", .kind = TMAP_NODE_FRAME },
  { .name = "image", .kind = TMAP_NODE_IMAGE },
  { .name = "group", .kind = TMAP_NODE_GROUP },
  { .name = "layer", .kind = TMAP_NODE_TILE_LAYER },
  { .name = "objectgroup", .kind = TMAP_NODE_OBJECT_LAYER },
  { .name = "imagelayer", .kind = TMAP_NODE_IMAGE_LAYER },
  { .name = "ellipse", .kind = TMAP_NODE_ELLIPSE },
  { .name = "capsule", .kind = TMAP_NODE_CAPSULE },
  { .name = "point", .kind = TMAP_NODE_POINT },
  { .name = "polygon", .kind = TMAP_NODE_POLYGON },
  { .name = "polyline", .kind = TMAP_NODE_POLYLINE },
};

/* An element whose end has not come yet. */
typedef struct
{
  TmapNode *node; /* takes its children; NULL if they are skipped */
  GString *text;  /* NULL if its text is skipped */
} Level;

typedef struct
{
  xmlParserCtxt *context;
  gboolean root_only; /* stop at the first element */
  TmapNode *root;
  Level levels[TMAP_MAX_NESTING + 1];
  int depth;
  GString *fields;
  gsize *n_elements;
  GError *error;
} Parser;

static const Element *
find_element (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (elements); i++)
    if (g_str_equal (name, elements[i].name))
      return &elements[i];
  return NULL;
}

static void
stop (Parser *parser, GError *error)
{
  g_prefix_error (&error, "line %d: ", xmlSAX2GetLineNumber (parser->context));
  if (parser->error == NULL)
    parser->error = g_steal_pointer (&error);
  g_clear_error (&error);
  xmlStopParser (parser->context);
}

static void
stop_at_limit (Parser *parser, const char *what, int limit)
{
  stop (parser, g_error_new (TMAP_ERROR, TMAP_ERROR_LIMIT, "%s than the limit of %d", what, limit));
}

static void
stop_at_name (Parser *parser, const char *before, const char *name, const char *after)
{
  g_autofree char *clean = tmap_text_clean (name, MESSAGE_CHARS);
  stop (parser, g_error_new (TMAP_ERROR, TMAP_ERROR_INVALID, "%s%s%s", before, clean, after));
}

static void
pack_attribute (GString *fields, const char *name, const char *value)
{
  /* A parser that expands no entities leaves every ampersand in this form. */
  static const char ampersand[] = "&#38;";
  if (strstr (value, ampersand) == NULL)
    {
      tmap_node_pack_field (fields, name, value);
      return;
    }
  g_autoptr (GString) plain = g_string_new (NULL);
  for (; *value != '\0'; value += strncmp (value, ampersand, strlen (ampersand)) == 0 ? strlen (ampersand) : 1)
    g_string_append_c (plain, *value);
  tmap_node_pack_field (fields, name, plain->str);
}

static void
append_cell (GString *text, const char *const *attributes)
{
  const char *gid = "0";
  for (; attributes[0] != NULL; attributes += 2)
    if (g_str_equal (attributes[0], "gid"))
      gid = attributes[1];
  g_string_append (text, gid);
  g_string_append_c (text, ',');
}

static Level
add_node (Parser *parser, TmapNode *parent, const Element *element, const char *const *attributes)
{
  GError *error = NULL;
  if (!tmap_node_count (parser->n_elements, 1, &error))
    {
      stop (parser, error);
      return (Level){ 0 };
    }
  for (; attributes[0] != NULL; attributes += 2)
    pack_attribute (parser->fields, attributes[0], attributes[1]);
  TmapNode *node = tmap_node_new (parent, element->kind, parser->fields);
  node->line = xmlSAX2GetLineNumber (parser->context);
  return (Level){ node, element->has_text ? g_string_new (NULL) : NULL };
}

static Level
open_root (Parser *parser, const char *name, const char *const *attributes)
{
  const Element *element = find_element (name);
  if (element == NULL || !element->is_root)
    {
      stop_at_name (parser, "the XML starts with <", name, ">; expected <map>, <tileset> or <template>");
      return (Level){ 0 };
    }
  Level level = add_node (parser, NULL, element, attributes);
  parser->root = level.node;
  if (parser->root_only)
    xmlStopParser (parser->context);
  return level;
}

static Level
open_child (Parser *parser, Level parent, const char *name, const char *const *attributes)
{
  if (parent.node == NULL)
    return (Level){ 0 };
  if (parent.node->kind == TMAP_NODE_DATA || parent.node->kind == TMAP_NODE_CHUNK)
    {
      if (g_str_equal (name, "tile"))
        append_cell (parent.text, attributes);
      if (!g_str_equal (name, "chunk"))
        return (Level){ 0 };
    }
  if (g_str_equal (name, "properties") || g_str_equal (name, "animation"))
    return (Level){ .node = parent.node };
  const Element *element = find_element (name);
  if (element == NULL || (element->kind == TMAP_NODE_OBJECT_LAYER && parent.node->kind == TMAP_NODE_TILE))
    return (Level){ 0 };
  return add_node (parser, parent.node, element, attributes);
}

static void
on_start (void *data, const xmlChar *name, const xmlChar **pairs)
{
  static const char *const none[] = { NULL };
  Parser *parser = data;
  const char *const *attributes = pairs != NULL ? (const char *const *) pairs : none;
  gsize n_attributes = 0;
  while (attributes[2 * n_attributes] != NULL)
    n_attributes++;

  if (parser->depth == TMAP_MAX_NESTING)
    stop_at_limit (parser, "the XML is nested deeper", TMAP_MAX_NESTING);
  else if (n_attributes > TMAP_MAX_XML_ATTRIBUTES)
    stop_at_limit (parser, "an element has more attributes", TMAP_MAX_XML_ATTRIBUTES);
  else
    {
      Level level = parser->depth == 0
                        ? open_root (parser, (const char *) name, attributes)
                        : open_child (parser, parser->levels[parser->depth], (const char *) name, attributes);
      parser->levels[++parser->depth] = level;
    }
}

static void
close_level (Parser *parser)
{
  Level level = parser->levels[parser->depth--];
  if (level.text != NULL && level.text->len > 0)
    level.node->text = g_string_free_to_bytes (level.text);
  else if (level.text != NULL)
    g_string_free (level.text, TRUE);
}

static void
on_end (void *data, const xmlChar *name)
{
  Parser *parser = data;
  if (parser->depth > 0)
    close_level (parser);
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  Parser *parser = data;
  if (parser->levels[parser->depth].text != NULL)
    g_string_append_len (parser->levels[parser->depth].text, (const char *) text, length);
}

/* The five entities of XML itself never come here. */
static xmlEntity *
on_entity (void *data, const xmlChar *name)
{
  Parser *parser = data;
  if (parser->context->inSubset == 0 && parser->error == NULL)
    {
      g_autofree char *clean = tmap_text_clean ((const char *) name, MESSAGE_CHARS);
      tmap_fail (&parser->error, TMAP_ERROR_INVALID, "line %d: the XML uses the entity &%s; but none is ever expanded",
                 xmlSAX2GetLineNumber (parser->context), clean);
    }
  return NULL;
}

/* libxml2 takes quadratic time over a tag's attributes, over a DOCTYPE and over distinct names, before any callback
 * could object. So this looks at what it is holding back. */
static void
check_backlog (Parser *parser)
{
  const xmlParserCtxt *context = parser->context;
  gsize n_held = context->input->end - context->input->cur, n_equals = 0;
  if (n_held > 1 && context->input->cur[0] == '<' && strchr ("!?", context->input->cur[1]) == NULL)
    for (const xmlChar *p = context->input->cur; p < context->input->end; p++)
      n_equals += *p == '=';

  if (n_held > TMAP_MAX_XML_MARKUP_BYTES)
    stop_at_limit (parser, "a tag or a comment has more bytes", TMAP_MAX_XML_MARKUP_BYTES);
  else if (n_equals > TMAP_MAX_XML_NAMES)
    stop_at_limit (parser, "an element has more attributes", TMAP_MAX_XML_ATTRIBUTES);
  else if (context->inSubset != 0 && n_held > TMAP_MAX_DOCTYPE_BYTES)
    stop_at_limit (parser, "the DOCTYPE has more bytes", TMAP_MAX_DOCTYPE_BYTES);
  else if (xmlDictSize (context->dict) > TMAP_MAX_XML_NAMES)
    stop_at_limit (parser, "the XML has more different names", TMAP_MAX_XML_NAMES);
}

static void
take_syntax_error (Parser *parser)
{
  const xmlError *failure = xmlCtxtGetLastError (parser->context);
  gboolean is_cut_short = failure == NULL || failure->message == NULL
                          || (failure->code == XML_ERR_DOCUMENT_END && (parser->depth > 0 || parser->root == NULL));
  g_autofree char *reason = tmap_text_clean (is_cut_short ? "the file ends too soon" : failure->message, MESSAGE_CHARS);
  tmap_fail (&parser->error, TMAP_ERROR_INVALID, "line %d: bad XML: %s",
             failure != NULL && failure->line > 0 ? failure->line : xmlSAX2GetLineNumber (parser->context),
             g_strchomp (reason));
}

static void
feed (Parser *parser, const char *text, gsize length)
{
  gsize offset = 0;
  int status = XML_ERR_OK;
  do
    {
      gsize size = MIN (length - offset, PIECE_BYTES);
      status = xmlParseChunk (parser->context, text + offset, (int) size, offset + size == length);
      offset += size;
      /* A DTD that is named but not loaded makes an unknown entity a mere warning to libxml2. */
      if (parser->context->wellFormed && status == XML_WAR_UNDECLARED_ENTITY)
        status = XML_ERR_OK;
      if (status == XML_ERR_OK)
        check_backlog (parser);
    }
  while (status == XML_ERR_OK && parser->error == NULL && offset < length);

  gboolean is_whole = status == XML_ERR_OK && parser->depth == 0;
  if (parser->error == NULL && (parser->root == NULL || !(is_whole || parser->root_only)))
    take_syntax_error (parser);
}

static void
ignore_message (void *data, const char *format, ...)
{
}

static TmapNode *
parse (GBytes *bytes, gboolean root_only, gsize *n_elements, GError **error)
{
  /* With no handlers for the DOCTYPE, nothing in it is kept or loaded. */
  xmlSAXHandler handler = {
    .startElement = on_start,
    .endElement = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
    .getEntity = on_entity,
  };
  g_autoptr (GString) fields = g_string_new (NULL);
  Parser parser = { .root_only = root_only, .fields = fields, .n_elements = n_elements };
  parser.context = xmlCreatePushParserCtxt (&handler, &parser, NULL, 0, NULL);
  if (parser.context == NULL)
    return tmap_fail_null (error, TMAP_ERROR_IO, "there is not enough memory to read XML");
  xmlCtxtUseOptions (parser.context, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);

  /* Bytes that are wrong for their encoding are reported here, and would be printed. */
  xmlGenericErrorFunc printer = xmlGenericError;
  void *printer_data = xmlGenericErrorContext;
  xmlSetGenericErrorFunc (NULL, ignore_message);
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  feed (&parser, text, length);
  xmlSetGenericErrorFunc (printer_data, printer);

  while (parser.depth > 0)
    close_level (&parser);
  xmlFreeDoc (parser.context->myDoc);
  xmlFreeParserCtxt (parser.context);
  if (parser.error == NULL)
    return parser.root;
  tmap_node_free (parser.root);
  g_propagate_error (error, parser.error);
  return NULL;
}

gboolean
tmap_tiled_xml_recognises (GBytes *bytes)
{
  gsize length = 0, n_elements = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  g_autofree char *start = g_strchug (g_strndup (text, MIN (length, PIECE_BYTES)));
  if (g_regex_match_simple ("^(<\\?xml[^>]*>\\s*)?<(map|!DOCTYPE\\s+map)[\\s/>[]", start, G_REGEX_RAW, 0))
    return TRUE;
  gboolean may_be_xml = length > 1 && (*start == '<' || (guchar) text[0] >= 0xfe); /* UTF-16's mark */
  g_autoptr (TmapNode) root = may_be_xml ? parse (bytes, TRUE, &n_elements, NULL) : NULL;
  return root != NULL;
}

TmapNode *
tmap_tiled_xml_parse (GBytes *bytes, gsize *n_elements, GError **error)
{
  return parse (bytes, FALSE, n_elements, error);
}
