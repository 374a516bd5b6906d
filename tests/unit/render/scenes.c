#include "tests/unit/render/scenes.h"

TmapMap *
tmap_test_map_new (TmapSize cells, TmapSize tile_px)
{
  TmapMap *map = tmap_map_new ("tag");
  map->grid = (TmapGrid){ .cells = { 0, 0, cells.width, cells.height }, .tile_px = tile_px };
  TmapTileset *tileset = tmap_tileset_new ();
  tileset->sheet = tmap_map_add_sheet (map, "sheet.png");
  tileset->tile_px = tile_px;
  g_ptr_array_add (map->tilesets, tileset);
  return map;
}

TmapTileset *
tmap_test_get_tileset (const TmapMap *map)
{
  return g_ptr_array_index (map->tilesets, 0);
}

TmapLayer *
tmap_test_add_layer (TmapMap *map, guint32 value)
{
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, "tiles");
  layer->cells = tmap_cells_new ((TmapSize){ map->grid.cells.width, map->grid.cells.height });
  for (gsize i = 0; i < tmap_cells_count_stored (layer->cells); i++)
    tmap_cells_get_array (layer->cells)[i] = value;
  g_ptr_array_add (map->layers, layer);
  return layer;
}

TmapObject *
tmap_test_add_object (TmapMap *map, TmapObjectKind kind, TmapBox box)
{
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_OBJECTS, "objects");
  TmapObject *object = tmap_object_new (kind);
  object->position = (TmapPoint){ box.x, box.y };
  object->width = box.width;
  object->height = box.height;
  g_ptr_array_add (layer->objects, object);
  g_ptr_array_add (map->layers, layer);
  return object;
}

cairo_surface_t *
tmap_test_sheet_new (GRand *random, TmapSize tile_px)
{
  cairo_surface_t *sheet = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 4 * tile_px.width, 4 * tile_px.height);
  TmapPixels pixels = tmap_pixels_from_surface (sheet);
  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      {
        int row = y / tile_px.height;
        TmapColor color = g_rand_int (random);
        if (row < 3)
          color = row < 2 || g_rand_boolean (random) ? color | 0xff000000 : 0;
        tmap_pixels_get_row (pixels, y)[x] = tmap_pixel_from_color (color);
      }
  cairo_surface_mark_dirty (sheet);
  return sheet;
}

TmapScene *
tmap_test_scene_new (TmapMap *map)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (cairo_surface_t) sheet = tmap_test_sheet_new (random, tmap_test_get_tileset (map)->tile_px);
  TmapScene *scene = tmap_scene_new (map);
  tmap_scene_set_sheet (scene, 0, sheet);
  return scene;
}

cairo_surface_t *
tmap_test_draw (TmapScene *scene, TmapView view, TmapSize size)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size.width, size.height);
  tmap_pixels_fill (tmap_pixels_from_surface (image), 0xffff00ff); /* which drawing must replace */
  tmap_scene_draw (scene, &view, image, (TmapRect){ 0, 0, size.width, size.height });
  return image;
}

cairo_surface_t *
tmap_test_draw_all (TmapScene *scene)
{
  TmapBox picture = tmap_grid_get_picture (&tmap_scene_get_map (scene)->grid);
  return tmap_test_draw (scene, (TmapView){ .scale = 1 }, (TmapSize){ (int) picture.width, (int) picture.height });
}

guint32
tmap_test_get_pixel (cairo_surface_t *image, int x, int y)
{
  return tmap_pixels_get_row (tmap_pixels_from_surface (image), y)[x];
}

int
tmap_test_compare (cairo_surface_t *a, cairo_surface_t *b)
{
  const guchar *first = cairo_image_surface_get_data (a), *second = cairo_image_surface_get_data (b);
  int largest = 0, size = cairo_image_surface_get_stride (a) * cairo_image_surface_get_height (a);
  for (int i = 0; i < size; i++)
    largest = MAX (largest, ABS (first[i] - second[i]));
  return largest;
}
