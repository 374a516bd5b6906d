#include "fetch/fetcher.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/location.h"
#include "fetch/cache.h"
#include "fetch/download.h"
#include "fetch/queue.h"

#define PROGRESS_INTERVAL_MS 150
#define CACHE_FRESH_US G_TIME_SPAN_DAY

typedef struct
{
  TmapFetch fetch;
  gint64 fresh_after_us;
} File;

/* Belongs to its thread until it ends, but for @transfer and the two pointers that the main thread clears to disown it.
 */
typedef struct
{
  TmapFetcher *fetcher;
  File *file;
  TmapTransfer transfer;

  char *url, *last_url;
  gint64 fresh_after_us;
  TmapPolicy policy;
  GBytes *bytes;
  GError *error;
} Download;

struct TmapFetcher
{
  TmapPolicy policy;
  GPtrArray *consents;
  GPtrArray *files;
  GHashTable *by_location;
  GQueue waiting;     /* of File: one map has only a few downloads in the shared queue, so that others get their turn */
  GPtrArray *running; /* of Download */
  gsize held_bytes;
  guint progress_timer;
  void (*changed) (gpointer data);
  gpointer data;
};

static void start_waiting (TmapFetcher *fetcher);

static gboolean
can_be_lifted (const GError *error)
{
  return g_error_matches (error, TMAP_ERROR, TMAP_ERROR_CONSENT)
         || g_error_matches (error, TMAP_ERROR, TMAP_ERROR_ADDRESS);
}

static void
clear_result (TmapFetch *fetch)
{
  g_clear_pointer (&fetch->bytes, g_bytes_unref);
  g_clear_pointer (&fetch->final_location, g_free);
  g_clear_pointer (&fetch->origin, g_free);
  g_clear_error (&fetch->error);
}

static gboolean
check_room (const TmapFetcher *fetcher, GError **error)
{
  return fetcher->held_bytes <= TMAP_MAX_REFERENCED_BYTES
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the map's files together are larger than the limit of %d MiB",
                       TMAP_MAX_REFERENCED_BYTES / TMAP_MEBI);
}

/* Takes over @bytes or @error. With neither, the file is busy. */
static void
set_result (TmapFetcher *fetcher, File *file, const char *last_location, GBytes *bytes, GError *error)
{
  TmapFetch *fetch = &file->fetch;
  fetcher->held_bytes -= fetch->bytes != NULL ? g_bytes_get_size (fetch->bytes) : 0;
  clear_result (fetch);
  fetcher->held_bytes += bytes != NULL ? g_bytes_get_size (bytes) : 0;
  /* The file that passes the limit stays counted, so that no more are fetched. */
  if (bytes != NULL && !check_room (fetcher, &error))
    g_clear_pointer (&bytes, g_bytes_unref);
  fetch->bytes = bytes;
  fetch->error = error;
  fetch->final_location = g_strdup (last_location);
  fetch->origin = tmap_location_is_url (last_location) ? tmap_location_dup_origin (last_location, NULL) : NULL;
  fetch->state = bytes != NULL           ? TMAP_FETCH_READY
                 : error == NULL         ? TMAP_FETCH_BUSY
                 : can_be_lifted (error) ? TMAP_FETCH_BLOCKED
                                         : TMAP_FETCH_FAILED;
}

/* The policy with this map's own consents added. */
static TmapPolicy
copy_policy (const TmapFetcher *fetcher)
{
  g_autoptr (GPtrArray) allowed = g_ptr_array_new ();
  for (const char *const *host = fetcher->policy.allowed; host != NULL && *host != NULL; host++)
    g_ptr_array_add (allowed, (gpointer) *host);
  g_ptr_array_extend (allowed, fetcher->consents, NULL, NULL);
  g_ptr_array_add (allowed, NULL);
  TmapPolicy policy = fetcher->policy;
  policy.allowed = (const char *const *) allowed->pdata;
  return tmap_policy_copy (&policy);
}

static gboolean
check_policy (const TmapFetcher *fetcher, const char *url, GError **error)
{
  TmapPolicy policy = copy_policy (fetcher);
  g_auto (TmapRoute) route = { 0 };
  gboolean may_go = tmap_policy_route (&policy, url, &route, error);
  tmap_policy_clear (&policy);
  return may_go;
}

/* Downloading */

static void
run_download (gpointer data)
{
  Download *download = data;
  gint64 time_us = 0;
  g_autofree char *cached_url = NULL;
  g_autoptr (GBytes) cached = tmap_cache_read (download->url, &cached_url, &time_us);
  if (cached == NULL || time_us < download->fresh_after_us)
    download->bytes =
        tmap_download (download->url, &download->policy, &download->transfer, &download->last_url, &download->error);

  /* A full disk costs only the next download, so it is not worth failing this one. */
  if (download->bytes != NULL)
    tmap_cache_write (download->url, download->last_url, download->bytes, NULL);
  else if (cached != NULL && !can_be_lifted (download->error))
    {
      g_clear_error (&download->error);
      g_free (download->last_url);
      download->last_url = g_steal_pointer (&cached_url);
      download->bytes = g_steal_pointer (&cached);
    }
}

