#include "plugin/core/posting/posting.h"

#include "base/error.h"
#include "base/location.h"
#include "chat/place.h"
#include "map/tag/cells.h"
#include "map/tag/markup.h"
#include "map/tag/postable.h"
#include "plugin/core/maps/in-play.h"
#include "plugin/core/posting/briefing.h"
#include "plugin/core/posting/exploration.h"
#include "plugin/core/posting/fogged.h"
#include "plugin/core/posting/naming.h"
#include "plugin/core/table/links.h"
#include "table/project.h"
#include "table/repost/refit.h"
#include "table/rules/prepared.h"

#include <string.h>

/* What posting a map would send. */
typedef struct
{
  TmapForecast forecast;
  TmapTag *map; /* less what was prepared on it, which is now in the forecast */
  TmapHiddenCount hidden_before;
  gboolean is_table; /* it has fog or is being played on; otherwise it goes as an ordinary tag */
  guint8 *covered;
  TmapCell shift; /* of the game, to fit the map */
  char *id;       /* of the map that it replaces, or NULL */
} Plan;

static void
clear_plan (Plan *plan)
{
  tmap_forecast_clear (&plan->forecast);
  tmap_tag_free (plan->map);
  g_free (plan->covered);
  g_free (plan->id);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Plan, clear_plan)

static gboolean
make_plan (TmapSender *sender, TmapPlace place, const TmapTag *map, TmapFogChoice fog, Plan *plan, GError **error)
{
  g_autofree char *nick = tmap_client_dup_nick (sender->client, place);
  const TmapRecord *record =
      nick != NULL ? tmap_store_find (sender->store, (TmapMapKey){ place, nick, map->name, TRUE }) : NULL;
  if (!tmap_forecast_make (sender->client, sender->outbox, sender->secrets, place, record, map, &plan->forecast, error))
    return FALSE;
  plan->id = record != NULL ? g_strdup (record->id) : NULL;
  TmapTable *table = plan->forecast.table;
  if (map->src != NULL && table->tag->src == NULL && fog == TMAP_FOG_AS_IT_IS && tmap_table_count_covered (table) > 0)
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "'%s' is under fog, and anyone can download all of a link; to post it all the same, add --fog or "
                      "another --name",
                      map->name);
  if ((tmap_table_is_used (table) || tmap_table_hides_something (table)) && plan->forecast.secret != NULL)
    plan->shift = tmap_table_refit (table, plan->forecast.secret, map);
  plan->covered = tmap_whole_choose_fog (table, map, fog);
  plan->map = tmap_tag_copy (map);
  plan->hidden_before = tmap_briefing_count_hidden (table);
  if (!tmap_prepared_start (table, plan->map, (TmapStart){ plan->covered != NULL, fog == TMAP_FOG_EVERYWHERE }, error))
    return FALSE;
  plan->is_table = fog != TMAP_FOG_AS_IT_IS || tmap_table_is_used (table);
  return TRUE;
}

/* The map in @text, called @name unless that is NULL. */
static TmapTag *
read_map (const char *text, const char *name, GError **error)
{
  g_autoptr (TmapTag) map = tmap_tag_parse (text, strlen (text), NULL, NULL, error);
  if (map == NULL || !tmap_tag_check_postable (map, error) || !tmap_tag_check_links (map, error))
    return NULL;
  if (name != NULL)
    tmap_tag_set_name (map, name);
  tmap_whole_strip (map);
  return g_steal_pointer (&map);
}

static gboolean
shows_any_cell (const Plan *plan, const TmapTag *map)
{
  TmapSize size = tmap_fog_get_size (map);
  return plan->covered == NULL || memchr (plan->covered, 0, (gsize) size.width * size.height) != NULL;
}

