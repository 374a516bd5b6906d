#include "viewer/load/load.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/location.h"
#include "base/text.h"
#include "fetch/fetcher.h"
#include "map/formats/formats.h"
#include "table/lay.h"
#include "viewer/load/sheets.h"

#include <string.h>

/* A file that the latest reading asked for, and how it stood then. */
typedef struct
{
  const TmapFetch *fetch;
  TmapFetchState state;
} Need;

struct TmapLoad
{
  TmapSource *source;
  TmapFetcher *fetcher;
  GArray *needs;      /* of Need; NULL before the first reading */
  gsize parsed_bytes; /* of those files */
  GError *error;      /* of reading the map, or of the whole scene */
  TmapScene *scene;
  TmapSheets *sheets;
  guint n_read_warnings;
  gboolean is_checked;

  TmapLoadStatus status;
  guint notifier;
  TmapLoadFunc changed;
  gpointer data;
};

static void advance (TmapLoad *load);

static gboolean
notify (gpointer data)
{
  TmapLoad *load = data;
  load->notifier = 0;
  load->changed (load, load->data);
  return G_SOURCE_REMOVE;
}

static void
on_change (gpointer data)
{
  TmapLoad *load = data;
  advance (load);
  if (load->changed != NULL && load->notifier == 0)
    load->notifier = g_idle_add_full (G_PRIORITY_DEFAULT, notify, load, NULL);
}

/* Reading */

static gboolean
has_arrived (TmapFetchState state)
{
  return state == TMAP_FETCH_READY || state == TMAP_FETCH_FAILED;
}

/* A file that is too large for a map holds a picture, which takes no parsing. */
static gboolean
count_parsed (TmapLoad *load, GBytes *file, GError **error)
{
  load->parsed_bytes += g_bytes_get_size (file) <= TMAP_MAX_FILE_BYTES ? g_bytes_get_size (file) : 0;
  return load->parsed_bytes <= TMAP_MAX_PARSED_BYTES
         || tmap_fail (error, TMAP_ERROR_LIMIT,
                       "apart from its images, the map's files together are larger than the limit of %d MiB",
                       TMAP_MAX_PARSED_BYTES / TMAP_MEBI);
}

static gboolean
supply (const char *location, TmapFile *file, gpointer data, GError **error)
{
  TmapLoad *load = data;
  const TmapFetch *fetch = tmap_fetcher_get (load->fetcher, location, load->source->fresh_after_us);
  g_array_append_vals (load->needs, &(Need){ fetch, fetch->state }, 1);
  if (!has_arrived (fetch->state))
    return tmap_fail (error, TMAP_ERROR_PENDING, "it has not been downloaded");
  if (fetch->state == TMAP_FETCH_FAILED)
    return tmap_fail (error, fetch->error->code, "%s", fetch->error->message);
  if (!tmap_formats_check_size (fetch->bytes, error) || !count_parsed (load, fetch->bytes, error))
    return FALSE;
  *file = (TmapFile){ g_bytes_ref (fetch->bytes), fetch->final_location };
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(char *const *) a, *(char *const *) b);
}

static GStrv
list_beside (const char *location)
{
  g_autofree char *path = tmap_location_is_path (location) ? g_path_get_dirname (location) : NULL;
  g_autoptr (GDir) folder = path != NULL ? g_dir_open (path, 0, NULL) : NULL;
  if (folder == NULL)
    return NULL;
  GPtrArray *names = g_ptr_array_new ();
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static gboolean
check_file_count (const TmapLoad *load, const TmapMap *map, GError **error)
{
  g_autoptr (GHashTable) locations = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < load->needs->len; i++)
    g_hash_table_add (locations, g_array_index (load->needs, Need, i).fetch->location);
  for (guint i = 0; i < map->sheets->len; i++)
    if (tmap_map_get_sheet (map, i)->location != NULL)
      g_hash_table_add (locations, tmap_map_get_sheet (map, i)->location);
  if (load->source->location != NULL)
    g_hash_table_remove (locations, load->source->location);
  return g_hash_table_size (locations) <= TMAP_MAX_REFERENCED_FILES
         || tmap_fail (error, TMAP_ERROR_LIMIT, "the map names %u files; the limit is %d",
                       g_hash_table_size (locations), TMAP_MAX_REFERENCED_FILES);
}

static TmapMap *
read_map (TmapLoad *load, GError **error)
{
  const TmapSource *source = load->source;
  TmapFile file = { source->bytes != NULL ? g_bytes_ref (source->bytes) : NULL, source->location };
  if (file.bytes == NULL && !supply (source->location, &file, load, error))
    return NULL;
  g_autoptr (GBytes) bytes = file.bytes;
  TmapReader reader = { .options = source->options,
                        .stand_ins = source->stand_ins,
                        .supply = supply,
                        .supply_data = load,
                        .list_beside = list_beside,
                        .lay = tmap_table_lay_tag };
  g_autoptr (TmapMap) map = tmap_formats_read (&(TmapFile){ bytes, file.location }, &reader, error);
  return map != NULL && check_file_count (load, map, error) ? g_steal_pointer (&map) : NULL;
}

