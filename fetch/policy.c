#include "fetch/policy.h"

#include "base/error.h"
#include "base/location.h"
#include "fetch/address.h"

#include <string.h>

TmapPolicy
tmap_policy_copy (const TmapPolicy *policy)
{
  return (TmapPolicy){
    .proxy = g_strdup (policy->proxy),
    .allowed = (const char *const *) g_strdupv ((GStrv) policy->allowed),
    .local = (const char *const *) g_strdupv ((GStrv) policy->local),
  };
}

void
tmap_policy_clear (TmapPolicy *policy)
{
  g_free ((char *) policy->proxy);
  g_strfreev ((GStrv) policy->allowed);
  g_strfreev ((GStrv) policy->local);
  *policy = (TmapPolicy){ 0 };
}

void
tmap_route_clear (TmapRoute *route)
{
  g_clear_pointer (&route->origin, g_free);
  g_clear_pointer (&route->proxy, g_free);
}

static const char *
get_first_variable (const char *const *names)
{
  for (; *names != NULL; names++)
    if (g_getenv (*names) != NULL && *g_getenv (*names) != '\0')
      return g_getenv (*names);
  return "";
}

static gboolean
is_exempt_from_proxy (const char *host)
{
  g_auto (GStrv) entries =
      g_strsplit_set (get_first_variable ((const char *[]){ "no_proxy", "NO_PROXY", NULL }), ", ", -1);
  g_autofree char *dotted_host = g_strconcat (".", host, NULL);
  for (char **entry = entries; *entry != NULL; entry++)
    {
      g_autofree char *suffix = g_strconcat (**entry == '.' ? "" : ".", *entry, NULL);
      if (g_str_equal (*entry, "*") || (**entry != '\0' && g_str_has_suffix (dotted_host, suffix)))
        return TRUE;
    }
  return FALSE;
}

/* libcurl could read the environment itself, but the address rule has to know whether a connection is to a proxy. */
static const char *
get_environment_proxy (const char *url, const char *host)
{
  static const char *const secure[] = { "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", NULL };
  static const char *const plain[] = { "http_proxy", "all_proxy", "ALL_PROXY", NULL };
  return is_exempt_from_proxy (host) ? ""
                                     : get_first_variable (g_ascii_strncasecmp (url, "https", 5) == 0 ? secure : plain);
}

/* With socks5:// and socks4:// libcurl would look names up here, and the user's resolver would see them. */
static char *
dup_resolving_remotely (const char *proxy)
{
  if (g_ascii_strncasecmp (proxy, "socks5:", 7) == 0)
    return g_strconcat ("socks5h:", proxy + 7, NULL);
  if (g_ascii_strncasecmp (proxy, "socks4:", 7) == 0)
    return g_strconcat ("socks4a:", proxy + 7, NULL);
  return g_strdup (proxy);
}

gboolean
tmap_policy_route (const TmapPolicy *policy, const char *url, TmapRoute *route, GError **error)
{
  route->origin = tmap_location_dup_origin (url, error);
  if (route->origin == NULL)
    return FALSE;
  g_autofree char *host = g_strndup (route->origin, strrchr (route->origin, ':') - route->origin);
  g_autofree char *label = tmap_origin_dup_label (route->origin);

  route->may_be_local = tmap_origin_matches (route->origin, policy->local);
  if (!route->may_be_local && tmap_host_is_local (host))
    return tmap_fail (error, TMAP_ERROR_ADDRESS, "%s is a local address", label);
  if (!tmap_origin_matches (route->origin, policy->allowed))
    return tmap_fail (error, TMAP_ERROR_CONSENT, "a download from %s needs your consent", label);
  if (policy->proxy == NULL)
    return tmap_fail (error, TMAP_ERROR_IO,
                      "nothing is downloaded, because the chat connection's proxy is unknown or "
                      "is not a SOCKS or HTTP one");

  gboolean from_environment = g_str_equal (policy->proxy, TMAP_PROXY_ENVIRONMENT);
  route->proxy = dup_resolving_remotely (from_environment ? get_environment_proxy (url, host) : policy->proxy);
  if (*route->proxy == '\0' && tmap_host_is_onion (host))
    return tmap_fail (error, TMAP_ERROR_IO, "%s can be reached only through a Tor proxy", label);
  return TRUE;
}
