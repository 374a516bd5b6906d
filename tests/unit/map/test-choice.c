#include "base/limits.h"
#include "map/choice.h"
#include "map/directions.h"
#include "tests/unit/map/maps.h"

#define N_TILES 12
#define N_EDITS 150

static char *
pick_word (GRand *random)
{
  static const char *const words[] = { NULL, NULL, "a", "b", "c" };
  return g_strdup (words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))]);
}

static void
add_random_rule (GRand *random, TmapTile *tile)
{
  guint8 matters = g_rand_int (random), joins = g_rand_int (random);
  TmapRule rule = { .filled = matters & joins, .empty = matters & ~joins };
  rule.transform = g_rand_int_range (random, 0, TMAP_TRANSFORM_ROTATED_MIRROR + 1);
  rule.pics = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (TmapPic)), g_rand_int_range (random, 1, 4));
  if (tile->rules == NULL)
    tile->rules = tmap_rules_new ();
  g_array_append_val (tile->rules, rule);
}

/* Two layers of turf and three of objects, dense and sparse, over several chunks. */
static TmapMap *
make_random_map (GRand *random)
{
  static const TmapLayerRole roles[] = { TMAP_ROLE_TURF, TMAP_ROLE_TURF, TMAP_ROLE_OBJECT, TMAP_ROLE_OBJECT,
                                         TMAP_ROLE_OVER };
  TmapMap *map = tmap_map_new ("town");
  TmapSize size = { g_rand_int_range (random, 1, 36), g_rand_int_range (random, 1, 20) };
  map->grid.cells = (TmapRect){ 0, 0, size.width, size.height };
  TmapTileset *tileset = tmap_tileset_new ();
  g_ptr_array_add (map->tilesets, tileset);
  for (guint32 number = 0; number < N_TILES; number++)
    {
      TmapTile *tile = tmap_tileset_ensure_tile (tileset, number);
      tile->name = pick_word (random);
      tile->autotile_class = pick_word (random);
      tile->autotile_class_edge = pick_word (random);
      tile->autotile_layout = g_rand_int_range (random, 0, TMAP_N_LAYOUTS);
      tile->rules_outside_filled = g_rand_boolean (random);
      while (g_rand_boolean (random))
        add_random_rule (random, tile);
    }
  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    {
      TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, NULL);
      layer->role = roles[i];
      layer->cells = i % 2 == 0 ? tmap_cells_new (size) : tmap_cells_new_sparse ();
      g_ptr_array_add (map->layers, layer);
    }
  return map;
}

static TmapRect
edit_at_random (GRand *random, TmapMap *map, guint layer)
{
  int longest = g_rand_int_range (random, 0, 10) == 0 ? 24 : 1;
  TmapRect cells;
  cells.x = g_rand_int_range (random, 0, map->grid.cells.width);
  cells.y = g_rand_int_range (random, 0, map->grid.cells.height);
  cells.width = g_rand_int_range (random, 1, longest + 1);
  cells.height = g_rand_int_range (random, 1, longest + 1);
  cells = tmap_rect_intersect (cells, map->grid.cells);
  for (int i = 0; i < cells.width * cells.height; i++)
    tmap_cells_set (tmap_map_get_layer (map, layer)->cells, cells.x + i % cells.width, cells.y + i / cells.width,
                    g_rand_int_range (random, 0, N_TILES + 2));
  return cells;
}

static GArray *
list_variants (const TmapMap *map, const TmapChooser *chooser)
{
  GArray *variants = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (int y = 0; y < map->grid.cells.height; y++)
    for (int x = 0; x < map->grid.cells.width; x++)
      for (guint layer = 0; layer < map->layers->len; layer++)
        {
          guint64 variant =
              tmap_chooser_get_variant (chooser, layer, (TmapCell){ x, y }, tmap_test_get_id (map, layer, x, y), 0);
          g_array_append_val (variants, variant);
        }
  return variants;
}

START_TEST (test_choosing_after_each_edit_equals_choosing_afresh)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  g_autoptr (TmapMap) map = make_random_map (random);
  g_autoptr (TmapChooser) kept = tmap_chooser_new (map);
  g_autoptr (GArray) before = list_variants (map, kept);
  for (int edit = 0; edit < N_EDITS; edit++)
    {
      guint layer = g_rand_int_range (random, 0, (int) map->layers->len);
      TmapRect cells = edit_at_random (random, map, layer);
      TmapRect dirty = tmap_chooser_update (kept, layer, cells);
      ck_assert (dirty.width <= cells.width + 2 && dirty.height <= cells.height + 2);

      g_autoptr (TmapChooser) fresh = tmap_chooser_new (map);
      g_autoptr (GArray) expected = list_variants (map, fresh);
      GArray *after = list_variants (map, kept);
      for (guint i = 0; i < after->len; i++)
        {
          int index = (int) (i / map->layers->len);
          TmapCell cell = { index % map->grid.cells.width, index / map->grid.cells.width };
          guint64 variant = g_array_index (after, guint64, i);
          if (variant != g_array_index (expected, guint64, i)
              || (variant != g_array_index (before, guint64, i) && !tmap_rect_contains (dirty, cell)))
            ck_abort_msg ("edit %d: the cell %d,%d", edit, cell.x, cell.y);
        }
      g_array_unref (before);
      before = after;
    }
}
END_TEST

