#include "plugin/core/sharing/shares.h"

#include "base/error.h"
#include "base/keys.h"
#include "base/text.h"
#include "chat/place.h"
#include "plugin/core/maps/consent.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/viewer/request.h"

#include <string.h>

#define RETRY_MS 5000

struct TmapShares
{
  TmapSender *sender;
  TmapViewer *viewer;
  TmapRegister *kept;
  GHashTable *links; /* by id, of the pages that the viewer serves */
  GHashTable *stale; /* the ids of those that it must be told of */
  GHashTable *fresh; /* the ids of new maps in the channels where all are shared */
  TmapRation *unasked;
  guint n_losses; /* of the viewer, when it was last told of all */
  gint64 due_ms;
  char *told; /* the last failure that nobody had asked about */
};

static const char *
get_setting (const TmapShares *shares, TmapSetting setting)
{
  const char *text = tmap_settings_get_text (shares->sender->client->settings, setting);
  return *text != '\0' ? text : NULL;
}

gboolean
tmap_shares_talk (TmapShares *shares, TmapPlace place, const char *text, GError **error)
{
  g_autofree char *clean = tmap_text_clean (text, 0);
  g_autoptr (GString) line = g_string_new (clean);
  g_string_replace (line, "<", "‹", 0);
  gsize room = tmap_outbox_get_line_bytes (shares->sender->outbox, place);
  if (line->len > room)
    g_string_append (g_string_truncate (line, g_utf8_prev_char (line->str + room - strlen ("…")) - line->str), "…");
  return tmap_outbox_add (shares->sender->outbox, place, "a line for guests", (const char *[]){ line->str, NULL }, TRUE,
                          error);
}

/* Asking the viewer */

/* A request with words is for a link that is to be posted. The word tells what kind it is. */
static void
take_link (const TmapRequest *request, const TmapMessage *reply)
{
  TmapShares *shares = request->data;
  TmapClient *client = shares->sender->client;
  TmapRecord *record = reply != NULL ? tmap_store_get (shares->sender->store, request->id, NULL) : NULL;
  g_autofree char *key = tmap_register_dup_key (shares->kept, request->id);
  g_autoptr (GError) error = NULL;
  if (record == NULL || key == NULL)
    return;
  if (reply->kind == TMAP_MESSAGE_FAILED)
    {
      g_autofree char *reason = tmap_consent_explain (record, &reply->failed);
      if (request->words != NULL || g_strcmp0 (reason, shares->told) != 0)
        tmap_label_say (client, request->place, record, "cannot be shared: %s", reason);
      g_free (shares->told);
      shares->told = g_steal_pointer (&reason);
      /* Nobody has its link, so it must not begin to be served later, unasked. */
      if (request->words != NULL && *key != '\0' && request->words[1] != NULL)
        {
          tmap_register_set_key (shares->kept, request->id, NULL, NULL);
          tmap_viewer_tell (shares->viewer, &(TmapMessage){ TMAP_MESSAGE_UNSHARE, .unshare.key = key });
        }
      return;
    }
  /* A map that is being served is kept from eviction as a pinned one is. */
  if (*key != '\0')
    record->session.n_pins += g_hash_table_insert (shares->links, g_strdup (request->id), g_strdup (reply->link.url));
  if (request->words == NULL)
    return;
  g_autofree char *name = tmap_text_clean (record->key.name, TMAP_MAX_TOKEN_NAME_CHARS);
  g_autofree char *line = g_strdup_printf ("%s of “%s”: %s", request->words[0], name, reply->link.url);
  if (!tmap_shares_talk (shares, request->place, line, &error))
    tmap_client_say (client, request->place, "the link was not posted: %s", error->message);
}

/* With @words, as in take_link(); a second one means that the link is new. */
static gboolean
ask (TmapShares *shares, const TmapRecord *record, const char *key, const char *const *words, GError **error)
{
  TmapPlace place = record->key.place;
  g_auto (TmapDescription) map = tmap_request_describe (shares->sender->client, record, place, FALSE);
  g_autofree char *secret = tmap_register_dup_secret (shares->kept, place);
  TmapMessage page = { TMAP_MESSAGE_SHARE, .share = { map, key, get_setting (shares, TMAP_SETTING_WEB_LISTEN),
                                                      get_setting (shares, TMAP_SETTING_WEB_URL),
                                                      g_strcmp0 (secret, "") > 0 ? secret : NULL } };
  TmapMessage upload = { TMAP_MESSAGE_UPLOAD, .upload = { map, get_setting (shares, TMAP_SETTING_UPLOAD_URL) } };
  TmapRequest request = { take_link, shares, place, map.id, TMAP_MESSAGE_LINK, words, .is_automatic = words == NULL };
  return tmap_viewer_ask (shares->viewer, *key != '\0' ? &page : &upload, &request, error);
}

