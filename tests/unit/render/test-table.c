#include "render/box.h"
#include "render/pixels.h"
#include "table/lay.h"
#include "table/whole.h"
#include "tests/unit/plugin/core/party.h"
#include "tests/unit/suite.h"
#include "viewer/load/load.h"

#define TILE_PX 16

static const TmapSize size = { 14, 10 };
static const TmapRect picture = { 0, 0, 14 * TILE_PX, 10 * TILE_PX };

static TmapScene *
load_scene (const TmapTag *tag)
{
  g_autofree char *text = tmap_tag_write (tag, NULL, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (TmapLoad) load = tmap_load_new (&(TmapSource){ .bytes = bytes }, NULL, NULL);
  ck_assert_int_eq (tmap_load_wait (load).state, TMAP_LOAD_DONE);
  return tmap_scene_ref (tmap_load_get_scene (load));
}

static cairo_surface_t *
draw (TmapScene *scene, double scale)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, picture.width, picture.height);
  tmap_scene_draw (scene, &(TmapView){ .scale = scale, .average = TRUE }, image, picture);
  return image;
}

static gboolean
is_same (cairo_surface_t *a, cairo_surface_t *b, TmapRect area)
{
  for (int y = area.y; y < area.y + area.height; y++)
    if (memcmp (tmap_pixels_get_row (tmap_pixels_from_surface (a), y) + area.x,
                tmap_pixels_get_row (tmap_pixels_from_surface (b), y) + area.x, area.width * sizeof (guint32))
        != 0)
      return FALSE;
  return TRUE;
}

static TmapTable *
make_table (const TmapTag *map, TmapRect revealed, TmapCell token)
{
  TmapTable *table = tmap_table_new (map);
  tmap_table_ensure_fog (table);
  for (int i = 0; i < size.width * size.height; i++)
    table->covered[i] = !tmap_rect_contains (revealed, (TmapCell){ i % size.width, i / size.width });
  tmap_table_erase_covered (table);
  tmap_tokens_put (table->tokens, &(TmapToken){ "Bob", .cell = token, .side = 1, .color = "#102030" });
  return table;
}

static GArray *
lay (TmapScene *scene, const TmapTable *table, const TmapTag *secret)
{
  g_autoptr (TmapOverlay) overlay = tmap_table_make_owners_overlay (table, secret);
  return tmap_scene_set_overlay (scene, overlay);
}

START_TEST (test_fog_hides_its_cells_and_spares_the_rest)
{
  g_autoptr (TmapTag) map = party_make_map (size, 3);
  g_autoptr (TmapTable) table = make_table (map, (TmapRect){ 0, 0, 8, 6 }, (TmapCell){ 12, 8 });
  g_autoptr (TmapTag) sent = tmap_whole_write (table, map, table->covered);
  g_autoptr (TmapScene) owners = load_scene (map), players = load_scene (sent);
  g_autoptr (cairo_surface_t) clear = draw (owners, 1), fogged = draw (players, 1);
  ck_assert (is_same (clear, fogged, (TmapRect){ 0, 0, 7 * TILE_PX, 5 * TILE_PX }));
  TmapPixels pixels = tmap_pixels_from_surface (fogged);
  ck_assert_uint_eq (tmap_pixels_get_row (pixels, 8 * TILE_PX + 8)[12 * TILE_PX + 3], 0xff102030);
  for (int i = 0; i < 6 * TILE_PX * 6 * TILE_PX; i++)
    if (tmap_pixels_get_row (pixels, i / (6 * TILE_PX))[8 * TILE_PX + i % (6 * TILE_PX)] != pixels.data[8 * TILE_PX])
      ck_abort_msg ("the fog is not plain");
  TmapRect crop = tmap_overlay_find_crop (tmap_scene_get_map (players)->overlay);
  ck_assert (crop.x == 0 && crop.y == 0 && crop.width == 8 && crop.height == 6);

  g_array_unref (lay (owners, table, map));
  g_autoptr (TmapScene) snapshot = tmap_scene_snapshot (owners);
  g_autoptr (cairo_surface_t) dimmed = draw (owners, 1), saved = draw (snapshot, 1);
  ck_assert (!is_same (dimmed, fogged, picture) && !is_same (dimmed, clear, picture));
  ck_assert (is_same (saved, fogged, picture));
}
END_TEST

static const double scales[] = { 1, 2, 0.7, 0.125 };

START_TEST (test_drawing_what_changed_gives_the_whole_picture)
{
  double scale = scales[_i];
  g_autoptr (TmapTag) map = party_make_map (size, 4);
  g_autoptr (TmapTable) before = make_table (map, (TmapRect){ 1, 1, 3, 3 }, (TmapCell){ 1, 1 });
  g_autoptr (TmapTable) after = make_table (map, (TmapRect){ 1, 1, 5, 3 }, (TmapCell){ 2, 2 });
  g_autoptr (TmapScene) scene = load_scene (before->tag), fresh = load_scene (after->tag);
  g_array_unref (lay (scene, before, NULL));
  g_array_unref (lay (fresh, after, NULL));
  g_autoptr (cairo_surface_t) image = draw (scene, scale), expected = draw (fresh, scale);
  g_autoptr (GArray) boxes = lay (scene, after, NULL);
  for (guint i = 0; i < boxes->len; i++)
    {
      TmapBox box = g_array_index (boxes, TmapBox, i);
      ck_assert_double_le (box.width * box.height, 4 * 5 * TILE_PX * TILE_PX);
      tmap_scene_draw (scene, &(TmapView){ .scale = scale, .average = TRUE }, image,
                       tmap_box_clip (tmap_box_grow (tmap_box_scale (box, scale), 1), picture));
    }
  ck_assert (is_same (image, expected, picture));
}
END_TEST

TMAP_SUITE (table_drawing, tests)
{
  tcase_add_test (tests, test_fog_hides_its_cells_and_spares_the_rest);
  tcase_add_loop_test (tests, test_drawing_what_changed_gives_the_whole_picture, 0, G_N_ELEMENTS (scales));
}
