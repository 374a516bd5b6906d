/* The user's folders, and changing a file that another process may be changing too. */
#pragma once

#include <glib.h>

/* $XDG_CONFIG_HOME/tilemap and its kin. They may not exist yet. */
char *tmap_files_dup_config_folder (void);
char *tmap_files_dup_state_folder (void);
char *tmap_files_dup_cache_folder (void);

/* Replaces @path, readable by the user alone, in one step or not at all. Makes its folder if need be. */
gboolean tmap_files_write_private (const char *path, gconstpointer data, gsize size, GError **error);

/* The same with no flush, for a client that must not wait for the disk. The folder must be there. */
gboolean tmap_files_write_quickly (const char *path, const char *text, gsize length, GError **error);

/* Reads a regular file of at most TMAP_MAX_PICTURE_FILE_BYTES. A NUL follows the bytes. */
GBytes *tmap_files_read (const char *path, GError **error);

/* Reads @fd to its end, under the same limit. */
GBytes *tmap_files_read_fd (int fd, const char *name, GError **error);

/* Whether the paths lead to one regular file, by whatever links. */
gboolean tmap_files_are_same (const char *a, const char *b);

/* Refuses to write @path if it is one of the files that a map was read from, which are among @locations. */
gboolean tmap_files_check_spares (const char *path, const char *const *locations, GError **error);

typedef struct TmapLock TmapLock;

/* Locks @folder, making it if need be. If another process has it for longer than @patience_ms, that is
 * TMAP_ERROR_PENDING. */
TmapLock *tmap_lock_new (const char *folder, int patience_ms, GError **error);
void tmap_lock_free (TmapLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TmapLock, tmap_lock_free)
