#include "plugin/core/inbox.h"

#include "chat/place.h"
#include "chat/scanner.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/table/finder.h"

#include <string.h>

#define RETRY_MS 2
#define PATIENCE_MS 1000
/* A client that was stopped while holding the lock costs the others one wait in this time, not one for each map. */
#define REST_MS 60000
#define MOST_WAITING 256

typedef struct
{
  TmapLine line; /* which owns its parts; its event is a kept one */
  gint64 time_ms;
} Waiting;

static gboolean
is_marked (const TmapLine *line)
{
  return tmap_scanner_find_opening (line->text, strlen (line->text)) != NULL
         || tmap_tables_suspect (tmap_line_get_words (line));
}

gboolean
tmap_inbox_wants (const TmapInbox *inbox, const TmapLine *line)
{
  return line->own || inbox->waiting.length > 0 || tmap_joiner_get_deadline (inbox->joiner) != TMAP_NEVER
         || is_marked (line);
}

static TmapVerdict
route (TmapInbox *inbox, const TmapLine *line, TmapShown *shown)
{
  if (tmap_tables_suspect (tmap_line_get_words (line)))
    {
      tmap_joiner_release_words (inbox->joiner, line->place);
      if (tmap_healer_take_line (inbox->healer, line))
        return TMAP_VERDICT_HIDE;
      if (!line->own)
        tmap_refusals_note_other (inbox->refusals, line);
      if (tmap_tables_take_line (inbox->sender->tables, line, shown))
        return TMAP_VERDICT_REWRITE;
    }
  return tmap_joiner_feed (inbox->joiner, line, tmap_client_get_time (inbox->sender->client), shown);
}

/* Echoes */

/* The user may have taken their table to another nick since sending to it as @nick. */
static char *
dup_present_nick (TmapStore *store, TmapPlace place, const char *name, const char *nick)
{
  g_autoptr (GPtrArray) ids = tmap_store_peek_named (store, place, name);
  for (guint i = 0; i < ids->len; i++)
    {
      const TmapRecord *record = tmap_store_peek (store, ids->pdata[i]);
      if (record->key.own && tmap_record_may_know (record, tmap_mark_from_nick (nick))
          && !tmap_store_is_for_other_client (store, record))
        return g_strdup (record->key.sender);
    }
  return g_strdup (nick);
}

/* Nothing shows a line that had no echo, so the user would not learn that a new round has passed it by. */
static void
tell_if_overtaken (TmapSender *sender, const TmapLine *line)
{
  g_auto (TmapUpdate) update = { 0 };
  if (!tmap_update_parse (line->text, &update, NULL) || update.kind != TMAP_UPDATE_TOKEN)
    return;
  const TmapRecord *record = tmap_finder_find (sender->store, line, line->sender, &update);
  g_autoptr (TmapTable) table = record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
  if (table != NULL && update.round < table->round)
    tmap_label_say (
        sender->client, line->place, record,
        "may lack the last move of %s, which the server did not send back: make it again if it is not put back",
        update.token.name);
}

/* A TmapAssume. Nothing is shown, since the echo may yet come. */
static void
assume_echo (gpointer data, TmapPlace place, const char *name, const char *nick, GStrv lines)
{
  TmapInbox *inbox = data;
  g_autofree char *sender = dup_present_nick (inbox->sender->store, place, name, nick);
  TmapLine line = { place, sender, lines[0], TRUE };
  g_autoptr (TmapLock) lock = tmap_store_lock (inbox->sender->store);
  g_autoptr (TmapSpans) spans = tmap_spans_new ();
  tmap_refusals_note_own (inbox->refusals, &line, name);
  if (tmap_tables_suspect (line.text))
    {
      for (; (line.text = *lines) != NULL; lines++)
        if (!tmap_healer_take_line (inbox->healer, &line))
          {
            tmap_tables_take_line (inbox->sender->tables, &line, &(TmapShown){ 0 });
            tell_if_overtaken (inbox->sender, &line);
          }
      return;
    }
  g_autofree char *tag = g_strjoinv ("", lines);
  tmap_joiner_drop_own (inbox->joiner, place);
  tmap_arrivals_take_tag (inbox->arrivals, &line, tag, strlen (tag), spans, NULL);
}

