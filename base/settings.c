#include "base/settings.h"

#include "base/error.h"
#include "base/files.h"
#include "base/location.h"
#include "base/settings-text.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define FORMAT_VERSION 1
#define LOCK_PATIENCE_MS 1000

#define GROUP_FORMAT "format"
#define GROUP_SETTINGS "settings"
#define GROUP_TRUSTED "trusted"
#define GROUP_SHEETS "sheets"

static const TmapIniKey lists[] = {
  { GROUP_TRUSTED, "typed" },
  { GROUP_TRUSTED, "clicked" },
  { GROUP_SHEETS, "stand-ins" },
};

/* Where things stood in the file when it was last read. */
typedef struct
{
  TmapIniKey keys[TMAP_N_SETTINGS + G_N_ELEMENTS (lists) + 1]; /* the settings, the lists and the version */
  TmapIniStranger stranger;
} Lines;

static void
clear_lines (Lines *lines)
{
  g_free (lines->stranger.name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lines, clear_lines)

typedef gboolean (*Change) (GKeyFile *file, const char *key, const char *value, GError **error);

/* A change that found the lock held. */
typedef struct
{
  Change change;
  char *key, *value;
} Unsaved;

static void
clear_unsaved (gpointer data)
{
  g_free (((Unsaved *) data)->key);
  g_free (((Unsaved *) data)->value);
}

/* The file is kept whole, so that comments and the keys of a later release survive a change. */
struct TmapSettings
{
  char *folder, *path;
  GKeyFile *file;
  Lines lines;
  gboolean never_waits;
  GArray *unsaved;
  struct stat seen; /* the file as it was when last read without fault */
  char *texts[TMAP_N_SETTINGS];
  int numbers[TMAP_N_SETTINGS];
};

/* Takes every value from the key file. A bad one gets its default. The first line at fault is reported. */
static gboolean
take_values (TmapSettings *settings, GError **error)
{
  g_autoptr (GError) first = NULL;
  int first_line = settings->lines.stranger.line;
  if (first_line > 0 && tmap_setting_find (settings->lines.stranger.name, &(TmapSetting){ 0 }, &first))
    tmap_fail (&first, TMAP_ERROR_INVALID, "expected NAME=VALUE");
  for (TmapSetting i = 0; i < TMAP_N_SETTINGS; i++)
    {
      const TmapSettingInfo *info = &tmap_setting_infos[i];
      g_autofree char *stored = g_key_file_get_value (settings->file, GROUP_SETTINGS, info->key, NULL);
      g_autoptr (GError) failure = NULL;
      char *text = stored != NULL ? tmap_setting_parse (i, stored, &failure) : NULL;
      if (failure != NULL && (first == NULL || settings->lines.keys[i].line < first_line))
        {
          g_clear_error (&first);
          first = g_steal_pointer (&failure);
          first_line = settings->lines.keys[i].line;
        }
      g_free (settings->texts[i]);
      settings->texts[i] = text != NULL ? text : g_strdup (info->initial);
      settings->numbers[i] = tmap_setting_to_int (i, settings->texts[i]);
    }
  return first == NULL
         || tmap_fail (error, TMAP_ERROR_INVALID, "%s, line %d: %s", settings->path, first_line, first->message);
}

/* The file */

/* A list that cannot be read would count as empty, and the next change would replace it. */
static gboolean
check_lists (GKeyFile *file, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lists) && *error == NULL; i++)
    if (g_key_file_has_key (file, lists[i].group, lists[i].key, NULL))
      g_strfreev (g_key_file_get_string_list (file, lists[i].group, lists[i].key, NULL, error));
  return *error == NULL;
}

static gboolean
load_text (GKeyFile *file, const char *text, gsize length, Lines *lines, GError **error)
{
  for (TmapSetting i = 0; i < TMAP_N_SETTINGS; i++)
    {
      TmapSettingType type = tmap_setting_infos[i].type;
      lines->keys[i] = (TmapIniKey){ GROUP_SETTINGS, tmap_setting_infos[i].key, .is_movable = TRUE,
                                     .is_word = type == TMAP_SETTING_TYPE_SWITCH || type == TMAP_SETTING_TYPE_NUMBER
                                                || type == TMAP_SETTING_TYPE_CHOICE };
    }
  memcpy (lines->keys + TMAP_N_SETTINGS, lists, sizeof lists);
  lines->keys[G_N_ELEMENTS (lines->keys) - 1] = (TmapIniKey){ GROUP_FORMAT, "version" };
  g_autofree char *typed = g_strndup (text, length);
  g_autofree char *tidy = tmap_ini_tidy (typed, lines->keys, G_N_ELEMENTS (lines->keys), &lines->stranger, error);
  return tidy != NULL && g_key_file_load_from_data (file, tidy, strlen (tidy), G_KEY_FILE_KEEP_COMMENTS, error);
}

