#include "plugin/core/windows.h"

#include "base/error.h"
#include "plugin/core/consent.h"
#include "plugin/core/label.h"
#include "plugin/core/outbox.h"
#include "plugin/core/posting.h"
#include "plugin/core/previews.h"
#include "plugin/core/request.h"
#include "plugin/core/table-record.h"
#include "plugin/core/table-sender.h"
#include "plugin/core/viewer.h"

static const char *
get_reason (const TmapMessage *reply)
{
  return reply->text != NULL ? reply->text : "the viewer gave no reason";
}

static void
answer_open (TmapCore *core, const TmapRequest *request, const TmapMessage *reply)
{
  TmapRecord *record = tmap_store_peek (core->store, request->id);
  if (reply == NULL || record == NULL || reply->outcome == TMAP_OUTCOME_DONE)
    return;
  record->session.has_window = FALSE;
  if (reply->outcome == TMAP_OUTCOME_NO_DISPLAY)
    {
      tmap_label_say (core, request->place, record, "is shown here instead: %s", get_reason (reply));
      tmap_previews_show_large (core->previews, record, request->place);
    }
  else
    tmap_label_say (core, request->place, record, "cannot be opened: %s", get_reason (reply));
}

gboolean
tmap_windows_open (TmapCore *core, TmapPlace place, TmapRecord *record, GError **error)
{
  g_autoptr (TmapMessage) message =
      tmap_request_dup_message (core, (TmapMessage){ .kind = TMAP_MESSAGE_OPEN }, record, record->key.place);
  if (!tmap_viewer_ask (core->viewer, message, &(TmapRequest){ answer_open, place, message->id }, error))
    return FALSE;
  record->session.has_window = TRUE;
  return TRUE;
}

static void
answer_edit (TmapCore *core, const TmapRequest *request, const TmapMessage *reply)
{
  if (reply != NULL && reply->outcome == TMAP_OUTCOME_NO_DISPLAY)
    tmap_core_say (core, request->place,
                   "the editor cannot be opened: %s. Draw the map in a text file instead, and \\tilemap post FILE",
                   get_reason (reply));
  else if (reply != NULL && reply->outcome != TMAP_OUTCOME_DONE)
    tmap_core_say (core, request->place, "the editor cannot be opened: %s", get_reason (reply));
}

gboolean
tmap_windows_edit (TmapCore *core, TmapPlace place, const TmapRecord *record, const char *name, GError **error)
{
  g_autoptr (TmapMessage) message =
      tmap_request_dup_message (core, (TmapMessage){ .kind = TMAP_MESSAGE_EDIT, .name = name }, record, place);
  return tmap_viewer_ask (core->viewer, message, &(TmapRequest){ answer_edit, place }, error);
}

/* The words are the path, and what became of any file that was there. */
static void
answer_save (TmapCore *core, const TmapRequest *request, const TmapMessage *reply)
{
  TmapRecord *record = tmap_store_peek (core->store, request->id);
  const char *path = request->words[0];
  if (reply == NULL || record == NULL)
    {
      gboolean is_done = reply != NULL && reply->outcome == TMAP_OUTCOME_DONE;
      tmap_core_say (core, request->place, "%s %s saved", path, is_done ? "was" : "may not have been");
    }
  else if (reply->outcome == TMAP_OUTCOME_DONE)
    {
      tmap_label_say (core, request->place, record, "saved as %s%s", path, request->words[1]);
      if (reply->text != NULL && *reply->text != '\0')
        tmap_core_say (core, request->place, "warning: %s", reply->text);
    }
  else
    {
      g_autofree char *reason = tmap_consent_explain (record, reply);
      tmap_label_say (core, request->place, record, "not saved: %s", reason);
    }
}

gboolean
tmap_windows_save (TmapCore *core, TmapPlace place, const TmapRecord *record, const char *path, GError **error)
{
  g_autoptr (TmapMessage) message = tmap_request_dup_message (
      core, (TmapMessage){ .kind = TMAP_MESSAGE_SAVE, .path = path }, record, record->key.place);
  const char *words[] = { path, g_file_test (path, G_FILE_TEST_EXISTS) ? ", in place of the earlier file" : "", NULL };
  return tmap_viewer_ask (core->viewer, message, &(TmapRequest){ answer_save, place, message->id, .words = words },
                          error);
}

static void
tell_window (TmapCore *core, const TmapRecord *record, TmapMessage base)
{
  if (record->key.own)
    tmap_viewer_tell (core->viewer, &(TmapMessage){ .kind = TMAP_MESSAGE_STALE });
  if (!record->session.has_window)
    return;
  g_autoptr (TmapMessage) message = tmap_request_dup_message (core, base, record, record->key.place);
  tmap_viewer_tell (core->viewer, message);
}

void
tmap_windows_update (TmapCore *core, const TmapRecord *record)
{
  tell_window (core, record, (TmapMessage){ .kind = TMAP_MESSAGE_UPDATE });
}

void
tmap_windows_update_table (TmapCore *core, const TmapRecord *record, TmapRect pinged)
{
  tell_window (core, record, (TmapMessage){ .kind = TMAP_MESSAGE_TABLE, .area = pinged });
}

