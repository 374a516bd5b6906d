#include "plugin/core/sharing/standby.h"

#include "base/limits.h"
#include "chat/place.h"
#include "plugin/core/host/client.h"

typedef struct
{
  TmapPlace place;
  char *nick;
  gint64 due_ms; /* of its answer, or TMAP_NEVER */
} Rival;

struct TmapStandby
{
  GQueue rivals;
};

static void
free_rival (gpointer data)
{
  g_autofree Rival *rival = data;
  tmap_place_clear (&rival->place);
  g_free (rival->nick);
}

TmapStandby *
tmap_standby_new (void)
{
  return g_new0 (TmapStandby, 1);
}

void
tmap_standby_free (TmapStandby *standby)
{
  g_queue_clear_full (&standby->rivals, free_rival);
  g_free (standby);
}

static Rival *
find_rival (const TmapStandby *standby, TmapPlace place)
{
  for (const GList *link = standby->rivals.head; link != NULL; link = link->next)
    if (tmap_place_equal (((Rival *) link->data)->place, place))
      return link->data;
  return NULL;
}

void
tmap_standby_begin (TmapStandby *standby, TmapPlace place, const char *rival)
{
  g_queue_push_tail (&standby->rivals,
                     g_memdup2 (&(Rival){ tmap_place_copy (place), g_strdup (rival), TMAP_NEVER }, sizeof (Rival)));
}

void
tmap_standby_end (TmapStandby *standby, TmapPlace place)
{
  Rival *rival = find_rival (standby, place);
  if (g_queue_remove (&standby->rivals, rival))
    free_rival (rival);
}

gboolean
tmap_standby_holds (const TmapStandby *standby, TmapPlace place)
{
  return find_rival (standby, place) != NULL;
}

void
tmap_standby_expect (TmapStandby *standby, TmapPlace place, gint64 now_ms)
{
  Rival *rival = find_rival (standby, place);
  if (rival != NULL)
    rival->due_ms = MIN (rival->due_ms, now_ms + TMAP_GUEST_PATIENCE_MS);
}

void
tmap_standby_hear (TmapStandby *standby, const TmapLine *line)
{
  Rival *rival = find_rival (standby, line->place);
  if (rival != NULL && tmap_nick_equal (rival->nick, line->sender))
    rival->due_ms = TMAP_NEVER;
}

gint64
tmap_standby_get_deadline (const TmapStandby *standby)
{
  gint64 due_ms = TMAP_NEVER;
  for (const GList *link = standby->rivals.head; link != NULL; link = link->next)
    due_ms = MIN (due_ms, ((Rival *) link->data)->due_ms);
  return due_ms;
}

const TmapPlace *
tmap_standby_find_deserted (const TmapStandby *standby, gint64 now_ms)
{
  for (const GList *link = standby->rivals.head; link != NULL; link = link->next)
    if (((Rival *) link->data)->due_ms <= now_ms)
      return &((Rival *) link->data)->place;
  return NULL;
}
