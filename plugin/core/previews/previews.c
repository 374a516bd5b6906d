#include "plugin/core/previews/previews.h"

#include "base/limits.h"
#include "chat/place.h"
#include "plugin/core/host/ration.h"
#include "plugin/core/maps/consent.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/previews/blocks.h"
#include "plugin/core/viewer/request.h"

#define MINUTE_MS 60000
/* New maps in a minute that always get a picture. */
#define PICTURES_PER_SENDER 5
/* In a minute, where each picture takes more of the screen. The rest of the ration is left for reveals. */
#define PICTURES_OF_MOVES 2
/* In a minute and a conversation: updates that cannot replace their picture, and new maps past a sender's own share. */
#define EXTRAS_PER_PLACE 4
/* More than downloads run at once, so that slow hosts seldom keep other pictures waiting. */
#define MOST_ASKED 8
/* Bounds the places and the viewer's memory that one sender's slow or huge maps can take. */
#define MOST_ASKED_PER_SENDER 2

/* A character's size where the picture is a real image. */
#define COLUMN_PX 8
#define ROW_PX 16
/* The label and a line of talk stay in sight. */
#define SPARED_ROWS 2
#define LARGE_COLUMNS 100
#define LARGE_ROWS 30
#define LARGEST_SIDE 250

typedef enum
{
  STYLE_UNDER_LABEL,
  STYLE_WITH_LABEL, /* its label has scrolled away, so it is printed again */
  STYLE_LARGE,
} Style;

typedef struct
{
  char *id;
  TmapPlace place;
  char *sender;
  Style style;
  TmapPictureKind kind; /* as asked for */
  gboolean is_stale;    /* the map or its consent changed after it was asked for */
} Job;

struct TmapPreviews
{
  TmapClient *client;
  TmapStore *store;
  TmapViewer *viewer;
  GQueue waiting, asked; /* a map has at most one small job in them */
  TmapRation *by_sender, *by_place, *moves;
  char *last_refusal; /* why the viewer could not be asked, as last told */
  char *last_id;      /* of the label or picture shown last */
};

static void
free_job (gpointer data)
{
  Job *job = data;
  tmap_place_clear (&job->place);
  g_free (job->sender);
  g_free (job->id);
  g_free (job);
}

void
tmap_previews_free (TmapPreviews *previews)
{
  g_queue_clear_full (&previews->waiting, free_job);
  g_queue_clear_full (&previews->asked, free_job);
  tmap_ration_free (previews->by_sender);
  tmap_ration_free (previews->by_place);
  tmap_ration_free (previews->moves);
  g_free (previews->last_refusal);
  g_free (previews->last_id);
  g_free (previews);
}

/* Choosing */

static Job *
find_job (const GQueue *queue, const char *id, gboolean is_large)
{
  for (GList *link = queue->head; link != NULL; link = link->next)
    {
      Job *job = link->data;
      if ((job->style == STYLE_LARGE) == is_large && g_str_equal (job->id, id))
        return job;
    }
  return NULL;
}

/* Lets a job that is under way show the map as it is now. FALSE if there is none. */
static gboolean
renew_job (TmapPreviews *previews, const char *id, gboolean is_large)
{
  Job *asked = find_job (&previews->asked, id, is_large);
  if (asked != NULL)
    asked->is_stale = TRUE;
  return asked != NULL || find_job (&previews->waiting, id, is_large) != NULL;
}

static void
add_job (TmapPreviews *previews, const TmapRecord *record, TmapPlace place, Style style)
{
  Job job = { g_strdup (record->id), tmap_place_copy (place), g_strdup (record->key.sender), style };
  (style == STYLE_LARGE ? g_queue_push_head : g_queue_push_tail) (&previews->waiting, g_memdup2 (&job, sizeof job));
  if (previews->waiting.length > TMAP_MAX_WAITING_PREVIEWS)
    free_job (g_queue_pop_tail (&previews->waiting));
}

