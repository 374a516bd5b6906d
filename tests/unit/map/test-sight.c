#include "map/geometry.h"
#include "map/sight.h"
#include "tests/unit/map/sites.h"

#include <math.h>

#define WIDTH 12
#define N_CELLS (WIDTH * 11)

static TmapCell
get_cell (int index)
{
  return (TmapCell){ index % WIDTH, index / WIDTH };
}

static TmapSite *
make_random_site (const TmapGrid *grid, guint32 seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  TmapSite *site = tmap_site_new (grid);
  for (int i = 0; i < N_CELLS; i++)
    site->roles[i] = g_rand_int_range (dice, 0, 100) < 10 + 4 * (int) (seed % 8) ? TMAP_TILE_WALL : TMAP_TILE_FLOOR;
  return site;
}

static gboolean
is_line_clear (const TmapSite *site, TmapCell a, TmapCell b, double tie)
{
  int n_steps = MAX (ABS (b.x - a.x), ABS (b.y - a.y));
  for (int i = 1; i < n_steps; i++)
    if (tmap_site_get_role (site, (TmapCell){ (int) floor (a.x + (double) (b.x - a.x) * i / n_steps + 0.5 + tie),
                                              (int) floor (a.y + (double) (b.y - a.y) * i / n_steps + 0.5 + tie) })
        == TMAP_TILE_WALL)
      return FALSE;
  return TRUE;
}

START_TEST (test_floor_is_seen_along_a_clear_line_if_it_is_joined)
{
  g_autoptr (TmapSite) site = make_random_site (tmap_test_grids, _i);
  for (int a = 0; a < N_CELLS; a++)
    {
      guint8 seen[N_CELLS] = { 0 }, joined[N_CELLS] = { 0 };
      if (!tmap_sight_add_room (site, get_cell (a), joined))
        continue;
      tmap_sight_add_view (site, tmap_test_one (get_cell (a)), seen);
      for (int b = 0; b < N_CELLS; b++)
        {
          gboolean is_clear = is_line_clear (site, get_cell (a), get_cell (b), 1e-6)
                              || is_line_clear (site, get_cell (a), get_cell (b), -1e-6);
          if (site->roles[b] == TMAP_TILE_FLOOR ? seen[b] != (joined[b] && is_clear) : seen[b] && !joined[b])
            ck_abort_msg ("from %d to %d", a, b);
        }
    }
}
END_TEST

static void
assert_mutual (const TmapSite *site)
{
  static guint8 seen[N_CELLS][N_CELLS];
  int n_hidden = 0;
  for (int a = 0; a < N_CELLS; a++)
    tmap_sight_add_view (site, tmap_test_one (get_cell (a)), seen[a]);
  for (int a = 0; a < N_CELLS; a++)
    for (int b = 0; b < a; b++)
      {
        n_hidden += !seen[a][b];
        if (site->roles[a] != TMAP_TILE_WALL && site->roles[b] != TMAP_TILE_WALL && seen[a][b] != seen[b][a])
          ck_abort_msg ("from %d to %d", a, b);
      }
  ck_assert (n_hidden > 0 && n_hidden < N_CELLS * (N_CELLS - 1) / 2);
}

START_TEST (test_sight_goes_both_ways_on_every_grid)
{
  g_autoptr (TmapSite) site = make_random_site (&tmap_test_grids[_i], 1);
  assert_mutual (site);
}
END_TEST

START_TEST (test_sight_goes_both_ways_among_thin_walls)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (_i);
  g_autoptr (TmapSite) site = tmap_site_new (tmap_test_grids);
  for (int i = 0; i < 20; i++)
    {
      TmapPoint from = { g_rand_int_range (dice, -2, 26) / 2.0, g_rand_int_range (dice, -2, 24) / 2.0 };
      TmapWall wall = { .from = from,
                        .to = { from.x + g_rand_int_range (dice, -3, 4), from.y + g_rand_int_range (dice, -3, 4) } };
      g_array_append_val (site->walls, wall);
    }
  assert_mutual (site);
}
END_TEST

START_TEST (test_a_ring_of_walls_is_all_that_is_seen_on_any_grid)
{
  g_autoptr (TmapSite) site = tmap_site_new (&tmap_test_grids[_i]);
  TmapRect eye = { 5, 5, 1, 1 };
  guint8 seen[N_CELLS] = { 0 }, expected[N_CELLS];
  for (int i = 0; i < N_CELLS; i++)
    {
      int distance = tmap_geometry_measure (&site->grid, eye, tmap_test_one (get_cell (i)));
      site->roles[i] = distance == 2 ? TMAP_TILE_WALL : TMAP_TILE_FLOOR;
      expected[i] = distance <= 2;
    }
  tmap_sight_add_view (site, eye, seen);
  ck_assert_mem_eq (seen, expected, N_CELLS);
}
END_TEST

static char *
dup_picture (const TmapSite *site, const guint8 *mask)
{
  GString *text = g_string_new (NULL);
  for (gsize i = 0; i < tmap_site_count_cells (site); i++)
    g_string_append_printf (text, "%c%s", ".x"[mask[i]], (i + 1) % site->grid.cells.width == 0 ? " " : "");
  return g_string_free (text, FALSE);
}

