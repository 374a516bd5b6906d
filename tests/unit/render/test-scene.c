#include "base/limits.h"
#include "render/preview.h"
#include "tests/unit/render/scenes.h"
#include "tests/unit/suite.h"

#include <math.h>

#define RED 0xffff0000
#define BLUE 0xff0000ff

static const TmapSize one = { 1, 1 }, tile_px = { 16, 16 };

START_TEST (test_pending_sheet_shows_the_layout)
{
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 16, 1 }, tile_px);
  TmapLayer *layer = tmap_test_add_layer (map, 0);
  for (int x = 0; x < 16; x++)
    tmap_cells_set (layer->cells, x, 0, x + 1);
  g_autoptr (TmapScene) scene = tmap_scene_new (map);
  g_autoptr (cairo_surface_t) pending = tmap_test_draw_all (scene);
  g_autoptr (GHashTable) colors = g_hash_table_new (NULL, NULL);
  for (int x = 0; x < 16; x++)
    {
      ck_assert_uint_eq (tmap_test_get_pixel (pending, 16 * x, 0) >> 24, 0xff);
      ck_assert (g_hash_table_add (colors, GUINT_TO_POINTER (tmap_test_get_pixel (pending, 16 * x, 0))));
    }
  tmap_scene_set_sheet (scene, 0, NULL);
  g_autoptr (cairo_surface_t) failed = tmap_test_draw_all (scene);
  ck_assert_int_eq (tmap_pixels_find_cover (tmap_pixels_from_surface (failed)), TMAP_COVER_NONE);
  ck_assert (tmap_scene_check (scene, NULL));
  ck_assert_uint_eq (map->warnings->len, 0);
}
END_TEST

START_TEST (test_unknown_tiles_warn_once)
{
  g_autoptr (TmapMap) map = tmap_test_map_new (one, tile_px);
  map->marks_missing = _i;
  tmap_test_add_layer (map, 41);
  tmap_test_add_layer (map, 99);
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  ck_assert (tmap_scene_check (scene, NULL) && tmap_scene_check (scene, NULL));
  ck_assert_uint_eq (map->warnings->len, 1);
  tmap_assert_contains ((char *) map->warnings->pdata[0], "tile 40");
  g_autoptr (cairo_surface_t) image = tmap_test_draw_all (scene);
  ck_assert_uint_eq (tmap_test_get_pixel (image, 8, 0), map->marks_missing ? RED : 0);
}
END_TEST

START_TEST (test_small_sheet_is_refused)
{
  g_autoptr (TmapMap) map = tmap_test_map_new (one, tile_px);
  tmap_map_get_sheet (map, 0)->required = TRUE;
  g_autoptr (TmapScene) scene = tmap_scene_new (map);
  g_autoptr (cairo_surface_t) sheet = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 40, 9);
  tmap_scene_set_sheet (scene, 0, sheet);
  g_autoptr (GError) error = NULL;
  ck_assert (!tmap_scene_check (scene, &error));
  tmap_assert_contains (error->message, "40x9");
  tmap_assert_contains (error->message, "16x16");
}
END_TEST

START_TEST (test_strokes_stand_in)
{
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 3, 1 }, tile_px);
  TmapLayer *layer = tmap_test_add_layer (map, 0);
  for (int x = 0; x < 3; x++)
    {
      TmapTile *tile = tmap_tileset_ensure_tile (tmap_test_get_tileset (map), x);
      tile->strokes = g_array_new (FALSE, FALSE, sizeof (TmapStroke));
      g_array_append_vals (tile->strokes, &(TmapStroke){ TMAP_STROKE_RECT, { 0, 0, 0.5, 1 }, RED }, 1);
      tile->small_color = BLUE;
      tile->paint = x == 2 ? 0x8000ff00 : 0;
      tmap_cells_set (layer->cells, x, 0, (x + 1) | (x == 1 ? TMAP_FLIP_X : 0));
    }
  /* Tile 0 has pixels, tile 1 is clear, and tile 2 is outside the sheet. */
  g_autoptr (cairo_surface_t) sheet = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 32, 16);
  tmap_pixels_fill (tmap_pixels_crop (tmap_pixels_from_surface (sheet), (TmapRect){ 0, 0, 16, 16 }), 0xff123456);
  g_autoptr (TmapScene) scene = tmap_scene_new (map);
  tmap_scene_set_sheet (scene, 0, sheet);
  g_autoptr (cairo_surface_t) image = tmap_test_draw_all (scene);
  const guint32 halves[] = { 0xff123456, 0xff123456, 0, RED, 0xff7f8000, 0 };
  for (int i = 0; i < 6; i++)
    ck_assert_uint_eq (tmap_test_get_pixel (image, 8 * i + 4, 8), halves[i]);
  g_autoptr (cairo_surface_t) small = tmap_test_draw (scene, (TmapView){ 0.25 }, (TmapSize){ 12, 4 });
  ck_assert_uint_eq (tmap_test_get_pixel (small, 4, 0), BLUE);
}
END_TEST

