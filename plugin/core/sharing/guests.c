#include "plugin/core/sharing/guests.h"

#include "base/error.h"
#include "base/keys.h"
#include "chat/bridge.h"
#include "chat/place.h"
#include "chat/words.h"
#include "plugin/core/maps/choice.h"
#include "plugin/core/sharing/standby.h"
#include "table/typing/typing.h"

#include <string.h>

#define MOST_WAITING 32
/* Past this many posts in the outbox guests are refused, so that the user's own lines never wait long for theirs. */
#define MOST_BACKLOG 8

/* Starts every line that is said to guests, so that a second client that answers them is noticed. */
#define PREFIX "[guests] "
#define ANNOUNCEMENT "You can play here with no plugin: type !help"
#define HELP                                                                                                           \
  "!map shows the map, and !tokens lists it. !token Aria c3 places your token; then !move e4, !mark Aria +prone, "     \
  "!hp Aria 12/20, !ping c3, !undo. !join gets you a link on which to drag it"

struct TmapGuests
{
  TmapSender *sender;
  TmapRegister *kept;
  TmapShares *shares;
  GQueue heard; /* of Heard */
  TmapStandby *standby;
  TmapRation *commands; /* of each guest */
  TmapRation *all;      /* the commands in each conversation */
  TmapRation *answers;  /* in each conversation */
  TmapRation *excuses;  /* for running out of those */
};

/* A line that waits for the next tick, so that its answer comes after it. */
typedef struct
{
  TmapPlace place;
  char *nick, *text;
} Heard;

static void
free_heard (gpointer data)
{
  g_autofree Heard *heard = data;
  tmap_place_clear (&heard->place);
  g_free (heard->nick);
  g_free (heard->text);
}

/* Who answers */

static gboolean
renew_secret (TmapGuests *guests, TmapPlace place, gboolean is_on, GError **error)
{
  g_autofree char *secret = is_on ? tmap_key_new () : g_strdup ("");
  if (!tmap_register_set_secret (guests->kept, place, secret, error))
    return FALSE;
  tmap_shares_refresh (guests->shares);
  return TRUE;
}

gboolean
tmap_guests_are_on (TmapGuests *guests, TmapPlace place)
{
  g_autofree char *secret = tmap_register_dup_secret (guests->kept, place);
  if (secret != NULL)
    return *secret != '\0' && !tmap_standby_holds (guests->standby, place);
  return tmap_settings_lists (guests->sender->client->settings, TMAP_SETTING_GUEST_CHANNELS, place.network,
                              place.channel)
         && renew_secret (guests, place, TRUE, NULL);
}

gboolean
tmap_guests_set (TmapGuests *guests, TmapPlace place, gboolean is_on, GError **error)
{
  if (is_on && !tmap_outbox_check_place (guests->sender->outbox, place, error))
    return FALSE;
  tmap_standby_end (guests->standby, place);
  return ((is_on && tmap_guests_are_on (guests, place)) || renew_secret (guests, place, is_on, error))
         && (!is_on || tmap_shares_talk (guests->shares, place, PREFIX ANNOUNCEMENT, error));
}

static gboolean
is_answering (TmapGuests *guests, TmapPlace place)
{
  return tmap_settings_get_int (guests->sender->client->settings, TMAP_SETTING_ENABLED)
         && tmap_guests_are_on (guests, place);
}

static gboolean
take_share (TmapRation *ration, const TmapGuests *guests, TmapPlace place, const char *name)
{
  return tmap_ration_take (ration, place.network, name, tmap_client_get_time (guests->sender->client));
}

/* Silence would look like a fault, so the first answer too many is an excuse. */
static gboolean
may_answer (TmapGuests *guests, TmapPlace place)
{
  if (take_share (guests->answers, guests, place, place.channel))
    return TRUE;
  if (take_share (guests->excuses, guests, place, place.channel))
    tmap_shares_talk (guests->shares, place, PREFIX "That is too many answers for one minute. Moves still count", NULL);
  return FALSE;
}

