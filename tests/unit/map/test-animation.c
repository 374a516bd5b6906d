#include "map/animation.h"
#include "tests/unit/map/maps.h"

static const TmapCell origin = { 0, 0 };

START_TEST (test_frames_are_the_web_client_s)
{
  g_autoptr (GArray) rows = tmap_test_read_table ("town/animation.tsv");
  ck_assert_uint_gt (rows->len, 10000);
  for (guint i = 0; i < rows->len; i += 6)
    {
      const gint64 *row = &g_array_index (rows, gint64, i);
      TmapStrip strip = { .mode = (int) row[0], .frames = (int) row[1], .speed = row[2], .offset = row[3] };
      if (tmap_strip_get_frame (strip, origin, row[4] * 100) != row[5]
          || tmap_strip_get_frame (strip, origin, row[4] * 100 + 99) != row[5])
        ck_abort_msg ("row %u", i / 6 + 1);
    }
}
END_TEST

START_TEST (test_the_hash_and_random_frames)
{
  ck_assert_uint_eq (tmap_mix (0, 0, 0), 0);
  ck_assert_uint_eq (tmap_mix (1, 0, 0), 0x6d523710);
  ck_assert_uint_eq (tmap_mix (0, 1, 0), 0xc4a0e45c);
  ck_assert_uint_eq (tmap_mix (3, 7, 12), 0xdadafaa4);
  TmapStrip strip = { .frames = 1000, .mode = 4, .offset = -1 };
  ck_assert_int_eq (tmap_strip_get_frame (strip, (TmapCell){ 255, 255 }, 0), 0xb37d52f2 % 1000);
}
END_TEST

START_TEST (test_a_negative_step_rounds_down_and_wraps)
{
  ck_assert_int_eq (tmap_strip_get_frame ((TmapStrip){ .frames = 4, .speed = 2, .offset = -1 }, origin, 0), 3);
  ck_assert_int_eq (tmap_strip_get_frame ((TmapStrip){ .frames = 4, .mode = 2, .offset = -1 }, origin, 0), 1);
}
END_TEST

START_TEST (test_huge_numbers_do_not_overflow)
{
  const gint64 huge = G_GINT64_CONSTANT (1) << 53;
  TmapTile tile = { .strip = { .frames = G_MAXINT, .mode = _i, .speed = huge, .offset = -huge } };
  ck_assert_int_ge (tmap_strip_get_frame (tile.strip, origin, G_MAXINT64), 0);
  ck_assert_int_eq (tmap_tile_get_next_change (&tile, 0), huge * 100);
  ck_assert_int_eq (tmap_tile_get_next_change (&tile, G_MAXINT64), -1);
  ck_assert_int_eq (tmap_tile_get_period (&tile), G_MAXINT64);
}
END_TEST

START_TEST (test_a_strip_changes_and_repeats_when_it_says)
{
  TmapTile tile = { .strip = { .frames = 4, .mode = _i, .speed = 3, .offset = -5 } };
  gint64 period_ms = tmap_tile_get_period (&tile);
  ck_assert_int_eq (period_ms, _i < 2 ? 1200 : 1800);
  for (gint64 time_ms = 0; time_ms < 4000; time_ms += 70)
    {
      int frame = tmap_strip_get_frame (tile.strip, origin, time_ms);
      gint64 change_ms = tmap_tile_get_next_change (&tile, time_ms);
      ck_assert_int_gt (change_ms, time_ms);
      ck_assert_int_eq (tmap_strip_get_frame (tile.strip, origin, change_ms - 1), frame);
      ck_assert_int_ne (tmap_strip_get_frame (tile.strip, origin, change_ms), frame);
      ck_assert_int_eq (tmap_strip_get_frame (tile.strip, origin, time_ms + period_ms), frame);
    }
}
END_TEST

START_TEST (test_rules_count_towards_a_tile_s_timing)
{
  g_autoptr (GArray) rules = tmap_rules_new ();
  g_array_append_vals (rules, &(TmapRule){ .strip = { .frames = 3, .speed = 2 } }, 1);
  TmapTile tile = { .strip = { .frames = 2, .speed = 4 }, .rules = rules };
  ck_assert_int_eq (tmap_tile_get_period (&tile), 2400);
  ck_assert_int_eq (tmap_tile_get_next_change (&tile, 0), 200);

  TmapTile still = { .strip = { .frames = 4, .mode = 9 } };
  ck_assert_int_eq (tmap_tile_get_period (&still), 0);
  ck_assert_int_eq (tmap_tile_get_next_change (&still, 0), -1);
}
END_TEST

static const struct
{
  guint32 second_duration_ms, number;
  gint64 time_ms, change_ms;
} listed_rows[] = {
  { 50, 7, 0, 101 },   { 50, 7, 100, 101 }, { 50, 8, 101, 151 }, { 50, 8, 150, 151 }, { 50, 7, 151, 251 },
  { 50, 8, 300, 301 }, { 0, 7, 100, 101 },  { 0, 8, 101, -1 },   { 0, 8, 99999, -1 },
};

START_TEST (test_a_listed_frame_lasts_through_its_end_and_zero_halts)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (TmapFrame));
  const TmapFrame both[] = { { 7, 100 }, { 8, listed_rows[_i].second_duration_ms } };
  g_array_append_vals (frames, both, 2);
  TmapTile tile = { .frames = frames };
  ck_assert_uint_eq (tmap_frames_get_number (frames, listed_rows[_i].time_ms), listed_rows[_i].number);
  ck_assert_int_eq (tmap_tile_get_next_change (&tile, listed_rows[_i].time_ms), listed_rows[_i].change_ms);
  ck_assert_int_eq (tmap_tile_get_period (&tile), both[1].duration_ms > 0 ? 150 : G_MAXINT64);
}
END_TEST

TMAP_SUITE (animation, tests)
{
  tcase_add_test (tests, test_frames_are_the_web_client_s);
  tcase_add_test (tests, test_the_hash_and_random_frames);
  tcase_add_test (tests, test_a_negative_step_rounds_down_and_wraps);
  tcase_add_loop_test (tests, test_huge_numbers_do_not_overflow, 0, 5);
  tcase_add_loop_test (tests, test_a_strip_changes_and_repeats_when_it_says, 0, 4);
  tcase_add_test (tests, test_rules_count_towards_a_tile_s_timing);
  tcase_add_loop_test (tests, test_a_listed_frame_lasts_through_its_end_and_zero_halts, 0, G_N_ELEMENTS (listed_rows));
}
