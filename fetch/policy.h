/* What may be downloaded, and how. */
#pragma once

#include <glib.h>

/* The fields of a TmapDownloads of the same names. All are lent. */
typedef struct
{
  const char *proxy;          /* "" for none, a proxy's URL, TMAP_PROXY_ENVIRONMENT, or NULL: unknown, so no download */
  const char *const *allowed; /* host patterns with consent, or NULL */
  const char *const *local;   /* host patterns that may be local addresses, or NULL */
} TmapPolicy;

/* For the command line, which has no chat connection: http_proxy and its kin decide. */
#define TMAP_PROXY_ENVIRONMENT "environment"

/* A policy that owns its fields, until tmap_policy_clear(). */
TmapPolicy tmap_policy_copy (const TmapPolicy *policy);
void tmap_policy_clear (TmapPolicy *policy);

/* How one request may go. */
typedef struct
{
  char *origin;
  char *proxy; /* "" for none */
  gboolean may_be_local;
} TmapRoute;

void tmap_route_clear (TmapRoute *route);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapRoute, tmap_route_clear)

/* Decides on a request for @url, with no traffic at all. A refusal is TMAP_ERROR_CONSENT or TMAP_ERROR_ADDRESS if the
 * user can lift it, and @route->origin is then set. */
gboolean tmap_policy_route (const TmapPolicy *policy, const char *url, TmapRoute *route, GError **error);
