#include "plugin/core/outbox/outbox.h"

#include "base/error.h"
#include "base/limits.h"
#include "chat/place.h"
#include "map/tag/markup.h"
#include "plugin/core/outbox/pace.h"

#include <string.h>

/* A server relays ":nick!user@host PRIVMSG channel :text" in 510 bytes, and WeeChat cuts as if each part of the sender
 * were as long as it may be. */
#define RELAYED_BYTES 510
#define FRAME_BYTES (sizeof ":!@ PRIVMSG  :" - 1)
#define USER_AND_HOST_BYTES (11 + 63)
#define USUAL_NICK_BYTES 31
#define USUAL_CHANNEL_BYTES 23
#define LEAST_LINE_BYTES 100

#define PROGRESS_EVERY_MS 10000
/* Some clients show a line only when the server has sent it back. */
#define ECHO_MS 10000
#define COMMAND_BYTES (sizeof "PRIVMSG  :\r\n" - 1)
/* A line of a table that is no longer than this goes in a burst. */
#define SHORT_BYTES 200

typedef struct
{
  TmapPlace place;
  char *name;
  GStrv lines;
  guint n_lines, n_sent, n_echoed;
  gint64 told_ms;
  char *nick;     /* as which it was sent */
  gint64 echo_ms; /* when its echo is overdue */
} Post;

struct TmapOutbox
{
  TmapClient *client;
  TmapStore *store;
  TmapJoiner *joiner;
  GQueue posts;
  Post *unconfirmed;
  Post *sending;   /* while the client has one of its lines */
  GQueue unechoed; /* sent whole */
  gboolean awaits_echoes;
  TmapPace pace;
  gint64 next_ms; /* by the setting */
};

static void
free_post (gpointer data)
{
  Post *post = data;
  tmap_place_clear (&post->place);
  g_strfreev (post->lines);
  g_free (post->nick);
  g_free (post->name);
  g_free (post);
}

TmapOutbox *
tmap_outbox_new (TmapClient *client, TmapStore *store, TmapJoiner *joiner)
{
  TmapOutbox *outbox = g_new0 (TmapOutbox, 1);
  outbox->client = client;
  outbox->store = store;
  outbox->joiner = joiner;
  return outbox;
}

/* A window shows the user's own moves as soon as they are queued. */
static void
announce (TmapOutbox *outbox, const Post *post)
{
  g_autoptr (GPtrArray) ids = tmap_store_peek_named (outbox->store, post->place, post->name);
  for (guint i = 0; i < ids->len; i++)
    {
      TmapRecord *record = tmap_store_peek (outbox->store, ids->pdata[i]);
      if (record != NULL && record->session.has_window
          && (record = tmap_store_get (outbox->store, ids->pdata[i], NULL)) != NULL)
        tmap_store_announce (outbox->store, (TmapNews){ TMAP_NEWS_TOKENS, record });
    }
}

/* Frees @post, which is in no queue. */
static void
abandon (TmapOutbox *outbox, Post *post, TmapPlace place, const char *reason)
{
  tmap_client_say (outbox->client, place, "%s: %u of the %u lines of '%s' were not sent to %s", reason,
                   post->n_lines - post->n_sent, post->n_lines, post->name, post->place.channel);
  if (post->n_sent > 0)
    tmap_joiner_drop_own (outbox->joiner, post->place);
  announce (outbox, post);
  free_post (post);
}

static void
abandon_all (TmapOutbox *outbox, const TmapPlace *place, const char *reason)
{
  if (outbox->unconfirmed != NULL)
    g_queue_push_tail (&outbox->posts, g_steal_pointer (&outbox->unconfirmed));
  for (Post *post = NULL; (post = g_queue_pop_head (&outbox->posts)) != NULL;)
    abandon (outbox, post, place != NULL ? *place : post->place, reason);
}

void
tmap_outbox_free (TmapOutbox *outbox)
{
  abandon_all (outbox, NULL, "unloaded");
  g_queue_clear_full (&outbox->unechoed, free_post);
  g_free (outbox);
}

