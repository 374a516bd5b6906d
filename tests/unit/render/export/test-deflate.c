#include "render/export/deflate.h"
#include "tests/unit/suite.h"

#include <libdeflate.h>

/* Pieces of every size and kind end on every bit of a byte, in stored, fixed and dynamic blocks. */
START_TEST (test_pieces_join)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  g_autoptr (TmapDeflater) deflater = tmap_deflater_new (_i);
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  g_autoptr (GByteArray) joined = g_byte_array_new ();
  for (int piece = 0; piece < 200; piece++)
    {
      guint start = plain->len, size = g_rand_int_range (random, 1, piece % 40 == 0 ? 700000 : 900);
      int n_values = 1 << piece % 9;
      g_byte_array_set_size (plain, start + size);
      for (guint i = start; i < plain->len; i++)
        plain->data[i] = (guint8) g_rand_int_range (random, 0, n_values);
      const GByteArray *packed = tmap_deflater_run (deflater, plain->data + start, size);
      g_byte_array_append (joined, packed->data, packed->len);
    }
  g_byte_array_append (joined, (const guint8[]){ 0x03, 0x00 }, 2);
  g_autofree guint8 *read = g_malloc (plain->len);
  struct libdeflate_decompressor *reader = libdeflate_alloc_decompressor ();
  ck_assert_int_eq (libdeflate_deflate_decompress (reader, joined->data, joined->len, read, plain->len, NULL),
                    LIBDEFLATE_SUCCESS);
  libdeflate_free_decompressor (reader);
  ck_assert (memcmp (read, plain->data, plain->len) == 0);
}
END_TEST

TMAP_SUITE (deflate, tests) { tcase_add_loop_test (tests, test_pieces_join, 1, 5); }
