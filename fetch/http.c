#include "fetch/http.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/link-advice.h"
#include "base/location.h"
#include "base/text.h"
#include "config.h"
#include "fetch/address.h"

#include <curl/curl.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CURL, curl_easy_cleanup)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CURLU, curl_url_cleanup)

typedef struct
{
  CURL *curl;
  const TmapRoute *route;
  TmapTransfer *transfer;
  GByteArray *body;
  gint64 deadline_us; /* if nothing arrives */
  gboolean met_local_address, too_large, too_slow;
  char detail[CURL_ERROR_SIZE];
} Request;

static long
get_status (const Request *request)
{
  long status = 0;
  curl_easy_getinfo (request->curl, CURLINFO_RESPONSE_CODE, &status);
  return status;
}

/* Sees each address after the name is resolved and before it is connected to, so the name cannot change in between. */
static curl_socket_t
open_socket (void *data, curlsocktype purpose, struct curl_sockaddr *address)
{
  Request *request = data;
  gboolean is_proxy = *request->route->proxy != '\0';
  if (!is_proxy && !request->route->may_be_local && tmap_address_is_local (&address->addr))
    {
      request->met_local_address = TRUE;
      return CURL_SOCKET_BAD;
    }
  return socket (address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
}

static size_t
take_bytes (char *bytes, size_t one, size_t n_bytes, void *data)
{
  Request *request = data;
  request->too_large = request->body->len + n_bytes > TMAP_MAX_DOWNLOAD_BYTES;
  if (request->too_large)
    return 0;
  g_byte_array_append (request->body, (const guint8 *) bytes, n_bytes);
  return n_bytes;
}

static int
note_progress (void *data, curl_off_t total, curl_off_t received, curl_off_t upload_total, curl_off_t uploaded)
{
  Request *request = data;
  g_atomic_int_set (&request->transfer->received_bytes, (int) MIN (received, G_MAXINT));
  g_atomic_int_set (&request->transfer->total_bytes, (int) MIN (total, G_MAXINT));
  request->too_slow =
      g_get_monotonic_time () > request->deadline_us + received * TMAP_DOWNLOAD_S_PER_MEBI * G_USEC_PER_SEC / TMAP_MEBI;
  return request->too_slow || g_atomic_int_get (&request->transfer->cancelled);
}

/* Consent was given to the origin that GLib's parser saw. Should libcurl's see another, nothing is sent. */
static CURLU *
parse_url (const char *url, const char *origin)
{
  g_autoptr (CURLU) parsed = curl_url ();
  char *host = NULL, *port = NULL;
  if (parsed == NULL || curl_url_set (parsed, CURLUPART_URL, url, CURLU_DISALLOW_USER) != CURLUE_OK)
    return NULL;
  curl_url_get (parsed, CURLUPART_HOST, &host, 0);
  curl_url_get (parsed, CURLUPART_PORT, &port, CURLU_DEFAULT_PORT);
  g_autofree char *seen = host != NULL && port != NULL ? g_strconcat (host, ":", port, NULL) : g_strdup ("");
  curl_free (host);
  curl_free (port);
  return g_ascii_strcasecmp (seen, origin) == 0 ? g_steal_pointer (&parsed) : NULL;
}

/* Cookies, .netrc, referrers and following redirects are all off by default, and stay so. A compressed reply is held to
 * the limit by take_bytes(), which counts it as it expands. */
static gboolean
configure (Request *request, CURLU *url)
{
#define SET(option, value) (curl_easy_setopt (request->curl, CURLOPT_##option, value) == CURLE_OK)
  return SET (CURLU, url) && SET (PROTOCOLS_STR, "http,https") && SET (PROXY, request->route->proxy)
         && SET (NOPROXY, "") && SET (NOSIGNAL, 1L) && SET (USERAGENT, PACKAGE_NAME)
         && SET (MAXFILESIZE_LARGE, (curl_off_t) TMAP_MAX_DOWNLOAD_BYTES) && SET (ERRORBUFFER, request->detail)
         && SET (OPENSOCKETFUNCTION, open_socket) && SET (OPENSOCKETDATA, request) && SET (WRITEFUNCTION, take_bytes)
         && SET (WRITEDATA, request) && SET (XFERINFOFUNCTION, note_progress) && SET (XFERINFODATA, request)
         && SET (NOPROGRESS, 0L) && SET (ACCEPT_ENCODING, "gzip, deflate");
#undef SET
}

static gboolean
explain_code (const Request *request, CURLcode code, const char *host, GError **error)
{
  g_autofree char *detail =
      tmap_text_clean (*request->detail != '\0' ? request->detail : curl_easy_strerror (code), 160);
  if (code == CURLE_ABORTED_BY_CALLBACK && !request->too_slow)
    return tmap_fail (error, TMAP_ERROR_CANCELLED, "the download was cancelled");
  if (code == CURLE_FILESIZE_EXCEEDED || request->too_large)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the download is larger than the limit of %d MiB",
                      TMAP_MAX_DOWNLOAD_BYTES / TMAP_MEBI);
  if (code == CURLE_COULDNT_CONNECT && request->met_local_address)
    return tmap_fail (error, TMAP_ERROR_ADDRESS, "%s leads to a local address", host);
  if (request->too_slow)
    return tmap_fail (error, TMAP_ERROR_IO,
                      "the download from %s timed out: the limit is %d s, and %d s more for each MiB", host,
                      TMAP_MAX_DOWNLOAD_S, TMAP_DOWNLOAD_S_PER_MEBI);
  if (code == CURLE_PARTIAL_FILE)
    return tmap_fail (error, TMAP_ERROR_IO, "the download from %s was cut short (%s)", host, detail);
  if (code == CURLE_PEER_FAILED_VERIFICATION)
    return tmap_fail (error, TMAP_ERROR_IO, "the certificate of %s is not valid (%s)", host, detail);
  return tmap_fail (error, TMAP_ERROR_IO, "cannot download from %s%s (%s)", host,
                    *request->route->proxy != '\0' ? " through the proxy" : "", detail);
}

