#include "plugin/core/outbox/outbox.h"

#include "base/error.h"
#include "base/limits.h"
#include "chat/place.h"
#include "map/tag/markup.h"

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

typedef struct
{
  TmapPlace place;
  char *name;
  GStrv lines;
  guint n_lines, n_sent;
  gint64 told_ms;
} Post;

struct TmapOutbox
{
  TmapClient *client;
  TmapJoiner *joiner;
  GQueue posts;
  Post *unconfirmed;
  Post *sent; /* the latest */
  gint64 sent_ms;
  gint64 next_ms;
};

static void
free_post (Post *post)
{
  tmap_place_clear (&post->place);
  g_strfreev (post->lines);
  g_free (post->name);
  g_free (post);
}

TmapOutbox *
tmap_outbox_new (TmapClient *client, TmapJoiner *joiner)
{
  TmapOutbox *outbox = g_new0 (TmapOutbox, 1);
  outbox->client = client;
  outbox->joiner = joiner;
  return outbox;
}

/* Frees @post. */
static void
abandon (TmapOutbox *outbox, Post *post, TmapPlace place, const char *reason)
{
  tmap_client_say (outbox->client, place, "%s: %u of the %u lines of '%s' were not sent to %s", reason,
                   post->n_lines - post->n_sent, post->n_lines, post->name, post->place.channel);
  if (post->n_sent > 0)
    tmap_joiner_drop_own (outbox->joiner, post->place);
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
  g_clear_pointer (&outbox->sent, free_post);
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

static int
get_delay_ms (const TmapOutbox *outbox)
{
  return tmap_settings_get_int (outbox->client->settings, TMAP_SETTING_POST_DELAY);
}

static char *
dup_duration (const TmapOutbox *outbox, guint n_pauses)
{
  int seconds = (int) MAX (((gint64) n_pauses * get_delay_ms (outbox) + 999) / 1000, 1);
  return seconds < 120 ? g_strdup_printf ("%d s", seconds) : g_strdup_printf ("%d min", (seconds + 30) / 60);
}

static void
enqueue (TmapOutbox *outbox, Post *post, TmapPlace place)
{
  g_autofree char *duration = dup_duration (outbox, post->n_lines - 1);
  if (post->n_lines > 1)
    tmap_client_say (outbox->client, place, "posting '%s' to %s%s: %u lines, about %s; \\tilemap cancel stops it",
                     post->name, post->place.channel, outbox->posts.length > 0 ? " next" : "", post->n_lines, duration);
  g_queue_push_tail (&outbox->posts, post);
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
  g_autofree char *duration = dup_duration (outbox, post->n_lines - 1);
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
  if (is_about (outbox->sent, place, name) && tmap_client_get_time (outbox->client) - outbox->sent_ms < ECHO_MS)
    g_ptr_array_add (posts, outbox->sent->lines);
  for (GList *link = outbox->posts.head; link != NULL; link = link->next)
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
  for (GList *link = outbox->posts.tail; link != NULL; link = link->prev)
    {
      const Post *post = link->data;
      if (tmap_place_equal (post->place, place) && g_str_has_prefix (post->lines[0], TMAP_TAG_START))
        return post->name;
    }
  return NULL;
}

gboolean
tmap_outbox_has_sent (const TmapOutbox *outbox)
{
  return outbox->next_ms != 0;
}

static void
rename_post (Post *post, const char *network, const char *old_nick, const char *new_nick)
{
  if (post != NULL && tmap_nick_equal (post->place.network, network))
    tmap_nick_follow (&post->place.channel, old_nick, new_nick);
}

void
tmap_outbox_rename (TmapOutbox *outbox, const char *network, const char *old_nick, const char *new_nick)
{
  rename_post (outbox->unconfirmed, network, old_nick, new_nick);
  for (GList *link = outbox->posts.head; link != NULL; link = link->next)
    rename_post (link->data, network, old_nick, new_nick);
}

gint64
tmap_outbox_get_deadline (const TmapOutbox *outbox)
{
  return outbox->posts.length > 0 ? outbox->next_ms : TMAP_NEVER;
}

static void
tell_progress (TmapOutbox *outbox, Post *post, gint64 now_ms)
{
  if (post->n_sent > 1 && now_ms - post->told_ms < PROGRESS_EVERY_MS)
    return;
  post->told_ms = now_ms;
  g_autofree char *duration = dup_duration (outbox, post->n_lines - post->n_sent);
  if (post->n_sent > 1)
    tmap_client_say (outbox->client, post->place, "posting '%s': %u of %u lines sent, about %s left", post->name,
                     post->n_sent, post->n_lines, duration);
}

void
tmap_outbox_tick (TmapOutbox *outbox)
{
  TmapClient *client = outbox->client;
  gint64 now_ms = tmap_client_get_time (client);
  if (now_ms < tmap_outbox_get_deadline (outbox))
    return;
  /* The post is off the queue meanwhile, because the client calls back into the core as it sends. */
  Post *post = g_queue_pop_head (&outbox->posts);
  outbox->next_ms = now_ms + get_delay_ms (outbox);
  if (!tmap_outbox_check_place (outbox, post->place, NULL)
      || !client->host->send (client->data, post->place, post->lines[post->n_sent]))
    abandon (outbox, post, post->place, "the conversation is gone");
  else if (++post->n_sent == post->n_lines)
    {
      g_clear_pointer (&outbox->sent, free_post);
      outbox->sent = post;
      outbox->sent_ms = now_ms;
    }
  else
    {
      g_queue_push_head (&outbox->posts, post);
      tell_progress (outbox, post, now_ms);
    }
}
