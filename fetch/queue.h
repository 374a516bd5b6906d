/* The downloads of the whole process, of which TMAP_MAX_PARALLEL_DOWNLOADS run at a time. The host with the fewest
 * running goes next. Use it from GLib's default main context. */
#pragma once

#include "base/job.h"

/* As tmap_job_start(). A preview and a window often want one file at once, so @work waits for any other on the same
 * @url, and can then find the file in the cache. @url is lent until @done. */
void tmap_queue_add (const char *url, TmapJobFunc work, TmapJobFunc done, gpointer data);

/* From now on no host gets every download at once: for a process that loads many people's maps, where one host that
 * stalls must not keep the others waiting. */
void tmap_queue_share (void);
