/* One HTTP request. This is the module "http", the only part that links libcurl. */
#pragma once

#include "fetch/policy.h"

/* Shared with the thread that downloads: use g_atomic_int_get() and g_atomic_int_set(). */
typedef struct
{
  int cancelled;
  int received_bytes, total_bytes;
} TmapTransfer;

/* Exactly one is set. */
typedef struct
{
  GBytes *body;
  char *redirect; /* an absolute URL, not followed */
} TmapResponse;

typedef struct
{
  /* Blocks, until @deadline_us on the monotonic clock at the latest. */
  gboolean (*get) (const char *url, const TmapRoute *route, gint64 deadline_us, TmapTransfer *transfer,
                   TmapResponse *response, GError **error);
} TmapHttpModule;

extern const TmapHttpModule tmap_module_http;
