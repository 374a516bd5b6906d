#include "map/tag/tag.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/tag/cells.h"
#include "tests/unit/suite.h"

#define HEAD "<tilemap name='Yard' tiles='s.png' tileSize='16,16' mapSize='4,2' "
#define CLEAN HEAD "enc='hex_4'>01100a22</tilemap>"

static TmapTag *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  TmapTag *tag = tmap_tag_parse (text, strlen (text), NULL, NULL, &error);
  tmap_assert_no_error (error);
  return tag;
}

static const char *const same_as_clean[] = {
  "<TileMap NAME=\"Yard\" Tiles=\"s.png\" TILESIZE='16X16' mapsize='4x2' ENC='Hex_4'>01100A22</TILEMAP >",
  "<tilemap enc = 'hex_4'mapSize=' 4 , 2 'tileSize='16,16'tiles='s.png'name='Yard'>\r\n0110\r\n 0a22\r\n</tilemap>",
  "<tilemap\x02 name='Y\00304,12ar\017d' tiles='s.png' tileSize='16,16' mapSize='4,2' enc='hex_4'>\0030401100a22"
  "</tile\x1fmap>",
  "<tilemap name='&#89;a&#x72;d\xe2\x80\xae' tiles='s.png' tileSize='16,16' mapSize='4,2' enc='hex_8'>"
  "00010100000a0202</tilemap>",
  HEAD "enc='base64_8'>AAEBAAAKAgI=</tilemap>",
  HEAD "enc='base64_8'>AAEBAAAKAgI</tilemap>",
  HEAD ">eJxjYGRkYOBiYgIAADkAEQ</tilemap>",
  HEAD ">Y2BkZGDgYmICAA==</tilemap>",
  HEAD "enc='hex_12'>00000100100000000a002002</tilemap>",
  HEAD "enc='base64_16'>AAABAAEAAAAAAAoAAgACAA</tilemap>",
};

START_TEST (test_reads_as_it_arrives)
{
  g_autoptr (TmapTag) tag = parse (same_as_clean[_i]);
  g_autofree char *text = tmap_tag_write (tag, NULL, NULL);
  ck_assert_str_eq (text, CLEAN);
}

static const struct
{
  const char *text, *message;
  TmapErrorCode code;
} refusals[] = {
  { HEAD "enc='hex_4'>0110</tilemap>", "holds 4 cells; expected 8", TMAP_ERROR_INVALID },
  { HEAD "enc='hex_8'>011</tilemap>", "part of another", TMAP_ERROR_INVALID },
  { HEAD "enc='hex_4'>0110é</tilemap>", "character 5 of the content is 'é'", TMAP_ERROR_INVALID },
  { HEAD "enc='base64_8'>AA=BAAAKAgI</tilemap>", "base64", TMAP_ERROR_INVALID },
  { HEAD "></tilemap>", "zlib", TMAP_ERROR_INVALID },
  { HEAD ">eJxjYGRkYOBiYgIAADsAEg</tilemap>", "damaged", TMAP_ERROR_INVALID },
  { HEAD ">eJxjYMAEAAAUAAE=</tilemap>", "more than the 8 cells", TMAP_ERROR_INVALID },
  { HEAD "enc='rle'></tilemap>", "zbase64_16", TMAP_ERROR_INVALID },
  { HEAD "layers='9'></tilemap>", "1 to 8", TMAP_ERROR_LIMIT },
  { HEAD "name='again'></tilemap>", "name", TMAP_ERROR_INVALID },
  { HEAD "by='&#1;'></tilemap>", "a reference to a character", TMAP_ERROR_INVALID },
  { HEAD "by='&#x110000;'></tilemap>", "a reference to a character", TMAP_ERROR_INVALID },
  { HEAD "needs='layers,hexes' enc='hexes'/>", "needs 'hexes', which this chat-tilemap lacks", TMAP_ERROR_INVALID },
  { HEAD "enc=hex_4></tilemap>", "in quotes", TMAP_ERROR_INVALID },
  { HEAD ">00", "</tilemap>", TMAP_ERROR_INVALID },
  { HEAD "src='a'>00</tilemap>", "both src and content", TMAP_ERROR_INVALID },
  { "<tilemap tiles='a' tileSize='8,8' mapSize='99999999999,1'/>", "1 to 256", TMAP_ERROR_LIMIT },
  { "<tilemap tiles='a' tileSize='8' mapSize='1,1'/>", "tileSize is '8'", TMAP_ERROR_INVALID },
  { "<tilemap tiles='a' mapSize='1,1'/>", "no tileSize", TMAP_ERROR_INVALID },
  { "<tilemap name='x'>00</tilemap>", "no earlier map 'x'", TMAP_ERROR_INVALID },
};

