#include "plugin/core/table/sender.h"

#include "base/error.h"
#include "chat/place.h"
#include "plugin/core/maps/choice.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/table/identity.h"
#include "plugin/core/table/links.h"
#include "table/cast.h"
#include "table/project.h"
#include "table/rules/rules.h"

/* Lines are numbered, so they cannot go ahead of others that wait. */
static gboolean
check_turn (const TmapSender *sender, const TmapForecast *forecast, GError **error)
{
  return !tmap_outbox_awaits_confirming (sender->outbox, forecast->place, forecast->name)
         || tmap_fail (error, TMAP_ERROR_USAGE,
                       "lines for '%s' are waiting; \\tilemap confirm or \\tilemap cancel first", forecast->name);
}

/* Playing */

/* Plays that have been judged at one table, and have not been sent. */
typedef struct
{
  char *id;
  gboolean is_example;
  TmapForecast forecast;
  TmapPlayed played;
} Judged;

static void
clear_judged (Judged *judged)
{
  g_free (judged->id);
  tmap_forecast_clear (&judged->forecast);
  tmap_played_clear (&judged->played);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Judged, clear_judged)

/* The .guest, .source and .has_window of @player are the caller's. */
static gboolean
judge (TmapSender *sender, const TmapRecord *record, const TmapPlays *plays, TmapPlayer player, Judged *judged,
       GError **error)
{
  TmapForecast *forecast = &judged->forecast;
  judged->id = g_strdup (record->id);
  judged->is_example = g_str_equal (record->key.sender, TMAP_EXAMPLE_SENDER);
  gboolean sends = !tmap_rules_only_tell (plays);
  if (sends && player.guest == NULL)
    tmap_identity_reclaim (sender->client, sender->store, tmap_store_peek (sender->store, record->id), FALSE);
  if ((sends && !judged->is_example && !tmap_outbox_check_place (sender->outbox, record->key.place, error))
      || !tmap_forecast_make (sender->client, sender->outbox, sender->secrets, record->key.place, record, NULL,
                              forecast, error)
      || (sends && !check_turn (sender, forecast, error)))
    return FALSE;
  g_autoptr (TmapSite) site = tmap_links_dup_site (record);
  player.nick = forecast->nick;
  player.owner = forecast->owner;
  player.secret = forecast->secret;
  player.site = site;
  player.line_bytes = tmap_outbox_get_line_bytes (sender->outbox, forecast->place);
  return tmap_rules_play (forecast->table, plays, &player, &judged->played, error);
}

/* What is hidden has no line to come back, so it is stored at once. */
static void
keep_private (TmapSender *sender, const Judged *judged)
{
  g_autoptr (TmapLock) lock = tmap_store_lock (sender->store);
  TmapRecord *record = tmap_store_get (sender->store, judged->id, NULL);
  g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
  if (table == NULL)
    return;
  gboolean looks_different = tmap_table_hides_something (table) || tmap_table_hides_something (judged->played.table);
  tmap_table_copy_private (table, judged->played.table);
  tmap_record_set_table (record, table);
  tmap_store_amend (sender->store, record);
  if (looks_different)
    tmap_store_announce (sender->store, (TmapNews){ TMAP_NEWS_TOKENS, record });
}

void
tmap_sender_print_notes (TmapSender *sender, TmapPlace place, const char *id, const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    {
      const char *note = notes->pdata[i];
      const TmapRecord *record = *note != ' ' ? tmap_choice_find_table (sender->store, place, id, NULL) : NULL;
      if (record != NULL)
        tmap_label_say (sender->client, place, record, "%s", note);
      else
        tmap_client_say_row (sender->client, place, "%s", note + (*note == ' '));
    }
}

static void
tell (TmapSender *sender, const Judged *judged, TmapPlaying how)
{
  if (how.notes == NULL)
    tmap_sender_print_notes (sender, judged->forecast.place, judged->id, judged->played.notes);
  for (guint i = 0; how.notes != NULL && i < judged->played.notes->len; i++)
    g_ptr_array_add (how.notes, g_strdup (judged->played.notes->pdata[i]));
}

/* An example is on nobody else's screen, so its lines are not sent. */
static gboolean
send_lines (TmapSender *sender, const Judged *judged, gboolean is_confirmed, GError **error)
{
  const TmapForecast *forecast = &judged->forecast;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_ptr_array_extend (lines, judged->played.lines, NULL, NULL);
  TmapShown shown;
  for (guint i = 0; judged->is_example && i < lines->len; i++)
    if (tmap_tables_take_line (sender->tables, &(TmapLine){ forecast->place, forecast->nick, lines->pdata[i], TRUE },
                               &shown))
      sender->client->host->print (sender->client->data, forecast->place, shown);
  /* Only a reveal can be long by surprise. */
  return judged->is_example || lines->len == 0
         || tmap_outbox_add (sender->outbox, forecast->place, forecast->name, (const char *const *) lines->pdata,
                             is_confirmed || judged->played.n_fog_lines <= 1, error);
}

