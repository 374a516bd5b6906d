#include "fetch/download.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/module.h"

static gboolean
is_secure (const char *url)
{
  return g_ascii_strncasecmp (url, "https:", 6) == 0;
}

static gboolean
request (const char *url, const TmapPolicy *policy, gint64 deadline_us, TmapTransfer *transfer, TmapResponse *response,
         GError **error)
{
  g_auto (TmapRoute) route = { 0 };
  if (g_atomic_int_get (&transfer->cancelled))
    return tmap_fail (error, TMAP_ERROR_CANCELLED, "the download was cancelled");
  if (!tmap_policy_route (policy, url, &route, error))
    return FALSE;
  const TmapHttpModule *http = tmap_module_load ("http", error);
  return http != NULL && http->get (url, &route, deadline_us, transfer, response, error);
}

GBytes *
tmap_download (const char *url, const TmapPolicy *policy, TmapTransfer *transfer, char **last_url, GError **error)
{
  gint64 deadline_us = g_get_monotonic_time () + TMAP_MAX_DOWNLOAD_S * G_TIME_SPAN_SECOND;
  *last_url = g_strdup (url);
  for (int n_redirects = 0; n_redirects <= TMAP_MAX_REDIRECTS; n_redirects++)
    {
      TmapResponse response = { 0 };
      if (!request (*last_url, policy, deadline_us, transfer, &response, error))
        return NULL;
      if (response.body != NULL)
        return response.body;

      g_autofree char *next = response.redirect;
      if (!tmap_location_is_url (next))
        return tmap_fail_null (error, TMAP_ERROR_IO, "the server redirects to a link that is not http or https");
      if (is_secure (*last_url) && !is_secure (next))
        return tmap_fail_null (error, TMAP_ERROR_IO, "the server redirects from https to http, which is not followed");
      g_free (*last_url);
      *last_url = tmap_location_resolve (NULL, next, NULL);
    }
  return tmap_fail_null (error, TMAP_ERROR_IO, "the server redirects more often than the limit of %d",
                         TMAP_MAX_REDIRECTS);
}