START_TEST (test_odd_quarters)
{
  g_autoptr (TmapMap) map = tmap_test_map_new (one, (TmapSize){ 5, 7 });
  TmapTile *tile = tmap_tileset_ensure_tile (tmap_test_get_tileset (map), 0);
  tile->name = g_strdup ("water");
  tile->autotile_layout = 12;
  map->grid.cells.width = 2;
  tmap_cells_set (tmap_test_add_layer (map, 0)->cells, 0, 0, 1);
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  g_autoptr (cairo_surface_t) image = tmap_test_draw_all (scene);
  /* Open to the east: the left quarters are from the plain tile, and both right ones from the edge tile's first. */
  for (int y = 0; y < 7; y++)
    for (int x = 0; x < 5; x++)
      {
        TmapCell from = x < 2 ? (TmapCell){ x, y } : (TmapCell){ x - 2, 3 * 7 + (y < 3 ? y : y - 3) };
        ck_assert_uint_eq (tmap_test_get_pixel (image, x, y),
                           tmap_test_get_pixel (tmap_scene_get_sheet (scene, 0), from.x, from.y));
      }
}
END_TEST

static void
paint_red (cairo_t *cr, gpointer data)
{
  ++*(int *) data;
  cairo_set_source_rgb (cr, 1, 0, 0);
  cairo_rectangle (cr, 0, 0, 24, 16);
  cairo_fill (cr);
}

START_TEST (test_figures_go_under_over)
{
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 2, 1 }, tile_px);
  tmap_test_add_layer (map, 1);
  TmapLayer *over = tmap_test_add_layer (map, 0);
  over->role = TMAP_ROLE_OVER;
  tmap_cells_set (over->cells, 1, 0, 1);
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  int n_calls = 0;
  g_autoptr (cairo_surface_t) image =
      tmap_test_draw (scene, (TmapView){ 2, .draw_figures = paint_red, .data = &n_calls }, (TmapSize){ 64, 32 });
  ck_assert_int_eq (n_calls, 1);
  ck_assert_uint_eq (tmap_test_get_pixel (image, 31, 31), RED);
  ck_assert_uint_eq (tmap_test_get_pixel (image, 32, 0), tmap_test_get_pixel (tmap_scene_get_sheet (scene, 0), 0, 0));
}
END_TEST

START_TEST (test_find_object)
{
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 8, 8 }, tile_px);
  const TmapObject *box = tmap_test_add_object (map, TMAP_OBJECT_RECTANGLE, (TmapBox){ 0, 0, 100, 100 });
  const TmapObject *disc = tmap_test_add_object (map, TMAP_OBJECT_ELLIPSE, (TmapBox){ 0, 0, 100, 100 });
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  guint layer = 0;
  ck_assert_ptr_eq (tmap_scene_find_object (scene, (TmapPoint){ 50, 50 }, &layer), disc);
  ck_assert_uint_eq (layer, 1);
  ck_assert_ptr_eq (tmap_scene_find_object (scene, (TmapPoint){ 5, 5 }, &layer), box);
  ck_assert_ptr_null (tmap_scene_find_object (scene, (TmapPoint){ 120, 5 }, &layer));
}
END_TEST

