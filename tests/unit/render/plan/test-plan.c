#include "base/tty/palette.h"
#include "map/wall.h"
#include "render/plan/action.h"
#include "render/plan/plan.h"
#include "tests/unit/render/scenes.h"
#include "tests/unit/suite.h"
#include "viewer/load/load.h"

static const char hall[] = "##########\n"
                           "#<....#~~#\n"
                           "#.....D..#\n"
                           "#$..g.#LL#\n"
                           "###'######\n";

static TmapScene *
load_sketch (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TmapLoad) load = tmap_load_new (&(TmapSource){ .bytes = bytes, .location = "/a.txt" }, NULL, NULL);
  ck_assert_int_eq (tmap_load_wait (load).state, TMAP_LOAD_DONE);
  return tmap_scene_ref (tmap_load_get_scene (load));
}

static TmapScene *
load_floor (int width, int height)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (int i = 0; i < (width + 1) * height; i++)
    g_string_append_c (text, i % (width + 1) == width ? '\n' : '.');
  return load_sketch (text->str);
}

static TmapPiece *
add_piece (TmapOverlay *overlay, const char *name, const char *initials, int x, int y)
{
  g_array_set_size (overlay->pieces, overlay->pieces->len + 1);
  TmapPiece *piece = tmap_overlay_get_piece (overlay, overlay->pieces->len - 1);
  *piece = (TmapPiece){ .cell = { x, y }, .side = 1, .color = 0xffd83434 };
  g_strlcpy (piece->name, name, sizeof piece->name);
  g_strlcpy (piece->initials, initials, sizeof piece->initials);
  return piece;
}

static void
add_label (TmapOverlay *overlay, const char *text, int x, int y)
{
  TmapLabel label = { .cell = { x, y } };
  g_strlcpy (label.text, text, sizeof label.text);
  g_array_append_val (overlay->labels, label);
}

static TmapBlocks *
draw (TmapScene *scene, TmapOverlay *overlay, TmapSize room)
{
  if (overlay != NULL)
    g_array_unref (tmap_scene_set_overlay (scene, overlay));
  return tmap_plan_draw (scene, (TmapRect){ 0 }, room);
}

static void
no_pen (GString *out, gint32 foreground, gint32 background)
{
}

