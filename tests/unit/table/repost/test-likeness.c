#include "table/repost/likeness.h"
#include "tests/unit/suite.h"

#define N_SEEDS 40
#define TILE_PX ((TmapSize){ 16, 16 })

/* Rooms in rock. */
static TmapTag *
make_dungeon (GRand *rand)
{
  TmapSize size = { g_rand_int_range (rand, 20, 50), g_rand_int_range (rand, 16, 40) };
  TmapTag *tag = tmap_tag_new ("A", "builtin:dungeon", TILE_PX, size, 1);
  for (int room = 0; room < size.width * size.height / 40; room++)
    {
      int left = g_rand_int_range (rand, 1, size.width - 6), top = g_rand_int_range (rand, 1, size.height - 6);
      int width = g_rand_int_range (rand, 1, 6), height = g_rand_int_range (rand, 2, 6);
      for (int i = 0; i < width * height; i++)
        tag->cells[(top + i / width) * size.width + left + i % width] = 1;
    }
  return tag;
}

START_TEST (test_an_edited_map_is_found_where_it_lies)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (_i);
  g_autoptr (TmapTag) old = make_dungeon (rand);
  TmapCell moved = { g_rand_int_range (rand, -3, 9), g_rand_int_range (rand, -3, 9) }, shift;
  TmapSize size = { old->size.width + moved.x + g_rand_int_range (rand, -3, 9),
                    old->size.height + moved.y + g_rand_int_range (rand, -3, 9) };
  gboolean has_other_tiles = _i % 2;
  g_autoptr (TmapTag) new = tmap_tag_new ("B", has_other_tiles ? "builtin:space" : "builtin:dungeon", TILE_PX, size, 1);
  for (int i = 0; i < size.width * size.height; i++)
    {
      TmapCell from = { i % size.width - moved.x, i / size.width - moved.y };
      guint16 value =
          tmap_rect_contains (tmap_tag_get_bounds (old), from) ? old->cells[from.y * old->size.width + from.x] : 0;
      new->cells[i] = g_rand_int_range (rand, 0, 100) == 0 ? 30 : has_other_tiles ? 7 - value : value;
    }
  ck_assert (tmap_likeness_find (old, new, &shift));
  ck_assert_int_eq (shift.x, moved.x);
  ck_assert_int_eq (shift.y, moved.y);
}
END_TEST

START_TEST (test_another_dungeon_is_not)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (_i);
  g_autoptr (TmapTag) old = make_dungeon (rand);
  g_autoptr (TmapTag) new = make_dungeon (rand);
  TmapCell shift;
  ck_assert (!tmap_likeness_find (old, new, &shift));
}
END_TEST

TMAP_SUITE (likeness, tests)
{
  tcase_add_loop_test (tests, test_an_edited_map_is_found_where_it_lies, 0, N_SEEDS);
  tcase_add_loop_test (tests, test_another_dungeon_is_not, 0, N_SEEDS);
}
