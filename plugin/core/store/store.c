#include "plugin/core/store/store.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "chat/place.h"
#include "plugin/core/store/eviction.h"
#include "plugin/core/store/flusher.h"
#include "plugin/core/store/ids.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define SUFFIX ".map"
#define LOADED_BODIES 4
/* Holds a copy of each of the user's own maps that has reached the disk. */
#define FLUSHED "flushed"
#define SECTOR_BYTES 512
#define QUOTED_CHARS 20
/* A file that is large for its cells is as slow as one with more. */
#define BYTES_PER_CELL 8

typedef struct
{
  TmapListener listener;
  gpointer data;
} Listening;

struct TmapStore
{
  GSList *listeners;        /* of Listening */
  const TmapClient *client; /* or NULL */
  char *folder;
  TmapIds *ids;
  TmapFlusher *flusher;
  GHashTable *records; /* by id */
  GQueue loaded;       /* the saved records that have bodies, last used first */
  gboolean is_indexed;
  gint64 newest_us;
  char *problem;
  gboolean told_of_ids, told_of_writing;
};

static void
free_record (gpointer record)
{
  tmap_record_free (record);
}

TmapStore *
tmap_store_new (const char *folder)
{
  g_autofree char *state = tmap_files_dup_state_folder ();
  TmapStore *store = g_new0 (TmapStore, 1);
  store->folder = g_build_filename (folder != NULL ? folder : state, "maps", NULL);
  store->ids = tmap_ids_new (store->folder);
  store->flusher = tmap_flusher_new ();
  store->records = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_record);
  return store;
}

void
tmap_store_free (TmapStore *store)
{
  g_slist_free_full (store->listeners, g_free);
  g_queue_clear (&store->loaded);
  g_hash_table_unref (store->records);
  tmap_flusher_free (store->flusher);
  tmap_ids_free (store->ids);
  g_free (store->problem);
  g_free (store->folder);
  g_free (store);
}

void
tmap_store_listen (TmapStore *store, TmapListener listener, gpointer data)
{
  store->listeners = g_slist_append (store->listeners, g_memdup2 (&(Listening){ listener, data }, sizeof (Listening)));
}

void
tmap_store_announce (TmapStore *store, TmapNews news)
{
  for (const GSList *link = store->listeners; link != NULL; link = link->next)
    ((Listening *) link->data)->listener (((Listening *) link->data)->data, &news);
}

/* Takes over @problem. */
static void
report (TmapStore *store, char *problem)
{
  g_free (store->problem);
  store->problem = problem;
}

char *
tmap_store_take_problem (TmapStore *store)
{
  return g_steal_pointer (&store->problem);
}

gboolean
tmap_store_has_problem (const TmapStore *store)
{
  return store->problem != NULL;
}

TmapLock *
tmap_store_try_lock (TmapStore *store, gboolean *is_busy)
{
  g_autoptr (GError) error = NULL;
  TmapLock *lock = tmap_lock_new (store->folder, 0, &error);
  *is_busy = g_error_matches (error, TMAP_ERROR, TMAP_ERROR_PENDING);
  return lock;
}

TmapLock *
tmap_store_lock (TmapStore *store)
{
  return tmap_lock_new (store->folder, 0, NULL);
}

/* Reading */

static char *
dup_path (const TmapStore *store, const char *id)
{
  return g_strconcat (store->folder, G_DIR_SEPARATOR_S, id, SUFFIX, NULL);
}

