#include "plugin/core/sharing/register.h"

#include "base/error.h"
#include "base/files.h"

#define FORMAT_VERSION 1
#define MAPS "maps"
#define GUESTS "guests"

struct TmapRegister
{
  char *folder, *path;
  GKeyFile *file;
};

static gboolean
reload (TmapRegister *shares, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) failure = NULL;
  if (!g_key_file_load_from_file (file, shares->path, G_KEY_FILE_KEEP_COMMENTS, &failure)
      && !g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return tmap_fail (error, TMAP_ERROR_IO, "%s cannot be read (%s)", shares->path, failure->message);
  if (g_key_file_get_integer (file, "format", "version", NULL) > FORMAT_VERSION)
    return tmap_fail (error, TMAP_ERROR_INVALID, "%s is from a newer chat-tilemap", shares->path);
  g_key_file_unref (shares->file);
  shares->file = g_steal_pointer (&file);
  return TRUE;
}

/* Another client may have changed the file. Like a received map, it is not flushed to the disk. */
static gboolean
change (TmapRegister *shares, const char *group, const char *key, const char *value, GError **error)
{
  if (!reload (shares, error))
    return FALSE;
  g_key_file_set_integer (shares->file, "format", "version", FORMAT_VERSION);
  if (value != NULL)
    g_key_file_set_value (shares->file, group, key, value);
  else
    g_key_file_remove_key (shares->file, group, key, NULL);
  gsize length = 0;
  g_autofree char *text = g_key_file_to_data (shares->file, &length, NULL);
  g_mkdir_with_parents (shares->folder, 0700);
  if (tmap_files_write_quickly (shares->path, text, length, error))
    return TRUE;
  reload (shares, NULL);
  return FALSE;
}

TmapRegister *
tmap_register_new (const char *folder)
{
  TmapRegister *shares = g_new (TmapRegister, 1);
  shares->folder = folder != NULL ? g_strdup (folder) : tmap_files_dup_state_folder ();
  shares->path = g_build_filename (shares->folder, "shares.ini", NULL);
  shares->file = g_key_file_new ();
  reload (shares, NULL);
  return shares;
}

void
tmap_register_free (TmapRegister *shares)
{
  g_key_file_unref (shares->file);
  g_free (shares->folder);
  g_free (shares->path);
  g_free (shares);
}

GStrv
tmap_register_list (const TmapRegister *shares)
{
  GStrv ids = g_key_file_get_keys (shares->file, MAPS, NULL, NULL);
  return ids != NULL ? ids : g_new0 (char *, 1);
}

char *
tmap_register_dup_key (const TmapRegister *shares, const char *id)
{
  return g_key_file_get_value (shares->file, MAPS, id, NULL);
}

gboolean
tmap_register_set_key (TmapRegister *shares, const char *id, const char *key, GError **error)
{
  return change (shares, MAPS, id, key, error);
}

static char *
dup_place_key (TmapPlace place)
{
  g_autofree char *both = g_strconcat (place.network, " ", place.channel, NULL), *lower = g_ascii_strdown (both, -1);
  return g_uri_escape_string (lower, NULL, FALSE);
}

char *
tmap_register_dup_secret (const TmapRegister *shares, TmapPlace place)
{
  g_autofree char *key = dup_place_key (place);
  return g_key_file_get_value (shares->file, GUESTS, key, NULL);
}

gboolean
tmap_register_set_secret (TmapRegister *shares, TmapPlace place, const char *secret, GError **error)
{
  g_autofree char *key = dup_place_key (place);
  return change (shares, GUESTS, key, secret, error);
}
