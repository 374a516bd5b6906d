#include "render/export/deflate.h"
#include "tests/unit/render/export/inflate.h"

static void
add_repeat (GRand *random, GByteArray *plain, int n_values, gboolean copies, GArray *repeats)
{
  TmapRepeat repeat = { g_rand_int_range (random, plain->len == 0, 9) };
  for (guint i = 0; i < repeat.n_literals; i++)
    g_byte_array_append (plain, &(guint8){ (guint8) g_rand_int_range (random, 0, n_values) }, 1);
  if (copies)
    {
      int farthest = TMAP_DEFLATE_MAX_DISTANCE >> g_rand_int_range (random, 0, 16);
      repeat.length = (guint16) g_rand_int_range (random, TMAP_DEFLATE_MIN_LENGTH, TMAP_DEFLATE_MAX_LENGTH + 1);
      repeat.distance = (guint16) g_rand_int_range (random, 1, MIN (farthest, (int) plain->len) + 1);
    }
  for (guint i = 0; i < repeat.length; i++)
    g_byte_array_append (plain, &(guint8){ plain->data[plain->len - repeat.distance] }, 1);
  g_array_append_val (repeats, repeat);
}

/* Pieces of every size and kind end on every bit of a byte, with one block, several or none. */
START_TEST (test_pieces_join)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  g_autoptr (GByteArray) joined = g_byte_array_new ();
  for (int piece = 0; piece < 200; piece++)
    {
      g_autoptr (GArray) repeats = g_array_new (FALSE, FALSE, sizeof (TmapRepeat));
      guint start = plain->len;
      for (int i = piece % 100 == 0 ? 15000 : g_rand_int_range (random, 0, 30); i > 0; i--)
        add_repeat (random, plain, 1 << piece % 9, piece % 7 != 1, repeats);
      tmap_deflate_append (joined, plain->data + start, (const TmapRepeat *) (gpointer) repeats->data, repeats->len);
    }
  assert_inflates_to (joined, plain->data, plain->len);
}
END_TEST

/* Counts that double make the deepest tree. */
START_TEST (test_rare_bytes_get_codes_of_15_bits)
{
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  for (int value = 0; value < 19; value++)
    for (int i = 0; i < 1 << value; i++)
      g_byte_array_append (plain, &(guint8){ (guint8) value }, 1);
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  tmap_deflate_append (packed, plain->data, &(TmapRepeat){ plain->len }, 1);
  ck_assert_uint_lt (packed->len, plain->len / 4 + 200);
  assert_inflates_to (packed, plain->data, plain->len);
}
END_TEST

TMAP_SUITE (deflate, tests)
{
  tcase_add_loop_test (tests, test_pieces_join, 1, 5);
  tcase_add_test (tests, test_rare_bytes_get_codes_of_15_bits);
}
