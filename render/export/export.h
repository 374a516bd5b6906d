/* A scene as a picture file. */
#pragma once

#include "render/scene.h"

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
  gint64 time_ms;     /* of the picture, or of the animation's first frame */
  gint64 duration_ms; /* of the animation; 0 means one loop */
  /* If set, called now and then on the calling thread. Returning FALSE stops the export with TMAP_ERROR_CANCELLED. */
  gboolean (*progress) (double fraction, gpointer data);
  gpointer data;
} TmapExport;

/* Writes to @fd, which may be a pipe. Refuses a picture past the limit before writing anything. */
gboolean tmap_export_to_fd (TmapScene *scene, const TmapExport *options, int fd, GError **error);

/* Replaces @path in one step. A failure leaves no partial file and spares an existing one. */
gboolean tmap_export_to_file (TmapScene *scene, const TmapExport *options, const char *path, GError **error);
