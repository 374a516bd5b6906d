/* Which addresses a stranger's link may not reach. These are pure functions: nothing is resolved or connected to. */
#pragma once

#include <glib.h>
#include <sys/socket.h>

/* Whether @address is loopback, private, reserved or multicast, also in the IPv6 forms that wrap IPv4; or not IP at
 * all. */
gboolean tmap_address_is_local (const struct sockaddr *address);

/* Whether @host (lower case; IPv6 in brackets) shows by itself that it is local: such an address, or localhost. */
gboolean tmap_host_is_local (const char *host);

gboolean tmap_host_is_onion (const char *host);
