/* Puts a map, or a place on it, into words. Every text is the author's: clean it before showing it. */
#pragma once

#include "map/choice.h"

/* One thing that was found: a tile, an object, a format's notes. */
typedef struct
{
  char *title;
  guint32 id;       /* a tile to show beside the title, with its flips; or 0 */
  GPtrArray *facts; /* of TmapFact, or NULL */
} TmapSection;

typedef struct
{
  TmapPoint point;          /* in the picture */
  const TmapObject *object; /* the one that is drawn there, or NULL */
  guint object_layer;
  gboolean with_ids; /* people's user ids too */
} TmapProbe;

/* The TmapSections of @place: the cell and its notes, the object, then the tiles from the top down, with those of
 * hidden layers last. A layer's offset is taken into account. Empty where there is nothing of the map. */
GPtrArray *tmap_inspect_place (const TmapMap *map, const TmapChooser *chooser, const TmapProbe *place);

/* One line that names the cell and gives its notes, or else the topmost thing that can be seen at @place. It may be "".
 */
char *tmap_inspect_dup_summary (const TmapMap *map, const TmapProbe *place);

/* The TmapSections of the map as a whole, and of each layer and tileset that has properties. */
GPtrArray *tmap_inspect_map (const TmapMap *map, gboolean with_ids);

/* @sections as clean lines of plain text. */
char *tmap_sections_dup_text (const GPtrArray *sections);

/* @cell's name on the rulers, which count from the map's top-left cell. */
char *tmap_inspect_dup_cell_name (const TmapMap *map, TmapCell cell);