static void
tell_changes (TmapSender *sender, const Plan *plan, const TmapTag *map, TmapFogChoice fog)
{
  const TmapTable *table = plan->forecast.table;
  TmapPlace place = plan->forecast.place;
  if (plan->shift.x != 0 || plan->shift.y != 0)
    tmap_client_say (sender->client, place, "the game on '%s' moves with its cells, by %+d columns and %+d rows",
                     map->name, plan->shift.x, plan->shift.y);
  if (fog == TMAP_FOG_EVERYWHERE)
    tmap_exploration_keep (sender, (TmapMapKey){ place, plan->forecast.nick, map->name, TRUE }, table);
  else if (plan->covered != NULL && !shows_any_cell (plan, map) && table->covered != NULL
           && tmap_table_count_covered (table) < tmap_table_count_cells (table))
    tmap_client_say (sender->client, place,
                     "'%s' is all under fog again, since this map is unlike the last of that name", map->name);
  else if (plan->covered != NULL && fog == TMAP_FOG_AS_IT_IS)
    tmap_client_say (sender->client, place, "'%s' keeps its fog; \\tilemap reveal all lifts it", map->name);
}

static gboolean
send_plan (TmapSender *sender, const Plan *plan, const TmapTag *map, TmapFogChoice fog, const TmapSending *sending,
           GError **error)
{
  TmapSending all = *sending;
  all.shifts = plan->shift.x != 0 || plan->shift.y != 0;
  all.brings_hidden = TRUE;
  if (!(plan->is_table ? tmap_sender_send_whole (sender, &plan->forecast, plan->map, plan->covered, &all, error)
                       : tmap_sender_send_plain (sender, &plan->forecast, plan->map, &all, error)))
    return FALSE;
  const TmapTable *before = plan->forecast.table;
  tmap_briefing_tell_hidden (sender->client, plan->forecast.place, before, plan->hidden_before);
  if (map->src == NULL && before->covered == NULL && !shows_any_cell (plan, map))
    tmap_briefing_tell_start (sender->client, plan->forecast.place, map);
  if (map->src != NULL)
    tmap_links_advise (sender->client, plan->forecast.place, map);
  if (map->src != NULL && plan->covered != NULL && (before->covered == NULL || before->tag->src == NULL))
    tmap_links_warn_of_fog (sender->client, plan->forecast.place, map);
  if (!plan->is_table)
    return TRUE;
  tell_changes (sender, plan, map, fog);
  if (plan->id != NULL)
    tmap_in_play_set (sender->store, plan->id, TMAP_PLAY_REASON_OPENED);
  return TRUE;
}

static gboolean
post_map (TmapPosting *posting, TmapPlace place, const TmapTag *map, TmapFogChoice fog, const TmapSending *sending,
          GError **error)
{
  TmapSender *sender = posting->sender;
  g_auto (Plan) plan = { 0 };
  tmap_posting_drop_held (posting);
  if (!tmap_outbox_check_place (sender->outbox, place, error) || !make_plan (sender, place, map, fog, &plan, error))
    return FALSE;
  g_autofree char *alike =
      shows_any_cell (&plan, map) ? tmap_fogged_dup_alike (sender, place, map, sending->path) : NULL;
  if (alike == NULL)
    return send_plan (sender, &plan, map, fog, sending, error);
  posting->held = (TmapHeldPost){ tmap_place_copy (place), tmap_tag_copy (map), g_strdup (sending->encoding) };
  return tmap_fail (error, TMAP_ERROR_USAGE,
                    "it looks like '%s', which you have under fog here, and would show what that hides. "
                    "Post it with fog, or type \\tilemap confirm to send it as it is",
                    alike);
}

/* A post that would give a secret away */

gboolean
tmap_posting_drop_held (TmapPosting *posting)
{
  TmapHeldPost held = posting->held;
  posting->held = (TmapHeldPost){ 0 };
  gboolean had_one = held.map != NULL;
  tmap_place_clear (&held.place);
  tmap_tag_free (held.map);
  g_free (held.encoding);
  return had_one;
}

