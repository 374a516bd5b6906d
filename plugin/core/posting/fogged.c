#include "plugin/core/posting/fogged.h"

#include "chat/place.h"
#include "table/repost/likeness.h"

typedef struct
{
  TmapForecast forecast;
  gboolean has_same_file;
} Fogged;

static void
clear_fogged (gpointer fogged)
{
  tmap_forecast_clear (&((Fogged *) fogged)->forecast);
}

static void
add_if_fogged (TmapSender *sender, TmapPlace place, const TmapRecord *record, const TmapTag *map,
               gboolean has_same_file, GArray *list)
{
  Fogged found = { .has_same_file = has_same_file };
  TmapForecast *forecast = &found.forecast;
  if (!tmap_forecast_make (sender->client, sender->outbox, sender->secrets, place, record, map, forecast, NULL)
      || tmap_table_count_covered (forecast->table) == 0)
    {
      tmap_forecast_clear (forecast);
      return;
    }
  /* Under another nick the user cannot play on it, but it is still their secret. */
  if (forecast->secret == NULL && record != NULL)
    forecast->secret = tmap_record_dup_secret (record);
  g_array_append_val (list, found);
}

/* Those that are stored, and those that are on their way. */
static GArray *
list_fogged (TmapSender *sender, TmapPlace place, const char *path)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (Fogged));
  g_array_set_clear_func (list, clear_fogged);
  TmapMark source = tmap_mark_from_text (path != NULL ? path : "");
  g_autoptr (GPtrArray) ids = tmap_store_list_own_ids (sender->store, place);
  for (guint i = 0; i < ids->len; i++)
    {
      const TmapRecord *record = tmap_store_get (sender->store, ids->pdata[i], NULL);
      if (record != NULL)
        add_if_fogged (sender, place, record, NULL, tmap_record_has_source (record, source), list);
    }
  for (const GList *link = sender->secrets->head; link != NULL; link = link->next)
    {
      const TmapSecret *secret = link->data;
      if (tmap_place_equal (secret->place, place))
        add_if_fogged (sender, place, NULL, secret->map, g_str_equal (secret->source.text, source.text), list);
    }
  return list;
}

static gboolean
has_same_name (const TmapForecast *forecast, const TmapTag *map)
{
  g_autofree char *a = g_utf8_casefold (forecast->name, -1), *b = g_utf8_casefold (map->name, -1);
  return g_str_equal (a, b);
}

static gboolean
has_same_content (const TmapForecast *forecast, const TmapTag *map)
{
  TmapTag renamed = *map;
  renamed.name = forecast->name;
  return forecast->secret != NULL && tmap_tag_equal (forecast->secret, &renamed);
}

static gboolean
is_posted_to (const TmapForecast *forecast, const TmapTag *map)
{
  return forecast->owner == NULL && g_str_equal (forecast->name, map->name);
}

void
tmap_fogged_match_name (TmapSender *sender, TmapPlace place, TmapTag *map, const char *path, gboolean is_named)
{
  g_autoptr (GArray) list = list_fogged (sender, place, path);
  const char *name = NULL;
  for (guint i = 0; i < list->len; i++)
    {
      const Fogged *fogged = &g_array_index (list, Fogged, i);
      const TmapForecast *forecast = &fogged->forecast;
      if (is_posted_to (forecast, map))
        return;
      if (name == NULL && forecast->owner == NULL
          && (has_same_name (forecast, map)
              || (!is_named && (fogged->has_same_file || has_same_content (forecast, map)))))
        name = forecast->name;
    }
  if (name != NULL)
    tmap_tag_set_name (map, name);
}

char *
tmap_fogged_dup_alike (TmapSender *sender, TmapPlace place, const TmapTag *map, const char *path)
{
  g_autoptr (GArray) list = list_fogged (sender, place, path);
  for (guint i = 0; i < list->len; i++)
    {
      const Fogged *fogged = &g_array_index (list, Fogged, i);
      const TmapForecast *forecast = &fogged->forecast;
      TmapCell shift;
      if (!is_posted_to (forecast, map)
          && (fogged->has_same_file || has_same_name (forecast, map)
              || tmap_likeness_find (forecast->secret != NULL ? forecast->secret : forecast->table->tag, map, &shift)))
        return g_strdup (forecast->name);
    }
  return NULL;
}
