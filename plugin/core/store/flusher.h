/* Writes files through to the disk on a thread of its own, so that the client never waits for one. */
#pragma once

#include <glib.h>

typedef struct TmapFlusher TmapFlusher;

TmapFlusher *tmap_flusher_new (void);

/* Waits for what is left to write. */
void tmap_flusher_free (TmapFlusher *flusher);

/* Replaces @path with @bytes in one step, soon, unless newer bytes come first. A failure leaves the old file. */
void tmap_flusher_write (TmapFlusher *flusher, const char *path, GBytes *bytes);
