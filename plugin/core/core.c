#include "plugin/core/core.h"

#include "chat/place.h"
#include "chat/scanner.h"
#include "plugin/core/commands.h"
#include "plugin/core/examples.h"
#include "plugin/core/maps.h"
#include "plugin/core/outbox.h"
#include "plugin/core/previews.h"
#include "plugin/core/table-sender.h"
#include "plugin/core/tables.h"
#include "plugin/core/viewer.h"
#include "plugin/core/windows.h"
#include "plugin/core/words.h"

#include <string.h>

gint64
tmap_core_get_time (const TmapCore *core)
{
  return core->host->get_time_ms != NULL ? core->host->get_time_ms (core->client) : g_get_monotonic_time () / 1000;
}

void
tmap_core_print (TmapCore *core, TmapPlace place, const TmapSpans *spans)
{
  core->host->print (core->client, place, tmap_spans_get (spans));
}

G_GNUC_PRINTF (4, 0)
static void
say (TmapCore *core, TmapPlace place, const char *prefix, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  g_autoptr (TmapSpans) spans = tmap_spans_new ();
  tmap_spans_add_note (spans, "%s%s", prefix, text);
  tmap_core_print (core, place, spans);
}

void
tmap_core_say (TmapCore *core, TmapPlace place, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  say (core, place, "tilemap: ", format, arguments);
  va_end (arguments);
}

void
tmap_core_say_row (TmapCore *core, TmapPlace place, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  say (core, place, "  ", format, arguments);
  va_end (arguments);
}

void
tmap_core_set_last_place (TmapCore *core, TmapPlace place)
{
  TmapPlace copy = tmap_place_copy (place);
  tmap_place_clear (&core->last_place);
  core->last_place = copy;
}

/* Takes up what another client has changed. A fault is told once, in @place. */
static void
reload_settings (TmapCore *core, TmapPlace place)
{
  g_autoptr (GError) error = NULL;
  tmap_settings_reload (core->settings, &error);
  const char *problem = error != NULL ? error->message : NULL;
  if (problem != NULL && g_strcmp0 (problem, core->settings_problem) != 0)
    tmap_core_say (core, place, "%s", problem);
  g_free (core->settings_problem);
  core->settings_problem = g_strdup (problem);
}

static void
tell_store_problem (TmapCore *core, TmapPlace place)
{
  g_autofree char *problem = tmap_store_take_problem (core->store);
  if (problem != NULL)
    tmap_core_say (core, place, "%s", problem);
}

/* Ends every call from the client. A timer that is due too early is left alone: it only costs an idle tick. */
static void
schedule (TmapCore *core)
{
  const gint64 deadlines[] = {
    tmap_store_has_problem (core->store) ? 0 : TMAP_NEVER,
    tmap_joiner_get_deadline (core->joiner),
    tmap_viewer_get_deadline (core->viewer),
    tmap_previews_get_deadline (core->previews),
    tmap_outbox_get_deadline (core->outbox),
    tmap_examples_get_deadline (core->examples),
  };
  gint64 next_ms = TMAP_NEVER;
  for (gsize i = 0; i < G_N_ELEMENTS (deadlines); i++)
    next_ms = MIN (next_ms, deadlines[i]);
  if (next_ms >= core->timer_ms)
    return;
  core->timer_ms = next_ms;
  core->host->set_timer (core->client, (int) CLAMP (next_ms - tmap_core_get_time (core), 0, G_MAXINT));
}

void
tmap_core_on_timer (TmapCore *core)
{
  core->timer_ms = TMAP_NEVER;
  tmap_joiner_expire (core->joiner, tmap_core_get_time (core));
  tmap_examples_tick (core->examples);
  tmap_outbox_tick (core->outbox);
  tmap_viewer_tick (core->viewer);
  tmap_previews_tick (core->previews);
  tell_store_problem (core, core->last_place);
  schedule (core);
}

void
tmap_core_on_readable (TmapCore *core)
{
  tmap_viewer_read (core->viewer);
  schedule (core);
}

/* Lines */

static gboolean
take_tag (gpointer core, const TmapLine *line, const char *tag, gsize length, TmapSpans *shown, GError **error)
{
  return tmap_maps_take_tag (core, line, tag, length, shown, error);
}

static gpointer
keep_event (gpointer data, gconstpointer event)
{
  TmapCore *core = data;
  return core->host->keep_event (core->client, event);
}

static void
show_held (gpointer data, TmapPlace place, gconstpointer kept, TmapShown line)
{
  TmapCore *core = data;
  core->host->show_held (core->client, place, kept, line);
}

