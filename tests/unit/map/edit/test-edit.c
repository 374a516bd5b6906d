#include "map/edit/arrange.h"
#include "map/edit/paint.h"
#include "map/formats/tag-map.h"
#include "tests/unit/suite.h"

static TmapEdit *
make_edit (int width, int height)
{
  g_autoptr (TmapTag) tag =
      tmap_tag_new ("x", "http://h.test/s.png", (TmapSize){ 8, 8 }, (TmapSize){ width, height }, 1);
  return tmap_edit_new (tag);
}

static void
assert_cells (const TmapEdit *edit, const char *digits)
{
  g_autofree char *text = tmap_tag_write (tmap_edit_get_tag (edit), "hex_4", NULL);
  g_autofree char *content = g_strdup_printf (">%s<", digits);
  tmap_assert_contains (text, content);
}

START_TEST (test_a_line_has_no_diagonal_gaps)
{
  g_autoptr (TmapEdit) edit = make_edit (4, 2);
  tmap_paint_line (edit, (TmapInk){ 0, 1 }, (TmapCell){ 0, 0 }, (TmapCell){ 3, 1 });
  assert_cells (edit, "11000111");
  tmap_paint_line (edit, (TmapInk){ 0, 2 }, (TmapCell){ 9, 0 }, (TmapCell){ -9, 0 });
  assert_cells (edit, "22220111");
}

START_TEST (test_a_fill_stays_within_its_walls)
{
  g_autoptr (TmapEdit) edit = make_edit (5, 3);
  tmap_paint_frame (edit, (TmapInk){ 0, 1 }, tmap_paint_span ((TmapCell){ 3, 2 }, (TmapCell){ 0, 0 }));
  tmap_paint_fill (edit, (TmapInk){ 0, 2 }, 0, (TmapCell){ 1, 1 });
  assert_cells (edit, "111101221011110");
  tmap_arrange_add_layer (edit, 1);
  tmap_paint_fill (edit, (TmapInk){ 1, 3 }, 0, (TmapCell){ 4, 0 });
  assert_cells (edit, "111101221011110000030000300003");
}

START_TEST (test_areas_and_layers)
{
  g_autoptr (TmapEdit) edit = make_edit (3, 1);
  tmap_paint_rectangle (edit, (TmapInk){ 0, 1 }, (TmapRect){ -1, -1, 3, 3 });
  tmap_arrange_add_layer (edit, 1);
  tmap_edit_put (edit, 1, (TmapCell){ 0, 0 }, 2);
  tmap_arrange_move (edit, (TmapRect){ 0, 0, 2, 1 }, (TmapCell){ 1, 0 });
  assert_cells (edit, "011020");
  tmap_arrange_resize (edit, (TmapRect){ 1, -1, 2, 2 });
  assert_cells (edit, "00110020");
  tmap_arrange_swap_layers (edit, 0, 1);
  tmap_arrange_add_layer (edit, 1);
  assert_cells (edit, "002000000011");
  g_autoptr (TmapTag) trimmed = tmap_arrange_trim (tmap_edit_get_tag (edit));
  ck_assert_int_eq (trimmed->n_layers, 2);
  tmap_arrange_remove_layer (edit, 0);
  assert_cells (edit, "00000011");
}

START_TEST (test_only_real_changes_are_steps)
{
  g_autoptr (TmapEdit) edit = make_edit (9, 9);
  tmap_edit_put (edit, 0, (TmapCell){ 4, 5 }, 1);
  TmapRect dirty = tmap_edit_take_change (edit).cells[0];
  ck_assert (dirty.x == 4 && dirty.y == 5 && dirty.width == 1 && dirty.height == 1);
  tmap_edit_put (edit, 0, (TmapCell){ 4, 5 }, 0);
  ck_assert (!tmap_edit_finish (edit));
  tmap_arrange_resize (edit, (TmapRect){ 0, 0, 9, 9 });
  ck_assert (!tmap_edit_finish (edit));
  ck_assert (!tmap_edit_can_undo (edit));

  tmap_arrange_resize (edit, (TmapRect){ 0, 0, 2, 2 });
  ck_assert (tmap_edit_finish (edit));
  guint undone = tmap_edit_get_state (edit);
  tmap_edit_set_name (edit, "kept");
  tmap_edit_undo (edit);
  ck_assert_str_eq (tmap_edit_get_tag (edit)->name, "kept");
  tmap_edit_put (edit, 0, (TmapCell){ 0, 0 }, 1);
  tmap_edit_finish (edit);
  ck_assert (!tmap_edit_can_redo (edit));
  ck_assert_uint_ne (tmap_edit_get_state (edit), undone);
}

static TmapCell
pick_cell (GRand *rand)
{
  return (TmapCell){ g_rand_int_range (rand, -2, 14), g_rand_int_range (rand, -2, 14) };
}

