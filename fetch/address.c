#include "fetch/address.h"

#include <arpa/inet.h>
#include <string.h>

typedef struct
{
  guint8 prefix[16];
  guint n_bits;
} Range;

static const Range local_v4[] = {
  { { 0 }, 8 },
  { { 10 }, 8 },
  { { 100, 64 }, 10 },
  { { 127 }, 8 },
  { { 169, 254 }, 16 },
  { { 172, 16 }, 12 },
  { { 192, 0, 0 }, 24 },
  { { 192, 0, 2 }, 24 },
  { { 192, 88, 99 }, 24 },
  { { 192, 168 }, 16 },
  { { 198, 18 }, 15 },
  { { 198, 51, 100 }, 24 },
  { { 203, 0, 113 }, 24 },
  { { 224 }, 3 },
};

/* :: and ::1 need no row: they unwrap to 0.0.0.0 and 0.0.0.1. */
static const Range local_v6[] = {
  { { 0xfc }, 7 },                                /* unique local */
  { { 0xfe, 0x80 }, 10 },                         /* link-local */
  { { 0xfe, 0xc0 }, 10 },                         /* site-local */
  { { 0xff }, 8 },                                /* multicast */
  { { 0x20, 0x01, 0x0d, 0xb8 }, 32 },             /* documentation */
  { { 0x00, 0x64, 0xff, 0x9b, 0x00, 0x01 }, 48 }, /* local NAT64 */
};

static const struct
{
  Range range;
  gsize v4_offset;
} wrappers[] = {
  { { { [10] = 0xff, [11] = 0xff }, 96 }, 12 }, /* mapped */
  { { { 0 }, 96 }, 12 },                        /* compatible */
  { { { 0x20, 0x02 }, 16 }, 2 },                /* 6to4 */
  { { { 0x00, 0x64, 0xff, 0x9b }, 96 }, 12 },   /* NAT64 */
};

static gboolean
is_within (const guint8 *address, const Range *ranges, gsize n_ranges)
{
  for (const Range *range = ranges; range < ranges + n_ranges; range++)
    {
      guint n_bytes = range->n_bits / 8, n_bits = range->n_bits % 8;
      if (memcmp (address, range->prefix, n_bytes) == 0
          && (n_bits == 0 || (address[n_bytes] ^ range->prefix[n_bytes]) >> (8 - n_bits) == 0))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_local_v4 (const void *address)
{
  return is_within (address, local_v4, G_N_ELEMENTS (local_v4));
}

static gboolean
is_local_v6 (const struct in6_addr *address)
{
  for (gsize i = 0; i < G_N_ELEMENTS (wrappers); i++)
    if (is_within (address->s6_addr, &wrappers[i].range, 1))
      return is_local_v4 (address->s6_addr + wrappers[i].v4_offset);
  return is_within (address->s6_addr, local_v6, G_N_ELEMENTS (local_v6));
}

gboolean
tmap_address_is_local (const struct sockaddr *address)
{
  if (address->sa_family == AF_INET)
    return is_local_v4 (&((const struct sockaddr_in *) address)->sin_addr);
  return address->sa_family != AF_INET6 || is_local_v6 (&((const struct sockaddr_in6 *) address)->sin6_addr);
}

/* "name." is the same host as "name". */
static char *
dup_without_root (const char *host)
{
  gsize length = strlen (host);
  while (length > 0 && host[length - 1] == '.')
    length--;
  return g_strndup (host, length);
}

gboolean
tmap_host_is_local (const char *host)
{
  if (host[0] == '[')
    {
      g_autofree char *literal = g_strndup (host + 1, strcspn (host + 1, "]"));
      struct in6_addr v6;
      return inet_pton (AF_INET6, literal, &v6) != 1 || is_local_v6 (&v6);
    }
  g_autofree char *name = dup_without_root (host);
  struct in_addr v4;
  if (inet_aton (name, &v4) != 0)
    return is_local_v4 (&v4);
  return g_str_equal (name, "localhost") || g_str_has_suffix (name, ".localhost");
}

gboolean
tmap_host_is_onion (const char *host)
{
  g_autofree char *name = dup_without_root (host);
  return g_str_has_suffix (name, ".onion");
}
