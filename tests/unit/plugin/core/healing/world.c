#include "tests/unit/plugin/core/healing/world.h"

#include "plugin/core/adapter.h"
#include "plugin/core/commands/call.h"
#include "plugin/core/maps/choice.h"
#include "table/whole.h"
#include "tests/unit/plugin/core/fake.h"
#include "tests/unit/suite.h"

#include <ftw.h>
#include <stdio.h>

typedef enum
{
  EVENT_AT_SERVER,
  EVENT_MESSAGE,
  EVENT_RAW,
} EventKind;

typedef struct Event
{
  gint64 time_ms;
  EventKind kind;
  Person *person; /* who sent it to the server, or is to get it */
  const char *nick;
  char *text;
  gboolean own;
  const Person *from; /* of a live message, which tells a client who has its nick */
} Event;

/* The network */

static gboolean
is_chance (World *world, int percent)
{
  return g_rand_int_range (world->random, 0, 100) < percent;
}

static int
compare_times (gconstpointer queued, gconstpointer added, gpointer data)
{
  return ((const Event *) queued)->time_ms <= ((const Event *) added)->time_ms ? -1 : 1;
}

/* Takes over the event's text. */
static void
queue (Event event)
{
  Person *person = event.person;
  World *world = person->world;
  gint64 *last_ms = event.kind == EVENT_AT_SERVER ? &person->up_ms : &person->down_ms;
  gint64 due_ms = world->now_ms + g_rand_int_range (world->random, person->lag_ms / 2, person->lag_ms + 1);
  event.time_ms = *last_ms = MAX (*last_ms, due_ms);
  g_queue_insert_sorted (&world->events, g_memdup2 (&event, sizeof event), compare_times, NULL);
}

static void
queue_unless_lost (Event event, const char *text, const char **doomed)
{
  World *world = event.person->world;
  gboolean is_doomed = *doomed != NULL && strstr (text, *doomed) != NULL;
  if (is_doomed)
    *doomed = NULL;
  if (is_doomed || is_chance (world, world->loss_percent))
    return;
  for (int n = is_chance (world, world->repeat_percent); n >= 0; n--)
    {
      event.text = g_strdup (text);
      queue (event);
    }
}

static gboolean
can_hear (const Person *person)
{
  return person->is_connected && !person->is_cut_off;
}

static void
relay (World *world, const Person *from, const char *nick, const char *text)
{
  g_ptr_array_add (world->log, g_strdupv ((char *[]){ (char *) nick, (char *) text, NULL }));
  g_autofree char *bridged = g_strdup_printf ("[discord] <%s> %s", nick, text);
  for (Person *to = world->people; to < world->people + WORLD_SIZE; to++)
    {
      gboolean crosses = to->is_bridged != (from != NULL && from->is_bridged);
      if (can_hear (to) && (to != from || to->has_echo))
        queue_unless_lost ((Event){ 0, EVENT_MESSAGE, to, crosses ? "bridge" : nick, .own = to == from, .from = from },
                           crosses ? bridged : text, &to->lose_received);
    }
}

void
world_play_back (Person *person, guint n_lines)
{
  const GPtrArray *log = person->world->log;
  for (guint i = log->len - MIN (n_lines, log->len); i < log->len; i++)
    {
      GStrv said = log->pdata[i];
      queue ((Event){ 0, EVENT_MESSAGE, person, g_intern_string (said[0]), g_strconcat ("[17:39:10] ", said[1], NULL),
                      g_str_equal (said[0], person->nick) });
    }
}

void
world_say (World *world, const char *nick, const char *text)
{
  relay (world, NULL, g_intern_string (nick), text);
}

void
world_announce (World *world, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *raw = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  for (Person *to = world->people; to < world->people + WORLD_SIZE; to++)
    if (can_hear (to))
      queue ((Event){ 0, EVENT_RAW, to, .text = g_strdup (raw) });
}

/* The clients */

static void
print (gpointer client, TmapPlace place, TmapShown line)
{
  fake_append_shown (((Person *) client)->screen, line);
}

static void
receive (Person *person, const char *nick, const char *text, gboolean own)
{
  TmapShown shown = { &(TmapSpan){ TMAP_SPAN_TALK, text }, 1 };
  if (tmap_core_receive (person->core, &(TmapLine){ WORLD_PLACE, nick, text, own }, &shown) != TMAP_VERDICT_HIDE)
    print (person, WORLD_PLACE, shown);
}

static gpointer
keep_event (gpointer client, gconstpointer event)
{
  return NULL;
}

static void
show_held (gpointer client, TmapPlace place, gconstpointer kept, TmapShown line)
{
  print (client, place, line);
}

static TmapDisplay
get_display (gpointer client, TmapPlace place)
{
  return (TmapDisplay){ .clickable = TRUE };
}

static char *
dup_nick (gpointer client, TmapPlace place)
{
  return ((Person *) client)->is_connected ? g_strdup (((Person *) client)->nick) : NULL;
}