static char *
dup_text (TmapScene *scene, TmapOverlay *overlay, TmapSize room)
{
  g_autoptr (TmapBlocks) plan = draw (scene, overlay, room);
  GString *text = g_string_new (NULL);
  for (int y = 0; y < plan->size.height; y++)
    {
      tmap_blocks_append_row (text, tmap_blocks_get (plan, 0, y), plan->size.width, no_pen, " ");
      while (text->len > 0 && text->str[text->len - 1] == ' ')
        g_string_truncate (text, text->len - 1);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

START_TEST (test_roles)
{
  g_autoptr (TmapScene) scene = load_sketch (hall);
  g_autofree char *text = dup_text (scene, NULL, (TmapSize){ 60, 12 });
  ck_assert_str_eq (text, "   a b c d e f g h i j\n"
                          " 1 ####################\n"
                          " 2 ##<<· · · · ##~~~~##\n"
                          " 3 ##· · · · · []· · ##\n"
                          " 4 ##$$· · go· ##^^^^##\n"
                          " 5 ######][############\n");
}
END_TEST

static TmapOverlay *
make_fight (void)
{
  TmapOverlay *overlay = tmap_overlay_new ();
  TmapPiece *piece = add_piece (overlay, "Ogre", "O", 7, 0);
  piece->side = 2;
  piece->health = 1;
  piece->max_health = 4;
  piece = add_piece (overlay, "Aria", "A", 3, 1);
  piece->is_up = piece->has_trail = piece->shows_numbers = TRUE;
  piece->from = (TmapCell){ 0, 1 };
  piece->health = 7;
  piece->max_health = 12;
  strcpy (piece->conditions[piece->n_conditions++], "prone");
  add_piece (overlay, "Goblin 1", "G1", 0, 3);
  piece = add_piece (overlay, "Goblin 2", "G2", 1, 3);
  strcpy (piece->conditions[piece->n_conditions++], "dead");
  add_piece (overlay, "兵士", "兵", 9, 4);
  g_array_append_val (overlay->shapes, ((TmapShape){ TMAP_SHAPE_CIRCLE, 1, { 5, 3 }, .color = 0xff2f6fe0 }));
  add_label (overlay, "Altar", 1, 0);
  add_label (overlay, "a very long inscription", 7, 4);
  g_array_append_vals (overlay->turns, (TmapTurn[]){ { "Ogre" }, { "Aria", .is_up = TRUE } }, 2);
  overlay->round = 2;
  return overlay;
}

START_TEST (test_a_fight)
{
  g_autoptr (TmapScene) scene = load_floor (10, 5);
  g_autoptr (TmapOverlay) overlay = make_fight ();
  g_autofree char *text = dup_text (scene, overlay, (TmapSize){ 44, 12 });
  ck_assert_str_eq (text, "   a b c d e f g h i j\n"
                          " 1 Altar · · · · %Og%·\n"
                          " 2 → · ·»Ar« · · %%%%·\n"
                          " 3 · · · · · ++· · · ·\n"
                          " 4 G1××· · ++++++· · ·\n"
                          " 5 · · · · · ++· “”· 兵\n"
                          "round 2: Aria is up, then Ogre  Og Ogre 25%\n"
                          "Ar Aria 7/12 prone  ×× Goblin 2 dead\n"
                          "++ circle 5ft at f4\n"
                          "h5 “a very long inscription”  G1 Goblin 1 …\n");
  g_autofree char *wide = dup_text (scene, overlay, (TmapSize){ 80, 12 });
  tmap_assert_contains (wide, "i j   round 2: Aria is up");
}
END_TEST

START_TEST (test_it_is_cropped_round_the_action_and_says_so)
{
  g_autoptr (TmapScene) scene = load_floor (60, 40);
  g_autoptr (TmapOverlay) overlay = tmap_overlay_new ();
  add_piece (overlay, "Stray", "S", 0, 0);
  add_piece (overlay, "Aria", "A", 40, 30);
  add_piece (overlay, "Bo", "B", 44, 33);
  add_piece (overlay, "Cy", "C", 44, 33);
  g_autofree char *text = dup_text (scene, overlay, (TmapSize){ 60, 12 });
  tmap_assert_contains (text, "\n31 · · · · · · · · · · · Ar· ");
  tmap_assert_contains (text, "cropped to ad29-be37 of 60x40  St Stray at a1  Bo Bo at as34\nCy Cy at as34");
}
END_TEST

/* Whatever the room and the pieces: it fits, shows whoever is up, survives the link, and a move keeps its height. */
START_TEST (test_any_room)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  TmapSize size = { g_rand_int_range (random, 1, 50), g_rand_int_range (random, 1, 30) };
  g_autoptr (TmapScene) scene = load_floor (size.width, size.height);
  for (int i = 0; i < 40; i++)
    {
      TmapSize room = { g_rand_int_range (random, 5, 130), g_rand_int_range (random, 3, 36) };
      g_autoptr (TmapOverlay) overlay = make_fight ();
      for (guint j = 0; j < overlay->pieces->len; j++)
        tmap_overlay_get_piece (overlay, j)->cell =
            (TmapCell){ g_rand_int_range (random, 0, size.width), g_rand_int_range (random, 0, size.height) };
      g_autoptr (TmapBlocks) plan = draw (scene, overlay, room);
      ck_assert (plan->size.width <= room.width && plan->size.height <= room.height);
      g_autoptr (GBytes) packed = tmap_blocks_pack (plan);
      g_autoptr (TmapBlocks) unpacked = tmap_blocks_unpack (packed, plan->size);
      ck_assert_ptr_nonnull (unpacked);
      TmapRect view = tmap_action_frame (overlay, (TmapRect){ 0, 0, size.width, size.height },
                                         (TmapSize){ room.width / 4, room.height / 2 });
      ck_assert (tmap_rect_contains (view, tmap_overlay_get_piece (overlay, 1)->cell));

      int heights[2];
      for (int j = 0; j < 2; j++)
        {
          g_autoptr (TmapOverlay) lone = tmap_overlay_new ();
          add_piece (lone, "Aria", "A", g_rand_int_range (random, 0, size.width),
                     g_rand_int_range (random, 0, size.height));
          g_autoptr (TmapBlocks) moved = draw (scene, lone, (TmapSize){ room.width + 30, room.height });
          heights[j] = moved->size.height;
        }
      ck_assert_int_eq (heights[0], heights[1]);
    }
}
END_TEST

static GBytes *
draw_secret (const char *sketch, const char *hidden_name)
{
  g_autoptr (TmapScene) scene = load_sketch (sketch);
  g_autoptr (TmapOverlay) overlay = tmap_overlay_new ();
  TmapOverlay *players = overlay->players = tmap_overlay_new ();
  add_piece (overlay, hidden_name, hidden_name, 1, 0)->is_hidden = TRUE;
  players->size = (TmapSize){ 6, 1 };
  players->covered = g_memdup2 ((guint8[]){ 0, 0, 0, 1, 1, 1 }, 6);
  g_array_append_val (players->shapes, ((TmapShape){ TMAP_SHAPE_CIRCLE, 4, { 2, 0 }, .color = 0xff2f6fe0 }));
  add_label (players, "here?", 4, 0);
  g_autoptr (TmapBlocks) plan = draw (scene, overlay, (TmapSize){ 60, 12 });
  return tmap_blocks_pack (plan);
}

START_TEST (test_secrets_change_nothing)
{
  g_autoptr (GBytes) one = draw_secret ("#.....\n", "A"), other = draw_secret ("#..#D~\n", "B");
  g_autoptr (GBytes) open = draw_secret ("#.~...\n", "A");
  ck_assert (g_bytes_equal (one, other));
  ck_assert (!g_bytes_equal (one, open));
}
END_TEST

static const guint32 hexchat[] = { 0xd3d7cf, 0x2e3436, 0x3465a4, 0x4e9a06, 0xcc0000, 0x8f3902, 0x5c3566, 0xce5c00,
                                   0xc4a000, 0x73d216, 0x11a879, 0x58a19d, 0x57799e, 0xa04265, 0x555753, 0x888a85 };
static const TmapPalette palettes[] = {
  { TMAP_PICTURE_BLOCKS_PALETTE, tmap_ansi_colors, 8 },
  { TMAP_PICTURE_BLOCKS_PALETTE, tmap_ansi_colors, 16 },
  { TMAP_PICTURE_BLOCKS_PALETTE, hexchat, 16 },
  { TMAP_PICTURE_BLOCKS_256 },
};

START_TEST (test_few_colours)
{
  g_autoptr (TmapScene) scene = load_sketch ("#.D~L......\n.<$gOS'H^..\n");
  g_autoptr (TmapOverlay) overlay = tmap_overlay_new ();
  add_piece (overlay, "Goblin 1", "G1", 6, 0);
  add_piece (overlay, "Goblin 2", "G2", 7, 0);
  add_piece (overlay, "Goblin 3", "G3", 8, 0);
  add_piece (overlay, "Shade", "S", 10, 0)->color = 0xff202024;
  g_autoptr (TmapBlocks) plan = draw (scene, overlay, (TmapSize){ 40, 12 });
  tmap_palette_fit_plan (palettes[_i], plan);
  const TmapBlock *row = tmap_blocks_get (plan, 3, 1);
  for (gsize a = 0; a < 5; a++)
    for (gsize b = 0; b < a; b++)
      ck_assert_int_ne (row[2 * a].paper, row[2 * b].paper);
  ck_assert_int_ne (row[12].paper, row[14].paper);
  ck_assert_int_ne (row[14].paper, row[16].paper);
  for (const TmapBlock *block = row; block < tmap_blocks_get (plan, 0, 3); block++)
    ck_assert (block->ink != block->paper || block->ink == TMAP_BLOCK_CLEAR || block->letter == '#');
}
END_TEST

START_TEST (test_when_a_mosaic_is_better)
{
  const TmapSize room = { 60, 12 };
  g_autoptr (TmapScene) small = load_sketch (hall), cropped = load_floor (30, 16), huge = load_floor (100, 100);
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 4, 2 }, (TmapSize){ 8, 8 });
  tmap_test_add_layer (map, 1);
  g_autoptr (TmapScene) unknown = tmap_test_scene_new (map);
  ck_assert (tmap_plan_suits (small, room) && tmap_plan_suits (cropped, room));
  ck_assert (!tmap_plan_suits (huge, room) && !tmap_plan_suits (unknown, room));

  g_autoptr (TmapOverlay) overlay = tmap_overlay_new ();
  add_piece (overlay, "Aria", "A", 1, 1);
  g_autofree char *far = dup_text (huge, overlay, room), *plain = dup_text (unknown, overlay, room);
  ck_assert (tmap_plan_suits (huge, room) && tmap_plan_suits (unknown, room));
  tmap_assert_contains (far, " 2 · Ar· ");
  tmap_assert_contains (plain, " 2 · Ar· ");
}
END_TEST

