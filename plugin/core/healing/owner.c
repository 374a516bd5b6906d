#include "plugin/core/healing/owner.h"

#include "base/limits.h"
#include "plugin/core/maps/label.h"
#include "table/past.h"
#include "table/take.h"

#include <string.h>

#define PAUSE_MS 12000
#define ANSWER_MS 1000
/* For others to ask too, so that one tag serves them all. */
#define GATHER_MS 2000
/* For the players to tell what the owner has missed. */
#define LISTEN_MS 8000
/* A line that is this late may have crossed the tag. */
#define CROSSING_MS 8000
#define WITNESS_MS 120000
#define MOST_RECENT 32
#define MOST_WELCOMES 3
#define MOST_ROUNDS_AHEAD 100

static void
add_recent (TmapGame *game, const char *entry)
{
  if (!tmap_table_recalls (game->recent, entry))
    g_ptr_array_insert (game->recent, 0, g_strdup (entry));
  g_ptr_array_set_size (game->recent, (int) MIN (game->recent->len, MOST_RECENT));
}

/* Listening */

/* The owner may have lost rounds with a full disk. */
static void
note_round (TmapSeat *seat, guint32 round)
{
  seat->game->top_round = MAX (seat->game->top_round, MIN (round, seat->table->round + MOST_ROUNDS_AHEAD));
}

static void
note_line (TmapGame *game, const char *sender, const TmapUpdate *update)
{
  /* Cells that are covered again are never sent again. */
  for (guint i = game->recent->len; update->kind == TMAP_UPDATE_HIDE && i-- > 0;)
    {
      g_autofree char *nick = NULL;
      g_auto (TmapUpdate) earlier = { 0 };
      if (tmap_entry_parse (game->recent->pdata[i], &nick, &earlier) && earlier.kind == TMAP_UPDATE_REVEAL)
        g_ptr_array_remove_index (game->recent, i);
    }
  g_autofree char *entry = tmap_entry_write (sender, update);
  add_recent (game, entry);
}

void
tmap_owner_follow (TmapSeat *seat, const TmapNews *news)
{
  TmapGame *game = seat->game;
  const TmapUpdate *update = news->update;
  if (update != NULL && update->round < seat->table->round)
    {
      if (news->player == NULL || !tmap_past_take (seat->table, update, news->player))
        return;
      tmap_seat_save (seat, FALSE);
      tmap_game_hasten (&game->soon_ms, seat->now_ms + ANSWER_MS);
    }
  if (!news->is_new)
    return;
  if (update != NULL && update->round > seat->table->round)
    note_round (seat, update->round);
  else if (update != NULL)
    note_line (game, news->player, update);
  else
    {
      g_ptr_array_set_size (game->recent, 0);
      g_ptr_array_set_size (game->asked, 0);
      game->began_ms = seat->now_ms;
    }
  if (update != NULL || !game->is_resending)
    {
      game->played_ms = seat->now_ms;
      game->n_welcomes = 0;
    }
  game->is_resending &= update != NULL;
  game->pause_ms = seat->now_ms + PAUSE_MS;
  g_autoptr (GPtrArray) undone = update == NULL ? tmap_past_list_undone (seat->table, NULL) : NULL;
  if (tmap_table_is_out_of_date (seat->table) || (undone != NULL && undone->len > 0))
    tmap_game_hasten (&game->soon_ms, seat->now_ms + GATHER_MS);
}

/* A player's word counts for their own tokens. For other people's it counts only just after the owner was away, and
 * only if they had a token before that. */
static gboolean
is_believed (const TmapSeat *seat, const char *player, const char *mover)
{
  if (mover == NULL || g_ascii_strcasecmp (mover, player) == 0)
    return mover != NULL;
  return seat->game->witnesses != NULL && seat->now_ms - seat->game->back_ms < WITNESS_MS
         && g_strv_contains ((const char *const *) seat->game->witnesses, player);
}

