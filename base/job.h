/* Slow work on another thread, with its result handed back to GLib's default main context. Not for plugins. */
#pragma once

#include <glib.h>

/* A few threads, started when first needed. Declare one statically, with .max_threads set (0: one for each core). */
typedef struct
{
  int max_threads;
  GThreadPool *pool;
} TmapWorkers;

typedef void (*TmapJobFunc) (gpointer data);

/* Queues @work, and afterwards calls @done from the main loop. Both always run, so @done is where @data is freed. */
void tmap_job_start (TmapWorkers *workers, TmapJobFunc work, TmapJobFunc done, gpointer data);