static void
change_at_random (TmapEdit *edit, GRand *rand)
{
  const TmapTag *tag = tmap_edit_get_tag (edit);
  TmapCell a = pick_cell (rand), b = pick_cell (rand);
  TmapInk ink = { g_rand_int_range (rand, 0, tag->n_layers), (guint16) g_rand_int_range (rand, 0, 4) };
  TmapRect span = tmap_paint_span (a, b), inside = tmap_rect_intersect (span, tmap_tag_get_bounds (tag));
  int choice = g_rand_int_range (rand, 0, 14);
  if (choice == 0)
    tmap_arrange_resize (edit, span);
  else if (choice == 1)
    tmap_arrange_add_layer (edit, ink.layer + 1);
  else if (choice == 2)
    tmap_arrange_remove_layer (edit, ink.layer);
  else if (choice == 3)
    tmap_arrange_swap_layers (edit, ink.layer, 0);
  else if (choice == 4 && !tmap_rect_is_empty (inside))
    tmap_arrange_move (edit, inside, b);
  else if (choice == 5)
    tmap_arrange_clear (edit, span);
  else if (choice == 6)
    tmap_edit_revert (edit);
  else if (choice < 9)
    tmap_paint_fill (edit, ink, 0, a);
  else if (choice < 11)
    tmap_paint_frame (edit, ink, span);
  else
    tmap_paint_line (edit, ink, a, b);
}

/* The document's text, once the map, which has been told only of the dirty cells, is seen to be the same. */
static char *
check_and_write (TmapEdit *edit, TmapMap *map)
{
  TmapChange change = tmap_edit_take_change (edit);
  tmap_edit_apply (edit, &change, map);
  g_autoptr (TmapTag) shown = tmap_tag_from_map (map, NULL);
  g_autofree char *shown_text = tmap_tag_write (shown, "hex_4", NULL);
  char *text = tmap_tag_write (tmap_edit_get_tag (edit), "hex_4", NULL);
  ck_assert_str_eq (shown_text, text);
  return text;
}

START_TEST (test_undo_gives_back_the_document)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (_i);
  g_autoptr (TmapEdit) edit = make_edit (10, 8);
  g_autoptr (TmapMap) map = tmap_tag_to_map (tmap_edit_get_tag (edit), NULL, &(TmapReader){ 0 }, NULL);
  g_autoptr (GPtrArray) history = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (history, check_and_write (edit, map));
  guint at = 0;
  for (int round = 0; round < 600 || at > 0; round++)
    {
      int choice = round < 600 ? g_rand_int_range (rand, 0, 6) : 0;
      if (choice == 0 || choice == 1)
        {
          change_at_random (edit, rand);
          (choice == 0 ? tmap_edit_undo : tmap_edit_redo) (edit);
          at = choice == 0 ? at - (at > 0) : MIN (at + 1, history->len - 1);
        }
      for (int n = choice - 1; n > 0; n--)
        {
          change_at_random (edit, rand);
          g_free (check_and_write (edit, map));
        }
      if (tmap_edit_finish (edit))
        {
          g_ptr_array_set_size (history, (int) ++at);
          g_ptr_array_add (history, check_and_write (edit, map));
        }
      g_autofree char *text = check_and_write (edit, map);
      ck_assert_str_eq (text, g_ptr_array_index (history, at));
    }
  ck_assert (!tmap_edit_can_undo (edit));
  ck_assert_uint_gt (history->len, 100);
}

START_TEST (test_edits_keep_the_other_attributes)
{
  const char *text = "<tilemap tiles='builtin:terrain' mapSize='1,1' empty='255' by='me' enc='hex_4'>1</tilemap>";
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, strlen (text), NULL, NULL, NULL);
  g_autoptr (TmapEdit) edit = tmap_edit_new (tag);
  tmap_arrange_resize (edit, (TmapRect){ 0, 0, 2, 2 });
  tmap_arrange_add_layer (edit, 1);
  g_autoptr (TmapTag) posted = tmap_arrange_trim (tmap_edit_get_tag (edit));
  g_autofree char *written = tmap_tag_write (posted, NULL, NULL);
  tmap_assert_contains (written, "mapSize='2,2' empty='255' by='me'");
}
END_TEST

TMAP_SUITE (edit, tests)
{
  tcase_add_test (tests, test_edits_keep_the_other_attributes);
  tcase_add_test (tests, test_a_line_has_no_diagonal_gaps);
  tcase_add_test (tests, test_a_fill_stays_within_its_walls);
  tcase_add_test (tests, test_areas_and_layers);
  tcase_add_test (tests, test_only_real_changes_are_steps);
  tcase_add_loop_test (tests, test_undo_gives_back_the_document, 1, 5);
}
