/* Warnings for a sketch that may not be drawn as its author meant. */
#pragma once

#include "map/formats/sketch/drawing.h"
#include "map/formats/sketch/legend.h"

/* Adds sentences to @warnings: one for all the characters that @legend lacks, other than in the cells that @walls,
 * which may be NULL, marks; and one if the drawing seems to be another game's, or to hold words. */
void tmap_doubts_list (const TmapDrawing *drawing, const TmapLegend *legend, const TmapTileset *tileset,
                       const gboolean *walls, GPtrArray *warnings);
