#include "plugin/core/store/flusher.h"

/* The thread runs only while there is work, and is joined, so that none outlives the plugin's code. */
struct TmapFlusher
{
  GThread *thread;
  GMutex mutex;        /* for those below */
  GHashTable *waiting; /* of GBytes, by path */
  gboolean is_working;
};

static void
unref_bytes (gpointer bytes)
{
  g_bytes_unref (bytes);
}

TmapFlusher *
tmap_flusher_new (void)
{
  TmapFlusher *flusher = g_new0 (TmapFlusher, 1);
  g_mutex_init (&flusher->mutex);
  flusher->waiting = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, unref_bytes);
  return flusher;
}

void
tmap_flusher_free (TmapFlusher *flusher)
{
  g_clear_pointer (&flusher->thread, g_thread_join);
  g_hash_table_unref (flusher->waiting);
  g_mutex_clear (&flusher->mutex);
  g_free (flusher);
}

static gboolean
take_next (TmapFlusher *flusher, gpointer *path, gpointer *bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&flusher->mutex);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, flusher->waiting);
  flusher->is_working = g_hash_table_iter_next (&iter, path, bytes);
  if (flusher->is_working)
    g_hash_table_iter_steal (&iter);
  return flusher->is_working;
}

static gpointer
work (gpointer flusher)
{
  for (gpointer path = NULL, bytes = NULL; take_next (flusher, &path, &bytes); g_free (path), g_bytes_unref (bytes))
    g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes),
                              G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, NULL);
  return NULL;
}

void
tmap_flusher_write (TmapFlusher *flusher, const char *path, GBytes *bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&flusher->mutex);
  g_hash_table_replace (flusher->waiting, g_strdup (path), g_bytes_ref (bytes));
  if (flusher->is_working)
    return;
  g_clear_pointer (&flusher->thread, g_thread_join);
  flusher->thread = g_thread_try_new ("tilemap-flush", work, flusher, NULL);
  flusher->is_working = flusher->thread != NULL;
}
