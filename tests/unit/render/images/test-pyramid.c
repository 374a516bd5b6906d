#include "render/images/pyramid.h"
#include "render/resample.h"
#include "tests/unit/suite.h"

#define WIDTH_PX 203
#define HEIGHT_PX 131

/* Noise, or a slope whose means any filter gets right. The rows from @first_clear on are translucent. */
static TmapPixels
make_pixels (gboolean is_noise, int first_clear)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  TmapPixels pixels = tmap_pixels_new ((TmapSize){ WIDTH_PX, HEIGHT_PX });
  for (int y = 0; y < HEIGHT_PX; y++)
    for (int x = 0; x < WIDTH_PX; x++)
      {
        guint32 color = is_noise ? g_rand_int (random) >> 8 : (guint32) (x << 16 | y << 8 | (x + y) / 2);
        tmap_pixels_get_row (pixels, y)[x] =
            tmap_pixel_from_color (color | (y < first_clear ? 0xff000000 : 0x80000000));
      }
  return pixels;
}

static TmapPyramid *
make_picture (TmapPixels pixels)
{
  TmapPyramid *picture = tmap_pyramid_new ((TmapSize){ WIDTH_PX, HEIGHT_PX }, 1);
  for (int y = 0; y < HEIGHT_PX; y += 10)
    ck_assert (tmap_pyramid_add_rows (
        picture, tmap_pixels_crop (pixels, (TmapRect){ 0, y, WIDTH_PX, MIN (10, HEIGHT_PX - y) })));
  return picture;
}

static const struct
{
  double scale;
  gboolean is_noise;
  int first_clear, tolerance;
} cases[] = {
  { 1, TRUE, HEIGHT_PX, 0 },    { 1, TRUE, 55, 0 },    { 2.7, TRUE, 55, 0 }, { 0.93, TRUE, HEIGHT_PX, 2 },
  { 0.52, TRUE, HEIGHT_PX, 2 }, { 0.61, TRUE, 55, 2 }, { 0.3, FALSE, 0, 2 }, { 0.11, FALSE, HEIGHT_PX, 3 },
};

START_TEST (test_it_draws_what_resampling_the_whole_does_and_the_same_in_parts)
{
  TmapPixels pixels = make_pixels (cases[_i].is_noise, cases[_i].first_clear);
  g_autoptr (TmapPyramid) picture = make_picture (pixels);
  ck_assert_int_eq (tmap_pyramid_is_opaque (picture), cases[_i].first_clear == HEIGHT_PX);
  TmapSize size = { (int) (WIDTH_PX * cases[_i].scale), (int) (HEIGHT_PX * cases[_i].scale) };
  TmapBox place = { 0, 0, size.width, size.height };
  TmapPixels expected = tmap_pixels_new (size), whole = tmap_pixels_new (size), parts = tmap_pixels_new (size);
  (cases[_i].scale < 1 ? tmap_resample_average : tmap_resample_nearest) (tmap_raster_from_pixels (pixels), place,
                                                                         expected);
  tmap_pyramid_draw (picture, place, TRUE, whole);
  for (int y = 0; y < size.height; y += 9)
    for (int x = 0; x < size.width; x += 7)
      tmap_pyramid_draw (
          picture, (TmapBox){ -x, -y, place.width, place.height }, TRUE,
          tmap_pixels_crop (parts, (TmapRect){ x, y, MIN (7, size.width - x), MIN (9, size.height - y) }));

  gsize n_bytes = sizeof (guint32) * size.width * size.height;
  int worst = 0;
  for (gsize i = 0; i < n_bytes; i++)
    worst = MAX (worst, abs (((guint8 *) whole.data)[i] - ((guint8 *) expected.data)[i]));
  ck_assert_int_le (worst, cases[_i].tolerance);
  ck_assert (memcmp (whole.data, parts.data, n_bytes) == 0);
  g_free (pixels.data);
  g_free (expected.data);
  g_free (whole.data);
  g_free (parts.data);
}
END_TEST

START_TEST (test_the_shrink_never_loses_a_pixel_that_is_shown)
{
  ck_assert_int_eq (tmap_pyramid_choose_shrink (0.51, 16), 1);
  ck_assert_int_eq (tmap_pyramid_choose_shrink (0.5, 16), 2);
  ck_assert_int_eq (tmap_pyramid_choose_shrink (0.1, 16), 8);
  ck_assert_int_eq (tmap_pyramid_choose_shrink (0.001, 16), 16);
}
END_TEST

TMAP_SUITE (pyramid, tests)
{
  tcase_add_loop_test (tests, test_it_draws_what_resampling_the_whole_does_and_the_same_in_parts, 0,
                       G_N_ELEMENTS (cases));
  tcase_add_test (tests, test_the_shrink_never_loses_a_pixel_that_is_shown);
}
