#include "plugin/core/healing/healer.h"

#include "base/limits.h"
#include "chat/place.h"
#include "plugin/core/healing/owner.h"
#include "plugin/core/healing/player.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/table/finder.h"
#include "plugin/core/table/identity.h"
#include "table/past.h"

#include <string.h>

#define ANY_TITLE "*"

struct TmapHealer
{
  TmapSender *sender;
  TmapLookout *lookout;
  GPtrArray *games; /* of TmapGame */
  TmapBudget budget;
  TmapRation *remarks; /* that others can cause, in each conversation */
};

static void
free_game (gpointer data)
{
  TmapGame *game = data;
  g_ptr_array_unref (game->recent);
  g_ptr_array_unref (game->asked);
  g_strfreev (game->witnesses);
  g_free (game->id);
  g_free (game);
}

static gboolean
is_on (const TmapHealer *healer)
{
  const TmapSettings *settings = healer->sender->client->settings;
  return tmap_settings_get_int (settings, TMAP_SETTING_HEALING)
         && tmap_settings_get_int (settings, TMAP_SETTING_ENABLED);
}

/* Seats */

static TmapGame *
find_game (const TmapHealer *healer, const TmapRecord *record)
{
  for (guint i = 0; i < healer->games->len; i++)
    if (g_str_equal (((TmapGame *) healer->games->pdata[i])->id, record->id))
      return healer->games->pdata[i];
  return NULL;
}

static TmapGame *
add_game (TmapHealer *healer, const TmapRecord *record, gint64 now_ms)
{
  gint64 age_ms = g_get_real_time () / 1000 - (gint64) record->file.st_mtime * 1000;
  TmapGame game = { g_strdup (record->id), now_ms - MAX (age_ms, 0), TMAP_NEVER, TMAP_NEVER, .whole_ms = TMAP_NEVER };
  game.recent = g_ptr_array_new_with_free_func (g_free);
  game.asked = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (healer->games, g_memdup2 (&game, sizeof game));
  return healer->games->pdata[healer->games->len - 1];
}

static TmapRole
find_role (const TmapSeat *seat)
{
  const TmapMapKey *key = &seat->record->key;
  if (seat->nick == NULL || g_str_equal (key->sender, TMAP_EXAMPLE_SENDER))
    return TMAP_ROLE_NONE;
  if (tmap_nick_equal (key->sender, seat->nick))
    return key->own ? TMAP_ROLE_OWNER : TMAP_ROLE_NONE;
  return tmap_past_has_played (seat->table, seat->nick) ? TMAP_ROLE_PLAYER : TMAP_ROLE_NONE;
}

/* @seat starts zeroed, and needs clearing. Fails if there is no table. */
static gboolean
sit (TmapHealer *healer, TmapRecord *record, TmapSeat *seat)
{
  seat->table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
  if (seat->table == NULL)
    return FALSE;
  seat->sender = healer->sender;
  seat->lookout = healer->lookout;
  seat->record = record;
  seat->nick = tmap_client_dup_nick (healer->sender->client, record->key.place);
  seat->now_ms = tmap_client_get_time (healer->sender->client);
  seat->role = is_on (healer) ? find_role (seat) : TMAP_ROLE_NONE;
  if (seat->role != TMAP_ROLE_NONE && (seat->game = find_game (healer, record)) == NULL)
    seat->game = add_game (healer, record, seat->now_ms);
  return TRUE;
}

static void
clear_seat (TmapSeat *seat)
{
  g_clear_pointer (&seat->table, tmap_table_unref);
  g_free (seat->nick);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TmapSeat, clear_seat)

static TmapRecord *
get_in_play (const TmapHealer *healer, TmapPlace place)
{
  const TmapRecord *record = tmap_in_play_peek (healer->sender->store, place);
  g_autofree char *id = record != NULL ? g_strdup (record->id) : NULL;
  return id != NULL ? tmap_store_get (healer->sender->store, id, NULL) : NULL;
}

