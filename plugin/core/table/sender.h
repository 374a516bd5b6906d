/* Sends what the user does at a table. Records need their bodies, and @is_confirmed is as in tmap_outbox_add(). */
#pragma once

#include "base/message.h"
#include "plugin/core/host/ration.h"
#include "plugin/core/table/forecast.h"
#include "plugin/core/table/tables.h"
#include "plugin/core/viewer/viewer.h"
#include "table/play.h"
#include "table/whole.h"

typedef struct
{
  TmapClient *client;
  TmapStore *store;
  TmapOutbox *outbox;
  TmapTables *tables;
  TmapSecrets *secrets;
  TmapRation *pings;
  TmapViewer *viewer;
} TmapSender;

typedef struct
{
  const char *guest; /* as in TmapPlayer */
  gboolean is_confirmed;
  gboolean has_window; /* as in TmapPlayer */
  GPtrArray *notes;    /* takes what the player is to be told, as in TmapPlayed. If it is NULL, that is printed */
} TmapPlaying;

/* Every play goes this way. @record may be unloaded afterwards. */
gboolean tmap_sender_play (TmapSender *sender, const TmapRecord *record, const TmapPlays *plays, TmapPlaying how,
                           GError **error);

/* Prints such notes in @place, after the label of the map @id, or with NULL of the map in play. */
void tmap_sender_print_notes (TmapSender *sender, TmapPlace place, const char *id, const GPtrArray *notes);

/* The TmapViewerHandler for a window's PLAY. */
gboolean tmap_sender_take_play (gpointer data, const TmapMessage *request, GError **error);

/* Sends the whole table again. */
gboolean tmap_sender_sync (TmapSender *sender, const TmapRecord *record, GError **error);

typedef struct
{
  const char *path;     /* of the map's file, or NULL */
  const char *encoding; /* or NULL */
  gboolean is_confirmed;
  gboolean shifts;        /* the tag puts tokens on other cells, with no line for that */
  gboolean brings_hidden; /* what the forecast hides is stored when the tag comes back */
} TmapSending;

/* Sends @map as an ordinary tag, for a table on which nobody has played. */
gboolean tmap_sender_send_plain (TmapSender *sender, const TmapForecast *forecast, const TmapTag *map,
                                 const TmapSending *sending, GError **error);

/* Begins the next round of the table in @forecast, on @map less the cells that are @covered. */
gboolean tmap_sender_send_whole (TmapSender *sender, const TmapForecast *forecast, const TmapTag *map,
                                 const guint8 *covered, const TmapSending *sending, GError **error);
