/* The chat client as the rooms of the core see it: its host, its clock, its screen and its user's settings. */
#pragma once

#include "base/settings.h"
#include "chat/joiner.h"
#include "plugin/core/host/host.h"

typedef struct
{
  const TmapHost *host;
  gpointer data; /* the first argument of the host's functions */
  TmapSettings *settings;
  TmapPlace last_place; /* of the latest map or command, for news that belongs nowhere else */
} TmapClient;

gint64 tmap_client_get_time (const TmapClient *client);

/* Prints one line that starts with "tilemap: ". It is cleaned, so it may quote other people's text. Not for use while a
 * line is being received, because it would come before that line. */
void tmap_client_say (TmapClient *client, TmapPlace place, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* The same without the prefix, for the rows of a list. */
void tmap_client_say_row (TmapClient *client, TmapPlace place, const char *format, ...) G_GNUC_PRINTF (3, 4);

void tmap_client_print (TmapClient *client, TmapPlace place, const TmapSpans *spans);
void tmap_client_set_last_place (TmapClient *client, TmapPlace place);

static inline char *
tmap_client_dup_nick (const TmapClient *client, TmapPlace place)
{
  return client->host->dup_nick (client->data, place);
}

static inline TmapDisplay
tmap_client_get_display (const TmapClient *client, TmapPlace place)
{
  return client->host->get_display (client->data, place);
}