static gboolean
is_wanted (TmapPreviews *previews, TmapRecord *record)
{
  if (!tmap_settings_get_int (previews->client->settings, TMAP_SETTING_PREVIEWS))
    return FALSE;
  g_autofree char *missing = tmap_consent_dup_missing (previews->client->settings, record);
  record->session.awaits_consent = missing != NULL;
  return missing == NULL;
}

static gboolean
take_ration (TmapPreviews *previews, const TmapRecord *record)
{
  TmapClient *client = previews->client;
  TmapPlace place = record->key.place;
  gint64 now_ms = tmap_client_get_time (client);
  if (g_str_equal (record->key.sender, TMAP_EXAMPLE_SENDER))
    return TRUE;
  if (record->session.has_picture ? tmap_client_get_display (client, place).replaces
                                  : tmap_ration_take (previews->by_sender, place.network, record->key.sender, now_ms))
    return TRUE;
  return tmap_ration_take (previews->by_place, place.network, place.channel, now_ms);
}

static void
set_last_id (TmapPreviews *previews, const char *id)
{
  g_free (previews->last_id);
  previews->last_id = g_strdup (id);
}

gboolean
tmap_previews_is_busy (const TmapPreviews *previews)
{
  return previews->waiting.length > 0 || previews->asked.length > 0;
}

/* Shows @record if the settings, consent and the ration allow. */
static void
offer (TmapPreviews *previews, TmapRecord *record)
{
  set_last_id (previews, record->id);
  if (!renew_job (previews, record->id, FALSE) && is_wanted (previews, record) && take_ration (previews, record))
    add_job (previews, record, record->key.place, STYLE_UNDER_LABEL);
}

/* Shows @record under its label if no consent is missing now, and says whether it will. */
static gboolean
retry (TmapPreviews *previews, TmapRecord *record)
{
  if (!is_wanted (previews, record))
    return FALSE;
  if (!renew_job (previews, record->id, FALSE))
    add_job (previews, record, record->key.place, STYLE_WITH_LABEL);
  return TRUE;
}

static gboolean
awaits_consent (const TmapRecord *record, gconstpointer data)
{
  return record->session.awaits_consent;
}

static void
retry_waiting (TmapPreviews *previews)
{
  g_autoptr (GPtrArray) ids = tmap_store_list_ids (previews->store, awaits_consent, NULL);
  /* Trusting a host must not fill the screen with every map that ever waited for it. */
  for (guint i = 0, n_shown = 0; i < ids->len && n_shown < PICTURES_PER_SENDER; i++)
    {
      TmapRecord *record = tmap_store_get (previews->store, ids->pdata[i], NULL);
      n_shown += record != NULL && retry (previews, record);
    }
}

static gboolean
is_worth_a_picture (TmapPreviews *previews, const TmapNews *news)
{
  TmapPlace place = news->record->key.place;
  if (news->kind == TMAP_NEWS_MAP)
    return news->is_new || !news->record->session.has_picture;
  return news->is_new && news->kind != TMAP_NEWS_PING
         && (news->kind == TMAP_NEWS_FOG || tmap_client_get_display (previews->client, place).replaces
             || tmap_ration_take (previews->moves, place.network, place.channel,
                                  tmap_client_get_time (previews->client)));
}

static void
take_news (gpointer previews, const TmapNews *news)
{
  TmapRecord *record = news->record;
  if (record == NULL)
    retry_waiting (previews);
  else if (news->kind != TMAP_NEWS_CONSENT)
    {
      if (is_worth_a_picture (previews, news))
        offer (previews, record);
    }
  else if (record->session.awaits_consent || !record->session.has_picture || record->session.told_failure != 0)
    {
      record->session.told_failure = 0;
      retry (previews, record);
    }
}

TmapPreviews *
tmap_previews_new (TmapClient *client, TmapStore *store, TmapViewer *viewer)
{
  TmapPreviews *previews = g_new0 (TmapPreviews, 1);
  previews->client = client;
  previews->store = store;
  previews->viewer = viewer;
  previews->by_sender = tmap_ration_new (PICTURES_PER_SENDER, MINUTE_MS);
  previews->by_place = tmap_ration_new (EXTRAS_PER_PLACE, MINUTE_MS);
  previews->moves = tmap_ration_new (PICTURES_OF_MOVES, MINUTE_MS);
  tmap_store_listen (store, take_news, previews);
  return previews;
}

