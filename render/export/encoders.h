/* The two kinds of file that an export writes. */
#pragma once

#include "render/export/bands.h"

gboolean tmap_write_png (const TmapShot *shot, int fd, GError **error);
gboolean tmap_write_webp (TmapScene *scene, const TmapShot *shot, int fd, GError **error);

/* Finds the cells that @crop, as in TmapExport, names: none if it is empty. Fails if it reaches outside the map. */
gboolean tmap_crop_resolve (const TmapGrid *grid, TmapRect crop, TmapRect *cells, GError **error);