START_TEST (test_thin_walls_and_hexagons)
{
  g_autoptr (TmapScene) scene = load_floor (4, 3);
  TmapMap *map = tmap_scene_get_map (scene);
  map->walls = g_array_new (FALSE, FALSE, sizeof (TmapWall));
  g_array_append_vals (
      map->walls,
      (TmapWall[]){ { { 2, 0 }, { 2, 1 } }, { { 2, 1 }, { 2, 2 }, TMAP_WALL_DOOR }, { { 0, 2 }, { 2, 2 } } }, 3);
  g_autofree char *walled = dup_text (scene, NULL, (TmapSize){ 40, 12 });
  ck_assert_str_eq (walled, "   a b c d\n 1 · ·▕· ·\n 2 ▁▁▁]· ·\n 3 · · · ·\n");

  g_array_set_size (map->walls, 0);
  map->grid.kind = TMAP_GRID_HEXAGONAL;
  g_autofree char *shifted = dup_text (scene, NULL, (TmapSize){ 40, 12 });
  ck_assert_str_eq (shifted, "   a b c d\n 1 · · · ·\n 2  · · · ·\n 3 · · · ·\n");
}
END_TEST

TMAP_SUITE (plan, tests)
{
  tcase_add_test (tests, test_roles);
  tcase_add_test (tests, test_a_fight);
  tcase_add_test (tests, test_it_is_cropped_round_the_action_and_says_so);
  tcase_add_loop_test (tests, test_any_room, 0, 8);
  tcase_add_test (tests, test_secrets_change_nothing);
  tcase_add_loop_test (tests, test_few_colours, 0, G_N_ELEMENTS (palettes));
  tcase_add_test (tests, test_when_a_mosaic_is_better);
  tcase_add_test (tests, test_thin_walls_and_hexagons);
}
