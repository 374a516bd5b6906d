/* Takes each line from chat to the room that it is for. While another client holds the store's lock, lines wait here in
 * their order, so that the client itself never does. */
#pragma once

#include "plugin/core/healing/healer.h"
#include "plugin/core/healing/refusals.h"
#include "plugin/core/table/arrivals.h"

/* The last three start zeroed. */
typedef struct
{
  TmapSender *sender;
  TmapJoiner *joiner;
  TmapArrivals *arrivals;
  TmapHealer *healer;
  TmapRefusals *refusals;

  GQueue waiting;
  gint64 retry_ms;
  gint64 rest_ms; /* until when the lock is not waited for */
} TmapInbox;

/* Whether @line has to be given to tmap_inbox_receive(). This is all that ordinary talk costs. */
gboolean tmap_inbox_wants (const TmapInbox *inbox, const TmapLine *line);

/* As tmap_core_receive(). */
TmapVerdict tmap_inbox_receive (TmapInbox *inbox, const TmapLine *line, TmapShown *shown);

/* Takes all that waits, with or without the lock: for before anything that must come after it. */
void tmap_inbox_flush (TmapInbox *inbox);

/* The same at unloading, when no echo is waited for either. */
void tmap_inbox_close (TmapInbox *inbox);

gint64 tmap_inbox_get_deadline (const TmapInbox *inbox);
void tmap_inbox_tick (TmapInbox *inbox);
