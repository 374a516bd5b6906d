#include "fetch/upload.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "config.h"

#include <curl/curl.h>
#include <string.h>

/* The link must fit a chat line. */
#define MAX_LINK_BYTES 240
#define MAX_ANSWER_BYTES 65536

typedef struct curl_slist CurlList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CURL, curl_easy_cleanup)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CurlList, curl_slist_free_all)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (curl_mime, curl_mime_free)

static size_t
take_bytes (char *bytes, size_t one, size_t n_bytes, void *answer)
{
  return g_string_append_len (answer, bytes, (gssize) n_bytes)->len <= MAX_ANSWER_BYTES ? n_bytes : 0;
}

/* soju takes the bytes as they are, at /uploads. A paste host takes a form. */
static void
set_body (CURL *curl, const TmapUpload *upload, GUri *uri, CurlList **headers, curl_mime **form)
{
  gsize size = 0;
  const char *bytes = g_bytes_get_data (upload->bytes, &size);
  if (g_str_has_suffix (g_uri_get_path (uri), "/uploads"))
    {
      g_autofree char *type = g_strconcat ("Content-Type: ", upload->type, NULL);
      g_autofree char *name = g_strdup_printf ("Content-Disposition: inline; filename=\"%s\"", upload->file_name);
      *headers = curl_slist_append (curl_slist_append (NULL, type), name);
      curl_easy_setopt (curl, CURLOPT_HTTPHEADER, *headers);
      curl_easy_setopt (curl, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t) size);
      curl_easy_setopt (curl, CURLOPT_POSTFIELDS, bytes);
      return;
    }
  *form = curl_mime_init (curl);
  curl_mimepart *part = curl_mime_addpart (*form);
  curl_mime_name (part, "file");
  curl_mime_filename (part, upload->file_name);
  curl_mime_type (part, upload->type);
  curl_mime_data (part, bytes, size);
  curl_easy_setopt (curl, CURLOPT_MIMEPOST, *form);
}

/* It goes into the channel, so it is one plain word, and no echo of the login. */
static char *
dup_link (CURL *curl, const char *url, char *answer)
{
  struct curl_header *location = NULL;
  curl_easy_header (curl, "Location", 0, CURLH_HEADER, -1, &location);
  g_strchug (answer);
  answer[strcspn (answer, "\r\n")] = '\0';
  g_autofree char *link = location != NULL ? g_uri_resolve_relative (url, location->value, G_URI_FLAGS_ENCODED, NULL)
                                           : g_strdup (g_strchomp (answer));
  g_autoptr (GUri) uri =
      link != NULL && tmap_location_is_url (link) ? g_uri_parse (link, G_URI_FLAGS_ENCODED, NULL) : NULL;
  gboolean is_plain = uri != NULL && g_uri_get_userinfo (uri) == NULL && strlen (link) <= MAX_LINK_BYTES;
  for (const char *p = link; is_plain && *p != '\0'; p++)
    is_plain = g_ascii_isgraph (*p) && *p != '<';
  return is_plain ? g_steal_pointer (&link) : NULL;
}

static char *
send_picture (const TmapUpload *upload, GError **error)
{
  g_autoptr (GUri) uri = g_uri_parse (upload->url, G_URI_FLAGS_ENCODED | G_URI_FLAGS_HAS_PASSWORD, NULL);
  if (uri == NULL)
    return tmap_fail_null (error, TMAP_ERROR_INVALID, "upload-url is not a URL");
  const char *host = g_uri_get_host (uri);
  if (upload->proxy == NULL)
    return tmap_fail_null (error, TMAP_ERROR_IO, "this connection's proxy is unknown, so nothing is sent to %s", host);
  g_autofree char *url = g_uri_to_string_partial (uri, G_URI_HIDE_USERINFO);
  g_autofree char *user = g_uri_unescape_string (g_uri_get_user (uri), NULL);
  g_autofree char *password = g_uri_unescape_string (g_uri_get_password (uri), NULL);
  g_autoptr (GString) answer = g_string_new (NULL);
  g_autoptr (CurlList) headers = NULL;
  g_autoptr (curl_mime) form = NULL;
  g_autoptr (CURL) curl = curl_easy_init ();
  long patience_s =
      TMAP_MAX_DOWNLOAD_S + TMAP_DOWNLOAD_S_PER_MEBI * (long) (1 + g_bytes_get_size (upload->bytes) / TMAP_MEBI);
#define SET(option, value) (curl_easy_setopt (curl, CURLOPT_##option, value) == CURLE_OK)
  if (curl == NULL
      || !(SET (URL, url) && SET (USERNAME, user) && SET (PASSWORD, password) && SET (PROTOCOLS_STR, "http,https")
           && SET (PROXY, upload->proxy) && SET (NOPROXY, "") && SET (NOSIGNAL, 1L) && SET (USERAGENT, PACKAGE_NAME)
           && SET (TIMEOUT, patience_s) && SET (WRITEFUNCTION, take_bytes) && SET (WRITEDATA, answer)))
    return tmap_fail_null (error, TMAP_ERROR_IO, "libcurl refuses an option that a safe upload needs");
#undef SET
  set_body (curl, upload, uri, &headers, &form);

  CURLcode code = curl_easy_perform (curl);
  long status = 0;
  curl_easy_getinfo (curl, CURLINFO_RESPONSE_CODE, &status);
  if (status >= 300)
    return tmap_fail_null (error, TMAP_ERROR_IO, "%s answered HTTP %ld%s", host, status,
                           status == 401 || status == 403 ? "; check the login in upload-url"
                           : status == 413                ? "; the picture is too large for it"
                                                          : "");
  if (code != CURLE_OK)
    return tmap_fail_null (error, TMAP_ERROR_IO, "cannot upload to %s%s (%s)", host,
                           *upload->proxy != '\0' ? " through the proxy" : "", curl_easy_strerror (code));
  char *link = dup_link (curl, url, answer->str);
  return link != NULL ? link
                      : tmap_fail_null (error, TMAP_ERROR_IO, "%s answered with something other than a link", host);
}

const TmapUploadModule tmap_module_upload = { send_picture };