gboolean
tmap_posting_confirm (TmapPosting *posting, TmapPlace place, GError **error)
{
  const TmapHeldPost *held = &posting->held;
  TmapSender *sender = posting->sender;
  /* If other lines wait too, the user may mean those, and a leak cannot be taken back. */
  g_autoptr (GError) failure = NULL;
  gboolean is_sent = tmap_outbox_confirm (sender->outbox, place, &failure);
  g_auto (Plan) plan = { 0 };
  if (!is_sent && held->map != NULL && tmap_place_equal (held->place, place))
    is_sent = tmap_outbox_check_place (sender->outbox, place, error)
              && make_plan (sender, place, held->map, TMAP_FOG_AS_IT_IS, &plan, error)
              && send_plan (sender, &plan, held->map, TMAP_FOG_AS_IT_IS,
                            &(TmapSending){ .encoding = held->encoding, .is_confirmed = TRUE }, error);
  else if (!is_sent)
    g_propagate_error (error, g_steal_pointer (&failure));
  tmap_posting_drop_held (posting);
  return is_sent;
}

/* From the editor */

gboolean
tmap_posting_take_post (gpointer data, const TmapMessage *request, GError **error)
{
  const TmapPostRequest *post = &request->post;
  g_autoptr (TmapTag) map = read_map (post->tag, NULL, error);
  return map != NULL
         && post_map (data, (TmapPlace){ post->network, post->channel }, map,
                      post->fog ? TMAP_FOG_WANTED : TMAP_FOG_AS_IT_IS, &(TmapSending){ .is_confirmed = TRUE }, error);
}

gboolean
tmap_posting_take_price (gpointer data, const TmapMessage *request, GError **error)
{
  TmapPosting *posting = data;
  const TmapPostRequest *post = &request->price;
  TmapPlace place = { post->network, post->channel };
  g_autoptr (TmapTag) map = read_map (post->tag, NULL, error);
  g_auto (Plan) plan = { 0 };
  if (map == NULL
      || !make_plan (posting->sender, place, map, post->fog ? TMAP_FOG_WANTED : TMAP_FOG_AS_IT_IS, &plan, error))
    return FALSE;
  g_autoptr (TmapTag) whole = plan.is_table ? tmap_whole_write (plan.forecast.table, plan.map, plan.covered) : NULL;
  g_autofree char *text = whole != NULL || tmap_tag_get_extra (map, TMAP_TAG_PREPARED) != NULL
                              ? tmap_tag_write_quickly (whole != NULL ? whole : plan.map, NULL, NULL)
                              : g_strdup (post->tag);
  TmapCostAnswer cost = { text, tmap_outbox_get_line_bytes (posting->sender->outbox, place),
                          tmap_table_count_covered (plan.forecast.table) > 0 };
  tmap_viewer_answer (posting->viewer, (TmapMessage){ TMAP_MESSAGE_COST, .cost = cost });
  return TRUE;
}

/* By command */

static const char *
empty_to_null (const char *text)
{
  return *text != '\0' ? text : NULL;
}

static gboolean
keeps_fog (TmapSender *sender, TmapPlace place, const TmapTag *map)
{
  g_auto (Plan) plan = { 0 };
  return make_plan (sender, place, map, TMAP_FOG_AS_IT_IS, &plan, NULL) && plan.covered != NULL;
}

/* The words are the name, the encoding and the option for fog, or empty; the path; and the option for tokens. */
static gboolean
post_composed (const TmapRequest *request, const TmapComposedAnswer *composed, GError **error)
{
  TmapPosting *posting = request->data;
  TmapSender *sender = posting->sender;
  const char *name = empty_to_null (request->words[0]);
  gboolean fog = *request->words[2] != '\0';
  TmapSending sending = { .path = request->words[3], .encoding = empty_to_null (request->words[1]) };
  if (composed->warning != NULL)
    tmap_client_say (sender->client, request->place, "warning: %s", composed->warning);
  g_autoptr (TmapTag) map = read_map (composed->tag, name, error);
  if (map != NULL && name == NULL && composed->is_named_by_file)
    tmap_naming_choose (sender, request->place, map, sending.path, fog);
  if (map != NULL && !fog)
    tmap_fogged_match_name (sender, request->place, map, sending.path, name != NULL);
  if (map == NULL)
    return FALSE;
  g_autoptr (TmapTag) whole = composed->whole != NULL ? read_map (composed->whole, map->name, NULL) : NULL;
  TmapTag *posted = whole != NULL && keeps_fog (sender, request->place, whole) ? whole : map;
  if ((*request->words[4] != '\0' && !tmap_prepared_lift_figures (posted, error))
      || !post_map (posting, request->place, posted, fog ? TMAP_FOG_EVERYWHERE : TMAP_FOG_AS_IT_IS, &sending, error))
    return FALSE;
  if (whole != NULL)
    tmap_briefing_tell_left_out (sender->client, request->place, whole, posted);
  return TRUE;
}

