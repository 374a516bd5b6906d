#include "chat/joiner.h"

#include "base/limits.h"
#include "base/text.h"
#include "chat/markup.h"
#include "chat/place.h"
#include "chat/scanner.h"

#include <string.h>

#define PIECE_GAP_MS (TMAP_MAX_PIECE_GAP_S * 1000)
/* The words before a tag wait to share a line with its label. Clients send a piece every 2 to 6 s. */
#define WORDS_WAIT_MS 7000
/* What a held line costs beyond its text, here and in the client. */
#define PIECE_OVERHEAD_BYTES 256
#define QUOTED_CHARS 12

typedef struct
{
  TmapPlace place;
  const char *sender;
  gboolean own;
} Speaker;

typedef struct
{
  char *text;
  gpointer event;
} Piece;

/* An unfinished tag. */
typedef struct
{
  Speaker speaker;
  TmapScanner scanner;
  GString *tag;
  GArray *pieces;
  gsize start;       /* of the tag, in the first piece */
  gsize n_shown;     /* bytes of the first piece that have been shown */
  gsize last_length; /* of the latest piece */
  gsize cost;
  gint64 first_ms, last_ms;
  GList link; /* in TmapJoiner.by_age */
} Pending;

struct TmapJoiner
{
  TmapJoinerHandlers handlers;
  gpointer data;
  GHashTable *by_speaker;
  GQueue by_age;     /* the one whose last piece is oldest comes first */
  GQueue with_words; /* those that hold back talk: at most one for each conversation */
  gsize cost;
  TmapSpans *spans;
  GString *plain;
};

/* The line that is being read. */
typedef struct
{
  const TmapLine *line;
  const char *end;
  const char *unshown;  /* the talk from here on is not in the spans yet */
  const char *position; /* no tag starts before this */
  gint64 now_ms;
  char *problem; /* the first */
} Reading;

static guint
hash_speaker (gconstpointer key)
{
  const Speaker *speaker = key;
  return tmap_nick_hash (tmap_nick_hash (0, speaker->place.channel), speaker->sender);
}

static gboolean
equal_speakers (gconstpointer key_a, gconstpointer key_b)
{
  const Speaker *a = key_a, *b = key_b;
  return !a->own == !b->own && tmap_nick_equal (a->sender, b->sender) && tmap_place_equal (a->place, b->place);
}

static Pending *
find_pending (const TmapJoiner *joiner, const TmapLine *line)
{
  if (joiner->by_age.length == 0)
    return NULL;
  return g_hash_table_lookup (joiner->by_speaker, &(Speaker){ line->place, line->sender, line->own });
}

static gboolean
has_words (TmapJoiner *joiner, const char *text, gsize length)
{
  tmap_markup_append_plain (g_string_truncate (joiner->plain, 0), text, length);
  const char *plain = joiner->plain->str + tmap_markup_measure_timestamp (joiner->plain->str);
  return plain[strspn (plain, " \t\r\n")] != '\0';
}

/* Held lines */

static Piece *
get_piece (const Pending *pending, guint index)
{
  return &g_array_index (pending->pieces, Piece, index);
}

static void
add_piece (TmapJoiner *joiner, Pending *pending, const Reading *reading)
{
  const TmapLine *line = reading->line;
  Piece piece = { .text = g_strdup (line->text) };
  if (joiner->handlers.keep_event != NULL)
    piece.event = joiner->handlers.keep_event (joiner->data, line->event);
  g_array_append_val (pending->pieces, piece);

  gsize length = reading->end - line->text, cost = 2 * length + PIECE_OVERHEAD_BYTES;
  pending->cost += cost;
  joiner->cost += cost;
  pending->last_length = reading->end - tmap_line_get_words (line);
  pending->last_ms = reading->now_ms;
  if (pending->pieces->len > 1)
    g_queue_unlink (&joiner->by_age, &pending->link);
  g_queue_push_tail_link (&joiner->by_age, &pending->link);
}

