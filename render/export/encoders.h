/* The two kinds of file that an export writes. */
#pragma once

#include "render/export/bands.h"
#include "render/scene.h"

gboolean tmap_write_png (const TmapShot *shot, int fd, GError **error);
gboolean tmap_write_webp (TmapScene *scene, const TmapShot *shot, int fd, GError **error);