/* curl_easy_init() would do this itself, but not safely in several threads. The module is never unloaded. */
static gpointer
start_library (gpointer unused)
{
  return GINT_TO_POINTER (curl_global_init (CURL_GLOBAL_DEFAULT));
}

static gboolean
get (const char *url, const TmapRoute *route, gint64 deadline_us, TmapTransfer *transfer, TmapResponse *response,
     GError **error)
{
  static GOnce once = G_ONCE_INIT;
  CURLcode code = GPOINTER_TO_INT (g_once (&once, start_library, NULL));
  if (code != CURLE_OK)
    return tmap_fail (error, TMAP_ERROR_IO, "libcurl cannot start (%s)", curl_easy_strerror (code));

  g_autofree char *host = tmap_origin_dup_label (route->origin);
  g_autoptr (GByteArray) body = g_byte_array_new ();
  Request request = { .route = route, .transfer = transfer, .body = body, .deadline_us = deadline_us };
  g_autoptr (CURLU) parsed = parse_url (url, route->origin);
  if (parsed == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "a link to %s is malformed", host);
  g_autoptr (CURL) curl = request.curl = curl_easy_init ();
  if (curl == NULL || !configure (&request, parsed))
    return tmap_fail (error, TMAP_ERROR_IO, "libcurl refuses an option that a safe download needs");

  code = curl_easy_perform (curl);
  long status = get_status (&request);
  const char *redirect = NULL;
  curl_easy_getinfo (curl, CURLINFO_REDIRECT_URL, &redirect);
  if (status >= 300 && redirect != NULL)
    response->redirect = g_strdup (redirect);
  else if (status > 200)
    return tmap_fail (error, TMAP_ERROR_IO, "%s answered HTTP %ld (%s)", host, status,
                      tmap_link_explain_status (url, status));
  else if (code != CURLE_OK)
    return explain_code (&request, code, host, error);
  else
    response->body = g_byte_array_free_to_bytes (g_steal_pointer (&body));
  return TRUE;
}

const TmapHttpModule tmap_module_http = { .get = get };