static void
drop_pending (TmapJoiner *joiner, Pending *pending)
{
  g_hash_table_remove (joiner->by_speaker, &pending->speaker);
  g_queue_unlink (&joiner->by_age, &pending->link);
  g_queue_remove (&joiner->with_words, pending);
  joiner->cost -= pending->cost;
  for (guint i = 0; i < pending->pieces->len; i++)
    {
      Piece *piece = get_piece (pending, i);
      g_free (piece->text);
      if (piece->event != NULL && joiner->handlers.free_event != NULL)
        joiner->handlers.free_event (piece->event);
    }
  g_array_unref (pending->pieces);
  g_string_free (pending->tag, TRUE);
  tmap_place_clear (&pending->speaker.place);
  g_free ((char *) pending->speaker.sender);
  g_free (pending);
}

static void
show_piece (TmapJoiner *joiner, const Pending *pending, guint index, const TmapSpans *spans)
{
  TmapShown shown = tmap_spans_get (spans);
  if (shown.n_spans > 0)
    joiner->handlers.show_held (joiner->data, pending->speaker.place, get_piece (pending, index)->event, shown);
}

/* Until it has an attribute, what looks like the start of a tag may well be talk. */
static gboolean
is_doubtful (const Pending *pending)
{
  return pending->scanner.n_attributes == 0;
}

/* Shows the words before an unfinished tag, which goes on waiting. */
static void
release_words (TmapJoiner *joiner, Pending *pending)
{
  const char *text = get_piece (pending, 0)->text;
  gsize length = strlen (text);
  pending->n_shown = is_doubtful (pending) && length < TMAP_SCAN_FULL_LINE_BYTES ? length : pending->start;
  g_queue_remove (&joiner->with_words, pending);
  g_autoptr (TmapSpans) spans = tmap_spans_new ();
  tmap_spans_add_talk (spans, text, pending->n_shown);
  show_piece (joiner, pending, 0, spans);
}

/* Called before anything is shown in @place, so that talk stays in order. */
static void
release_words_in (TmapJoiner *joiner, TmapPlace place, const Pending *spared)
{
  for (GList *link = joiner->with_words.head; link != NULL; link = link->next)
    {
      Pending *pending = link->data;
      if (pending != spared && tmap_place_equal (pending->speaker.place, place))
        {
          release_words (joiner, pending);
          return;
        }
    }
}

/* Shows the held lines as they came, with any @problem after the last. */
static void
give_up (TmapJoiner *joiner, Pending *pending, const char *problem)
{
  release_words_in (joiner, pending->speaker.place, pending);
  g_autoptr (TmapSpans) spans = tmap_spans_new ();
  for (guint i = 0; i < pending->pieces->len; i++)
    {
      const char *text = get_piece (pending, i)->text + (i == 0 ? pending->n_shown : 0);
      tmap_spans_clear (spans);
      tmap_spans_add_talk (spans, text, strlen (text));
      if (i + 1 == pending->pieces->len && problem != NULL && !is_doubtful (pending))
        tmap_spans_add_problem (spans, problem);
      show_piece (joiner, pending, i, spans);
    }
  drop_pending (joiner, pending);
}

static void
keep_within_limit (TmapJoiner *joiner)
{
  while (joiner->cost > TMAP_MAX_HELD_BYTES)
    {
      g_autofree char *problem =
          g_strdup_printf ("unfinished tags passed the limit of %d MiB", TMAP_MAX_HELD_BYTES / TMAP_MEBI);
      give_up (joiner, joiner->by_age.head->data, problem);
    }
}

/* Reading a line */

static void
note_problem (Reading *reading, const char *problem)
{
  if (reading->problem == NULL)
    reading->problem = g_strdup (problem);
}

static void
add_talk (TmapJoiner *joiner, Reading *reading, const char *until)
{
  tmap_spans_add_talk (joiner->spans, reading->unshown, until - reading->unshown);
  reading->unshown = until;
}

/* Whether text that went wrong was meant as a tag, rather than as talk about one. */
static gboolean
was_meant (const TmapScanner *scanner, const char *rest)
{
  return scanner->n_attributes > 0
         && (scanner->has_size || strcasestr (rest, "</tilemap") != NULL || strstr (rest, "/>") != NULL);
}