/* Of the user's maps in @place that hold a player's token, other than @except_id, the last to be in play; or NULL. */
static char *
dup_party_id (TmapStore *store, TmapPlace place, const char *except_id)
{
  g_autoptr (GPtrArray) ids = tmap_store_list_own_ids (store, place);
  const char *best = NULL;
  gint64 best_us = -1;
  for (guint i = 0; i < ids->len; i++)
    {
      const TmapRecord *record = tmap_store_get (store, ids->pdata[i], NULL);
      g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
      if (table == NULL || g_str_equal (record->id, except_id) || record->in_play_us <= best_us
          || !tmap_cast_has_party (table))
        continue;
      best = ids->pdata[i];
      best_us = record->in_play_us;
    }
  return g_strdup (best);
}

/* The table that the players come to is sent whole, since some of them may never have had it. */
static gboolean
bring (TmapSender *sender, const TmapRecord *record, const TmapPlay *play, TmapPlaying how, GError **error)
{
  g_autofree char *this_id = g_strdup (record->id), *network = g_strdup (record->key.place.network),
                  *channel = g_strdup (record->key.place.channel);
  TmapPlace place = { network, channel };
  const TmapRecord *goal =
      tmap_choice_find_table (sender->store, place, play->name != NULL ? play->name : this_id, error);
  if (goal == NULL)
    return FALSE;
  if (!tmap_place_equal (goal->key.place, place))
    return tmap_fail (error, TMAP_ERROR_USAGE, "'%s' is in another conversation; expected one of your maps here",
                      goal->key.name);
  /* Posting the new map has put it in play already. */
  g_autofree char *to_id = g_strdup (goal->id);
  g_autofree char *from_id =
      g_str_equal (to_id, this_id) ? dup_party_id (sender->store, place, to_id) : g_strdup (this_id);
  if (from_id == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "no player has a token on another of your maps here");
  g_autoptr (TmapPlays) leaving = tmap_plays_new (), arriving = tmap_plays_new ();
  tmap_plays_add (leaving, (TmapPlay){ TMAP_PLAY_LEAVE });
  tmap_plays_add (arriving, (TmapPlay){ TMAP_PLAY_ARRIVE, .area = play->area });
  g_auto (Judged) left = { 0 }, come = { 0 };
  if ((record = tmap_store_get (sender->store, from_id, error)) == NULL
      || !judge (sender, record, leaving, (TmapPlayer){ .guest = how.guest }, &left, error)
      || (record = tmap_store_get (sender->store, to_id, error)) == NULL
      || !judge (sender, record, arriving, (TmapPlayer){ .source = left.forecast.table }, &come, error))
    return FALSE;
  TmapForecast after = come.forecast;
  after.table = come.played.table;
  const TmapTag *map = after.table->tag->src != NULL ? after.table->tag : after.secret;
  if (map == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the covered cells are not kept here; post the map again");
  if (!send_lines (sender, &left, TRUE, error)
      || !tmap_sender_send_whole (sender, &after, map, after.table->covered,
                                  &(TmapSending){ .is_confirmed = TRUE, .shifts = TRUE }, error))
    return FALSE;
  keep_private (sender, &left);
  keep_private (sender, &come);
  tmap_in_play_release (sender->store, place);
  tmap_in_play_set (sender->store, come.id, TMAP_PLAY_REASON_OPENED);
  g_ptr_array_insert (come.played.notes, 0, g_strdup ("is in play, and the players' tokens are on it"));
  tell (sender, &come, how);
  return TRUE;
}

static gboolean
play_now (TmapSender *sender, const TmapRecord *record, const TmapPlays *plays, TmapPlaying how, GError **error)
{
  TmapPlayKind kind = plays->list->len > 0 ? tmap_plays_get (plays, 0)->kind : TMAP_PLAY_LIST;
  if (kind == TMAP_PLAY_BRING)
    return bring (sender, record, tmap_plays_get (plays, 0), how, error);
  g_auto (Judged) judged = { 0 };
  if (!judge (sender, record, plays, (TmapPlayer){ .guest = how.guest, .has_window = how.has_window }, &judged, error))
    return FALSE;
  if (kind == TMAP_PLAY_PING
      && !tmap_ration_take (sender->pings, judged.forecast.place.network, judged.forecast.nick,
                            tmap_client_get_time (sender->client)))
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the limit is %d pings a minute; wait a moment",
                      TMAP_MAX_PINGS_A_MINUTE);
  gboolean changes = kind != TMAP_PLAY_PING && !tmap_rules_only_tell (plays);
  if (changes && !judged.is_example && kind != TMAP_PLAY_LOOK && how.guest == NULL)
    tmap_in_play_set (sender->store, judged.id, TMAP_PLAY_REASON_PLAYED);
  if (!send_lines (sender, &judged, how.is_confirmed, error))
    return FALSE;
  if (changes)
    keep_private (sender, &judged);
  const TmapTable *before = judged.forecast.table;
  if (before->tag->src != NULL && before->covered == NULL && judged.played.n_fog_lines > 0)
    tmap_links_warn_of_fog (sender->client, judged.forecast.place, before->tag);
  tell (sender, &judged, how);
  return TRUE;
}

