#include "plugin/core/maps/in-play.h"

#include "chat/place.h"

const TmapRecord *
tmap_in_play_peek (const TmapStore *store, TmapPlace place)
{
  g_autoptr (GPtrArray) records = tmap_store_peek_all (store);
  const TmapRecord *game = NULL;
  for (guint i = 0; i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      if (record->in_play_us > (game != NULL ? game->in_play_us : 0) && tmap_place_equal (record->key.place, place)
          && !tmap_store_is_for_other_client (store, record))
        game = record;
    }
  return game;
}

static void
displace (const TmapRecord *game, TmapRecord *record, TmapPlayReason reason)
{
  record->in_play_us = MAX (g_get_real_time (), game != NULL ? game->in_play_us + 1 : 0);
  record->play_reason = reason;
}

void
tmap_in_play_set (TmapStore *store, const char *id, TmapPlayReason reason)
{
  g_autoptr (TmapLock) lock = tmap_store_lock (store);
  TmapRecord *record = tmap_store_get (store, id, NULL);
  const TmapRecord *game = record != NULL ? tmap_in_play_peek (store, record->key.place) : NULL;
  gboolean is_settled =
      game != NULL
      && (game == record ? game->play_reason >= reason
                         : game->play_reason == TMAP_PLAY_REASON_CHOSEN && reason == TMAP_PLAY_REASON_PLAYED);
  if (record == NULL || is_settled)
    return;
  displace (game, record, reason);
  tmap_store_amend (store, record);
}

void
tmap_in_play_release (TmapStore *store, TmapPlace place)
{
  g_autoptr (TmapLock) lock = tmap_store_lock (store);
  const TmapRecord *game = tmap_in_play_peek (store, place);
  g_autofree char *id = game != NULL ? g_strdup (game->id) : NULL;
  TmapRecord *record = id != NULL ? tmap_store_get (store, id, NULL) : NULL;
  if (record == NULL)
    return;
  record->play_reason = TMAP_PLAY_REASON_PLAYED;
  tmap_store_amend (store, record);
}

void
tmap_in_play_follow (const TmapStore *store, TmapRecord *record, const TmapLine *line)
{
  if (record->in_play_us > 0)
    return;
  const TmapRecord *game = tmap_in_play_peek (store, record->key.place);
  gboolean is_replay = tmap_line_is_replay (line);
  gboolean is_from_owner = tmap_nick_equal (line->sender, record->key.sender);
  /* A bouncer that plays back a whole evening must leave its last table in play. */
  if (game == NULL
      || (is_from_owner && (record->key.own || tmap_nick_equal (line->sender, game->key.sender))
          && (!is_replay || game->play_reason == TMAP_PLAY_REASON_REPLAYED)))
    displace (game, record, is_replay ? TMAP_PLAY_REASON_REPLAYED : TMAP_PLAY_REASON_OPENED);
}

void
tmap_in_play_follow_party (const TmapStore *store, TmapRecord *record, const TmapLine *line)
{
  const TmapRecord *game = tmap_in_play_peek (store, record->key.place);
  if (game != NULL && game != record && !record->key.own && tmap_nick_equal (line->sender, game->key.sender)
      && !tmap_line_is_replay (line))
    displace (game, record, TMAP_PLAY_REASON_OPENED);
}
