#include "plugin/core/healing/player.h"

#include "base/limits.h"
#include "chat/place.h"
#include "plugin/core/maps/label.h"
#include "table/past.h"

/* Longer than the owner's, whose check then makes the player's needless. */
#define PAUSE_MS 18000
/* For a late line to come by itself. Each player adds up to as much again, so that they do not all speak at once. */
#define SOON_MS 1500
#define RETRY_MS 20000
#define MOST_UNANSWERED 3
#define MOST_UNHEEDED 3

static void
speak_soon (TmapSeat *seat)
{
  tmap_game_hasten (&seat->game->soon_ms, seat->now_ms + SOON_MS + tmap_nick_hash (0, seat->nick) % SOON_MS);
}

static gboolean
has_undone (const TmapSeat *seat)
{
  g_autoptr (GPtrArray) undone = tmap_past_list_undone (seat->table, seat->nick);
  return undone->len > 0;
}

void
tmap_player_follow (TmapSeat *seat, const TmapNews *news)
{
  TmapGame *game = seat->game;
  if (!news->is_new)
    return;
  game->played_ms = seat->now_ms;
  game->has_news |= news->player != NULL && tmap_nick_equal (news->player, seat->nick);
  game->has_news |= news->update == NULL && has_undone (seat);
  if (game->has_news)
    game->pause_ms = seat->now_ms + PAUSE_MS;
  if (tmap_table_is_out_of_date (seat->table) || (news->update == NULL && has_undone (seat)))
    speak_soon (seat);
}

/* The owner vouches for them all. Returns how many changed what is shown. */
static guint
take_entries (TmapTable *table, GStrv entries, gboolean *has_changed)
{
  guint n_taken = 0;
  for (guint i = g_strv_length (entries); i-- > 0;)
    {
      g_autofree char *mover = NULL;
      g_auto (TmapUpdate) update = { 0 };
      if (!tmap_entry_parse (entries[i], &mover, &update) || (update.step == 0 && !tmap_past_concerns (&update)))
        continue;
      if (update.round < table->round)
        *has_changed |= tmap_past_take (table, &update, mover);
      else if (update.round == table->round)
        n_taken += tmap_table_take_update (table, &update, mover, NULL) == TMAP_TAKEN_NEW;
    }
  return n_taken;
}

/* The owner's client has answered, and still lacks what the user did. */
static void
give_up (TmapSeat *seat, gboolean is_same)
{
  seat->game->n_unheeded = 0;
  seat->table->is_behind = !is_same;
  if (is_same)
    {
      tmap_past_forget (seat->table, seat->nick);
      seat->game->has_news = FALSE;
      tmap_label_say (seat->sender->client, seat->record->key.place, seat->record,
                      "lacks a move of yours, which the owner's client did not take: make it again");
    }
  tmap_seat_save (seat, FALSE);
}

void
tmap_player_take_check (TmapSeat *seat, const TmapUpdate *update, TmapDigest digest, GStrv entries)
{
  TmapTable *table = seat->table;
  gboolean was_out_of_date = tmap_table_is_out_of_date (table), has_changed = FALSE;
  guint n_taken = take_entries (table, entries, &has_changed);
  gboolean is_same = update->round == table->round && g_str_equal (digest.text, tmap_check_digest (table).text);
  /* Someone who is ahead may only have moved while the check was on its way. One who never speaks cannot find out. */
  gboolean is_ahead = !is_same && seat->game != NULL && tmap_check_is_ahead (table, update);
  if (is_same)
    tmap_check_agree (table);
  else if (!is_ahead)
    table->is_behind = TRUE;
  gboolean is_out_of_date = tmap_table_is_out_of_date (table);
  if (n_taken > 0 || has_changed || is_out_of_date != was_out_of_date)
    tmap_seat_save (seat, n_taken > 0);
  if (n_taken > 0 && !is_out_of_date)
    tmap_label_say (seat->sender->client, seat->record->key.place, seat->record,
                    "has caught up on %u %s that you missed", n_taken, n_taken == 1 ? "line" : "lines");

  TmapGame *game = seat->game;
  if (game == NULL)
    return;
  g_autoptr (GPtrArray) undone = tmap_past_list_undone (table, seat->nick);
  gboolean is_unheeded = is_ahead || (undone->len > 0 && undone->len >= game->n_undone);
  game->n_unheeded = is_unheeded ? game->n_unheeded + (game->n_unanswered > 0) : 0;
  game->n_undone = undone->len;
  game->n_unanswered = 0;
  game->has_news = !is_same || undone->len > 0;
  game->pause_ms = game->soon_ms = TMAP_NEVER;
  if (game->n_unheeded >= (is_same ? MOST_UNHEEDED : MOST_UNHEEDED - 1))
    give_up (seat, is_same);
  if (game->has_news)
    speak_soon (seat);
}

void
tmap_player_rejoin (TmapSeat *seat)
{
  TmapGame *game = seat->game;
  game->n_unanswered = 0;
  game->has_news |= seat->now_ms - game->played_ms < TMAP_GAME_PAUSE_MS;
  speak_soon (seat);
}

void
tmap_player_speak (TmapSeat *seat, TmapBudget *budget)
{
  TmapGame *game = seat->game;
  gboolean is_out_of_date = tmap_table_is_out_of_date (seat->table);
  /* If what it lacked has come meanwhile, the owner's check is still to be waited for. */
  gboolean is_needless = !is_out_of_date && !game->has_news;
  game->pause_ms = game->soon_ms = TMAP_NEVER;
  if (is_needless || game->n_unanswered >= MOST_UNANSWERED)
    return;
  gint64 again_ms = tmap_budget_spend_line (budget, seat->now_ms);
  game->pause_ms = again_ms != 0 ? again_ms : seat->now_ms + RETRY_MS;
  if (again_ms != 0)
    return;
  game->n_unanswered++;
  guint n_fitting = 0;
  g_autoptr (GPtrArray) entries = tmap_past_list_reports (seat->table, seat->nick);
  g_autofree char *line = tmap_check_write (
      seat->table, is_out_of_date ? TMAP_UPDATE_MISSED : TMAP_UPDATE_CHECK, seat->record->key.sender, entries,
      tmap_outbox_get_line_bytes (seat->sender->outbox, seat->record->key.place), &n_fitting);
  tmap_seat_say (seat, line);
}