static void
read_broken_tag (Reading *reading, const char *start, const TmapScanner *scanner, TmapScan scan)
{
  /* Only the line's first start is searched for its end, so that many starts cost no more than one. */
  const char *rest = reading->position == reading->unshown ? start + scan.fault : "";
  if (reading->problem != NULL || !was_meant (scanner, rest))
    return;
  g_autofree char *found = tmap_text_clean (start + scan.fault, QUOTED_CHARS);
  reading->problem = g_strdup_printf ("found '%s' in the tag; expected %s", found, scan.expected);
}

static void
read_whole_tag (TmapJoiner *joiner, Reading *reading, const char *start, const TmapScanner *scanner, gsize length)
{
  g_autoptr (GError) error = NULL;
  add_talk (joiner, reading, start);
  GString *tag = g_string_truncate (joiner->plain, 0);
  tmap_markup_append_plain (tag, start, length);
  if (joiner->handlers.take_tag (joiner->data, reading->line, tag->str, tag->len, joiner->spans, &error))
    reading->unshown = start + length;
  else if (scanner->n_attributes > 0)
    note_problem (reading, error->message);
}

static void
start_pending (TmapJoiner *joiner, Reading *reading, const char *start, const TmapScanner *scanner)
{
  const TmapLine *line = reading->line;
  /* Talk often ends in '<'. It is shown at once, and can still start a tag. */
  gboolean is_likely_talk = start + 1 == reading->end && reading->end - line->text < TMAP_SCAN_FULL_LINE_BYTES;
  Pending *earlier = find_pending (joiner, line);
  if (earlier != NULL && scanner->n_attributes == 0 && !is_doubtful (earlier) && is_likely_talk)
    return;
  if (earlier != NULL)
    give_up (joiner, earlier, "found the start of another tag; expected </tilemap>");

  Pending *pending = g_new0 (Pending, 1);
  pending->speaker = (Speaker){ tmap_place_copy (line->place), g_strdup (line->sender), line->own };
  pending->scanner = *scanner;
  pending->tag = g_string_new (NULL);
  pending->pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  pending->start = start - line->text;
  pending->first_ms = reading->now_ms;
  pending->link.data = pending;
  tmap_markup_append_plain (pending->tag, start, reading->end - start);
  g_hash_table_insert (joiner->by_speaker, &pending->speaker, pending);
  add_piece (joiner, pending, reading);

  if (is_likely_talk)
    {
      pending->n_shown = reading->end - line->text;
      return;
    }
  if (reading->unshown > line->text || reading->problem != NULL)
    {
      add_talk (joiner, reading, start);
      pending->n_shown = pending->start;
    }
  else if (pending->start > line->prefix_bytes
           && has_words (joiner, line->text + line->prefix_bytes, pending->start - line->prefix_bytes))
    {
      release_words_in (joiner, line->place, NULL);
      g_queue_push_tail (&joiner->with_words, pending);
    }
  reading->unshown = reading->end;
}

static void
read_tags (TmapJoiner *joiner, Reading *reading)
{
  const char *start = NULL;
  while ((start = tmap_scanner_find_opening (reading->position, reading->end - reading->position)) != NULL)
    {
      TmapScanner scanner = { 0 };
      TmapScan scan = tmap_scanner_feed (&scanner, start, reading->end - start);
      switch (scan.result)
        {
        case TMAP_SCAN_WHOLE:
          read_whole_tag (joiner, reading, start, &scanner, scan.length);
          break;
        case TMAP_SCAN_PARTIAL:
          start_pending (joiner, reading, start, &scanner);
          break;
        case TMAP_SCAN_TALK:
          read_broken_tag (reading, start, &scanner, scan);
          break;
        }
      reading->position = start + MAX (scan.length, 1);
    }
}

/* The label goes with the first line if that has words, and otherwise with the last, so that words keep the highlight
 * and the time of the line that they came in. */
