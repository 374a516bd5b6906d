#include "base/location.h"
#include "tests/unit/suite.h"

#define WEB "https://maps.invalid/a/map.tmx"

/* A NULL result is a refusal. */
static const struct
{
  const char *base, *reference, *location;
} references[] = {
  { "/maps/a/map.tmx", "..\\art\\t.png", "/maps/art/t.png" },
  { "/maps/map.tmx", "file:///art/t%20.png", "/art/t .png" },
  { "/maps/map.tmx", " http://maps.invalid/é x.png ", "http://maps.invalid/%C3%A9%20x.png" },
  { "/maps/map.tmx", "ftp://maps.invalid/t.png", NULL },
  { WEB, "../art/t 1.png?a=1&b=2", "https://maps.invalid/art/t%201.png?a=1&b=2" },
  { WEB, "/etc/passwd", "https://maps.invalid/etc/passwd" },
  { WEB, "../../../../t.png", "https://maps.invalid/t.png" },
  { WEB, "//art.invalid/t.png", "https://art.invalid/t.png" },
  { WEB, "file:///etc/passwd", NULL },
  { WEB, "C:\\art\\t.png", NULL },
  { NULL, "Builtin:Terrain", "builtin:terrain" },
  { NULL, "/etc/passwd", NULL },
  { NULL, "t.png", NULL },
  { NULL, "FILE:/etc/passwd", NULL },
  { "builtin:", "t.png", NULL },
  { NULL, " ", NULL },
};

START_TEST (test_resolve)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *location = tmap_location_resolve (references[_i].base, references[_i].reference, &error);
  ck_assert_pstr_eq (location, references[_i].location);
  ck_assert ((location == NULL) == (error != NULL));
}
END_TEST

static const char *const origins[][2] = {
  { "http://Maps.Invalid/t.png", "maps.invalid:80" },
  { "HTTPS://maps.invalid:8443", "maps.invalid:8443" },
  { "http://2130706433/", "127.0.0.1:80" },
  { "http://0x7f.1/", "127.0.0.1:80" },
  { "https://[0:0::1]/", "[::1]:443" },
  { "http://user:secret@maps.invalid/", NULL },
  { "http://a.invalid%5C@b.invalid/", NULL },
  { "http://caf%C3%A9.invalid/", NULL },
  { "http://maps.invalid:99999/", NULL },
  { "http:///t.png", NULL },
  { "gopher://maps.invalid/", NULL },
};

START_TEST (test_origin)
{
  g_autofree char *origin = tmap_location_dup_origin (origins[_i][0], NULL);
  ck_assert_pstr_eq (origin, origins[_i][1]);
}
END_TEST

START_TEST (test_long_host)
{
  g_autofree char *host = g_strnfill (254, 'a');
  g_autofree char *url = g_strconcat ("http://", host, NULL);
  g_autoptr (GError) error = NULL;
  ck_assert_ptr_null (tmap_location_dup_origin (url, &error));
  tmap_assert_contains (error->message, "253");
}
END_TEST

static const struct
{
  const char *typed, *origin;
  gboolean matches;
} patterns[] = {
  { "Maps.invalid", "maps.invalid:80", TRUE },
  { "maps.invalid", "maps.invalid:443", TRUE },
  { "maps.invalid", "maps.invalid:8080", FALSE },
  { "maps.invalid", "a.maps.invalid:80", FALSE },
  { "maps.invalid:443", "maps.invalid:80", FALSE },
  { "https://maps.invalid:8080/t.png", "maps.invalid:8080", TRUE },
  { "::1", "[::1]:80", TRUE },
};

START_TEST (test_pattern)
{
  g_autofree char *pattern = tmap_origin_parse_pattern (patterns[_i].typed, NULL);
  ck_assert_int_eq (tmap_origin_matches (patterns[_i].origin, (const char *[]){ pattern, NULL }), patterns[_i].matches);
}
END_TEST

TMAP_SUITE (location, tests)
{
  tcase_add_loop_test (tests, test_resolve, 0, G_N_ELEMENTS (references));
  tcase_add_loop_test (tests, test_origin, 0, G_N_ELEMENTS (origins));
  tcase_add_test (tests, test_long_host);
  tcase_add_loop_test (tests, test_pattern, 0, G_N_ELEMENTS (patterns));
}
