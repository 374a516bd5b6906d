#include "map/formats/formats.h"
#include "map/formats/growtopia/growtopia.h"
#include "map/formats/growtopia/words.h"
#include "map/formats/json.h"
#include "tests/unit/map/maps.h"

static GBytes *
load (const char *name)
{
  g_autofree char *path = g_strdup_printf (SRCDIR "/tests/data/growtopia/%s.dat", name);
  char *data = NULL;
  gsize size = 0;
  ck_assert (g_file_get_contents (path, &data, &size, NULL));
  return g_bytes_new_take (data, size);
}

static const char *const *
get_options (int bare_width)
{
  static char option[32];
  static const char *const options[] = { option, NULL };
  g_snprintf (option, sizeof option, "bare-width=%d", bare_width);
  return bare_width > 0 ? options : NULL;
}

static TmapMap *
read_world (const char *name, int bare_width)
{
  g_autoptr (GBytes) bytes = load (name);
  g_autoptr (GError) error = NULL;
  TmapMap *map =
      tmap_formats_read (&(TmapFile){ bytes, NULL }, &(TmapReader){ .options = get_options (bare_width) }, &error);
  tmap_assert_no_error (error);
  return map;
}

static char *
join_facts (GPtrArray *facts)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < facts->len; i++)
    {
      const TmapFact *fact = g_ptr_array_index (facts, i);
      g_string_append_printf (text, "%s=%s|", fact->name, fact->value);
    }
  g_ptr_array_unref (facts);
  return g_string_free (text, FALSE);
}

static char *
inspect (const TmapMap *map, TmapCell cell, gboolean with_ids)
{
  GPtrArray *facts = NULL;
  map->notes_class->describe_cell (map->notes, cell, with_ids, &facts);
  return join_facts (facts);
}

static char *
sum_up (const TmapMap *map, gboolean with_ids)
{
  GPtrArray *facts = NULL;
  map->notes_class->describe_map (map->notes, with_ids, &facts);
  return join_facts (facts);
}

static const struct
{
  const char *name;
  int bare_width;
  gsize header_bytes;
} whole_files[] = {
  { "extras-confirmed", 0, 26 }, { "extras-unconfirmed", 0, 26 },
  { "conditional-v25", 0, 24 },  { "conditional-v07", 0, 24 },
  { "properties", 0, 25 },       { "v20-gaps", 0, 26 },
  { "v20-nogaps", 0, 26 },       { "text", 0, 24 },
  { "packet", 0, 86 },           { "bare-short-forms", 4, 1 },
};

/* Uses all that a window would, so that the sanitizers see any read past the end. */
static void
use_notes (const TmapMap *map)
{
  const TmapWorld *world = map->notes;
  g_autofree char *dump = map->notes_class->dump_cells (world);
  g_autoptr (TmapJson) records = tmap_json_parse (dump, strlen (dump), NULL);
  ck_assert (tmap_json_is (records, TMAP_JSON_ARRAY) && tmap_json_count_items (records) == world->records->len);
  g_free (sum_up (map, TRUE));
  for (guint i = MAX (world->records->len, 1) - 1; i <= world->records->len; i++)
    g_free (inspect (map, tmap_world_get_cell (world, i), TRUE));
}

START_TEST (test_a_world_cut_at_every_byte)
{
  g_autoptr (GBytes) whole = load (whole_files[_i].name);
  g_autoptr (TmapMap) complete = read_world (whole_files[_i].name, whole_files[_i].bare_width);
  const TmapWorld *full = complete->notes;
  gsize n_stray = full->container == TMAP_CONTAINER_PACKET;
  for (gsize size = 1; size < g_bytes_get_size (whole) - n_stray; size++)
    {
      /* A copy, so that the memory ends where the file does. */
      g_autoptr (GBytes) bytes = g_bytes_new (g_bytes_get_data (whole, NULL), size);
      g_autoptr (GError) error = NULL;
      TmapReader reader = { .options = get_options (whole_files[_i].bare_width) };
      g_autoptr (TmapMap) map = tmap_format_growtopia.read (&(TmapFile){ bytes, NULL }, &reader, &error);
      ck_assert_msg ((map == NULL) == (size < whole_files[_i].header_bytes), "at %zu bytes", size);
      if (map == NULL)
        {
          tmap_assert_contains (error->message, "header at byte");
          continue;
        }
      use_notes (map);
      if (full->container == TMAP_CONTAINER_BARE)
        continue;
      ck_assert_msg (map->warnings->len == 1 && strstr (map->warnings->pdata[0], "at byte") != NULL, "at %zu", size);
      guint n_read = ((const TmapWorld *) map->notes)->records->len;
      if (full->version >= 23 && n_read + 1 < full->records->len)
        ck_assert_uint_lt (size, g_array_index (full->records, TmapWorldRecord, n_read + 1).offset);
    }
}
END_TEST

static const struct
{
  const char *name;
  int bare_width;
  TmapCell cell;
  const char *words;
} inspections[] = {
  { "locked",
    0,
    { 2, 0 },
    "foreground=item 20|background=item 14 (cave wall)|flags=in a locked area|locked from=b2|kind=sign|text=in the "
    "area|" },
  { "locked", 0, { 0, 2 }, "kind=lock|access=2 people|tempo=120|minimum level=10|timer=5|" },
  { "bare-short-forms", 4, { 2, 0 }, "kind=lock|access=2 people|tempo=100|" },
  { "bare-short-forms", 4, { 3, 0 }, "flags=growing|kind=tree|age=19 h 26 min 44 s|fruit=6|" },
  { "bare-short-forms", 4, { 2, 1 }, "kind=dice|face=9|" },
  { "extras-confirmed", 0, { 4, 0 }, "kind=lock|settings=flags 0x04|" },
  { "paint", 0, { 2, 0 }, "paint=green|" },
  { "text", 0, { 0, 0 }, "text=green and red|" },
  { "text", 0, { 0, 1 }, "text=ab \xef\xbf\xbd\xef\xbf\xbd|" },
  { "packet", 0, { 1, 0 }, "drop=200 of item 2 (dirt)|" },
  { "bad-tile-truncated", 0, { 3, 2 }, "missing=the file is cut off at byte" },
};

