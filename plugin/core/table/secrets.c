#include "plugin/core/table/secrets.h"

#include "chat/place.h"
#include "table/whole.h"

static void
free_secret (gpointer data)
{
  TmapSecret *secret = data;
  tmap_place_clear (&secret->place);
  tmap_tag_free (secret->map);
  g_clear_pointer (&secret->hidden, tmap_table_unref);
  g_free (secret);
}

void
tmap_secrets_clear (TmapSecrets *secrets)
{
  g_queue_clear_full (secrets, free_secret);
}

const TmapSecret *
tmap_secrets_find (const TmapSecrets *secrets, TmapPlace place, const char *name, guint32 round)
{
  for (const GList *link = secrets->head; link != NULL; link = link->next)
    {
      const TmapSecret *secret = link->data;
      if (secret->round == round && g_str_equal (secret->map->name, name) && tmap_place_equal (secret->place, place))
        return secret;
    }
  return NULL;
}

static void
forget_expected (TmapSecrets *secrets, const TmapSecret *secret)
{
  if (secret != NULL && g_queue_remove (secrets, secret))
    free_secret ((gpointer) secret);
}

void
tmap_secrets_expect (TmapSecrets *secrets, const TmapSecret *secret)
{
  TmapSecret copy = { tmap_place_copy (secret->place),
                      secret->round,
                      tmap_tag_copy (secret->map),
                      secret->source,
                      secret->is_shifted,
                      secret->hidden != NULL ? tmap_table_ref (secret->hidden) : NULL };
  forget_expected (secrets, tmap_secrets_find (secrets, copy.place, copy.map->name, copy.round));
  g_queue_push_tail (secrets, g_memdup2 (&copy, sizeof copy));
  if (secrets->length > 2 * TMAP_MAX_WAITING_POSTS)
    free_secret (g_queue_pop_head (secrets));
}

void
tmap_secrets_keep (TmapSecrets *secrets, TmapRecord *record, const TmapTable *table, const TmapTag *tag)
{
  const TmapSecret *secret = tmap_secrets_find (secrets, record->key.place, tag->name, table->round);
  if (table->covered == NULL)
    tmap_record_set_secret (record, NULL);
  else if (secret != NULL || !tmap_whole_is_table (tag))
    tmap_record_set_secret (record, secret != NULL ? secret->map : tag);
  if (secret != NULL && secret->hidden != NULL)
    {
      g_autoptr (TmapTable) kept = tmap_table_copy (table);
      tmap_table_copy_private (kept, secret->hidden);
      tmap_record_set_table (record, kept);
    }
  if (secret != NULL && *secret->source.text != '\0')
    tmap_record_set_source (record, secret->source);
  forget_expected (secrets, secret);
}

void
tmap_secrets_rename (TmapSecrets *secrets, const char *network, const char *old_nick, const char *new_nick)
{
  for (GList *link = secrets->head; link != NULL; link = link->next)
    if (tmap_nick_equal (((TmapSecret *) link->data)->place.network, network))
      tmap_nick_follow (&((TmapSecret *) link->data)->place.channel, old_nick, new_nick);
}