void
tmap_previews_show_large (TmapPreviews *previews, const TmapRecord *record, TmapPlace place)
{
  if (!renew_job (previews, record->id, TRUE))
    add_job (previews, record, place, STYLE_LARGE);
}

/* Showing */

static gboolean
holds_picture (const TmapPictureAnswer *reply, TmapPictureKind kind)
{
  TmapSize size = reply->size_px;
  if (reply->pixels == NULL || size.width < 1 || size.height < 1
      || MAX (size.width, size.height) > LARGEST_SIDE * ROW_PX)
    return FALSE;
  return kind == TMAP_PICTURE_PNG || g_bytes_get_size (reply->pixels) == (gsize) size.width * size.height * 4;
}

static void
show (TmapPreviews *previews, const Job *job, TmapRecord *record, const TmapPictureAnswer *reply)
{
  TmapClient *client = previews->client;
  TmapDisplay display = tmap_client_get_display (client, job->place);
  TmapPicture picture = { .id = job->id, .size = reply->size_px };
  g_autofree TmapBlock *blocks = NULL;
  if (job->kind == TMAP_PICTURE_PNG)
    picture.png = reply->pixels;
  else
    {
      picture.blocks = blocks = tmap_blocks_new (g_bytes_get_data (reply->pixels, NULL), reply->size_px, &display);
      picture.size.height = (reply->size_px.height + 1) / 2;
    }
  record->session.linked_size = reply->cells;
  if (job->style != STYLE_LARGE)
    {
      picture.replace = record->session.has_picture && display.replaces;
      record->session.has_picture = TRUE;
      record->session.told_failure = 0;
    }
  if (job->style == STYLE_WITH_LABEL && !picture.replace)
    tmap_label_say (client, job->place, record, "from %s", record->key.sender);
  /* Rows of text can only be added at the end, which by now may be under another map. */
  else if (job->style == STYLE_UNDER_LABEL && !picture.replace && picture.png == NULL
           && g_strcmp0 (previews->last_id, job->id) != 0)
    tmap_client_say_row (client, job->place, "picture of %s:", job->id);
  if (!picture.replace)
    set_last_id (previews, job->id);
  client->host->show_picture (client->data, job->place, &picture);
}

static void
explain (TmapClient *client, const Job *job, TmapRecord *record, const TmapFailedAnswer *reply)
{
  record->session.awaits_consent =
      reply->cause == TMAP_FAILURE_NEEDS_CONSENT || reply->cause == TMAP_FAILURE_NEEDS_TRUST;
  /* A reason may hold what the sender chose, so reposts share one telling. A retry tells any new reason. */
  g_autofree char *reason = tmap_consent_explain (record, reply);
  guint told = record->session.told_failure, failure = g_str_hash (reason) | 1;
  if (job->style == STYLE_UNDER_LABEL ? told != 0 : job->style == STYLE_WITH_LABEL && told == failure)
    return;
  record->session.told_failure = failure;
  tmap_label_say (client, job->place, record, "has no preview: %s", reason);
}

static void
answer (const TmapRequest *request, const TmapMessage *reply)
{
  TmapPreviews *previews = request->data;
  Job *job = find_job (&previews->asked, request->id, !request->is_automatic);
  TmapRecord *record = tmap_store_peek (previews->store, request->id);
  g_queue_remove (&previews->asked, job);
  if (reply != NULL && job->is_stale)
    {
      job->is_stale = FALSE;
      g_queue_push_tail (&previews->waiting, job);
      return;
    }
  if (reply != NULL && record != NULL)
    {
      gboolean has_failed = reply->kind == TMAP_MESSAGE_FAILED;
      g_free (record->session.linked_sheet);
      record->session.linked_sheet = g_strdup (has_failed ? reply->failed.sheet : reply->picture.sheet);
      if (!has_failed && holds_picture (&reply->picture, job->kind))
        show (previews, job, record, &reply->picture);
      else
        explain (previews->client, job, record,
                 has_failed ? &reply->failed : &(TmapFailedAnswer){ .reason = "the viewer's picture is damaged" });
    }
  free_job (job);
}