static void
finish_pending (TmapJoiner *joiner, Reading *reading, Pending *pending)
{
  g_autoptr (GError) error = NULL;
  gboolean holds_words = g_queue_find (&joiner->with_words, pending) != NULL;
  if (pending->n_shown == 0)
    tmap_spans_add_talk (joiner->spans, get_piece (pending, 0)->text, pending->start);
  else
    tmap_spans_add_talk (joiner->spans, reading->line->text, reading->line->prefix_bytes);
  if (!joiner->handlers.take_tag (joiner->data, reading->line, pending->tag->str, pending->tag->len, joiner->spans,
                                  &error))
    {
      tmap_spans_clear (joiner->spans);
      note_problem (reading, error->message);
      give_up (joiner, pending, NULL);
      return;
    }
  reading->unshown = reading->position;
  if (holds_words)
    {
      gsize n_left = reading->end - reading->position;
      if (!has_words (joiner, reading->position, n_left))
        reading->position = reading->unshown = reading->end;
      else if ((reading->line->is_quiet || reading->line->own)
               && tmap_scanner_find_opening (reading->position, n_left) == NULL)
        add_talk (joiner, reading, reading->end);
      show_piece (joiner, pending, 0, joiner->spans);
      tmap_spans_clear (joiner->spans);
      if (reading->unshown < reading->end)
        tmap_spans_add_talk (joiner->spans, reading->line->text, reading->line->prefix_bytes);
    }
  drop_pending (joiner, pending);
}

static void
continue_pending (TmapJoiner *joiner, Reading *reading, Pending *pending)
{
  const char *piece = tmap_line_get_words (reading->line);
  TmapScanner scanner = pending->scanner;
  TmapScan scan = tmap_scanner_feed (&scanner, piece, reading->end - piece);
  if (scan.result == TMAP_SCAN_TALK)
    return;
  if (tmap_scanner_lost_space (&pending->scanner, pending->tag, pending->last_length, piece))
    g_string_append_c (pending->tag, ' ');
  tmap_markup_append_plain (pending->tag, piece, scan.length);
  pending->scanner = scanner;
  reading->position = piece + scan.length;

  if (pending->tag->len > TMAP_MAX_TAG_BYTES)
    {
      reading->problem = g_strdup_printf ("the tag is longer than the limit of %d MiB", TMAP_MAX_TAG_BYTES / TMAP_MEBI);
      give_up (joiner, pending, NULL);
    }
  else if (scan.result == TMAP_SCAN_WHOLE)
    finish_pending (joiner, reading, pending);
  else
    {
      add_piece (joiner, pending, reading);
      reading->unshown = reading->end;
    }
}

TmapVerdict
tmap_joiner_feed (TmapJoiner *joiner, const TmapLine *line, gint64 now_ms, TmapShown *shown)
{
  Reading reading = { line, line->text + strlen (line->text), line->text, line->text, now_ms, NULL };
  tmap_spans_clear (joiner->spans);
  Pending *pending = find_pending (joiner, line);
  if (pending != NULL)
    continue_pending (joiner, &reading, pending);
  read_tags (joiner, &reading);
  keep_within_limit (joiner);

  TmapVerdict verdict = TMAP_VERDICT_PASS;
  if (reading.unshown > line->text || reading.problem != NULL || tmap_spans_get (joiner->spans).n_spans > 0)
    {
      g_autofree char *problem = reading.problem;
      add_talk (joiner, &reading, reading.end);
      if (problem != NULL)
        tmap_spans_add_problem (joiner->spans, problem);
      *shown = tmap_spans_get (joiner->spans);
      verdict = shown->n_spans > 0 ? TMAP_VERDICT_REWRITE : TMAP_VERDICT_HIDE;
    }
  if (verdict != TMAP_VERDICT_HIDE)
    release_words_in (joiner, line->place, NULL);
  return verdict;
}

/* The joiner */

