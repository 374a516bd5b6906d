#include "map/formats/formats.h"
#include "map/formats/gmcp.h"

#include "base/limits.h"
#include "map/formats/tag-map.h"
#include "tests/unit/suite.h"

#define FIELDS                                                                                                         \
  "{\"tile-url\": \"http://h.test/s.png\", \"tile-size\": \"8,8\", \"map-size\": \"2,1\", \"enc\": \"Hex_4\"}"
#define INFO(maps) "beip.tilemap.info {" maps "}\r\n"
#define DATA(maps) "beip.tilemap.data {" maps "}\r\n"

static void
note_map (const TmapTag *tag, gpointer log)
{
  g_string_append_printf (log, "%s %dpx", tag->name, tag->tile_px.width);
  for (gsize i = 0; i < tmap_tag_count_cells (tag); i++)
    g_string_append_printf (log, " %d", tag->cells[i]);
  g_string_append_c (log, ';');
}

static void
feed (TmapGmcp *gmcp, const char *line, const char *maps, const char *message)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  ck_assert_int_eq (tmap_gmcp_read_line (gmcp, line, strlen (line), note_map, log, &error), message == NULL);
  ck_assert_str_eq (log->str, maps);
  if (message != NULL)
    tmap_assert_contains (error->message, message);
}

START_TEST (test_follows_a_stream)
{
  g_autoptr (TmapGmcp) gmcp = tmap_gmcp_new ();
  feed (gmcp, "<ann> what is beip.tilemap.info for?", "", NULL);
  feed (gmcp, DATA ("\"a\": \"12\""), "", "no info");
  feed (gmcp, "[12:00] " INFO ("\"a\": " FIELDS ", \"b}\": " FIELDS), "", NULL);
  feed (gmcp, DATA ("\"a\": \"12\", \"b}\": \"34\"}"), "a 8px 1 2;b} 8px 3 4;", NULL);
  feed (gmcp, DATA ("\"a\": \"1\", \"b}\": \"56\""), "b} 8px 5 6;", "the map 'a': the hex_4 content holds 1");
  feed (gmcp, INFO ("\"a\": {\"tile-size\": \"4,4\", \"encoding\": \"hex_8\"}"), "a 4px 1 2;", NULL);
  feed (gmcp, INFO ("\"a\": {\"map-size\": \"257,1\"}"), "", "256");
  feed (gmcp, INFO ("\"a\": {\"map-size\": 3}"), "", "string");
  feed (gmcp, INFO ("\"a\": {\"map-size\": \"1,1\"}"), "", NULL);
  feed (gmcp, DATA ("\"a\": \"ff\""), "a 4px 255;", NULL);
  feed (gmcp, "beip.tilemap.data {\"a\": ", "", "beip.tilemap.data");
}

START_TEST (test_forgets_the_oldest_maps)
{
  g_autoptr (TmapGmcp) gmcp = tmap_gmcp_new ();
  for (int i = 0; i <= TMAP_MAX_STREAM_MAPS; i++)
    {
      g_autofree char *line = g_strdup_printf (INFO ("\"%d\": " FIELDS), i);
      feed (gmcp, line, "", NULL);
    }
  feed (gmcp, DATA ("\"0\": \"12\", \"1\": \"34\""), "1 8px 3 4;", "no info");
}

static const struct
{
  const char *text, *map;
} files[] = {
  { "\xef\xbb\xbf" INFO ("\"a\": " FIELDS ",\n \"b\": 1") DATA ("\"a\": \"12\"") DATA ("\"a\": \"34\""), "a 8px 3 4;" },
  { INFO ("\"a\": " FIELDS) DATA ("\"a\": \"12\"") INFO ("\"a\": {\"map-size\": \"2,1\"}"), "a 8px 1 2;" },
  { INFO ("\"a\": " FIELDS) DATA ("\"a\": \"12\"") INFO ("\"a\": {\"map-size\": \"1,2\"}"), "a 8px 0 0;" },
};

START_TEST (test_a_file_gives_its_first_map_as_it_ends)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (files[_i].text, strlen (files[_i].text));
  g_autoptr (GError) error = NULL;
  g_autoptr (TmapMap) map = tmap_formats_read (&(TmapFile){ bytes, NULL }, &(TmapReader){ 0 }, &error);
  tmap_assert_no_error (error);
  g_autoptr (TmapTag) tag = tmap_tag_from_map (map, NULL);
  g_autoptr (GString) log = g_string_new (NULL);
  note_map (tag, log);
  ck_assert_str_eq (log->str, files[_i].map);
}

START_TEST (test_writes_what_it_reads)
{
  g_autoptr (TmapTag) tag = tmap_tag_new ("\"é\\}", "http://h.test/s.png", (TmapSize){ 8, 8 }, (TmapSize){ 2, 1 }, 2);
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (tmap_gmcp_write (tag, NULL, &error));
  tmap_assert_contains (error->message, "layers");
  tag->n_layers = 1;
  tag->cells[1] = 200;
  g_autofree char *text = tmap_gmcp_write (tag, "zbase64_8", NULL);
  tmap_assert_contains (text, "\"ZBase64_8\"");
  g_autoptr (TmapGmcp) gmcp = tmap_gmcp_new ();
  feed (gmcp, text, "\"é\\} 8px 0 200;", NULL);
}

TMAP_SUITE (gmcp, tests)
{
  tcase_add_test (tests, test_follows_a_stream);
  tcase_add_test (tests, test_forgets_the_oldest_maps);
  tcase_add_loop_test (tests, test_a_file_gives_its_first_map_as_it_ends, 0, G_N_ELEMENTS (files));
  tcase_add_test (tests, test_writes_what_it_reads);
}
