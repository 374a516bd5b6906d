/* The commands that change settings and consent. */
#include "base/error.h"
#include "base/location.h"
#include "map/builtin.h"
#include "plugin/core/commands/call.h"
#include "plugin/core/maps/choice.h"
#include "plugin/core/maps/consent.h"
#include "plugin/core/previews/style.h"

/* A change that could not be saved still holds in memory, so the user is told and the command goes on. */
static gboolean
has_taken_effect (const TmapCall *call, GError *failure, GError **error)
{
  if (failure != NULL && failure->code != TMAP_ERROR_IO)
    return tmap_fail (error, failure->code, "%s", failure->message);
  if (failure != NULL)
    tmap_client_say (call->client, call->place, "%s; the change holds only for now", failure->message);
  return TRUE;
}

static gboolean
change_setting (const TmapCall *call, TmapSetting setting, const char *value, GError **error)
{
  g_autoptr (GError) failure = NULL;
  tmap_settings_set (call->client->settings, setting, value, &failure);
  if (!has_taken_effect (call, failure, error))
    return FALSE;
  if (setting == TMAP_SETTING_ENABLED && !tmap_settings_get_int (call->client->settings, setting))
    tmap_joiner_expire (call->joiner, TMAP_NEVER);
  if (setting == TMAP_SETTING_WEB_LISTEN || setting == TMAP_SETTING_WEB_URL)
    tmap_shares_refresh (call->shares);
  if (setting == TMAP_SETTING_LOCAL_HOSTS)
    tmap_store_announce (call->store, (TmapNews){ TMAP_NEWS_CONSENT });
  return TRUE;
}

static gboolean
run_on (const TmapCall *call, GError **error)
{
  if (!change_setting (call, TMAP_SETTING_ENABLED, "on", error))
    return FALSE;
  tmap_client_say (call->client, call->place, "on. \\test tilemap1 shows an example, and \\tilemap help the commands");
  return TRUE;
}

static gboolean
run_off (const TmapCall *call, GError **error)
{
  if (!change_setting (call, TMAP_SETTING_ENABLED, "off", error))
    return FALSE;
  tmap_client_say (call->client, call->place, "off. Tags stay as text until \\tilemap on");
  return TRUE;
}

static char *
dup_setting_row (const TmapCall *call, TmapSetting setting)
{
  g_autofree char *text = tmap_settings_dup_shown (call->client->settings, setting);
  const TmapSettingInfo *info = &tmap_setting_infos[setting];
  return g_strdup_printf ("%s = %s (%s)", info->key, *text != '\0' ? text : "none", info->help);
}

static gboolean
run_set (const TmapCall *call, GError **error)
{
  TmapSetting setting = 0;
  if (call->n_words == 0)
    {
      tmap_client_say (call->client, call->place, "settings; \\tilemap set KEY VALUE changes one");
      for (; setting < TMAP_N_SETTINGS; setting++)
        {
          g_autofree char *row = dup_setting_row (call, setting);
          tmap_client_say_row (call->client, call->place, "%s", row);
        }
      return TRUE;
    }
  g_autofree char *value = tmap_call_dup_rest (call, 1);
  if (!tmap_setting_find (call->words[0], &setting, error)
      || (value != NULL && !change_setting (call, setting, value, error)))
    return FALSE;
  g_autofree char *row = dup_setting_row (call, setting);
  tmap_client_say (call->client, call->place, "%s", row);
  if (setting == TMAP_SETTING_PREVIEW_STYLE)
    {
      tmap_style_say (call->client, call->place);
      tmap_previews_refit_pin (call->previews, call->place);
    }
  return TRUE;
}

static gboolean
run_allow (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  TmapRecord *record = tmap_choice_find (call->store, call->place, typed, error);
  if (record == NULL || !tmap_consent_check_unchanged (call->client->settings, record, error))
    return FALSE;
  g_autofree char *hosts = tmap_consent_dup_missing (call->client->settings, record);
  if (hosts != NULL)
    tmap_client_say (call->client, call->place, "map %s may download from %s", record->id, hosts);
  else
    tmap_client_say (call->client, call->place, "map %s needs no more consent", record->id);
  tmap_consent_allow_missing (call->client->settings, record);
  tmap_store_announce (call->store, (TmapNews){ TMAP_NEWS_CONSENT, record });
  return TRUE;
}

static gboolean
run_trust (const TmapCall *call, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *pattern = tmap_origin_parse_pattern (call->words[0], &failure);
  if (pattern != NULL)
    tmap_settings_trust (call->client->settings, pattern, TRUE, &failure);
  if (!has_taken_effect (call, failure, error))
    return FALSE;
  tmap_client_say (call->client, call->place, "%s is trusted: maps download from it without asking", pattern);
  tmap_store_announce (call->store, (TmapNews){ TMAP_NEWS_CONSENT });
  return TRUE;
}

