/* A whole download: its redirects, each put to the policy. */
#pragma once

#include "fetch/http.h"

/* Blocks, and any thread may call it. *@last_url is set either way: to where the file came from, or to the request that
 * failed or was refused. */
GBytes *tmap_download (const char *url, const TmapPolicy *policy, TmapTransfer *transfer, char **last_url,
                       GError **error);
