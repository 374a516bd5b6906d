#include "render/export/repeats.h"
#include "tests/unit/render/export/inflate.h"

typedef struct
{
  int width, n_rows, pixel_size;
  int tile_px, n_tiles, n_values;
} Art;

static gsize
get_size (Art art)
{
  return (gsize) (1 + art.width * art.pixel_size) * art.n_rows;
}

/* Each row has tiles of its own. */
static guint8 *
make_rows (GRand *random, Art art)
{
  guint8 *rows = g_malloc0 (get_size (art) + TMAP_REPEATS_PADDING), *next = rows;
  int tile_size = art.tile_px * art.pixel_size;
  g_autofree guint8 *tiles = g_malloc ((gsize) art.n_tiles * tile_size);
  for (int y = 0; y < art.n_rows; y++)
    {
      for (int i = 0; i < art.n_tiles * tile_size; i++)
        tiles[i] = (guint8) g_rand_int_range (random, 0, art.n_values);
      next++;
      for (int x = 0; x < art.width; x += art.tile_px)
        next = mempcpy (next, tiles + tile_size * g_rand_int_range (random, 0, art.n_tiles),
                        (gsize) MIN (art.tile_px, art.width - x) * art.pixel_size);
    }
  return rows;
}

static GByteArray *
pack (TmapRepeats *repeats, const guint8 *rows, int n_rows, gboolean are_colors)
{
  gsize n_found = 0;
  const TmapRepeat *found = tmap_repeats_find (repeats, rows, n_rows, are_colors, &n_found);
  GByteArray *packed = g_byte_array_new ();
  tmap_deflate_append (packed, rows, found, n_found);
  return packed;
}

static int
pick_up_to (GRand *random, int n_bits)
{
  return g_rand_int_range (random, 1, 1 + (1 << g_rand_int_range (random, 0, n_bits + 1)));
}

/* Half of the time the columns are wrong. */
START_TEST (test_any_rows_come_back)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (_i);
  for (int round = 0; round < 150; round++)
    {
      Art art = { pick_up_to (random, 14), pick_up_to (random, 4), _i,
                  pick_up_to (random, 10), pick_up_to (random, 4), pick_up_to (random, 8) };
      TmapColumns wrong = { g_rand_double_range (random, -1e6, 1e6), g_rand_double_range (random, 0, 2 * art.tile_px) };
      g_autofree guint8 *rows = make_rows (random, art);
      TmapRepeats *repeats = tmap_repeats_new (art.width, _i, round % 2 ? wrong : (TmapColumns){ 0, art.tile_px });
      g_autoptr (GByteArray) first = pack (repeats, rows, art.n_rows, round % 3 > 0);
      g_autoptr (GByteArray) again = pack (repeats, rows, art.n_rows, round % 3 > 0);
      tmap_repeats_free (repeats);
      ck_assert (first->len == again->len && memcmp (first->data, again->data, first->len) == 0);
      assert_inflates_to (first, rows, get_size (art));
    }
}
END_TEST

START_TEST (test_a_tile_is_stored_once_in_a_row)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Art art = { 256 * 24, 8, _i, 24, 10, 256 };
  g_autofree guint8 *rows = make_rows (random, art);
  TmapRepeats *repeats = tmap_repeats_new (art.width, _i, (TmapColumns){ -48, 24 });
  g_autoptr (GByteArray) packed = pack (repeats, rows, art.n_rows, TRUE);
  tmap_repeats_free (repeats);
  ck_assert_int_lt (packed->len, art.n_rows * (art.n_tiles * art.tile_px * _i + 2 * 256));
}
END_TEST

TMAP_SUITE (repeats, tests)
{
  tcase_add_loop_test (tests, test_any_rows_come_back, 1, 2);
  tcase_add_loop_test (tests, test_any_rows_come_back, 3, 5);
  tcase_add_loop_test (tests, test_a_tile_is_stored_once_in_a_row, 3, 5);
}
