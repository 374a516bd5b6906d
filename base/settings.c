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
#define QUOTED_CHARS 40
#define LOCK_PATIENCE_MS 1000
/* The initial value of a number that has none. The first release would refuse it, so it is never stored. */
#define AUTO "auto"

#define GROUP_FORMAT "format"
#define GROUP_SETTINGS "settings"
#define GROUP_TRUSTED "trusted"
#define GROUP_SHEETS "sheets"

static const char *const styles[] = {
  [TMAP_STYLE_AUTO] = "auto",
  [TMAP_STYLE_PICTURE] = "picture",
  [TMAP_STYLE_PLAN] = "plan",
  [TMAP_STYLE_BLOCKS] = "blocks",
  NULL,
};

const TmapSettingInfo tmap_setting_infos[TMAP_N_SETTINGS] = {
  [TMAP_SETTING_ENABLED] = { "enabled", TMAP_SETTING_TYPE_SWITCH, "off", .help = "show the maps that people post" },
  [TMAP_SETTING_PREVIEWS] = { "previews", TMAP_SETTING_TYPE_SWITCH, "on", .help = "show a picture under each label" },
  [TMAP_SETTING_PREVIEW_STYLE] = { "preview-style", TMAP_SETTING_TYPE_CHOICE, "auto",
                                   .help = "picture, plan or blocks; auto takes the best that works",
                                   .choices = styles },
  [TMAP_SETTING_PREVIEW_ROWS] = { "preview-rows", TMAP_SETTING_TYPE_NUMBER, "12", 1, 60,
                                  "a preview's greatest height, in lines" },
  [TMAP_SETTING_PREVIEW_COLUMNS] = { "preview-columns", TMAP_SETTING_TYPE_NUMBER, "60", 4, 240,
                                     "a preview's greatest width, in characters" },
  [TMAP_SETTING_CONFIRM_LINES] = { "confirm-lines", TMAP_SETTING_TYPE_NUMBER, "8", 0, 10000,
                                   "a post of more lines than this waits for confirm" },
  [TMAP_SETTING_POST_DELAY] = { "post-delay", TMAP_SETTING_TYPE_NUMBER, AUTO, 0, 20000,
                                "milliseconds between the lines that are sent; auto goes as fast as servers allow" },
  [TMAP_SETTING_HEALING] = { "healing", TMAP_SETTING_TYPE_SWITCH, "on",
                             .help = "send lines unasked to keep your games the same for everyone" },
  [TMAP_SETTING_LOCAL_HOSTS] = { "local-hosts", TMAP_SETTING_TYPE_HOSTS, "",
                                 .help = "hosts that may be local addresses; they still need consent" },
  [TMAP_SETTING_BRIDGES] = { "bridges", TMAP_SETTING_TYPE_NAMES, "",
                             .help = "nicks that relay other people's lines, as <name> words" },
  [TMAP_SETTING_UPLOAD_URL] = { "upload-url", TMAP_SETTING_TYPE_URL, "",
                                .help = "the paste host, or soju's /uploads, that share sends pictures to" },
  [TMAP_SETTING_WEB_LISTEN] = { "web-listen", TMAP_SETTING_TYPE_ADDRESS, "",
                                .help = "ADDRESS:PORT at which shared maps are served as live pages" },
  [TMAP_SETTING_WEB_URL] = { "web-url", TMAP_SETTING_TYPE_URL, "",
                             .help = "the public URL of web-listen, if a proxy is in front" },
  [TMAP_SETTING_SHARE_CHANNELS] = { "share-channels", TMAP_SETTING_TYPE_NAMES, "",
                                    .help = "channels in which every new map is shared" },
  [TMAP_SETTING_GUEST_CHANNELS] = { "guest-channels", TMAP_SETTING_TYPE_NAMES, "",
                                    .help = "channels in which guests are on from the start" },
};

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

/* The file is kept whole, so that comments and the keys of a later release survive a change. */
struct TmapSettings
{
  char *folder, *path;
  GKeyFile *file;
  Lines lines;
  gboolean never_waits;
  struct stat seen; /* the file as it was when last read without fault */
  char *texts[TMAP_N_SETTINGS];
  int numbers[TMAP_N_SETTINGS];
};

