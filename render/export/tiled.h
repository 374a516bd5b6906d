/* An editor's map as files that Tiled opens to the same picture. */
#pragma once

#include "render/scene.h"

/* Replaces @path with Tiled JSON in one step, and puts its sheet beside it as NAME-tiles.png. If that is another file
 * already, the sheet is NAME-tiles-2.png, and so on: no image is ever overwritten. A failure leaves nothing changed.
 * @scene is as tmap_bake_map() needs it. */
gboolean tmap_export_tiled (TmapScene *scene, const char *path, GError **error);
