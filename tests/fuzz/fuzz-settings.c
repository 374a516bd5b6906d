/* The input as the settings file, as a cached download, and as a link. */
#include "base/files.h"
#include "base/location.h"
#include "base/settings.h"
#include "fetch/cache.h"
#include "fetch/policy.h"

#include <glib/gstdio.h>

#define URL "https://maps.invalid/sheet.png"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* The scripts that run this give it throwaway XDG folders; a test's own files are never the user's. */
static void
store (const char *folder, const char *name, const guint8 *data, size_t size)
{
  g_assert (g_getenv ("TILEMAP_FUZZING") != NULL);
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_unlink (path);
  g_assert (tmap_files_write_private (path, data, size, NULL));
}

static void
use_settings (const guint8 *data, size_t size)
{
  g_autofree char *folder = tmap_files_dup_config_folder ();
  store (folder, "settings.ini", data, size);
  g_autoptr (TmapSettings) settings = tmap_settings_new (folder);
  tmap_settings_reload (settings, NULL);
  g_strfreev (tmap_settings_dup_trusted (settings));
  g_strfreev (tmap_settings_dup_local (settings));
  g_strfreev (tmap_settings_dup_stand_ins (settings));
  tmap_settings_untrust (settings, "maps.invalid", NULL);
}

static void
use_cache (const guint8 *data, size_t size)
{
  g_autofree char *folder = tmap_files_dup_cache_folder ();
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, URL, -1);
  g_autofree char *name = g_build_filename ("downloads", hash, NULL);
  store (folder, name, data, size);
  g_autofree char *final_url = NULL;
  g_autoptr (GBytes) bytes = tmap_cache_read (URL, &final_url, &(gint64){ 0 });
  g_assert (bytes == NULL || tmap_location_is_url (final_url));
}

static void
use_link (const guint8 *data, size_t size)
{
  g_autofree char *text = g_strndup ((const char *) data, size);
  g_autofree char *location = tmap_location_resolve (URL, text, NULL);
  g_assert (location == NULL || tmap_location_is_url (location) || tmap_location_is_builtin (location));
  g_auto (TmapRoute) route = { 0 };
  g_assert (location == NULL || !tmap_policy_route (&(TmapPolicy){ .proxy = "" }, location, &route, NULL));
  g_free (tmap_origin_parse_pattern (text, NULL));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  use_settings (data, size);
  use_cache (data, size);
  use_link (data, size);
  return 0;
}