static gboolean
is_same_file (const struct stat *a, const struct stat *b)
{
  return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec
         && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

static GBytes *
read_head (const char *path, GError **error)
{
  char head[TMAP_RECORD_HEAD_BYTES];
  int fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  gssize length = fd >= 0 ? read (fd, head, sizeof head) : -1;
  if (length < 0)
    tmap_fail (error, TMAP_ERROR_IO, "cannot read %s: %s", path, g_strerror (errno));
  if (fd >= 0)
    close (fd);
  return length >= 0 ? g_bytes_new (head, length) : NULL;
}

static char *
dup_flushed_path (const char *path)
{
  const char *name = strrchr (path, G_DIR_SEPARATOR);
  return g_strdup_printf ("%.*s/" FLUSHED "%s", (int) (name - path), path, name);
}

/* A power cut can leave a file that was not flushed empty, cut at a sector, or with zeros in it. */
static gboolean
recover (TmapRecord *record, const char *path, const struct stat *status, GBytes *torn)
{
  gsize length = 0;
  const char *text = g_bytes_get_data (torn, &length);
  if (status->st_size % SECTOR_BYTES != 0 && (length == 0 || memchr (text, '\0', length) == NULL))
    return FALSE;
  g_autofree char *flushed = dup_flushed_path (path);
  g_autoptr (GBytes) bytes = tmap_files_read (flushed, NULL);
  return bytes != NULL
         && tmap_record_decode (record, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), TRUE, NULL);
}

static gboolean
read_record (TmapRecord *record, const char *path, const struct stat *status, gboolean with_body, GError **error)
{
  g_autoptr (GBytes) bytes = with_body ? tmap_files_read (path, error) : read_head (path, error);
  if (bytes == NULL)
    return FALSE;
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  g_autoptr (GError) damage = NULL;
  gboolean is_read = tmap_record_decode (record, text, length, with_body, &damage);
  /* What is left of a file may still parse. */
  if ((!is_read || (with_body && text[length - 1] != '\n')) && !recover (record, path, status, bytes) && !is_read)
    return tmap_fail (error, damage->code, "%s %s", path, damage->message);
  record->file = *status;
  record->n_bytes = status->st_size;
  record->is_unsaved = FALSE;
  return TRUE;
}

static void
forget (TmapStore *store, TmapRecord *record)
{
  g_queue_remove (&store->loaded, record);
  g_hash_table_remove (store->records, record->id);
}

/* Keeps the body of @record, at the cost of the one that was used longest ago. */
static void
keep_loaded (TmapStore *store, TmapRecord *record)
{
  g_queue_remove (&store->loaded, record);
  if (!record->is_unsaved)
    g_queue_push_head (&store->loaded, record);
  if (store->loaded.length > LOADED_BODIES)
    tmap_record_unload (g_queue_pop_tail (&store->loaded));
}

