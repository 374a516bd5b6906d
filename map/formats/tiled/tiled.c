#include "map/formats/tiled/tiled.h"

#include "base/error.h"
#include "base/text.h"
#include "map/formats/tiled/fields.h"
#include "map/formats/tiled/from-json.h"
#include "map/formats/tiled/from-xml.h"
#include "map/formats/tiled/layers.h"
#include "map/formats/tiled/properties.h"
#include "map/formats/tiled/tile-layers.h"
#include "map/formats/tiled/tilesets.h"

/* In the order of TmapGridKind. */
static const char *const orientations[] = { "orthogonal", "isometric", "staggered", "hexagonal", "oblique", NULL };

static gboolean
check_orientation (const TmapNode *root, GError **error)
{
  const char *orientation = tmap_node_get (root, "orientation");
  if (orientation == NULL || g_strv_contains (orientations, orientation))
    return TRUE;
  g_autofree char *clean = tmap_text_quote (orientation);
  return tmap_fail (error, TMAP_ERROR_INVALID,
                    "the orientation is '%s'; expected orthogonal, isometric, staggered, hexagonal or oblique", clean);
}

static gboolean
check_side (const TmapNode *root, const char *name, int value, GError **error)
{
  return value > 0
         || tmap_fail (error, TMAP_ERROR_INVALID, "%s is %s; expected 1 or more", name,
                       tmap_node_get (root, name) != NULL ? "0" : "missing");
}

static gboolean
read_grid (TmapBuild *build, GError **error)
{
  const TmapNode *root = build->top->root;
  TmapFields fields = { .node = root };
  build->is_infinite = tmap_fields_get_flag (&fields, "infinite", FALSE);
  build->declared_size =
      (TmapSize){ tmap_fields_get_size (&fields, "width", 0), tmap_fields_get_size (&fields, "height", 0) };
  if (!tmap_build_check_cell_count (build, error))
    return FALSE;

  const char *order = tmap_node_get (root, "renderorder");
  TmapGrid *grid = &build->map->grid;
  *grid = (TmapGrid){
    .kind = tmap_fields_get_choice (&fields, "orientation", orientations),
    .tile_px = { tmap_fields_get_size (&fields, "tilewidth", 0), tmap_fields_get_size (&fields, "tileheight", 0) },
    .draw_leftwards = order != NULL && g_str_has_prefix (order, "left-"),
    .draw_upwards = order != NULL && g_str_has_suffix (order, "-up"),
    .stagger_x = g_strcmp0 (tmap_node_get (root, "staggeraxis"), "x") == 0,
    .stagger_even = g_strcmp0 (tmap_node_get (root, "staggerindex"), "even") == 0,
    .hex_side_px = tmap_fields_get_int (&fields, "hexsidelength", 0),
    .skew_x_px = tmap_fields_get_int (&fields, "skewx", 0),
    .skew_y_px = tmap_fields_get_int (&fields, "skewy", 0),
    .declared_rows = build->declared_size.height,
  };
  if (!build->is_infinite)
    grid->cells = (TmapRect){ 0, 0, build->declared_size.width, build->declared_size.height };
  gboolean is_valid = tmap_fields_check (&fields, error) && check_orientation (root, error)
                      && (build->is_infinite
                          || (check_side (root, "width", grid->cells.width, error)
                              && check_side (root, "height", grid->cells.height, error)))
                      && check_side (root, "tilewidth", grid->tile_px.width, error)
                      && check_side (root, "tileheight", grid->tile_px.height, error);
  return is_valid || tmap_node_blame (root, error);
}

static TmapMap *
read_map (const TmapFile *file, const TmapReader *reader, GError **error)
{
  g_autoptr (TmapBuild) build = tmap_build_new (file, reader, error);
  if (build == NULL || !read_grid (build, error) || !tmap_build_read_tilesets (build, error)
      || !tmap_build_read_layers (build, error))
    return NULL;
  TmapMap *map = tmap_map_ref (build->map);
  map->marks_missing = TRUE;
  map->properties = tmap_tiled_list_properties (build->top->root, NULL);
  /* Like Tiled, show one cell of an infinite map that has no tiles. */
  if (tmap_rect_is_empty (map->grid.cells))
    map->grid.cells = (TmapRect){ 0, 0, 1, 1 };
  return map;
}

static gboolean
recognises (GBytes *bytes, const TmapReader *reader)
{
  return tmap_tiled_json_recognises (bytes) || tmap_tiled_xml_recognises (bytes);
}

const TmapFormat tmap_format_tiled = { .recognises = recognises, .read = read_map };
