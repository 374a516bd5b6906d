/* Reading a world of the usual size into a map, beside a library that only parses the same records as JSON. */
#include "map/formats/formats.h"
#include "map/formats/json.h"
#include "tests/bench/bench.h"

#include <string.h>

#define WIDTH 100
#define HEIGHT 60
#define N_DROPS 500

static void
put (GByteArray *file, guint32 number, guint width)
{
  for (guint i = 0; i < width; i++)
    g_byte_array_append (file, &(guint8){ i < 4 ? number >> 8 * i : 0 }, 1);
}

static void
put_text (GByteArray *file, const char *text)
{
  put (file, strlen (text), 2);
  g_byte_array_append (file, (const guint8 *) text, strlen (text));
}

/* A busy world: 300 items, some paint, and a sign or a tree on a third of the tiles. */
static void
put_tile (GByteArray *file, GRand *random)
{
  int item = g_rand_int_range (random, 0, 300);
  gboolean is_sign = item % 6 == 1, is_tree = item % 6 == 2;
  put (file, 2 * item, 2);
  put (file, 2 * g_rand_int_range (random, 0, 20), 2);
  put (file, 0, 2);
  put (file, (is_sign || is_tree) | (g_rand_int_range (random, 0, 20) == 0 ? 0x2000 : 0), 2);
  if (is_sign || is_tree)
    put (file, is_sign ? 2 : 4, 1);
  if (is_sign)
    put_text (file, "`2Seeds for sale, ask the owner``");
  if (is_sign || is_tree)
    put (file, G_MAXUINT32, is_sign ? 4 : 5);
}

static GBytes *
make_world (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  GByteArray *file = g_byte_array_new ();
  put (file, 25, 2 + 4);
  put_text (file, "BENCH");
  put (file, WIDTH, 4);
  put (file, HEIGHT, 4);
  put (file, WIDTH * HEIGHT, 4 + 5);
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    put_tile (file, random);
  put (file, 0, 12);
  put (file, N_DROPS, 4 + 4);
  for (int i = 0; i < N_DROPS; i++)
    {
      /* The bits of floats from 512 to 1024. */
      put (file, 112, 2);
      put (file, 0x44000000 | g_rand_int (random) >> 9, 4);
      put (file, 0x44000000 | g_rand_int (random) >> 9, 4);
      put (file, 1, 6);
    }
  put (file, 0, 12);
  return g_byte_array_free_to_bytes (file);
}

static TmapMap *
read_world (GBytes *bytes)
{
  TmapMap *map = tmap_formats_read (&(TmapFile){ bytes, NULL }, &(TmapReader){ 0 }, NULL);
  g_assert (map != NULL && map->warnings->len == 0);
  return map;
}

static void
read_ours (gpointer bytes)
{
  tmap_map_unref (read_world (bytes));
}

static void
read_json (gpointer text)
{
  json_decref (json_loads (text, 0, NULL));
}

TMAP_BENCH (growtopia)
{
  g_autoptr (GBytes) bytes = make_world ();
  g_autoptr (TmapMap) map = read_world (bytes);
  g_autofree char *records = map->notes_class->dump_cells (map->notes);
  tmap_bench_compare ((TmapBenchWork){ "read a 100x60 Growtopia world", read_ours, bytes },
                      (TmapBenchWork){ "jansson, the same records as JSON", read_json, records }, "under 2 ms");
}
