/* Downloads kept in $XDG_CACHE_HOME/tilemap/downloads/, each named by the hash of its URL. Losing one costs only a
 * download, so a file that is damaged or in another format counts as absent. Any thread may call these. */
#pragma once

#include <glib.h>

/* The kept file, or NULL. Sets where it really came from, after redirects, and when, on the real-time clock. */
GBytes *tmap_cache_read (const char *url, char **final_url, gint64 *time_us);

/* Keeps @bytes, and removes the oldest files past TMAP_MAX_CACHE_BYTES: first the same host's, while it has over half.
 */
gboolean tmap_cache_write (const char *url, const char *final_url, GBytes *bytes, GError **error);

void tmap_cache_remove (const char *url);