static gboolean
take_entry (TmapSeat *seat, const char *player, const char *entry)
{
  g_autofree char *mover = NULL;
  g_auto (TmapUpdate) update = { 0 };
  if (!tmap_entry_parse (entry, &mover, &update) || !is_believed (seat, player, mover) || !tmap_past_concerns (&update)
      || update.round > seat->table->round)
    return FALSE;
  gboolean is_past = update.round < seat->table->round;
  update.count = update.n_changes = 0;
  gboolean is_taken = is_past ? tmap_past_take (seat->table, &update, mover)
                              : tmap_table_take_update (seat->table, &update, mover, NULL) == TMAP_TAKEN_NEW;
  /* What the owner knows to be later is the answer to an old line. */
  const char *answer = is_past ? tmap_past_find (seat->table, &update) : NULL;
  if (is_taken && !is_past)
    {
      note_line (seat->game, mover, &update);
      tmap_lookout_follow (seat->lookout, seat->record->id, seat->table, &update);
    }
  else if (!is_taken && answer != NULL)
    add_recent (seat->game, answer);
  return is_taken;
}

void
tmap_owner_take_check (TmapSeat *seat, const char *player, const TmapUpdate *update, TmapDigest digest, GStrv entries)
{
  TmapGame *game = seat->game;
  guint n_taken = 0;
  for (; *entries != NULL; entries++)
    n_taken += take_entry (seat, player, *entries);
  if (n_taken > 0)
    {
      tmap_seat_save (seat, TRUE);
      tmap_label_say (seat->sender->client, seat->record->key.place, seat->record,
                      "has caught up on %u %s that you missed, from the client of %s", n_taken,
                      n_taken == 1 ? "move" : "moves", player);
    }
  note_round (seat, update->round);
  if (update->kind != TMAP_UPDATE_MISSED)
    tmap_game_hasten (&game->soon_ms, seat->now_ms + ANSWER_MS);
  else if (update->round >= seat->table->round || seat->now_ms - game->began_ms > CROSSING_MS)
    {
      tmap_table_remember (game->asked, digest.text);
      tmap_game_hasten (&game->whole_ms, seat->now_ms + GATHER_MS);
    }
}

void
tmap_owner_take_wish (TmapSeat *seat, guint32 round)
{
  note_round (seat, round);
  seat->game->needed_ms = seat->now_ms;
  tmap_game_hasten (&seat->game->whole_ms, seat->now_ms + GATHER_MS);
}

void
tmap_owner_welcome (TmapSeat *seat, gboolean is_user)
{
  TmapGame *game = seat->game;
  if (is_user)
    {
      g_strfreev (game->witnesses);
      game->witnesses = tmap_past_list_players (seat->table);
      game->back_ms = seat->now_ms;
    }
  if (seat->now_ms - game->played_ms > TMAP_GAME_PAUSE_MS || (!is_user && game->n_welcomes >= MOST_WELCOMES))
    return;
  game->n_welcomes += !is_user && game->needed_ms == 0;
  game->needed_ms = seat->now_ms;
  tmap_game_hasten (&game->whole_ms, seat->now_ms + (is_user ? LISTEN_MS : 2 * GATHER_MS));
}

/* Speaking */

static gboolean
is_whole_needed (const TmapSeat *seat)
{
  const GPtrArray *asked = seat->game->asked;
  return seat->game->needed_ms != 0 || tmap_table_is_out_of_date (seat->table)
         || asked->len > (guint) tmap_table_recalls (asked, tmap_check_digest (seat->table).text);
}

/* Returns when to try again, or 0. */
static gint64
send_whole (TmapSeat *seat, TmapBudget *budget)
{
  TmapSender *sender = seat->sender;
  TmapPlace place = seat->record->key.place;
  g_auto (TmapForecast) forecast = { 0 };
  if (!tmap_forecast_make (sender->client, sender->outbox, sender->secrets, place, seat->record, NULL, &forecast, NULL)
      || forecast.secret == NULL)
    return 0;
  forecast.table->round = MAX (forecast.table->round, seat->game->top_round);
  g_autoptr (TmapTag) whole = tmap_whole_write (forecast.table, forecast.secret, forecast.table->covered);
  g_autofree char *text = tmap_tag_write_quickly (whole, NULL, NULL);
  gsize n_lines = text != NULL ? strlen (text) / tmap_outbox_get_line_bytes (sender->outbox, place) + 1 : G_MAXUINT;
  if (n_lines > TMAP_MAX_UNASKED_TABLE_LINES)
    {
      gint64 again_ms = tmap_budget_spend_whole (budget, 0, seat->now_ms);
      if (again_ms == 0)
        tmap_label_say (sender->client, place, seat->record,
                        "is needed by someone, but is too long to be sent unasked; \\tilemap sync %s sends it",
                        seat->record->id);
      return again_ms;
    }
  gint64 again_ms = tmap_budget_spend_whole (budget, n_lines, seat->now_ms);
  if (again_ms == 0)
    seat->game->is_resending = tmap_sender_send_whole (sender, &forecast, forecast.secret, forecast.table->covered,
                                                       &(TmapSending){ .is_confirmed = TRUE }, NULL);
  return again_ms;
}

