/* Keeps a window supplied with a scene. It runs one load after another, as the map is posted or saved again, and holds
 * on to the old picture until the new one is fit to show. */
#pragma once

#include "viewer/load/load.h"

typedef struct TmapFeed TmapFeed;

/* The status, the scene or one of its sheets has changed. It may be called from within the functions below. */
typedef void (*TmapFeedFunc) (gpointer data);

TmapFeed *tmap_feed_new (TmapFeedFunc changed, gpointer data);
void tmap_feed_free (TmapFeed *feed);

/* Loads @source in place of the present one. With neither bytes nor a location it only stops, and keeps the policy. A
 * map on disk is loaded again whenever one of its files is saved. */
void tmap_feed_start (TmapFeed *feed, const TmapSource *source);

/* The same, but if @source differs only in its policy, the present load goes on under that. */
void tmap_feed_follow (TmapFeed *feed, const TmapSource *source);
void tmap_feed_set_policy (TmapFeed *feed, const TmapPolicy *policy);

/* The latest source, with the stand-ins that the user has chosen. */
const TmapSource *tmap_feed_get_source (const TmapFeed *feed);

/* The scene to show, or NULL. */
TmapScene *tmap_feed_get_scene (const TmapFeed *feed);

/* That of the latest load; TMAP_LOAD_DONE if there is none. */
TmapLoadStatus tmap_feed_get_status (const TmapFeed *feed);

/* Whether the latest load has failed, so that the scene is an earlier one. */
gboolean tmap_feed_is_stale (const TmapFeed *feed);

/* Whether the scene is that of the first load. */
gboolean tmap_feed_is_first (const TmapFeed *feed);

/* As the loader's functions of the same names. Consent lasts until the owner sends another map. */
void tmap_feed_allow (TmapFeed *feed, const char *origin);
void tmap_feed_cancel (TmapFeed *feed);
void tmap_feed_retry (TmapFeed *feed);

/* Uses the file @path wherever the map names @location. */
void tmap_feed_stand_in (TmapFeed *feed, const char *location, const char *path);

/* Refuses to write @path if any of its loads has read that file. */
gboolean tmap_feed_check_spares (const TmapFeed *feed, const char *path, GError **error);
