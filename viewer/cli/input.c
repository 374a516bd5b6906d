#include "viewer/cli/input.h"

#include "base/error.h"
#include "base/files.h"
#include "base/location.h"
#include "base/settings.h"
#include "fetch/fetcher.h"
#include "viewer/cli/prompt.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The source */

static GStrv
dup_joined (GStrv first, GStrv second)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_strv_builder_addv (all, (const char **) first);
  g_strv_builder_addv (all, (const char **) second);
  return g_strv_builder_end (all);
}

static GStrv
parse_hosts (GStrv hosts, GError **error)
{
  g_autoptr (GStrvBuilder) patterns = g_strv_builder_new ();
  for (; hosts != NULL && *hosts != NULL; hosts++)
    {
      g_autoptr (GError) failure = NULL;
      g_autofree char *pattern = tmap_origin_parse_pattern (*hosts, &failure);
      if (pattern == NULL)
        return tmap_fail_null (error, TMAP_ERROR_USAGE, "--allow-host: %s", failure->message);
      g_strv_builder_add (patterns, pattern);
    }
  return g_strv_builder_end (patterns);
}

/* Standard input and pipes, such as the shell's <(...), can be read only once, and have no folder of their own. */
static gboolean
read_stream (const char *operand, GBytes **bytes, GError **error)
{
  struct stat status;
  gboolean is_standard = g_str_equal (operand, "-");
  if (!is_standard && (stat (operand, &status) != 0 || S_ISREG (status.st_mode) || S_ISDIR (status.st_mode)))
    return TRUE;
  int fd = is_standard ? dup (STDIN_FILENO) : open (operand, O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return tmap_fail (error, TMAP_ERROR_IO, "cannot read %s: %s", operand, g_strerror (errno));
  *bytes = tmap_files_read_fd (fd, is_standard ? "the input" : operand, error);
  close (fd);
  return *bytes != NULL;
}

TmapSource *
tmap_input_dup_source (const char *operand, const TmapMapOptions *options, GError **error)
{
  if (tmap_location_is_builtin (operand))
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "a built-in tileset is not a map; `tilemap tiles` shows the sets");
  if (operand != NULL && !tmap_location_check_typed (operand, error))
    return NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_auto (GStrv) hosts = parse_hosts (options->hosts, error);
  if (hosts == NULL || (operand != NULL && !read_stream (operand, &bytes, error)))
    return NULL;

  g_autoptr (TmapSettings) settings = tmap_settings_new (NULL);
  g_autoptr (GError) failure = NULL;
  if (!tmap_settings_reload (settings, &failure))
    tmap_cli_say ("%s", failure->message);
  g_auto (GStrv) trusted = tmap_settings_dup_trusted (settings);
  g_auto (GStrv) listed_local = tmap_settings_dup_local (settings);
  g_auto (GStrv) allowed = dup_joined (hosts, trusted);
  g_auto (GStrv) local = dup_joined (hosts, listed_local);
  g_auto (GStrv) stand_ins = tmap_settings_dup_stand_ins (settings);
  g_autofree char *location = operand != NULL ? tmap_location_from_user (bytes != NULL ? "input" : operand) : NULL;
  return tmap_source_dup (&(TmapSource){
      .bytes = bytes,
      .location = location,
      .options = (const char *const *) options->reading,
      .stand_ins = (const char *const *) stand_ins,
      .policy = { TMAP_PROXY_ENVIRONMENT, (const char *const *) allowed, (const char *const *) local },
      .fresh_after_us = g_get_real_time (),
  });
}

/* Loading */

static gboolean
fail_with_status (TmapLoadStatus status, const char *name, GError **error)
{
  g_autofree char *message = tmap_load_status_dup_message (status);
  TmapErrorCode code = status.error != NULL && status.error->domain == TMAP_ERROR ? status.error->code
                       : status.error != NULL                                     ? TMAP_ERROR_IO
                                                                                  : TMAP_ERROR_CONSENT;
  if (code == TMAP_ERROR_CONSENT || code == TMAP_ERROR_ADDRESS)
    {
      g_autofree char *host = tmap_origin_dup_label (status.origin);
      return tmap_fail (error, code, "%s; to consent to the download, add --allow-host %s%s", message, host,
                        status.is_sheet ? ", or use a local sheet with --tiles FILE" : "");
    }
  gboolean needs_name = name != NULL && !g_str_equal (name, "-") && code != TMAP_ERROR_IO;
  return needs_name ? tmap_fail (error, code, "%s: %s", name, message) : tmap_fail (error, code, "%s", message);
}