START_TEST (test_refuses)
{
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (tmap_tag_parse (refusals[_i].text, strlen (refusals[_i].text), NULL, NULL, &error));
  tmap_assert_contains (error->message, refusals[_i].message);
  ck_assert_int_eq (error->code, refusals[_i].code);
}

START_TEST (test_length_limit)
{
  g_autofree char *spaces = g_strnfill (TMAP_MAX_TAG_BYTES - strlen (CLEAN), ' ');
  g_autofree char *longest = g_strconcat (HEAD "enc='hex_4'>", spaces, "01100a22</tilemap> ", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapTag) tag = tmap_tag_parse (longest, TMAP_MAX_TAG_BYTES, NULL, NULL, &error);
  tmap_assert_no_error (error);
  ck_assert_ptr_null (tmap_tag_parse (longest, TMAP_MAX_TAG_BYTES + 1, NULL, NULL, &error));
  tmap_assert_contains (error->message, "2 MiB");
}

static const TmapTag *
give_earlier (const char *name, gpointer earlier)
{
  return g_str_equal (name, "Yard") ? earlier : NULL;
}

START_TEST (test_content_alone_updates)
{
  g_autoptr (TmapTag) earlier = parse (CLEAN);
  const char *update = "<tilemap name='Yard'>76543210</tilemap>";
  g_autoptr (TmapTag) tag = tmap_tag_parse (update, strlen (update), give_earlier, earlier, NULL);
  g_autofree char *text = tmap_tag_write (tag, NULL, NULL);
  ck_assert_str_eq (text, HEAD "enc='hex_4'>76543210</tilemap>");
}

START_TEST (test_link_and_builtin)
{
  g_autoptr (TmapTag) link = parse ("<tilemap src='http://h.test/a/cave.tmx?x=1&y=2&amp;z' mapSize='300,2' by='me'/>");
  g_autofree char *text = tmap_tag_write (link, NULL, NULL);
  ck_assert_str_eq (text,
                    "<tilemap name='cave' src='http://h.test/a/cave.tmx?x=1&amp;y=2&amp;z' mapSize='300,2' by='me'/>");
  g_autoptr (TmapTag) tag = parse ("<tilemap tiles='builtin:terrain' mapSize='1,1' enc='hex_4'>0</tilemap>");
  ck_assert_str_eq (tag->name, "Map");
  ck_assert_int_eq (tag->tile_px.height, 16);
}

static const char *const changes[][2] = {
  { "Yard", "Barn" },
  { "s.png", "t.png" },
  { "16,16", "8,8" },
  { "4,2", "2,4" },
  { "4,2'", "2,2' layers='2'" },
  { "a22", "a23" },
  { "enc", "defs='d' enc" },
  { "enc", "empty='9' enc" },
  { "enc", "needs='layers' enc" },
  { "enc", "author='me' enc" },
};

START_TEST (test_every_attribute_is_copied_written_and_compared)
{
  g_autoptr (GString) text = g_string_new (CLEAN);
  g_string_replace (text, changes[_i][0], changes[_i][1], 1);
  g_autoptr (TmapTag) clean = parse (CLEAN), changed = parse (text->str), copy = tmap_tag_copy (changed);
  g_autofree char *written = tmap_tag_write (copy, "base64_8", NULL);
  g_autoptr (TmapTag) again = parse (written);
  g_autofree char *a = tmap_tag_dup_fingerprint (changed), *b = tmap_tag_dup_fingerprint (again);
  g_autofree char *c = tmap_tag_dup_fingerprint (clean);
  ck_assert (tmap_tag_equal (changed, again) && g_str_equal (a, b));
  ck_assert (!tmap_tag_equal (clean, again) && !g_str_equal (c, b));
}

START_TEST (test_finds_the_first_real_tag)
{
  const char *log = "use <tilemap> and </tilemap>, or <tilemap name='x'> like so: " CLEAN " " HEAD "/>";
  gsize length = 0;
  const char *found = tmap_tag_find (log, strlen (log), &length);
  ck_assert_ptr_eq (found, strstr (log, CLEAN));
  ck_assert_uint_eq (length, strlen (CLEAN));
  ck_assert_ptr_null (tmap_tag_find (log, strlen ("use <tilemap> and </tilemap>"), &length));
}

