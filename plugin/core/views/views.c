#include "plugin/core/views/views.h"

#include "plugin/core/maps/consent.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/viewer/request.h"
#include "table/keep.h"

#include <string.h>

/* For its window, with the user's moves that are still on their way. */
static TmapDescription
describe_ahead (const TmapViews *views, const TmapRecord *record)
{
  TmapPlace place = record->key.place;
  TmapDescription map = tmap_request_describe (views->client, record, place, TRUE);
  const TmapSender *sender = views->sender;
  g_autoptr (GPtrArray) posts = tmap_outbox_list_posts (sender->outbox, place, record->key.name);
  g_auto (TmapForecast) forecast = { 0 };
  if (posts->len == 0
      || !tmap_forecast_make (views->client, sender->outbox, sender->secrets, place, record, NULL, &forecast, NULL)
      || !tmap_table_is_used (forecast.table) || !tmap_tag_has_same_tiles (forecast.table->tag, record->tag)
      || memcmp (&forecast.table->tag->size, &record->tag->size, sizeof (TmapSize)) != 0)
    return map;
  g_free ((char *) map.tag);
  g_free ((char *) map.table);
  map.tag = tmap_tag_write_quickly (forecast.table->tag, NULL, NULL);
  map.table = tmap_table_encode (forecast.table);
  if (map.secret == NULL && forecast.secret != NULL && forecast.table->covered != NULL)
    map.secret = tmap_tag_write_quickly (forecast.secret, NULL, NULL);
  return map;
}

static gboolean
hides_something (const TmapRecord *record)
{
  g_autoptr (TmapTable) table = record->key.own ? tmap_record_dup_table (record, NULL) : NULL;
  return table != NULL && (table->covered != NULL || tmap_table_hides_something (table));
}

static void
answer_open (const TmapRequest *request, const TmapMessage *reply)
{
  TmapViews *views = request->data;
  TmapRecord *record =
      reply != NULL && reply->kind == TMAP_MESSAGE_FAILED ? tmap_store_get (views->store, request->id, NULL) : NULL;
  if (record == NULL)
    return;
  record->session.has_window = FALSE;
  gboolean lacks_display = reply->failed.cause == TMAP_FAILURE_NO_DISPLAY;
  gboolean has_secrets = lacks_display && hides_something (record);
  tmap_label_say (views->client, request->place, record, "%s%s: %s",
                  lacks_display ? "is shown here instead" : "cannot be opened",
                  has_secrets ? ", with all that the players cannot see" : "", reply->failed.reason);
  if (lacks_display)
    tmap_previews_show_large (views->previews, record, request->place);
}

gboolean
tmap_views_open (TmapViews *views, TmapPlace place, TmapRecord *record, GError **error)
{
  g_auto (TmapDescription) map = describe_ahead (views, record);
  if (!tmap_viewer_ask (views->viewer, &(TmapMessage){ TMAP_MESSAGE_OPEN, .open = map },
                        &(TmapRequest){ answer_open, views, place, map.id }, error))
    return FALSE;
  record->session.has_window = TRUE;
  return TRUE;
}

static void
answer_edit (const TmapRequest *request, const TmapMessage *reply)
{
  if (reply != NULL && reply->kind == TMAP_MESSAGE_FAILED)
    tmap_client_say (request->data, request->place, "the editor cannot be opened: %s%s", reply->failed.reason,
                     reply->failed.cause == TMAP_FAILURE_NO_DISPLAY
                         ? ". Draw the map in a text file instead, and \\tilemap post FILE"
                         : "");
}

gboolean
tmap_views_edit (TmapViews *views, TmapPlace place, const TmapRecord *record, const char *name, GError **error)
{
  g_auto (TmapDescription) map = tmap_request_describe (views->client, record, place, TRUE);
  if (record == NULL)
    map.name = name;
  return tmap_viewer_ask (views->viewer, &(TmapMessage){ TMAP_MESSAGE_EDIT, .edit = map },
                          &(TmapRequest){ answer_edit, views->client, place }, error);
}

/* The words are the path, and what became of any file that was there. */
static void
answer_save (const TmapRequest *request, const TmapMessage *reply)
{
  TmapViews *views = request->data;
  TmapRecord *record = tmap_store_peek (views->store, request->id);
  const char *path = request->words[0];
  gboolean is_done = reply != NULL && reply->kind == TMAP_MESSAGE_DONE;
  if (reply == NULL || record == NULL)
    tmap_client_say (views->client, request->place, "%s %s saved", path, is_done ? "was" : "may not have been");
  else if (is_done)
    {
      tmap_label_say (views->client, request->place, record, "saved as %s%s", path, request->words[1]);
      if (reply->done.warning != NULL)
        tmap_client_say (views->client, request->place, "warning: %s", reply->done.warning);
    }
  else
    {
      g_autofree char *reason = tmap_consent_explain (record, &reply->failed);
      tmap_label_say (views->client, request->place, record, "not saved: %s", reason);
    }
}