static GKeyFile *
parse_file (const char *path, Lines *lines, GError **error)
{
  g_autoptr (GBytes) bytes = tmap_files_read (path, error);
  if (bytes == NULL)
    return NULL;
  gsize length = 0;
  const char *text = tmap_text_skip_bom (bytes, &length);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GError) failure = NULL;
  if (memchr (text, '\0', length) != NULL || !load_text (file, text, length, lines, &failure)
      || !check_lists (file, &failure))
    {
      g_autofree char *reason = tmap_text_clean (failure != NULL ? failure->message : "it is not text", 120);
      return tmap_fail_null (error, TMAP_ERROR_IO, "%s is damaged (%s); mend or remove it", path, reason);
    }
  int version = g_key_file_get_integer (file, GROUP_FORMAT, "version", NULL);
  if (version > FORMAT_VERSION)
    return tmap_fail_null (error, TMAP_ERROR_IO, "%s is from a newer chat-tilemap (format %d; this one reads %d)", path,
                           version, FORMAT_VERSION);
  return g_steal_pointer (&file);
}

static gboolean
read_file (TmapSettings *settings, GError **error)
{
  if (!g_file_test (settings->path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_auto (Lines) lines = { 0 };
  GKeyFile *file = parse_file (settings->path, &lines, error);
  if (file == NULL)
    return FALSE;
  g_key_file_unref (settings->file);
  settings->file = file;
  clear_lines (&settings->lines);
  settings->lines = lines;
  lines.stranger.name = NULL;
  for (guint i = 0; i < settings->unsaved->len; i++)
    {
      const Unsaved *unsaved = &g_array_index (settings->unsaved, Unsaved, i);
      unsaved->change (file, unsaved->key, unsaved->value, NULL);
    }
  return TRUE;
}

static gboolean
write_file (TmapSettings *settings, GError **error)
{
  g_array_set_size (settings->unsaved, 0);
  g_key_file_set_integer (settings->file, GROUP_FORMAT, "version", FORMAT_VERSION);
  gsize length = 0;
  g_autofree char *text = g_key_file_to_data (settings->file, &length, NULL);
  return tmap_files_write_private (settings->path, text, length, error);
}

/* Applies @change to the file as it is now. If the file cannot be used, the change still holds in memory. */
static gboolean
apply (TmapSettings *settings, Change change, const char *key, const char *value, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (TmapLock) lock = tmap_lock_new (settings->folder, settings->never_waits ? 0 : LOCK_PATIENCE_MS, &failure);
  if (lock != NULL)
    read_file (settings, &failure);
  gboolean changed = change (settings->file, key, value, error);
  take_values (settings, NULL);
  if (!changed)
    return FALSE;
  if (failure == NULL)
    return write_file (settings, error);
  if (!settings->never_waits || failure->code != TMAP_ERROR_PENDING)
    return tmap_fail (error, TMAP_ERROR_IO, "not saved: %s", failure->message);
  g_array_append_vals (settings->unsaved, &(Unsaved){ change, g_strdup (key), g_strdup (value) }, 1);
  return TRUE;
}

gboolean
tmap_settings_has_unsaved (const TmapSettings *settings)
{
  return settings->unsaved->len > 0;
}

gboolean
tmap_settings_save (TmapSettings *settings, GError **error)
{
  if (!tmap_settings_has_unsaved (settings))
    return TRUE;
  g_autoptr (GError) failure = NULL;
  g_autoptr (TmapLock) lock = tmap_lock_new (settings->folder, 0, &failure);
  if (lock != NULL)
    read_file (settings, &failure);
  take_values (settings, NULL);
  if (failure == NULL)
    return write_file (settings, error);
  if (failure->code != TMAP_ERROR_PENDING)
    g_array_set_size (settings->unsaved, 0);
  return tmap_fail (error, failure->code, "a change of the settings is not saved: %s", failure->message);
}

TmapSettings *
tmap_settings_new (const char *folder)
{
  TmapSettings *settings = g_new0 (TmapSettings, 1);
  settings->folder = folder != NULL ? g_strdup (folder) : tmap_files_dup_config_folder ();
  settings->path = g_build_filename (settings->folder, "settings.ini", NULL);
  settings->file = g_key_file_new ();
  settings->unsaved = g_array_new (FALSE, FALSE, sizeof (Unsaved));
  g_array_set_clear_func (settings->unsaved, clear_unsaved);
  take_values (settings, NULL);
  return settings;
}

void
tmap_settings_free (TmapSettings *settings)
{
  if (settings == NULL)
    return;
  for (TmapSetting i = 0; i < TMAP_N_SETTINGS; i++)
    g_free (settings->texts[i]);
  g_key_file_unref (settings->file);
  g_array_unref (settings->unsaved);
  clear_lines (&settings->lines);
  g_free (settings->path);
  g_free (settings->folder);
  g_free (settings);
}

gboolean
tmap_settings_reload (TmapSettings *settings, GError **error)
{
  struct stat now, *seen = &settings->seen;
  if (stat (settings->path, &now) != 0)
    return errno == ENOENT
           || tmap_fail (error, TMAP_ERROR_IO, "cannot read %s: %s", settings->path, g_strerror (errno));
  if (now.st_ino == seen->st_ino && now.st_size == seen->st_size && now.st_ctim.tv_sec == seen->st_ctim.tv_sec
      && now.st_ctim.tv_nsec == seen->st_ctim.tv_nsec)
    return TRUE;
  if (!read_file (settings, error) || !take_values (settings, error))
    return FALSE;
  *seen = now;
  return TRUE;
}

void
tmap_settings_never_wait (TmapSettings *settings)
{
  settings->never_waits = TRUE;
}

/* Settings */

int
tmap_settings_get_int (const TmapSettings *settings, TmapSetting setting)
{
  return settings->numbers[setting];
}

gboolean
tmap_settings_is_chosen (const TmapSettings *settings, TmapSetting setting)
{
  return g_key_file_has_key (settings->file, GROUP_SETTINGS, tmap_setting_infos[setting].key, NULL);
}

const char *
tmap_settings_get_text (const TmapSettings *settings, TmapSetting setting)
{
  return settings->texts[setting];
}

char *
tmap_settings_dup_shown (const TmapSettings *settings, TmapSetting setting)
{
  const char *text = settings->texts[setting], *at = strrchr (text, '@');
  if (tmap_setting_infos[setting].type != TMAP_SETTING_TYPE_URL || at == NULL)
    return g_strdup (text);
  return g_strdup_printf ("%.*s://…%s", (int) strcspn (text, ":"), text, at);
}

gboolean
tmap_settings_lists (const TmapSettings *settings, TmapSetting setting, const char *network, const char *name)
{
  if (*name == '\0' || strcasestr (settings->texts[setting], name) == NULL)
    return FALSE;
  g_auto (GStrv) words = g_strsplit (settings->texts[setting], " ", -1);
  g_autofree char *qualified = g_strconcat (network, "/", name, NULL);
  for (char **word = words; *word != NULL; word++)
    if (g_ascii_strcasecmp (*word, name) == 0 || g_ascii_strcasecmp (*word, qualified) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
change_value (GKeyFile *file, const char *key, const char *value, GError **error)
{
  if (g_str_equal (value, TMAP_SETTING_AUTO))
    g_key_file_remove_key (file, GROUP_SETTINGS, key, NULL);
  else
    g_key_file_set_value (file, GROUP_SETTINGS, key, value);
  return TRUE;
}

gboolean
tmap_settings_set (TmapSettings *settings, TmapSetting setting, const char *text, GError **error)
{
  g_autofree char *value = tmap_setting_parse (setting, text, error);
  return value != NULL && apply (settings, change_value, tmap_setting_infos[setting].key, value, error);
}

/* Trusted hosts: two lists, "typed" and "clicked". */

static GStrv
dup_list (GKeyFile *file, const char *group, const char *key)
{
  GStrv list = g_key_file_get_string_list (file, group, key, NULL, NULL);
  return list != NULL ? list : g_new0 (char *, 1);
}

static void
set_list (GKeyFile *file, const char *group, const char *key, GStrvBuilder *builder)
{
  g_auto (GStrv) list = g_strv_builder_end (builder);
  g_key_file_set_string_list (file, group, key, (const char *const *) list, g_strv_length (list));
}

static gboolean
change_trust (GKeyFile *file, const char *key, const char *pattern, GError **error)
{
  g_auto (GStrv) list = dup_list (file, GROUP_TRUSTED, key);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_addv (builder, (const char **) list);
  if (!g_strv_contains ((const char *const *) list, pattern))
    g_strv_builder_add (builder, pattern);
  set_list (file, GROUP_TRUSTED, key, builder);
  return TRUE;
}

gboolean
tmap_settings_trust (TmapSettings *settings, const char *host, gboolean typed, GError **error)
{
  g_autofree char *pattern = tmap_origin_parse_pattern (host, error);
  return pattern != NULL && apply (settings, change_trust, typed ? "typed" : "clicked", pattern, error);
}

/* Errs on the side of less trust: "host" also removes "host:443", and "host:443" also removes "host". */
static gboolean
remove_trust (GKeyFile *file, const char *key, const char *pattern)
{
  g_auto (GStrv) list = dup_list (file, GROUP_TRUSTED, key);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  gboolean found = FALSE;
  for (char **entry = list; *entry != NULL; entry++)
    if (tmap_origin_matches (*entry, (const char *[]){ pattern, NULL })
        || tmap_origin_matches (pattern, (const char *[]){ *entry, NULL }))
      found = TRUE;
    else
      g_strv_builder_add (kept, *entry);
  if (found)
    set_list (file, GROUP_TRUSTED, key, kept);
  return found;
}

static gboolean
change_untrust (GKeyFile *file, const char *key, const char *pattern, GError **error)
{
  gboolean was_typed = remove_trust (file, "typed", pattern);
  return remove_trust (file, "clicked", pattern) || was_typed
         || tmap_fail (error, TMAP_ERROR_USAGE, "%s is not a trusted host", pattern);
}

gboolean
tmap_settings_untrust (TmapSettings *settings, const char *host, GError **error)
{
  g_autofree char *pattern = tmap_origin_parse_pattern (host, error);
  return pattern != NULL && apply (settings, change_untrust, NULL, pattern, error);
}

/* The typed hosts, and then those of @others that are not among them. */
static GStrv
dup_typed_and (const TmapSettings *settings, GStrv others)
{
  g_auto (GStrv) typed = dup_list (settings->file, GROUP_TRUSTED, "typed");
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_strv_builder_addv (all, (const char **) typed);
  for (; *others != NULL; others++)
    if (!g_strv_contains ((const char *const *) typed, *others))
      g_strv_builder_add (all, *others);
  return g_strv_builder_end (all);
}

GStrv
tmap_settings_dup_trusted (const TmapSettings *settings)
{
  g_auto (GStrv) clicked = dup_list (settings->file, GROUP_TRUSTED, "clicked");
  return dup_typed_and (settings, clicked);
}

GStrv
tmap_settings_dup_local (const TmapSettings *settings)
{
  g_auto (GStrv) listed = g_strsplit (settings->texts[TMAP_SETTING_LOCAL_HOSTS], " ", -1);
  return dup_typed_and (settings, listed);
}

/* Stand-in sheets: one list of pairs, because a URL cannot be a key. */

static gboolean
change_stand_in (GKeyFile *file, const char *url, const char *location, GError **error)
{
  g_auto (GStrv) pairs = dup_list (file, GROUP_SHEETS, "stand-ins");
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  for (char **pair = pairs; pair[0] != NULL && pair[1] != NULL; pair += 2)
    if (!g_str_equal (pair[0], url))
      g_strv_builder_add_many (kept, pair[0], pair[1], NULL);
  if (location != NULL)
    g_strv_builder_add_many (kept, url, location, NULL);
  set_list (file, GROUP_SHEETS, "stand-ins", kept);
  return TRUE;
}

gboolean
tmap_settings_set_stand_in (TmapSettings *settings, const char *url, const char *location, GError **error)
{
  /* One such name would make the whole list unreadable. */
  if (!g_utf8_validate (url, -1, NULL) || (location != NULL && !g_utf8_validate (location, -1, NULL)))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the file's name is not valid UTF-8");
  return apply (settings, change_stand_in, url, location, error);
}

GStrv
tmap_settings_dup_stand_ins (const TmapSettings *settings)
{
  return dup_list (settings->file, GROUP_SHEETS, "stand-ins");
}