static void
end_download (gpointer data)
{
  Download *download = data;
  TmapFetcher *fetcher = download->fetcher;
  if (fetcher != NULL)
    {
      g_ptr_array_remove (fetcher->running, download);
      set_result (fetcher, download->file, download->last_url, g_steal_pointer (&download->bytes),
                  g_steal_pointer (&download->error));
      start_waiting (fetcher);
      fetcher->changed (fetcher->data);
    }
  g_free (download->url);
  g_free (download->last_url);
  tmap_policy_clear (&download->policy);
  g_bytes_unref (download->bytes);
  g_clear_error (&download->error);
  g_free (download);
}

static gboolean
report_progress (gpointer data)
{
  TmapFetcher *fetcher = data;
  fetcher->changed (fetcher->data);
  return G_SOURCE_CONTINUE;
}

static void
start_waiting (TmapFetcher *fetcher)
{
  while (fetcher->running->len < TMAP_MAX_PARALLEL_DOWNLOADS && !g_queue_is_empty (&fetcher->waiting))
    {
      File *file = g_queue_pop_head (&fetcher->waiting);
      GError *error = NULL;
      if (!check_room (fetcher, &error))
        {
          set_result (fetcher, file, file->fetch.location, NULL, error);
          continue;
        }
      Download *download = g_new (Download, 1);
      *download = (Download){ .fetcher = fetcher,
                              .file = file,
                              .url = g_strdup (file->fetch.location),
                              .fresh_after_us = file->fresh_after_us,
                              .policy = copy_policy (fetcher) };
      g_ptr_array_add (fetcher->running, download);
      tmap_queue_add (download->url, run_download, end_download, download);
    }
  if (fetcher->running->len == 0)
    g_clear_handle_id (&fetcher->progress_timer, g_source_remove);
  else if (fetcher->progress_timer == 0)
    fetcher->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, report_progress, fetcher);
}

static void
start_url (TmapFetcher *fetcher, File *file)
{
  const char *url = file->fetch.location;
  gint64 time_us = 0;
  g_autofree char *cached_url = NULL;
  g_autoptr (GBytes) cached = tmap_cache_read (url, &cached_url, &time_us);
  g_autoptr (GError) refusal = NULL;
  gboolean may_go = check_policy (fetcher, url, &refusal);
  if (cached != NULL && (time_us >= file->fresh_after_us || !may_go))
    {
      set_result (fetcher, file, cached_url, g_steal_pointer (&cached), NULL);
      return;
    }
  set_result (fetcher, file, url, NULL, g_steal_pointer (&refusal));
  if (may_go)
    g_queue_push_tail (&fetcher->waiting, file);
  start_waiting (fetcher);
}

static void
start (TmapFetcher *fetcher, File *file)
{
  const char *location = file->fetch.location;
  GError *error = NULL;
  if (!check_room (fetcher, &error))
    set_result (fetcher, file, location, NULL, error);
  else if (tmap_location_is_path (location))
    {
      GBytes *bytes = tmap_files_read (location, &error);
      set_result (fetcher, file, location, bytes, error);
    }
  else
    start_url (fetcher, file);
}

/* The fetcher */

static void
free_file (gpointer data)
{
  File *file = data;
  clear_result (&file->fetch);
  g_free (file->fetch.location);
  g_free (file);
}

TmapFetcher *
tmap_fetcher_new (const TmapPolicy *policy, void (*changed) (gpointer data), gpointer data)
{
  TmapFetcher *fetcher = g_new (TmapFetcher, 1);
  *fetcher = (TmapFetcher){
    .policy = tmap_policy_copy (policy),
    .consents = g_ptr_array_new_with_free_func (g_free),
    .files = g_ptr_array_new_with_free_func (free_file),
    .by_location = g_hash_table_new (g_str_hash, g_str_equal),
    .running = g_ptr_array_new (),
    .changed = changed,
    .data = data,
  };
  return fetcher;
}

void
tmap_fetcher_free (TmapFetcher *fetcher)
{
  if (fetcher == NULL)
    return;
  tmap_fetcher_cancel (fetcher);
  tmap_policy_clear (&fetcher->policy);
  g_ptr_array_unref (fetcher->consents);
  g_hash_table_unref (fetcher->by_location);
  g_ptr_array_unref (fetcher->files);
  g_ptr_array_unref (fetcher->running);
  g_free (fetcher);
}

const TmapFetch *
tmap_fetcher_get (TmapFetcher *fetcher, const char *location, gint64 fresh_after_us)
{
  File *file = g_hash_table_lookup (fetcher->by_location, location);
  if (file == NULL)
    {
      file = g_new0 (File, 1);
      file->fetch.location = g_strdup (location);
      file->fresh_after_us = MAX (fresh_after_us, g_get_real_time () - CACHE_FRESH_US);
      g_ptr_array_add (fetcher->files, file);
      g_hash_table_insert (fetcher->by_location, file->fetch.location, file);
      start (fetcher, file);
    }
  else if (file->fetch.state == TMAP_FETCH_READY && file->fetch.bytes == NULL)
    start (fetcher, file);
  return &file->fetch;
}

