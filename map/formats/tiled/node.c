#include "map/formats/tiled/node.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>

#define NAME_CHARS 60

static const char *const nouns[] = {
  [TMAP_NODE_MAP] = "map",           [TMAP_NODE_TEMPLATE] = "template",
  [TMAP_NODE_TILESET] = "tileset",   [TMAP_NODE_TILE_OFFSET] = "tile offset",
  [TMAP_NODE_TILE] = "tile",         [TMAP_NODE_FRAME] = "frame",
  [TMAP_NODE_IMAGE] = "image",       [TMAP_NODE_GROUP] = "group",
  [TMAP_NODE_TILE_LAYER] = "layer",  [TMAP_NODE_OBJECT_LAYER] = "layer",
  [TMAP_NODE_IMAGE_LAYER] = "layer", [TMAP_NODE_DATA] = "data",
  [TMAP_NODE_CHUNK] = "chunk",       [TMAP_NODE_OBJECT] = "object",
  [TMAP_NODE_ELLIPSE] = "ellipse",   [TMAP_NODE_CAPSULE] = "capsule",
  [TMAP_NODE_POINT] = "point",       [TMAP_NODE_POLYGON] = "polygon",
  [TMAP_NODE_POLYLINE] = "polyline", [TMAP_NODE_TEXT] = "text",
  [TMAP_NODE_PROPERTY] = "property",
};

void
tmap_node_pack_field (GString *fields, const char *name, const char *value)
{
  if (*name == '\0')
    return;
  g_string_append_len (fields, name, (gssize) strlen (name) + 1);
  g_string_append_len (fields, value, (gssize) strlen (value) + 1);
}

static guint64
get_name_bit (const char *name)
{
  return G_GUINT64_CONSTANT (1) << ((guchar) name[0] + 5 * (guchar) name[*name != '\0']) % 64;
}

TmapNode *
tmap_node_new (TmapNode *parent, TmapNodeKind kind, GString *fields)
{
  TmapNode *node = g_malloc0 (sizeof (TmapNode) + fields->len + 1);
  node->kind = kind;
  memcpy (node->fields, fields->str, fields->len);
  g_string_truncate (fields, 0);
  for (const char *field = node->fields; *field != '\0'; field += strlen (field) + 1)
    {
      node->name_bits |= get_name_bit (field);
      field += strlen (field) + 1;
    }
  if (parent == NULL)
    return node;
  *(parent->last_child != NULL ? &parent->last_child->next : &parent->first_child) = node;
  parent->last_child = node;
  return node;
}

void
tmap_node_free (TmapNode *node)
{
  while (node != NULL)
    {
      TmapNode *next = node->next;
      if (node->first_child != NULL)
        {
          node->last_child->next = next;
          next = node->first_child;
        }
      g_clear_pointer (&node->text, g_bytes_unref);
      g_free (node);
      node = next;
    }
}

gboolean
tmap_node_count (gsize *n_elements, gsize n_more, GError **error)
{
  *n_elements += n_more;
  return *n_elements <= TMAP_MAX_TILED_ELEMENTS
         || tmap_fail (error, TMAP_ERROR_LIMIT,
                       "the map has more layers, objects, tiles and properties than the limit of %d",
                       TMAP_MAX_TILED_ELEMENTS);
}

const char *
tmap_node_get (const TmapNode *node, const char *name)
{
  if (node == NULL || !(node->name_bits & get_name_bit (name)))
    return NULL;
  for (const char *field = node->fields; *field != '\0';)
    {
      const char *value = field + strlen (field) + 1;
      if (*field == *name && strcmp (field, name) == 0)
        return value;
      field = value + strlen (value) + 1;
    }
  return NULL;
}

static const TmapNode *
skip_to (const TmapNode *node, TmapNodeKind kind)
{
  while (node != NULL && node->kind != kind)
    node = node->next;
  return node;
}

const TmapNode *
tmap_node_find_child (const TmapNode *node, TmapNodeKind kind)
{
  return node != NULL ? skip_to (node->first_child, kind) : NULL;
}

const TmapNode *
tmap_node_find_next (const TmapNode *node)
{
  return node != NULL ? skip_to (node->next, node->kind) : NULL;
}

char *
tmap_node_dup_text (const TmapNode *node)
{
  gsize length = 0;
  const char *text = node->text != NULL ? g_bytes_get_data (node->text, &length) : NULL;
  return g_strndup (text != NULL ? text : "", length);
}

char *
tmap_node_dup_label (const TmapNode *node)
{
  GString *label = g_string_new (NULL);
  if (node->line > 0)
    g_string_printf (label, "line %d: ", node->line);
  g_string_append (label, nouns[node->kind]);
  const char *name = tmap_node_get (node, "name"), *id = tmap_node_get (node, "id");
  gboolean is_named = name != NULL && *name != '\0';
  if (is_named || id != NULL)
    {
      g_autofree char *clean = tmap_text_clean (is_named ? name : id, NAME_CHARS);
      g_string_append_printf (label, is_named ? " '%s'" : " %s", clean);
    }
  return g_string_free (label, FALSE);
}

gboolean
tmap_node_blame (const TmapNode *node, GError **error)
{
  if (error == NULL || *error == NULL)
    return FALSE;
  g_autofree char *label = tmap_node_dup_label (node);
  /* One line is enough: that of the innermost node, which is moved to the front. */
  char *message = (*error)->message;
  const char *rest = g_str_has_prefix (message, "line ") ? strstr (message, ": ") : NULL;
  if (rest == NULL)
    (*error)->message = g_strconcat (label, ": ", message, NULL);
  else
    (*error)->message = g_strdup_printf ("%.*s: %s%s", (int) (rest - message), message,
                                         node->line > 0 ? strchr (label, ':') + 2 : label, rest);
  g_free (message);
  return FALSE;
}
