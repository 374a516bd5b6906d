/* A table changes only when its lines come back, as it does for everyone else. So each line is made for the table as it
 * will be once the lines that are still on their way have come. */
#pragma once

#include "plugin/core/outbox/outbox.h"
#include "plugin/core/table/secrets.h"

typedef struct
{
  TmapPlace place;
  char *name, *nick;
  char *owner; /* NULL if that is the user */
  TmapTable *table;
  TmapTag *secret; /* the owner's whole map, or NULL */
} TmapForecast;

/* Starts from @record, or if that is NULL from the user's new @map. @forecast starts zeroed, and needs clearing. */
gboolean tmap_forecast_make (TmapClient *client, const TmapOutbox *outbox, const TmapSecrets *secrets, TmapPlace place,
                             const TmapRecord *record, const TmapTag *map, TmapForecast *forecast, GError **error);
void tmap_forecast_clear (TmapForecast *forecast);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapForecast, tmap_forecast_clear)