/* A file this large holds a picture, of which the map now has its own reference or copy. */
static void
release_large_files (TmapLoad *load)
{
  for (guint i = 0; i < load->needs->len; i++)
    {
      const TmapFetch *fetch = g_array_index (load->needs, Need, i).fetch;
      if (fetch->bytes != NULL && g_bytes_get_size (fetch->bytes) > TMAP_MAX_FILE_BYTES)
        tmap_fetcher_release (load->fetcher, fetch->location);
    }
}

static void
read_again (TmapLoad *load)
{
  g_clear_pointer (&load->needs, g_array_unref);
  load->needs = g_array_new (FALSE, FALSE, sizeof (Need));
  load->parsed_bytes = 0;
  g_clear_error (&load->error);
  g_autoptr (TmapMap) map = read_map (load, &load->error);
  if (g_error_matches (load->error, TMAP_ERROR, TMAP_ERROR_PENDING))
    g_clear_error (&load->error);
  if (map == NULL)
    return;
  if (map->needs->len == 0)
    release_large_files (load);
  g_clear_pointer (&load->sheets, tmap_sheets_free);
  g_clear_pointer (&load->scene, tmap_scene_unref);
  load->scene = tmap_scene_new (map);
  load->sheets = tmap_sheets_new (load->scene, load->fetcher, load->source->fineness, on_change, load);
  load->n_read_warnings = map->warnings->len;
  load->is_checked = FALSE;
}

/* A round ends when none of its files is still on its way. */
static gboolean
should_read (const TmapLoad *load)
{
  gboolean has_news = load->needs == NULL;
  for (guint i = 0; load->needs != NULL && i < load->needs->len; i++)
    {
      const Need *need = &g_array_index (load->needs, Need, i);
      if (need->fetch->state == TMAP_FETCH_BUSY)
        return FALSE;
      has_news |= need->fetch->state != need->state && has_arrived (need->fetch->state);
    }
  return has_news;
}

/* The status */

static const TmapFetch *
find_need (const TmapLoad *load, TmapFetchState state)
{
  for (guint i = 0; i < load->needs->len; i++)
    if (g_array_index (load->needs, Need, i).fetch->state == state)
      return g_array_index (load->needs, Need, i).fetch;
  return NULL;
}

static TmapLoadStatus
describe_fetch (const TmapLoad *load, TmapLoadState state, const TmapFetch *fetch, const GError *error)
{
  gboolean is_other = fetch != NULL && g_strcmp0 (fetch->location, load->source->location) != 0;
  return (TmapLoadStatus){ .state = state,
                           .origin = fetch != NULL ? fetch->origin : NULL,
                           .error = error,
                           .location = is_other ? fetch->location : NULL };
}

static TmapLoadStatus
describe_block (const TmapLoad *load, const TmapFetch *fetch, gboolean is_sheet)
{
  gboolean asks = fetch->error->code == TMAP_ERROR_CONSENT;
  TmapLoadStatus status =
      describe_fetch (load, asks ? TMAP_LOAD_NEEDS_CONSENT : TMAP_LOAD_FAILED, fetch, asks ? NULL : fetch->error);
  status.is_sheet = is_sheet;
  return status;
}

static TmapLoadStatus
describe_sheet (const TmapLoad *load, TmapLoadState state, TmapSheetsStatus sheets)
{
  gboolean is_fetched = sheets.location != NULL && !tmap_location_is_builtin (sheets.location);
  const TmapFetch *fetch = is_fetched ? tmap_fetcher_get (load->fetcher, sheets.location, 0) : NULL;
  TmapLoadStatus status = describe_fetch (load, state, fetch, sheets.error);
  status.is_sheet = is_fetched;
  return status;
}

static TmapLoadStatus
describe_work (const TmapLoad *load)
{
  TmapFetchProgress progress = tmap_fetcher_get_progress (load->fetcher);
  return (TmapLoadStatus){ .state = TMAP_LOAD_BUSY,
                           .origin = progress.origin,
                           .downloading = progress.origin != NULL,
                           .received_bytes = progress.received_bytes,
                           .total_bytes = progress.total_bytes };
}

static void
check_scene (TmapLoad *load)
{
  if (load->is_checked)
    return;
  load->is_checked = TRUE;
  tmap_sheets_warn (load->sheets);
  tmap_scene_check (load->scene, &load->error);
}