static gboolean
send_line (gpointer client, TmapPlace place, const char *text)
{
  Person *person = client;
  g_array_append_vals (person->world->sent, &(Sent){ person, person->world->now_ms, g_strdup (text) }, 1);
  if (!person->is_cut_off)
    queue_unless_lost ((Event){ 0, EVENT_AT_SERVER, person, person->nick }, text, &person->lose_sent);
  if (!person->has_echo)
    receive (person, person->nick, text, TRUE);
  return TRUE;
}

static void
set_timer (gpointer client, int delay_ms)
{
  ((Person *) client)->timer_ms = delay_ms < 0 ? TMAP_NEVER : ((Person *) client)->world->now_ms + delay_ms;
}

static void
look_up (gpointer client, TmapPlace place, const char *nick, char **account, char **address)
{
  World *world = ((Person *) client)->world;
  const Event *event = world->arriving;
  const Person *sender = event != NULL && g_strcmp0 (event->nick, nick) == 0 ? event->from : NULL;
  for (const Person *person = world->people; person < world->people + WORLD_SIZE; person++)
    if (sender != NULL ? person == sender : g_str_equal (person->nick, nick))
      {
        *account = g_strdup (person->account);
        *address = g_strdup (person->address);
      }
}

static gint64
get_time_ms (gpointer client)
{
  return ((Person *) client)->world->now_ms;
}

static const char *
get_folder (gpointer client)
{
  return ((Person *) client)->folder;
}

static const TmapHost host = {
  .print = print,
  .keep_event = keep_event,
  .free_event = g_free,
  .show_held = show_held,
  .get_display = get_display,
  .dup_nick = dup_nick,
  .send = send_line,
  .set_timer = set_timer,
  .look_up = look_up,
  .get_time_ms = get_time_ms,
  .get_folder = get_folder,
};

/* The world */

static void
free_said (gpointer said)
{
  g_strfreev (said);
}

World *
world_new (guint32 seed)
{
  static const char *const nicks[WORLD_SIZE] = { "gm", "ann", "bob", "cy", "dee", "eve" };
  static gboolean has_settings;
  if (!has_settings)
    {
      g_autoptr (Fake) fake = fake_new ();
      fake_type (fake, "\\tilemap set previews off");
      fake_type (fake, "\\tilemap set bridges bridge");
      has_settings = TRUE;
    }
  World *world = g_new0 (World, 1);
  *world = (World){ .sent = g_array_new (FALSE, FALSE, sizeof (Sent)),
                    .now_ms = 1000000,
                    .random = g_rand_new_with_seed (seed),
                    .log = g_ptr_array_new_with_free_func (free_said) };
  for (guint i = 0; i < WORLD_SIZE; i++)
    {
      Person *person = &world->people[i];
      *person = (Person){ world,
                          .folder = tmap_suite_make_folder (),
                          .nick = nicks[i],
                          .address = nicks[i],
                          .screen = g_string_new (NULL),
                          .is_connected = TRUE,
                          .lag_ms = 100,
                          .timer_ms = TMAP_NEVER };
      person->core = tmap_core_new (&host, person);
    }
  return world;
}

static void
free_event (gpointer event)
{
  g_free (((Event *) event)->text);
  g_free (event);
}

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *position)
{
  return remove (path);
}