static void
stop_serving (TmapShares *shares, const char *id, const char *key)
{
  TmapRecord *record = tmap_store_peek (shares->sender->store, id);
  tmap_viewer_tell (shares->viewer, &(TmapMessage){ TMAP_MESSAGE_UNSHARE, .unshare.key = key });
  if (g_hash_table_remove (shares->links, id) && record != NULL && record->session.n_pins > 0)
    record->session.n_pins--;
}

static gboolean
withdraw (TmapShares *shares, const char *id, GError **error)
{
  g_autofree char *key = tmap_register_dup_key (shares->kept, id);
  if (key != NULL)
    stop_serving (shares, id, key);
  return tmap_register_set_key (shares->kept, id, NULL, error);
}

/* The oldest that is not in play, so that strangers' doodles cannot push out a game. */
static const char *
choose_spare (const TmapShares *shares, GStrv ids)
{
  for (char **id = ids; *id != NULL; id++)
    {
      const TmapRecord *record = tmap_store_peek (shares->sender->store, *id);
      if (record == NULL || tmap_in_play_peek (shares->sender->store, record->key.place) != record)
        return *id;
    }
  return ids[0];
}

/* Commands */

gboolean
tmap_shares_post (TmapShares *shares, const TmapRecord *record, GError **error)
{
  gboolean is_live = get_setting (shares, TMAP_SETTING_WEB_LISTEN) != NULL;
  if (!is_live && get_setting (shares, TMAP_SETTING_UPLOAD_URL) == NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "sharing is not set up");
  if (!tmap_outbox_check_place (shares->sender->outbox, record->key.place, error))
    return FALSE;
  g_autofree char *old_key = tmap_register_dup_key (shares->kept, record->id);
  gboolean is_new = old_key == NULL || is_live != (*old_key != '\0');
  g_autofree char *key = !is_new ? g_strdup (old_key) : is_live ? tmap_key_new () : g_strdup ("");
  g_auto (GStrv) ids = tmap_register_list (shares->kept);
  if (is_new && g_strv_length (ids) >= TMAP_MAX_SHARED_MAPS && !withdraw (shares, choose_spare (shares, ids), error))
    return FALSE;
  return (!is_new || tmap_register_set_key (shares->kept, record->id, key, error))
         && ask (shares, record, key, (const char *[]){ is_live ? "Live map" : "Picture", is_new ? "new" : NULL, NULL },
                 error);
}

gboolean
tmap_shares_end (TmapShares *shares, TmapPlace place, GError **error)
{
  g_auto (GStrv) ids = tmap_register_list (shares->kept);
  guint n_ended = 0;
  for (char **id = ids; *id != NULL; id++)
    {
      const TmapRecord *record = tmap_store_get (shares->sender->store, *id, NULL);
      g_autofree char *key = tmap_register_dup_key (shares->kept, *id);
      if (record != NULL && !tmap_place_equal (record->key.place, place))
        continue;
      if (!withdraw (shares, *id, error))
        return FALSE;
      n_ended += record != NULL;
      if (record != NULL)
        tmap_label_say (shares->sender->client, place, record, "is no longer shared%s",
                        g_strcmp0 (key, "") == 0 ? ", but what was uploaded stays where it is"
                                                 : ", and its link is dead");
    }
  return n_ended > 0 || tmap_fail (error, TMAP_ERROR_USAGE, "no map of this conversation is shared");
}

gboolean
tmap_shares_have_any (const TmapShares *shares, TmapPlace place)
{
  g_auto (GStrv) ids = tmap_register_list (shares->kept);
  for (char **id = ids; *id != NULL; id++)
    {
      const TmapRecord *record = tmap_store_peek (shares->sender->store, *id);
      if (record != NULL && tmap_place_equal (record->key.place, place))
        return TRUE;
    }
  return FALSE;
}

char *
tmap_shares_dup_link (const TmapShares *shares, const char *id)
{
  return g_strdup (g_hash_table_lookup (shares->links, id));
}

