#include "map/walk.h"
#include "tests/unit/map/maps.h"

static const TmapCell middle = { 1, 1 };

/* A 3x3 lawn with these entries. */
static TmapMap *
make_yard (const char *turf, const char *objects)
{
  g_autofree char *text = g_strdup_printf (
      "RSC {'tilesets':{'':{'lawn':{'pic':[0,0,0]},'rock':{'pic':[0,0,0],'density':true},"
      "'roof':{'pic':[0,0,0],'density':true,'over':true},'ice':{'pic':[0,0,0],'type':'ice','message':'no'},"
      "'post':{'pic':[0,0,0],'type':'sign','message':'post','density':true},"
      "'mat':{'pic':[0,0,0],'type':'sign','message':'mat'},'pen':{'pic':[0,0,0],'walls':255}}}}\n"
      "MAI {'size':[3,3],'default':'lawn'}\nMAP {'pos':[0,0,2,2],'turf':[%s],'obj':[%s]}",
      turf, objects);
  return tmap_test_read_town (text);
}

static const struct
{
  const char *name, *turf, *objects;
  TmapDirection direction;
  gboolean moves;
  const char *messages;
} rows[] = {
  { "dense turf", "[2,1,'rock']", "", TMAP_EAST, FALSE, "" },
  { "a dense object", "", "[2,1,['lawn','rock']]", TMAP_EAST, FALSE, "" },
  { "a dense object overhead", "", "[2,1,['roof']]", TMAP_EAST, FALSE, "" },
  { "leaving a dense cell", "[1,1,'rock']", "", TMAP_EAST, TRUE, "" },
  { "between two corners", "[2,1,'rock'],[1,2,'pen']", "", TMAP_SOUTH_EAST, TRUE, "" },
  { "walls on an object here", "", "[1,1,['pen']]", TMAP_NORTH, FALSE, "" },
  { "walls on an object there", "", "[1,0,['pen']]", TMAP_NORTH, FALSE, "" },
  { "onto a sign", "[0,1,'mat']", "", TMAP_WEST, TRUE, "mat" },
  { "into a sign, objects first", "[0,1,'mat']", "[0,1,['post','mat']]", TMAP_WEST, FALSE, "post mat mat" },
  { "a sign behind its own wall", "[0,1,'pen']", "[0,1,['mat']]", TMAP_WEST, FALSE, "mat" },
  { "a sign beyond a wall here", "[1,1,'pen'],[0,1,'mat']", "", TMAP_WEST, FALSE, "" },
  { "off a sign", "[1,1,'mat']", "", TMAP_WEST, TRUE, "" },
  { "another type", "[0,1,'ice']", "", TMAP_WEST, TRUE, "" },
};

START_TEST (test_step)
{
  g_autoptr (TmapMap) map = make_yard (rows[_i].turf, rows[_i].objects);
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();
  TmapCell cell = middle;
  ck_assert_msg (tmap_walk_step (map, &cell, rows[_i].direction, messages) == rows[_i].moves, "%s", rows[_i].name);
  ck_assert_int_eq (cell.x != middle.x || cell.y != middle.y, rows[_i].moves);
  g_ptr_array_add (messages, NULL);
  g_autofree char *shown = g_strjoinv (" ", (GStrv) messages->pdata);
  ck_assert_str_eq (shown, rows[_i].messages);
}
END_TEST

START_TEST (test_each_direction_leads_to_the_edge_and_no_further)
{
  static const TmapCell ends[] = { { 2, 1 }, { 2, 2 }, { 1, 2 }, { 0, 2 }, { 0, 1 }, { 0, 0 }, { 1, 0 }, { 2, 0 } };
  g_autoptr (TmapMap) map = make_yard ("", "");
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();
  TmapCell cell = middle;
  ck_assert (tmap_walk_step (map, &cell, _i, messages));
  ck_assert (!tmap_walk_step (map, &cell, _i, messages));
  ck_assert (cell.x == ends[_i].x && cell.y == ends[_i].y);
}
END_TEST

START_TEST (test_a_wall_blocks_its_own_side_both_ways)
{
  g_autofree char *turf = g_strdup_printf ("[1,1,{'pic':[0,0,0],'walls':%d}]", 1 << _i);
  g_autoptr (TmapMap) map = make_yard (turf, "");
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();
  ck_assert_uint_eq (tmap_walk_get_obstacles (map, middle).walls, 1 << _i);
  for (int side = 0; side < TMAP_N_DIRECTIONS; side++)
    {
      TmapCell inside = middle, step = tmap_direction_get_step (side);
      TmapCell outside = { middle.x + step.x, middle.y + step.y };
      ck_assert_int_eq (tmap_walk_step (map, &inside, side, messages), side != _i);
      ck_assert_int_eq (tmap_walk_step (map, &outside, (side + 4) % TMAP_N_DIRECTIONS, messages), side != _i);
    }
}
END_TEST

TMAP_SUITE (walk, tests)
{
  tcase_add_loop_test (tests, test_step, 0, G_N_ELEMENTS (rows));
  tcase_add_loop_test (tests, test_each_direction_leads_to_the_edge_and_no_further, 0, TMAP_N_DIRECTIONS);
  tcase_add_loop_test (tests, test_a_wall_blocks_its_own_side_both_ways, 0, TMAP_N_DIRECTIONS);
}
