#include "render/export/tiled.h"
#include "tests/unit/suite.h"
#include "viewer/load/load.h"

#include <glib/gstdio.h>

static const char *const examples[] = { "willow-harbour", "the-sunken-crypt", "starship-heron" };

static TmapLoad *
load_example (const char *name)
{
  g_autofree char *relative = g_strconcat (SRCDIR "/data/examples/", name, ".tilemap", NULL);
  g_autofree char *path = g_canonicalize_filename (relative, NULL);
  TmapLoad *load = tmap_load_new (&(TmapSource){ .location = path }, NULL, NULL);
  ck_assert_int_eq (tmap_load_wait (load).state, TMAP_LOAD_DONE);
  return load;
}

static cairo_surface_t *
rasterize (const char *path, gint64 time_ms)
{
  g_autofree char *picture = g_strconcat (path, ".png", NULL);
  g_autofree char *time = g_strdup_printf ("%" G_GINT64_FORMAT, time_ms);
  const char *command[] = { "tmxrasterizer", "--no-smoothing", "--advance-animations", time, path, picture, NULL };
  g_setenv ("QT_QPA_PLATFORM", "offscreen", TRUE);
  g_autoptr (GError) error = NULL;
  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                NULL, &error);
  tmap_assert_no_error (error);
  return cairo_image_surface_create_from_png (picture);
}

/* The largest difference in any channel between the scene and @theirs. */
static int
compare (TmapScene *scene, gint64 time_ms, cairo_surface_t *theirs)
{
  TmapBox box = tmap_grid_get_picture (&tmap_scene_get_map (scene)->grid);
  TmapRect area = { 0, 0, cairo_image_surface_get_width (theirs), cairo_image_surface_get_height (theirs) };
  ck_assert (area.width == box.width && area.height == box.height);
  g_autoptr (cairo_surface_t) ours = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, area.width, area.height);
  tmap_scene_draw (scene, &(TmapView){ .scale = 1, .time_ms = time_ms }, ours, area);
  const guchar *a = cairo_image_surface_get_data (ours), *b = cairo_image_surface_get_data (theirs);
  int worst = 0;
  for (int i = 0; i < 4 * area.width * area.height; i++)
    worst = MAX (worst, ABS (a[i] - b[i]));
  return worst;
}

START_TEST (test_tiled_draws_the_same_picture)
{
  static const gint64 times_ms[] = { 0, 1234 };
  g_autoptr (TmapLoad) load = load_example (examples[_i]);
  g_autofree char *folder = tmap_suite_make_folder ();
  g_autofree char *path = g_build_filename (folder, "map.tmj", NULL);
  g_autoptr (GError) error = NULL;
  tmap_export_tiled (tmap_load_get_scene (load), path, &error);
  tmap_assert_no_error (error);
  for (gsize i = 0; i < G_N_ELEMENTS (times_ms); i++)
    {
      g_autoptr (cairo_surface_t) theirs = rasterize (path, times_ms[i]);
      ck_assert_int_le (compare (tmap_load_get_scene (load), times_ms[i], theirs), 2);
    }
}
END_TEST

START_TEST (test_no_image_is_overwritten_or_left_behind)
{
  g_autoptr (TmapLoad) load = load_example (examples[0]);
  TmapScene *scene = tmap_load_get_scene (load);
  g_autofree char *folder = tmap_suite_make_folder ();
  ck_assert (g_chdir (folder) == 0 && g_file_set_contents ("map-tiles.png", "mine", -1, NULL));
  ck_assert (tmap_export_tiled (scene, "map.tmj", NULL) && tmap_export_tiled (scene, "map.tmj", NULL));
  g_autofree char *kept = NULL;
  g_autofree char *json = NULL;
  ck_assert (g_file_get_contents ("map-tiles.png", &kept, NULL, NULL)
             && g_file_get_contents ("map.tmj", &json, NULL, NULL));
  ck_assert_str_eq (kept, "mine");
  ck_assert_ptr_nonnull (strstr (json, "\"map-tiles-2.png\""));

  ck_assert (g_mkdir ("folder.tmj", 0700) == 0 && !tmap_export_tiled (scene, "folder.tmj", NULL));
  ck_assert (!g_file_test ("folder-tiles.png", G_FILE_TEST_EXISTS));
}
END_TEST

TMAP_SUITE (export_tiled, tests)
{
  tcase_add_loop_test (tests, test_tiled_draws_the_same_picture, 0, G_N_ELEMENTS (examples));
  tcase_add_test (tests, test_no_image_is_overwritten_or_left_behind);
}
