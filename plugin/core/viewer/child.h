/* The viewer's process. */
#pragma once

#include <glib.h>

/* Starts "@program serve" in a session of its own, with nothing of the client's open. Returns our end of its socket, or
 * -1. A NULL @program is the `tilemap` that was installed with this code, or else the one on the PATH. */
int tmap_child_start (const char *program, GPid *pid, GError **error);

/* Kills @pid, unless its socket @fd has ended: some clients reap every child, and the pid may then be another's. */
void tmap_child_kill (GPid pid, int fd);

/* Asks @pid to end by ending its input, waits a moment, and kills it if it is still there. */
void tmap_child_end (GPid pid, int fd);

/* Whether @pid has been reaped, by us or by the client, within @patience_ms. */
gboolean tmap_child_reap (GPid pid, int patience_ms);
