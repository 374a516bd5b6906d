#include "viewer/serve/request.h"

#include "base/error.h"
#include "base/limits.h"
#include "map/tag/tag.h"

#include <string.h>

/* Posting a link again means that the file behind it has changed. Each revision of a link is therefore downloaded once,
 * when it is first asked for. */
static gint64
get_first_request_time (const TmapChatMap *map)
{
  static GHashTable *times;
  if (times == NULL)
    times = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *key = g_strdup_printf ("%u %s", map->revision, map->id != NULL ? map->id : "");
  const gint64 *known = g_hash_table_lookup (times, key);
  if (known != NULL)
    return *known;
  if (g_hash_table_size (times) >= TMAP_MAX_STORED_MAPS)
    g_hash_table_remove_all (times);
  gint64 now_us = g_get_real_time ();
  g_hash_table_insert (times, g_steal_pointer (&key), g_memdup2 (&now_us, sizeof now_us));
  return now_us;
}

static gboolean
is_link (const char *text)
{
  g_autoptr (TmapTag) tag =
      strstr (text, "src") != NULL ? tmap_tag_parse (text, strlen (text), NULL, NULL, NULL) : NULL;
  return tag != NULL && tag->src != NULL;
}

TmapSource *
tmap_request_dup_source (const TmapChatMap *map)
{
  g_autoptr (GBytes) bytes = map->tag != NULL ? g_bytes_new_take (g_strdup (map->tag), strlen (map->tag)) : NULL;
  return tmap_source_dup (&(TmapSource){
      .bytes = bytes,
      .stand_ins = map->downloads.stand_ins,
      .policy = { map->downloads.proxy, map->downloads.allowed, map->downloads.local },
      .fresh_after_us = map->tag != NULL && is_link (map->tag) ? get_first_request_time (map) : 0,
  });
}

void
tmap_request_reply (const TmapMessage *request, TmapMessage reply, TmapSendFunc send)
{
  reply.answers = request->serial;
  if (reply.answers != 0)
    send (&reply);
}

TmapMessage
tmap_request_explain (TmapLoadStatus status, const char *reason)
{
  TmapFailure cause = status.state == TMAP_LOAD_NEEDS_CONSENT                          ? TMAP_FAILURE_NEEDS_CONSENT
                      : g_error_matches (status.error, TMAP_ERROR, TMAP_ERROR_ADDRESS) ? TMAP_FAILURE_NEEDS_TRUST
                                                                                       : TMAP_FAILURE_OTHER;
  return (TmapMessage){ TMAP_MESSAGE_FAILED, .failed = { cause, reason, status.origin } };
}