/* A guest's notes are not for the user. */
static gboolean
resume (const TmapWaitingPlays *waiting, const TmapRecord *record, GError **error)
{
  g_autoptr (GPtrArray) unread = waiting->guest != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;
  TmapPlaying how = { .guest = waiting->guest, .is_confirmed = waiting->is_confirmed, .notes = unread };
  return tmap_links_check_grid (record, waiting->plays, error)
         && play_now (waiting->data, record, waiting->plays, how, error);
}

gboolean
tmap_sender_play (TmapSender *sender, const TmapRecord *record, const TmapPlays *plays, TmapPlaying how, GError **error)
{
  if (!tmap_links_check_grid (record, plays, error))
    return FALSE;
  TmapWaitingPlays waiting = { plays, how.guest, how.is_confirmed, resume, sender, sender->client, sender->store };
  return tmap_links_must_wait (record, plays) ? tmap_links_wait (sender->viewer, record, &waiting, error)
                                              : play_now (sender, record, plays, how, error);
}

gboolean
tmap_sender_take_play (gpointer data, const TmapMessage *request, GError **error)
{
  TmapSender *sender = data;
  g_autoptr (TmapPlays) plays = request->play.packed != NULL ? tmap_plays_unpack (request->play.packed) : NULL;
  if (request->map_id == NULL || plays == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the window's request is damaged");
  const TmapRecord *record = tmap_store_get (sender->store, request->map_id, error);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  if (record == NULL
      || !tmap_sender_play (sender, record, plays,
                            (TmapPlaying){ .is_confirmed = TRUE, .has_window = TRUE, .notes = notes }, error))
    return FALSE;
  g_autofree char *told = notes->len > 0 ? g_strjoinv ("; ", (GStrv) notes->pdata) : NULL;
  if (sender->viewer != NULL)
    tmap_viewer_answer (sender->viewer, (TmapMessage){ TMAP_MESSAGE_DONE, .done = { told } });
  return TRUE;
}

/* Sending a map */

static gboolean
send_tag (TmapSender *sender, TmapPlace place, const TmapTag *tag, const TmapSending *sending, GError **error)
{
  g_autofree char *text = tmap_tag_write (tag, sending->encoding, error);
  g_auto (GStrv) lines = text != NULL ? tmap_tag_cut (text, tmap_outbox_get_line_bytes (sender->outbox, place)) : NULL;
  return lines != NULL
         && tmap_outbox_add (sender->outbox, place, tag->name, (const char *const *) lines, sending->is_confirmed,
                             error);
}

gboolean
tmap_sender_send_plain (TmapSender *sender, const TmapForecast *forecast, const TmapTag *map,
                        const TmapSending *sending, GError **error)
{
  g_autoptr (TmapTable) seen = tmap_table_project (forecast->table, map, NULL);
  if (!send_tag (sender, forecast->place, seen->tag, sending, error))
    return FALSE;
  if (tmap_table_hides_something (forecast->table))
    tmap_secrets_expect (sender->secrets,
                         &(TmapSecret){ forecast->place, 0, (TmapTag *) map, .hidden = forecast->table });
  return TRUE;
}

gboolean
tmap_sender_send_whole (TmapSender *sender, const TmapForecast *forecast, const TmapTag *map, const guint8 *covered,
                        const TmapSending *sending, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_whole_write (forecast->table, map, covered);
  if (!check_turn (sender, forecast, error) || !send_tag (sender, forecast->place, tag, sending, error))
    return FALSE;
  TmapSecret secret = { forecast->place, forecast->table->round + 1, (TmapTag *) map, .is_shifted = sending->shifts };
  secret.hidden = sending->brings_hidden ? forecast->table : NULL;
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