/* Brings the record of @id up to date with its file. If the file is gone or bad, a body in memory still serves. */
static TmapRecord *
refresh (TmapStore *store, const char *id, gboolean with_body, GError **error)
{
  g_autofree char *path = dup_path (store, id);
  TmapRecord *record = g_hash_table_lookup (store->records, id);
  struct stat status;
  gboolean exists = stat (path, &status) == 0;
  if (record != NULL && exists && is_same_file (&status, &record->file) && (record->body != NULL || !with_body))
    return record;
  with_body |= record != NULL && record->body != NULL;
  if (record == NULL)
    {
      record = tmap_record_new (id, (TmapMapKey){ 0 });
      tmap_record_unload (record);
      g_hash_table_insert (store->records, record->id, record);
    }

  g_autoptr (GError) failure = NULL;
  if (!exists)
    tmap_fail (&failure, TMAP_ERROR_USAGE, "there is no map %s; \\tilemap list shows those that are kept", id);
  else if (read_record (record, path, &status, with_body, &failure))
    {
      store->newest_us = MAX (store->newest_us, MIN (record->time_us, g_get_real_time ()));
      return record;
    }
  if (record->body != NULL)
    return record;
  forget (store, record);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

static void
index_folder (TmapStore *store)
{
  g_autoptr (GDir) folder = g_dir_open (store->folder, 0, NULL);
  g_autoptr (GError) first = NULL;
  guint n_bad = 0;
  for (const char *name = NULL; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *id = g_strndup (name, strcspn (name, "."));
      if (tmap_id_is_valid (id) && g_str_equal (name + strlen (id), SUFFIX)
          && refresh (store, id, FALSE, first == NULL ? &first : NULL) == NULL)
        n_bad++;
    }
  if (first != NULL && !store->is_indexed)
    report (store, n_bad == 1 ? g_strdup_printf ("%s; it is left as it is", first->message)
                              : g_strdup_printf ("%s; it and %u more that cannot be read are left as they are",
                                                 first->message, n_bad - 1));
  store->is_indexed = TRUE;
}

/* Learns of other clients' new maps from the ids that they took, which spares reading the folder. */
void
tmap_store_catch_up (TmapStore *store)
{
  g_auto (GStrv) taken = tmap_ids_catch_up (store->ids, TMAP_MAX_STORED_MAPS);
  if (taken == NULL || !store->is_indexed)
    index_folder (store);
  else
    for (char **id = taken; *id != NULL; id++)
      refresh (store, *id, FALSE, NULL);
}

TmapRecord *
tmap_store_peek (const TmapStore *store, const char *id)
{
  return g_hash_table_lookup (store->records, id);
}

TmapRecord *
tmap_store_get (TmapStore *store, const char *id, GError **error)
{
  if (!tmap_id_is_valid (id))
    {
      g_autofree char *quoted = tmap_text_clean (id, QUOTED_CHARS);
      return tmap_fail_null (error, TMAP_ERROR_USAGE, "there is no map '%s'; \\tilemap list shows the ids", quoted);
    }
  TmapRecord *record = refresh (store, id, TRUE, error);
  if (record != NULL)
    keep_loaded (store, record);
  return record;
}

TmapRecord *
tmap_store_find (TmapStore *store, TmapMapKey key)
{
  tmap_store_catch_up (store);
  /* After a change of nick, two records can have one key. */
  TmapRecord *newest = NULL;
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, store->records);
  for (gpointer value = NULL; g_hash_table_iter_next (&iter, NULL, &value);)
    {
      TmapRecord *record = value;
      if (tmap_record_has_key (record, key) && (newest == NULL || record->time_us > newest->time_us))
        newest = record;
    }
  if (newest == NULL)
    return NULL;

  g_autoptr (GError) error = NULL;
  g_autofree char *id = g_strdup (newest->id);
  TmapRecord *record = tmap_store_get (store, id, &error);
  if (record == NULL && error->code != TMAP_ERROR_USAGE)
    report (store, g_strdup_printf ("%s; it is left as it is", error->message));
  return record != NULL && tmap_record_has_key (record, key) ? record : NULL;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  gint64 time_a = (*(TmapRecord *const *) a)->time_us, time_b = (*(TmapRecord *const *) b)->time_us;
  return (time_a < time_b) - (time_a > time_b);
}

GPtrArray *
tmap_store_peek_all (const TmapStore *store)
{
  GPtrArray *records = g_ptr_array_sized_new (g_hash_table_size (store->records));
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, store->records);
  for (gpointer record = NULL; g_hash_table_iter_next (&iter, NULL, &record);)
    g_ptr_array_add (records, record);
  return records;
}

GPtrArray *
tmap_store_peek_named (const TmapStore *store, TmapPlace place, const char *name)
{
  GPtrArray *ids = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, store->records);
  for (gpointer id = NULL, record = NULL; g_hash_table_iter_next (&iter, &id, &record);)
    if (g_str_equal (((TmapRecord *) record)->key.name, name)
        && tmap_place_equal (((TmapRecord *) record)->key.place, place))
      g_ptr_array_add (ids, g_strdup (id));
  return ids;
}

void
tmap_store_set_client (TmapStore *store, const TmapClient *client)
{
  store->client = client;
}

static gboolean
has_key (gpointer id, gpointer record, gpointer key)
{
  return tmap_record_has_key (record, *(TmapMapKey *) key);
}