gsize
tmap_outbox_get_line_bytes (const TmapOutbox *outbox, TmapPlace place)
{
  g_autofree char *nick = tmap_client_dup_nick (outbox->client, place);
  gsize n_taken = FRAME_BYTES + USER_AND_HOST_BYTES + MAX (nick != NULL ? strlen (nick) : 0, USUAL_NICK_BYTES)
                  + MAX (strlen (place.channel), USUAL_CHANNEL_BYTES);
  return RELAYED_BYTES - MIN (n_taken, RELAYED_BYTES - LEAST_LINE_BYTES);
}

gboolean
tmap_outbox_check_place (const TmapOutbox *outbox, TmapPlace place, GError **error)
{
  if (*place.channel == '\0')
    return tmap_fail (error, TMAP_ERROR_USAGE, "this is not a channel or a private conversation; post from one");
  g_autofree char *nick = tmap_client_dup_nick (outbox->client, place);
  return nick != NULL || tmap_fail (error, TMAP_ERROR_IO, "you are not connected to the server of %s", place.channel);
}

/* Pace */

static gboolean
is_tag (const Post *post)
{
  return g_str_has_prefix (post->lines[0], TMAP_TAG_START);
}

/* Less than 0 unless the user has chosen one. */
static int
get_delay_ms (const TmapOutbox *outbox)
{
  return tmap_settings_get_int (outbox->client->settings, TMAP_SETTING_POST_DELAY);
}

static gsize
count_bytes (TmapPlace place, const char *text)
{
  return COMMAND_BYTES + strlen (place.channel) + strlen (text);
}

static void
charge (const TmapOutbox *outbox, TmapPace *pace, TmapPlace place, const char *text, gint64 now_ms)
{
  const TmapHost *host = outbox->client->host;
  gsize n_bytes = count_bytes (place, text);
  tmap_pace_charge (pace, now_ms, n_bytes,
                    host->get_gap_ms != NULL ? host->get_gap_ms (outbox->client->data, place, n_bytes) : 0);
}

/* When the line at @index can go. @next_ms is the time by the setting. */
static gint64
find_time (const TmapOutbox *outbox, const TmapPace *pace, gint64 next_ms, const Post *post, guint index)
{
  gsize n_bytes = count_bytes (post->place, post->lines[index]);
  gboolean is_move = !is_tag (post) && n_bytes <= SHORT_BYTES;
  return get_delay_ms (outbox) < 0 ? tmap_pace_find_time (pace, n_bytes, is_move)
                                   : MAX (next_ms, is_move ? 0 : pace->idle_ms);
}

/* How long it will be until the last line of @post has gone. Unless it is the first in the queue, it comes last. */
static int
count_seconds (const TmapOutbox *outbox, Post *post)
{
  g_autoptr (GList) posts =
      g_queue_peek_head ((GQueue *) &outbox->posts) != post ? g_list_copy (outbox->posts.head) : NULL;
  posts = g_list_append (posts, post);
  TmapPace pace = outbox->pace;
  gint64 now_ms = tmap_client_get_time (outbox->client), time_ms = now_ms, next_ms = outbox->next_ms;
  for (const GList *link = posts; link != NULL; link = link->next)
    for (guint i = ((Post *) link->data)->n_sent; i < ((Post *) link->data)->n_lines; i++)
      {
        const Post *next = link->data;
        gint64 earliest_ms = find_time (outbox, &pace, next_ms, next, i);
        time_ms = MAX (time_ms, earliest_ms);
        charge (outbox, &pace, next->place, next->lines[i], time_ms);
        next_ms = time_ms + get_delay_ms (outbox);
      }
  return (int) MAX ((time_ms - now_ms + 999) / 1000, 1);
}

static char *
dup_duration (int seconds)
{
  return seconds < 120 ? g_strdup_printf ("%d s", seconds) : g_strdup_printf ("%d min", (seconds + 30) / 60);
}