/* @nick is NULL for everyone. */
static void
say (TmapGuests *guests, TmapPlace place, const char *nick, const char *text)
{
  g_autofree char *writer = g_strndup (nick, nick != NULL ? strchrnul (nick, TMAP_BRIDGE_MARK) - nick : 0);
  g_autofree char *line = g_strconcat (PREFIX, nick != NULL ? writer : "", nick != NULL ? ": " : "", text, NULL);
  if (may_answer (guests, place))
    tmap_shares_talk (guests->shares, place, line, NULL);
}

/* The owner of the map in play goes first, so that no stranger can silence them. Next is whoever announced last, and
 * between two that have both begun to answer, the nick that sorts first. */
static void
settle_rivalry (TmapGuests *guests, const Heard *rival)
{
  TmapClient *client = guests->sender->client;
  const TmapRecord *record = tmap_choice_find_table (guests->sender->store, rival->place, NULL, NULL);
  g_autofree char *nick = tmap_client_dup_nick (client, rival->place);
  const char *owner = record != NULL ? record->key.sender : "";
  gboolean is_announcement = g_str_equal (rival->text, PREFIX ANNOUNCEMENT);
  if (nick == NULL || tmap_nick_equal (nick, rival->nick))
    return;
  if (tmap_nick_equal (owner, nick)
      || (!is_announcement && !tmap_nick_equal (owner, rival->nick) && g_ascii_strcasecmp (nick, rival->nick) < 0))
    {
      say (guests, rival->place, NULL, ANNOUNCEMENT);
      return;
    }
  tmap_standby_begin (guests->standby, rival->place, rival->nick);
  tmap_client_say (client, rival->place, "%s answers the guests here now; \\tilemap guests on takes that back",
                   rival->nick);
}

/* The command that went unanswered is not carried out, since the rival may only be slow. */
static void
take_over (TmapGuests *guests, TmapPlace deserted)
{
  TmapPlace place = tmap_place_copy (deserted);
  tmap_standby_end (guests->standby, place);
  if (is_answering (guests, place))
    say (guests, place, NULL, ANNOUNCEMENT);
  tmap_place_clear (&place);
}

/* Commands */

typedef gboolean (*Run) (TmapGuests *guests, const Heard *heard, const TmapRecord *record, GStrv words, GError **error);

static gboolean
play (TmapGuests *guests, const TmapRecord *record, const char *nick, const TmapPlays *plays, GPtrArray *notes,
      GError **error)
{
  /* The outbox's own question is for the user, and a guest could not answer it. */
  TmapPlaying how = { .guest = nick, .is_confirmed = TRUE, .notes = notes };
  return tmap_sender_play (guests->sender, record, plays, how, error);
}

static gboolean
run_play (TmapGuests *guests, const Heard *heard, const TmapRecord *record, GStrv words, GError **error)
{
  g_autofree char *verb = g_ascii_strdown (words[0], -1);
  g_autoptr (TmapPlays) plays = tmap_plays_parse (verb, (const char *const *) words + 1, error);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) line = g_string_new (record->key.name);
  if (plays == NULL || !play (guests, record, heard->nick, plays, notes, error))
    return FALSE;
  /* The rows of a list share lines, which are rationed. */
  gsize room =
      tmap_outbox_get_line_bytes (guests->sender->outbox, heard->place) - strlen (PREFIX ": ") - strlen (heard->nick);
  for (guint i = 0; i < notes->len; i++)
    {
      const char *note = g_strchug (notes->pdata[i]);
      if (line->len + strlen ("; ") + strlen (note) > room)
        {
          say (guests, heard->place, heard->nick, line->str);
          g_string_truncate (line, 0);
        }
      g_string_append (line, line->len == 0 ? "" : i == 0 || g_str_has_suffix (line->str, ":") ? " " : "; ");
      g_string_append (line, note);
    }
  if (notes->len > 0)
    say (guests, heard->place, heard->nick, line->str);
  return TRUE;
}

