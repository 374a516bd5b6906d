#include "plugin/core/store/eviction.h"

#include "base/limits.h"
#include "chat/place.h"

#define FAIR_SHARE 0.1

typedef struct
{
  double share; /* of whichever limit was passed */
  TmapRecord *oldest;
} Holding;

static guint
hash_sender (gconstpointer record)
{
  return tmap_nick_hash (0, ((const TmapRecord *) record)->key.sender);
}

static gboolean
equal_senders (gconstpointer record_a, gconstpointer record_b)
{
  const TmapMapKey *a = &((const TmapRecord *) record_a)->key, *b = &((const TmapRecord *) record_b)->key;
  return tmap_nick_equal (a->sender, b->sender) && tmap_nick_equal (a->place.network, b->place.network);
}

static void
add_to (Holding *holding, TmapRecord *record, double share)
{
  holding->share += share;
  if (holding->oldest == NULL || record->time_us < holding->oldest->time_us)
    holding->oldest = record;
}

TmapRecord *
tmap_eviction_choose (const GPtrArray *records, const TmapRecord *spared)
{
  gsize n_maps = 0, n_bytes = 0;
  for (guint i = 0; i < records->len; i++)
    {
      const TmapRecord *record = records->pdata[i];
      n_maps += !record->key.own;
      n_bytes += record->key.own ? 0 : record->n_bytes;
    }
  gboolean is_too_many = n_maps > TMAP_MAX_STORED_MAPS;
  if (!is_too_many && n_bytes <= TMAP_MAX_STORED_BYTES)
    return NULL;

  g_autofree Holding *holdings = g_new0 (Holding, records->len);
  g_autoptr (GHashTable) by_sender = g_hash_table_new (hash_sender, equal_senders);
  Holding all = { 0 }, *largest = holdings;
  for (guint i = 0; i < records->len; i++)
    {
      TmapRecord *record = records->pdata[i];
      if (record->key.own || record == spared || record->session.has_window || record->session.n_pins > 0)
        continue;
      Holding *holding = g_hash_table_lookup (by_sender, record);
      if (holding == NULL)
        {
          holding = &holdings[i];
          g_hash_table_insert (by_sender, record, holding);
        }
      double share = is_too_many ? 1.0 / n_maps : (double) record->n_bytes / n_bytes;
      add_to (holding, record, share);
      add_to (&all, record, share);
      if (holding->share > largest->share)
        largest = holding;
    }
  return largest->share > FAIR_SHARE ? largest->oldest : all.oldest;
}
