#include "viewer/window/shell/feed.h"

#include "base/error.h"
#include "base/files.h"
#include "base/location.h"
#include "viewer/load/watch.h"

struct TmapFeed
{
  TmapFeedFunc changed;
  gpointer data;
  TmapSource *source;
  TmapLoad *load;
  guint n_loads;
  GPtrArray *allowed; /* the origins that the user has agreed to here */

  TmapScene *scene;
  guint scene_load; /* the number of the load that gave .scene */

  GHashTable *paths; /* the set of those that any load has read */
  TmapWatch *watch;
  GStrv saved;    /* the files whose saving started this load, or NULL */
  GError *damage; /* what is wrong with one of them */
};

static gboolean
has_warning (TmapScene *scene, const char *warning)
{
  return g_ptr_array_find_with_equal_func (tmap_scene_get_map (scene)->warnings, warning, g_str_equal, NULL);
}

/* A tileset or image that cannot be read is only a warning to the loader. If it has just been saved, it is likely to be
 * half written, and the last good picture is worth more than placeholders. */
static GError *
find_damage (const TmapFeed *feed, TmapScene *scene, const TmapLoadStatus *status)
{
  for (char **path = feed->saved; *path != NULL; path++)
    {
      if (g_strcmp0 (*path, feed->source->location) == 0 || !g_file_test (*path, G_FILE_TEST_EXISTS))
        continue;
      if (status->error != NULL && g_strcmp0 (*path, status->location) == 0)
        return g_error_copy (status->error);
      const char *warning = g_hash_table_lookup (tmap_scene_get_map (scene)->faults, *path);
      if (warning != NULL && !has_warning (feed->scene, warning))
        return g_error_new_literal (TMAP_ERROR, TMAP_ERROR_INVALID, warning);
    }
  return NULL;
}

static gboolean
is_fit_to_show (TmapFeed *feed, TmapScene *scene, const TmapLoadStatus *status)
{
  if (feed->scene == NULL || feed->scene_load == feed->n_loads)
    return TRUE;
  /* A linked map that has not arrived has no cells. */
  gboolean is_blank = tmap_rect_is_empty (tmap_scene_get_map (scene)->grid.cells);
  if (status->state == TMAP_LOAD_BUSY || (is_blank && status->state != TMAP_LOAD_DONE))
    return FALSE;
  if (feed->saved == NULL)
    return TRUE;
  feed->damage = find_damage (feed, scene, status);
  return feed->damage == NULL && status->state != TMAP_LOAD_FAILED;
}

static void
show_window_layers (TmapScene *scene)
{
  const TmapMap *map = tmap_scene_get_map (scene);
  gboolean has_any = FALSE;
  for (guint i = 0; i < map->layers->len; i++)
    if (tmap_map_get_layer (map, i)->is_for_windows)
      has_any = tmap_map_get_layer (map, i)->visible = TRUE;
  if (has_any)
    tmap_scene_map_changed (scene);
  if (map->secrets != NULL)
    {
      g_autoptr (TmapOverlay) overlay = tmap_map_secrets_make_overlay (map->secrets);
      g_array_unref (tmap_scene_set_overlay (scene, overlay));
    }
}

static void
on_load_changed (TmapLoad *load, gpointer data)
{
  TmapFeed *feed = data;
  TmapLoadStatus status = tmap_load_get_status (load);
  TmapScene *scene = tmap_load_get_scene (load);
  g_clear_error (&feed->damage);
  if (scene != NULL && is_fit_to_show (feed, scene, &status))
    {
      g_autoptr (TmapScene) old = feed->scene;
      feed->scene = tmap_scene_ref (scene);
      feed->scene_load = feed->n_loads;
      if (scene != old)
        show_window_layers (scene);
    }

  g_auto (GStrv) paths = tmap_load_list_paths (load);
  for (char **path = paths; *path != NULL; path++)
    g_hash_table_add (feed->paths, g_strdup (*path));
  tmap_watch_add (feed->watch, (const char *const *) paths);
  if (status.state == TMAP_LOAD_DONE && feed->damage == NULL)
    tmap_watch_keep (feed->watch, (const char *const *) paths);
  feed->changed (feed->data);
}

static gboolean
names_a_map (const TmapSource *source)
{
  return source->bytes != NULL || source->location != NULL;
}

static void
load_source (TmapFeed *feed, const char *const *saved)
{
  /* The old load outlives the start of the new one, which can then take its images from memory. */
  g_autoptr (TmapLoad) old = g_steal_pointer (&feed->load);
  g_auto (GStrv) old_saved = g_steal_pointer (&feed->saved);
  feed->saved = g_strdupv ((GStrv) saved);
  g_clear_error (&feed->damage);
  if (!names_a_map (feed->source))
    return;
  if (tmap_location_is_path (feed->source->location))
    g_hash_table_add (feed->paths, g_strdup (feed->source->location));
  feed->n_loads++;
  feed->load = tmap_load_new (feed->source, on_load_changed, feed);
  for (guint i = 0; i < feed->allowed->len; i++)
    tmap_load_allow (feed->load, g_ptr_array_index (feed->allowed, i));
  on_load_changed (feed->load, feed);
}

/* @source may point into the present one. */
static void
set_source (TmapFeed *feed, const TmapSource *source)
{
  g_autoptr (TmapSource) old = feed->source;
  feed->source = tmap_source_dup (source);
}

static void
on_saved (const char *const *paths, gpointer data)
{
  TmapFeed *feed = data;
  if (feed->load == NULL)
    return;
  TmapSource source = *feed->source;
  if (source.location != NULL && g_strv_contains (paths, source.location))
    source.bytes = NULL;
  set_source (feed, &source);
  load_source (feed, paths);
}

