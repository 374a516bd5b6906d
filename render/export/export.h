/* A scene as a picture file. */
#pragma once

#include "render/export/options.h"
#include "render/scene.h"

/* Writes to @fd, which may be a pipe. Refuses a picture past the limit before writing anything. */
gboolean tmap_export_to_fd (TmapScene *scene, const TmapExport *options, int fd, GError **error);

/* Replaces @path in one step. A failure leaves no partial file and spares an existing one. */
gboolean tmap_export_to_file (TmapScene *scene, const TmapExport *options, const char *path, GError **error);

/* Finds the cells that @crop, as in TmapExport, names: none if it is empty. Fails if it reaches outside the map. */
gboolean tmap_crop_resolve (const TmapGrid *grid, TmapRect crop, TmapRect *cells, GError **error);