/* With nobody to say that they missed it, a last reveal that does not fit in a check is said again. */
static void
send_check (TmapSeat *seat)
{
  TmapGame *game = seat->game;
  guint n_fitting = 0;
  g_autofree char *line =
      tmap_check_write (seat->table, TMAP_UPDATE_CHECK, NULL, game->recent,
                        tmap_outbox_get_line_bytes (seat->sender->outbox, seat->record->key.place), &n_fitting);
  g_auto (GStrv) players = tmap_past_list_players (seat->table);
  g_autofree char *sender = NULL;
  g_auto (TmapUpdate) last = { 0 };
  if (n_fitting == 0 && game->recent->len > 0 && players[0] == NULL
      && tmap_entry_parse (game->recent->pdata[0], &sender, &last) && last.step > 0)
    {
      g_autofree char *again = tmap_update_write (&last);
      tmap_seat_say (seat, again);
    }
  tmap_seat_say (seat, line);
  if (game->pause_ms == TMAP_NEVER)
    g_ptr_array_set_size (game->recent, 0);
  if (tmap_table_is_out_of_date (seat->table))
    tmap_game_hasten (&game->whole_ms, seat->now_ms + LISTEN_MS);
}

/* Makes a player's move again that a round undid. The next goes when this one has come back, and a check follows the
 * last at the usual pause. */
static void
send_again (TmapSeat *seat, const char *line)
{
  tmap_seat_say (seat, line);
  g_autoptr (GPtrArray) undone = tmap_past_list_undone (seat->table, NULL);
  seat->game->pause_ms = seat->now_ms + PAUSE_MS;
  seat->game->soon_ms = undone->len > 1 ? seat->now_ms + ANSWER_MS : TMAP_NEVER;

  g_autoptr (TmapTable) after = tmap_table_copy (seat->table);
  g_auto (TmapUpdate) update = { 0 };
  if (tmap_update_parse (line, &update, NULL) && tmap_table_take_update (after, &update, NULL, NULL) == TMAP_TAKEN_NEW)
    tmap_lookout_follow (seat->lookout, seat->record->id, after, &update);
}

void
tmap_owner_speak (TmapSeat *seat, TmapBudget *budget)
{
  TmapGame *game = seat->game;
  if (game->whole_ms <= seat->now_ms)
    {
      gboolean is_needed = is_whole_needed (seat);
      gint64 again_ms = is_needed ? send_whole (seat, budget) : 0;
      game->whole_ms = again_ms != 0 ? again_ms : TMAP_NEVER;
      if (again_ms != 0)
        return;
      g_ptr_array_set_size (game->asked, 0);
      game->needed_ms = 0;
      if (is_needed)
        return;
      game->soon_ms = seat->now_ms;
    }
  gint64 again_ms = tmap_budget_spend_line (budget, seat->now_ms);
  /* An answer may be lost along with the line before it, so it does not stand in for the check at the pause. */
  if (game->pause_ms <= seat->now_ms)
    game->pause_ms = TMAP_NEVER;
  game->soon_ms = again_ms != 0 ? again_ms : TMAP_NEVER;
  if (again_ms != 0)
    return;
  g_autofree char *redone = tmap_past_write_next (seat->table);
  if (redone == NULL)
    send_check (seat);
  else
    send_again (seat, redone);
}