static gboolean
run_map (TmapGuests *guests, const Heard *heard, const TmapRecord *record, GStrv words, GError **error)
{
  /* Once the user has shared a map here, the guests can follow the game to the next. */
  if (!tmap_shares_have_any (guests->shares, heard->place))
    return tmap_fail (error, TMAP_ERROR_USAGE, "'%s' has not been shared; !tokens lists what is on it",
                      record->key.name);
  return !may_answer (guests, heard->place) || tmap_shares_post (guests->shares, record, error);
}

static gboolean
run_join (TmapGuests *guests, const Heard *heard, const TmapRecord *record, GStrv words, GError **error)
{
  TmapClient *client = guests->sender->client;
  g_autofree char *link = tmap_shares_dup_link (guests->shares, record->id);
  if (link == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "'%s' has no live page; try !map, or move by typing, as in !move e4",
                      record->key.name);
  if (strchr (heard->nick, TMAP_BRIDGE_MARK) != NULL)
    return tmap_fail (
        error, TMAP_ERROR_USAGE,
        "a private link cannot reach you across the bridge, so move by typing, as in !move e4, and watch at %s", link);
  g_autofree char *secret = tmap_register_dup_secret (guests->kept, heard->place);
  g_autofree char *pass = tmap_pass_new (secret, heard->nick);
  g_autofree char *text = g_strdup_printf ("Drag your tokens here, and keep the link to yourself: %s#%s", link, pass);
  return !may_answer (guests, heard->place) || client->host->notify (client->data, heard->place, heard->nick, text)
         || tmap_fail (error, TMAP_ERROR_IO, "a private notice cannot be sent here");
}

/* !help has no function, since it needs no map. */
static const struct
{
  const char *name;
  Run run;
} commands[] = {
  { "map", run_map }, { "tokens", run_play }, { "token", run_play }, { "move", run_play }, { "mark", run_play },
  { "hp", run_play }, { "ping", run_play },   { "undo", run_play },  { "join", run_join }, { "help", NULL },
};

/* In the text after the "!". -1 if it is for the channel's dice bot, as "help roll" is. */
static int
find_command (const char *text)
{
  gsize length = strcspn (text, " ");
  gboolean has_words = text[length + strspn (text + length, " ")] != '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (strlen (commands[i].name) == length && g_ascii_strncasecmp (commands[i].name, text, length) == 0)
      return commands[i].run != NULL || !has_words ? (int) i : -1;
  return -1;
}

static gboolean
is_within_rate (TmapGuests *guests, TmapPlace place, const char *nick)
{
  return tmap_outbox_count_posts (guests->sender->outbox) < MOST_BACKLOG
         && take_share (guests->commands, guests, place, nick)
         && take_share (guests->all, guests, place, place.channel);
}

static void
carry_out (TmapGuests *guests, const Heard *heard)
{
  Run run = commands[find_command (heard->text + 1)].run;
  g_auto (GStrv) words = tmap_words_split (heard->text + 1);
  if (!is_within_rate (guests, heard->place, heard->nick))
    return;
  const TmapRecord *record = tmap_choice_find_table (guests->sender->store, heard->place, NULL, NULL);
  g_autoptr (GError) error = NULL;
  if (run == NULL)
    say (guests, heard->place, heard->nick, HELP);
  else if (record == NULL || g_str_equal (record->key.sender, TMAP_EXAMPLE_SENDER))
    say (guests, heard->place, heard->nick, "there is no map here yet");
  else if (!run (guests, heard, record, words, &error))
    say (guests, heard->place, heard->nick, error->message);
}

