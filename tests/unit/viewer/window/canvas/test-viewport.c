#include "tests/unit/suite.h"
#include "viewer/window/canvas/viewport.h"

static TmapViewport
make_fitted (double width, double height)
{
  TmapViewport viewport = { .size_px = { 800, 600 }, .picture = { 0, 0, width, height } };
  tmap_viewport_fit (&viewport);
  return viewport;
}

static const struct
{
  double width, height, scale;
} fits[] = {
  { 320, 160, 2 }, { 800, 600, 1 },    { 1600, 100, 0.5 }, { 1, 1, TMAP_VIEWPORT_MAX_SCALE },
  { 0, 0, 1 },     { 8e10, 16, 1e-8 },
};

START_TEST (test_fitting_is_whole_and_centred)
{
  TmapViewport viewport = make_fitted (fits[_i].width, fits[_i].height);
  ck_assert_double_eq_tol (viewport.scale / fits[_i].scale, 1, 1e-9);
  TmapPoint middle = tmap_viewport_to_screen (&viewport, (TmapPoint){ fits[_i].width / 2, fits[_i].height / 2 });
  ck_assert_double_eq_tol (middle.x, 400, 0.51);
  ck_assert_double_eq_tol (middle.y, 300, 0.51);
}
END_TEST

START_TEST (test_steps_are_whole_from_one_upwards)
{
  TmapViewport viewport = make_fitted (2000, 2000);
  static const double expected[] = { 0.375, 0.5, 0.75, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 64 };
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    ck_assert_double_eq (tmap_viewport_step (&viewport, (int) i + 1), expected[i]);
  viewport.scale = 5;
  ck_assert_double_eq (tmap_viewport_step (&viewport, -1), 4);
  ck_assert_double_eq (tmap_viewport_step (&viewport, -4), 1);
  ck_assert_double_eq (tmap_viewport_step (&viewport, -100), 0.09375);
}
END_TEST

START_TEST (test_zooming_holds_the_point)
{
  TmapViewport viewport = make_fitted (320, 240);
  TmapPoint pointer = { 123, 456 }, point = tmap_viewport_to_picture (&viewport, pointer);
  tmap_viewport_zoom (&viewport, 12, pointer);
  ck_assert_double_eq_tol (tmap_viewport_to_screen (&viewport, point).x, pointer.x, 0.51);
  ck_assert_double_eq_tol (tmap_viewport_to_screen (&viewport, point).y, pointer.y, 0.51);
}
END_TEST

START_TEST (test_the_picture_cannot_be_panned_away)
{
  TmapViewport viewport = make_fitted (320, 240);
  tmap_viewport_pan (&viewport, 1e15, -1e15);
  TmapRect shown = tmap_viewport_cover (&viewport, viewport.picture, 0);
  ck_assert (shown.x == 0 && shown.width > 0 && shown.height > 0 && shown.y + shown.height == 600);
}
END_TEST

START_TEST (test_revealing_pans_only_if_it_must)
{
  TmapViewport viewport = make_fitted (400, 300);
  tmap_viewport_reveal (&viewport, (TmapBox){ 384, 0, 16, 16 }, 50);
  ck_assert (viewport.x_px == 0 && viewport.y_px == 0);

  viewport = (TmapViewport){ .size_px = { 800, 600 }, .picture = { 0, 0, 65536, 65536 }, .scale = 64 };
  tmap_viewport_reveal (&viewport, (TmapBox){ 60000, 1, 1, 1 }, 50);
  TmapRect shown = tmap_viewport_cover (&viewport, (TmapBox){ 60000, 1, 1, 1 }, 0);
  ck_assert_int_eq (shown.x + shown.width, 750);
  ck_assert_int_eq (shown.y, 64);
}
END_TEST

TMAP_SUITE (viewport, tests)
{
  tcase_add_loop_test (tests, test_fitting_is_whole_and_centred, 0, G_N_ELEMENTS (fits));
  tcase_add_test (tests, test_steps_are_whole_from_one_upwards);
  tcase_add_test (tests, test_zooming_holds_the_point);
  tcase_add_test (tests, test_the_picture_cannot_be_panned_away);
  tcase_add_test (tests, test_revealing_pans_only_if_it_must);
}
