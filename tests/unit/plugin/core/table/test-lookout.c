#include "map/cell-name.h"
#include "tests/unit/plugin/core/healing/world.h"
#include "tests/unit/suite.h"
#include "tests/unit/table/game.h"

#define MOMENT_MS 3000
#define MINUTE_MS 60000

static Person *gm, *ann, *bob;

/* Aria stands in the first room, beside the door at g3. */
static World *
start_game (void)
{
  World *world = world_new (1);
  gm = world->people, ann = gm + 1, bob = gm + 2;
  g_autoptr (TmapTag) map = game_read_sketch (GAME_SKETCH);
  world_post (gm, map, TRUE);
  world_run (world, MOMENT_MS);
  world_type (gm, "reveal room b2");
  world_type (gm, "token Orc n3 --hidden");
  world_type (gm, "sight on");
  world_run (world, MOMENT_MS);
  world_type (ann, "token Aria f3");
  world_run (world, MINUTE_MS);
  return world;
}

static void
play (Person *person, const char *command)
{
  world_type (person, "%s", command);
  world_run (person->world, MOMENT_MS);
}

static gboolean
is_seen (const char *name)
{
  TmapCell cell;
  ck_assert (tmap_cell_parse (name, &cell));
  g_autoptr (TmapTable) table = world_dup_table (bob);
  return !tmap_table_is_covered (table, cell);
}

START_TEST (test_a_door_and_a_step_reveal_with_nobody_typing)
{
  g_autoptr (World) world = start_game ();
  world_restart (gm);
  ck_assert (!is_seen ("n3"));
  play (ann, "open g3");
  ck_assert (is_seen ("n3") && !is_seen ("h1"));
  tmap_assert_contains (bob->screen->str, "Orc is at n3");
  play (ann, "move h3");
  ck_assert (is_seen ("h1") && !is_seen ("l6"));
}
END_TEST

START_TEST (test_a_jump_reveals_nothing)
{
  g_autoptr (World) world = start_game ();
  play (gm, "reveal h3");
  guint first = world->sent->len;
  static const char *const jumps[] = { "move k3", "move h3", "move g3", "move d6", "token Spy l3" };
  play (ann, jumps[_i]);
  play (ann, "move Aria 1s");
  ck_assert_uint_eq (world_count_sent (world, first, gm, "reveal"), 0);
  tmap_assert_contains (gm->screen->str, "went into fog or through a wall");
}
END_TEST

START_TEST (test_a_move_that_comes_by_healing_reveals_too)
{
  g_autoptr (World) world = start_game ();
  play (ann, "open g3");
  gm->lose_received = "Aria at h3";
  play (ann, "move h3");
  if (_i == 1)
    world_type (gm, "sync");
  ck_assert (!is_seen ("h1"));
  world_run (world, MINUTE_MS);
  ck_assert (is_seen ("h1"));
  ck_assert_ptr_null (world_find_odd (world));
}
END_TEST

START_TEST (test_sight_off_stops_it)
{
  g_autoptr (World) world = start_game ();
  play (gm, "sight off");
  play (ann, "open g3");
  ck_assert (!is_seen ("h3"));
}
END_TEST

TMAP_SUITE (lookout, tests)
{
  tcase_add_test (tests, test_a_door_and_a_step_reveal_with_nobody_typing);
  tcase_add_loop_test (tests, test_a_jump_reveals_nothing, 0, 5);
  tcase_add_loop_test (tests, test_a_move_that_comes_by_healing_reveals_too, 0, 2);
  tcase_add_test (tests, test_sight_off_stops_it);
}
