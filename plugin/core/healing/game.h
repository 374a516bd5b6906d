/* What a client remembers of a table at which it may speak unasked, and what it has to work with. */
#pragma once

#include "plugin/core/table/lookout.h"
#include "table/check.h"

typedef enum
{
  TMAP_ROLE_NONE, /* the user is not connected, or only watches: the client never speaks unasked */
  TMAP_ROLE_PLAYER,
  TMAP_ROLE_OWNER,
} TmapRole;

typedef struct
{
  char *id;
  gint64 played_ms; /* when someone last did something at the table */
  /* When to compare tables: once play has paused, or soon for a reason. Each may be TMAP_NEVER. */
  gint64 pause_ms, soon_ms;

  /* A player's. */
  gboolean has_news;  /* the owner is not known to have all that the user did */
  guint n_unanswered; /* lines since the owner's client was last heard */
  guint n_unheeded;   /* its answers that still lacked the user's moves */
  guint n_undone;     /* at the last of them */

  /* The owner's. */
  GPtrArray *recent; /* the entries for the lines since the last check, newest first */
  GPtrArray *asked;  /* the digests of those who have missed something */
  gint64 whole_ms;   /* when to send the whole table if anyone still needs it, or TMAP_NEVER */
  gint64 needed_ms;  /* when someone came or asked who needs it whatever its digest, or 0 */
  gint64 began_ms;   /* when this round did */
  guint32 top_round; /* that a player has reached */
  guint n_welcomes;  /* times that it was sent for a newcomer since someone played */
  gboolean is_resending;
  GStrv witnesses; /* who had a token when the user came back, at .back_ms */
  gint64 back_ms;
} TmapGame;

/* One table in hand. */
typedef struct
{
  TmapSender *sender;
  TmapLookout *lookout;
  TmapRecord *record;
  TmapTable *table;
  char *nick;
  TmapRole role;
  TmapGame *game; /* NULL without a role */
  gint64 now_ms;
} TmapSeat;

/* How much a client has said unasked, at all tables together. Starts zeroed. */
typedef struct
{
  gint64 lines_ms, wholes_ms; /* when each will have been paid for */
  gint64 next_whole_ms;
} TmapBudget;

/* Each spends, and returns 0; or if that would be too much, spends nothing and returns when to try again. */
gint64 tmap_budget_spend_line (TmapBudget *budget, gint64 now_ms);
gint64 tmap_budget_spend_whole (TmapBudget *budget, guint n_lines, gint64 now_ms);

static inline void
tmap_game_hasten (gint64 *time_ms, gint64 latest_ms)
{
  *time_ms = MIN (*time_ms, latest_ms);
}

/* Stores the seat's table, and with @is_news lets its windows and pictures follow. */
void tmap_seat_save (TmapSeat *seat, gboolean is_news);

/* Queues one line. */
void tmap_seat_say (TmapSeat *seat, const char *line);