gboolean
tmap_guests_hear (TmapGuests *guests, const TmapLine *line)
{
  const char *words = tmap_line_get_words (line);
  tmap_standby_hear (guests->standby, line);
  /* What a bouncer plays back was carried out when it was said. */
  if (line->own || (*words != '!' && !g_str_has_prefix (words, PREFIX)) || tmap_line_is_replay (line)
      || guests->heard.length >= MOST_WAITING)
    return FALSE;
  g_autoptr (GString) plain = g_string_new (NULL);
  tmap_markup_append_plain (plain, words, strlen (words));
  int command = *words == '!' ? find_command (plain->str + 1) : -1;
  if (*words == '!' && command < 0)
    return FALSE;
  /* Nobody else sees the answer to !join. */
  if (command >= 0 && commands[command].run != run_join)
    tmap_standby_expect (guests->standby, line->place, tmap_client_get_time (guests->sender->client));
  Heard heard = { tmap_place_copy (line->place), g_strdup (line->sender), g_strdup (plain->str) };
  g_queue_push_tail (&guests->heard, g_memdup2 (&heard, sizeof heard));
  return TRUE;
}

gint64
tmap_guests_get_deadline (const TmapGuests *guests)
{
  return guests->heard.length > 0 ? 0 : tmap_standby_get_deadline (guests->standby);
}

void
tmap_guests_tick (TmapGuests *guests)
{
  for (Heard *heard = NULL; (heard = g_queue_pop_head (&guests->heard)) != NULL; free_heard (heard))
    if (is_answering (guests, heard->place))
      (*heard->text == '!' ? carry_out : settle_rivalry) (guests, heard);
  const TmapPlace *deserted =
      tmap_standby_find_deserted (guests->standby, tmap_client_get_time (guests->sender->client));
  if (deserted != NULL)
    take_over (guests, *deserted);
}

/* The TmapViewerHandler for a move on the page. The viewer has checked the guest's pass. */
static gboolean
take_move (gpointer data, const TmapMessage *request, GError **error)
{
  TmapGuests *guests = data;
  const TmapGuestMoveRequest *move = &request->guest_move;
  const TmapRecord *record = tmap_store_get (guests->sender->store, move->id, NULL);
  if (record == NULL || !is_answering (guests, record->key.place))
    return tmap_fail (error, TMAP_ERROR_USAGE, "guests cannot move here now");
  if (!is_within_rate (guests, record->key.place, move->nick))
    return tmap_fail (error, TMAP_ERROR_LIMIT, "that is too many moves; wait a moment");
  g_autoptr (TmapPlays) plays = tmap_plays_new ();
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  tmap_plays_add (plays, (TmapPlay){ TMAP_PLAY_MOVE, move->token, .area = { move->cell.x, move->cell.y, 1, 1 } });
  return play (guests, record, move->nick, plays, notes, error);
}

TmapGuests *
tmap_guests_new (TmapSender *sender, TmapViewer *viewer, TmapRegister *kept, TmapShares *shares)
{
  TmapGuests *guests = g_new (TmapGuests, 1);
  *guests = (TmapGuests){ sender,
                          kept,
                          shares,
                          .standby = tmap_standby_new (),
                          .commands = tmap_ration_new (TMAP_MAX_GUEST_COMMANDS_A_MINUTE),
                          .all = tmap_ration_new (TMAP_MAX_ALL_GUEST_COMMANDS_A_MINUTE),
                          .answers = tmap_ration_new (TMAP_MAX_GUEST_ANSWERS_A_MINUTE),
                          .excuses = tmap_ration_new (1) };
  tmap_viewer_listen (viewer, TMAP_MESSAGE_GUEST_MOVE, take_move, guests);
  return guests;
}

void
tmap_guests_free (TmapGuests *guests)
{
  g_queue_clear_full (&guests->heard, free_heard);
  tmap_standby_free (guests->standby);
  tmap_ration_free (guests->commands);
  tmap_ration_free (guests->all);
  tmap_ration_free (guests->answers);
  tmap_ration_free (guests->excuses);
  g_free (guests);
}