void
tmap_windows_update_editors (TmapCore *core)
{
  g_autoptr (TmapMessage) message =
      tmap_request_dup_message (core, (TmapMessage){ .kind = TMAP_MESSAGE_HOSTS }, NULL, core->last_place);
  tmap_viewer_tell (core->viewer, message);
}

gboolean
tmap_windows_forget_all (TmapCore *core)
{
  g_autoptr (GPtrArray) records = tmap_store_peek_all (core->store);
  gboolean had_any = FALSE;
  for (guint i = 0; i < records->len; i++)
    {
      TmapRecord *record = records->pdata[i];
      had_any |= record->session.has_window;
      record->session.has_window = FALSE;
    }
  return had_any;
}

static void
take_consent (TmapCore *core, TmapRecord *record, const TmapMessage *message)
{
  g_autoptr (GError) error = NULL;
  if (message->always && !tmap_settings_trust (core->settings, message->origin, FALSE, &error))
    tmap_core_say (core, core->last_place, "%s", error->message);
  if (!message->always && record != NULL)
    tmap_consent_allow (record, message->origin);
  if (message->always || record != NULL)
    tmap_consent_changed (core, message->always ? NULL : message->id);
}

static void
take_sheet (TmapCore *core, TmapRecord *record, const TmapMessage *message)
{
  g_autoptr (GError) error = NULL;
  if (!tmap_settings_set_stand_in (core->settings, message->tiles, message->path, &error))
    tmap_core_say (core, core->last_place, "%s", error->message);
  tmap_consent_sheet_changed (core, record);
}

/* @error is NULL if it was done. */
static void
reply_to (TmapCore *core, const TmapMessage *message, const GError *error)
{
  tmap_viewer_tell (core->viewer, &(TmapMessage){ .kind = TMAP_MESSAGE_REPLY,
                                                  .serial = message->serial,
                                                  .outcome = error == NULL ? TMAP_OUTCOME_DONE : TMAP_OUTCOME_FAILED,
                                                  .text = error == NULL ? NULL : error->message });
}

static TmapPlace
get_place (const TmapMessage *message)
{
  return (TmapPlace){ message->network != NULL ? message->network : "",
                      message->channel != NULL ? message->channel : "" };
}

static void
take_look (TmapCore *core, const TmapMessage *message)
{
  TmapPlace place = get_place (message);
  g_autofree char *nick = core->host->dup_nick (core->client, place);
  const TmapRecord *record =
      nick != NULL ? tmap_store_find (core->store, (TmapMapKey){ place, nick, message->name, TRUE }) : NULL;
  g_autofree char *table = record != NULL ? tmap_record_dup_game_text (record) : NULL;
  g_autofree char *tag = table != NULL ? tmap_record_dup_tag_text (record) : NULL;
  tmap_viewer_tell (core->viewer, &(TmapMessage){ .kind = TMAP_MESSAGE_REPLY,
                                                  .serial = message->serial,
                                                  .tag = tag,
                                                  .table = table,
                                                  .line_bytes = tmap_outbox_get_line_bytes (core->outbox, place) });
}

static void
take_post (TmapCore *core, const TmapMessage *message)
{
  g_autoptr (GError) error = NULL;
  TmapPlace place = get_place (message);
  tmap_posting_post_confirmed (core, place, message->tag != NULL ? message->tag : "", message->fog, &error);
  if (message->serial != 0)
    reply_to (core, message, error);
  else if (error != NULL)
    tmap_core_say (core, place, "not posted: %s", error->message);
}

static void
take_play (TmapCore *core, const TmapMessage *message)
{
  g_autoptr (GError) error = NULL;
  gsize mask_size = 0;
  TmapPlay play = { .kind = message->action,
                    .area = message->area,
                    .name = message->token != NULL ? message->token : "",
                    .origin = message->token_origin,
                    .mask = message->mask != NULL ? g_bytes_get_data (message->mask, &mask_size) : NULL };
  const TmapRecord *record = tmap_store_get (core->store, message->id, &error);
  if (record != NULL
      && (message->action > TMAP_UPDATE_HIDE
          || (message->mask != NULL && mask_size != (gsize) play.area.width * play.area.height)))
    tmap_fail (&error, TMAP_ERROR_INVALID, "the window's request is damaged");
  else if (record != NULL)
    tmap_table_sender_play (core->table_sender, record, &play, TRUE, &error);
  reply_to (core, message, error);
}

void
tmap_windows_handle (TmapCore *core, const TmapMessage *message)
{
  TmapRecord *record = message->id != NULL ? tmap_store_peek (core->store, message->id) : NULL;
  tmap_settings_reload (core->settings, NULL);
  if (message->kind == TMAP_MESSAGE_CLOSED && record != NULL)
    record->session.has_window = FALSE;
  else if (message->kind == TMAP_MESSAGE_CONSENT && message->origin != NULL)
    take_consent (core, record, message);
  else if (message->kind == TMAP_MESSAGE_SHEET && message->tiles != NULL)
    take_sheet (core, record, message);
  else if (message->kind == TMAP_MESSAGE_POST)
    take_post (core, message);
  else if (message->kind == TMAP_MESSAGE_PLAY && message->id != NULL)
    take_play (core, message);
  else if (message->kind == TMAP_MESSAGE_LOOK && message->name != NULL)
    take_look (core, message);
}
