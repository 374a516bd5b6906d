#include "plugin/core/table/lookout.h"

#include "table/rules/rules.h"

/* However fast the players' lines come, the owner's client answers only this often, for all of them at once. */
#define PAUSE_MS 1000
#define MOST_WAITING 64

struct TmapLookout
{
  TmapSender *sender;
  GHashTable *waiting; /* TmapPlays by the id of their map */
  gint64 next_ms;
};

static void
free_plays (gpointer plays)
{
  tmap_plays_free (plays);
}

static GHashTable *
new_waiting (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_plays);
}

/* A line is being received, so the answer waits for the timer. */
void
tmap_lookout_follow (TmapLookout *lookout, const char *id, const TmapTable *table, const TmapUpdate *update)
{
  TmapPlay look;
  if (!tmap_rules_answer (table, update, &look))
    return;
  TmapPlays *plays = g_hash_table_lookup (lookout->waiting, id);
  if (plays == NULL)
    g_hash_table_insert (lookout->waiting, g_strdup (id), plays = tmap_plays_new ());
  if (plays->list->len < MOST_WAITING)
    tmap_plays_add (plays, look);
}

static void
on_news (gpointer lookout, const TmapNews *news)
{
  if (news->update == NULL || news->player == NULL || !news->is_new || !news->record->key.own)
    return;
  g_autoptr (TmapTable) table = tmap_record_dup_table (news->record, NULL);
  if (table != NULL)
    tmap_lookout_follow (lookout, news->record->id, table, news->update);
}

TmapLookout *
tmap_lookout_new (TmapSender *sender)
{
  TmapLookout *lookout = g_memdup2 (&(TmapLookout){ sender, new_waiting () }, sizeof (TmapLookout));
  tmap_store_listen (sender->store, on_news, lookout);
  return lookout;
}

void
tmap_lookout_free (TmapLookout *lookout)
{
  g_hash_table_unref (lookout->waiting);
  g_free (lookout);
}

gint64
tmap_lookout_get_deadline (const TmapLookout *lookout)
{
  return g_hash_table_size (lookout->waiting) > 0 ? lookout->next_ms : TMAP_NEVER;
}

void
tmap_lookout_tick (TmapLookout *lookout)
{
  TmapSender *sender = lookout->sender;
  if (tmap_client_get_time (sender->client) < tmap_lookout_get_deadline (lookout))
    return;
  lookout->next_ms = tmap_client_get_time (sender->client) + PAUSE_MS;
  g_autoptr (GHashTable) due = lookout->waiting;
  lookout->waiting = new_waiting ();
  GHashTableIter iter;
  gpointer id = NULL, plays = NULL;
  for (g_hash_table_iter_init (&iter, due); g_hash_table_iter_next (&iter, &id, &plays);)
    {
      const TmapRecord *record = tmap_store_get (sender->store, id, NULL);
      g_autoptr (GError) error = NULL;
      if (record != NULL && !tmap_sender_play (sender, record, plays, (TmapPlaying){ .is_confirmed = TRUE }, &error)
          && (record = tmap_store_get (sender->store, id, NULL)) != NULL)
        tmap_client_say (sender->client, record->key.place, "what the players see was not revealed: %s",
                         error->message);
    }
}
