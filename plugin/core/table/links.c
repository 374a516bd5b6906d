#include "plugin/core/table/links.h"

#include "base/error.h"
#include "base/location.h"
#include "map/picture-grid.h"
#include "map/survey.h"
#include "plugin/core/maps/consent.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/store/table-record.h"
#include "plugin/core/viewer/request.h"
#include "table/rules/rules.h"

#define HOW_TO_GIVE_A_GRID                                                                                             \
  "--grid 70 (the pixels of a cell) or --grid 20x14 (the cells across and down), or press Fit grid in its window"

/* What is known */

/* Posting a link again may mean that its file has changed. */
static GBytes *
get_survey (const TmapRecord *record)
{
  return record->session.surveyed_revision == record->revision ? record->session.survey : NULL;
}

TmapSite *
tmap_links_dup_site (const TmapRecord *record)
{
  return tmap_survey_dup_site (record->tag->src != NULL ? get_survey (record) : NULL);
}

const TmapGrid *
tmap_links_get_grid (const TmapRecord *record, TmapGrid *storage)
{
  *storage = tmap_survey_get_outline (get_survey (record)).grid;
  return record->tag->src != NULL && !tmap_rect_is_empty (storage->cells) ? storage : NULL;
}

/* Whether the tag alone shows that, with no download. */
static gboolean
seems_to_lack_grid (const TmapTag *link)
{
  g_autofree char *name = tmap_location_dup_whole_name (link->src);
  return tmap_location_names_picture (name) && tmap_options_get ((const char *const *) link->options, "grid") == NULL
         && !tmap_picture_grid_find_in_name (name, (TmapSize){ 0 }, &(TmapPictureGrid){ 0 });
}

gboolean
tmap_links_check_grid (const TmapRecord *record, const TmapPlays *plays, GError **error)
{
  gboolean names_cell = FALSE;
  for (guint i = 0; i < plays->list->len; i++)
    names_cell |=
        (!tmap_rect_is_empty (tmap_plays_get (plays, i)->area) && tmap_plays_get (plays, i)->kind != TMAP_PLAY_BRING)
        || tmap_plays_get (plays, i)->kind == TMAP_PLAY_AREA;
  if (record->tag->src == NULL || !names_cell
      || !(get_survey (record) != NULL ? tmap_survey_get_outline (get_survey (record)).lacks_grid
                                       : seems_to_lack_grid (record->tag)))
    return TRUE;
  return tmap_fail (error, TMAP_ERROR_USAGE,
                    "this picture has no grid, and so no cells; %s post it again with " HOW_TO_GIVE_A_GRID,
                    record->key.own ? "to give it one," : "its owner can");
}

void
tmap_links_advise (TmapClient *client, TmapPlace place, const TmapTag *link)
{
  if (seems_to_lack_grid (link))
    tmap_client_say (client, place, "'%s' has no grid; to play on it, post it again with " HOW_TO_GIVE_A_GRID,
                     link->name);
}

void
tmap_links_warn_of_fog (TmapClient *client, TmapPlace place, const TmapTag *link)
{
  tmap_client_say (client, place,
                   "the fog on '%s' only covers the screen: anyone can open the link, and an older plugin shows it all",
                   link->name);
}

/* Waiting */

typedef enum
{
  USE_NONE,
  USE_HELPS, /* the play is better with the map's walls */
  USE_NEEDS,
} Use;

static Use
find_use (const TmapPlays *plays, gboolean has_sight)
{
  Use most = USE_NONE;
  for (guint i = 0; i < plays->list->len; i++)
    {
      const TmapPlay *play = tmap_plays_get (plays, i);
      TmapPlayKind kind = play->kind;
      if (kind == TMAP_PLAY_REVEAL_ROOM || kind == TMAP_PLAY_REVEAL_FROM || kind == TMAP_PLAY_OPEN
          || kind == TMAP_PLAY_CLOSE || kind == TMAP_PLAY_LOOK || (kind == TMAP_PLAY_SIGHT && play->number != 0))
        return USE_NEEDS;
      if (kind == TMAP_PLAY_DISTANCE || (kind == TMAP_PLAY_TOKEN && play->number > 0)
          || (has_sight && (kind == TMAP_PLAY_TOKEN || kind == TMAP_PLAY_MOVE || kind == TMAP_PLAY_GIVE)))
        most = USE_HELPS;
    }
  return most;
}

