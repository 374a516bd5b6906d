/* Seeded maps hold every fast path equal to plain cairo, and every partial redraw equal to a whole one. */
#include "render/box.h"
#include "tests/unit/render/scenes.h"
#include "tests/unit/suite.h"

#define N_SEEDS 400
#define MOVING_ID 3

static const TmapSize frame_size = { 150, 110 };

typedef struct
{
  TmapScene *scene;
  const TmapLayer *layer;
  TmapView view;
  cairo_t *cr;
} Plain;

static gboolean
one_in (GRand *random, int n)
{
  return g_rand_int_range (random, 0, n) == 0;
}

static guint32
pick_value (GRand *random)
{
  guint32 flips = one_in (random, 2) ? g_rand_int (random) & (TMAP_FLIP_X | TMAP_FLIP_Y | TMAP_FLIP_DIAGONAL) : 0;
  return one_in (random, 4) ? 0 : flips | g_rand_int_range (random, 1, 17);
}

static void
add_random_layer (GRand *random, TmapMap *map, gboolean sparse)
{
  TmapLayer *layer = tmap_layer_new (TMAP_LAYER_TILES, "tiles");
  TmapRect cells = map->grid.cells;
  layer->cells = sparse ? tmap_cells_new_sparse () : tmap_cells_new ((TmapSize){ cells.width, cells.height });
  for (int y = cells.y; y < cells.y + cells.height; y++)
    for (int x = cells.x; x < cells.x + cells.width; x++)
      if (!sparse || (x >> 4 ^ y >> 4) % 3 == 0)
        tmap_cells_set (layer->cells, x, y, pick_value (random));
  layer->visible = !one_in (random, 10);
  if (one_in (random, 5))
    layer->opacity = g_rand_int_range (random, 1, 255) / 255.0;
  if (one_in (random, 8))
    layer->offset_px = (TmapPoint){ g_rand_int_range (random, -9, 10), g_rand_int_range (random, -9, 10) };
  if (one_in (random, 10))
    layer->blend = TMAP_BLEND_MULTIPLY;
  g_ptr_array_add (map->layers, layer);
}

static TmapMap *
make_random_map (GRand *random)
{
  static const TmapSize sizes[] = { { 16, 16 }, { 16, 16 }, { 8, 8 }, { 5, 5 }, { 12, 6 }, { 2, 2 }, { 70, 70 } };
  TmapSize tile_px = sizes[g_rand_int_range (random, 0, G_N_ELEMENTS (sizes))];
  TmapMap *map =
      tmap_test_map_new ((TmapSize){ g_rand_int_range (random, 1, 40), g_rand_int_range (random, 1, 40) }, tile_px);
  gboolean sparse = one_in (random, 5);
  if (sparse)
    map->grid.cells = (TmapRect){ -16, -32, 48, 64 };
  if (one_in (random, 4) && tile_px.width % 2 == 0)
    map->grid.kind = one_in (random, 2) ? TMAP_GRID_ISOMETRIC : TMAP_GRID_STAGGERED;
  map->grid.draw_leftwards = one_in (random, 4);
  map->grid.draw_upwards = one_in (random, 4);
  map->grid.pad_left_px = map->grid.pad_bottom_px = one_in (random, 4) ? 7 : 0;
  map->background = one_in (random, 3) ? 0xff204060 : 0;
  if (one_in (random, 5))
    {
      tmap_test_get_tileset (map)->tile_px.height += g_rand_int_range (random, -1, 12);
      tmap_test_get_tileset (map)->offset_px.x = g_rand_int_range (random, -5, 6);
    }
  for (int n_layers = g_rand_int_range (random, 1, 5); n_layers > 0; n_layers--)
    add_random_layer (random, map, sparse);
  return map;
}

static TmapView
pick_view (GRand *random, const TmapMap *map)
{
  static const double scales[] = { 1, 1, 1, 2, 3, 0.5, 0.25, 1.5, 9 };
  TmapView view = { scales[g_rand_int_range (random, 0, G_N_ELEMENTS (scales))] };
  if (one_in (random, 3))
    view.scale = g_rand_double_range (random, 0.05, 2.5);
  TmapBox picture = tmap_box_scale (tmap_grid_get_picture (&map->grid), view.scale);
  view.x_px = g_rand_int_range (random, -30, MAX ((int) picture.width - 60, 1));
  view.y_px = g_rand_int_range (random, -30, MAX ((int) picture.height - 60, 1));
  return view;
}

