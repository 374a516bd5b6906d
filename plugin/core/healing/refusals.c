#include "plugin/core/healing/refusals.h"

#include "chat/place.h"
#include "plugin/core/maps/label.h"
#include "plugin/core/store/table-record.h"

#include <string.h>

/* A client may hold a burst of lines for 20 s. */
#define REMEMBERED_MS 30000
#define MOST_REMEMBERED 64

typedef struct
{
  TmapPlace place;
  gint64 time_ms;
  char *sender, *text; /* of someone else's line, or NULL */
  GHashTable *before;  /* for the user's own: the files that it may have changed, as they were, by id */
} Said;

struct TmapRefusals
{
  TmapSender *sender;
  GQueue said; /* oldest first */
};

static void
free_said (gpointer data)
{
  Said *said = data;
  tmap_place_clear (&said->place);
  g_clear_pointer (&said->before, g_hash_table_unref);
  g_free (said->sender);
  g_free (said->text);
  g_free (said);
}

TmapRefusals *
tmap_refusals_new (TmapSender *sender)
{
  return g_memdup2 (&(TmapRefusals){ sender }, sizeof (TmapRefusals));
}

void
tmap_refusals_free (TmapRefusals *refusals)
{
  g_queue_clear_full (&refusals->said, free_said);
  g_free (refusals);
}

static gint64
forget_old (TmapRefusals *refusals)
{
  gint64 now_ms = tmap_client_get_time (refusals->sender->client);
  for (const Said *oldest = NULL; (oldest = g_queue_peek_head (&refusals->said)) != NULL
                                  && (now_ms - oldest->time_ms > REMEMBERED_MS
                                      || refusals->said.length > MOST_REMEMBERED || oldest->before == NULL);)
    free_said (g_queue_pop_head (&refusals->said));
  return now_ms;
}

void
tmap_refusals_note_own (TmapRefusals *refusals, const TmapLine *line, const char *name)
{
  Said said = { tmap_place_copy (line->place), forget_old (refusals) };
  said.before = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) ids = name != NULL ? tmap_store_peek_named (refusals->sender->store, line->place, name) : NULL;
  for (guint i = 0; ids != NULL && i < ids->len; i++)
    {
      const TmapRecord *record = tmap_store_get (refusals->sender->store, ids->pdata[i], NULL);
      if (record != NULL)
        g_hash_table_insert (said.before, g_strdup (record->id), tmap_record_encode (record, &(gsize){ 0 }));
    }
  g_queue_push_tail (&refusals->said, g_memdup2 (&said, sizeof said));
}

void
tmap_refusals_note_other (TmapRefusals *refusals, const TmapLine *line)
{
  gint64 now_ms = forget_old (refusals);
  if (refusals->said.length == 0)
    return;
  Said said = { tmap_place_copy (line->place), now_ms, g_strdup (line->sender), g_strdup (tmap_line_get_words (line)) };
  g_queue_push_tail (&refusals->said, g_memdup2 (&said, sizeof said));
}

static guint32
get_round (const TmapRecord *record)
{
  g_autoptr (TmapTable) table = tmap_record_dup_table (record, NULL);
  return table != NULL ? table->round : 0;
}

/* Players may still call the owner by a nick that was left since. */
static void
keep_former_nicks (TmapRecord *record, const TmapTable *later)
{
  g_autoptr (TmapTable) table = later != NULL && later->former->len > 0 ? tmap_record_dup_table (record, NULL) : NULL;
  if (table == NULL)
    return;
  for (guint i = 0; i < later->former->len; i++)
    tmap_table_remember (table->former, later->former->pdata[i]);
  tmap_record_set_table (record, table);
}

/* Returns whether it had changed. What the line did is gone already if the owner has begun another round since. */
static gboolean
restore (TmapStore *store, const char *id, const char *text)
{
  TmapRecord *record = tmap_store_get (store, id, NULL);
  g_autoptr (TmapRecord) earlier = tmap_record_new (id, (TmapMapKey){ 0 });
  if (record == NULL || !tmap_record_decode (earlier, text, strlen (text), TRUE, NULL)
      || (!record->key.own && get_round (earlier) != get_round (record)))
    return FALSE;
  g_autofree char *now = g_key_file_to_data (record->body, NULL, NULL),
                  *then = g_key_file_to_data (earlier->body, NULL, NULL);
  if (g_str_equal (now, then))
    return FALSE;
  g_autoptr (TmapTable) later = tmap_record_dup_table (record, NULL);
  g_key_file_unref (record->body);
  record->body = g_steal_pointer (&earlier->body);
  tmap_record_set_tag (record, earlier->tag, NULL);
  keep_former_nicks (record, later);
  tmap_store_amend (store, record);
  tmap_store_announce (store, (TmapNews){ TMAP_NEWS_MAP, record, TRUE });
  return TRUE;
}

void
tmap_refusals_take (TmapRefusals *refusals, TmapPlace place, const char *reason)
{
  TmapSender *sender = refusals->sender;
  forget_old (refusals);
  /* Once a server refuses, it goes on refusing, so the last line that is not yet accounted for is one that it means. */
  GList *link = tmap_outbox_refuse (sender->outbox, place) ? NULL : refusals->said.tail;
  while (link != NULL
         && (((Said *) link->data)->before == NULL || !tmap_place_equal (((Said *) link->data)->place, place)))
    link = link->prev;
  if (link == NULL)
    return;

  GHashTableIter iter;
  g_hash_table_iter_init (&iter, ((Said *) link->data)->before);
  for (gpointer id = NULL, text = NULL; g_hash_table_iter_next (&iter, &id, &text);)
    if (restore (sender->store, id, text))
      tmap_label_say (sender->client, place, tmap_store_peek (sender->store, id),
                      "is as it was before your last line, which the server refused: %s", reason);
  for (const GList *later = link->next; later != NULL; later = later->next)
    {
      const Said *said = later->data;
      if (said->text != NULL && tmap_place_equal (said->place, place))
        tmap_tables_take_line (sender->tables, &(TmapLine){ said->place, said->sender, said->text }, &(TmapShown){ 0 });
    }
  free_said (link->data);
  g_queue_delete_link (&refusals->said, link);
}
