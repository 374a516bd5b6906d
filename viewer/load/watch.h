/* Notices when files are saved, whether in place or by renaming another over them. */
#pragma once

#include <glib.h>

typedef struct TmapWatch TmapWatch;

/* Called once the files have been quiet for a moment, with those that changed. */
typedef void (*TmapWatchFunc) (const char *const *paths, gpointer data);

TmapWatch *tmap_watch_new (TmapWatchFunc saved, gpointer data);
void tmap_watch_free (TmapWatch *watch);

/* Watches @paths too. They need not exist. */
void tmap_watch_add (TmapWatch *watch, const char *const *paths);

/* Stops watching all but @paths (NULL: none). */
void tmap_watch_keep (TmapWatch *watch, const char *const *paths);
