/* The commands that bring in people without the plugin. */
#include "base/error.h"
#include "chat/place.h"
#include "plugin/core/commands/call.h"
#include "plugin/core/maps/choice.h"

static gboolean
run_share (const TmapCall *call, GError **error)
{
  g_autofree char *typed = tmap_call_dup_rest (call, 0);
  if (typed != NULL && g_ascii_strcasecmp (typed, "off") == 0)
    return tmap_shares_end (call->shares, call->place, error);
  const TmapSettings *settings = call->client->settings;
  if (*tmap_settings_get_text (settings, TMAP_SETTING_WEB_LISTEN) == '\0'
      && *tmap_settings_get_text (settings, TMAP_SETTING_UPLOAD_URL) == '\0')
    {
      tmap_client_say (call->client, call->place,
                       "to share pictures through a paste host or soju, type \\tilemap set upload-url URL");
      tmap_client_say (call->client, call->place,
                       "or, for a live page on your own server, \\tilemap set web-listen ADDRESS:PORT and "
                       "\\tilemap set web-url URL");
      return TRUE;
    }
  const TmapRecord *record = tmap_choice_find_table (call->store, call->place, typed, error);
  if (record != NULL && !tmap_place_equal (record->key.place, call->place))
    return tmap_fail (error, TMAP_ERROR_USAGE, "'%s' is in another conversation; type this there", record->key.name);
  if (record == NULL || !tmap_shares_post (call->shares, record, error))
    return FALSE;
  const char *address = tmap_settings_get_text (settings, TMAP_SETTING_WEB_LISTEN);
  if (*tmap_settings_get_text (settings, TMAP_SETTING_WEB_URL) == '\0'
      && g_regex_match_simple ("^(127\\.|0\\.0\\.0\\.0:|localhost:|\\[::1?\\])", address, 0, 0))
    tmap_client_say (call->client, call->place,
                     "the link will open only on this computer; \\tilemap set web-url URL says where others reach it");
  return TRUE;
}

static gboolean
run_guests (const TmapCall *call, GError **error)
{
  const char *typed = call->words[0];
  gboolean is_on = typed != NULL && g_ascii_strcasecmp (typed, "on") == 0;
  if (typed != NULL && !is_on && g_ascii_strcasecmp (typed, "off") != 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "found '%s'; expected on or off", typed);
  if (is_on && !tmap_settings_get_int (call->client->settings, TMAP_SETTING_ENABLED))
    return tmap_fail (error, TMAP_ERROR_USAGE, "the plugin is off; type \\tilemap on first");
  if (typed != NULL && !tmap_guests_set (call->guests, call->place, is_on, error))
    return FALSE;
  tmap_client_say (call->client, call->place, "guests are %s",
                   tmap_guests_are_on (call->guests, call->place)
                       ? "on here: your client carries out !move and other ! commands for people without the plugin"
                       : "off here");
  return TRUE;
}

/* clang-format off */
const TmapCommand tmap_share_commands[] = {
  { "share", "[MAP|off]", 0, TMAP_ANY_WORDS, run_share, { TMAP_COMPLETE_ID | TMAP_COMPLETE_MAP | TMAP_COMPLETE_WORDS }, "post a link to the map, for people without the plugin", "off" },
  { "guests", "[on|off]", 0, 1, run_guests, { TMAP_COMPLETE_WORDS }, "let people without the plugin play, by typing !move e4", "on off" },
  { NULL },
};
/* clang-format on */