/* Values */

static char *
parse_switch (const TmapSettingInfo *info, const char *text, GError **error)
{
  static const char *const words[] = { "off", "on", "false", "true",    "no",     "yes",      "0",
                                       "1",   "n",  "y",     "disable", "enable", "disabled", "enabled" };
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return g_strdup (words[i % 2]);
  g_autofree char *quoted = tmap_text_clean (text, QUOTED_CHARS);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "%s is '%s'; expected on or off", info->key, quoted);
}

static char *
parse_number (const TmapSettingInfo *info, const char *text, GError **error)
{
  gint64 number = 0;
  if (g_str_equal (info->initial, AUTO) && g_ascii_strcasecmp (text, AUTO) == 0)
    return g_strdup (AUTO);
  if (g_ascii_string_to_signed (text, 10, info->min, info->max, &number, NULL))
    return g_strdup_printf ("%d", (int) number);
  g_autofree char *quoted = tmap_text_clean (text, QUOTED_CHARS);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "%s is '%s'; expected a number from %d to %d%s", info->key, quoted,
                         info->min, info->max, g_str_equal (info->initial, AUTO) ? ", or " AUTO : "");
}

/* -1 if it is none of them. */
static int
find_choice (const TmapSettingInfo *info, const char *text)
{
  for (int i = 0; info->choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (text, info->choices[i]) == 0)
      return i;
  return -1;
}

static char *
parse_choice (const TmapSettingInfo *info, const char *text, GError **error)
{
  int choice = find_choice (info, text);
  if (choice >= 0)
    return g_strdup (info->choices[choice]);
  g_autofree char *quoted = tmap_text_clean (text, QUOTED_CHARS), *all = g_strjoinv (", ", (GStrv) info->choices);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "%s is '%s'; expected one of %s", info->key, quoted, all);
}

static char *
parse_hosts (const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t,;\"'", -1);
  g_autoptr (GString) hosts = g_string_new (NULL);
  for (char **word = words; *word != NULL; word++)
    {
      if (**word == '\0' || g_str_equal (*word, "none"))
        continue;
      g_autofree char *pattern = tmap_origin_parse_pattern (*word, error);
      if (pattern == NULL)
        return NULL;
      g_string_append_printf (hosts, hosts->len > 0 ? " %s" : "%s", pattern);
    }
  return g_strdup (hosts->str);
}

static gboolean
means_nothing (const char *text)
{
  return *text == '\0' || g_ascii_strcasecmp (text, "none") == 0 || g_ascii_strcasecmp (text, "off") == 0;
}

static char *
parse_names (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, " \t,;\"", -1);
  GString *names = g_string_new (NULL);
  for (char **word = words; *word != NULL; word++)
    if (!means_nothing (*word))
      g_string_append_printf (names, names->len > 0 ? " %s" : "%s", *word);
  return g_string_free (names, FALSE);
}

static char *
parse_address (const TmapSettingInfo *info, const char *text, GError **error)
{
  const char *colon = strrchr (text, ':');
  if (colon != NULL && colon > text && strchr (text, '/') == NULL
      && g_ascii_string_to_unsigned (colon + 1, 10, 1, G_MAXUINT16, NULL, NULL))
    return g_strdup (text);
  g_autofree char *quoted = tmap_text_clean (text, QUOTED_CHARS);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "%s is '%s'; expected ADDRESS:PORT, such as 127.0.0.1:8080",
                         info->key, quoted);
}

/* It may hold a password, so the error does not quote it. */
static char *
parse_url (const TmapSettingInfo *info, const char *text, GError **error)
{
  g_autoptr (GUri) uri = tmap_location_is_url (text) ? g_uri_parse (text, G_URI_FLAGS_ENCODED, NULL) : NULL;
  g_autofree char *rest = uri != NULL ? g_uri_to_string_partial (uri, G_URI_HIDE_USERINFO) : NULL;
  if (rest != NULL && strpbrk (rest, "@ ") == NULL && g_strcmp0 (g_uri_get_host (uri), "") > 0)
    return g_strdup (text);
  return tmap_fail_null (error, TMAP_ERROR_INVALID,
                         "%s is no http or https URL; in a login, write @ as %%40, / as %%2F and # as %%23", info->key);
}

