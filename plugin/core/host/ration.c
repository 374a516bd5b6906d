#include "plugin/core/host/ration.h"

#define MINUTE_MS 60000

typedef struct
{
  char *key;
  gint64 time_ms;
} Taking;

struct TmapRation
{
  guint most;
  GHashTable *counts; /* by key */
  GQueue takings;     /* within the last minute, oldest first */
};

TmapRation *
tmap_ration_new (guint most)
{
  TmapRation *ration = g_new0 (TmapRation, 1);
  ration->most = most;
  ration->counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return ration;
}

static guint
get_count (const TmapRation *ration, const char *key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (ration->counts, key));
}

static void
forget_until (TmapRation *ration, gint64 time_ms)
{
  while (ration->takings.head != NULL && ((Taking *) ration->takings.head->data)->time_ms <= time_ms)
    {
      g_autofree Taking *taking = g_queue_pop_head (&ration->takings);
      guint count = get_count (ration, taking->key) - 1;
      g_hash_table_replace (ration->counts, taking->key, GUINT_TO_POINTER (count));
      if (count == 0)
        g_hash_table_remove (ration->counts, taking->key);
    }
}

void
tmap_ration_free (TmapRation *ration)
{
  forget_until (ration, G_MAXINT64);
  g_hash_table_unref (ration->counts);
  g_free (ration);
}

gboolean
tmap_ration_take (TmapRation *ration, const char *network, const char *name, gint64 now_ms)
{
  forget_until (ration, now_ms - MINUTE_MS);
  g_autofree char *joined = g_strconcat (network, "\n", name, NULL);
  g_autofree char *key = g_ascii_strdown (joined, -1);
  guint count = get_count (ration, key);
  if (count >= ration->most)
    return FALSE;
  g_hash_table_replace (ration->counts, g_strdup (key), GUINT_TO_POINTER (count + 1));
  g_queue_push_tail (&ration->takings, g_memdup2 (&(Taking){ g_steal_pointer (&key), now_ms }, sizeof (Taking)));
  return TRUE;
}