START_TEST (test_palette_uses_the_menu_pic)
{
  g_autoptr (TmapMap) map = tmap_test_map_new (one, tile_px);
  tmap_tileset_ensure_tile (tmap_test_get_tileset (map), 0)->menu_pic = (TmapPic){ TMAP_PIC_AT, 0, 2, 1 };
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  g_autoptr (cairo_surface_t) image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 40, 32);
  g_autoptr (cairo_t) cr = cairo_create (image);
  tmap_scene_draw_tile (scene, 1, cr, (TmapBox){ 0, 0, 40, 32 });
  ck_assert_uint_eq (tmap_test_get_pixel (image, 3, 0), 0);
  ck_assert_uint_eq (tmap_test_get_pixel (image, 5, 1), tmap_test_get_pixel (tmap_scene_get_sheet (scene, 0), 32, 16));
}
END_TEST

START_TEST (test_preview_averages_and_keeps_the_shape)
{
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 6, 3 }, tile_px);
  tmap_test_add_layer (map, 1);
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  g_autoptr (cairo_surface_t) small = tmap_preview_draw (scene, (TmapRect){ 0 }, (TmapSize){ 10, 10 });
  ck_assert_int_eq (cairo_image_surface_get_width (small), 10);
  ck_assert_int_eq (cairo_image_surface_get_height (small), 5);
  g_autoptr (GBytes) rgba = tmap_preview_to_rgba (small);
  const guint8 *bytes = g_bytes_get_data (rgba, NULL);
  for (gsize i = 0; i < g_bytes_get_size (rgba); i++)
    ck_assert (i % 4 == 3 ? bytes[i] == 0xff : ABS (bytes[i] - 128) < 32); /* noise averages to grey */
  g_autoptr (cairo_surface_t) large = tmap_preview_draw (scene, (TmapRect){ 1, 1, 1, 1 }, (TmapSize){ 48, 99 });
  ck_assert_uint_eq (tmap_test_get_pixel (large, 47, 2), tmap_test_get_pixel (tmap_scene_get_sheet (scene, 0), 15, 0));
}
END_TEST

START_TEST (test_reduced_diamonds_leave_no_seams)
{
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 20, 20 }, (TmapSize){ 64, 32 });
  map->grid.kind = TMAP_GRID_ISOMETRIC;
  tmap_test_add_layer (map, 1);
  g_autoptr (cairo_surface_t) sheet = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 64, 32);
  for (int y = 0; y < 32; y++)
    {
      int reach = 2 * MIN (y, 31 - y) + 1;
      tmap_pixels_fill (tmap_pixels_crop (tmap_pixels_from_surface (sheet), (TmapRect){ 32 - reach, y, 2 * reach, 1 }),
                        RED);
    }
  g_autoptr (TmapScene) scene = tmap_scene_new (map);
  tmap_scene_set_sheet (scene, 0, sheet);
  g_autoptr (cairo_surface_t) image = tmap_test_draw (scene, (TmapView){ 0.25, 140, 60, .average = TRUE }, tile_px);
  ck_assert_int_eq (tmap_pixels_find_cover (tmap_pixels_from_surface (image)), TMAP_COVER_FULL);
}
END_TEST

static void
draw_at_every_scale (TmapScene *scene)
{
  static const double scales[] = { 1e-9, 0.01, 0.4, 1, 3.3, 1000 };
  for (gsize i = 0; i < G_N_ELEMENTS (scales); i++)
    {
      g_autoptr (cairo_surface_t) image =
          tmap_test_draw (scene, (TmapView){ scales[i], -1, 0, .average = TRUE }, (TmapSize){ 64, 64 });
      ck_assert_uint_eq (tmap_test_get_pixel (image, 0, 0), 0);
    }
  g_autoptr (cairo_surface_t) preview = tmap_preview_draw (scene, (TmapRect){ 0 }, (TmapSize){ 40, 24 });
  ck_assert_int_eq (cairo_surface_status (preview), CAIRO_STATUS_SUCCESS);
}

static const double wild[] = { NAN, INFINITY, -INFINITY, 1e300, -1e300, 1e15, 3e9, -3e9, 5e6, 1e-300, -7 };