/* Asking */

static int
limit_to (int value, int room)
{
  return room > 0 ? MIN (value, room) : value;
}

static TmapSize
measure_room_px (const TmapClient *client, const TmapDisplay *display, Style style)
{
  int rows_in_sight = display->rows > 0 ? MAX (display->rows - SPARED_ROWS, 1) : 0;
  TmapSize room = { display->columns > 0 ? display->columns : LARGE_COLUMNS,
                    rows_in_sight > 0 ? rows_in_sight : LARGE_ROWS };
  if (style != STYLE_LARGE)
    {
      int rows = limit_to (tmap_settings_get_int (client->settings, TMAP_SETTING_PREVIEW_ROWS), display->max_rows);
      room.width = limit_to (tmap_settings_get_int (client->settings, TMAP_SETTING_PREVIEW_COLUMNS), display->columns);
      room.height = limit_to (rows, rows_in_sight);
    }
  TmapSize character_px = display->kind == TMAP_PICTURE_PNG ? (TmapSize){ COLUMN_PX, ROW_PX } : (TmapSize){ 1, 2 };
  return (TmapSize){ MIN (room.width, LARGEST_SIDE) * character_px.width,
                     MIN (room.height, LARGEST_SIDE) * character_px.height };
}

static gboolean
ask (TmapPreviews *previews, Job *job)
{
  TmapClient *client = previews->client;
  TmapRecord *record = tmap_store_get (previews->store, job->id, NULL);
  if (record == NULL || (job->style != STYLE_LARGE && !is_wanted (previews, record)))
    return FALSE;

  TmapDisplay display = tmap_client_get_display (client, job->place);
  job->kind = display.kind;
  g_auto (TmapDescription) map = tmap_request_describe (client, record, record->key.place, FALSE);
  TmapMessage message = { TMAP_MESSAGE_PREVIEW, .preview = { map, measure_room_px (client, &display, job->style),
                                                             display.kind == TMAP_PICTURE_PNG } };
  g_autoptr (GError) error = NULL;
  TmapRequest request = {
    answer, previews, job->place, job->id, TMAP_MESSAGE_PICTURE, .is_automatic = job->style != STYLE_LARGE
  };
  gboolean is_asked = tmap_viewer_ask (previews->viewer, &message, &request, &error);
  if (!is_asked && g_strcmp0 (error->message, previews->last_refusal) != 0)
    tmap_client_say (client, job->place, "no preview: %s", error->message);
  g_free (previews->last_refusal);
  previews->last_refusal = is_asked ? NULL : g_strdup (error->message);
  return is_asked;
}

static gboolean
may_ask (const TmapPreviews *previews, const Job *job)
{
  guint n_asked = 0;
  for (const GList *link = previews->asked.head; link != NULL; link = link->next)
    n_asked += tmap_nick_equal (((const Job *) link->data)->sender, job->sender);
  return n_asked < MOST_ASKED_PER_SENDER || job->style == STYLE_LARGE || g_str_equal (job->sender, TMAP_EXAMPLE_SENDER);
}

static Job *
choose_next (const TmapPreviews *previews)
{
  for (GList *link = previews->waiting.head; link != NULL && previews->asked.length < MOST_ASKED; link = link->next)
    if (may_ask (previews, link->data))
      return link->data;
  return NULL;
}

gint64
tmap_previews_get_deadline (const TmapPreviews *previews)
{
  return choose_next (previews) != NULL ? 0 : TMAP_NEVER;
}

void
tmap_previews_tick (TmapPreviews *previews)
{
  for (Job *job; (job = choose_next (previews)) != NULL;)
    {
      g_queue_remove (&previews->waiting, job);
      if (ask (previews, job))
        g_queue_push_tail (&previews->asked, job);
      else
        free_job (job);
    }
}