START_TEST (test_a_tile_in_words)
{
  g_autoptr (TmapMap) map = read_world (inspections[_i].name, inspections[_i].bare_width);
  g_autofree char *words = inspect (map, inspections[_i].cell, FALSE);
  tmap_assert_contains (words, inspections[_i].words);
}
END_TEST

START_TEST (test_user_ids_show_only_when_asked_for)
{
  static const char *const ids[] = { "70004", "1005", "70010", "70011", "70045", "1046", "70081", "70084" };
  g_autoptr (TmapMap) map = read_world ("extras-confirmed", 0);
  const TmapWorld *world = map->notes;
  g_autofree char *summary = sum_up (map, _i);
  g_autoptr (GString) all = g_string_new (summary);
  for (guint i = 0; i < world->records->len; i++)
    {
      g_autofree char *words = inspect (map, tmap_world_get_cell (world, i), _i);
      /* The made-up numbers of other types can equal these ids. */
      if (g_regex_match_simple ("kind=(lock|achievement|heart monitor|VIP entrance|friends entrance)\\|", words, 0, 0))
        g_string_append (all, words);
    }
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    ck_assert_msg ((strstr (all->str, ids[i]) != NULL) == _i, "%s in %s", ids[i], all->str);
}
END_TEST

START_TEST (test_find)
{
  g_autoptr (TmapMap) map = read_world ("text", 0);
  const TmapCell first = { 0, 0 };
  ck_assert (map->notes_class->matches (map->notes, first, "green and"));
  ck_assert (map->notes_class->matches (map->notes, first, "20"));
  ck_assert (map->notes_class->matches (map->notes, first, "item 20"));
  ck_assert (!map->notes_class->matches (map->notes, first, "2"));
  ck_assert (!map->notes_class->matches (map->notes, (TmapCell){ 1, 0 }, "green"));
  ck_assert (!map->notes_class->matches (map->notes, (TmapCell){ 2, 0 }, "20"));
}
END_TEST

static const struct
{
  TmapCell cell;
  const char *area;
} areas[] = { { { 1, 1 }, "###.##..." }, { { 1, 2 }, "...#..###" }, { { 0, 0 }, "........." } };

START_TEST (test_the_area_of_a_lock)
{
  g_autoptr (TmapMap) map = read_world ("locked", 0);
  g_autoptr (GArray) area = map->notes_class->list_area (map->notes, areas[_i].cell);
  char drawn[] = ".........";
  for (guint i = 0; area != NULL && i < area->len; i++)
    drawn[g_array_index (area, TmapCell, i).y * 3 + g_array_index (area, TmapCell, i).x] = '#';
  ck_assert_str_eq (drawn, areas[_i].area);
}
END_TEST

START_TEST (test_a_colour_code_takes_one_whole_character)
{
  const char text[] = "`éa``b\033`";
  g_autofree char *label = tmap_world_clean_label ((const guint8 *) text, strlen (text));
  ck_assert_str_eq (label, "ab");
}
END_TEST

#define BYTES(text) text, sizeof (text) - 1

static const struct
{
  const char *data;
  gsize size;
  gboolean is_claimed;
} beginnings[] = {
  { BYTES ("\x2c\1\x40\0\0\0"), TRUE },        { BYTES ("\x19"), TRUE },
  { BYTES ("\2bold\2 talk\n"), FALSE },        { BYTES ("#"), FALSE },
  { BYTES ("\xff\xfe<\0m\0"), FALSE },         { BYTES ("\x89PNG\r\n\x1a\n\0\0\0\r"), FALSE },
  { BYTES ("\xff\xd8\xff\xe0\0\x10"), FALSE }, { BYTES ("GIF89a\1\0"), FALSE },
};

START_TEST (test_only_binary_of_no_other_kind_is_claimed)
{
  g_autoptr (GBytes) bytes = g_bytes_new (beginnings[_i].data, beginnings[_i].size);
  for (int width = 0; width < 2; width++)
    ck_assert_int_eq (tmap_format_growtopia.recognises (bytes, &(TmapReader){ .options = get_options (width) }),
                      beginnings[_i].is_claimed);
}
END_TEST

TMAP_SUITE (growtopia, tests)
{
  tcase_add_loop_test (tests, test_a_world_cut_at_every_byte, 0, G_N_ELEMENTS (whole_files));
  tcase_add_loop_test (tests, test_a_tile_in_words, 0, G_N_ELEMENTS (inspections));
  tcase_add_loop_test (tests, test_user_ids_show_only_when_asked_for, 0, 2);
  tcase_add_test (tests, test_find);
  tcase_add_loop_test (tests, test_the_area_of_a_lock, 0, G_N_ELEMENTS (areas));
  tcase_add_test (tests, test_a_colour_code_takes_one_whole_character);
  tcase_add_loop_test (tests, test_only_binary_of_no_other_kind_is_claimed, 0, G_N_ELEMENTS (beginnings));
}