void
world_free (World *world)
{
  for (Person *person = world->people; person < world->people + WORLD_SIZE; person++)
    tmap_core_free (person->core);
  for (Person *person = world->people; person < world->people + WORLD_SIZE; person++)
    {
      nftw (person->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
      g_string_free (person->screen, TRUE);
      g_free (person->folder);
    }
  for (guint i = 0; i < world->sent->len; i++)
    g_free (g_array_index (world->sent, Sent, i).text);
  g_array_unref (world->sent);
  g_queue_clear_full (&world->events, free_event);
  g_ptr_array_unref (world->log);
  g_rand_free (world->random);
  g_free (world);
}

static void
take_event (World *world, const Event *event)
{
  Person *person = event->person;
  if (event->kind == EVENT_AT_SERVER && person->is_muted)
    queue ((Event){ 0, EVENT_RAW, person, .text = g_strdup (":server 404 nick #maps :Cannot send to channel") });
  else if (event->kind == EVENT_AT_SERVER)
    relay (world, person, event->nick, event->text);
  else if (event->kind == EVENT_MESSAGE && can_hear (person))
    receive (person, event->own ? person->nick : event->nick, event->text, event->own);
  else if (can_hear (person))
    tmap_adapter_follow_nick (person->core, WORLD_PLACE.network, event->text);
}

void
world_run (World *world, int duration_ms)
{
  for (gint64 end_ms = world->now_ms + duration_ms;;)
    {
      Person *first = world->people;
      for (Person *person = world->people; person < world->people + WORLD_SIZE; person++)
        first = person->timer_ms < first->timer_ms ? person : first;
      Event *event = g_queue_peek_head (&world->events);
      gint64 next_ms = MIN (first->timer_ms, event != NULL ? event->time_ms : TMAP_NEVER);
      world->now_ms = MIN (next_ms, end_ms);
      if (next_ms > end_ms)
        return;
      if (first->timer_ms == next_ms)
        {
          first->timer_ms = TMAP_NEVER;
          tmap_core_on_timer (first->core);
          continue;
        }
      world->arriving = g_queue_pop_head (&world->events);
      take_event (world, event);
      world->arriving = NULL;
      free_event (event);
    }
}

const char *
world_type (Person *person, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gsize start = person->screen->len;
  tmap_core_command (person->core, WORLD_PLACE, text);
  world_run (person->world, 0);
  return person->screen->str + start;
}

void
world_post (Person *person, const TmapTag *map, gboolean fog)
{
  g_autofree char *text = tmap_tag_write (map, NULL, NULL);
  TmapMessage post = { TMAP_MESSAGE_POST, .post = { WORLD_PLACE.network, WORLD_PLACE.channel, text, fog } };
  tmap_posting_take_post (tmap_core_get_rooms (person->core)->posting, &post, NULL);
  tmap_core_on_timer (person->core);
}

void
world_disconnect (Person *person)
{
  person->is_connected = person->is_cut_off = FALSE;
}

void
world_connect (Person *person, const char *nick)
{
  person->nick = g_intern_string (nick);
  person->is_connected = TRUE;
  person->is_cut_off = FALSE;
  world_announce (person->world, ":%s!u@h JOIN :#maps", nick);
}

/* The server has the person's earlier lines before it has this, and their client learns of it when the others do. */
void
world_rename (Person *person, const char *nick)
{
  World *world = person->world;
  const char *former = person->nick;
  world_run (world, (int) MAX (person->up_ms - world->now_ms, 0));
  for (GList *link = world->events.head; link != NULL; link = link->next)
    if (((Event *) link->data)->kind == EVENT_AT_SERVER && ((Event *) link->data)->person == person)
      ((Event *) link->data)->nick = g_intern_string (nick);
  gboolean was_cut_off = person->is_cut_off;
  person->is_cut_off = TRUE;
  world_announce (world, ":%s!u@h NICK :%s", former, nick);
  person->is_cut_off = was_cut_off;
  person->nick = g_intern_string (nick);
  tmap_core_rename (person->core, WORLD_PLACE.network, former, nick);
}

void
world_restart (Person *person)
{
  tmap_core_free (person->core);
  person->core = tmap_core_new (&host, person);
  tmap_core_greet (person->core, WORLD_PLACE);
}

TmapTable *
world_dup_table (Person *person)
{
  const TmapRecord *record =
      tmap_choice_find_table (tmap_core_get_rooms (person->core)->store, WORLD_PLACE, NULL, NULL);
  return record != NULL ? tmap_record_dup_table (record, NULL) : NULL;
}

char *
world_describe (Person *person)
{
  g_autoptr (TmapTable) table = world_dup_table (person);
  if (table == NULL)
    return g_strdup ("no table");
  g_autofree char *tag = tmap_tag_write_quickly (table->tag, "hex_8", NULL);
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%sround %u step %u %s\n", tmap_table_is_out_of_date (table) ? "out of date, " : "",
                   table->round, table->step, tag);
  for (gsize i = 0; table->covered != NULL && i < tmap_table_count_cells (table); i++)
    g_string_append_c (text, table->covered[i] ? '#' : '.');
  for (guint i = 0; i < table->tokens->len; i++)
    {
      const TmapToken *token = tmap_table_get_token (table, i);
      tmap_token_append (token, g_string_append_c (text, '\n'));
      g_string_append_printf (text, " %.*s", token->is_off ? 0 : (int) strcspn (token->holder, "<"), token->holder);
    }
  for (guint i = 0; i < table->details->len; i++)
    tmap_detail_append (tmap_details_get (table->details, i), g_string_append_c (text, '\n'));
  return g_string_free (text, FALSE);
}

Person *
world_find_odd (World *world)
{
  g_autofree char *owners = world_describe (world->people);
  for (Person *person = world->people; person < world->people + WORLD_SIZE; person++)
    {
      g_autofree char *theirs = person->is_connected ? world_describe (person) : g_strdup (owners);
      if (!g_str_equal (theirs, owners) || !g_str_has_prefix (theirs, "round"))
        return person;
    }
  return NULL;
}

guint
world_count_sent (const World *world, guint first, const Person *person, const char *text)
{
  guint n_found = 0;
  for (guint i = first; i < world->sent->len; i++)
    {
      const Sent *sent = &g_array_index (world->sent, Sent, i);
      n_found += (person == NULL || sent->person == person) && strstr (sent->text, text) != NULL;
    }
  return n_found;
}
