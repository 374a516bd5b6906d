/* Keeps the finished pixels of a view that is so far zoomed out that a frame would visit millions of cells. */
#pragma once

#include "render/painter.h"

typedef struct TmapOverview TmapOverview;

TmapOverview *tmap_overview_new (void);
void tmap_overview_free (TmapOverview *overview);

/* Whether @view is one for the overview. Tiles stand still in it, as at time 0. */
gboolean tmap_overview_suits (const TmapStage *stage, const TmapView *view);

/* Does what a large map needs once, so that no frame of a zoom has to. It is quick when called again. */
void tmap_overview_prepare (TmapOverview *overview, TmapSprites *sprites);

/* Undoes that, when a cell has changed. */
void tmap_overview_forget_cells (TmapOverview *overview);

/* As tmap_painter_draw(), but figures go above every layer. */
void tmap_overview_draw (TmapOverview *overview, TmapSprites *sprites, const TmapView *view, TmapPixels pixels);

/* Drops what it has of @box of the picture, or of all of it. */
void tmap_overview_forget (TmapOverview *overview, TmapBox box);
void tmap_overview_clear (TmapOverview *overview);
