/* Warnings for a sketch that may not be drawn as its author meant. */
#pragma once

#include "map/formats/sketch/drawing.h"
#include "map/formats/sketch/legend.h"

/* Adds one sentence to @warnings for all the characters that @legend lacks, other than in the cells that @walls, which
 * may be NULL, marks. Returns whether there are any. */
gboolean tmap_doubts_name_unknown (const TmapDrawing *drawing, const TmapLegend *legend, const gboolean *walls,
                                   GPtrArray *warnings);

/* Adds a sentence if the drawing seems to be another game's, or to hold words. */
void tmap_doubts_find_misreadings (const TmapDrawing *drawing, const TmapLegend *legend, const TmapTileset *tileset,
                                   GPtrArray *warnings);