void
tmap_fetcher_release (TmapFetcher *fetcher, const char *location)
{
  File *file = g_hash_table_lookup (fetcher->by_location, location);
  if (file == NULL || file->fetch.bytes == NULL)
    return;
  fetcher->held_bytes -= g_bytes_get_size (file->fetch.bytes);
  g_clear_pointer (&file->fetch.bytes, g_bytes_unref);
}

void
tmap_fetcher_reject (TmapFetcher *fetcher, const char *location, const GError *error)
{
  File *file = g_hash_table_lookup (fetcher->by_location, location);
  if (file == NULL || file->fetch.state != TMAP_FETCH_READY)
    return;
  if (tmap_location_is_url (location))
    tmap_cache_remove (location);
  set_result (fetcher, file, location, NULL, g_error_copy (error));
}

/* Starts again each blocked file whose obstacle is gone. That may be at a redirect, or at an address that only the
 * connection showed to be local: neither is worth a new request until the policy says otherwise. */
static void
unblock (TmapFetcher *fetcher)
{
  for (guint i = 0; i < fetcher->files->len; i++)
    {
      File *file = g_ptr_array_index (fetcher->files, i);
      const TmapFetch *fetch = &file->fetch;
      if (fetch->state != TMAP_FETCH_BLOCKED)
        continue;
      if (fetch->error->code == TMAP_ERROR_ADDRESS && !tmap_origin_matches (fetch->origin, fetcher->policy.local))
        continue;
      g_autofree char *url = g_strdup (fetch->final_location);
      g_autoptr (GError) refusal = NULL;
      if (check_policy (fetcher, url, &refusal))
        start (fetcher, file);
      else
        set_result (fetcher, file, url, NULL, g_steal_pointer (&refusal));
    }
}

void
tmap_fetcher_allow (TmapFetcher *fetcher, const char *origin)
{
  g_ptr_array_add (fetcher->consents, g_strdup (origin));
  unblock (fetcher);
}

void
tmap_fetcher_set_policy (TmapFetcher *fetcher, const TmapPolicy *policy)
{
  TmapPolicy copy = tmap_policy_copy (policy);
  tmap_policy_clear (&fetcher->policy);
  fetcher->policy = copy;
  unblock (fetcher);
}

void
tmap_fetcher_cancel (TmapFetcher *fetcher)
{
  for (guint i = 0; i < fetcher->running->len; i++)
    {
      Download *download = g_ptr_array_index (fetcher->running, i);
      g_atomic_int_set (&download->transfer.cancelled, TRUE);
      g_queue_push_tail (&fetcher->waiting, g_steal_pointer (&download->file));
      download->fetcher = NULL;
    }
  g_ptr_array_set_size (fetcher->running, 0);
  for (File *file; (file = g_queue_pop_head (&fetcher->waiting)) != NULL;)
    set_result (fetcher, file, file->fetch.location, NULL,
                g_error_new_literal (TMAP_ERROR, TMAP_ERROR_CANCELLED, "the download was cancelled"));
  g_clear_handle_id (&fetcher->progress_timer, g_source_remove);
}

void
tmap_fetcher_retry (TmapFetcher *fetcher)
{
  for (guint i = 0; i < fetcher->files->len; i++)
    {
      File *file = g_ptr_array_index (fetcher->files, i);
      if (file->fetch.state == TMAP_FETCH_FAILED)
        start (fetcher, file);
    }
}

TmapFetchProgress
tmap_fetcher_get_progress (const TmapFetcher *fetcher)
{
  TmapFetchProgress progress = { 0 };
  gboolean knows_total = TRUE;
  for (guint i = 0; i < fetcher->running->len; i++)
    {
      Download *download = g_ptr_array_index (fetcher->running, i);
      int total_bytes = g_atomic_int_get (&download->transfer.total_bytes);
      progress.origin = download->file->fetch.origin;
      progress.received_bytes += g_atomic_int_get (&download->transfer.received_bytes);
      progress.total_bytes += total_bytes;
      knows_total = knows_total && total_bytes > 0;
    }
  if (!knows_total)
    progress.total_bytes = 0;
  return progress;
}

GStrv
tmap_fetcher_list (const TmapFetcher *fetcher)
{
  GStrv locations = g_new0 (char *, fetcher->files->len + 1);
  for (guint i = 0; i < fetcher->files->len; i++)
    locations[i] = g_strdup (((const File *) g_ptr_array_index (fetcher->files, i))->fetch.location);
  return locations;
}

gsize
tmap_fetcher_count_bytes (const TmapFetcher *fetcher)
{
  return fetcher->held_bytes;
}

guint
tmap_fetcher_count (const TmapFetcher *fetcher)
{
  return fetcher->files->len;
}
