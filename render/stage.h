/* What every thread that draws a scene reads, and none of them changes. */
#pragma once

#include "map/choice.h"
#include "render/images/pyramid.h"
#include "render/modules/text.h"

/* What to draw. Target pixel (0, 0) shows the picture's point (x_px, y_px) / scale. */
typedef struct
{
  double scale;
  gint64 x_px, y_px;
  gint64 time_ms;
  /* Below scale 1, average the pixels rather than sampling them. Once a cell is under 3 px, frames then come from a
   * cache, in which tiles stand still as at time 0 and figures lie above every layer. */
  gboolean average;
  /* If set, called at most once, with @cr in picture coordinates, to draw beneath the layers whose role is
   * TMAP_ROLE_OVER. */
  void (*draw_figures) (cairo_t *cr, gpointer data);
  gpointer data;
  const struct TmapMeans *means; /* if set, it stands for the lowest layers */
} TmapView;

typedef struct
{
  cairo_surface_t *image; /* if it is ready */
  gboolean failed;
  TmapPyramid *picture; /* in place of .image, for image layers alone */
} TmapBoundSheet;

/* What a layer holds, summed up. After an edit it may say more than is still true, but never less. */
typedef struct
{
  TmapBox reach;        /* round all its tiles, each measured from its cell's anchor */
  gboolean irregular;   /* some tile is not exactly the box of its cell */
  GHashTable *animated; /* its keys are the TmapTiles that may move; or NULL */
  GArray *blocks;       /* from tmap_cells_list_blocks() */
  gsize n_stored;       /* cells, when those were listed */
  GArray *boxes;        /* the TmapBox of each object in the picture; empty for a hidden one */
  gboolean has_text;
  guint32 unknown_id;    /* the lowest id with no picture, or 0 */
  gboolean more_unknown; /* there are others */
} TmapCensus;

typedef struct
{
  TmapMap *map;
  TmapChooser *chooser;
  const TmapTextModule *text; /* NULL until a map with text needs it */
  GArray *sheets;             /* of TmapBoundSheet */
  GArray *censuses;           /* of TmapCensus, one for each layer; NULL until they are needed */
} TmapStage;

static inline TmapCensus *
tmap_stage_get_census (const TmapStage *stage, guint layer)
{
  return &g_array_index (stage->censuses, TmapCensus, layer);
}