gboolean
tmap_store_is_for_other_client (const TmapStore *store, const TmapRecord *record)
{
  TmapMapKey twin = record->key;
  twin.own = !twin.own;
  if (store->client == NULL || g_hash_table_find (store->records, has_key, &twin) == NULL)
    return FALSE;
  g_autofree char *nick = tmap_client_dup_nick (store->client, twin.place);
  return nick != NULL && !tmap_nick_equal (nick, twin.sender) == !twin.own;
}

GPtrArray *
tmap_store_list (TmapStore *store)
{
  tmap_store_catch_up (store);
  g_autoptr (GPtrArray) known = tmap_store_peek_all (store);
  for (guint i = 0; i < known->len; i++)
    {
      g_autofree char *id = g_strdup (((TmapRecord *) known->pdata[i])->id);
      refresh (store, id, FALSE, NULL);
    }
  GPtrArray *records = tmap_store_peek_all (store);
  g_ptr_array_sort (records, compare_newest_first);
  return records;
}

GPtrArray *
tmap_store_list_ids (TmapStore *store, gboolean (*test) (const TmapRecord *record, gconstpointer data),
                     gconstpointer data)
{
  g_autoptr (GPtrArray) records = tmap_store_list (store);
  GPtrArray *ids = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < records->len; i++)
    if (test (records->pdata[i], data))
      g_ptr_array_add (ids, g_strdup (((TmapRecord *) records->pdata[i])->id));
  return ids;
}

static gboolean
is_own_in (const TmapRecord *record, gconstpointer place)
{
  return record->key.own && tmap_place_equal (record->key.place, *(const TmapPlace *) place);
}

GPtrArray *
tmap_store_list_own_ids (TmapStore *store, TmapPlace place)
{
  return tmap_store_list_ids (store, is_own_in, &place);
}

/* Writing */

/* Whether @path is absent or can be read. What cannot be read is never replaced or removed. */
static gboolean
may_replace (const TmapRecord *record, const char *path, GError **error)
{
  struct stat status;
  if (stat (path, &status) != 0 || is_same_file (&status, &record->file))
    return TRUE;
  g_autoptr (TmapRecord) stored = tmap_record_new (record->id, record->key);
  return read_record (stored, path, &status, TRUE, error);
}

/* The user's own maps hold covered cells that nobody else has, so a copy that would outlast a power cut is kept from
 * before the file is first replaced, and renewed in the background. */
static gboolean
write_durably (TmapStore *store, const char *path, const char *text, gsize length, GError **error)
{
  g_autofree char *flushed = dup_flushed_path (path), *folder = g_path_get_dirname (flushed);
  if (g_mkdir_with_parents (folder, 0700) != 0 || link (path, flushed) != 0)
    errno = 0; /* there is a copy already, or no file yet */
  if (!tmap_files_write_quickly (path, text, length, error))
    return FALSE;
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);
  tmap_flusher_write (store->flusher, flushed, bytes);
  return TRUE;
}

static void
write_record (TmapStore *store, TmapRecord *record)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = dup_path (store, record->id);
  g_autofree char *text = tmap_record_encode (record, &record->n_bytes);
  record->is_unsaved = !may_replace (record, path, &error)
                       || !(record->key.own ? write_durably (store, path, text, record->n_bytes, &error)
                                            : tmap_files_write_quickly (path, text, record->n_bytes, &error));
  if (!record->is_unsaved)
    stat (path, &record->file);
  else if (!store->told_of_writing)
    report (store, g_strdup_printf ("%s; maps that cannot be saved last until the plugin is unloaded", error->message));
  store->told_of_writing = record->is_unsaved;
  keep_loaded (store, record);
}

