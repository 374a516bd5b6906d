/* One tile definition, as Tilemap Town maps and the definitions of tags both write it. */
#pragma once

#include "map/formats/defs-sheets.h"

/* Where a definition stands. */
typedef struct
{
  TmapMap *map; /* takes the warnings */
  TmapSheetIndex *sheets;
  const char *base;    /* the location of its file */
  const char *label;   /* what the warnings call the tile */
  gboolean is_for_tag; /* without a "pic", the tile is the one that its number gives in the tileset's sheet */
} TmapDefsPlace;

/* Defines tile @number of @tileset from @definition, and returns it. Fields replace those of an earlier
 * definition, and a new "pic" drops its layout, rules and animation. A bad rule or field is left out with a warning.
 * If nothing can be drawn from @definition, warns and returns NULL. */
TmapTile *tmap_defs_read_tile (const TmapDefsPlace *place, const TmapJson *definition, TmapTileset *tileset,
                               guint32 number);
