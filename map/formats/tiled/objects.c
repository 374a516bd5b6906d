#include "map/formats/tiled/objects.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/tiled/fields.h"
#include "map/formats/tiled/properties.h"
#include "map/formats/tiled/tilesets.h"

#include <string.h>

#define DEFAULT_COLOR 0xffa0a0a4
#define MISSING_COLOR 0xffff0000
#define DEFAULT_TEXT_COLOR 0xff000000
#define DEFAULT_TEXT_PX 16

/* In the order of TmapTextAlign. */
static const char *const across[] = { "left", "center", "right", "justify", NULL };
static const char *const down[] = { "top", "center", "bottom", NULL };

static const struct
{
  TmapNodeKind node;
  TmapObjectKind object;
} shapes[] = {
  { TMAP_NODE_ELLIPSE, TMAP_OBJECT_ELLIPSE },   { TMAP_NODE_CAPSULE, TMAP_OBJECT_CAPSULE },
  { TMAP_NODE_POINT, TMAP_OBJECT_POINT },       { TMAP_NODE_POLYGON, TMAP_OBJECT_POLYGON },
  { TMAP_NODE_POLYLINE, TMAP_OBJECT_POLYLINE }, { TMAP_NODE_TEXT, TMAP_OBJECT_TEXT },
};

/* What an object takes from its template. */
typedef struct
{
  const TmapNode *object; /* or NULL */
  guint32 gid;            /* as an id of the map */
  gboolean is_missing;
} Template;

static gboolean
read_points (TmapObject *object, const TmapNode *shape, GError **error)
{
  static const char space[] = " \t\r\n";
  object->points = g_array_new (FALSE, FALSE, sizeof (TmapPoint));
  const char *text = tmap_node_get (shape, "points");
  while (text != NULL && text[strspn (text, space)] != '\0')
    {
      TmapPoint point;
      if (!tmap_fields_scan_number (&text, &point.x) || *text++ != ',' || !tmap_fields_scan_number (&text, &point.y))
        return tmap_fail (error, TMAP_ERROR_INVALID, "its point %u is not two numbers, x and y",
                          object->points->len + 1);
      g_array_append_val (object->points, point);
    }
  return TRUE;
}

static gboolean
read_text (TmapObject *object, const TmapNode *shape, GError **error)
{
  TmapFields fields = { .node = shape };
  object->color = tmap_fields_get_color (&fields, "color", DEFAULT_TEXT_COLOR);
  object->text = g_new (TmapText, 1);
  *object->text = (TmapText){
    .text = tmap_node_dup_text (shape),
    .font_family = g_strdup (tmap_node_get (shape, "fontfamily")),
    .size_px = tmap_fields_get_int (&fields, "pixelsize", DEFAULT_TEXT_PX),
    .bold = tmap_fields_get_flag (&fields, "bold", FALSE),
    .italic = tmap_fields_get_flag (&fields, "italic", FALSE),
    .underline = tmap_fields_get_flag (&fields, "underline", FALSE),
    .strikeout = tmap_fields_get_flag (&fields, "strikeout", FALSE),
    .wrap = tmap_fields_get_flag (&fields, "wrap", FALSE),
    .horizontal = tmap_fields_get_choice (&fields, "halign", across),
    .vertical = tmap_fields_get_choice (&fields, "valign", down),
  };
  if (object->text->size_px <= 0)
    object->text->size_px = DEFAULT_TEXT_PX;
  return tmap_fields_check (&fields, error);
}

/* The child of @node that gives it a shape, whose kind is put in @object; or NULL. */
static const TmapNode *
find_shape (TmapObject *object, const TmapNode *node)
{
  for (const TmapNode *child = node != NULL ? node->first_child : NULL; child != NULL; child = child->next)
    for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
      if (child->kind == shapes[i].node)
        {
          object->kind = shapes[i].object;
          return child;
        }
  return NULL;
}

static gboolean
read_shape (TmapObject *object, const TmapFields *fields, GError **error)
{
  const TmapNode *shape = find_shape (object, fields->node);
  if (shape == NULL)
    shape = find_shape (object, fields->defaults);
  if (object->kind == TMAP_OBJECT_POLYGON || object->kind == TMAP_OBJECT_POLYLINE)
    return read_points (object, shape, error);
  return object->kind != TMAP_OBJECT_TEXT || read_text (object, shape, error);
}

