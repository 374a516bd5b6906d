#include "plugin/core/core.h"

#include "base/error.h"
#include "chat/bridge.h"
#include "chat/place.h"
#include "chat/words.h"
#include "plugin/core/commands/commands.h"
#include "plugin/core/inbox.h"
#include "plugin/core/table/identity.h"

#include <string.h>

#define SAVE_AGAIN_MS 200

/* This file alone knows all the rooms. It gives each what it uses, which is never one that comes after it here. */
struct TmapCore
{
  TmapClient client;
  TmapStore *store;
  TmapJoiner *joiner;
  TmapViewer *viewer;
  TmapOutbox *outbox;
  TmapSecrets secrets;
  TmapArrivals arrivals;
  TmapTables *tables;
  TmapSender sender;
  TmapLookout *lookout;
  TmapHealer *healer;
  TmapRefusals *refusals;
  TmapPosting posting;
  TmapPreviews *previews;
  TmapViews views;
  TmapExamples *examples;
  TmapRegister *shared;
  TmapShares *shares;
  TmapGuests *guests;
  TmapLocalPicture picture;
  TmapInbox inbox;
  TmapCall rooms; /* those that commands may use */

  gint64 timer_ms;        /* when the host's timer is due, or TMAP_NEVER */
  char *settings_problem; /* as last told */
};

/* Takes up what another client has changed. A fault is told once, in @place. */
static void
reload_settings (TmapCore *core, TmapPlace place)
{
  g_autoptr (GError) error = NULL;
  tmap_settings_reload (core->client.settings, &error);
  const char *problem = error != NULL ? error->message : NULL;
  if (problem != NULL && g_strcmp0 (problem, core->settings_problem) != 0)
    tmap_client_say (&core->client, place, "%s", problem);
  g_free (core->settings_problem);
  core->settings_problem = g_strdup (problem);
}

static void
save_settings (TmapCore *core, gboolean is_last_chance)
{
  g_autoptr (GError) error = NULL;
  tmap_settings_save (core->client.settings, &error);
  if (error != NULL && (is_last_chance || error->code != TMAP_ERROR_PENDING))
    tmap_client_say (&core->client, core->client.last_place, "%s", error->message);
}

static void
tell_store_problem (TmapCore *core, TmapPlace place)
{
  g_autofree char *problem = tmap_store_take_problem (core->store);
  if (problem != NULL)
    tmap_client_say (&core->client, place, "%s", problem);
}

/* Ends every call from the client. A timer that is due too early is left alone: it only costs an idle tick. */
static void
schedule (TmapCore *core)
{
  const gint64 deadlines[] = {
    tmap_store_has_problem (core->store) ? 0 : TMAP_NEVER,
    tmap_settings_has_unsaved (core->client.settings) ? tmap_client_get_time (&core->client) + SAVE_AGAIN_MS
                                                      : TMAP_NEVER,
    tmap_inbox_get_deadline (&core->inbox),
    tmap_joiner_get_deadline (core->joiner),
    tmap_lookout_get_deadline (core->lookout),
    tmap_healer_get_deadline (core->healer),
    tmap_viewer_get_deadline (core->viewer),
    tmap_previews_get_deadline (core->previews),
    tmap_guests_get_deadline (core->guests),
    tmap_shares_get_deadline (core->shares),
    tmap_outbox_get_deadline (core->outbox),
    tmap_examples_get_deadline (core->examples),
  };
  gint64 next_ms = TMAP_NEVER;
  for (gsize i = 0; i < G_N_ELEMENTS (deadlines); i++)
    next_ms = MIN (next_ms, deadlines[i]);
  if (next_ms >= core->timer_ms)
    return;
  core->timer_ms = next_ms;
  core->client.host->set_timer (core->client.data,
                                (int) CLAMP (next_ms - tmap_client_get_time (&core->client), 0, G_MAXINT));
}

void
tmap_core_on_timer (TmapCore *core)
{
  core->timer_ms = TMAP_NEVER;
  tmap_inbox_tick (&core->inbox);
  tmap_joiner_expire (core->joiner, tmap_client_get_time (&core->client));
  tmap_lookout_tick (core->lookout);
  tmap_healer_tick (core->healer);
  tmap_examples_tick (core->examples);
  tmap_guests_tick (core->guests);
  tmap_shares_tick (core->shares);
  tmap_outbox_tick (core->outbox);
  tmap_viewer_tick (core->viewer);
  tmap_previews_tick (core->previews);
  save_settings (core, FALSE);
  tell_store_problem (core, core->client.last_place);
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
  return tmap_arrivals_take_tag (&((TmapCore *) core)->arrivals, line, tag, length, shown, error);
}