/* Queueing */

static void
enqueue (TmapOutbox *outbox, Post *post, TmapPlace place)
{
  int seconds = count_seconds (outbox, post);
  g_autofree char *duration = dup_duration (seconds);
  if (post->n_lines > 1 && (is_tag (post) || seconds > 1))
    tmap_client_say (outbox->client, place, "posting '%s' to %s%s: %u lines, about %s; \\tilemap cancel stops it",
                     post->name, post->place.channel, outbox->posts.length > 0 ? " next" : "", post->n_lines, duration);
  g_queue_push_tail (&outbox->posts, post);
  if (!is_tag (post))
    announce (outbox, post);
}

gboolean
tmap_outbox_add (TmapOutbox *outbox, TmapPlace place, const char *name, const char *const *lines, gboolean is_confirmed,
                 GError **error)
{
  if (!tmap_outbox_check_place (outbox, place, error))
    return FALSE;
  if (outbox->posts.length >= TMAP_MAX_WAITING_POSTS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "%d posts are waiting already; wait, or \\tilemap cancel them",
                      TMAP_MAX_WAITING_POSTS);
  for (const char *const *line = lines; *line != NULL; line++)
    if (strpbrk (*line, "\r\n") != NULL)
      return tmap_fail (error, TMAP_ERROR_INVALID, "a line to be sent holds a line break");
  g_return_val_if_fail (lines[0] != NULL, FALSE);

  Post *post = g_new0 (Post, 1);
  *post = (Post){ tmap_place_copy (place), g_strdup (name), g_strdupv ((GStrv) lines), g_strv_length ((GStrv) lines) };
  if (is_confirmed
      || (int) post->n_lines <= tmap_settings_get_int (outbox->client->settings, TMAP_SETTING_CONFIRM_LINES))
    {
      enqueue (outbox, post, place);
      return TRUE;
    }
  if (outbox->unconfirmed != NULL)
    abandon (outbox, outbox->unconfirmed, place, "never confirmed");
  outbox->unconfirmed = post;
  g_autofree char *duration = dup_duration (count_seconds (outbox, post));
  tmap_client_say (outbox->client, place,
                   "'%s' is %u %s and will take about %s. Type \\tilemap confirm to send it to %s, or \\tilemap cancel",
                   name, post->n_lines, post->n_lines == 1 ? "line" : "lines", duration, place.channel);
  return TRUE;
}

gboolean
tmap_outbox_confirm (TmapOutbox *outbox, TmapPlace place, GError **error)
{
  if (outbox->unconfirmed == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "no post is waiting to be confirmed");
  if (!tmap_outbox_check_place (outbox, outbox->unconfirmed->place, error))
    return FALSE;
  enqueue (outbox, g_steal_pointer (&outbox->unconfirmed), place);
  return TRUE;
}

gboolean
tmap_outbox_cancel (TmapOutbox *outbox, TmapPlace place, GError **error)
{
  if (outbox->unconfirmed == NULL && outbox->posts.length == 0)
    return tmap_fail (error, TMAP_ERROR_USAGE, "nothing is being posted");
  abandon_all (outbox, &place, "cancelled");
  return TRUE;
}

static gboolean
is_about (const Post *post, TmapPlace place, const char *name)
{
  return post != NULL && tmap_place_equal (post->place, place) && g_str_equal (post->name, name);
}

GPtrArray *
tmap_outbox_list_posts (const TmapOutbox *outbox, TmapPlace place, const char *name)
{
  GPtrArray *posts = g_ptr_array_new ();
  const GQueue *queues[] = { &outbox->unechoed, &outbox->posts };
  for (gsize i = 0; i < G_N_ELEMENTS (queues); i++)
    for (GList *link = queues[i]->head; link != NULL; link = link->next)
      if (is_about (link->data, place, name))
        g_ptr_array_add (posts, ((Post *) link->data)->lines);
  return posts;
}