/* The tile of a cell, flipped by cairo. */
static cairo_surface_t *
cut_plainly (const Plain *plain, guint32 value)
{
  TmapSize size = tmap_test_get_tileset (tmap_scene_get_map (plain->scene))->tile_px;
  TmapSize flipped = value & TMAP_FLIP_DIAGONAL ? (TmapSize){ size.height, size.width } : size;
  cairo_surface_t *tile = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, flipped.width, flipped.height);
  g_autoptr (cairo_t) cr = cairo_create (tile);
  if (value & TMAP_FLIP_X)
    cairo_transform (cr, &(cairo_matrix_t){ -1, 0, 0, 1, flipped.width, 0 });
  if (value & TMAP_FLIP_Y)
    cairo_transform (cr, &(cairo_matrix_t){ 1, 0, 0, -1, 0, flipped.height });
  if (value & TMAP_FLIP_DIAGONAL)
    cairo_transform (cr, &(cairo_matrix_t){ 0, 1, 1, 0, 0, 0 });
  int number = (int) (value & TMAP_ID_MASK) - 1, row = number / 4, column = number % 4;
  cairo_set_source_surface (cr, tmap_scene_get_sheet (plain->scene, 0), -column * size.width, -row * size.height);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha (cr, plain->layer->opacity);
  return tile;
}

/* cairo steps through a source in fixed point, which drifts over a wide tile. A strip at a time, it does not. */
static void
stretch_plainly (cairo_t *cr, cairo_surface_t *tile, TmapBox place, TmapRect part)
{
  const int strip_px = 16;
  TmapPoint step = { cairo_image_surface_get_width (tile) / place.width,
                     cairo_image_surface_get_height (tile) / place.height };
  for (int y = part.y; y < part.y + part.height; y += strip_px)
    for (int x = part.x; x < part.x + part.width; x += strip_px)
      {
        g_autoptr (cairo_pattern_t) pattern = cairo_pattern_create_for_surface (tile);
        /* The nudge settles a pixel whose centre is exactly between two. */
        cairo_pattern_set_matrix (pattern,
                                  &(cairo_matrix_t){ step.x, 0, 0, step.y, 0.25 / place.width - place.x * step.x,
                                                     0.25 / place.height - place.y * step.y });
        cairo_pattern_set_filter (pattern, CAIRO_FILTER_NEAREST);
        cairo_set_source (cr, pattern);
        cairo_rectangle (cr, x, y, MIN (strip_px, part.x + part.width - x), MIN (strip_px, part.y + part.height - y));
        cairo_fill (cr);
      }
}

static void
draw_cell_plainly (TmapCell cell, gpointer data)
{
  const Plain *plain = data;
  const TmapMap *map = tmap_scene_get_map (plain->scene);
  const TmapTileset *tileset = tmap_test_get_tileset (map);
  guint32 value = tmap_cells_get (plain->layer->cells, cell.x, cell.y);
  TmapSize size = tileset->tile_px;
  if (value & TMAP_FLIP_DIAGONAL)
    size = (TmapSize){ size.height, size.width };
  TmapPoint anchor = tmap_grid_get_anchor (&map->grid, cell);
  TmapBox box = { anchor.x + tileset->offset_px.x, anchor.y - size.height, size.width, size.height };
  TmapBox place = tmap_box_snap (tmap_box_move (box, plain->layer->offset_px), plain->view.scale);
  place = tmap_box_move (place, (TmapPoint){ (double) -plain->view.x_px, (double) -plain->view.y_px });
  TmapRect part = tmap_box_clip (place, (TmapRect){ 0, 0, frame_size.width, frame_size.height });
  if (value == 0 || tmap_rect_is_empty (part))
    return;
  g_autoptr (cairo_surface_t) tile = cut_plainly (plain, value);
  stretch_plainly (plain->cr, tile, place, part);
}