/* Each from b2. */
static const struct
{
  const char *sketch, *view, *room;
} plans[] = {
  { "######\n#.+..#\n######", "xxx... xxx... xxx... ", "xxx... xxx... xxx... " },
  { "######\n#.S..#\n######", "xxx... xxx... xxx... ", "xxx... xxx... xxx... " },
  { "######\n#.'..#\n######", "xxxxxx xxxxxx xxxxxx ", "xxx... xxx... xxx... " },
  { "######\n#.H..#\n######", "xxxxxx xxxxxx xxxxxx ", "xxx... xxx... xxx... " },
  { "######\n#.~T.#\n######", "xxxxxx xxxxxx xxxxxx ", "xxxxxx xxxxxx xxxxxx " },
  { "####\n#.##\n##.#\n####", "xxx. xxx. xx.. .... ", "xxx. xxx. xx.. .... " },
};

START_TEST (test_doors_furniture_and_gaps)
{
  g_autoptr (TmapSite) site = tmap_test_read_site (plans[_i].sketch);
  guint8 seen[N_CELLS] = { 0 }, room[N_CELLS] = { 0 };
  tmap_sight_add_view (site, (TmapRect){ 1, 1, 1, 1 }, seen);
  ck_assert (tmap_sight_add_room (site, (TmapCell){ 1, 1 }, room));
  ck_assert (!tmap_sight_add_room (site, (TmapCell){ 0, 0 }, room));
  g_autofree char *view_text = dup_picture (site, seen), *room_text = dup_picture (site, room);
  ck_assert_str_eq (view_text, plans[_i].view);
  ck_assert_str_eq (room_text, plans[_i].room);
}
END_TEST

START_TEST (test_a_large_piece_does_not_look_through_the_wall_that_it_overlaps)
{
  g_autoptr (TmapSite) site = tmap_test_read_site ("######\n#.#..#\n#.#..#\n######");
  guint8 seen[N_CELLS] = { 0 };
  tmap_sight_add_view (site, (TmapRect){ 1, 1, 3, 3 }, seen);
  g_autofree char *text = dup_picture (site, seen);
  ck_assert_str_eq (text, "xxx... xxx... xxx... xxx... ");
}
END_TEST

START_TEST (test_a_thin_door_lets_sight_and_moves_through_once_it_is_open)
{
  g_autoptr (TmapSite) site = tmap_site_new (&(TmapGrid){ .cells = { 0, 0, 5, 3 } });
  const TmapWall walls[] = { { .from = { 2, -9 }, .to = { 2, 1 } },
                             { .from = { 2, 1 }, .to = { 2, 2 }, .kind = TMAP_WALL_DOOR, .is_open = _i },
                             { .from = { 2, 2 }, .to = { 2, 1e9 } } };
  g_array_append_vals (site->walls, walls, G_N_ELEMENTS (walls));
  guint8 seen[N_CELLS] = { 0 }, room[N_CELLS] = { 0 };
  tmap_sight_add_view (site, (TmapRect){ 0, 1, 1, 1 }, seen);
  tmap_sight_add_room (site, (TmapCell){ 0, 1 }, room);
  g_autofree char *view_text = dup_picture (site, seen), *room_text = dup_picture (site, room);
  ck_assert_str_eq (room_text, "xx... xx... xx... ");
  ck_assert (_i ? seen[7] && seen[9] && seen[4] && !seen[2] && !seen[12] : g_str_equal (view_text, room_text));
  ck_assert_int_eq (tmap_sight_can_walk (site, (TmapCell){ 1, 0 }, (TmapCell){ 3, 0 }, NULL), _i);
}
END_TEST

static const struct
{
  TmapCell from, to;
  int covered;
  gboolean can;
} walks[] = {
  { { 1, 1 }, { 8, 1 }, 0, TRUE },   { { 7, 1 }, { 7, 3 }, 0, TRUE },   { { 1, 1 }, { 1, 3 }, 0, FALSE },
  { { 1, 1 }, { 4, 1 }, 14, FALSE }, { { 1, 1 }, { 8, 1 }, 14, FALSE }, { { 1, 1 }, { 2, 2 }, 0, FALSE },
  { { 1, 1 }, { 3, 2 }, 0, FALSE },  { { 1, 1 }, { 99, 1 }, 0, FALSE },
};

START_TEST (test_a_walk_goes_round_corners_but_not_through_walls_or_fog)
{
  g_autoptr (TmapSite) site = tmap_test_read_site ("##########\n#.....~..#\n###+####.#\n#........#\n##########");
  guint8 covered[N_CELLS] = { 0 };
  covered[walks[_i].covered] = 1;
  ck_assert_int_eq (tmap_sight_can_walk (site, walks[_i].from, walks[_i].to, covered), walks[_i].can);
}
END_TEST

TMAP_SUITE (sight, tests)
{
  tcase_add_loop_test (tests, test_floor_is_seen_along_a_clear_line_if_it_is_joined, 0, 16);
  tcase_add_loop_test (tests, test_sight_goes_both_ways_on_every_grid, 0, G_N_ELEMENTS (tmap_test_grids));
  tcase_add_loop_test (tests, test_sight_goes_both_ways_among_thin_walls, 0, 8);
  tcase_add_loop_test (tests, test_a_ring_of_walls_is_all_that_is_seen_on_any_grid, 0, G_N_ELEMENTS (tmap_test_grids));
  tcase_add_loop_test (tests, test_doors_furniture_and_gaps, 0, G_N_ELEMENTS (plans));
  tcase_add_test (tests, test_a_large_piece_does_not_look_through_the_wall_that_it_overlaps);
  tcase_add_loop_test (tests, test_a_thin_door_lets_sight_and_moves_through_once_it_is_open, 0, 2);
  tcase_add_loop_test (tests, test_a_walk_goes_round_corners_but_not_through_walls_or_fog, 0, G_N_ELEMENTS (walks));
}
