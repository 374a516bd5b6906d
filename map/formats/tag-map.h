/* Between a tag and the model. A tag's map has one tileset on sheet 0, and cell value N has the id N + 1. */
#pragma once

#include "map/formats/formats.h"
#include "map/formats/tag.h"

extern const TmapFormat tmap_format_tag;

/* The map of @tag, which was found in the file at @base (NULL: in chat). */
TmapMap *tmap_tag_to_map (const TmapTag *tag, const char *base, const TmapReader *reader, GError **error);

/* The tag that shows the same picture as @map, or an error that says what a tag cannot hold. Its .tiles and .defs are
 * resolved locations, so they may be local paths. */
TmapTag *tmap_tag_from_map (const TmapMap *map, GError **error);

/* Refuses, with the ways out, a tag that names a local file. */
gboolean tmap_tag_check_postable (const TmapTag *tag, GError **error);
