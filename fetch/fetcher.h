/* The files of one map: a location in, bytes out, from the disk, the cache or the network. It runs in GLib's default
 * main context, and gets each location once. */
#pragma once

#include "fetch/policy.h"

typedef enum
{
  TMAP_FETCH_BUSY,    /* downloading, or queued to */
  TMAP_FETCH_BLOCKED, /* until the user allows .origin: .error is TMAP_ERROR_CONSENT or TMAP_ERROR_ADDRESS */
  TMAP_FETCH_READY,
  TMAP_FETCH_FAILED,
} TmapFetchState;

/* One file. It lasts as long as its fetcher, which changes it. */
typedef struct
{
  char *location;
  TmapFetchState state;
  GBytes *bytes;
  char *final_location; /* after redirects: what the file's own references are relative to */
  char *origin;         /* of the latest request, or NULL */
  GError *error;
} TmapFetch;

typedef struct
{
  const char *origin; /* of one running download, or NULL if there is none */
  gint64 received_bytes, total_bytes;
} TmapFetchProgress;

typedef struct TmapFetcher TmapFetcher;

/* @changed is called from the main loop when a download has ended, and several times a second while one runs. It must
 * not free the fetcher. */
TmapFetcher *tmap_fetcher_new (const TmapPolicy *policy, void (*changed) (gpointer data), gpointer data);
void tmap_fetcher_free (TmapFetcher *fetcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapFetcher, tmap_fetcher_free)

/* The file at a resolved path or URL. A cached copy is used as it is unless it is older than a day or than
 * @fresh_after_us (on the real-time clock); and even then if there is no consent, or the host no longer has the file.
 */
const TmapFetch *tmap_fetcher_get (TmapFetcher *fetcher, const char *location, gint64 fresh_after_us);

/* Lets go of the bytes of a file that is ready. It is read again if it is asked for again. */
void tmap_fetcher_release (TmapFetcher *fetcher, const char *location);

/* Fails a file that has turned out to be useless, and drops it from the cache. */
void tmap_fetcher_reject (TmapFetcher *fetcher, const char *location, const GError *error);

/* As the functions of the same names in viewer/load/load.h. */
void tmap_fetcher_allow (TmapFetcher *fetcher, const char *origin);
void tmap_fetcher_set_policy (TmapFetcher *fetcher, const TmapPolicy *policy);
void tmap_fetcher_cancel (TmapFetcher *fetcher);
void tmap_fetcher_retry (TmapFetcher *fetcher);

TmapFetchProgress tmap_fetcher_get_progress (const TmapFetcher *fetcher);

/* Every location that was asked for, in order. */
GStrv tmap_fetcher_list (const TmapFetcher *fetcher);
guint tmap_fetcher_count (const TmapFetcher *fetcher);

/* The size of the files that it holds. */
gsize tmap_fetcher_count_bytes (const TmapFetcher *fetcher);