void
tmap_feed_start (TmapFeed *feed, const TmapSource *source)
{
  set_source (feed, source);
  load_source (feed, NULL);
}

static gboolean
are_lists_equal (const char *const *a, const char *const *b)
{
  static const char *const none[] = { NULL };
  return g_strv_equal (a != NULL ? a : none, b != NULL ? b : none);
}

static gboolean
is_same_map (const TmapSource *a, const TmapSource *b)
{
  gboolean same_bytes =
      a->bytes != NULL && b->bytes != NULL ? g_bytes_equal (a->bytes, b->bytes) : a->bytes == b->bytes;
  return same_bytes && g_strcmp0 (a->location, b->location) == 0 && a->fresh_after_us == b->fresh_after_us
         && are_lists_equal (a->options, b->options) && are_lists_equal (a->stand_ins, b->stand_ins);
}

void
tmap_feed_set_policy (TmapFeed *feed, const TmapPolicy *policy)
{
  TmapSource source = *feed->source;
  source.policy = *policy;
  set_source (feed, &source);
  if (feed->load == NULL)
    return;
  tmap_load_set_policy (feed->load, &feed->source->policy);
  on_load_changed (feed->load, feed);
}

void
tmap_feed_follow (TmapFeed *feed, const TmapSource *source)
{
  if (is_same_map (source, feed->source))
    {
      tmap_feed_set_policy (feed, &source->policy);
      return;
    }
  g_ptr_array_set_size (feed->allowed, 0);
  tmap_feed_start (feed, source);
}

const TmapSource *
tmap_feed_get_source (const TmapFeed *feed)
{
  return feed->source;
}

TmapScene *
tmap_feed_get_scene (const TmapFeed *feed)
{
  return feed->scene;
}

TmapLoadStatus
tmap_feed_get_status (const TmapFeed *feed)
{
  if (feed->damage != NULL)
    return (TmapLoadStatus){ .state = TMAP_LOAD_FAILED, .error = feed->damage };
  return feed->load != NULL ? tmap_load_get_status (feed->load) : (TmapLoadStatus){ .state = TMAP_LOAD_DONE };
}

gboolean
tmap_feed_is_stale (const TmapFeed *feed)
{
  return feed->scene != NULL && feed->scene_load != feed->n_loads
         && tmap_feed_get_status (feed).state == TMAP_LOAD_FAILED;
}

gboolean
tmap_feed_is_first (const TmapFeed *feed)
{
  return feed->scene_load == 1;
}

void
tmap_feed_allow (TmapFeed *feed, const char *origin)
{
  char *copy = g_strdup (origin);
  g_ptr_array_add (feed->allowed, copy);
  if (feed->load == NULL)
    return;
  tmap_load_allow (feed->load, copy);
  on_load_changed (feed->load, feed);
}

void
tmap_feed_cancel (TmapFeed *feed)
{
  if (feed->load == NULL)
    return;
  tmap_load_cancel (feed->load);
  on_load_changed (feed->load, feed);
}

void
tmap_feed_retry (TmapFeed *feed)
{
  /* Asked for by the user, a damaged file is shown for what it is. */
  if (feed->saved != NULL)
    load_source (feed, NULL);
  else if (feed->load != NULL)
    {
      tmap_load_retry (feed->load);
      on_load_changed (feed->load, feed);
    }
}

void
tmap_feed_stand_in (TmapFeed *feed, const char *location, const char *path)
{
  TmapSource source = *feed->source;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  gboolean found = FALSE;
  for (const char *const *pair = source.stand_ins; pair != NULL && pair[0] != NULL && pair[1] != NULL; pair += 2)
    {
      gboolean matches = g_str_equal (pair[0], location) || g_str_equal (pair[1], location);
      g_strv_builder_add_many (builder, pair[0], matches ? path : pair[1], NULL);
      found |= matches;
    }
  if (!found)
    g_strv_builder_add_many (builder, location, path, NULL);
  g_auto (GStrv) stand_ins = g_strv_builder_end (builder);
  source.stand_ins = (const char *const *) stand_ins;
  g_auto (GStrv) options = g_strdupv ((GStrv) source.options);
  if (g_strcmp0 (tmap_options_get (source.options, "tiles"), location) == 0)
    tmap_options_add (&options, tmap_option_find ("tiles"), path);
  source.options = (const char *const *) options;
  set_source (feed, &source);
  load_source (feed, NULL);
}

TmapFeed *
tmap_feed_new (TmapFeedFunc changed, gpointer data)
{
  TmapFeed *feed = g_new (TmapFeed, 1);
  *feed = (TmapFeed){ .changed = changed,
                      .data = data,
                      .source = tmap_source_dup (&(TmapSource){ 0 }),
                      .allowed = g_ptr_array_new_with_free_func (g_free),
                      .paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                      .watch = tmap_watch_new (on_saved, feed) };
  return feed;
}

void
tmap_feed_free (TmapFeed *feed)
{
  tmap_watch_free (feed->watch);
  g_clear_pointer (&feed->load, tmap_load_free);
  g_clear_pointer (&feed->scene, tmap_scene_unref);
  g_clear_error (&feed->damage);
  g_ptr_array_unref (feed->allowed);
  g_hash_table_unref (feed->paths);
  tmap_source_free (feed->source);
  g_strfreev (feed->saved);
  g_free (feed);
}

gboolean
tmap_feed_check_spares (const TmapFeed *feed, const char *path, GError **error)
{
  g_autofree const char **paths = (const char **) g_hash_table_get_keys_as_array (feed->paths, NULL);
  return tmap_files_check_spares (path, paths, error);
}
