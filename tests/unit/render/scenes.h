/* Small maps and pictures for the tests of drawing. */
#pragma once

#include "render/pixels.h"
#include "render/scene.h"

/* An orthogonal map with no layers, and one tileset whose sheet is sheet 0. */
TmapMap *tmap_test_map_new (TmapSize cells, TmapSize tile_px);
TmapTileset *tmap_test_get_tileset (const TmapMap *map);

/* A tile layer with every cell @value. */
TmapLayer *tmap_test_add_layer (TmapMap *map, guint32 value);
TmapObject *tmap_test_add_object (TmapMap *map, TmapObjectKind kind, TmapBox box);

/* Four rows of four tiles of noise: two opaque, one with clear pixels and one with every alpha. */
cairo_surface_t *tmap_test_sheet_new (GRand *random, TmapSize tile_px);

/* A scene of @map whose sheet 0 is such a sheet. */
TmapScene *tmap_test_scene_new (TmapMap *map);

cairo_surface_t *tmap_test_draw (TmapScene *scene, TmapView view, TmapSize size);

/* The whole picture at scale 1. */
cairo_surface_t *tmap_test_draw_all (TmapScene *scene);

guint32 tmap_test_get_pixel (cairo_surface_t *image, int x, int y);

/* The largest difference in any channel of any pixel. */
int tmap_test_compare (cairo_surface_t *a, cairo_surface_t *b);