static void
hear_own (TmapInbox *inbox, const TmapLine *line)
{
  TmapOutbox *outbox = inbox->sender->outbox;
  const char *name = tmap_outbox_hear (outbox, line);
  if (name != NULL || !tmap_outbox_awaits_echoes (outbox))
    tmap_refusals_note_own (inbox->refusals, line, name);
  else
    tmap_outbox_give_up_echoes (outbox, 0, assume_echo, inbox);
}

/* Waiting for the lock */

static void
hold (TmapInbox *inbox, const TmapLine *line)
{
  TmapClient *client = inbox->sender->client;
  Waiting waiting = { *line, tmap_client_get_time (client) };
  waiting.line.place = tmap_place_copy (line->place);
  waiting.line.sender = g_strdup (line->sender);
  waiting.line.text = g_strdup (line->text);
  waiting.line.event = client->host->keep_event (client->data, line->event);
  g_queue_push_tail (&inbox->waiting, g_memdup2 (&waiting, sizeof waiting));
}

void
tmap_inbox_flush (TmapInbox *inbox)
{
  TmapClient *client = inbox->sender->client;
  for (Waiting *waiting = NULL; (waiting = g_queue_pop_head (&inbox->waiting)) != NULL; g_free (waiting))
    {
      TmapLine *line = &waiting->line;
      TmapShown shown = { &(TmapSpan){ TMAP_SPAN_TALK, line->text }, 1 };
      if (route (inbox, line, &shown) != TMAP_VERDICT_HIDE)
        client->host->show_held (client->data, line->place, line->event, shown);
      client->host->free_event ((gpointer) line->event);
      tmap_place_clear (&line->place);
      g_free ((char *) line->sender);
      g_free ((char *) line->text);
    }
}

TmapVerdict
tmap_inbox_receive (TmapInbox *inbox, const TmapLine *line, TmapShown *shown)
{
  TmapClient *client = inbox->sender->client;
  gboolean has_mark = is_marked (line), is_busy = FALSE;
  if (has_mark)
    tmap_settings_reload (client->settings, NULL);
  if (line->own)
    hear_own (inbox, line);
  if (!tmap_settings_get_int (client->settings, TMAP_SETTING_ENABLED)
      && !(line->own && tmap_outbox_has_sent (inbox->sender->outbox)))
    return TMAP_VERDICT_PASS;
  gboolean may_store = has_mark || strchr (line->text, '>') != NULL;
  g_autoptr (TmapLock) lock = may_store ? tmap_store_try_lock (inbox->sender->store, &is_busy) : NULL;
  if ((inbox->waiting.length > 0 || (is_busy && tmap_client_get_time (client) >= inbox->rest_ms))
      && inbox->waiting.length < MOST_WAITING)
    {
      hold (inbox, line);
      return TMAP_VERDICT_HIDE;
    }
  tmap_inbox_flush (inbox);
  return route (inbox, line, shown);
}

void
tmap_inbox_close (TmapInbox *inbox)
{
  tmap_inbox_flush (inbox);
  tmap_outbox_give_up_echoes (inbox->sender->outbox, TMAP_NEVER, assume_echo, inbox);
}

gint64
tmap_inbox_get_deadline (const TmapInbox *inbox)
{
  return inbox->waiting.length > 0 ? inbox->retry_ms : TMAP_NEVER;
}

void
tmap_inbox_tick (TmapInbox *inbox)
{
  const Waiting *first = g_queue_peek_head (&inbox->waiting);
  gint64 now_ms = tmap_client_get_time (inbox->sender->client);
  gboolean is_busy = FALSE;
  g_autoptr (TmapLock) lock = first != NULL ? tmap_store_try_lock (inbox->sender->store, &is_busy) : NULL;
  inbox->retry_ms = now_ms + RETRY_MS;
  if (is_busy && now_ms - first->time_ms < PATIENCE_MS)
    return;
  if (is_busy)
    inbox->rest_ms = now_ms + REST_MS;
  tmap_inbox_flush (inbox);
  tmap_outbox_give_up_echoes (inbox->sender->outbox, now_ms, assume_echo, inbox);
}
