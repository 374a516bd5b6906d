/* Between a tag and the model. A tag's map has one tileset on sheet 0, and cell value N has the id N + 1. */
#pragma once

#include "map/formats/format.h"
#include "map/tag/postable.h"
#include "map/tag/tag.h"

extern const TmapFormat tmap_format_tag;

/* The id of the cell value @value in the layer at @index: above the lowest, 0 is an empty cell. */
static inline guint32
tmap_tag_value_to_id (guint16 value, int index)
{
  return value == 0 && index > 0 ? 0 : value + 1u;
}

/* The layer at @index of @tag's map, and its name. */
TmapLayer *tmap_tag_make_layer (const TmapTag *tag, int index);
char *tmap_tag_dup_layer_name (int index);

/* The map of @tag, which was found in the file at @base (NULL: in chat). */
TmapMap *tmap_tag_to_map (const TmapTag *tag, const char *base, const TmapReader *reader, GError **error);

/* The tag that shows the same picture as @map, or an error that says what a tag cannot hold. Its .tiles and .defs are
 * resolved locations, so they may be local paths. */
TmapTag *tmap_tag_from_map (const TmapMap *map, GError **error);

/* The same, but empty layers keep their places, so that how one cell is written tells nothing of the others. */
TmapTag *tmap_tag_from_whole_map (const TmapMap *map, GError **error);