static void
take_news (gpointer data, const TmapNews *news)
{
  g_auto (TmapSeat) seat = { 0 };
  if ((news->update == NULL && news->kind != TMAP_NEWS_MAP) || !is_on (data) || !sit (data, news->record, &seat)
      || !tmap_table_is_used (seat.table))
    return;
  /* The user's own move has come back only after a new round, and may be their first. No other line is taken
   * while they are not connected. */
  if (seat.role != TMAP_ROLE_OWNER && news->player != NULL
      && (seat.nick == NULL || tmap_nick_equal (news->player, seat.nick))
      && tmap_past_take (seat.table, news->update, news->player))
    {
      tmap_seat_save (&seat, FALSE);
      take_news (data, &(TmapNews){ TMAP_NEWS_MAP, news->record, TRUE });
    }
  else if (seat.role == TMAP_ROLE_OWNER)
    tmap_owner_follow (&seat, news);
  else if (seat.role == TMAP_ROLE_PLAYER)
    tmap_player_follow (&seat, news);
}

TmapHealer *
tmap_healer_new (TmapSender *sender, TmapLookout *lookout)
{
  TmapHealer *healer = g_new0 (TmapHealer, 1);
  healer->sender = sender;
  healer->lookout = lookout;
  healer->games = g_ptr_array_new_with_free_func (free_game);
  healer->remarks = tmap_ration_new (1);
  tmap_store_listen (sender->store, take_news, healer);
  return healer;
}

void
tmap_healer_free (TmapHealer *healer)
{
  g_ptr_array_unref (healer->games);
  tmap_ration_free (healer->remarks);
  g_free (healer);
}

/* Listening */

static gboolean
may_remark (TmapHealer *healer, TmapPlace place)
{
  return tmap_ration_take (healer->remarks, place.network, place.channel,
                           tmap_client_get_time (healer->sender->client));
}

/* One who lacks the table cannot name its owner. */
static void
take_wish (TmapHealer *healer, const TmapLine *line, const char *nick, const TmapUpdate *update)
{
  TmapUpdate named = *update;
  if (*named.owner.text == '\0')
    named.owner = tmap_mark_from_nick (nick);
  TmapRecord *record = g_str_equal (update->title.text, ANY_TITLE)
                           ? get_in_play (healer, line->place)
                           : tmap_finder_find (healer->sender->store, line, nick, &named);
  g_auto (TmapSeat) seat = { 0 };
  if (!sit (healer, record, &seat))
    return;
  if (seat.role == TMAP_ROLE_OWNER)
    tmap_owner_take_wish (&seat, update->round);
  else if (find_role (&seat) == TMAP_ROLE_OWNER && may_remark (healer, line->place))
    tmap_label_say (healer->sender->client, line->place, record, "is asked for by %s; \\tilemap sync %s sends it",
                    line->sender, record->id);
}

static void
take_check (TmapHealer *healer, const TmapLine *line, const char *nick, const TmapUpdate *update)
{
  TmapSender *sender = healer->sender;
  TmapDigest digest;
  g_auto (GStrv) entries = tmap_check_read (update, &digest);
  gboolean is_from_owner = *update->owner.text == '\0';
  g_auto (TmapSeat) seat = { 0 };
  if (entries == NULL)
    return;
  for (GStrv entry = entries; *entry != NULL; entry++)
    {
      g_autofree char *whole = *entry, *named = g_strndup (whole, strcspn (whole, " "));
      g_autofree char *local = tmap_identity_dup_local (named, line->sender);
      *entry = g_strconcat (local, whole + strlen (named), NULL);
    }
  if (is_from_owner)
    tmap_identity_follow (sender->client, sender->store, line, update->title, update->round);
  if (!sit (healer, tmap_finder_find (sender->store, line, nick, update), &seat))
    {
      if (is_from_owner && may_remark (healer, line->place))
        tmap_client_say (sender->client, line->place, "you lack the table '%s' of %s; \\tilemap sync asks for it",
                         update->title.text, line->sender);
    }
  else if (seat.role == TMAP_ROLE_OWNER)
    tmap_owner_take_check (&seat, line->sender, update, digest, entries);
  else if (tmap_nick_equal (line->sender, seat.record->key.sender))
    {
      gboolean was_out_of_date = tmap_table_is_out_of_date (seat.table);
      tmap_player_take_check (&seat, update, digest, entries);
      if (seat.role == TMAP_ROLE_NONE && !was_out_of_date && tmap_table_is_out_of_date (seat.table))
        tmap_label_say (sender->client, line->place, seat.record, "is out of date; \\tilemap sync asks %s for it",
                        line->sender);
    }
}

