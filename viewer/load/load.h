/* The one loader: reads a map, fetches what it needs in rounds, and decodes its sheets off the main thread. It runs in
 * GLib's default main context. */
#pragma once

#include "fetch/policy.h"
#include "map/reader.h"
#include "render/scene.h"
#include "viewer/load/pictures.h"

/* What to load. Everything is lent; the loader makes its own copy. */
typedef struct
{
  GBytes *bytes;              /* the map itself, or NULL to get it from @location */
  const char *location;       /* resolved. NULL with @bytes is a map from chat */
  const char *const *options; /* these two as in TmapReader */
  const char *const *stand_ins;
  TmapPolicy policy;
  TmapFineness fineness;
  gint64
      fresh_after_us; /* a map, tileset or definitions file that was downloaded before this time is downloaded again */
} TmapSource;

/* A deep copy. Change its fields only by copying a changed shallow copy of it. */
TmapSource *tmap_source_dup (const TmapSource *source);
void tmap_source_free (TmapSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapSource, tmap_source_free)

/* The URL that @location stands in for, or @location itself. */
const char *tmap_source_find_original (const TmapSource *source, const char *location);

typedef enum
{
  TMAP_LOAD_BUSY,          /* reading, downloading or decoding */
  TMAP_LOAD_NEEDS_CONSENT, /* all that is left waits for consent, first to .origin */
  TMAP_LOAD_DONE,          /* the scene is complete, but for any file that .error names, which is also a warning */
  TMAP_LOAD_FAILED,        /* .error says why; there may still be a scene of placeholders */
} TmapLoadState;

/* Lent until the main loop next runs or the load is changed. */
typedef struct
{
  TmapLoadState state;
  const char *origin;   /* the host that is asked about, downloaded from, or has failed; or NULL */
  const GError *error;  /* TMAP_ERROR_ADDRESS means that only typing `trust` or --allow-host opens .origin */
  const char *location; /* the file that .error or the question is about, or NULL if it is the map itself */
  gboolean is_sheet;    /* .location is an image, so a local file can stand in for it */
  gboolean downloading;
  gint64 received_bytes, total_bytes; /* of the running downloads; the total is 0 if unknown */
} TmapLoadStatus;

/* One clean line that says what has failed, with the file's name, or what is asked; NULL if neither. */
char *tmap_load_status_dup_message (TmapLoadStatus status);

typedef struct TmapLoad TmapLoad;

/* Called from the main loop, never from within a call to the loader, when the status, the scene or a sheet has changed.
 * It may free the load. */
typedef void (*TmapLoadFunc) (TmapLoad *load, gpointer data);

/* Starts loading. A map in @source's bytes or on disk is read before this returns, with any images that are still in
 * memory, so look at the status and the scene at once. @changed may be NULL. */
TmapLoad *tmap_load_new (const TmapSource *source, TmapLoadFunc changed, gpointer data);

/* Stops whatever is running. */
void tmap_load_free (TmapLoad *load);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapLoad, tmap_load_free)

TmapLoadStatus tmap_load_get_status (const TmapLoad *load);

/* NULL until the map has been read. It is replaced by another scene when a tileset or definitions file arrives. A map
 * whose `src` has not arrived has no cells. */
TmapScene *tmap_load_get_scene (const TmapLoad *load);

/* Consent to @origin for this load. It does not lift the address rule. */
void tmap_load_allow (TmapLoad *load, const char *origin);

/* Replaces the policy, keeping what tmap_load_allow() gave, and goes on with what it now lets through. */
void tmap_load_set_policy (TmapLoad *load, const TmapPolicy *policy);

/* Stops the downloads, which fail with TMAP_ERROR_CANCELLED. */
void tmap_load_cancel (TmapLoad *load);

/* Tries what has failed again. */
void tmap_load_retry (TmapLoad *load);

/* The paths and URLs that the map has used or looked for, itself included. */
GStrv tmap_load_list_files (const TmapLoad *load);

/* The files on disk that the map has used or looked for, itself included: those to watch for changes. */
GStrv tmap_load_list_paths (const TmapLoad *load);

/* Runs the main loop until the load is not busy. */
TmapLoadStatus tmap_load_wait (TmapLoad *load);

/* The load's own copy of its source. */
const TmapSource *tmap_load_get_source (const TmapLoad *load);
