/* What the parts of the core share. Adapters use core.h alone. */
#pragma once

#include "base/settings.h"
#include "chat/joiner.h"
#include "plugin/core/core.h"
#include "plugin/core/store.h"

struct TmapCore
{
  const TmapHost *host;
  gpointer client;

  TmapSettings *settings;
  TmapStore *store;
  TmapJoiner *joiner;
  struct TmapViewer *viewer;
  struct TmapPreviews *previews;
  struct TmapOutbox *outbox;
  struct TmapExamples *examples;
  struct TmapTables *tables;
  struct TmapTableSender *table_sender;

  gint64 timer_ms;        /* when the host's timer is due, or TMAP_NEVER */
  gboolean has_sent;      /* the user has posted, so their own tags are read even while the plugin is off */
  TmapPlace last_place;   /* of the latest map or command, for news that belongs nowhere else */
  char *settings_problem; /* as last told */
};

gint64 tmap_core_get_time (const TmapCore *core);

/* Prints one line that starts with "tilemap: ". It is cleaned, so it may quote other people's text. Not for use while a
 * line is being received, because it would come before that line. */
void tmap_core_say (TmapCore *core, TmapPlace place, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The same without the prefix, for the rows of a list. */
void tmap_core_say_row (TmapCore *core, TmapPlace place, const char *format, ...) G_GNUC_PRINTF (3, 4);

void tmap_core_print (TmapCore *core, TmapPlace place, const TmapSpans *spans);

void tmap_core_set_last_place (TmapCore *core, TmapPlace place);