TmapVerdict
tmap_core_receive (TmapCore *core, const TmapLine *line, TmapShown *shown)
{
  gboolean has_tag = tmap_scanner_find_opening (line->text, strlen (line->text)) != NULL;
  gboolean is_play = tmap_tables_suspect (line->text);
  if (!has_tag && !is_play && tmap_joiner_get_deadline (core->joiner) == TMAP_NEVER)
    return TMAP_VERDICT_PASS;
  if (has_tag || is_play)
    tmap_settings_reload (core->settings, NULL);
  if (!tmap_settings_get_int (core->settings, TMAP_SETTING_ENABLED) && !(line->own && core->has_sent))
    return TMAP_VERDICT_PASS;
  TmapVerdict verdict = TMAP_VERDICT_REWRITE;
  if (is_play)
    tmap_joiner_release_words (core->joiner, line->place);
  if (!is_play || !tmap_tables_take_line (core->tables, line, shown))
    verdict = tmap_joiner_feed (core->joiner, line, tmap_core_get_time (core), shown);
  schedule (core);
  return verdict;
}

void
tmap_core_rename (TmapCore *core, const char *network, const char *old_nick, const char *new_nick)
{
  if (*old_nick == '\0' || *new_nick == '\0')
    return;
  tmap_joiner_rename (core->joiner, network, old_nick, new_nick);
  tmap_tables_rename (core->tables, network, old_nick, new_nick);
  tmap_store_rename (core->store, network, old_nick, new_nick);
  tmap_outbox_rename (core->outbox, network, old_nick, new_nick);
  schedule (core);
}

/* What the user does */

void
tmap_core_command (TmapCore *core, TmapPlace place, const char *arguments)
{
  tmap_core_set_last_place (core, place);
  reload_settings (core, place);
  tmap_commands_run (core, place, arguments);
  schedule (core);
}

static gboolean
starts_with_word (const char *text, const char *word)
{
  gsize length = strlen (word);
  return g_ascii_strncasecmp (text, word, length) == 0 && (text[length] == '\0' || g_ascii_isspace (text[length]));
}

/* "\test the door for traps" is talk. */
static gboolean
names_example (const char *arguments)
{
  g_auto (GStrv) words = tmap_words_split (arguments);
  return g_strv_length (words) <= 1 || g_ascii_strncasecmp (words[0], "tilemap", strlen ("tilemap")) == 0;
}

gboolean
tmap_core_input (TmapCore *core, TmapPlace place, const char *text)
{
  if (starts_with_word (text, "\\tilemap"))
    tmap_core_command (core, place, text + strlen ("\\tilemap"));
  else if (starts_with_word (text, "\\test") && names_example (text + strlen ("\\test")))
    tmap_core_command (core, place, text + 1);
  else
    return FALSE;
  return TRUE;
}

void
tmap_core_click (TmapCore *core, TmapPlace place, const char *id)
{
  g_autoptr (GError) error = NULL;
  tmap_core_set_last_place (core, place);
  reload_settings (core, place);
  TmapRecord *record = tmap_store_get (core->store, id, &error);
  if (record == NULL || !tmap_windows_open (core, place, record, &error))
    tmap_core_say (core, place, "%s", error->message);
  schedule (core);
}

/* Loading and unloading */

TmapCore *
tmap_core_new (const TmapHost *host, gpointer client)
{
  TmapCore *core = g_new0 (TmapCore, 1);
  core->host = host;
  core->client = client;
  core->timer_ms = TMAP_NEVER;
  core->last_place = tmap_place_copy ((TmapPlace){ "", "" });
  core->settings = tmap_settings_new (NULL);
  tmap_settings_reload (core->settings, NULL);
  core->store = tmap_store_new (NULL);
  core->joiner = tmap_joiner_new (&(TmapJoinerHandlers){ take_tag, keep_event, host->free_event, show_held }, core);
  core->viewer = tmap_viewer_new (core);
  core->previews = tmap_previews_new (core);
  core->outbox = tmap_outbox_new (core);
  core->examples = tmap_examples_new (core);
  core->tables = tmap_tables_new (core);
  core->table_sender = tmap_table_sender_new (core);
  return core;
}

void
tmap_core_greet (TmapCore *core, TmapPlace place)
{
  reload_settings (core, place);
  if (!tmap_settings_get_int (core->settings, TMAP_SETTING_ENABLED))
    tmap_core_say (core, place,
                   "loaded, and off. Type \\tilemap on to see maps in chat, or \\test tilemap1 to try one");
  g_ptr_array_unref (tmap_store_list (core->store));
  tell_store_problem (core, place);
}

void
tmap_core_free (TmapCore *core)
{
  tmap_outbox_free (core->outbox);
  tmap_joiner_expire (core->joiner, TMAP_NEVER);
  tmap_store_retry (core->store);
  tell_store_problem (core, core->last_place);
  tmap_examples_free (core->examples);
  tmap_viewer_free (core->viewer);
  core->host->set_timer (core->client, -1);

  tmap_table_sender_free (core->table_sender);
  tmap_tables_free (core->tables);
  tmap_previews_free (core->previews);
  tmap_joiner_free (core->joiner);
  tmap_store_free (core->store);
  tmap_settings_free (core->settings);
  tmap_place_clear (&core->last_place);
  g_free (core->settings_problem);
  g_free (core);
}
