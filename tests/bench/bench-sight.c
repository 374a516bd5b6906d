/* Sight from the middle of the largest map, beside a line drawn to every cell. */
#include "base/limits.h"
#include "map/sight.h"
#include "tests/bench/bench.h"

#define SIDE TMAP_MAX_TAG_SIDE_CELLS
#define N_THIN_WALLS 9000

static guint8 mask[SIDE * SIDE];

static void
look (gpointer site)
{
  tmap_sight_add_view (site, (TmapRect){ SIDE / 2, SIDE / 2, 1, 1 }, mask);
}

static void
draw_lines (gpointer data)
{
  const TmapSite *site = data;
  for (int i = 0; i < SIDE * SIDE; i++)
    {
      int dx = i % SIDE - SIDE / 2, dy = i / SIDE - SIDE / 2, n_steps = MAX (ABS (dx), ABS (dy)), step = 1;
      while (step < n_steps
             && site->roles[(SIDE / 2 + dy * step / n_steps) * SIDE + SIDE / 2 + dx * step / n_steps] != TMAP_TILE_WALL)
        step++;
      mask[i] = step >= n_steps;
    }
}

static void
compare (const char *what, TmapSite *site, const char *goal)
{
  tmap_bench_compare ((TmapBenchWork){ what, look, site }, (TmapBenchWork){ "a line to each cell", draw_lines, site },
                      goal);
}

TMAP_BENCH (sight)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autoptr (TmapSite) site = tmap_site_new (&(TmapGrid){ .cells = { 0, 0, SIDE, SIDE } });
  g_autoptr (TmapSite) thin = tmap_site_new (&site->grid);
  compare ("sight on 256x256 open cells", site, "2 ms");
  for (int i = 0; i < SIDE * SIDE; i++)
    site->roles[i] = g_rand_int_range (dice, 0, 100) == 0 ? TMAP_TILE_WALL : TMAP_TILE_FLOOR;
  compare ("the same with 1% pillars", site, "2 ms");
  for (int i = 0; i < N_THIN_WALLS; i++)
    {
      TmapPoint from = { g_rand_double_range (dice, 0, SIDE), g_rand_double_range (dice, 0, SIDE) };
      TmapWall wall = { .from = from, .to = { from.x + g_rand_double (dice), from.y + g_rand_double (dice) } };
      g_array_append_val (thin->walls, wall);
    }
  compare ("the same with 9,000 thin walls", thin, "none");
}