/* A 3x3 map with @tile in the middle, and to its east and south. */
static TmapMap *
make_bend (const char *fields)
{
  g_autofree char *text = g_strdup_printf ("RSC {'tilesets':{'':{'t':{'pic':[0,0,0],%s}}}}\nMAI {'size':[3,3]}\n"
                                           "MAP {'pos':[0,0,2,2],'turf':[[1,1,'t'],[2,1,'t'],[1,2,'t']]}",
                                           fields);
  return tmap_test_read_town (text);
}

static TmapLook
get_middle_look (const TmapMap *map, gint64 time_ms)
{
  g_autoptr (TmapChooser) chooser = tmap_chooser_new (map);
  guint32 id = tmap_test_get_id (map, 0, 1, 1);
  return tmap_chooser_get_look (chooser, id, tmap_chooser_get_variant (chooser, 0, (TmapCell){ 1, 1 }, id, time_ms));
}

#define NORTH_AND_EAST "'match':['?#?','.o#','?.?'],'pic':[0,5,6]"

START_TEST (test_a_sprite_turns_with_its_pattern)
{
  g_autoptr (TmapMap) map =
      make_bend ("'name':'t','anim_frames':3,'rules':[{" NORTH_AND_EAST ",'transform':'rotated'}]");
  TmapLook look = get_middle_look (map, 200);
  ck_assert_uint_eq (look.flips, TMAP_FLIP_DIAGONAL | TMAP_FLIP_X);
  ck_assert (look.pic.x == 5 && look.pic.y == 6 && look.parts[0].dx == 2 && !look.quartered);
}
END_TEST

START_TEST (test_a_far_frame_stays_in_range)
{
  g_autoptr (TmapMap) map = make_bend ("'name':'t','autotile_layout':2,'anim_frames':1e30,'anim_mode':1");
  ck_assert_int_eq (get_middle_look (map, 0).parts[0].dx, TMAP_MAX_COORDINATE - 1);
}
END_TEST

START_TEST (test_every_mask_can_have_its_own_rule)
{
  g_autoptr (GString) fields = g_string_new ("'name':'t','rules':[");
  for (int mask = TMAP_N_MASKS - 1; mask >= 0; mask--)
    {
      g_string_append (fields, "{'match':['");
      for (int i = 0; i < 9; i++)
        g_string_append_printf (fields, "%c%s", mask & tmap_direction_get_bit (i % 3 - 1, i / 3 - 1) ? '#' : '.',
                                i == 2 || i == 5 ? "','" : "");
      g_string_append_printf (fields, "'],'pic':[0,%d,0]}%s", mask, mask > 0 ? "," : "]");
    }
  g_autoptr (TmapMap) map = make_bend (fields->str);
  ck_assert_int_eq (get_middle_look (map, 0).pic.x, 1 << TMAP_EAST | 1 << TMAP_SOUTH);
}
END_TEST

static const struct
{
  const char *fields, *words;
} explanations[] = {
  { "'name':'t'", NULL },
  { "'name':'t','autotile_layout':4", "layout 4: neighbours ... / .o# / .#., joined by name “t”" },
  { "'autotile_layout':4", "layout 4: neighbours ... / .o. / ..., as it has no name or class to join by" },
  { "'autotile_class':'c','rules':[7,{" NORTH_AND_EAST ",'transform':'mirror_y'}]",
    "rule 2, mirrored top to bottom: neighbours ... / .o# / .#., joined by class “c”" },
  { "'name':'t','rules':[{" NORTH_AND_EAST "}]",
    "no rule fits, so the default picture: neighbours ... / .o# / .#., joined by name “t”" },
};

START_TEST (test_explanation)
{
  g_autoptr (TmapMap) map = make_bend (explanations[_i].fields);
  g_autoptr (TmapChooser) chooser = tmap_chooser_new (map);
  g_autofree char *words = tmap_chooser_explain (chooser, 0, (TmapCell){ 1, 1 });
  ck_assert_pstr_eq (words, explanations[_i].words);
}
END_TEST

TMAP_SUITE (choice, tests)
{
  tcase_add_loop_test (tests, test_choosing_after_each_edit_equals_choosing_afresh, 0, 8);
  tcase_add_test (tests, test_a_sprite_turns_with_its_pattern);
  tcase_add_test (tests, test_a_far_frame_stays_in_range);
  tcase_add_test (tests, test_every_mask_can_have_its_own_rule);
  tcase_add_loop_test (tests, test_explanation, 0, G_N_ELEMENTS (explanations));
}
