#include "plugin/core/request.h"

#include "plugin/core/consent.h"
#include "plugin/core/outbox.h"
#include "plugin/core/table-record.h"

TmapMessage *
tmap_request_dup_message (TmapCore *core, TmapMessage base, const TmapRecord *record, TmapPlace place)
{
  /* The sender could learn the user's address on the map's own network, so that network's proxy is the one to use,
   * wherever the map is opened from. */
  g_autofree char *proxy = core->host->dup_proxy (core->client, record != NULL ? record->key.place : place);
  g_autofree char *tag = record != NULL ? tmap_record_dup_tag_text (record) : NULL;
  g_auto (GStrv) allowed = tmap_consent_dup_allowed (core, record);
  g_auto (GStrv) local = tmap_settings_dup_local (core->settings);
  g_auto (GStrv) stand_ins = tmap_settings_dup_stand_ins (core->settings);
  g_autofree char *table = record != NULL ? tmap_record_dup_game_text (record) : NULL;
  gboolean is_picture = base.kind == TMAP_MESSAGE_PREVIEW || base.kind == TMAP_MESSAGE_SAVE;
  g_autofree char *secret = record != NULL && !is_picture ? tmap_record_dup_secret_text (record) : NULL;
  if (record != NULL)
    {
      base.id = record->id;
      base.revision = record->revision;
      base.tag = tag;
      base.name = record->key.name;
      base.sender = record->key.sender;
      base.own = record->key.own;
    }
  base.table = table;
  base.secret = secret;
  base.network = place.network;
  base.channel = place.channel;
  base.line_bytes = tmap_outbox_get_line_bytes (core->outbox, place);
  base.proxy = proxy;
  base.allowed = (const char *const *) allowed;
  base.local = (const char *const *) local;
  base.stand_ins = (const char *const *) stand_ins;
  return tmap_message_dup (&base);
}
