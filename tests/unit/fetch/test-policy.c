/* Routing makes no traffic. */
#include "base/error.h"
#include "fetch/policy.h"
#include "tests/unit/suite.h"

#define GOES (-1)

static const struct
{
  const char *url, *proxy, *allowed, *local;
  int refusal;
  const char *route_proxy;
} rows[] = {
  { "http://maps.invalid/", "", NULL, NULL, TMAP_ERROR_CONSENT },
  { "http://maps.invalid/", "", "maps.invalid", NULL, GOES, "" },
  { "http://maps.invalid:81/", "", "maps.invalid", NULL, TMAP_ERROR_CONSENT },
  { "http://maps.invalid/", NULL, "maps.invalid", NULL, TMAP_ERROR_IO },
  { "http://maps.invalid/", "socks5://proxy.invalid:1", "maps.invalid", NULL, GOES, "socks5h://proxy.invalid:1" },
  { "http://10.0.0.1/", "", "10.0.0.1", NULL, TMAP_ERROR_ADDRESS },
  { "http://a.localhost/", "http://proxy.invalid:1", "a.localhost", NULL, TMAP_ERROR_ADDRESS },
  { "http://10.0.0.1/", "", NULL, "10.0.0.1", TMAP_ERROR_CONSENT },
  { "http://10.0.0.1/", "", "10.0.0.1", "10.0.0.1", GOES, "" },
  { "http://maps.onion/", "", "maps.onion", NULL, TMAP_ERROR_IO },
  { "http://maps.onion/", "socks5h://proxy.invalid:1", "maps.onion", NULL, GOES, "socks5h://proxy.invalid:1" },
  { "https://maps.invalid/", TMAP_PROXY_ENVIRONMENT, "maps.invalid", NULL, GOES, "http://secure.invalid:1" },
  { "https://a.near.invalid/", TMAP_PROXY_ENVIRONMENT, "a.near.invalid", NULL, GOES, "" },
  { "https://a.near.invalid/", "http://chat.invalid:1", "a.near.invalid", NULL, GOES, "http://chat.invalid:1" },
};

START_TEST (test_route)
{
  g_setenv ("https_proxy", "http://secure.invalid:1", TRUE);
  g_setenv ("no_proxy", "other.invalid, near.invalid", TRUE);
  TmapPolicy policy = { rows[_i].proxy, (const char *[]){ rows[_i].allowed, NULL },
                        (const char *[]){ rows[_i].local, NULL } };
  g_auto (TmapRoute) route = { 0 };
  g_autoptr (GError) error = NULL;
  gboolean goes = tmap_policy_route (&policy, rows[_i].url, &route, &error);
  ck_assert_int_eq (goes ? GOES : error->code, rows[_i].refusal);
  if (goes)
    ck_assert_str_eq (route.proxy, rows[_i].route_proxy);
}
END_TEST

TMAP_SUITE (policy, tests) { tcase_add_loop_test (tests, test_route, 0, G_N_ELEMENTS (rows)); }
