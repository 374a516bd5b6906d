/* The rules are pure functions: none of these addresses is resolved or connected to. */
#include "fetch/address.h"
#include "tests/unit/suite.h"

#include <arpa/inet.h>

/* Each range's first and last address. */
static const char *const local_v4[] = {
  "0.0.0.0",     "0.255.255.255",   "10.0.0.0",    "10.255.255.255",  "100.64.0.0",   "100.127.255.255",
  "127.0.0.0",   "127.255.255.255", "169.254.0.0", "169.254.255.255", "172.16.0.0",   "172.31.255.255",
  "192.0.0.0",   "192.0.0.255",     "192.0.2.0",   "192.0.2.255",     "192.88.99.0",  "192.88.99.255",
  "192.168.0.0", "192.168.255.255", "198.18.0.0",  "198.19.255.255",  "198.51.100.0", "198.51.100.255",
  "203.0.113.0", "203.0.113.255",   "224.0.0.0",   "255.255.255.255",
};

/* The addresses just outside them. */
static const char *const public_v4[] = {
  "1.0.0.0",    "9.255.255.255",   "11.0.0.0",     "100.63.255.255",  "100.128.0.0", "126.255.255.255",
  "128.0.0.0",  "169.253.255.255", "169.255.0.0",  "172.15.255.255",  "172.32.0.0",  "192.0.1.0",
  "192.0.3.0",  "192.88.98.255",   "192.88.100.0", "192.167.255.255", "192.169.0.0", "198.17.255.255",
  "198.20.0.0", "198.51.99.255",   "198.51.101.0", "203.0.112.255",   "203.0.114.0", "223.255.255.255",
};

static gboolean
is_local_v6 (const char *text)
{
  struct sockaddr_in6 address = { .sin6_family = AF_INET6 };
  ck_assert_int_eq (inet_pton (AF_INET6, text, &address.sin6_addr), 1);
  return tmap_address_is_local ((struct sockaddr *) &address);
}

static void
check_in_every_form (const char *text, gboolean local)
{
  struct sockaddr_in address = { .sin_family = AF_INET };
  ck_assert_int_eq (inet_pton (AF_INET, text, &address.sin_addr), 1);
  ck_assert_msg (tmap_address_is_local ((struct sockaddr *) &address) == local, "%s", text);
  ck_assert_int_eq (tmap_host_is_local (text), local);

  guint32 value = ntohl (address.sin_addr.s_addr);
  g_autofree char *forms =
      g_strdup_printf ("::ffff:%s ::%s 64:ff9b::%s 2002:%x:%x::1", text, text, text, value >> 16, value & 0xffff);
  g_auto (GStrv) wrapped = g_strsplit (forms, " ", -1);
  for (GStrv form = wrapped; *form != NULL; form++)
    ck_assert_msg (is_local_v6 (*form) == local, "%s", *form);
}

START_TEST (test_v4)
{
  for (gsize i = 0; i < G_N_ELEMENTS (local_v4); i++)
    check_in_every_form (local_v4[i], TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (public_v4); i++)
    check_in_every_form (public_v4[i], FALSE);
}
END_TEST

static const struct
{
  const char *host;
  gboolean local;
} hosts[] = {
  { "[::]", TRUE },           { "[::1]", TRUE },       { "[fc00::]", TRUE },       { "[fdff::1]", TRUE },
  { "[fe80::1]", TRUE },      { "[feff::1]", TRUE },   { "[ff02::1]", TRUE },      { "[2001:db8::1]", TRUE },
  { "[64:ff9b:1::1]", TRUE }, { "[fbff::1]", FALSE },  { "[2001:db9::1]", FALSE }, { "localhost", TRUE },
  { "localhost.", TRUE },     { "a.localhost", TRUE }, { "127.0.0.1.", TRUE },     { "notlocalhost", FALSE },
  { "maps.invalid", FALSE },
};

START_TEST (test_host) { ck_assert_msg (tmap_host_is_local (hosts[_i].host) == hosts[_i].local, "%s", hosts[_i].host); }
END_TEST

TMAP_SUITE (address, tests)
{
  tcase_add_test (tests, test_v4);
  tcase_add_loop_test (tests, test_host, 0, G_N_ELEMENTS (hosts));
}