static gpointer
keep_event (gpointer data, gconstpointer event)
{
  TmapCore *core = data;
  return core->client.host->keep_event (core->client.data, event);
}

static void
show_held (gpointer data, TmapPlace place, gconstpointer kept, TmapShown line)
{
  TmapCore *core = data;
  core->client.host->show_held (core->client.data, place, kept, line);
}

TmapVerdict
tmap_core_receive (TmapCore *core, const TmapLine *received, TmapShown *shown)
{
  TmapLine line = *received;
  g_autofree char *writer =
      tmap_settings_lists (core->client.settings, TMAP_SETTING_BRIDGES, line.place.network, line.sender)
          ? tmap_bridge_take_writer (&line)
          : NULL;
  gboolean is_for_guests = tmap_guests_hear (core->guests, &line), is_wanted = tmap_inbox_wants (&core->inbox, &line);
  TmapVerdict verdict = is_wanted ? tmap_inbox_receive (&core->inbox, &line, shown) : TMAP_VERDICT_PASS;
  if (is_wanted || is_for_guests)
    schedule (core);
  return verdict;
}

void
tmap_core_join (TmapCore *core, TmapPlace place, const char *nick)
{
  tmap_healer_take_join (core->healer, place, nick);
  schedule (core);
}

void
tmap_core_refuse (TmapCore *core, TmapPlace place, const char *reason)
{
  tmap_inbox_flush (&core->inbox);
  tmap_refusals_take (core->refusals, place, reason);
  schedule (core);
}

void
tmap_core_rename (TmapCore *core, const char *network, const char *old_nick, const char *new_nick)
{
  if (*old_nick == '\0' || *new_nick == '\0' || tmap_identity_is_forced (new_nick))
    return;
  tmap_inbox_flush (&core->inbox);
  tmap_joiner_rename (core->joiner, network, old_nick, new_nick);
  tmap_secrets_rename (&core->secrets, network, old_nick, new_nick);
  tmap_tables_rename (core->tables, network, old_nick, new_nick);
  tmap_store_rename (core->store, network, old_nick, new_nick);
  tmap_outbox_rename (core->outbox, network, old_nick, new_nick);
  tmap_previews_rename (core->previews, network, old_nick, new_nick);
  schedule (core);
}

/* What the user does */

const TmapCall *
tmap_core_get_rooms (const TmapCore *core)
{
  return &core->rooms;
}

GStrv
tmap_core_complete (TmapCore *core, TmapPlace place, const char *arguments)
{
  return tmap_commands_complete (&core->rooms, place, arguments);
}

char *
tmap_core_dup_help (void)
{
  return tmap_commands_dup_help ();
}

void
tmap_core_command (TmapCore *core, TmapPlace place, const char *arguments)
{
  tmap_client_set_last_place (&core->client, place);
  reload_settings (core, place);
  tmap_inbox_flush (&core->inbox);
  tmap_commands_run (&core->rooms, place, arguments);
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
  /* A command may hold a game's secrets, so a stray space before it must not make it talk. */
  while (g_unichar_isspace (g_utf8_get_char_validated (text, -1)))
    text = g_utf8_next_char (text);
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
  tmap_client_set_last_place (&core->client, place);
  reload_settings (core, place);
  TmapRecord *record = tmap_store_get (core->store, id, &error);
  if (record == NULL || !tmap_views_open (&core->views, place, record, &error))
    tmap_client_say (&core->client, place, "%s", error->message);
  schedule (core);
}

void
tmap_core_redraw (TmapCore *core, TmapPlace place, const char *id, guint slot)
{
  tmap_core_redraw_as (core, place, id, slot, (TmapRedraw){ 0 });
}

void
tmap_core_redraw_as (TmapCore *core, TmapPlace place, const char *id, guint slot, TmapRedraw how)
{
  tmap_previews_redraw (core->previews, place, id, slot, how);
  schedule (core);
}

void
tmap_core_refit_pin (TmapCore *core, TmapPlace place)
{
  tmap_previews_refit_pin (core->previews, place);
  schedule (core);
}

void
tmap_core_unpin (TmapCore *core, TmapPlace place)
{
  tmap_previews_unpin (core->previews, place);
}

/* Loading and unloading */

