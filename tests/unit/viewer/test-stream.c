#include "tests/unit/suite.h"
#include "viewer/stream.h"

#define OPEN "<tilemap name='Yard' tiles='builtin:terrain' mapSize='2,2' enc='hex_4'>"

static const struct
{
  const char *log, *events;
} logs[] = {
  { "You see \033[32m" OPEN "0123</tilemap>\033[0m here.\r\n", "/Yard:0123 " },
  { OPEN "0123</tilemap>\n<tilemap name='Yard'>3210</tilemap>", "/Yard:0123 /Yard:3210 " },
  { OPEN "\n  0 1\n  2 3\n</tilemap> and " OPEN "1111</tilemap>\n", "/Yard:0123 /Yard:1111 " },
  { "10:00 <@ann> " OPEN "01\n10:00 < bob> " OPEN "33\n10:01 <@ann> 23</tilemap>\n10:01 < bob> 33</tilemap>\n",
    "ann/Yard:0123 bob/Yard:3333 " },
  { "2026-01-01 10:00:00\tann\t" OPEN "01\n2026-01-01 10:00:02\tann\t23</tilemap>\n", "ann/Yard:0123 " },
  { "(10:00:00 PM) ann: " OPEN "01\n(10:00:01 PM) ann: 23</tilemap>\n", "ann/Yard:0123 " },
  { "10:00  * ann unrolls " OPEN "01\n10:00  * ann 23</tilemap>\n", "ann/Yard:0123 " },
  { "2026-01-01 10:00:00\t *\tann " OPEN "01\n2026-01-01 10:00:02\t *\tann 23</tilemap>\n", "ann/Yard:0123 " },
  { "beip.tilemap.info {\"Yard\":{\"tile-url\":\"builtin:terrain\",\"tile-size\":\"16,16\",\"map-size\":\"2,2\","
    "\"encoding\":\"Hex_4\"}}\nbeip.tilemap.data {\"Yard\":\"0123\"}\nbeip.tilemap.data {\"Yard\":\"2222\"}\n",
    "/Yard:0123 /Yard:2222 " },
  { "Use the <tilemap> tag.\n" OPEN "012</tilemap>\n" OPEN "0123</tilemap>\n" OPEN "01", "broken /Yard:0123 broken " },
};

static void
note_map (const TmapTag *tag, const char *sender, gpointer events)
{
  g_string_append_printf (events, "%s/%s:%x%x%x%x ", sender, tag->name, tag->cells[0], tag->cells[1], tag->cells[2],
                          tag->cells[3]);
}

static void
note_problem (const char *problem, gpointer events)
{
  g_string_append (events, "broken ");
}

START_TEST (test_a_log_gives_its_maps_however_it_is_cut)
{
  for (gsize step = 1; step <= 1000; step *= 10)
    {
      g_autoptr (GString) events = g_string_new (NULL);
      g_autoptr (TmapStream) stream = tmap_stream_new (&(TmapStreamHandlers){ note_map, note_problem }, events);
      for (gsize at = 0, length = strlen (logs[_i].log); at < length; at += step)
        tmap_stream_feed (stream, logs[_i].log + at, MIN (step, length - at));
      tmap_stream_end (stream);
      ck_assert_str_eq (events->str, logs[_i].events);
    }
}
END_TEST

TMAP_SUITE (stream, tests)
{
  tcase_add_loop_test (tests, test_a_log_gives_its_maps_however_it_is_cut, 0, G_N_ELEMENTS (logs));
}
