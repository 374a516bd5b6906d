/* Sends what the user does at a table. A table changes only when its lines come back, as it does for everyone else, so
 * each line is made for the table as it will be once the lines that are still waiting have gone. */
#pragma once

#include "plugin/core/state.h"
#include "table/play.h"
#include "table/whole.h"

typedef struct TmapTableSender TmapTableSender;

TmapTableSender *tmap_table_sender_new (TmapCore *core);
void tmap_table_sender_free (TmapTableSender *sender);

/* Records need their bodies. @is_confirmed is as in tmap_outbox_add(). */
gboolean tmap_table_sender_play (TmapTableSender *sender, const TmapRecord *record, const TmapPlay *play,
                                 gboolean is_confirmed, GError **error);

/* Sends the whole table again. */
gboolean tmap_table_sender_sync (TmapTableSender *sender, const TmapRecord *record, GError **error);

typedef struct
{
  TmapFogChoice fog;
  const char *path;        /* of the map's file, or NULL */
  gboolean is_named_by_it; /* the map's name is that of the file */
  const char *encoding;    /* or NULL */
  gboolean is_confirmed;
} TmapPosting;

/* Posts @map, which it may rename: as an ordinary tag, or as a table if it has fog or is being played on. */
gboolean tmap_table_sender_post (TmapTableSender *sender, TmapPlace place, TmapTag *map, const TmapPosting *posting,
                                 GError **error);
