#include "base/settings-table.h"

#include "base/error.h"
#include "base/location.h"
#include "base/settings-text.h"
#include "base/text.h"

#include <string.h>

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
  [TMAP_SETTING_POST_DELAY] = { "post-delay", TMAP_SETTING_TYPE_NUMBER, "auto", 0, 20000,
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

static char *
parse_switch (const TmapSettingInfo *info, const char *text, GError **error)
{
  static const char *const words[] = { "off", "on", "false", "true",    "no",     "yes",      "0",
                                       "1",   "n",  "y",     "disable", "enable", "disabled", "enabled" };
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return g_strdup (words[i % 2]);
  g_autofree char *quoted = tmap_text_quote (text);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "%s is '%s'; expected on or off", info->key, quoted);
}

static char *
parse_number (const TmapSettingInfo *info, const char *text, GError **error)
{
  gint64 number = 0;
  if (g_str_equal (info->initial, TMAP_SETTING_AUTO) && g_ascii_strcasecmp (text, TMAP_SETTING_AUTO) == 0)
    return g_strdup (TMAP_SETTING_AUTO);
  if (g_ascii_string_to_signed (text, 10, info->min, info->max, &number, NULL))
    return g_strdup_printf ("%d", (int) number);
  g_autofree char *quoted = tmap_text_quote (text);
  return tmap_fail_null (error, TMAP_ERROR_INVALID, "%s is '%s'; expected a number from %d to %d%s", info->key, quoted,
                         info->min, info->max,
                         g_str_equal (info->initial, TMAP_SETTING_AUTO) ? ", or " TMAP_SETTING_AUTO : "");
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
  g_autofree char *quoted = tmap_text_quote (text), *all = g_strjoinv (", ", (GStrv) info->choices);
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
  g_autofree char *quoted = tmap_text_quote (text);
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

char *
tmap_setting_parse (TmapSetting setting, const char *text, GError **error)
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
  g_autofree char *quoted = tmap_text_quote (key);
  return tmap_fail (error, TMAP_ERROR_USAGE, "there is no setting '%s'; expected one of %s", quoted, known->str);
}

int
tmap_setting_to_int (TmapSetting setting, const char *value)
{
  const TmapSettingInfo *info = &tmap_setting_infos[setting];
  if (info->type == TMAP_SETTING_TYPE_SWITCH)
    return g_str_equal (value, "on");
  if (info->type == TMAP_SETTING_TYPE_CHOICE)
    return find_choice (info, value);
  return g_str_equal (value, TMAP_SETTING_AUTO) ? -1 : (int) g_ascii_strtoll (value, NULL, 10);
}
