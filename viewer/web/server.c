#include "viewer/web/server.h"

#include "base/error.h"
#include "base/limits.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <glib-unix.h>
#include <microhttpd.h>

#define POLICY                                                                                                         \
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "     \
  "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

struct TmapVisit
{
  struct MHD_Connection *connection;
  struct MHD_Response *response;
  guint status;
  GQueue *queue; /* while it waits */
  guint timer;
};

static struct
{
  struct MHD_Daemon *daemon;
  TmapVisitFunc visited;
  guint watch, timer;
  GQueue waiting;
} server;

/* The main loop. The plugin's messages and the windows come first, so no visitor can delay them. */

static gboolean run (gpointer data);

static void
run_after (guint delay_ms)
{
  g_clear_handle_id (&server.timer, g_source_remove);
  server.timer = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, delay_ms, run, NULL, NULL);
}

static gboolean
run (gpointer data)
{
  g_clear_handle_id (&server.timer, g_source_remove);
  MHD_run (server.daemon);
  MHD_UNSIGNED_LONG_LONG delay_ms = 0;
  if (server.timer == 0 && MHD_get_timeout (server.daemon, &delay_ms) == MHD_YES)
    run_after ((guint) delay_ms);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_ready (int fd, GIOCondition condition, gpointer data)
{
  return run (NULL);
}

/* Visits */

static void
release_body (void *body)
{
  g_bytes_unref (body);
}

void
tmap_visit_reply (TmapVisit *visit, TmapReply reply)
{
  const char *const headers[][2] = {
    { "Content-Type", reply.type },        { "Cache-Control", reply.is_fixed ? "private, max-age=600" : "no-store" },
    { "Content-Security-Policy", POLICY }, { "X-Content-Type-Options", "nosniff" },
    { "Referrer-Policy", "no-referrer" },  { "X-Robots-Tag", "noindex" },
  };
  visit->status = reply.status;
  visit->response = MHD_create_response_from_buffer_with_free_callback_cls (
      g_bytes_get_size (reply.body), (gpointer) g_bytes_get_data (reply.body, NULL), release_body,
      g_bytes_ref (reply.body));
  for (gsize i = 0; i < G_N_ELEMENTS (headers); i++)
    MHD_add_response_header (visit->response, headers[i][0], headers[i][1]);
  if (visit->queue == NULL)
    return;
  g_queue_remove (g_steal_pointer (&visit->queue), visit);
  g_queue_remove (&server.waiting, visit);
  g_clear_handle_id (&visit->timer, g_source_remove);
  MHD_resume_connection (visit->connection);
  run_after (0);
}

void
tmap_visit_say (TmapVisit *visit, guint status, const char *text)
{
  g_autoptr (GBytes) body = g_bytes_new (text, strlen (text));
  tmap_visit_reply (visit, (TmapReply){ status, "text/plain; charset=utf-8", body });
}

static gboolean
end_wait (gpointer data)
{
  TmapVisit *visit = data;
  tmap_visit_say (visit, visit->status, "");
  return G_SOURCE_REMOVE;
}

void
tmap_visit_wait (TmapVisit *visit, GQueue *queue, guint late_status)
{
  /* A visitor who has left is not noticed while waiting, so the one who has waited longest makes room. */
  if (server.waiting.length >= TMAP_MAX_WEB_WAITING)
    tmap_visit_say (server.waiting.head->data, MHD_HTTP_SERVICE_UNAVAILABLE, "Too many pages are open.");
  visit->status = late_status;
  visit->queue = queue;
  visit->timer = g_timeout_add_seconds (TMAP_MAX_WEB_WAIT_S, end_wait, visit);
  g_queue_push_tail (queue, visit);
  g_queue_push_tail (&server.waiting, visit);
  MHD_suspend_connection (visit->connection);
}

const char *
tmap_visit_get_argument (TmapVisit *visit, const char *name)
{
  return MHD_lookup_connection_value (visit->connection, MHD_GET_ARGUMENT_KIND, name);
}

const char *
tmap_visit_get_header (TmapVisit *visit, const char *name)
{
  return MHD_lookup_connection_value (visit->connection, MHD_HEADER_KIND, name);
}

static void
dispatch (TmapVisit *visit, const char *path, const char *method)
{
  gboolean is_post = g_str_equal (method, "POST");
  const char *slash = strrchr (path, '/');
  if (!is_post && !g_str_equal (method, "GET") && !g_str_equal (method, "HEAD"))
    tmap_visit_say (visit, MHD_HTTP_METHOD_NOT_ALLOWED, "Expected GET, HEAD or POST.");
  else
    server.visited (visit, slash != NULL ? slash + 1 : path, is_post);
}

/* Called when the head has come, with each piece of a body, at the request's end, and after a wait. */
static enum MHD_Result
on_request (void *data, struct MHD_Connection *connection, const char *path, const char *method, const char *version,
            const char *body, size_t *body_size, void **context)
{
  TmapVisit *visit = *context;
  if (visit == NULL)
    {
      *context = g_memdup2 (&(TmapVisit){ connection }, sizeof (TmapVisit));
      return MHD_YES;
    }
  /* No request of ours has a body. */
  if (*body_size > 0)
    return MHD_NO;
  if (visit->response == NULL && visit->queue == NULL)
    dispatch (visit, path, method);
  return visit->response != NULL ? MHD_queue_response (connection, visit->status, visit->response) : MHD_YES;
}

static void
on_completed (void *data, struct MHD_Connection *connection, void **context, enum MHD_RequestTerminationCode reason)
{
  g_autofree TmapVisit *visit = g_steal_pointer (context);
  if (visit != NULL && visit->response != NULL)
    MHD_destroy_response (visit->response);
}

/* Starting and stopping */

static GInetSocketAddress *
parse_address (const char *text, GError **error)
{
  const char *colon = strrchr (text, ':');
  guint64 port = 0;
  g_autofree char *host = colon != NULL ? g_strstrip (g_strdelimit (g_strndup (text, colon - text), "[]", ' ')) : NULL;
  GSocketAddress *address =
      host != NULL && g_ascii_string_to_unsigned (colon + 1, 10, 0, G_MAXUINT16, &port, NULL)
          ? g_inet_socket_address_new_from_string (g_str_equal (host, "localhost") ? "127.0.0.1" : host, (guint) port)
          : NULL;
  return address != NULL ? G_INET_SOCKET_ADDRESS (address)
                         : tmap_fail_null (error, TMAP_ERROR_USAGE,
                                           "found '%s'; expected an address and a port, such as 127.0.0.1:8080", text);
}

/* libmicrohttpd could do this, but does not say why it failed. */
static int
listen_on (GInetSocketAddress *address, const char *text, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GSocket) socket = g_socket_new (g_socket_address_get_family (G_SOCKET_ADDRESS (address)),
                                             G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, &failure);
  if (socket != NULL && g_socket_bind (socket, G_SOCKET_ADDRESS (address), TRUE, &failure))
    {
      g_socket_set_listen_backlog (socket, TMAP_MAX_WEB_CONNECTIONS);
      g_socket_listen (socket, &failure);
    }
  if (failure == NULL)
    return fcntl (g_socket_get_fd (socket), F_DUPFD_CLOEXEC, 0);
  tmap_fail (error, TMAP_ERROR_IO, "cannot listen on %s (%s)", text, failure->message);
  return -1;
}

