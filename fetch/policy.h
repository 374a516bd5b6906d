/* What may be downloaded, and how. */
#pragma once

#include <glib.h>

/* The fields of a TmapMessage of the same names. All are lent. */
typedef struct
{
  const char *proxy;          /* "" for none, a proxy's URL, TMAP_PROXY_ENVIRONMENT, or NULL: unknown, so no download */
  const char *const *allowed; /* host patterns with consent, or NULL */
  const char *const *local;   /* host patterns that may be local addresses, or NULL */
} TmapPolicy;

/* For the command line, which has no chat connection: http_proxy and its kin decide. */
#define TMAP_PROXY_ENVIRONMENT "environment"
