#include "map/autotile.h"
#include "map/choice-table.h"
#include "tests/unit/map/maps.h"

#define N_COLUMNS 10

/* Through the table, as the chooser goes, so that masks which share a choice are checked too. */
START_TEST (test_every_mask_gives_the_web_client_s_quarters)
{
  g_autoptr (GArray) rows = tmap_test_read_table ("town/autotile.tsv");
  ck_assert_uint_eq (rows->len, (gsize) TMAP_N_LAYOUTS * TMAP_N_MASKS * N_COLUMNS);
  g_autofree TmapChoiceTable *table = tmap_choice_table_new_for_layout (_i);
  for (int mask = 0; mask < TMAP_N_MASKS; mask++)
    {
      const gint64 *row = &g_array_index (rows, gint64, (gsize) (_i * TMAP_N_MASKS + mask) * N_COLUMNS);
      TmapLookPart parts[4];
      gboolean quartered = tmap_autotile_get_parts (_i, table->choices[table->index[mask]].mask, parts);
      for (int k = 0; k < 4; k++)
        {
          TmapLookPart part = quartered ? parts[k] : (TmapLookPart){ parts[0].dx, parts[0].dy, k % 2, k / 2 };
          if (2 * part.dx + part.from_i != row[2 + 2 * k] || 2 * part.dy + part.from_j != row[3 + 2 * k])
            ck_abort_msg ("layout %d, mask %d, quarter %d", _i, mask, k);
        }
    }
}
END_TEST

START_TEST (test_strides)
{
  static const int strides[TMAP_N_LAYOUTS] = { 1, 3, 4, 4, 3, 3, 3, 4, 4, 1, 1, 1, 1, 1, 1, 1 };
  for (int layout = 0; layout < TMAP_N_LAYOUTS; layout++)
    ck_assert_int_eq (tmap_autotile_get_stride (layout), strides[layout]);
}
END_TEST

START_TEST (test_an_unknown_layout_is_plain_and_still)
{
  static const int layouts[] = { -1, TMAP_N_LAYOUTS, G_MAXINT };
  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      TmapLookPart parts[4];
      ck_assert (!tmap_autotile_get_parts (layouts[i], 0x15, parts));
      ck_assert (parts[0].dx == 0 && parts[0].dy == 0);
      TmapTile tile = { .autotile_layout = layouts[i], .strip = { .frames = 4 } };
      ck_assert_int_eq (tmap_autotile_get_strip (&tile).frames, 0);
    }
}
END_TEST

TMAP_SUITE (autotile, tests)
{
  tcase_add_loop_test (tests, test_every_mask_gives_the_web_client_s_quarters, 0, TMAP_N_LAYOUTS);
  tcase_add_test (tests, test_strides);
  tcase_add_test (tests, test_an_unknown_layout_is_plain_and_still);
}