static gboolean
run_untrust (const TmapCall *call, GError **error)
{
  g_autofree char *pattern = tmap_origin_parse_pattern (call->words[0], error);
  if (pattern == NULL)
    return FALSE;
  g_autoptr (GError) failure = NULL;
  tmap_settings_untrust (call->client->settings, pattern, &failure);
  if (tmap_consent_revoke (call->store, pattern) && g_error_matches (failure, TMAP_ERROR, TMAP_ERROR_USAGE))
    g_clear_error (&failure);
  if (!has_taken_effect (call, failure, error))
    return FALSE;
  tmap_client_say (call->client, call->place, "%s is no longer trusted", pattern);
  tmap_store_announce (call->store, (TmapNews){ TMAP_NEWS_CONSENT });
  return TRUE;
}

static gboolean
run_trusted (const TmapCall *call, GError **error)
{
  g_auto (GStrv) hosts = tmap_settings_dup_trusted (call->client->settings);
  tmap_client_say (call->client, call->place, "%s",
                   hosts[0] != NULL ? "trusted hosts:" : "no host is trusted; \\tilemap trust HOST adds one");
  for (GStrv host = hosts; *host != NULL; host++)
    tmap_client_say_row (call->client, call->place, "%s", *host);
  return TRUE;
}

static char *
dup_stand_in (const char *typed, GError **error)
{
  g_autofree char *location = tmap_builtin_or_location (typed);
  if (tmap_location_is_builtin (location))
    {
      g_autoptr (GBytes) sheet = tmap_builtin_read (location, error);
      return sheet != NULL ? g_steal_pointer (&location) : NULL;
    }
  if (!g_file_test (location, G_FILE_TEST_IS_REGULAR))
    return tmap_fail_null (error, TMAP_ERROR_USAGE, "%s is not a file; expected an image or builtin:NAME", location);
  return g_steal_pointer (&location);
}

static gboolean
run_sheet (const TmapCall *call, GError **error)
{
  TmapRecord *record = tmap_choice_find (call->store, call->place, call->words[0], error);
  if (record == NULL)
    return FALSE;
  g_autofree char *url = record->tag->tiles != NULL ? tmap_location_resolve (NULL, record->tag->tiles, NULL)
                                                    : g_strdup (record->session.linked_sheet);
  if (url == NULL && record->tag->src != NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "map %s is a link that has several sheets or none, or has not been previewed. Its window offers "
                      "a local file for any sheet that fails: \\tilemap view %s",
                      record->id, record->id);
  if (!tmap_location_is_url (url))
    return tmap_fail (error, TMAP_ERROR_USAGE, "map %s names no sheet by URL, so there is none to replace", record->id);

  g_autofree char *typed = tmap_call_dup_rest (call, 1);
  gboolean is_off = g_ascii_strcasecmp (typed, "off") == 0;
  g_autofree char *location = is_off ? NULL : dup_stand_in (typed, error);
  if (location == NULL && !is_off)
    return FALSE;
  g_autoptr (GError) failure = NULL;
  tmap_settings_set_stand_in (call->client->settings, url, location, &failure);
  if (!has_taken_effect (call, failure, error))
    return FALSE;
  tmap_client_say (call->client, call->place, "%s stands in for %s", is_off ? "nothing" : location, url);
  tmap_consent_change_sheet (call->store, record);
  return TRUE;
}

/* clang-format off */
const TmapCommand tmap_switch_commands[] = {
  { "on", "", 0, 0, run_on, { 0 }, "show the maps that people post" },
  { "off", "", 0, 0, run_off, { 0 }, "leave tags as text" },
  { NULL },
};

const TmapCommand tmap_setting_commands[] = {
  { "allow", "MAP", 1, TMAP_ANY_WORDS, run_allow, { TMAP_COMPLETE_ID }, "let that map download from the hosts that it names" },
  { "trust", "HOST[:PORT]", 1, 1, run_trust, { 0 }, "always download from that host" },
  { "untrust", "HOST[:PORT]", 1, 1, run_untrust, { TMAP_COMPLETE_HOST }, "ask again for that host" },
  { "trusted", "", 0, 0, run_trusted, { 0 }, "list the trusted hosts" },
  { "sheet", "MAP FILE|SET|off", 2, TMAP_ANY_WORDS, run_sheet, { TMAP_COMPLETE_ID, TMAP_COMPLETE_FILE | TMAP_COMPLETE_TILESET }, "use these tiles wherever that map's sheet is named" },
  { "set", "[KEY [VALUE]]", 0, TMAP_ANY_WORDS, run_set, { TMAP_COMPLETE_SETTING, TMAP_COMPLETE_WORDS }, "show or change the settings", "on off" },
  { NULL },
};
/* clang-format on */
