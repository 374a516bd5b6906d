#include "map/formats/tiled/layers.h"

#include "base/text.h"
#include "map/formats/tiled/fields.h"
#include "map/formats/tiled/images.h"
#include "map/formats/tiled/objects.h"
#include "map/formats/tiled/properties.h"
#include "map/formats/tiled/rounding.h"
#include "map/formats/tiled/tile-layers.h"

#include <math.h>

#define GROUP_NAME_CHARS 100
#define NO_TINT 0xffffffff

/* In the order of TmapBlend. */
static const char *const blends[] = { "normal",     "add",        "multiply",    "screen",     "overlay",
                                      "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
                                      "soft-light", "difference", "exclusion",   NULL };

static TmapColor
multiply_colors (TmapColor a, TmapColor b)
{
  TmapColor product = 0;
  for (int shift = 0; shift < 32; shift += 8)
    product |= ((a >> shift & 0xff) * (b >> shift & 0xff) + 127) / 255 << shift;
  return product;
}

/* An empty layer with the look of @node inside @group. A group is held as such a layer too. */
static TmapLayer *
start_layer (const TmapNode *node, const TmapLayer *group, GError **error)
{
  const char *name = tmap_node_get (node, "name");
  g_autofree char *path = g_strconcat (group->name, name, NULL);
  TmapLayerKind kind = node->kind == TMAP_NODE_TILE_LAYER    ? TMAP_LAYER_TILES
                       : node->kind == TMAP_NODE_IMAGE_LAYER ? TMAP_LAYER_IMAGE
                                                             : TMAP_LAYER_OBJECTS;
  g_autoptr (TmapLayer) layer = tmap_layer_new (kind, path);
  TmapFields fields = { .node = node };
  gboolean is_placed_by_xy =
      kind == TMAP_LAYER_IMAGE && tmap_node_get (node, "offsetx") == NULL && tmap_node_get (node, "offsety") == NULL;
  layer->offset_px.x = group->offset_px.x + tmap_fields_get_number (&fields, is_placed_by_xy ? "x" : "offsetx", 0);
  layer->offset_px.y = group->offset_px.y + tmap_fields_get_number (&fields, is_placed_by_xy ? "y" : "offsety", 0);
  layer->visible = tmap_fields_get_flag (&fields, "visible", TRUE) && group->visible;
  layer->opacity = tmap_fields_get_opacity (&fields) * group->opacity;
  layer->tint = multiply_colors (tmap_fields_get_color (&fields, "tintcolor", NO_TINT), group->tint);
  layer->blend = tmap_fields_get_choice (&fields, "mode", blends);
  layer->repeat_x = tmap_fields_get_flag (&fields, "repeatx", FALSE);
  layer->repeat_y = tmap_fields_get_flag (&fields, "repeaty", FALSE);
  return tmap_fields_check (&fields, error) ? g_steal_pointer (&layer) : NULL;
}

static gboolean
fill_layer (TmapBuild *build, TmapLayer *layer, const TmapNode *node, GError **error)
{
  layer->properties = tmap_tiled_list_properties (node, NULL);
  switch (layer->kind)
    {
    case TMAP_LAYER_TILES:
      return tmap_build_read_cells (build, layer, node, error);
    case TMAP_LAYER_OBJECTS:
      return tmap_build_read_objects (build, layer, node, error);
    case TMAP_LAYER_IMAGE:
      return tmap_build_read_image (build, node, &layer->sheet, error);
    }
  g_return_val_if_reached (FALSE);
}

static void
pad_for (TmapGrid *grid, TmapPoint offset_px)
{
  grid->pad_left_px = MAX (ceil (-offset_px.x), grid->pad_left_px);
  grid->pad_top_px = MAX (ceil (-offset_px.y), grid->pad_top_px);
  grid->pad_right_px = MAX (ceil (offset_px.x), grid->pad_right_px);
  grid->pad_bottom_px = MAX (ceil (offset_px.y), grid->pad_bottom_px);
}

static gboolean
read_group (TmapBuild *build, const TmapNode *parent, const TmapLayer *group, GError **error)
{
  for (const TmapNode *node = parent->first_child; node != NULL; node = node->next)
    {
      gboolean is_group = node->kind == TMAP_NODE_GROUP;
      if (!is_group && node->kind != TMAP_NODE_TILE_LAYER && node->kind != TMAP_NODE_OBJECT_LAYER
          && node->kind != TMAP_NODE_IMAGE_LAYER)
        continue;
      g_autoptr (TmapLayer) layer = start_layer (node, group, error);
      if (layer == NULL || (!is_group && !fill_layer (build, layer, node, error)))
        return tmap_node_blame (node, error);
      if (!is_group)
        {
          pad_for (&build->map->grid, layer->offset_px);
          g_ptr_array_add (build->map->layers, g_steal_pointer (&layer));
          continue;
        }
      g_autofree char *name = tmap_text_clean (layer->name, GROUP_NAME_CHARS);
      g_free (layer->name);
      layer->name = g_strconcat (name, "/", NULL);
      if (!read_group (build, node, layer, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tmap_build_read_layers (TmapBuild *build, GError **error)
{
  g_autoptr (TmapLayer) top = tmap_layer_new (TMAP_LAYER_OBJECTS, "");
  if (!read_group (build, build->top->root, top, error))
    return FALSE;
  for (guint i = 0; i < build->map->layers->len; i++)
    {
      TmapLayer *layer = tmap_map_get_layer (build->map, i);
      TmapPoint rounding = tmap_tiled_find_rounding (build->map, layer);
      layer->offset_px = (TmapPoint){ layer->offset_px.x + rounding.x, layer->offset_px.y + rounding.y };
    }
  return TRUE;
}
