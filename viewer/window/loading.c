#include "viewer/window/loading.h"

#include "base/error.h"
#include "base/location.h"
#include "viewer/window/watch.h"

struct TmapLoading
{
  TmapLoadingFunc changed;
  gpointer data;
  TmapSource *source;
  TmapLoad *load;
  guint n_loads;
  GPtrArray *allowed; /* the origins that the user has agreed to here */
  gboolean pinned;

  TmapScene *scene;
  guint scene_load; /* the number of the load that gave .scene */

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
find_damage (const TmapLoading *loading, TmapScene *scene, const TmapLoadStatus *status)
{
  const GPtrArray *warnings = tmap_scene_get_map (scene)->warnings;
  for (char **path = loading->saved; *path != NULL; path++)
    {
      if (g_strcmp0 (*path, loading->source->location) == 0 || !g_file_test (*path, G_FILE_TEST_EXISTS))
        continue;
      if (status->error != NULL && g_strcmp0 (*path, status->location) == 0)
        return g_error_copy (status->error);
      g_autofree char *name = tmap_location_dup_name (*path);
      for (guint i = 0; i < warnings->len; i++)
        {
          const char *warning = g_ptr_array_index (warnings, i);
          if (strstr (warning, name) != NULL && !has_warning (loading->scene, warning))
            return g_error_new_literal (TMAP_ERROR, TMAP_ERROR_INVALID, warning);
        }
    }
  return NULL;
}

static gboolean
is_fit_to_show (TmapLoading *loading, TmapScene *scene, const TmapLoadStatus *status)
{
  if (loading->scene == NULL || loading->scene_load == loading->n_loads)
    return TRUE;
  /* A linked map that has not arrived has no cells. */
  gboolean is_blank = tmap_rect_is_empty (tmap_scene_get_map (scene)->grid.cells);
  if (status->state == TMAP_LOAD_BUSY || (is_blank && status->state != TMAP_LOAD_DONE))
    return FALSE;
  if (loading->saved == NULL)
    return TRUE;
  loading->damage = find_damage (loading, scene, status);
  return loading->damage == NULL && status->state != TMAP_LOAD_FAILED;
}

static void
on_load_changed (TmapLoad *load, gpointer data)
{
  TmapLoading *loading = data;
  TmapLoadStatus status = tmap_load_get_status (load);
  TmapScene *scene = tmap_load_get_scene (load);
  g_clear_error (&loading->damage);
  if (scene != NULL && is_fit_to_show (loading, scene, &status))
    {
      g_autoptr (TmapScene) old = loading->scene;
      loading->scene = tmap_scene_ref (scene);
      loading->scene_load = loading->n_loads;
    }

  g_auto (GStrv) paths = tmap_load_list_paths (load);
  tmap_watch_add (loading->watch, (const char *const *) paths);
  if (status.state == TMAP_LOAD_DONE && loading->damage == NULL)
    tmap_watch_keep (loading->watch, (const char *const *) paths);
  loading->changed (loading->data);
}

static gboolean
names_a_map (const TmapSource *source)
{
  return source->bytes != NULL || source->location != NULL;
}

static void
load_source (TmapLoading *loading, const char *const *saved)
{
  /* The old load outlives the start of the new one, which can then take its images from memory. */
  g_autoptr (TmapLoad) old = g_steal_pointer (&loading->load);
  g_auto (GStrv) old_saved = g_steal_pointer (&loading->saved);
  loading->saved = g_strdupv ((GStrv) saved);
  g_clear_error (&loading->damage);
  if (!names_a_map (loading->source))
    return;
  loading->n_loads++;
  loading->load = tmap_load_new (loading->source, on_load_changed, loading);
  for (guint i = 0; i < loading->allowed->len; i++)
    tmap_load_allow (loading->load, g_ptr_array_index (loading->allowed, i));
  on_load_changed (loading->load, loading);
}

/* @source may point into the present one. */
static void
set_source (TmapLoading *loading, const TmapSource *source)
{
  g_autoptr (TmapSource) old = loading->source;
  loading->source = tmap_source_dup (source);
}

static void
on_saved (const char *const *paths, gpointer data)
{
  TmapLoading *loading = data;
  if (loading->pinned || loading->load == NULL)
    return;
  TmapSource source = *loading->source;
  if (source.location != NULL && g_strv_contains (paths, source.location))
    source.bytes = NULL;
  set_source (loading, &source);
  load_source (loading, paths);
}

void
tmap_loading_start (TmapLoading *loading, const TmapSource *source)
{
  set_source (loading, source);
  load_source (loading, NULL);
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
  return same_bytes && g_strcmp0 (a->location, b->location) == 0 && g_strcmp0 (a->tiles, b->tiles) == 0
         && a->bare_width == b->bare_width && a->fresh_after_us == b->fresh_after_us
         && are_lists_equal (a->resources, b->resources) && are_lists_equal (a->stand_ins, b->stand_ins);
}

void
tmap_loading_set_policy (TmapLoading *loading, const TmapPolicy *policy)
{
  TmapSource source = *loading->source;
  source.policy = *policy;
  set_source (loading, &source);
  if (loading->load == NULL)
    return;
  tmap_load_set_policy (loading->load, &loading->source->policy);
  on_load_changed (loading->load, loading);
}

void
tmap_loading_follow (TmapLoading *loading, const TmapSource *source)
{
  if (is_same_map (source, loading->source))
    {
      tmap_loading_set_policy (loading, &source->policy);
      return;
    }
  g_ptr_array_set_size (loading->allowed, 0);
  tmap_loading_start (loading, source);
}

void
tmap_loading_set_scene (TmapLoading *loading, TmapScene *scene)
{
  g_autoptr (TmapScene) old = loading->scene;
  loading->scene = tmap_scene_ref (scene);
  loading->scene_load = ++loading->n_loads;
  g_clear_pointer (&loading->load, tmap_load_free);
  g_clear_error (&loading->damage);
  tmap_watch_keep (loading->watch, NULL);
  loading->changed (loading->data);
}

void
tmap_loading_set_pinned (TmapLoading *loading, gboolean pinned)
{
  loading->pinned = pinned;
}

const TmapSource *
tmap_loading_get_source (const TmapLoading *loading)
{
  return loading->source;
}

TmapScene *
tmap_loading_get_scene (const TmapLoading *loading)
{
  return loading->scene;
}

TmapLoadStatus
tmap_loading_get_status (const TmapLoading *loading)
{
  if (loading->damage != NULL)
    return (TmapLoadStatus){ .state = TMAP_LOAD_FAILED, .error = loading->damage };
  return loading->load != NULL ? tmap_load_get_status (loading->load) : (TmapLoadStatus){ .state = TMAP_LOAD_DONE };
}

gboolean
tmap_loading_is_stale (const TmapLoading *loading)
{
  return loading->scene != NULL && loading->scene_load != loading->n_loads
         && tmap_loading_get_status (loading).state == TMAP_LOAD_FAILED;
}

gboolean
tmap_loading_is_first (const TmapLoading *loading)
{
  return loading->scene_load == 1;
}

void
tmap_loading_allow (TmapLoading *loading, const char *origin)
{
  char *copy = g_strdup (origin);
  g_ptr_array_add (loading->allowed, copy);
  if (loading->load == NULL)
    return;
  tmap_load_allow (loading->load, copy);
  on_load_changed (loading->load, loading);
}

void
tmap_loading_cancel (TmapLoading *loading)
{
  if (loading->load == NULL)
    return;
  tmap_load_cancel (loading->load);
  on_load_changed (loading->load, loading);
}

void
tmap_loading_retry (TmapLoading *loading)
{
  /* Asked for by the user, a damaged file is shown for what it is. */
  if (loading->saved != NULL)
    load_source (loading, NULL);
  else if (loading->load != NULL)
    {
      tmap_load_retry (loading->load);
      on_load_changed (loading->load, loading);
    }
}

void
tmap_loading_stand_in (TmapLoading *loading, const char *location, const char *path)
{
  TmapSource source = *loading->source;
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
  if (g_strcmp0 (source.tiles, location) == 0)
    source.tiles = path;
  set_source (loading, &source);
  if (loading->pinned)
    loading->changed (loading->data);
  else
    load_source (loading, NULL);
}

TmapLoading *
tmap_loading_new (TmapLoadingFunc changed, gpointer data)
{
  TmapLoading *loading = g_new (TmapLoading, 1);
  *loading = (TmapLoading){ .changed = changed,
                            .data = data,
                            .source = tmap_source_dup (&(TmapSource){ 0 }),
                            .allowed = g_ptr_array_new_with_free_func (g_free),
                            .watch = tmap_watch_new (on_saved, loading) };
  return loading;
}

void
tmap_loading_free (TmapLoading *loading)
{
  tmap_watch_free (loading->watch);
  g_clear_pointer (&loading->load, tmap_load_free);
  g_clear_pointer (&loading->scene, tmap_scene_unref);
  g_clear_error (&loading->damage);
  g_ptr_array_unref (loading->allowed);
  tmap_source_free (loading->source);
  g_strfreev (loading->saved);
  g_free (loading);
}
