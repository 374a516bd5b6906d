#include "plugin/core/table-sender.h"

#include "base/error.h"
#include "chat/place.h"
#include "plugin/core/examples.h"
#include "plugin/core/outbox.h"
#include "plugin/core/ration.h"
#include "plugin/core/table-record.h"
#include "plugin/core/tables.h"
#include "table/take.h"

#include <string.h>

#define MINUTE_MS 60000
#define UNNAMED "Map"
#define EXAMPLE_PLAYER "you"

struct TmapTableSender
{
  TmapCore *core;
  TmapRation *pings;
};

/* A table as it will be. */
typedef struct
{
  TmapPlace place;
  char *name, *nick;
  char *owner; /* NULL if that is the user */
  TmapTable *table;
  TmapTag *secret;
} Forecast;

static void
clear_forecast (Forecast *forecast)
{
  tmap_place_clear (&forecast->place);
  g_free (forecast->name);
  g_free (forecast->nick);
  g_free (forecast->owner);
  g_clear_pointer (&forecast->table, tmap_table_unref);
  tmap_tag_free (forecast->secret);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Forecast, clear_forecast)

TmapTableSender *
tmap_table_sender_new (TmapCore *core)
{
  return g_memdup2 (&(TmapTableSender){ core, tmap_ration_new (TMAP_MAX_PINGS_A_MINUTE, MINUTE_MS) },
                    sizeof (TmapTableSender));
}

void
tmap_table_sender_free (TmapTableSender *sender)
{
  tmap_ration_free (sender->pings);
  g_free (sender);
}

/* Forecasts */

static void
set_secret (Forecast *forecast, const TmapTag *secret)
{
  tmap_tag_free (forecast->secret);
  forecast->secret = tmap_tag_copy (secret);
}

static void
foresee_tag (TmapCore *core, Forecast *forecast, GStrv lines)
{
  g_autofree char *text = g_strjoinv ("", lines);
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, strlen (text), NULL, NULL, NULL);
  if (tag == NULL || tmap_table_take_tag (forecast->table, tag, NULL) != TMAP_TAKEN_NEW)
    return;
  const TmapSecret *secret =
      tmap_tables_find_expected (core->tables, forecast->place, forecast->name, forecast->table->round);
  if (secret != NULL || !tmap_whole_is_table (tag))
    set_secret (forecast, secret != NULL ? secret->map : tag);
}

static void
foresee_updates (Forecast *forecast, GStrv lines)
{
  TmapMark owner = forecast->owner != NULL ? tmap_mark_from_nick (forecast->owner) : (TmapMark){ "" };
  for (; *lines != NULL; lines++)
    {
      g_auto (TmapUpdate) update = { 0 };
      if (tmap_update_parse (*lines, &update, NULL)
          && (g_str_equal (update.owner.text, owner.text)
              || tmap_table_recalls (forecast->table->former, update.owner.text)))
        tmap_table_take_update (forecast->table, &update, forecast->owner != NULL ? forecast->nick : NULL, NULL);
    }
}

/* Starts from @record, or if that is NULL from the user's new @map. */
static gboolean
foresee (TmapCore *core, TmapPlace place, const TmapRecord *record, const TmapTag *map, Forecast *forecast,
         GError **error)
{
  forecast->place = tmap_place_copy (place);
  forecast->name = g_strdup (record != NULL ? record->key.name : map->name);
  forecast->nick = core->host->dup_nick (core->client, place);
  if (forecast->nick == NULL)
    forecast->nick = g_strdup (EXAMPLE_PLAYER);
  if (record != NULL && !tmap_nick_equal (record->key.sender, forecast->nick))
    forecast->owner = g_strdup (record->key.sender);
  forecast->table = record != NULL ? tmap_record_dup_table (record, error) : tmap_table_new (map);
  if (forecast->table == NULL)
    return FALSE;
  if (forecast->owner == NULL && record != NULL)
    forecast->secret = forecast->table->covered != NULL ? tmap_record_dup_secret (record) : tmap_tag_copy (record->tag);

  g_autoptr (GPtrArray) posts = tmap_outbox_list_posts (core->outbox, place, forecast->name);
  for (guint i = 0; i < posts->len; i++)
    {
      GStrv lines = posts->pdata[i];
      if (tmap_tables_suspect (lines[0]))
        foresee_updates (forecast, lines);
      else if (forecast->owner == NULL)
        foresee_tag (core, forecast, lines);
    }
  return TRUE;
}