static void
answer_compose (const TmapRequest *request, const TmapMessage *reply)
{
  g_autoptr (GError) error = NULL;
  if (reply == NULL || reply->kind == TMAP_MESSAGE_FAILED)
    tmap_fail (&error, TMAP_ERROR_IO, "%s", reply != NULL ? reply->failed.reason : "the file was not read");
  else if (post_composed (request, &reply->composed, &error))
    return;
  tmap_client_say (((TmapPosting *) request->data)->sender->client, request->place, "not posted: %s", error->message);
}

static gboolean
post_file (TmapPosting *posting, TmapPlace place, const char *path, const TmapPostOptions *options, GError **error)
{
  const char *words[] = { options->name != NULL ? options->name : "",
                          options->encoding != NULL ? options->encoding : "",
                          options->fog ? "--fog" : "",
                          path,
                          options->tokens ? "--tokens" : "",
                          NULL };
  TmapRequest request = { answer_compose, posting, place, .expects = TMAP_MESSAGE_COMPOSED, .words = words };
  for (const TmapOption *option = tmap_options; option->name != NULL; option++)
    if (option->needs_link && tmap_options_get (options->reading, option->name) != NULL)
      return tmap_fail (error, TMAP_ERROR_USAGE, "--%s is for a map's URL, not for a file", option->name);
  TmapMessage message = { TMAP_MESSAGE_COMPOSE, .compose = { path, options->reading, options->fog } };
  return tmap_viewer_ask (posting->viewer, &message, &request, error);
}

static gboolean
post_link (TmapPosting *posting, TmapPlace place, const char *url, const TmapPostOptions *options, GError **error)
{
  g_autoptr (GString) text = g_string_new (TMAP_TAG_START);
  tmap_tag_markup_append_attribute (text, "src", url);
  for (const TmapOption *option = tmap_options; option->name != NULL; option++)
    if (tmap_options_get (options->reading, option->name) != NULL)
      tmap_tag_markup_append_attribute (text, option->attribute, tmap_options_get (options->reading, option->name));
  g_autoptr (TmapTag) map = read_map (g_string_append (text, "/>")->str, options->name, error);
  return map != NULL
         && post_map (posting, place, map, options->fog ? TMAP_FOG_EVERYWHERE : TMAP_FOG_AS_IT_IS,
                      &(TmapSending){ .encoding = options->encoding }, error);
}

gboolean
tmap_posting_post (TmapPosting *posting, TmapPlace place, const TmapPostOptions *options, GError **error)
{
  tmap_posting_drop_held (posting);
  g_autofree char *tiles = g_strdup (tmap_options_get (options->reading, "tiles"));
  if (!tmap_outbox_check_place (posting->sender->outbox, place, error)
      || !tmap_location_check_typed (options->source, error)
      || (options->encoding != NULL && tmap_encoding_find (options->encoding, error) == NULL)
      || !tmap_tag_check_postable (&(TmapTag){ .tiles = tiles }, error))
    return FALSE;

  g_autofree char *source = tmap_location_from_user (options->source);
  if (tmap_location_is_builtin (source))
    return tmap_fail (error, TMAP_ERROR_USAGE, "%s is a tileset; expected a map's file or URL", source);
  if (options->tokens && tmap_location_is_url (source))
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "--tokens is for a map's file, since anyone can download what is drawn on a link");
  return (tmap_location_is_url (source) ? post_link : post_file) (posting, place, source, options, error);
}