static TmapTag *
make_random_tag (GRand *rand)
{
  static const char *const parts[] = { "a", " ", "  ", "'", "\"", "<", ">", "&", "&amp;", "é", "地", "/", "\\", "[" };
  static const int highest[] = { 2, 16, 256, 4096, 65536 };
  g_autoptr (GString) name = g_string_new ("n");
  for (int n = g_rand_int_range (rand, 0, 40); n > 0; n--)
    g_string_append (name, parts[g_rand_int_range (rand, 0, G_N_ELEMENTS (parts))]);
  g_autofree char *url = g_strdup_printf ("https://h.test/%s.png", name->str);
  TmapSize size = { g_rand_int_range (rand, 1, 40), g_rand_int_range (rand, 1, 40) };
  TmapTag *tag = tmap_tag_new (name->str, url, (TmapSize){ 8, 256 }, size, g_rand_int_range (rand, 1, 4));
  int range = highest[g_rand_int_range (rand, 0, G_N_ELEMENTS (highest))], run = g_rand_int_range (rand, 1, 30);
  for (gsize i = 0; i < tmap_tag_count_cells (tag); i++)
    tag->cells[i] = i % run == 0 ? (guint16) g_rand_int_range (rand, 0, range) : tag->cells[i - 1];
  return tag;
}

static void
assert_reads_back (const char *text, const TmapTag *tag)
{
  g_autoptr (TmapTag) again = parse (text);
  ck_assert_str_eq (again->name, tag->name);
  ck_assert_str_eq (again->tiles, tag->tiles);
  ck_assert_int_eq (again->size.width, tag->size.width);
  ck_assert_uint_eq (tmap_tag_count_cells (again), tmap_tag_count_cells (tag));
  ck_assert_mem_eq (again->cells, tag->cells, tmap_tag_count_cells (tag) * sizeof (guint16));
}

static void
assert_cuts_well (const char *text, gsize line_bytes)
{
  g_auto (GStrv) lines = tmap_tag_cut (text, line_bytes);
  for (GStrv line = lines; *line != NULL; line++)
    ck_assert_msg (strlen (*line) <= line_bytes && g_utf8_validate (*line, -1, NULL) && strchr (" /\\", **line) == NULL
                       && !g_str_has_suffix (*line, " "),
                   "a bad line: %s", *line);
  g_autofree char *joined = g_strjoinv ("", lines);
  ck_assert (g_str_equal (joined, text));
}

START_TEST (test_write_cut_and_read_give_back_the_tag)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  for (int round = 0; round < 200; round++)
    {
      g_autoptr (TmapTag) tag = make_random_tag (rand);
      g_autofree char *shortest = tmap_tag_write (tag, NULL, NULL);
      assert_reads_back (shortest, tag);
      assert_cuts_well (shortest, g_rand_int_range (rand, 64, 450));
      g_autoptr (TmapTag) chosen = parse (shortest);
      int bits = tmap_encoding_find (chosen->encoding, NULL)->bits;
      const TmapEncoding *encoding;
      for (guint i = 0; (encoding = tmap_encoding_get (i)) != NULL; i++)
        {
          g_autofree char *text = tmap_tag_write (tag, encoding->name, NULL);
          if (text == NULL)
            continue;
          assert_reads_back (text, tag);
          ck_assert (encoding->bits > 8 || bits <= 8);
          ck_assert (strlen (shortest) <= strlen (text) || (encoding->bits > 8 && bits <= 8));
        }
    }
}

TMAP_SUITE (tag, tests)
{
  tcase_add_loop_test (tests, test_reads_as_it_arrives, 0, G_N_ELEMENTS (same_as_clean));
  tcase_add_loop_test (tests, test_refuses, 0, G_N_ELEMENTS (refusals));
  tcase_add_test (tests, test_length_limit);
  tcase_add_test (tests, test_content_alone_updates);
  tcase_add_test (tests, test_link_and_builtin);
  tcase_add_loop_test (tests, test_every_attribute_is_copied_written_and_compared, 0, G_N_ELEMENTS (changes));
  tcase_add_test (tests, test_finds_the_first_real_tag);
  tcase_add_test (tests, test_write_cut_and_read_give_back_the_tag);
}