gboolean
tmap_healer_take_line (TmapHealer *healer, const TmapLine *line)
{
  const char *words = tmap_line_get_words (line);
  g_auto (TmapUpdate) update = { 0 };
  if (!tmap_update_parse (words, &update, NULL)
      || (update.kind != TMAP_UPDATE_CHECK && update.kind != TMAP_UPDATE_MISSED && update.kind != TMAP_UPDATE_SYNC))
    return FALSE;
  g_autofree char *nick = tmap_client_dup_nick (healer->sender->client, line->place);
  /* What a bouncer plays back was true of an earlier table. */
  if (nick == NULL || line->own || tmap_nick_equal (nick, line->sender) || tmap_line_is_replay (line))
    return TRUE;
  (update.kind == TMAP_UPDATE_SYNC ? take_wish : take_check) (healer, line, nick, &update);
  return TRUE;
}

void
tmap_healer_take_join (TmapHealer *healer, TmapPlace place, const char *nick)
{
  TmapStore *store = healer->sender->store;
  const TmapRecord *in_play = is_on (healer) ? tmap_in_play_peek (store, place) : NULL;
  if (in_play == NULL)
    return;
  g_autofree char *user = tmap_client_dup_nick (healer->sender->client, place);
  gboolean is_user = user != NULL && tmap_nick_equal (user, nick);
  /* Most who come concern only the owner. */
  if (!is_user && !in_play->key.own && !tmap_nick_equal (in_play->key.sender, nick))
    return;
  TmapRecord *record = get_in_play (healer, place);
  if (is_user && record != NULL && find_game (healer, record) != NULL)
    tmap_identity_reclaim (healer->sender->client, store, record, FALSE);
  g_auto (TmapSeat) seat = { 0 };
  if (!sit (healer, record, &seat))
    return;
  if (seat.role == TMAP_ROLE_OWNER)
    tmap_owner_welcome (&seat, is_user);
  else if (seat.role == TMAP_ROLE_PLAYER)
    tmap_player_rejoin (&seat);
}

/* Speaking */

gboolean
tmap_healer_ask (TmapHealer *healer, TmapPlace place, const TmapRecord *record, const char *name, GError **error)
{
  g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
  g_autofree char *valid = g_utf8_make_valid (record != NULL ? record->key.name : name != NULL ? name : ANY_TITLE, -1);
  TmapUpdate wish = { tmap_title_from_name (valid), .round = table != NULL ? table->round : 0, .kind = TMAP_UPDATE_SYNC,
                      .data = "please" };
  if (record != NULL)
    wish.owner = tmap_mark_from_nick (record->key.sender);
  g_autofree char *line = tmap_update_write (&wish);
  if (!tmap_outbox_add (healer->sender->outbox, record != NULL ? record->key.place : place, valid,
                        (const char *[]){ line, NULL }, TRUE, error))
    return FALSE;
  tmap_client_say (healer->sender->client, place,
                   "asking %s for the table. If it does not come within a minute, they can type \\tilemap sync",
                   record != NULL ? record->key.sender : "its owner");
  return TRUE;
}

static gint64
get_time (const TmapGame *game)
{
  return MIN (game->whole_ms, MIN (game->pause_ms, game->soon_ms));
}

gint64
tmap_healer_get_deadline (const TmapHealer *healer)
{
  gint64 deadline_ms = TMAP_NEVER;
  /* A client says what its table is only when none of its own lines is still on the way. */
  for (guint i = 0; i < healer->games->len && tmap_outbox_is_idle (healer->sender->outbox); i++)
    deadline_ms = MIN (deadline_ms, get_time (healer->games->pdata[i]));
  return deadline_ms;
}

void
tmap_healer_tick (TmapHealer *healer)
{
  TmapSender *sender = healer->sender;
  for (guint i = 0; i < healer->games->len && tmap_outbox_is_idle (sender->outbox); i++)
    {
      TmapGame *game = healer->games->pdata[i];
      g_auto (TmapSeat) seat = { 0 };
      if (get_time (game) > tmap_client_get_time (sender->client))
        continue;
      tmap_settings_reload (sender->client->settings, NULL);
      if (!sit (healer, tmap_store_get (sender->store, game->id, NULL), &seat) || seat.role == TMAP_ROLE_NONE
          || tmap_outbox_awaits_confirming (sender->outbox, seat.record->key.place, seat.record->key.name))
        game->whole_ms = game->pause_ms = game->soon_ms = TMAP_NEVER;
      else if (seat.role == TMAP_ROLE_OWNER)
        tmap_owner_speak (&seat, &healer->budget);
      else
        tmap_player_speak (&seat, &healer->budget);
    }
}