/* Lines are numbered, so they cannot go ahead of others that wait. */
static gboolean
check_turn (TmapCore *core, const Forecast *forecast, GError **error)
{
  return !tmap_outbox_awaits_confirming (core->outbox, forecast->place, forecast->name)
         || tmap_fail (error, TMAP_ERROR_USAGE,
                       "lines for '%s' are waiting; \\tilemap confirm or \\tilemap cancel first", forecast->name);
}

/* Playing */

/* An example is on nobody else's screen, so its lines are not sent. */
static void
play_alone (TmapCore *core, const Forecast *forecast, GStrv lines)
{
  TmapShown shown;
  for (; *lines != NULL; lines++)
    if (tmap_tables_take_line (core->tables, &(TmapLine){ forecast->place, forecast->nick, *lines, TRUE }, &shown))
      core->host->print (core->client, forecast->place, shown);
}

gboolean
tmap_table_sender_play (TmapTableSender *sender, const TmapRecord *record, const TmapPlay *play, gboolean is_confirmed,
                        GError **error)
{
  TmapCore *core = sender->core;
  gboolean is_example = g_str_equal (record->key.sender, TMAP_EXAMPLE_SENDER);
  g_auto (Forecast) forecast = { 0 };
  if ((!is_example && !tmap_outbox_check_place (core->outbox, record->key.place, error))
      || !foresee (core, record->key.place, record, NULL, &forecast, error) || !check_turn (core, &forecast, error))
    return FALSE;
  TmapSize learned = record->session.linked_size;
  TmapPlayer player = { forecast.nick, forecast.owner, forecast.secret, tmap_table_get_bounds (forecast.table),
                        tmap_outbox_get_line_bytes (core->outbox, forecast.place) };
  if (forecast.table->tag->src != NULL && learned.width > 0)
    player.bounds = tmap_rect_intersect (player.bounds, (TmapRect){ 0, 0, learned.width, learned.height });
  g_auto (GStrv) lines = tmap_play_dup_lines (forecast.table, play, &player, error);
  if (lines == NULL)
    return FALSE;
  if (play->kind == TMAP_UPDATE_PING
      && !tmap_ration_take (sender->pings, forecast.place.network, forecast.nick, tmap_core_get_time (core)))
    return tmap_fail (error, TMAP_ERROR_LIMIT, "the limit is %d pings a minute; wait a moment",
                      TMAP_MAX_PINGS_A_MINUTE);
  if (is_example)
    play_alone (core, &forecast, lines);
  return is_example
         || tmap_outbox_add (core->outbox, forecast.place, forecast.name, (const char *const *) lines,
                             is_confirmed || lines[1] == NULL, error);
}

/* Sending a map */

static gboolean
send_tag (TmapCore *core, TmapPlace place, const TmapTag *tag, const TmapPosting *posting, GError **error)
{
  g_autofree char *text = tmap_tag_write (tag, posting->encoding, error);
  g_auto (GStrv) lines = text != NULL ? tmap_tag_cut (text, tmap_outbox_get_line_bytes (core->outbox, place)) : NULL;
  return lines != NULL
         && tmap_outbox_add (core->outbox, place, tag->name, (const char *const *) lines, posting->is_confirmed, error);
}

static gboolean
send_whole (TmapCore *core, const Forecast *forecast, const TmapTag *map, const guint8 *covered,
            const TmapPosting *posting, GError **error)
{
  g_autoptr (TmapTag) tag = tmap_whole_write (forecast->table, map, covered);
  if (!check_turn (core, forecast, error) || !send_tag (core, forecast->place, tag, posting, error))
    return FALSE;
  TmapSecret secret = { forecast->place, forecast->table->round + 1, (TmapTag *) map };
  if (posting->path != NULL)
    secret.source = tmap_mark_from_text (posting->path);
  tmap_tables_expect (core->tables, &secret);
  return TRUE;
}