gboolean
tmap_outbox_awaits_confirming (const TmapOutbox *outbox, TmapPlace place, const char *name)
{
  return is_about (outbox->unconfirmed, place, name);
}

const char *
tmap_outbox_get_coming_map (const TmapOutbox *outbox, TmapPlace place)
{
  const GQueue *queues[] = { &outbox->posts, &outbox->unechoed };
  for (gsize i = 0; i < G_N_ELEMENTS (queues); i++)
    for (GList *link = queues[i]->tail; link != NULL; link = link->prev)
      if (tmap_place_equal (((Post *) link->data)->place, place) && is_tag (link->data))
        return ((Post *) link->data)->name;
  return NULL;
}

gboolean
tmap_outbox_has_sent (const TmapOutbox *outbox)
{
  return outbox->next_ms != 0;
}

guint
tmap_outbox_count_posts (const TmapOutbox *outbox)
{
  return outbox->posts.length;
}

gboolean
tmap_outbox_is_idle (const TmapOutbox *outbox)
{
  return outbox->posts.length == 0 && outbox->unechoed.length == 0;
}

static void
rename_post (Post *post, const char *network, const char *old_nick, const char *new_nick)
{
  if (post == NULL || !tmap_nick_equal (post->place.network, network))
    return;
  tmap_nick_follow (&post->place.channel, old_nick, new_nick);
  if (post->nick != NULL)
    tmap_nick_follow ((const char **) &post->nick, old_nick, new_nick);
}

void
tmap_outbox_rename (TmapOutbox *outbox, const char *network, const char *old_nick, const char *new_nick)
{
  rename_post (outbox->unconfirmed, network, old_nick, new_nick);
  for (GList *link = outbox->posts.head; link != NULL; link = link->next)
    rename_post (link->data, network, old_nick, new_nick);
  for (GList *link = outbox->unechoed.head; link != NULL; link = link->next)
    rename_post (link->data, network, old_nick, new_nick);
}

/* Echoes */

/* Whether @line is one of @post's that is still to come back. One that comes out of turn leaves a gap for good. */
static gboolean
take_echo (Post *post, const TmapLine *line)
{
  for (guint i = post->n_echoed; i < post->n_sent && tmap_place_equal (post->place, line->place); i++)
    if (g_str_has_suffix (line->text, post->lines[i]))
      {
        post->n_echoed += i == post->n_echoed;
        return TRUE;
      }
  return FALSE;
}

const char *
tmap_outbox_hear (TmapOutbox *outbox, const TmapLine *line)
{
  if (outbox->sending != NULL)
    {
      outbox->sending->n_echoed = outbox->sending->n_sent + 1;
      return outbox->sending->name;
    }
  GList *echoed = outbox->unechoed.head;
  while (echoed != NULL && !take_echo (echoed->data, line))
    echoed = echoed->next;
  if (echoed == NULL && (outbox->posts.head == NULL || !take_echo (outbox->posts.head->data, line)))
    {
      if (!tmap_line_is_replay (line))
        charge (outbox, &outbox->pace, line->place, line->text, tmap_client_get_time (outbox->client));
      return NULL;
    }
  /* A server keeps the order, so the earlier ones will not come now. */
  for (GList *link = outbox->unechoed.head; link != echoed; link = link->next)
    if (tmap_place_equal (((Post *) link->data)->place, line->place))
      ((Post *) link->data)->echo_ms = 0;
  if (echoed != NULL && ((Post *) echoed->data)->n_echoed == ((Post *) echoed->data)->n_lines)
    {
      free_post (echoed->data);
      g_queue_delete_link (&outbox->unechoed, echoed);
    }
  return NULL;
}

gboolean
tmap_outbox_awaits_echoes (const TmapOutbox *outbox)
{
  return outbox->awaits_echoes;
}

static Post *
find_overdue (const TmapOutbox *outbox, gint64 now_ms)
{
  for (GList *link = outbox->unechoed.head; link != NULL; link = link->next)
    if (((Post *) link->data)->echo_ms <= now_ms)
      return link->data;
  return NULL;
}