static cairo_surface_t *
draw_plainly (TmapScene *scene, TmapView view)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, frame_size.width, frame_size.height);
  g_autoptr (cairo_t) cr = cairo_create (image);
  TmapBox picture = tmap_box_snap (tmap_grid_get_picture (&map->grid), view.scale);
  cairo_rectangle (cr, (double) -view.x_px, (double) -view.y_px, MAX (picture.width, 1), MAX (picture.height, 1));
  cairo_clip (cr);
  tmap_color_set_source (map->background, cr);
  cairo_paint (cr);
  for (guint i = 0; i < map->layers->len; i++)
    {
      Plain plain = { scene, tmap_map_get_layer (map, i), view, cr };
      cairo_set_operator (cr, plain.layer->blend == TMAP_BLEND_NORMAL ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_MULTIPLY);
      if (plain.layer->visible)
        tmap_grid_foreach (&map->grid, map->grid.cells, draw_cell_plainly, &plain);
    }
  return image;
}

START_TEST (test_equals_plain_cairo)
{
  for (int seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (TmapMap) map = make_random_map (random);
      g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
      for (int i = 0; i < 2; i++)
        {
          TmapView view = pick_view (random, map);
          g_autoptr (cairo_surface_t) fast = tmap_test_draw (scene, view, frame_size);
          g_autoptr (cairo_surface_t) plain = draw_plainly (scene, view);
          ck_assert_msg (tmap_test_compare (fast, plain) == 0, "seed %d differs at scale %g", seed, view.scale);
        }
    }
}
END_TEST

/* Float sums in another order may round the other way, once for each layer. */
static void
assert_as_afresh (TmapScene *scene, TmapView view, cairo_surface_t *image, int seed)
{
  g_autoptr (TmapScene) fresh = tmap_scene_snapshot (scene);
  g_autoptr (cairo_surface_t) whole = tmap_test_draw (fresh, view, frame_size);
  int allowed = view.average && view.scale < 1 ? 3 : 0;
  ck_assert_msg (tmap_test_compare (image, whole) <= allowed, "seed %d differs at scale %g", seed, view.scale);
}

START_TEST (test_edit_redraws_enough)
{
  for (int seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (TmapMap) map = make_random_map (random);
      g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
      TmapView view = pick_view (random, map);
      view.average = TRUE;
      g_autoptr (cairo_surface_t) image = tmap_test_draw (scene, view, frame_size);
      for (int i = 0; i < 20; i++)
        {
          TmapRect all = map->grid.cells, cell = { all.x + g_rand_int_range (random, 0, all.width),
                                                   all.y + g_rand_int_range (random, 0, all.height), 1, 1 };
          guint layer = g_rand_int_range (random, 0, (int) map->layers->len);
          tmap_cells_set (tmap_map_get_layer (map, layer)->cells, cell.x, cell.y, pick_value (random));
          TmapBox box = tmap_box_scale (tmap_scene_cells_changed (scene, layer, cell), view.scale);
          box = tmap_box_move (tmap_box_grow (box, 1), (TmapPoint){ (double) -view.x_px, (double) -view.y_px });
          tmap_scene_draw (scene, &view, image, tmap_box_clip (box, (TmapRect){ 0, 0, 1000, 1000 }));
        }
      assert_as_afresh (scene, view, image, seed);
    }
}
END_TEST

START_TEST (test_tick_redraws_enough)
{
  int n_moved = 0;
  for (int seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (TmapMap) map = make_random_map (random);
      tmap_tileset_ensure_tile (tmap_test_get_tileset (map), MOVING_ID - 1)->strip = (TmapStrip){ 2, 1 };
      TmapObject *object = tmap_test_add_object (map, TMAP_OBJECT_TILE, (TmapBox){ 20.5, 30, 21, 13 });
      object->tile = MOVING_ID;
      object->rotation_deg = seed % 2 * 33;
      g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
      TmapView view = pick_view (random, map);
      view.average = TRUE;
      g_autoptr (cairo_surface_t) image = tmap_test_draw (scene, view, frame_size);
      view.time_ms = tmap_scene_get_next_change (scene, 0);
      g_autoptr (cairo_region_t) changes =
          tmap_scene_find_changes (scene, &view, (TmapRect){ 0, 0, frame_size.width, frame_size.height }, 0);
      for (int i = 0; i < cairo_region_num_rectangles (changes); i++)
        {
          cairo_rectangle_int_t rect;
          cairo_region_get_rectangle (changes, i, &rect);
          tmap_scene_draw (scene, &view, image, (TmapRect){ rect.x, rect.y, rect.width, rect.height });
        }
      n_moved += !cairo_region_is_empty (changes);
      assert_as_afresh (scene, view, image, seed);
    }
  ck_assert_int_gt (n_moved, N_SEEDS / 3);
}
END_TEST