gboolean
tmap_table_sender_sync (TmapTableSender *sender, const TmapRecord *record, GError **error)
{
  g_auto (Forecast) forecast = { 0 };
  if (!tmap_outbox_check_place (sender->core->outbox, record->key.place, error)
      || !foresee (sender->core, record->key.place, record, NULL, &forecast, error))
    return FALSE;
  if (forecast.owner != NULL)
    return tmap_fail (error, TMAP_ERROR_USAGE, "only the table's owner, %s, can send it again", forecast.owner);
  if (forecast.secret == NULL)
    return tmap_fail (error, TMAP_ERROR_INVALID, "the covered cells are not kept here; post the map again");
  return send_whole (sender->core, &forecast, forecast.secret, forecast.table->covered, &(TmapPosting){ 0 }, error);
}

/* Adds the names of the user's maps in @place to @names, and returns that of the table that came from @path. */
static char *
dup_name_by_path (TmapCore *core, TmapPlace place, const char *path, GHashTable *names)
{
  TmapMark source = tmap_mark_from_text (path);
  for (const GList *link = tmap_tables_get_expected (core->tables); link != NULL; link = link->next)
    {
      const TmapSecret *secret = link->data;
      if (!tmap_place_equal (secret->place, place))
        continue;
      if (g_str_equal (secret->source.text, source.text))
        return g_strdup (secret->map->name);
      g_hash_table_add (names, g_strdup (secret->map->name));
    }
  g_autoptr (GPtrArray) records = tmap_store_list (core->store);
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      if (record->key.own && tmap_place_equal (record->key.place, place))
        {
          g_ptr_array_add (ids, g_strdup (record->id));
          g_hash_table_add (names, g_strdup (record->key.name));
        }
    }
  for (guint i = 0; i < ids->len; i++)
    {
      const TmapRecord *record = tmap_store_get (core->store, ids->pdata[i], NULL);
      if (record != NULL && tmap_record_has_source (record, source))
        return g_strdup (record->key.name);
    }
  return NULL;
}

/* "dragon-lair.txt" would give the game away, so a map under fog is not named after its file. Posting that file again
 * still means the same table. */
static void
choose_name (TmapCore *core, TmapPlace place, TmapTag *map, const TmapPosting *posting)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *name = dup_name_by_path (core, place, posting->path, names);
  if (name == NULL && posting->fog != TMAP_FOG_AS_IT_IS)
    {
      name = g_strdup (UNNAMED);
      for (int number = 2; g_hash_table_contains (names, name); number++)
        {
          g_free (name);
          name = g_strdup_printf (UNNAMED " %d", number);
        }
      tmap_core_say (core, place,
                     "'%s' is posted as '%s', so that its file's name tells nothing; --name gives it another",
                     map->name, name);
    }
  if (name != NULL)
    tmap_tag_set_name (map, name);
}

gboolean
tmap_table_sender_post (TmapTableSender *sender, TmapPlace place, TmapTag *map, const TmapPosting *posting,
                        GError **error)
{
  TmapCore *core = sender->core;
  if (!tmap_outbox_check_place (core->outbox, place, error))
    return FALSE;
  tmap_whole_strip (map);
  if (posting->is_named_by_it)
    choose_name (core, place, map, posting);
  g_autofree char *nick = core->host->dup_nick (core->client, place);
  const TmapRecord *record = tmap_store_find (core->store, (TmapMapKey){ place, nick, map->name, TRUE });
  g_auto (Forecast) forecast = { 0 };
  if (!foresee (core, place, record, map, &forecast, error))
    return FALSE;
  if (posting->fog == TMAP_FOG_AS_IT_IS && !tmap_table_is_used (forecast.table))
    return send_tag (core, place, map, posting, error);

  if (map->src != NULL && (posting->fog != TMAP_FOG_AS_IT_IS || tmap_table_count_covered (forecast.table) > 0))
    return tmap_fail (error, TMAP_ERROR_USAGE,
                      "a link cannot be under fog, since anyone can download all of it; post the map's file instead");
  g_autofree guint8 *covered = tmap_whole_choose_fog (forecast.table, map, posting->fog);
  if (!send_whole (core, &forecast, map, covered, posting, error))
    return FALSE;
  if (covered != NULL && posting->fog == TMAP_FOG_AS_IT_IS)
    tmap_core_say (core, place, "'%s' keeps its fog; \\tilemap reveal all lifts it", map->name);
  return TRUE;
}
