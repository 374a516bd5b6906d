#include "map/formats/tiled/tilesets.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/formats/tiled/fields.h"
#include "map/formats/tiled/images.h"
#include "map/formats/tiled/jest.h"
#include "map/formats/tiled/properties.h"

/* Tilesets that only templates name get ids far above the map's own, whose ends are not known before their sheets. */
#define FIRST_ADOPTED_ID (1u << 27)
#define IDS_PER_ADOPTED (FIRST_ADOPTED_ID / TMAP_MAX_REFERENCED_FILES)

/* In the order of TmapAlign. */
static const char *const alignments[] = { "unspecified", "topleft",    "top",    "topright",    "left", "center",
                                          "right",       "bottomleft", "bottom", "bottomright", NULL };

static gboolean
read_frames (TmapTile *tile, const TmapNode *node, GError **error)
{
  if (tmap_node_find_child (node, TMAP_NODE_FRAME) == NULL)
    return TRUE;
  g_clear_pointer (&tile->frames, g_array_unref);
  tile->frames = g_array_new (FALSE, FALSE, sizeof (TmapFrame));
  TMAP_NODE_FOREACH (child, node, TMAP_NODE_FRAME)
    {
      TmapFields fields = { .node = child };
      TmapFrame frame = { tmap_fields_get_size (&fields, "tileid", 0), tmap_fields_get_id (&fields, "duration", 0) };
      if (!tmap_fields_check (&fields, error))
        return tmap_node_blame (child, error);
      g_array_append_val (tile->frames, frame);
    }
  return TRUE;
}

static gboolean
read_tile (TmapBuild *build, TmapTileset *tileset, const TmapNode *node, GError **error)
{
  TmapFields fields = { .node = node };
  int number = tmap_fields_get_size (&fields, "id", 0), sheet = TMAP_NO_SHEET;
  TmapRect part = { tmap_fields_get_size (&fields, "x", 0), tmap_fields_get_size (&fields, "y", 0),
                    tmap_fields_get_size (&fields, "width", 0), tmap_fields_get_size (&fields, "height", 0) };
  if (!tmap_fields_check (&fields, error) || !tmap_build_read_image (build, node, &sheet, error))
    return FALSE;

  /* Old JSON describes a tile in two places. */
  TmapTile *tile = tmap_tileset_ensure_tile (tileset, number);
  if (tile->name == NULL)
    tile->name = g_strdup (tmap_fields_get_class (&fields));
  if (tile->properties == NULL)
    tile->properties = tmap_tiled_list_properties (node, NULL);
  if (sheet != TMAP_NO_SHEET)
    {
      tile->pic = (TmapPic){ .kind = TMAP_PIC_IMAGE, .sheet = sheet };
      tile->source_px = part;
    }
  return read_frames (tile, node, error);
}

static gboolean
read_layout (TmapTileset *tileset, const TmapNode *node, GError **error)
{
  TmapFields fields = { .node = node }, offset = { .node = tmap_node_find_child (node, TMAP_NODE_TILE_OFFSET) };
  tileset->tile_px.width = tmap_fields_get_size (&fields, "tilewidth", tileset->tile_px.width);
  tileset->tile_px.height = tmap_fields_get_size (&fields, "tileheight", tileset->tile_px.height);
  tileset->margin_px = tmap_fields_get_size (&fields, "margin", 0);
  tileset->spacing_px = tmap_fields_get_size (&fields, "spacing", 0);
  const char *count = tmap_node_get (node, "tilecount");
  tileset->n_claimed = count != NULL ? (int) CLAMP (g_ascii_strtoll (count, NULL, 10), 0, G_MAXINT) : 0;
  tileset->offset_px =
      (TmapPoint){ tmap_fields_get_number (&offset, "x", 0), tmap_fields_get_number (&offset, "y", 0) };
  tileset->object_align = tmap_fields_get_choice (&fields, "objectalignment", alignments);
  tileset->fit_to_grid = g_strcmp0 (tmap_node_get (node, "tilerendersize"), "grid") == 0;
  tileset->keep_aspect = g_strcmp0 (tmap_node_get (node, "fillmode"), "preserve-aspect-fit") == 0;
  return tmap_fields_check (&fields, error)
         && (tmap_fields_check (&offset, error) || tmap_node_blame (offset.node, error));
}

/* @stand_in is a location to use in place of the tileset's sheet, or NULL. */
static gboolean
read_content (TmapBuild *build, TmapTileset *tileset, const TmapNode *node, const char *stand_in, GError **error)
{
  tileset->name = g_strdup (tmap_node_get (node, "name"));
  tileset->properties = tmap_tiled_list_properties (node, NULL);
  if (!read_layout (tileset, node, error))
    return FALSE;
  if (stand_in != NULL)
    tileset->sheet = tmap_build_replace_image (build, node, stand_in);
  else if (!tmap_build_read_image (build, node, &tileset->sheet, error))
    return FALSE;
  if (tileset->sheet != TMAP_NO_SHEET && (tileset->tile_px.width == 0 || tileset->tile_px.height == 0))
    return tmap_fail (error, TMAP_ERROR_INVALID, "tilewidth and tileheight are %d and %d; expected 1 or more",
                      tileset->tile_px.width, tileset->tile_px.height);

  TMAP_NODE_FOREACH (child, node, TMAP_NODE_TILE)
    if (!read_tile (build, tileset, child, error))
      return tmap_node_blame (child, error);
  return tmap_jest_name_tiles (tileset, &build->n_elements, error);
}