/* Through reduced sprites, and further out through specks and the overview. */
START_TEST (test_zoomed_out_equals_the_average)
{
  int shrink = 2 << _i, side_px = 64 * 16 / shrink;
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ 64, 64 }, (TmapSize){ 16, 16 });
  TmapLayer *layer = tmap_test_add_layer (map, 0);
  for (int i = 0; i < 64 * 64; i++)
    tmap_cells_get_array (layer->cells)[i] = pick_value (random);
  g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
  g_autoptr (cairo_surface_t) full = tmap_test_draw_all (scene);
  g_autoptr (cairo_surface_t) small =
      tmap_test_draw (scene, (TmapView){ 1.0 / shrink, .average = TRUE }, (TmapSize){ side_px, side_px });
  int block_px = shrink == 8 ? 16 : shrink; /* a speck of 2 px has one colour */
  for (int y = 0; y < side_px; y += 3)
    for (int x = 0; x < side_px; x += 3)
      for (int shift = 0; shift < 32; shift += 8)
        {
          double sum = 0;
          for (int i = 0; i < block_px * block_px; i++)
            sum += tmap_test_get_pixel (full, x * shrink / block_px * block_px + i % block_px,
                                        y * shrink / block_px * block_px + i / block_px)
                       >> shift
                   & 0xff;
          if (fabs (sum / (block_px * block_px) - (tmap_test_get_pixel (small, x, y) >> shift & 0xff)) > 1.01)
            ck_abort_msg ("pixel %d,%d is not the average at 1/%d", x, y, shrink);
        }
}
END_TEST

/* A large map is drawn from a picture of its cells' means, and a part of it, as a small map, from the cells. */
START_TEST (test_a_large_map_zoomed_out_equals_its_part)
{
  const int sides[] = { 320, 64 }, side_px = 128 >> _i;
  g_autoptr (GPtrArray) images = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  TmapView view = { 1.0 / (8 << _i), .average = TRUE };
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (1);
      g_autoptr (TmapMap) map = tmap_test_map_new ((TmapSize){ sides[i], sides[i] }, (TmapSize){ 16, 16 });
      TmapLayer *ground = tmap_test_add_layer (map, 1), *haze = tmap_test_add_layer (map, 14);
      haze->opacity = 0.5;
      tmap_test_add_layer (map, 2)->visible = FALSE;
      for (int cell = 0; cell < 64 * 64; cell++)
        tmap_cells_set (ground->cells, cell % 64, cell / 64, pick_value (random));
      g_autoptr (TmapScene) scene = tmap_test_scene_new (map);
      g_ptr_array_add (images, tmap_test_draw (scene, view, (TmapSize){ side_px, side_px }));
      for (int cell = 0; cell < 8 * 8; cell++)
        tmap_cells_set (ground->cells, cell % 8, cell / 8, 0);
      tmap_scene_cells_changed (scene, 0, (TmapRect){ 0, 0, 8, 8 });
      g_ptr_array_add (images, tmap_test_draw (scene, view, (TmapSize){ side_px, side_px }));
    }
  ck_assert_int_gt (tmap_test_compare (images->pdata[0], images->pdata[1]), 20);
  ck_assert_int_le (tmap_test_compare (images->pdata[0], images->pdata[2]), 3);
  ck_assert_int_le (tmap_test_compare (images->pdata[1], images->pdata[3]), 3);
}
END_TEST

TMAP_SUITE (painter, tests)
{
  tcase_add_loop_test (tests, test_a_large_map_zoomed_out_equals_its_part, 0, 4);
  tcase_add_test (tests, test_equals_plain_cairo);
  tcase_add_test (tests, test_edit_redraws_enough);
  tcase_add_test (tests, test_tick_redraws_enough);
  tcase_add_loop_test (tests, test_zoomed_out_equals_the_average, 0, 6);
}
