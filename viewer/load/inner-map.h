/* A Tiled map that stands where an image is expected: as a tileset's sheet, or as a part of a world. */
#pragma once

#include "fetch/fetcher.h"
#include "render/scene.h"

gboolean tmap_inner_map_recognises (GBytes *bytes);

/* Reads @file, and the files that it needs through @fetcher. If one of them has not arrived, gives NULL with no error
 * and sets *@awaited to it. */
TmapMap *tmap_inner_map_read (const TmapFetch *file, TmapFetcher *fetcher, const TmapFetch **awaited, GError **error);

/* The size of its picture, if that is within the limits of an image. */
gboolean tmap_inner_map_measure (const TmapMap *map, TmapSize *size_px, GError **error);

/* The picture of a @scene whose map was measured, at the start of its animations. */
cairo_surface_t *tmap_inner_map_draw (TmapScene *scene, GError **error);