/* @text in its one stored spelling. */
static char *
parse_value (TmapSetting setting, const char *text, GError **error)
{
  const TmapSettingInfo *info = &tmap_setting_infos[setting];
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  switch (info->type)
    {
    case TMAP_SETTING_TYPE_SWITCH:
      return parse_switch (info, trimmed, error);
    case TMAP_SETTING_TYPE_NUMBER:
      return parse_number (info, trimmed, error);
    case TMAP_SETTING_TYPE_CHOICE:
      return parse_choice (info, trimmed, error);
    case TMAP_SETTING_TYPE_HOSTS:
      return parse_hosts (trimmed, error);
    case TMAP_SETTING_TYPE_NAMES:
      return parse_names (trimmed);
    case TMAP_SETTING_TYPE_ADDRESS:
      return means_nothing (trimmed) ? g_strdup ("") : parse_address (info, trimmed, error);
    case TMAP_SETTING_TYPE_URL:
      return means_nothing (trimmed) ? g_strdup ("") : parse_url (info, trimmed, error);
    }
  g_return_val_if_reached (NULL);
}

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
      char *text = stored != NULL ? parse_value (i, stored, &failure) : NULL;
      if (failure != NULL && (first == NULL || settings->lines.keys[i].line < first_line))
        {
          g_clear_error (&first);
          first = g_steal_pointer (&failure);
          first_line = settings->lines.keys[i].line;
        }
      g_free (settings->texts[i]);
      settings->texts[i] = text != NULL ? text : g_strdup (info->initial);
      settings->numbers[i] = info->type == TMAP_SETTING_TYPE_SWITCH   ? g_str_equal (settings->texts[i], "on")
                             : info->type == TMAP_SETTING_TYPE_CHOICE ? find_choice (info, settings->texts[i])
                             : g_str_equal (settings->texts[i], AUTO)
                                 ? -1
                                 : (int) g_ascii_strtoll (settings->texts[i], NULL, 10);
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
  return TRUE;
}

typedef gboolean (*Change) (GKeyFile *file, const char *key, const char *value, GError **error);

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
  if (failure != NULL)
    return tmap_fail (error, TMAP_ERROR_IO, "not saved: %s", failure->message);

  g_key_file_set_integer (settings->file, GROUP_FORMAT, "version", FORMAT_VERSION);
  gsize length = 0;
  g_autofree char *text = g_key_file_to_data (settings->file, &length, NULL);
  return tmap_files_write_private (settings->path, text, length, error);
}

TmapSettings *
tmap_settings_new (const char *folder)
{
  TmapSettings *settings = g_new0 (TmapSettings, 1);
  settings->folder = folder != NULL ? g_strdup (folder) : tmap_files_dup_config_folder ();
  settings->path = g_build_filename (settings->folder, "settings.ini", NULL);
  settings->file = g_key_file_new ();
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

gboolean
tmap_setting_find (const char *key, TmapSetting *setting, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);
  for (*setting = 0; *setting < TMAP_N_SETTINGS; ++*setting)
    {
      if (tmap_ini_names_match (key, tmap_setting_infos[*setting].key))
        return TRUE;
      g_string_append_printf (known, known->len > 0 ? ", %s" : "%s", tmap_setting_infos[*setting].key);
    }
  g_autofree char *quoted = tmap_text_clean (key, QUOTED_CHARS);
  return tmap_fail (error, TMAP_ERROR_USAGE, "there is no setting '%s'; expected one of %s", quoted, known->str);
}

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
  if (g_str_equal (value, AUTO))
    g_key_file_remove_key (file, GROUP_SETTINGS, key, NULL);
  else
    g_key_file_set_value (file, GROUP_SETTINGS, key, value);
  return TRUE;
}

gboolean
tmap_settings_set (TmapSettings *settings, TmapSetting setting, const char *text, GError **error)
{
  g_autofree char *value = parse_value (setting, text, error);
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
