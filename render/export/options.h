/* What an export is asked for. */
#pragma once

#include "map/grid.h"

typedef enum
{
  TMAP_EXPORT_PNG,
  TMAP_EXPORT_WEBP, /* one loop, lossless */
} TmapExportFormat;

typedef struct
{
  TmapExportFormat format;
  double scale;       /* 0 means 1 */
  TmapRect crop;      /* in cells, from the map's top-left cell; empty means all */
  gboolean rulers;    /* names the columns and rows, in a margin above and to the left */
  gint64 time_ms;     /* of the picture, or of the animation's first frame */
  gint64 duration_ms; /* of the animation; 0 means one loop */
  /* If set, called now and then on the calling thread. Returning FALSE stops the export with TMAP_ERROR_CANCELLED. */
  gboolean (*progress) (double fraction, gpointer data);
  gpointer data;
} TmapExport;