/* Fills in @tileset from @node, or from the file that it names. */
static gboolean
read_tileset (TmapBuild *build, TmapTileset *tileset, const TmapNode *node, const char *stand_in, GError **error)
{
  const char *source = tmap_node_get (node, "source");
  if (source == NULL)
    return read_content (build, tileset, node, stand_in, error) || tmap_node_blame (node, error);
  const TmapDocument *document = tmap_build_enter (build, source, TMAP_NODE_TILESET, error);
  if (document == NULL)
    return FALSE;
  if (!tileset->follows)
    g_hash_table_insert (build->named_tilesets, (gpointer) document, tileset);
  if (document->root != NULL)
    return tmap_build_leave (build, read_tileset (build, tileset, document->root, stand_in, error), error);

  tileset->name = g_strdup (source);
  tileset->pending = document->pending;
  if (!document->pending)
    tileset->sheet =
        stand_in != NULL ? tmap_build_replace_image (build, NULL, stand_in) : tmap_map_add_sheet (build->map, NULL);
  return tmap_build_leave (build, TRUE, error);
}

static TmapTileset *
add_tileset (TmapBuild *build, guint32 first_id, GError **error)
{
  if (build->map->tilesets->len == TMAP_MAX_TILESETS)
    return tmap_fail_null (error, TMAP_ERROR_LIMIT, "the map has more tilesets than the limit of %d",
                           TMAP_MAX_TILESETS);
  if (first_id == 0 || first_id > TMAP_ID_MASK)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "firstgid is %u; expected a number from 1 to %u", first_id,
                           TMAP_ID_MASK);
  TmapTileset *tileset = tmap_tileset_new ();
  tileset->first_id = first_id;
  tileset->tile_px = build->map->grid.tile_px;
  g_ptr_array_add (build->map->tilesets, tileset);
  return tileset;
}

static guint32
get_last_first_id (const TmapMap *map)
{
  const TmapTileset *last = map->tilesets->len > 0 ? g_ptr_array_index (map->tilesets, map->tilesets->len - 1) : NULL;
  return last != NULL ? last->first_id : 1;
}

static gboolean
read_listed (TmapBuild *build, const TmapNode *node, GError **error)
{
  gboolean is_first = build->map->tilesets->len == 0;
  TmapFields fields = { .node = node };
  guint32 first_id = tmap_fields_get_id (&fields, "firstgid", get_last_first_id (build->map));
  TmapTileset *tileset = tmap_fields_check (&fields, error) ? add_tileset (build, first_id, error) : NULL;
  if (tileset == NULL)
    return tmap_node_blame (node, error);
  if (tmap_node_get (node, "firstgid") == NULL)
    {
      g_autofree char *label = tmap_node_dup_label (node);
      tmap_map_warn (build->map, "%s has no firstgid, so its tiles are numbered %s", label,
                     is_first ? "from 1" : "on from the tileset before it");
      tileset->follows = !is_first;
    }
  return read_tileset (build, tileset, node, is_first ? tmap_reader_get_option (build->reader, "tiles") : NULL, error);
}

static int
compare_tilesets (gconstpointer a, gconstpointer b)
{
  const TmapTileset *first = *(TmapTileset *const *) a, *second = *(TmapTileset *const *) b;
  return (first->first_id > second->first_id) - (first->first_id < second->first_id);
}

gboolean
tmap_build_read_tilesets (TmapBuild *build, GError **error)
{
  TMAP_NODE_FOREACH (node, build->top->root, TMAP_NODE_TILESET)
    if (!read_listed (build, node, error))
      return FALSE;
  /* The sort is stable, so a tileset that follows another stays behind it. Declared sizes number those for now. */
  g_ptr_array_sort (build->map->tilesets, compare_tilesets);
  if (build->map->sheets->len > 0)
    tmap_map_set_sheet_size (build->map, 0, tmap_map_get_sheet (build->map, 0)->size_px);
  return TRUE;
}

static const TmapTileset *
adopt_tileset (TmapBuild *build, const TmapNode *reference, GError **error)
{
  TmapTileset *tileset = g_hash_table_lookup (build->named_tilesets, reference);
  const char *source = tmap_node_get (reference, "source");
  if (tileset == NULL && source != NULL)
    {
      const TmapDocument *document = tmap_build_enter (build, source, TMAP_NODE_TILESET, error);
      if (document == NULL)
        return NULL;
      /* Looking a tileset up makes no copy of it. */
      build->n_elements -= MIN (document->weight, build->n_elements);
      tileset = g_hash_table_lookup (build->named_tilesets, document);
      tmap_build_leave (build, TRUE, error);
    }
  if (tileset == NULL)
    {
      tileset = add_tileset (build, MAX (get_last_first_id (build->map) + IDS_PER_ADOPTED, FIRST_ADOPTED_ID), error);
      if (tileset == NULL || !read_tileset (build, tileset, reference, NULL, error))
        return NULL;
    }
  g_hash_table_insert (build->named_tilesets, (gpointer) reference, tileset);
  return tileset;
}

gboolean
tmap_build_adopt_gid (TmapBuild *build, const TmapNode *reference, guint32 *gid, GError **error)
{
  TmapFields fields = { .node = reference };
  guint32 first_id = tmap_fields_get_id (&fields, "firstgid", 1), id = *gid & TMAP_ID_MASK;
  if (!tmap_fields_check (&fields, error))
    return FALSE;
  if (reference == NULL || id < first_id)
    return tmap_fail (error, TMAP_ERROR_INVALID, "gid %u is in no tileset of the template", id);
  const TmapTileset *tileset = adopt_tileset (build, reference, error);
  if (tileset == NULL)
    return FALSE;
  *gid = (*gid & TMAP_FLIP_MASK) | MIN (tileset->first_id + (id - first_id), TMAP_ID_MASK);
  return TRUE;
}