static TmapLoadStatus
get_on (TmapLoad *load)
{
  if (should_read (load))
    read_again (load);
  const TmapFetch *failed = find_need (load, TMAP_FETCH_FAILED), *blocked = find_need (load, TMAP_FETCH_BLOCKED);
  gboolean is_fetching = find_need (load, TMAP_FETCH_BUSY) != NULL;
  if (load->error != NULL && !is_fetching)
    return (TmapLoadStatus){ .state = TMAP_LOAD_FAILED,
                             .origin = failed != NULL ? failed->origin : NULL,
                             .error = load->error };

  TmapSheetsStatus sheets = load->sheets != NULL ? tmap_sheets_advance (load->sheets) : (TmapSheetsStatus){ 0 };
  if (sheets.fatal)
    return describe_sheet (load, TMAP_LOAD_FAILED, sheets);
  if (is_fetching || sheets.busy)
    return describe_work (load);
  if (blocked != NULL || sheets.blocked != NULL)
    return describe_block (load, blocked != NULL ? blocked : sheets.blocked, blocked == NULL);

  check_scene (load);
  if (load->error != NULL)
    return (TmapLoadStatus){ .state = TMAP_LOAD_FAILED, .error = load->error };
  if (failed != NULL)
    return describe_fetch (load, TMAP_LOAD_DONE, failed, failed->error);
  return describe_sheet (load, TMAP_LOAD_DONE, sheets);
}

static void
advance (TmapLoad *load)
{
  load->status = get_on (load);
}

/* The load */

TmapLoad *
tmap_load_new (const TmapSource *source, TmapLoadFunc changed, gpointer data)
{
  TmapLoad *load = g_new (TmapLoad, 1);
  *load = (TmapLoad){ .source = tmap_source_dup (source), .changed = changed, .data = data };
  load->fetcher = tmap_fetcher_new (&source->policy, on_change, load);
  advance (load);
  return load;
}

void
tmap_load_free (TmapLoad *load)
{
  if (load == NULL)
    return;
  g_clear_handle_id (&load->notifier, g_source_remove);
  tmap_sheets_free (load->sheets);
  g_clear_pointer (&load->scene, tmap_scene_unref);
  g_clear_pointer (&load->needs, g_array_unref);
  g_clear_error (&load->error);
  tmap_fetcher_free (load->fetcher);
  tmap_source_free (load->source);
  g_free (load);
}

TmapLoadStatus
tmap_load_get_status (const TmapLoad *load)
{
  return load->status;
}

TmapScene *
tmap_load_get_scene (const TmapLoad *load)
{
  return load->scene;
}

void
tmap_load_allow (TmapLoad *load, const char *origin)
{
  tmap_fetcher_allow (load->fetcher, origin);
  on_change (load);
}

void
tmap_load_set_policy (TmapLoad *load, const TmapPolicy *policy)
{
  tmap_fetcher_set_policy (load->fetcher, policy);
  on_change (load);
}

void
tmap_load_cancel (TmapLoad *load)
{
  tmap_fetcher_cancel (load->fetcher);
  on_change (load);
}

void
tmap_load_retry (TmapLoad *load)
{
  /* A file that could not be read may be an error page, so it is fetched anew too. */
  for (guint i = 0; load->error != NULL && i < load->needs->len; i++)
    tmap_fetcher_reject (load->fetcher, g_array_index (load->needs, Need, i).fetch->location, load->error);
  for (guint i = 0; i < load->needs->len; i++)
    if (g_array_index (load->needs, Need, i).fetch->state == TMAP_FETCH_FAILED)
      g_array_index (load->needs, Need, i).state = TMAP_FETCH_BUSY;
  tmap_fetcher_retry (load->fetcher);
  if (load->sheets != NULL)
    {
      tmap_sheets_retry (load->sheets);
      g_ptr_array_set_size (tmap_scene_get_map (load->scene)->warnings, (int) load->n_read_warnings);
      load->is_checked = FALSE;
    }
  on_change (load);
}

GStrv
tmap_load_list_files (const TmapLoad *load)
{
  return tmap_fetcher_list (load->fetcher);
}

GStrv
tmap_load_list_paths (const TmapLoad *load)
{
  g_auto (GStrv) locations = tmap_load_list_files (load);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (char **location = locations; *location != NULL; location++)
    if (tmap_location_is_path (*location))
      g_strv_builder_add (paths, *location);
  return g_strv_builder_end (paths);
}

TmapLoadStatus
tmap_load_wait (TmapLoad *load)
{
  while (load->status.state == TMAP_LOAD_BUSY)
    g_main_context_iteration (NULL, TRUE);
  return load->status;
}

char *
tmap_load_status_dup_message (TmapLoadStatus status)
{
  g_autofree char *host = status.origin != NULL ? tmap_origin_dup_label (status.origin) : NULL;
  if (status.error == NULL)
    return status.state == TMAP_LOAD_NEEDS_CONSENT ? g_strdup_printf ("a download from %s needs your consent", host)
                                                   : NULL;
  g_autofree char *name = status.location != NULL ? tmap_location_dup_name (status.location) : NULL;
  if (name == NULL || strstr (status.error->message, status.location) != NULL)
    return tmap_text_clean (status.error->message, 0);
  g_autofree char *message = g_strdup_printf ("%s: %s", name, status.error->message);
  return tmap_text_clean (message, 0);
}

const TmapSource *
tmap_load_get_source (const TmapLoad *load)
{
  return load->source;
}
