/* Keeps a window supplied with a scene. It runs one load after another, as the map is posted or saved again, and holds
 * on to the old picture until the new one is fit to show. */
#pragma once

#include "viewer/load.h"

typedef struct TmapLoading TmapLoading;

/* The status, the scene or one of its sheets has changed. It may be called from within the functions below. */
typedef void (*TmapLoadingFunc) (gpointer data);

TmapLoading *tmap_loading_new (TmapLoadingFunc changed, gpointer data);
void tmap_loading_free (TmapLoading *loading);

/* Loads @source in place of the present one. With neither bytes nor a location it only stops, and keeps the policy. A
 * map on disk is loaded again whenever one of its files is saved. */
void tmap_loading_start (TmapLoading *loading, const TmapSource *source);

/* The same, but if @source differs only in its policy, the present load goes on under that. */
void tmap_loading_follow (TmapLoading *loading, const TmapSource *source);
void tmap_loading_set_policy (TmapLoading *loading, const TmapPolicy *policy);

/* Stops loading and shows @scene. */
void tmap_loading_set_scene (TmapLoading *loading, TmapScene *scene);

/* While @pinned, neither a saved file nor a stand-in loads the map again, so changes made to it are safe. */
void tmap_loading_set_pinned (TmapLoading *loading, gboolean pinned);

/* The latest source, with the stand-ins that the user has chosen. */
const TmapSource *tmap_loading_get_source (const TmapLoading *loading);

/* The scene to show, or NULL. */
TmapScene *tmap_loading_get_scene (const TmapLoading *loading);

/* That of the latest load; TMAP_LOAD_DONE if there is none. */
TmapLoadStatus tmap_loading_get_status (const TmapLoading *loading);

/* Whether the latest load has failed, so that the scene is an earlier one. */
gboolean tmap_loading_is_stale (const TmapLoading *loading);

/* Whether the scene is that of the first load. */
gboolean tmap_loading_is_first (const TmapLoading *loading);

/* As the loader's functions of the same names. Consent lasts until the owner sends another map. */
void tmap_loading_allow (TmapLoading *loading, const char *origin);
void tmap_loading_cancel (TmapLoading *loading);
void tmap_loading_retry (TmapLoading *loading);

/* Uses the file @path wherever the map names @location. When pinned, that only changes the source. */
void tmap_loading_stand_in (TmapLoading *loading, const char *location, const char *path);
