#include "render/box.h"
#include "tests/unit/render/scenes.h"
#include "tests/unit/suite.h"

#define TILE_PX 16
#define RED 0xffd83434u

static const TmapSize cells = { 12, 8 };

static TmapScene *
make_scene (TmapGridKind kind)
{
  g_autoptr (TmapMap) map = tmap_test_map_new (cells, (TmapSize){ TILE_PX, TILE_PX });
  map->grid.kind = kind;
  map->grid.hex_side_px = TILE_PX / 2;
  map->background = 0xff406040;
  return tmap_test_scene_new (map);
}

static TmapOverlay *
make_plain (void)
{
  TmapOverlay *overlay = tmap_overlay_new ();
  g_array_set_size (overlay->pieces, 1);
  *tmap_overlay_get_piece (overlay, 0) = (TmapPiece){ "Orc 3", "O3", "", "orc", { 4, 3 }, 1, RED };
  return overlay;
}

#define N_CHANGES 19

/* Each makes the overlay look different from the plain one and from the others. */
static void
change (TmapOverlay *overlay, int number)
{
  TmapPiece *piece = tmap_overlay_get_piece (overlay, 0), other = { "Ann", "A", "", "", { 4, 3 }, 1, 0xff2f6fe0u };
  static const char *const conditions[] = { "prone", "poisoned", "hexed", "dead" };
  if (number < 4)
    g_strlcpy (piece->conditions[piece->n_conditions++], conditions[number], sizeof piece->conditions[0]);
  else if (number < 7)
    piece->max_health = 100, piece->health = (int[]){ 100, 99, 1 }[number - 4];
  else if (number < 9)
    g_strlcpy (piece->badge, number == 7 ? "3" : "12", sizeof piece->badge);
  else if (number == 9)
    piece->is_hidden = TRUE;
  else if (number == 10)
    piece->is_up = TRUE;
  else if (number == 11)
    piece->has_trail = TRUE, piece->from = (TmapCell){ 1, 5 };
  else if (number == 12)
    piece->side = 2, g_strlcpy (piece->figure, "ogre", sizeof piece->figure);
  else if (number < 15)
    for (int i = 0; i < (number == 13 ? 1 : 5); i++, other.name[0]++)
      g_array_append_val (overlay->pieces, other);
  else if (number < 17)
    g_array_append_vals (overlay->labels, &(TmapLabel){ "The old well, which is dry", { 0, 7 }, number == 16 }, 1);
  else if (number == 17)
    g_array_append_vals (overlay->secrets, &(TmapCell){ 9, 1 }, 1);
  else
    for (int kind = TMAP_SHAPE_CIRCLE; kind <= TMAP_SHAPE_SQUARE; kind++)
      g_array_append_vals (overlay->shapes, &(TmapShape){ kind, 2.5, { 3 + kind, 3 }, { 9, 1 }, RED }, 1);
}

static cairo_surface_t *
draw (TmapOverlay *overlay)
{
  g_autoptr (TmapScene) scene = make_scene (TMAP_GRID_ORTHOGONAL);
  g_array_unref (tmap_scene_set_overlay (scene, overlay));
  tmap_overlay_unref (overlay);
  return tmap_test_draw_all (scene);
}

START_TEST (test_everything_shows)
{
  g_autoptr (GPtrArray) images = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);
  g_ptr_array_add (images, draw (make_plain ()));
  for (int i = 0; i < N_CHANGES; i++)
    {
      TmapOverlay *overlay = make_plain ();
      change (overlay, i);
      g_ptr_array_add (images, draw (overlay));
      for (int j = 0; j <= i; j++)
        ck_assert_msg (tmap_test_compare (images->pdata[i + 1], images->pdata[j]) > 40, "%d looks like %d", i, j - 1);
    }
}
END_TEST

