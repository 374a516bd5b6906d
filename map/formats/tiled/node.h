/* A Tiled file as a tree, the same for XML and JSON. It has the shape and the names of the XML, without the wrappers
 * <properties> and <animation>, and without anything that is neither drawn nor shown. */
#pragma once

#include "base/shapes.h"

typedef enum
{
  TMAP_NODE_MAP,
  TMAP_NODE_TEMPLATE,
  TMAP_NODE_TILESET,
  TMAP_NODE_TILE_OFFSET,
  TMAP_NODE_TILE,
  TMAP_NODE_FRAME,
  TMAP_NODE_IMAGE,
  TMAP_NODE_GROUP,
  TMAP_NODE_TILE_LAYER,
  TMAP_NODE_OBJECT_LAYER,
  TMAP_NODE_IMAGE_LAYER,
  TMAP_NODE_DATA,
  TMAP_NODE_CHUNK,
  TMAP_NODE_OBJECT,
  TMAP_NODE_ELLIPSE,
  TMAP_NODE_CAPSULE,
  TMAP_NODE_POINT,
  TMAP_NODE_POLYGON,
  TMAP_NODE_POLYLINE,
  TMAP_NODE_TEXT,
  TMAP_NODE_PROPERTY,
} TmapNodeKind;

/* The encoding given to a JSON array of cells, whose text is what stood between its brackets. */
#define TMAP_NODE_ARRAY_ENCODING "array"

typedef struct TmapNode TmapNode;
struct TmapNode
{
  TmapNodeKind kind;
  guint64 name_bits; /* a bit for each field, so that most of those that are absent need no search */
  int line;          /* 0 if unknown */
  GBytes *text;      /* or NULL. Cells given as <tile> elements are here too, as CSV */
  TmapNode *first_child, *last_child, *next;
  char fields[]; /* name, NUL, value, NUL, and so on, up to an empty name */
};

/* Appends a field to @fields, for tmap_node_new(). */
void tmap_node_pack_field (GString *fields, const char *name, const char *value);

/* A node with @fields, which is emptied. It becomes the last child of @parent, which owns it, unless that is NULL. */
TmapNode *tmap_node_new (TmapNode *parent, TmapNodeKind kind, GString *fields);
void tmap_node_free (TmapNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapNode, tmap_node_free)

/* Adds @n_more to *@n_elements, and refuses to pass TMAP_MAX_TILED_ELEMENTS. */
gboolean tmap_node_count (gsize *n_elements, gsize n_more, GError **error);

/* These give NULL where there is no such thing, and for a NULL @node. */
const char *tmap_node_get (const TmapNode *node, const char *name);
const TmapNode *tmap_node_find_child (const TmapNode *node, TmapNodeKind kind);
const TmapNode *tmap_node_find_next (const TmapNode *node);

#define TMAP_NODE_FOREACH(child, parent, kind)                                                                         \
  for (const TmapNode *child = tmap_node_find_child (parent, kind); (child) != NULL;                                   \
       (child) = tmap_node_find_next (child))

/* Never NULL. */
char *tmap_node_dup_text (const TmapNode *node);

/* What messages call @node: "layer 'ground'", after its line if that is known. */
char *tmap_node_dup_label (const TmapNode *node);

/* Says in *@error that it is about @node. Returns FALSE. */
gboolean tmap_node_blame (const TmapNode *node, GError **error);
