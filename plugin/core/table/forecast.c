#include "plugin/core/table/forecast.h"

#include "chat/place.h"
#include "plugin/core/table/tables.h"
#include "table/past.h"
#include "table/take.h"
#include "table/whole.h"

#include <string.h>

#define EXAMPLE_PLAYER "you"

void
tmap_forecast_clear (TmapForecast *forecast)
{
  tmap_place_clear (&forecast->place);
  g_free (forecast->name);
  g_free (forecast->nick);
  g_free (forecast->owner);
  g_clear_pointer (&forecast->table, tmap_table_unref);
  tmap_tag_free (forecast->secret);
}

static void
set_secret (TmapForecast *forecast, const TmapTag *secret)
{
  tmap_tag_free (forecast->secret);
  forecast->secret = tmap_tag_copy (secret);
}

static void
foresee_tag (const TmapSecrets *secrets, TmapForecast *forecast, GStrv lines)
{
  g_autofree char *text = g_strjoinv ("", lines);
  g_autoptr (TmapTag) tag = tmap_tag_parse (text, strlen (text), NULL, NULL, NULL);
  if (tag == NULL || tmap_table_take_tag (forecast->table, tag, NULL) != TMAP_TAKEN_NEW)
    return;
  const TmapSecret *secret = tmap_secrets_find (secrets, forecast->place, forecast->name, forecast->table->round);
  if (secret != NULL || !tmap_whole_is_table (tag))
    set_secret (forecast, secret != NULL ? secret->map : tag);
}

static void
foresee_updates (TmapForecast *forecast, GStrv lines)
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

gboolean
tmap_forecast_make (TmapClient *client, const TmapOutbox *outbox, const TmapSecrets *secrets, TmapPlace place,
                    const TmapRecord *record, const TmapTag *map, TmapForecast *forecast, GError **error)
{
  forecast->place = tmap_place_copy (place);
  forecast->name = g_strdup (record != NULL ? record->key.name : map->name);
  forecast->nick = tmap_client_dup_nick (client, place);
  if (forecast->nick == NULL)
    forecast->nick = g_strdup (EXAMPLE_PLAYER);
  if (record != NULL && !tmap_nick_equal (record->key.sender, forecast->nick))
    forecast->owner = g_strdup (record->key.sender);
  forecast->table = record != NULL ? tmap_record_dup_table (record, error) : tmap_table_new (map);
  if (forecast->table == NULL)
    return FALSE;
  if (forecast->owner == NULL && record != NULL)
    forecast->secret = forecast->table->covered != NULL ? tmap_record_dup_secret (record) : tmap_tag_copy (record->tag);

  if (forecast->owner != NULL)
    tmap_past_foresee (forecast->table, forecast->nick);
  g_autoptr (GPtrArray) posts = tmap_outbox_list_posts (outbox, place, forecast->name);
  for (guint i = 0; i < posts->len; i++)
    {
      GStrv lines = posts->pdata[i];
      if (tmap_tables_suspect (lines[0]))
        foresee_updates (forecast, lines);
      else if (forecast->owner == NULL)
        foresee_tag (secrets, forecast, lines);
    }
  return TRUE;
}
