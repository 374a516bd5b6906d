#include "map/formats/tiled/tile-layers.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/tiled/cell-data.h"
#include "map/formats/tiled/fields.h"

static gboolean
check_count (double n_cells, GError **error)
{
  return n_cells <= TMAP_MAX_MAP_CELLS
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the map has more cells over all layers than the limit of %dM (%d)",
                       TMAP_MAX_MAP_CELLS / TMAP_MEBI, TMAP_MAX_MAP_CELLS);
}

/* The size of a map, a layer or a chunk where it gives none. */
static TmapSize
get_default_size (const TmapBuild *build, const TmapNode *node)
{
  return node->kind == TMAP_NODE_TILE_LAYER ? build->declared_size : (TmapSize){ 0 };
}

static double
count_block (const TmapBuild *build, const TmapNode *node)
{
  TmapFields fields = { .node = node };
  double width = tmap_fields_get_number (&fields, "width", get_default_size (build, node).width);
  double height = tmap_fields_get_number (&fields, "height", get_default_size (build, node).height);
  return width > 0 && height > 0 ? width * height : 0;
}

static gboolean
is_blank (GBytes *text)
{
  gsize length = 0;
  const char *characters = text != NULL ? g_bytes_get_data (text, &length) : NULL;
  for (gsize i = 0; i < length; i++)
    if (!g_ascii_isspace (characters[i]))
      return FALSE;
  return TRUE;
}

/* Whether @layer's cells are one block of its own size, rather than any number of chunks. Empty data is none. */
static gboolean
is_whole (const TmapNode *layer)
{
  const TmapNode *data = tmap_node_find_child (layer, TMAP_NODE_DATA);
  return data != NULL && tmap_node_find_child (data, TMAP_NODE_CHUNK) == NULL && !is_blank (data->text);
}

static double
count_declared (const TmapBuild *build, const TmapNode *parent)
{
  double n_cells = 0;
  for (const TmapNode *node = parent->first_child; node != NULL; node = node->next)
    if (node->kind == TMAP_NODE_CHUNK || (node->kind == TMAP_NODE_TILE_LAYER && is_whole (node)))
      n_cells += count_block (build, node);
    else
      n_cells += count_declared (build, node);
  return n_cells;
}

gboolean
tmap_build_check_cell_count (const TmapBuild *build, GError **error)
{
  const TmapNode *root = build->top->root;
  return (build->is_infinite || check_count (count_block (build, root), error))
         && check_count (count_declared (build, root), error);
}

/* How many cells a layer is moved by. Like Tiled, it passes over a value that is not a whole number. */
static TmapCell
get_shift (const TmapNode *layer)
{
  TmapFields fields = { .node = layer };
  return (TmapCell){ tmap_fields_get_int (&fields, "x", 0), tmap_fields_get_int (&fields, "y", 0) };
}

static gboolean
read_area (const TmapBuild *build, const TmapNode *node, TmapCell shift, TmapRect *area, GError **error)
{
  TmapFields fields = { .node = node };
  *area = (TmapRect){ .width = tmap_fields_get_size (&fields, "width", get_default_size (build, node).width),
                      .height = tmap_fields_get_size (&fields, "height", get_default_size (build, node).height) };
  if (node->kind == TMAP_NODE_CHUNK)
    {
      area->x = tmap_fields_get_int (&fields, "x", 0);
      area->y = tmap_fields_get_int (&fields, "y", 0);
    }
  area->x += shift.x;
  area->y += shift.y;
  if (MAX (area->x + area->width, area->y + area->height) > TMAP_MAX_COORDINATE
      || MIN (area->x, area->y) < -TMAP_MAX_COORDINATE)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "it reaches past the limit of %d", TMAP_MAX_COORDINATE);
  return tmap_fields_check (&fields, error);
}

/* Scattered cells take a whole block of memory each, so that is what counts towards the limit. */
static gboolean
store_chunk (const TmapBuild *build, TmapCells *cells, TmapRect area, const guint32 *values, GError **error)
{
  for (int y = 0; y < area.height && area.width > 0; y++)
    for (int x = 0; x < area.width; x++)
      {
        tmap_cells_set (cells, area.x + x, area.y + y, *values++);
        if ((x % TMAP_CHUNK_SIDE == 0 || x == area.width - 1)
            && !check_count ((double) (build->n_stored_cells + tmap_cells_count_stored (cells)), error))
          return FALSE;
      }
  return TRUE;
}

static gboolean
read_chunk (TmapBuild *build, TmapCells *cells, TmapCellFormat *format, const TmapNode *chunk, TmapCell shift,
            GBytes *text, GError **error)
{
  TmapRect area;
  if (!read_area (build, chunk, shift, &area, error))
    return FALSE;
  if (is_blank (text))
    return TRUE;
  gsize n_cells = (gsize) area.width * area.height;
  g_autofree guint32 *values = g_new (guint32, n_cells);
  return tmap_cell_data_decode (format, text, (TmapCellData){ values, n_cells }, error)
         && store_chunk (build, cells, area, values, error);
}

static gboolean
read_sparse (TmapBuild *build, TmapLayer *layer, TmapCellFormat *format, const TmapNode *node, GError **error)
{
  const TmapNode *data = tmap_node_find_child (node, TMAP_NODE_DATA);
  layer->cells = tmap_cells_new_sparse ();
  if (is_whole (node) && !read_chunk (build, layer->cells, format, node, get_shift (node), data->text, error))
    return FALSE;
  TMAP_NODE_FOREACH (chunk, data, TMAP_NODE_CHUNK)
    if (!read_chunk (build, layer->cells, format, chunk, get_shift (node), chunk->text, error))
      return tmap_node_blame (chunk, error);

  g_autoptr (GArray) blocks = tmap_cells_list_blocks (layer->cells);
  for (guint i = 0; build->is_infinite && i < blocks->len; i++)
    build->map->grid.cells = tmap_rect_union (build->map->grid.cells, g_array_index (blocks, TmapRect, i));
  return TRUE;
}

static gboolean
read_dense (TmapBuild *build, TmapLayer *layer, TmapCellFormat *format, const TmapNode *node, GError **error)
{
  TmapRect area;
  if (!read_area (build, node, (TmapCell){ 0 }, &area, error))
    return FALSE;
  layer->cells = tmap_cells_new ((TmapSize){ area.width, area.height });
  TmapCellData cells = { tmap_cells_get_array (layer->cells), (gsize) area.width * area.height };
  return tmap_cell_data_decode (format, tmap_node_find_child (node, TMAP_NODE_DATA)->text, cells, error);
}

gboolean
tmap_build_read_cells (TmapBuild *build, TmapLayer *layer, const TmapNode *node, GError **error)
{
  const TmapNode *data = tmap_node_find_child (node, TMAP_NODE_DATA);
  TmapCellFormat format = { tmap_node_get (data, "encoding"), tmap_node_get (data, "compression") };
  gboolean is_dense = !build->is_infinite && is_whole (node) && get_shift (node).x == 0 && get_shift (node).y == 0;
  if (!(is_dense ? read_dense : read_sparse) (build, layer, &format, node, error))
    return FALSE;
  build->n_stored_cells += tmap_cells_count_stored (layer->cells);
  if (format.lacked_commas)
    {
      g_autofree char *label = tmap_node_dup_label (node);
      tmap_map_warn (build->map, "%s: missing commas were supplied in its data", label);
    }
  return TRUE;
}
