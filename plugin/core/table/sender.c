#include "plugin/core/table/sender.h"

#include "base/error.h"
#include "plugin/core/maps/in-play.h"

/* Lines are numbered, so they cannot go ahead of others that wait. */
static gboolean
check_turn (const TmapSender *sender, const TmapForecast *forecast, GError **error)
{
  return !tmap_outbox_awaits_confirming (sender->outbox, forecast->place, forecast->name)
         || tmap_fail (error, TMAP_ERROR_USAGE,
                       "lines for '%s' are waiting; \\tilemap confirm or \\tilemap cancel first", forecast->name);
}

/* Playing */

/* An example is on nobody else's screen, so its lines are not sent. */
static void
play_alone (const TmapSender *sender, const TmapForecast *forecast, GStrv lines)
{
  TmapShown shown;
  for (; *lines != NULL; lines++)
    if (tmap_tables_take_line (sender->tables, &(TmapLine){ forecast->place, forecast->nick, *lines, TRUE }, &shown))
      sender->client->host->print (sender->client->data, forecast->place, shown);
}

gboolean
tmap_sender_play (TmapSender *sender, const TmapRecord *record, const TmapPlay *play, gboolean is_confirmed,
                  GError **error)
{
  gboolean is_example = g_str_equal (record->key.sender, TMAP_EXAMPLE_SENDER);
  g_auto (TmapForecast) forecast = { 0 };
  if ((!is_example && !tmap_outbox_check_place (sender->outbox, record->key.place, error))
      || !tmap_forecast_make (sender->client, sender->outbox, sender->secrets, record->key.place, record, NULL,
                              &forecast, error)
      || !check_turn (sender, &forecast, error))
    return FALSE;
  TmapSize learned = record->session.linked_size;
  TmapPlayer player = { forecast.nick, forecast.owner, forecast.secret, tmap_table_get_bounds (forecast.table),
                        tmap_outbox_get_line_bytes (sender->outbox, forecast.place) };
  if (forecast.table->tag->src != NULL && learned.width > 0)
    player.bounds = tmap_rect_intersect (player.bounds, (TmapRect){ 0, 0, learned.width, learned.height });
  g_auto (GStrv) lines = tmap_play_dup_lines (forecast.table, play, &player, error);
  if (lines == NULL)
    return FALSE;
  if (play->kind == TMAP_UPDATE_PING
      && !tmap_ration_take (sender->pings, forecast.place.network, forecast.nick,
                            tmap_client_get_time (sender->client)))
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the limit is %d pings a minute; wait a moment",
                      TMAP_MAX_PINGS_A_MINUTE);
  g_autofree char *id = g_strdup (record->id);
  if (play->kind != TMAP_UPDATE_PING && !is_example)
    tmap_in_play_set (sender->store, id, TMAP_PLAY_REASON_PLAYED);
  if (is_example)
    play_alone (sender, &forecast, lines);
  return is_example
         || tmap_outbox_add (sender->outbox, forecast.place, forecast.name, (const char *const *) lines,
                             is_confirmed || lines[1] == NULL, error);
}

gboolean
tmap_sender_take_play (gpointer data, const TmapMessage *request, GError **error)
{
  TmapSender *sender = data;
  const TmapPlayRequest *asked = &request->play;
  gsize mask_size = 0;
  TmapPlay play = { .kind = asked->kind,
                    .area = asked->area,
                    .name = asked->name,
                    .origin = asked->origin,
                    .mask = asked->mask != NULL ? g_bytes_get_data (asked->mask, &mask_size) : NULL };
  if (request->map_id == NULL || asked->kind > TMAP_UPDATE_HIDE
      || (asked->mask != NULL && mask_size != (gsize) play.area.width * play.area.height))
    return tmap_fail (error, TMAP_ERROR_INVALID, "the window's request is damaged");
  const TmapRecord *record = tmap_store_get (sender->store, request->map_id, error);
  return record != NULL && tmap_sender_play (sender, record, &play, TRUE, error);
}

/* Sending a map */

gboolean
tmap_sender_send_tag (TmapSender *sender, TmapPlace place, const TmapTag *tag, const TmapSending *sending,
                      GError **error)
{
  g_autofree char *text = tmap_tag_write (tag, sending->encoding, error);
  g_auto (GStrv) lines = text != NULL ? tmap_tag_cut (text, tmap_outbox_get_line_bytes (sender->outbox, place)) : NULL;
  return lines != NULL
         && tmap_outbox_add (sender->outbox, place, tag->name, (const char *const *) lines, sending->is_confirmed,
                             error);
}

gboolean
tmap_sender_send_whole (TmapSender *sender, const TmapForecast *forecast, const TmapTag *map, const guint8 *covered,
                        const TmapSending *sending, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_whole_write (forecast->table, map, covered);
  if (!check_turn (sender, forecast, error) || !tmap_sender_send_tag (sender, forecast->place, tag, sending, error))
    return FALSE;
  TmapSecret secret = { forecast->place, forecast->table->round + 1, (TmapTag *) map };
  if (sending->path != NULL)
    secret.source = tmap_mark_from_text (sending->path);
  tmap_secrets_expect (sender->secrets, &secret);
  return TRUE;
}

gboolean
tmap_sender_sync (TmapSender *sender, const TmapRecord *record, GError **error)
{
  g_auto (TmapForecast) forecast = { 0 };
  if (!tmap_outbox_check_place (sender->outbox, record->key.place, error)
      || !tmap_forecast_make (sender->client, sender->outbox, sender->secrets, record->key.place, record, NULL,
                              &forecast, error))
    return FALSE;
  if (forecast.owner != NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "only the table's owner, %s, can send it again", forecast.owner);
  if (forecast.secret == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the covered cells are not kept here; post the map again");
  return tmap_sender_send_whole (sender, &forecast, forecast.secret, forecast.table->covered, &(TmapSending){ 0 },
                                 error);
}
