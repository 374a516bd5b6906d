/* Every request here goes to a loopback socket that the test itself has opened. */
#include "base/error.h"
#include "base/module.h"
#include "fetch/http.h"
#include "tests/unit/suite.h"

#include <netinet/in.h>
#include <poll.h>
#include <unistd.h>

#define PATIENCE_US (500 * G_TIME_SPAN_MILLISECOND)

static int listener;
static char origin[32], url[64];

static void
open_listener (void)
{
  struct sockaddr_in address = { .sin_family = AF_INET, .sin_addr.s_addr = htonl (INADDR_LOOPBACK) };
  socklen_t size = sizeof address;
  listener = socket (AF_INET, SOCK_STREAM, 0);
  ck_assert (bind (listener, (struct sockaddr *) &address, size) == 0 && listen (listener, 4) == 0);
  ck_assert_int_eq (getsockname (listener, (struct sockaddr *) &address, &size), 0);
  g_snprintf (origin, sizeof origin, "127.0.0.1:%d", ntohs (address.sin_port));
  g_snprintf (url, sizeof url, "http://%s/sheet.png", origin);
}

static gboolean
was_connected_to (void)
{
  return poll (&(struct pollfd){ .fd = listener, .events = POLLIN }, 1, 0) == 1;
}

static GError *
fail_to_get (TmapRoute route)
{
  const TmapHttpModule *http = tmap_module_load ("http", NULL);
  ck_assert_ptr_nonnull (http);
  GError *error = NULL;
  route.proxy = (char *) "";
  ck_assert (!http->get (url, &route, g_get_monotonic_time () + PATIENCE_US, &(TmapTransfer){ 0 }, &(TmapResponse){ 0 },
                         &error));
  return error;
}

START_TEST (test_the_address_is_checked_when_connecting)
{
  open_listener ();
  g_autoptr (GError) error = fail_to_get ((TmapRoute){ .origin = origin });
  ck_assert (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_ADDRESS));
  ck_assert (!was_connected_to ());
}
END_TEST

START_TEST (test_nothing_goes_to_another_origin_than_the_one_allowed)
{
  open_listener ();
  g_autoptr (GError) error = fail_to_get ((TmapRoute){ .origin = (char *) "maps.invalid:80", .may_be_local = TRUE });
  ck_assert (g_error_matches (error, TMAP_ERROR, TMAP_ERROR_INVALID));
  ck_assert (!was_connected_to ());
}
END_TEST

static gpointer
trickle (gpointer data)
{
  static const char head[] = "HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n";
  int fd = accept (listener, NULL, NULL);
  for (gboolean open = send (fd, head, sizeof head - 1, MSG_NOSIGNAL) > 0; open; g_usleep (10000))
    open = send (fd, "x", 1, MSG_NOSIGNAL) > 0;
  close (fd);
  return NULL;
}

START_TEST (test_a_server_that_stalls_or_trickles_times_out)
{
  open_listener ();
  GThread *server = _i == 1 ? g_thread_new (NULL, trickle, NULL) : NULL;
  g_autoptr (GError) error = fail_to_get ((TmapRoute){ .origin = origin, .may_be_local = TRUE });
  tmap_assert_contains (error->message, "timed out: the limit is 60 s");
  if (server != NULL)
    g_thread_join (server);
}
END_TEST

TMAP_SUITE (http, tests)
{
  tcase_add_test (tests, test_the_address_is_checked_when_connecting);
  tcase_add_test (tests, test_nothing_goes_to_another_origin_than_the_one_allowed);
  tcase_add_loop_test (tests, test_a_server_that_stalls_or_trickles_times_out, 0, 2);
}