START_TEST (test_a_shape_is_translucent_and_lies_beneath_the_pieces)
{
  TmapOverlay *overlay = make_plain ();
  g_array_append_vals (overlay->shapes, &(TmapShape){ TMAP_SHAPE_CIRCLE, 2, { 4, 3 }, .color = 0xffff0000u }, 1);
  g_autoptr (cairo_surface_t) plain = draw (make_plain ()), image = draw (overlay);
  guint32 inside = tmap_test_get_pixel (image, 5 * TILE_PX + 8, 4 * TILE_PX + 8);
  ck_assert ((inside >> 16 & 0xff) > 0x60 && (inside >> 8 & 0xff) > 0x30);
  ck_assert_uint_eq (tmap_test_get_pixel (image, 6 * TILE_PX + 8, 5 * TILE_PX + 8), 0xff406040);
  ck_assert_uint_eq (tmap_test_get_pixel (image, 4 * TILE_PX + 8, 3 * TILE_PX + 8),
                     tmap_test_get_pixel (plain, 4 * TILE_PX + 8, 3 * TILE_PX + 8));
}
END_TEST

static const double scales[] = { 1, 3, 0.7, 1.5 };

/* Which also shows that a picture drawn in parts equals one drawn whole. */
START_TEST (test_drawing_what_changed_gives_the_whole_picture)
{
  TmapView view = { .scale = scales[_i % G_N_ELEMENTS (scales)] };
  TmapRect all = { 0, 0, (int) (cells.width * TILE_PX * view.scale), (int) (cells.height * TILE_PX * view.scale) };
  g_autoptr (TmapScene) scene = make_scene (_i < 4 ? TMAP_GRID_ORTHOGONAL : TMAP_GRID_HEXAGONAL);
  g_autoptr (cairo_surface_t) image = tmap_test_draw (scene, view, (TmapSize){ all.width, all.height });
  for (int i = 0; i < N_CHANGES; i++)
    {
      g_autoptr (TmapOverlay) overlay = make_plain ();
      change (overlay, i);
      g_autoptr (GArray) boxes = tmap_scene_set_overlay (scene, overlay);
      for (guint j = 0; j < boxes->len; j++)
        {
          TmapRect area =
              tmap_box_clip (tmap_box_grow (tmap_box_scale (g_array_index (boxes, TmapBox, j), view.scale), 1), all);
          for (int y = area.y; y < area.y + area.height; y += 7)
            for (int x = area.x; x < area.x + area.width; x += 37)
              tmap_scene_draw (scene, &view, image, tmap_rect_intersect (area, (TmapRect){ x, y, 37, 7 }));
        }
      g_autoptr (cairo_surface_t) whole = tmap_test_draw (scene, view, (TmapSize){ all.width, all.height });
      ck_assert_msg (tmap_test_compare (image, whole) == 0, "change %d", i);
    }
}
END_TEST

START_TEST (test_fog_follows_hexagons)
{
  g_autoptr (TmapScene) scene = make_scene (TMAP_GRID_HEXAGONAL);
  g_autoptr (TmapOverlay) overlay = tmap_overlay_new ();
  overlay->size = cells;
  overlay->covered = g_malloc0 ((gsize) cells.width * cells.height);
  for (int i = 0; i < cells.width * cells.height; i++)
    overlay->covered[i] = i % 5 < 2;
  g_array_unref (tmap_scene_set_overlay (scene, overlay));
  g_autoptr (cairo_surface_t) image = tmap_test_draw_all (scene);
  for (int y = 0; y < cairo_image_surface_get_height (image); y++)
    for (int x = 0; x < cairo_image_surface_get_width (image); x++)
      {
        TmapCell cell = tmap_grid_find_cell (&tmap_scene_get_map (scene)->grid, (TmapPoint){ x + 0.5, y + 0.5 });
        if (tmap_overlay_is_covered (overlay, cell) == (tmap_test_get_pixel (image, x, y) == 0xff406040))
          ck_abort_msg ("at %d,%d", x, y);
      }
}
END_TEST

TMAP_SUITE (overlay_drawing, tests)
{
  tcase_add_test (tests, test_everything_shows);
  tcase_add_test (tests, test_a_shape_is_translucent_and_lies_beneath_the_pieces);
  tcase_add_loop_test (tests, test_drawing_what_changed_gives_the_whole_picture, 0, 2 * G_N_ELEMENTS (scales));
  tcase_add_test (tests, test_fog_follows_hexagons);
}