void
tmap_outbox_give_up_echoes (TmapOutbox *outbox, gint64 now_ms, TmapAssume assume, gpointer data)
{
  for (Post *post = NULL; (post = find_overdue (outbox, now_ms)) != NULL; free_post (post))
    {
      g_queue_remove (&outbox->unechoed, post);
      assume (data, post->place, post->name, post->nick, post->lines);
    }
}

static Post *
take_post_in (GQueue *queue, TmapPlace place)
{
  for (GList *link = queue->head; link != NULL; link = link->next)
    {
      Post *post = link->data;
      if (tmap_place_equal (post->place, place))
        {
          g_queue_delete_link (queue, link);
          return post;
        }
    }
  return NULL;
}

gboolean
tmap_outbox_refuse (TmapOutbox *outbox, TmapPlace place)
{
  gboolean was_awaited = FALSE;
  for (Post *post = NULL; (post = take_post_in (&outbox->unechoed, place)) != NULL
                          || (post = take_post_in (&outbox->posts, place)) != NULL;)
    {
      was_awaited |= post->n_echoed < post->n_sent;
      post->n_sent = post->n_echoed;
      abandon (outbox, post, place, "the server refused a line");
    }
  return was_awaited;
}

/* Sending */

static gint64
get_send_time (const TmapOutbox *outbox)
{
  const Post *post = outbox->posts.head != NULL ? outbox->posts.head->data : NULL;
  return post != NULL ? find_time (outbox, &outbox->pace, outbox->next_ms, post, post->n_sent) : TMAP_NEVER;
}

gint64
tmap_outbox_get_deadline (const TmapOutbox *outbox)
{
  gint64 send_ms = get_send_time (outbox);
  return outbox->unechoed.head != NULL ? MIN (send_ms, ((Post *) outbox->unechoed.head->data)->echo_ms) : send_ms;
}

static void
tell_progress (TmapOutbox *outbox, Post *post, gint64 now_ms)
{
  if (post->n_sent > 1 && now_ms - post->told_ms < PROGRESS_EVERY_MS)
    return;
  post->told_ms = now_ms;
  g_autofree char *duration = dup_duration (count_seconds (outbox, post));
  if (post->n_sent > 1)
    tmap_client_say (outbox->client, post->place, "posting '%s': %u of %u lines sent, about %s left", post->name,
                     post->n_sent, post->n_lines, duration);
}

void
tmap_outbox_tick (TmapOutbox *outbox)
{
  TmapClient *client = outbox->client;
  gint64 now_ms = tmap_client_get_time (client);
  if (now_ms < get_send_time (outbox))
    return;
  /* The post is off the queue meanwhile, because the client calls back into the core as it sends. */
  Post *post = g_queue_pop_head (&outbox->posts);
  const char *text = post->lines[post->n_sent];
  outbox->next_ms = now_ms + MAX (get_delay_ms (outbox), 0);
  charge (outbox, &outbox->pace, post->place, text, now_ms);
  outbox->sending = post;
  g_free (post->nick);
  post->nick = tmap_client_dup_nick (client, post->place);
  gboolean is_sent = post->nick != NULL && client->host->send (client->data, post->place, text);
  outbox->sending = NULL;
  if (!is_sent)
    {
      abandon (outbox, post, post->place, "the conversation is gone");
      return;
    }
  outbox->awaits_echoes = post->n_echoed < ++post->n_sent;
  post->echo_ms = MAX (now_ms, tmap_pace_find_read_time (&outbox->pace)) + ECHO_MS;
  if (post->n_echoed == post->n_lines)
    free_post (post);
  else if (post->n_sent == post->n_lines)
    g_queue_push_tail (&outbox->unechoed, post);
  else
    {
      g_queue_push_head (&outbox->posts, post);
      tell_progress (outbox, post, now_ms);
    }
}
