/* Turns an arriving tag into a stored map, or into the next round of its table. */
#pragma once

#include "plugin/core/host/client.h"
#include "plugin/core/store/store.h"
#include "plugin/core/table/secrets.h"

typedef struct
{
  TmapClient *client;
  TmapStore *store;
  TmapSecrets *secrets;
} TmapArrivals;

/* As TmapJoinerHandlers.take_tag(): stores the map, adds its label, and announces it. */
gboolean tmap_arrivals_take_tag (const TmapArrivals *arrivals, const TmapLine *line, const char *text, gsize length,
                                 TmapSpans *shown, GError **error);