static gboolean read_template (TmapBuild *build, const TmapNode *instance, Template *template, GError **error);

static gboolean
read_template_root (TmapBuild *build, const TmapNode *root, Template *template, GError **error)
{
  const TmapNode *object = tmap_node_find_child (root, TMAP_NODE_OBJECT);
  if (object == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the template holds no object");
  /* Tiled writes no template of a template, but one that leads back here must be noticed. */
  if (!read_template (build, object, template, error))
    return FALSE;
  template->object = object;
  TmapFields fields = { .node = object };
  guint32 gid = tmap_fields_get_id (&fields, "gid", 0);
  if (!tmap_fields_check (&fields, error)
      || (gid != 0 && !tmap_build_adopt_gid (build, tmap_node_find_child (root, TMAP_NODE_TILESET), &gid, error)))
    return tmap_node_blame (object, error);
  template->gid = gid != 0 ? gid : template->gid;
  return TRUE;
}

static gboolean
read_template (TmapBuild *build, const TmapNode *instance, Template *template, GError **error)
{
  const char *reference = tmap_node_get (instance, "template");
  if (reference == NULL || *reference == '\0')
    return TRUE;
  const TmapDocument *document = tmap_build_enter (build, reference, TMAP_NODE_TEMPLATE, error);
  if (document == NULL)
    return FALSE;
  template->is_missing = document->root == NULL && !document->pending;
  return tmap_build_leave (build, document->root == NULL || read_template_root (build, document->root, template, error),
                           error);
}

static TmapObject *
read_object (const TmapNode *node, Template template, TmapColor color, GError **error)
{
  TmapFields fields = { .node = node };
  g_autoptr (TmapObject) object = tmap_object_new (TMAP_OBJECT_RECTANGLE);
  object->position = (TmapPoint){ tmap_fields_get_number (&fields, "x", 0), tmap_fields_get_number (&fields, "y", 0) };
  object->tile = tmap_fields_get_id (&fields, "gid", template.gid);

  fields.defaults = template.object;
  const char *name = tmap_fields_get (&fields, "name");
  object->name = name != NULL && *name != '\0' ? g_strdup (name) : NULL;
  object->type = g_strdup (tmap_fields_get_class (&fields));
  object->properties = tmap_tiled_list_properties (node, template.object);
  object->visible = tmap_fields_get_flag (&fields, "visible", TRUE);
  object->width = tmap_fields_get_number (&fields, "width", 0);
  object->height = tmap_fields_get_number (&fields, "height", 0);
  object->rotation_deg = tmap_fields_get_number (&fields, "rotation", 0);
  object->opacity = tmap_fields_get_opacity (&fields);
  object->color = template.is_missing ? MISSING_COLOR : color;
  if (!tmap_fields_check (&fields, error))
    return NULL;
  if ((object->tile & TMAP_ID_MASK) != 0)
    object->kind = TMAP_OBJECT_TILE;
  else if (!read_shape (object, &fields, error))
    return NULL;
  return g_steal_pointer (&object);
}

static int
compare_depths (gconstpointer a, gconstpointer b)
{
  const TmapObject *first = *(TmapObject *const *) a, *second = *(TmapObject *const *) b;
  return (first->position.y > second->position.y) - (first->position.y < second->position.y);
}

gboolean
tmap_build_read_objects (TmapBuild *build, TmapLayer *layer, const TmapNode *node, GError **error)
{
  TmapColor color = tmap_fields_get_color (&(TmapFields){ .node = node }, "color", DEFAULT_COLOR);
  TMAP_NODE_FOREACH (child, node, TMAP_NODE_OBJECT)
    {
      Template template = { 0 };
      if (!read_template (build, child, &template, error))
        return tmap_node_blame (child, error);
      g_autoptr (GError) failure = NULL;
      TmapObject *object = read_object (child, template, color, &failure);
      if (object != NULL)
        g_ptr_array_add (layer->objects, object);
      else if (build->map->warnings->len < TMAP_MAX_WARNINGS && !tmap_node_blame (child, &failure))
        tmap_map_warn (build->map, "%s, so the object is left out", failure->message);
    }
  if (g_strcmp0 (tmap_node_get (node, "draworder"), "index") != 0)
    g_ptr_array_sort (layer->objects, compare_depths);
  return TRUE;
}