static void
evict (TmapStore *store, const TmapRecord *spared)
{
  for (;;)
    {
      g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
      TmapRecord *record = tmap_eviction_choose (records, spared);
      if (record == NULL)
        return;
      /* Another client may have updated it, and then it is not the oldest. */
      g_autofree char *id = g_strdup (record->id);
      gint64 time_us = record->time_us;
      record = refresh (store, id, FALSE, NULL);
      if (record == NULL || record->time_us != time_us)
        continue;
      g_autofree char *path = dup_path (store, id);
      if (may_replace (record, path, NULL))
        unlink (path);
      forget (store, record);
    }
}

void
tmap_store_save (TmapStore *store, TmapRecord *record)
{
  record->time_us = store->newest_us = MAX (g_get_real_time (), store->newest_us + 1);
  tmap_store_amend (store, record);
}

void
tmap_store_amend (TmapStore *store, TmapRecord *record)
{
  write_record (store, record);
  evict (store, record);
}

void
tmap_store_retry (TmapStore *store)
{
  g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
  g_autoptr (TmapLock) lock = NULL;
  for (guint i = 0; i < records->len; i++)
    {
      TmapRecord *record = records->pdata[i];
      if (record->is_unsaved && lock == NULL)
        lock = tmap_store_lock (store);
      if (record->is_unsaved)
        write_record (store, record);
    }
}

TmapRecord *
tmap_store_add (TmapStore *store, TmapMapKey key, const TmapTag *tag, GError **error)
{
  g_autoptr (TmapRecord) record = tmap_record_new (NULL, key);
  if (!tmap_record_set_tag (record, tag, error))
    return NULL;
  /* An id can be in use only if the sequence was removed and the maps were not. */
  for (gboolean is_free = FALSE; !is_free;)
    {
      g_autoptr (GError) failure = NULL;
      g_free (record->id);
      record->id = tmap_ids_take (store->ids, &failure);
      if (failure != NULL && !store->told_of_ids)
        report (store, g_strdup (failure->message));
      store->told_of_ids = failure != NULL;
      g_autofree char *path = dup_path (store, record->id);
      is_free = !g_hash_table_contains (store->records, record->id) && access (path, F_OK) != 0;
    }
  g_hash_table_insert (store->records, record->id, record);
  return g_steal_pointer (&record);
}

GPtrArray *
tmap_store_list_renamed (TmapStore *store, const char *network, const char *nick, TmapRecordTest is_affected)
{
  tmap_store_catch_up (store);
  g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
  g_ptr_array_sort (records, compare_newest_first);
  GPtrArray *ids = g_ptr_array_new_with_free_func (g_free);
  gsize n_left = TMAP_MAX_RENAMED_CELLS;
  for (guint i = 0; i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      gsize n_cells = MAX ((gsize) record->size.width * record->size.height, record->n_bytes / BYTES_PER_CELL);
      if (n_cells <= n_left && tmap_nick_equal (record->key.place.network, network) && is_affected (record, nick))
        {
          g_ptr_array_add (ids, g_strdup (record->id));
          n_left -= n_cells;
        }
    }
  return ids;
}

static gboolean
has_nick (const TmapRecord *record, const char *nick)
{
  return tmap_nick_equal (record->key.sender, nick) || tmap_nick_equal (record->key.place.channel, nick);
}

void
tmap_store_rename (TmapStore *store, const char *network, const char *old_nick, const char *new_nick)
{
  g_autoptr (GPtrArray) ids = tmap_store_list_renamed (store, network, old_nick, has_nick);
  g_autoptr (TmapLock) lock = ids->len > 0 ? tmap_store_lock (store) : NULL;
  for (guint i = 0; i < ids->len; i++)
    {
      TmapRecord *record = tmap_store_get (store, ids->pdata[i], NULL);
      if (record == NULL)
        continue;
      gboolean is_sender = tmap_nick_follow (&record->key.sender, old_nick, new_nick);
      if (tmap_nick_follow (&record->key.place.channel, old_nick, new_nick) || is_sender)
        write_record (store, record);
    }
}
