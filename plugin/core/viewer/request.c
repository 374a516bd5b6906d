#include "plugin/core/viewer/request.h"

#include "plugin/core/maps/consent.h"
#include "plugin/core/store/table-record.h"

TmapDescription
tmap_request_describe (TmapClient *client, const TmapRecord *record, TmapPlace place, gboolean with_secret)
{
  /* The sender could learn the user's address on the map's own network, so that network's proxy is the one to use,
   * wherever the map is opened from. */
  TmapDescription map = { .network = place.network, .channel = place.channel };
  map.downloads = (TmapDownloads){ client->host->dup_proxy (client->data, record != NULL ? record->key.place : place),
                                   (const char *const *) tmap_consent_dup_allowed (client->settings, record),
                                   (const char *const *) tmap_settings_dup_local (client->settings),
                                   (const char *const *) tmap_settings_dup_stand_ins (client->settings) };
  if (record == NULL)
    return map;
  map.id = record->id;
  map.revision = record->revision;
  map.name = record->key.name;
  map.sender = record->key.sender;
  map.own = record->key.own;
  map.tag = tmap_record_dup_tag_text (record);
  map.table = tmap_record_dup_game_text (record);
  map.secret = with_secret && map.table != NULL ? tmap_record_dup_secret_text (record) : NULL;
  return map;
}

void
tmap_description_clear (TmapDescription *map)
{
  g_free ((char *) map->tag);
  g_free ((char *) map->table);
  g_free ((char *) map->secret);
  g_free ((char *) map->downloads.proxy);
  g_strfreev ((GStrv) map->downloads.allowed);
  g_strfreev ((GStrv) map->downloads.local);
  g_strfreev ((GStrv) map->downloads.stand_ins);
}
