/* A map's secret doors and traps, in its owner's own tag. */
#pragma once

#include "map/map.h"
#include "map/tag/tag.h"

/* Puts the secret tiles of @map, if it has any, into @tag, which was made from it. Only the editor, and a table that
 * will disguise them again, may be given the result. */
void tmap_tag_restore_secrets (TmapTag *tag, const TmapMap *map);