gboolean
tmap_links_must_wait (const TmapRecord *record, const TmapPlays *plays)
{
  if (record->tag->src == NULL || (get_survey (record) != NULL && record->session.knows_site))
    return FALSE;
  g_autoptr (TmapTable) table = tmap_record_dup_table (record, NULL);
  /* No play may pass one that waits. */
  return record->session.waiting->len > 0
         || find_use (plays, table != NULL && tmap_rules_has_sight (table)) != USE_NONE;
}

static void
free_waiting (gpointer data)
{
  TmapWaitingPlays *waiting = data;
  tmap_plays_free ((TmapPlays *) waiting->plays);
  g_free ((char *) waiting->guest);
  g_free (waiting);
}

static void
resume (const TmapWaitingPlays *waiting, const TmapRequest *request)
{
  g_autoptr (GError) error = NULL;
  const TmapRecord *record = tmap_store_get (waiting->store, request->id, &error);
  if (record == NULL || !waiting->resume (waiting, record, &error))
    tmap_client_say (waiting->client, request->place, "%s", error->message);
}

/* The request's one word is the link that was surveyed, which a new post may since have replaced. */
static void
take_survey (const TmapRequest *request, const TmapMessage *reply)
{
  g_autofree TmapWaitingPlays *rooms = request->data;
  TmapRecord *record = tmap_store_get (rooms->store, request->id, NULL);
  if (record == NULL)
    return;
  g_autoptr (GPtrArray) all = record->session.waiting;
  record->session.waiting = g_ptr_array_new ();
  gboolean has_come =
      reply != NULL && reply->kind != TMAP_MESSAGE_FAILED && g_strcmp0 (record->tag->src, request->words[0]) == 0;
  if (has_come)
    tmap_record_set_survey (record, reply->picture.survey, TRUE);
  else
    {
      g_autofree char *reason = reply != NULL && reply->kind == TMAP_MESSAGE_FAILED
                                    ? tmap_consent_explain (record, &reply->failed)
                                    : g_strdup (reply == NULL ? "the viewer has stopped" : "it was replaced meanwhile");
      tmap_label_say (rooms->client, request->place, record, "has not been read for its walls and doors: %s", reason);
    }
  for (guint i = 0; reply != NULL && i < all->len; i++)
    if (has_come || find_use (((const TmapWaitingPlays *) all->pdata[i])->plays, FALSE) != USE_NEEDS)
      resume (all->pdata[i], request);
}

static gboolean
ask (TmapViewer *viewer, const TmapRecord *record, const TmapWaitingPlays *waiting, GError **error)
{
  g_auto (TmapDescription) map = tmap_request_describe (waiting->client, record, record->key.place, FALSE);
  g_autofree TmapWaitingPlays *rooms =
      g_memdup2 (&(TmapWaitingPlays){ .client = waiting->client, .store = waiting->store }, sizeof *rooms);
  TmapRequest request = { take_survey,
                          rooms,
                          record->key.place,
                          record->id,
                          TMAP_MESSAGE_PICTURE,
                          (const char *const[]){ record->tag->src, NULL },
                          .is_automatic = tmap_plays_get (waiting->plays, 0)->kind == TMAP_PLAY_LOOK };
  TmapMessage message = { TMAP_MESSAGE_PREVIEW, .preview = { map, { 1, 1 }, .with_site = TRUE } };
  return tmap_viewer_ask (viewer, &message, &request, error) && g_steal_pointer (&rooms) != NULL;
}

gboolean
tmap_links_wait (TmapViewer *viewer, const TmapRecord *record, const TmapWaitingPlays *waiting, GError **error)
{
  GPtrArray *all = record->session.waiting;
  if (all->len >= TMAP_MAX_WAITING_POSTS)
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the limit of %d moves are waiting for the map's download",
                      TMAP_MAX_WAITING_POSTS);
  if (all->len == 0 && !ask (viewer, record, waiting, error))
    return FALSE;
  TmapPlays *plays = tmap_plays_new ();
  for (guint i = 0; i < waiting->plays->list->len; i++)
    tmap_plays_add (plays, *tmap_plays_get (waiting->plays, i));
  TmapWaitingPlays *copy = g_memdup2 (waiting, sizeof *waiting);
  copy->plays = plays;
  copy->guest = g_strdup (waiting->guest);
  g_ptr_array_set_free_func (all, free_waiting);
  g_ptr_array_add (all, copy);
  return TRUE;
}
