#include "base/error.h"
#include "render/export/export.h"
#include "render/preview.h"
#include "tests/unit/render/scenes.h"
#include "tests/unit/suite.h"

typedef struct
{
  double last, stop_at;
} Progress;

static gboolean
follow (double fraction, gpointer data)
{
  Progress *progress = data;
  ck_assert (fraction >= progress->last && fraction <= 1);
  progress->last = fraction;
  return fraction < progress->stop_at;
}

static TmapScene *
make_scene (void)
{
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 70, 60 }, (TmapSize){ 16, 16 });
  TmapLayer *layer = tmap_test_add_layer (map, 0);
  for (int i = 0; i < 70 * 60; i++)
    tmap_cells_get_array (layer->cells)[i] = i * i % 17;
  return tmap_test_scene_new (map);
}

static int
count_files (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  int n_files = 0;
  while (g_dir_read_name (listing) != NULL)
    n_files++;
  return n_files;
}

START_TEST (test_bands_equal_the_frame)
{
  g_autoptr (TmapScene) scene = make_scene ();
  g_autofree char *folder = tmap_suite_make_folder (), *path = g_build_filename (folder, "map.png", NULL);
  Progress progress = { .stop_at = 2 };
  ck_assert (tmap_export_to_file (scene, &(TmapExport){ .progress = follow, .data = &progress }, path, NULL));
  ck_assert_double_eq (progress.last, 1);
  g_autoptr (cairo_surface_t) frame = tmap_test_draw_all (scene);
  g_autoptr (cairo_surface_t) read = cairo_image_surface_create_from_png (path);
  ck_assert_int_eq (cairo_surface_status (read), CAIRO_STATUS_SUCCESS);
  ck_assert_int_eq (tmap_test_compare (frame, read), 0);

  g_autoptr (GBytes) png = tmap_preview_to_png (frame);
  ck_assert (g_file_set_contents (path, g_bytes_get_data (png, NULL), (gssize) g_bytes_get_size (png), NULL));
  g_autoptr (cairo_surface_t) preview = cairo_image_surface_create_from_png (path);
  ck_assert_int_eq (cairo_surface_status (preview), CAIRO_STATUS_SUCCESS);
  ck_assert_int_eq (tmap_test_compare (frame, preview), 0);
}
END_TEST

START_TEST (test_cancelling_leaves_nothing)
{
  g_autoptr (TmapScene) scene = make_scene ();
  g_autofree char *folder = tmap_suite_make_folder (), *path = g_build_filename (folder, "map.png", NULL);
  if (_i)
    ck_assert (g_file_set_contents (path, "kept", -1, NULL));
  g_autoptr (GError) error = NULL;
  Progress progress = { .stop_at = 0.5 };
  ck_assert (!tmap_export_to_file (scene, &(TmapExport){ .progress = follow, .data = &progress }, path, &error));
  ck_assert (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_CANCELLED));
  ck_assert_int_eq (count_files (folder), _i);
  g_autofree char *text = NULL;
  ck_assert (!_i || (g_file_get_contents (path, &text, NULL, NULL) && g_str_equal (text, "kept")));
}
END_TEST

START_TEST (test_endless_overdraw_is_refused)
{
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 500, 500 }, (TmapSize){ 1, 1 });
  tmap_test_get_tileset (map)->tile_px = (TmapSize){ 400, 400 };
  tmap_test_add_layer (map, 1);
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  g_autoptr (GError) error = NULL;
  ck_assert (!tmap_export_to_file (scene, &(TmapExport){ 0 }, "/dev/null", &error));
  tmap_assert_contains (error->message, "256 times");
}
END_TEST

TMAP_SUITE (export, tests)
{
  tcase_add_test (tests, test_bands_equal_the_frame);
  tcase_add_loop_test (tests, test_cancelling_leaves_nothing, 0, 2);
  tcase_add_test (tests, test_endless_overdraw_is_refused);
}
