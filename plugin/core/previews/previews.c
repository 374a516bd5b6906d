#include "plugin/core/previews/previews.h"

#include "base/limits.h"
#include "chat/place.h"
#include "plugin/core/host/ration.h"
#include "plugin/core/maps/consent.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/previews/pins.h"
#include "plugin/core/previews/room.h"
#include "plugin/core/previews/style.h"
#include "plugin/core/viewer/request.h"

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

#define LARGEST_SIDE_PX 4000

typedef enum
{
  STYLE_UNDER_LABEL,
  STYLE_WITH_LABEL, /* its label has scrolled away, so it is printed again */
  STYLE_LARGE,
  STYLE_PIN,
  STYLE_AGAIN, /* an earlier picture, at the adapter's request */
} Style;

typedef struct
{
  TmapPreviews *previews;
  char *id;
  TmapPlace place;
  Style style;
  guint slot;
  TmapRedraw again;
  char *sender;
  gboolean is_image; /* as asked for */
  int columns;       /* likewise */
  gboolean is_stale; /* the map or its consent changed after it was asked for */
} Job;

struct TmapPreviews
{
  TmapClient *client;
  TmapStore *store;
  TmapViewer *viewer;
  TmapPins pins;
  GQueue waiting, asked; /* no two jobs in them are for the same picture */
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
  tmap_pins_clear (&previews->pins);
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

/* Whether it is the picture that follows a map's label, and that an update replaces. */
static gboolean
is_preview (Style style)
{
  return style == STYLE_UNDER_LABEL || style == STYLE_WITH_LABEL;
}

static int
compare_pictures (gconstpointer job_a, gconstpointer job_b)
{
  const Job *a = job_a, *b = job_b;
  if (!g_str_equal (a->id, b->id) || a->slot != b->slot)
    return 1;
  return is_preview (a->style) ? !is_preview (b->style)
                               : a->style != b->style || !tmap_place_equal (a->place, b->place);
}

/* Lets a job that is under way for the same picture show the map as it is now. FALSE if there is none. */
static gboolean
renew_job (TmapPreviews *previews, Job like)
{
  GList *asked = g_queue_find_custom (&previews->asked, &like, compare_pictures);
  if (asked != NULL)
    ((Job *) asked->data)->is_stale = TRUE;
  return asked != NULL || g_queue_find_custom (&previews->waiting, &like, compare_pictures) != NULL;
}

/* What the user is waiting for goes first. */
static void
add_job (TmapPreviews *previews, Job job)
{
  if (renew_job (previews, job))
    return;
  const TmapRecord *record = tmap_store_peek (previews->store, job.id);
  job.previews = previews;
  job.id = g_strdup (job.id);
  job.place = tmap_place_copy (job.place);
  job.sender = g_strdup (record != NULL ? record->key.sender : "");
  (is_preview (job.style) ? g_queue_push_tail : g_queue_push_head) (&previews->waiting, g_memdup2 (&job, sizeof job));
  if (previews->waiting.length > TMAP_MAX_WAITING_PREVIEWS)
    free_job (g_queue_pop_tail (&previews->waiting));
}

static gboolean
wants_image (const TmapPreviews *previews, const TmapDisplay *display, Style style)
{
  return tmap_style_wants_image (previews->client->settings, display, style == STYLE_PIN);
}

static gboolean
can_replace (const TmapPreviews *previews, const TmapRecord *record)
{
  if (!record->session.has_picture)
    return FALSE;
  TmapDisplay display = tmap_client_get_display (previews->client, record->key.place);
  return display.replaces || wants_image (previews, &display, STYLE_UNDER_LABEL);
}

static gboolean
is_pinned (const TmapPreviews *previews, const TmapRecord *record)
{
  return tmap_pins_has (&previews->pins, record->key.place, record->id);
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
  if (record->session.has_picture ? can_replace (previews, record)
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
  Job job = { .id = record->id, .place = record->key.place, .style = STYLE_UNDER_LABEL };
  if (!renew_job (previews, job) && is_wanted (previews, record) && take_ration (previews, record))
    add_job (previews, job);
}

/* Shows @record under its label if no consent is missing now, and says whether it will. */
static gboolean
retry (TmapPreviews *previews, TmapRecord *record)
{
  if (!is_wanted (previews, record))
    return FALSE;
  add_job (previews, (Job){ .id = record->id, .place = record->key.place, .style = STYLE_WITH_LABEL });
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
  if (is_pinned (previews, news->record) && !can_replace (previews, news->record))
    return FALSE;
  if (news->kind == TMAP_NEWS_MAP)
    return news->is_new || !news->record->session.has_picture;
  return news->is_new && news->kind != TMAP_NEWS_PING
         && (news->kind == TMAP_NEWS_FOG || can_replace (previews, news->record)
             || tmap_ration_take (previews->moves, place.network, place.channel,
                                  tmap_client_get_time (previews->client)));
}

static void
draw_pin (TmapPreviews *previews, const TmapPin *pin)
{
  if (pin != NULL)
    add_job (previews, (Job){ .id = pin->id, .place = pin->place, .style = STYLE_PIN });
}

/* Brings up to date the pins of @record, or of every map, and what is being drawn of it again. */
static void
follow (TmapPreviews *previews, const TmapRecord *record)
{
  for (const GSList *item = previews->pins.list; item != NULL; item = item->next)
    if (record == NULL || g_str_equal (((const TmapPin *) item->data)->id, record->id))
      draw_pin (previews, item->data);
  for (const GList *link = previews->asked.head; link != NULL && record != NULL; link = link->next)
    {
      Job *job = link->data;
      job->is_stale |= job->style == STYLE_AGAIN && g_str_equal (job->id, record->id);
    }
}

static void
take_news (gpointer previews, const TmapNews *news)
{
  TmapRecord *record = news->record;
  if (news->kind != TMAP_NEWS_PING)
    follow (previews, record);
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
  previews->pins = (TmapPins){ client, store };
  previews->by_sender = tmap_ration_new (PICTURES_PER_SENDER);
  previews->by_place = tmap_ration_new (EXTRAS_PER_PLACE);
  previews->moves = tmap_ration_new (PICTURES_OF_MOVES);
  tmap_store_listen (store, take_news, previews);
  return previews;
}

void
tmap_previews_show_large (TmapPreviews *previews, const TmapRecord *record, TmapPlace place)
{
  add_job (previews, (Job){ .id = record->id, .place = place, .style = STYLE_LARGE });
}

void
tmap_previews_redraw (TmapPreviews *previews, TmapPlace place, const char *id, guint slot, TmapRedraw how)
{
  add_job (previews, (Job){ .id = (char *) id, .place = place, .style = STYLE_AGAIN, .slot = slot, .again = how });
}

void
tmap_previews_pin (TmapPreviews *previews, TmapPlace place, TmapRecord *record)
{
  record->session.told_failure = 0;
  tmap_pins_add (&previews->pins, place, record);
  tmap_previews_refit_pin (previews, place);
}

void
tmap_previews_refit_pin (TmapPreviews *previews, TmapPlace place)
{
  draw_pin (previews, tmap_pins_find (&previews->pins, place));
}

gboolean
tmap_previews_unpin (TmapPreviews *previews, TmapPlace place)
{
  return tmap_pins_remove (&previews->pins, place);
}

void
tmap_previews_rename (TmapPreviews *previews, const char *network, const char *old_nick, const char *new_nick)
{
  const TmapPin *pin = tmap_pins_find (&previews->pins, (TmapPlace){ network, old_nick });
  TmapRecord *record = pin != NULL ? tmap_store_peek (previews->store, pin->id) : NULL;
  if (record == NULL)
    return;
  tmap_previews_unpin (previews, pin->place);
  tmap_previews_pin (previews, (TmapPlace){ network, new_nick }, record);
}

/* Showing */

/* The text of @reply in the colours of @display, or NULL if it is damaged. */
static TmapBlocks *
read_text (const TmapPictureAnswer *reply, const TmapDisplay *display)
{
  TmapPalette palette = { display->kind, display->palette, display->n_palette };
  TmapSize size = reply->size_px;
  if (!reply->is_plan)
    return g_bytes_get_size (reply->pixels) == (gsize) size.width * size.height * 4
               ? tmap_palette_make_mosaic (palette, g_bytes_get_data (reply->pixels, NULL), size)
               : NULL;
  TmapBlocks *plan = tmap_blocks_unpack (reply->pixels, size);
  if (plan != NULL)
    tmap_palette_fit_plan (palette, plan);
  return plan;
}

static gboolean
holds_picture (const TmapPictureAnswer *reply)
{
  TmapSize size = reply->size_px;
  return reply->pixels != NULL && MIN (size.width, size.height) >= 1
         && MAX (size.width, size.height) <= LARGEST_SIDE_PX;
}

/* Says whose picture is about to be added, where that is not plain. */
static void
introduce (TmapPreviews *previews, const Job *job, const TmapRecord *record)
{
  if (job->style == STYLE_WITH_LABEL)
    tmap_label_say (previews->client, job->place, record, "from %s", record->key.sender);
  /* Rows of text can only be added at the end, which by now may be under another map. */
  else if (job->style == STYLE_UNDER_LABEL && !job->is_image && g_strcmp0 (previews->last_id, job->id) != 0)
    tmap_client_say_row (previews->client, job->place, "picture of %s:", job->id);
  set_last_id (previews, job->id);
}

/* FALSE if the picture is damaged. */
static gboolean
show (TmapPreviews *previews, const Job *job, TmapRecord *record, const TmapPictureAnswer *reply)
{
  TmapClient *client = previews->client;
  TmapDisplay display = tmap_client_get_display (client, job->place);
  TmapPicture picture = { .id = job->id, .size = reply->size_px, .slot = job->slot };
  g_autoptr (TmapBlocks) text = job->is_image ? NULL : read_text (reply, &display);
  if (job->is_image)
    picture.png = reply->pixels;
  else if (text == NULL)
    return FALSE;
  else
    {
      picture.blocks = text->data;
      picture.size = text->size;
    }
  picture.is_large = job->style == STYLE_LARGE;
  tmap_record_set_survey (record, reply->survey, FALSE);
  if (job->style == STYLE_PIN)
    {
      if (tmap_pins_has (&previews->pins, job->place, job->id))
        tmap_pins_show (&previews->pins, job->place, record, &picture);
      return TRUE;
    }
  if (is_preview (job->style))
    {
      picture.replace = record->session.has_picture && (job->is_image || display.replaces);
      picture.never_adds = picture.replace && is_pinned (previews, record);
      record->session.has_picture = TRUE;
      record->session.told_failure = 0;
    }
  if (!picture.replace && job->style != STYLE_AGAIN)
    introduce (previews, job, record);
  client->host->show_picture (client->data, job->place, &picture);
  return TRUE;
}

/* Ends a job that gave no picture. */
static void
give_up (Job *job)
{
  TmapClient *client = job->previews->client;
  if (job->style == STYLE_AGAIN)
    client->host->show_picture (client->data, job->place, &(TmapPicture){ .id = job->id, .slot = job->slot });
  free_job (job);
}

static void
explain (TmapClient *client, const Job *job, TmapRecord *record, const TmapFailedAnswer *reply)
{
  record->session.awaits_consent =
      reply->cause == TMAP_FAILURE_NEEDS_CONSENT || reply->cause == TMAP_FAILURE_NEEDS_TRUST;
  /* A reason may hold what the sender chose, so reposts share one telling. A retry tells any new reason. */
  g_autofree char *reason = tmap_consent_explain (record, reply);
  guint told = record->session.told_failure, failure = g_str_hash (reason) | 1;
  if (job->style == STYLE_AGAIN
      || (job->style == STYLE_WITH_LABEL ? told == failure : job->style != STYLE_LARGE && told != 0))
    return;
  record->session.told_failure = failure;
  tmap_label_say (client, job->place, record, "has no preview: %s", reason);
}

static gboolean
has_display_changed (const Job *job)
{
  TmapDisplay display = tmap_client_get_display (job->previews->client, job->place);
  return display.columns != job->columns || wants_image (job->previews, &display, job->style) != job->is_image;
}

static void
answer (const TmapRequest *request, const TmapMessage *reply)
{
  Job *job = request->data;
  TmapPreviews *previews = job->previews;
  TmapRecord *record = tmap_store_peek (previews->store, request->id);
  g_queue_remove (&previews->asked, job);
  if (reply != NULL && (job->is_stale || has_display_changed (job)))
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
      if (!has_failed && holds_picture (&reply->picture) && show (previews, job, record, &reply->picture))
        {
          free_job (job);
          return;
        }
      explain (previews->client, job, record,
               has_failed ? &reply->failed : &(TmapFailedAnswer){ .reason = "the viewer's picture is damaged" });
    }
  give_up (job);
}

/* Asking */

static gboolean
ask (TmapPreviews *previews, Job *job)
{
  TmapClient *client = previews->client;
  TmapRecord *record = tmap_store_get (previews->store, job->id, NULL);
  if (record == NULL || (is_preview (job->style) && !is_wanted (previews, record)))
    return FALSE;

  TmapDisplay display = tmap_client_get_display (client, job->place);
  job->is_image = wants_image (previews, &display, job->style);
  job->columns = display.columns;
  TmapRoomKind kind = job->style == STYLE_PIN                            ? TMAP_ROOM_PIN
                      : job->style == STYLE_LARGE || job->again.is_large ? TMAP_ROOM_LARGE
                                                                         : TMAP_ROOM_PREVIEW;
  TmapRoom room = tmap_room_measure (client->settings, &display, kind, job->is_image, job->again.most_rows);
  gboolean for_owner = kind == TMAP_ROOM_LARGE && record->key.own;
  g_auto (TmapDescription) map = tmap_request_describe (client, record, record->key.place, for_owner);
  TmapMessage message = { TMAP_MESSAGE_PREVIEW,
                          .preview = { map, room.most_px, job->is_image, room.fill_px, .for_owner = for_owner } };
  if (display.pads)
    message.preview.unit_px = display.character_px;
  if (!job->is_image && tmap_style_wants_plan (client->settings))
    message.preview.plan_room = room.plan;
  g_autoptr (GError) error = NULL;
  TmapRequest request = {
    answer, job, job->place, job->id, TMAP_MESSAGE_PICTURE, .is_automatic = job->style != STYLE_LARGE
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
        give_up (job);
    }
}