/* Following changes. News may come while a line is being received, so it is acted on at the next tick. */

void
tmap_shares_refresh (TmapShares *shares)
{
  g_auto (GStrv) ids = tmap_register_list (shares->kept);
  for (char **id = ids; *id != NULL; id++)
    g_hash_table_add (shares->stale, g_strdup (*id));
  shares->due_ms = *ids != NULL ? 0 : shares->due_ms;
}

static void
take_news (gpointer data, const TmapNews *news)
{
  TmapShares *shares = data;
  const TmapRecord *record = news->record;
  g_autofree char *key = record != NULL ? tmap_register_dup_key (shares->kept, record->id) : NULL;
  if (record == NULL)
    tmap_shares_refresh (shares);
  else if (key != NULL && news->kind != TMAP_NEWS_PING)
    g_hash_table_add (shares->stale, g_strdup (record->id));
  else if (key == NULL && news->kind == TMAP_NEWS_MAP && news->is_new
           && !g_str_equal (record->key.sender, TMAP_EXAMPLE_SENDER)
           && tmap_settings_lists (shares->sender->client->settings, TMAP_SETTING_SHARE_CHANNELS,
                                   record->key.place.network, record->key.place.channel))
    g_hash_table_add (shares->fresh, g_strdup (record->id));
  else
    return;
  shares->due_ms = 0;
}

static gboolean
share_fresh (gpointer id, gpointer unused, gpointer data)
{
  TmapShares *shares = data;
  TmapClient *client = shares->sender->client;
  const TmapRecord *record = tmap_store_get (shares->sender->store, id, NULL);
  g_autoptr (GError) error = NULL;
  if (record != NULL
      && tmap_ration_take (shares->unasked, record->key.place.network, record->key.place.channel,
                           tmap_client_get_time (client))
      && !tmap_shares_post (shares, record, &error))
    tmap_label_say (client, record->key.place, record, "cannot be shared: %s", error->message);
  return TRUE;
}

/* Returns whether it is done with. */
static gboolean
show_stale (gpointer id, gpointer unused, gpointer data)
{
  TmapShares *shares = data;
  g_autofree char *key = tmap_register_dup_key (shares->kept, id);
  if (g_strcmp0 (key, "") <= 0)
    return TRUE;
  if (get_setting (shares, TMAP_SETTING_WEB_LISTEN) == NULL)
    {
      stop_serving (shares, id, key);
      return TRUE;
    }
  const TmapRecord *record = tmap_store_get (shares->sender->store, id, NULL);
  return record == NULL || ask (shares, record, key, NULL, NULL);
}

gint64
tmap_shares_get_deadline (const TmapShares *shares)
{
  return shares->n_losses != tmap_viewer_count_losses (shares->viewer) ? 0 : shares->due_ms;
}

void
tmap_shares_tick (TmapShares *shares)
{
  gint64 now_ms = tmap_client_get_time (shares->sender->client);
  if (shares->n_losses != tmap_viewer_count_losses (shares->viewer))
    tmap_shares_refresh (shares);
  shares->n_losses = tmap_viewer_count_losses (shares->viewer);
  if (now_ms < shares->due_ms)
    return;
  g_hash_table_foreach_remove (shares->fresh, share_fresh, shares);
  g_hash_table_foreach_remove (shares->stale, show_stale, shares);
  shares->due_ms = g_hash_table_size (shares->stale) > 0 ? now_ms + RETRY_MS : TMAP_NEVER;
}

TmapShares *
tmap_shares_new (TmapSender *sender, TmapViewer *viewer, TmapRegister *kept)
{
  TmapShares *shares = g_new (TmapShares, 1);
  *shares = (TmapShares){ sender,
                          viewer,
                          kept,
                          .links = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                          .stale = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                          .fresh = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                          .unasked = tmap_ration_new (TMAP_MAX_SHARES_A_MINUTE),
                          .due_ms = TMAP_NEVER };
  tmap_store_listen (sender->store, take_news, shares);
  tmap_shares_refresh (shares);
  return shares;
}

void
tmap_shares_free (TmapShares *shares)
{
  g_hash_table_unref (shares->links);
  g_hash_table_unref (shares->stale);
  g_hash_table_unref (shares->fresh);
  tmap_ration_free (shares->unasked);
  g_free (shares->told);
  g_free (shares);
}