TmapJoiner *
tmap_joiner_new (const TmapJoinerHandlers *handlers, gpointer data)
{
  TmapJoiner *joiner = g_new0 (TmapJoiner, 1);
  joiner->handlers = *handlers;
  joiner->data = data;
  joiner->by_speaker = g_hash_table_new (hash_speaker, equal_speakers);
  joiner->spans = tmap_spans_new ();
  joiner->plain = g_string_new (NULL);
  return joiner;
}

void
tmap_joiner_free (TmapJoiner *joiner)
{
  while (joiner->by_age.head != NULL)
    drop_pending (joiner, joiner->by_age.head->data);
  g_hash_table_unref (joiner->by_speaker);
  tmap_spans_free (joiner->spans);
  g_string_free (joiner->plain, TRUE);
  g_free (joiner);
}

static gint64
get_words_deadline (const TmapJoiner *joiner)
{
  const GList *head = joiner->with_words.head;
  return head != NULL ? ((const Pending *) head->data)->first_ms + WORDS_WAIT_MS : TMAP_NEVER;
}

static gint64
get_tag_deadline (const TmapJoiner *joiner)
{
  const GList *head = joiner->by_age.head;
  return head != NULL ? ((const Pending *) head->data)->last_ms + PIECE_GAP_MS : TMAP_NEVER;
}

gint64
tmap_joiner_get_deadline (const TmapJoiner *joiner)
{
  return MIN (get_words_deadline (joiner), get_tag_deadline (joiner));
}

void
tmap_joiner_expire (TmapJoiner *joiner, gint64 now_ms)
{
  const char *problem =
      now_ms == TMAP_NEVER
          ? "the tag is unfinished; expected </tilemap>"
          : "nothing more of the tag came for " G_STRINGIFY (TMAP_MAX_PIECE_GAP_S) " s; expected </tilemap>";
  while (joiner->by_age.head != NULL && get_tag_deadline (joiner) <= now_ms)
    give_up (joiner, joiner->by_age.head->data, problem);
  while (joiner->with_words.head != NULL && get_words_deadline (joiner) <= now_ms)
    release_words (joiner, joiner->with_words.head->data);
}

void
tmap_joiner_release_words (TmapJoiner *joiner, TmapPlace place)
{
  release_words_in (joiner, place, NULL);
}

void
tmap_joiner_drop_own (TmapJoiner *joiner, TmapPlace place)
{
  for (GList *link = joiner->by_age.tail; link != NULL; link = link->prev)
    {
      Pending *pending = link->data;
      if (pending->speaker.own && pending->start == 0 && tmap_place_equal (pending->speaker.place, place))
        {
          drop_pending (joiner, pending);
          return;
        }
    }
}

void
tmap_joiner_rename (TmapJoiner *joiner, const char *network, const char *old_nick, const char *new_nick)
{
  g_autoptr (GPtrArray) renamed = g_ptr_array_new ();
  for (GList *link = joiner->by_age.head; link != NULL; link = link->next)
    {
      const Speaker *speaker = &((Pending *) link->data)->speaker;
      if (tmap_nick_equal (speaker->place.network, network)
          && (tmap_nick_equal (speaker->sender, old_nick) || tmap_nick_equal (speaker->place.channel, old_nick)))
        g_ptr_array_add (renamed, link->data);
    }
  for (guint i = 0; i < renamed->len; i++)
    {
      Pending *pending = renamed->pdata[i];
      Speaker *speaker = &pending->speaker, after = *speaker;
      after.sender = tmap_nick_equal (after.sender, old_nick) ? new_nick : after.sender;
      after.place.channel = tmap_nick_equal (after.place.channel, old_nick) ? new_nick : after.place.channel;
      Pending *other = g_hash_table_lookup (joiner->by_speaker, &after);
      if (other != NULL && other != pending)
        {
          give_up (joiner, pending, "the tag is unfinished; expected </tilemap>");
          continue;
        }
      g_hash_table_remove (joiner->by_speaker, speaker);
      tmap_nick_follow (&speaker->sender, old_nick, new_nick);
      tmap_nick_follow (&speaker->place.channel, old_nick, new_nick);
      g_hash_table_insert (joiner->by_speaker, speaker, pending);
    }
}
