#include "map/layer.h"

TmapObject *
tmap_object_new (TmapObjectKind kind)
{
  TmapObject *object = g_new (TmapObject, 1);
  *object = (TmapObject){ .kind = kind, .visible = TRUE, .opacity = 1, .color = 0xff000000 };
  return object;
}

void
tmap_object_free (TmapObject *object)
{
  if (object == NULL)
    return;
  g_free (object->name);
  g_free (object->type);
  g_clear_pointer (&object->properties, g_ptr_array_unref);
  g_clear_pointer (&object->points, g_array_unref);
  if (object->text != NULL)
    {
      g_free (object->text->text);
      g_free (object->text->font_family);
      g_free (object->text);
    }
  g_free (object);
}

static void
free_object (gpointer object)
{
  tmap_object_free (object);
}

TmapLayer *
tmap_layer_new (TmapLayerKind kind, const char *name)
{
  TmapLayer *layer = g_new (TmapLayer, 1);
  *layer = (TmapLayer){
    .kind = kind,
    .name = g_strdup (name),
    .visible = TRUE,
    .opacity = 1,
    .tint = 0xffffffff,
    .objects = g_ptr_array_new_with_free_func (free_object),
    .sheet = TMAP_NO_SHEET,
  };
  return layer;
}

TmapLayer *
tmap_layer_copy (const TmapLayer *layer)
{
  TmapLayer *copy = g_memdup2 (layer, sizeof *layer);
  copy->name = g_strdup (layer->name);
  copy->properties = layer->properties != NULL ? g_ptr_array_ref (layer->properties) : NULL;
  copy->cells = layer->cells != NULL ? tmap_cells_copy (layer->cells) : NULL;
  copy->objects = g_ptr_array_ref (layer->objects);
  return copy;
}

void
tmap_layer_free (TmapLayer *layer)
{
  if (layer == NULL)
    return;
  g_free (layer->name);
  g_clear_pointer (&layer->properties, g_ptr_array_unref);
  tmap_cells_free (layer->cells);
  g_ptr_array_unref (layer->objects);
  g_free (layer);
}

gsize
tmap_layers_count_cells (const GPtrArray *layers)
{
  gsize count = 0;
  for (guint i = 0; i < layers->len; i++)
    {
      const TmapLayer *layer = g_ptr_array_index (layers, i);
      count += layer->objects->len + (layer->cells != NULL ? tmap_cells_count_stored (layer->cells) : 0);
    }
  return count;
}