gboolean
tmap_input_finish (TmapLoad *load, const char *name, GError **error)
{
  TmapLoadStatus status = tmap_load_wait (load);
  while (status.state == TMAP_LOAD_NEEDS_CONSENT && tmap_prompt_for_consent (status.origin))
    {
      tmap_load_allow (load, status.origin);
      status = tmap_load_wait (load);
    }
  return status.state == TMAP_LOAD_DONE || fail_with_status (status, name, error);
}

gboolean
tmap_input_warn (const TmapMap *map, guint first, const TmapMapOptions *options, GError **error)
{
  for (guint i = first; i < map->warnings->len; i++)
    tmap_cli_say ("warning: %s", (const char *) g_ptr_array_index (map->warnings, i));
  return !options->strict || first == map->warnings->len
         || tmap_fail (error, TMAP_ERROR_INVALID, "stopped, because --strict makes warnings fatal");
}

TmapLoad *
tmap_input_load (const char *operand, const TmapMapOptions *options, TmapFineness fineness, GError **error)
{
  g_autoptr (TmapSource) source = tmap_input_dup_source (operand, options, error);
  if (source == NULL)
    return NULL;
  source->fineness = fineness;
  g_autoptr (TmapLoad) load = tmap_load_new (source, NULL, NULL);
  if (!tmap_input_finish (load, operand, error)
      || !tmap_input_warn (tmap_scene_get_map (tmap_load_get_scene (load)), 0, options, error))
    return NULL;
  return g_steal_pointer (&load);
}

static void
ignore_change (gpointer data)
{
}

/* A copy of @source that holds its own bytes. */
static TmapSource *
fetch_source (const TmapSource *source, const char *name, GError **error)
{
  if (source->bytes != NULL)
    return tmap_source_dup (source);
  g_autoptr (TmapFetcher) fetcher = tmap_fetcher_new (&source->policy, ignore_change, NULL);
  const TmapFetch *fetch = tmap_fetcher_get (fetcher, source->location, source->fresh_after_us);
  while (fetch->state != TMAP_FETCH_READY)
    if (fetch->state == TMAP_FETCH_BUSY)
      g_main_context_iteration (NULL, TRUE);
    else if (fetch->error->code == TMAP_ERROR_CONSENT && tmap_prompt_for_consent (fetch->origin))
      tmap_fetcher_allow (fetcher, fetch->origin);
    else
      {
        fail_with_status ((TmapLoadStatus){ .error = fetch->error, .origin = fetch->origin }, name, error);
        return NULL;
      }
  TmapSource fetched = *source;
  fetched.bytes = fetch->bytes;
  fetched.location = fetch->final_location;
  return tmap_source_dup (&fetched);
}

TmapSource *
tmap_input_fetch (const char *operand, const TmapMapOptions *options, GError **error)
{
  g_autoptr (TmapSource) typed = tmap_input_dup_source (operand, options, error);
  TmapSource *source = typed != NULL ? fetch_source (typed, operand, error) : NULL;
  if (source != NULL)
    {
      tmap_policy_clear (&source->policy);
      source->fineness = TMAP_FINENESS_LEAST;
    }
  return source;
}

TmapLoad *
tmap_input_load_offline (const TmapSource *source, const char *operand, GError **error)
{
  g_autoptr (TmapLoad) load = tmap_load_new (source, NULL, NULL);
  TmapLoadStatus status = tmap_load_wait (load);
  TmapScene *scene = tmap_load_get_scene (load);
  if (scene == NULL || g_error_matches (status.error, TMAP_ERROR, TMAP_ERROR_LIMIT))
    {
      fail_with_status (status, operand, error);
      return NULL;
    }
  /* The map itself is sound, so a sheet that cannot be used is only worth a warning here. */
  if (status.state == TMAP_LOAD_FAILED && !g_error_matches (status.error, TMAP_ERROR, TMAP_ERROR_ADDRESS))
    {
      g_autofree char *message = tmap_load_status_dup_message (status);
      tmap_map_warn (tmap_scene_get_map (scene), "%s", message);
    }
  return g_steal_pointer (&load);
}