TmapCore *
tmap_core_new (const TmapHost *host, gpointer data)
{
  TmapCore *core = g_new0 (TmapCore, 1);
  core->timer_ms = TMAP_NEVER;
  TmapClient *client = &core->client;
  *client = (TmapClient){ host, data, tmap_settings_new (NULL), tmap_place_copy ((TmapPlace){ "", "" }) };
  tmap_settings_reload (client->settings, NULL);
  TmapStore *store = core->store = tmap_store_new (host->get_folder != NULL ? host->get_folder (data) : NULL);
  tmap_settings_never_wait (client->settings);
  tmap_store_set_client (store, client);
  core->joiner = tmap_joiner_new (&(TmapJoinerHandlers){ take_tag, keep_event, host->free_event, show_held }, core);
  core->viewer = tmap_viewer_new (client, store);
  core->outbox = tmap_outbox_new (client, store, core->joiner);
  core->arrivals = (TmapArrivals){ client, store, &core->secrets };
  core->tables = tmap_tables_new (client, store);
  core->sender = (TmapSender){ client,       store,          core->outbox,
                               core->tables, &core->secrets, tmap_ration_new (TMAP_MAX_PINGS_A_MINUTE),
                               core->viewer };
  core->lookout = tmap_lookout_new (&core->sender);
  core->healer = tmap_healer_new (&core->sender, core->lookout);
  core->refusals = tmap_refusals_new (&core->sender);
  core->inbox = (TmapInbox){ &core->sender, core->joiner, &core->arrivals, core->healer, core->refusals };
  core->posting = (TmapPosting){ &core->sender, core->viewer };
  core->previews = tmap_previews_new (client, store, core->viewer);
  core->views = (TmapViews){ client, store, core->viewer, core->previews, &core->sender };
  core->examples = tmap_examples_new (&core->arrivals, core->previews);
  core->shared = tmap_register_new (host->get_folder != NULL ? host->get_folder (data) : NULL);
  core->shares = tmap_shares_new (&core->sender, core->viewer, core->shared);
  core->guests = tmap_guests_new (&core->sender, core->viewer, core->shared, core->shares);
  core->picture.posting = &core->posting;
  core->rooms = (TmapCall){ client,
                            store,
                            core->joiner,
                            core->outbox,
                            &core->sender,
                            &core->posting,
                            core->previews,
                            &core->views,
                            core->examples,
                            core->healer,
                            .shares = core->shares,
                            .guests = core->guests,
                            .picture = &core->picture };

  tmap_views_listen (&core->views);
  tmap_viewer_listen (core->viewer, TMAP_MESSAGE_PLAY, tmap_sender_take_play, &core->sender);
  tmap_viewer_listen (core->viewer, TMAP_MESSAGE_POST, tmap_posting_take_post, &core->posting);
  tmap_viewer_listen (core->viewer, TMAP_MESSAGE_PRICE, tmap_posting_take_price, &core->posting);
  return core;
}

void
tmap_core_greet (TmapCore *core, TmapPlace place)
{
  reload_settings (core, place);
  if (!tmap_settings_get_int (core->client.settings, TMAP_SETTING_ENABLED))
    tmap_client_say (&core->client, place,
                     "loaded, and off. Type \\tilemap on to see maps in chat, or \\test tilemap1 to try one");
  g_ptr_array_unref (tmap_store_list (core->store));
  tell_store_problem (core, place);
  schedule (core);
}

void
tmap_core_free (TmapCore *core)
{
  tmap_inbox_close (&core->inbox);
  tmap_outbox_free (core->outbox);
  tmap_joiner_expire (core->joiner, TMAP_NEVER);
  tmap_store_retry (core->store);
  save_settings (core, TRUE);
  tell_store_problem (core, core->client.last_place);
  tmap_examples_free (core->examples);
  tmap_viewer_free (core->viewer);
  core->client.host->set_timer (core->client.data, -1);

  tmap_local_picture_drop (&core->picture);
  tmap_guests_free (core->guests);
  tmap_shares_free (core->shares);
  tmap_register_free (core->shared);
  tmap_posting_drop_held (&core->posting);
  tmap_refusals_free (core->refusals);
  tmap_healer_free (core->healer);
  tmap_lookout_free (core->lookout);
  tmap_ration_free (core->sender.pings);
  tmap_secrets_clear (&core->secrets);
  tmap_tables_free (core->tables);
  tmap_previews_free (core->previews);
  tmap_joiner_free (core->joiner);
  tmap_store_free (core->store);
  tmap_settings_free (core->client.settings);
  tmap_place_clear (&core->client.last_place);
  g_free (core->settings_problem);
  g_free (core);
}