gboolean
tmap_views_save (TmapViews *views, TmapPlace place, const TmapRecord *record, const char *path, gboolean rulers,
                 GError **error)
{
  g_auto (TmapDescription) map = tmap_request_describe (views->client, record, record->key.place, FALSE);
  const char *words[] = { path, g_file_test (path, G_FILE_TEST_EXISTS) ? ", in place of the earlier file" : "", NULL };
  return tmap_viewer_ask (views->viewer, &(TmapMessage){ TMAP_MESSAGE_SAVE, .save = { map, path, rulers } },
                          &(TmapRequest){ answer_save, views, place, map.id, .words = words }, error);
}

/* News */

static void
update_window (TmapViews *views, const TmapRecord *record, const TmapNews *news)
{
  if (record->key.own)
    tmap_viewer_tell (views->viewer, &(TmapMessage){ TMAP_MESSAGE_STALE });
  if (!record->session.has_window)
    return;
  g_auto (TmapDescription) map = describe_ahead (views, record);
  gboolean is_table_only = news->kind != TMAP_NEWS_MAP && news->kind != TMAP_NEWS_CONSENT;
  tmap_viewer_tell (views->viewer,
                    &(TmapMessage){ TMAP_MESSAGE_UPDATE, .update = { map, is_table_only, news->pinged } });
}

static gboolean
has_window (const TmapRecord *record, gconstpointer data)
{
  return record->session.has_window;
}

static void
take_news (gpointer data, const TmapNews *news)
{
  TmapViews *views = data;
  if (news->record != NULL)
    {
      update_window (views, news->record, news);
      return;
    }
  g_auto (TmapDescription) any = tmap_request_describe (views->client, NULL, views->client->last_place, FALSE);
  tmap_viewer_tell (views->viewer, &(TmapMessage){ TMAP_MESSAGE_HOSTS, .hosts = any.downloads });
  g_autoptr (GPtrArray) ids = tmap_store_list_ids (views->store, has_window, NULL);
  for (guint i = 0; i < ids->len; i++)
    {
      const TmapRecord *record = tmap_store_get (views->store, ids->pdata[i], NULL);
      if (record != NULL)
        update_window (views, record, news);
    }
}

/* What the user does in a window */

static TmapRecord *
peek_map (const TmapViews *views, const TmapMessage *request)
{
  return request->map_id != NULL ? tmap_store_peek (views->store, request->map_id) : NULL;
}

static gboolean
take_closed (gpointer views, const TmapMessage *request, GError **error)
{
  TmapRecord *record = peek_map (views, request);
  if (record != NULL)
    record->session.has_window = FALSE;
  return TRUE;
}

static gboolean
take_consent (gpointer data, const TmapMessage *request, GError **error)
{
  TmapViews *views = data;
  TmapRecord *record = NULL;
  gboolean is_saved = TRUE;
  if (request->consent.always)
    is_saved = tmap_settings_trust (views->client->settings, request->consent.origin, FALSE, error);
  else if (request->map_id != NULL && (record = tmap_store_get (views->store, request->map_id, NULL)) != NULL)
    tmap_consent_allow (record, request->consent.origin);
  tmap_store_announce (views->store, (TmapNews){ TMAP_NEWS_CONSENT, record });
  return is_saved;
}

static gboolean
take_sheet (gpointer data, const TmapMessage *request, GError **error)
{
  TmapViews *views = data;
  gboolean is_saved =
      tmap_settings_set_stand_in (views->client->settings, request->sheet.url, request->sheet.path, error);
  tmap_consent_change_sheet (views->store, peek_map (views, request));
  return is_saved;
}

void
tmap_views_listen (TmapViews *views)
{
  tmap_store_listen (views->store, take_news, views);
  tmap_viewer_listen (views->viewer, TMAP_MESSAGE_CLOSED, take_closed, views);
  tmap_viewer_listen (views->viewer, TMAP_MESSAGE_CONSENT, take_consent, views);
  tmap_viewer_listen (views->viewer, TMAP_MESSAGE_SHEET, take_sheet, views);
}