START_TEST (test_wild_numbers)
{
  double n = wild[_i];
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 4, 4 }, tile_px);
  map->marks_missing = TRUE;
  tmap_test_add_layer (map, 1)->offset_px = (TmapPoint){ n, 1 };
  tmap_test_add_layer (map, 1)->opacity = n;
  TmapLayer *image = tmap_layer_new (TMAP_LAYER_IMAGE, "image");
  image->sheet = 0;
  image->repeat_x = image->repeat_y = TRUE;
  image->offset_px = (TmapPoint){ n, n };
  g_ptr_array_add (map->layers, image);
  const TmapBox boxes[] = { { n, 9, 9, 9 }, { 9, 9, n, 9 }, { 9, 9, n, n }, { -n, -n, 2 * n, 2 * n }, { 9, 9, 9, 9 } };
  for (int kind = TMAP_OBJECT_TILE; kind <= TMAP_OBJECT_DOT; kind++)
    for (int i = 0; i < 4 * (int) G_N_ELEMENTS (boxes); i++)
      {
        TmapObject *object = tmap_test_add_object (map, kind, boxes[i / 4]);
        object->tile = i % 2 ? 1 : 99;
        object->rotation_deg = i % 4 < 2 ? 0 : n;
        object->text =
            g_memdup2 (&(TmapText){ g_strdup ("Wild"), .size_px = i % 3 ? 16 : G_MAXINT }, sizeof (TmapText));
        object->points = g_array_new (FALSE, FALSE, sizeof (TmapPoint));
        g_array_append_vals (object->points, (TmapPoint[]){ { 0, 0 }, { n, 5 }, { -n, n } }, 3);
      }
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  draw_at_every_scale (scene);
  guint layer = 0;
  ck_assert_ptr_nonnull (tmap_scene_find_object (scene, (TmapPoint){ 12, 12 }, &layer));
}
END_TEST

START_TEST (test_far_chunks_cost_what_they_hold)
{
  const int far = TMAP_MAX_COORDINATE - 16;
  g_autoptr (TmapMap) map = tmap_test_map_new (one, tile_px);
  map->grid.kind = _i;
  map->grid.cells = (TmapRect){ -far, -far, 2 * far + 16, 2 * far + 16 };
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, "far");
  layer->cells = tmap_cells_new_sparse ();
  tmap_cells_set (layer->cells, -far, -far, 1);
  tmap_cells_set (layer->cells, far, far, 2);
  g_ptr_array_add (map->layers, layer);
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  draw_at_every_scale (scene);
  g_autoptr (cairo_surface_t) sampled = tmap_test_draw (scene, (TmapView){ 1e-9 }, tile_px);
  TmapPoint anchor = tmap_grid_get_anchor (&map->grid, (TmapCell){ far, far });
  g_autoptr (cairo_surface_t) image =
      tmap_test_draw (scene, (TmapView){ 1, (gint64) anchor.x, (gint64) anchor.y - 16 }, one);
  ck_assert_uint_eq (tmap_test_get_pixel (image, 0, 0), tmap_test_get_pixel (tmap_scene_get_sheet (scene, 0), 16, 0));
}
END_TEST

TMAP_SUITE (scene, tests)
{
  tcase_add_test (tests, test_pending_sheet_shows_the_layout);
  tcase_add_loop_test (tests, test_unknown_tiles_warn_once, 0, 2);
  tcase_add_test (tests, test_small_sheet_is_refused);
  tcase_add_test (tests, test_strokes_stand_in);
  tcase_add_test (tests, test_odd_quarters);
  tcase_add_test (tests, test_figures_go_under_over);
  tcase_add_test (tests, test_find_object);
  tcase_add_test (tests, test_palette_uses_the_menu_pic);
  tcase_add_test (tests, test_preview_averages_and_keeps_the_shape);
  tcase_add_test (tests, test_reduced_diamonds_leave_no_seams);
  tcase_add_loop_test (tests, test_wild_numbers, 0, G_N_ELEMENTS (wild));
  tcase_add_loop_test (tests, test_far_chunks_cost_what_they_hold, TMAP_GRID_ORTHOGONAL, TMAP_GRID_OBLIQUE + 1);
}