guint16
tmap_server_start (const char *text, TmapVisitFunc visited, GError **error)
{
  g_autoptr (GInetSocketAddress) address = parse_address (text, error);
  int fd = address != NULL ? listen_on (address, text, error) : -1;
  if (fd < 0)
    return 0;
  /* Behind a proxy every visitor comes from loopback, and the limit for each is the proxy's to keep. */
  guint most_for_one = g_inet_address_get_is_loopback (g_inet_socket_address_get_address (address))
                           ? 0
                           : TMAP_MAX_WEB_CONNECTIONS_OF_ONE;
  /* clang-format off */
  server.daemon = MHD_start_daemon (MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, NULL,
                                    MHD_OPTION_LISTEN_SOCKET, fd,
                                    MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
                                    MHD_OPTION_CONNECTION_LIMIT, (guint) TMAP_MAX_WEB_CONNECTIONS,
                                    MHD_OPTION_PER_IP_CONNECTION_LIMIT, most_for_one,
                                    MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t) TMAP_MAX_WEB_REQUEST_BYTES,
                                    MHD_OPTION_CONNECTION_TIMEOUT, (guint) TMAP_MAX_WEB_SILENCE_S,
                                    MHD_OPTION_END);
  /* clang-format on */
  if (server.daemon == NULL)
    return tmap_fail (error, TMAP_ERROR_IO, "libmicrohttpd cannot serve %s", text);
  server.visited = visited;
  server.watch = g_unix_fd_add_full (G_PRIORITY_DEFAULT_IDLE,
                                     MHD_get_daemon_info (server.daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, G_IO_IN,
                                     on_ready, NULL, NULL);
  return MHD_get_daemon_info (server.daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void
tmap_server_stop (void)
{
  if (server.daemon == NULL)
    return;
  while (server.waiting.head != NULL)
    tmap_visit_say (server.waiting.head->data, MHD_HTTP_SERVICE_UNAVAILABLE, "The server is stopping.");
  MHD_run (server.daemon);
  MHD_stop_daemon (g_steal_pointer (&server.daemon));
  g_clear_handle_id (&server.watch, g_source_remove);
  g_clear_handle_id (&server.timer, g_source_remove);
}
